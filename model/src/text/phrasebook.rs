//! The model-written words of model/words/phrasebook.txt.

use std::sync::LazyLock;

use crate::Language;

type Cells = Vec<&'static str>;

/// The header first.
static ROWS: LazyLock<Vec<Cells>> = LazyLock::new(|| {
    let lines = include_str!("../../words/phrasebook.txt").lines();
    lines.filter(|line| !line.starts_with('#')).map(|line| line.split(" | ").collect()).collect()
});

/// One language's row.
#[derive(Clone, Copy)]
pub struct Phrasebook(&'static Cells);

impl Phrasebook {
    pub fn of(language: &Language) -> Option<Self> {
        let rows = &ROWS[1..];
        let tags = Vec::from_iter(rows.iter().map(|row| row[0].parse().expect("a language tag")));
        Some(Self(&rows[language.place_among(&tags)?]))
    }

    pub fn get(self, english: &str) -> Option<&'static str> {
        self.entries().find(|&(key, _)| key == english).map(|(_, phrase)| phrase)
    }

    /// Each phrase after its English.
    pub fn entries(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        ROWS[0].iter().copied().zip(self.0.iter().copied()).skip(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_whole_or_holds_just_the_answers() {
        for row in &ROWS[1..] {
            assert!([7, ROWS[0].len()].contains(&row.len()), "{row:?}");
        }
        assert_eq!(Phrasebook::of(&"pt-br".parse().unwrap()).unwrap().get("yes"), Some("sim"));
    }
}
