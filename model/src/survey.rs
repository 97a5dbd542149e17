//! A survey of colour names: how many people gave each name to each colour, in each language.

use std::{collections::BTreeMap, path::Path};

use rand::{Rng, seq::IndexedRandom};

use crate::{
    Colour, Language,
    corpus::{self, ReadError, Unreadable},
    table::{Line, Table},
    text::folded,
    typed::{plain, same_name, whole},
};

const NEEDED: [&str; 5] = ["language", "name", "h", "s", "l"];
/// A colour can be a distractor if under this share of its answers were the name.
const HARDLY_ANYBODY: f64 = 0.02;
const MOST_DRAWS: usize = 200;

/// One language's answers about one set of colours.
#[derive(Clone, Debug, PartialEq)]
pub struct Panel {
    pub language: Language,
    pub set: String,
    /// Each colour, and how many answers it had.
    pub colours: Vec<(Colour, u32)>,
    /// For each name, how often it was given to each of `colours`.
    pub names: BTreeMap<String, BTreeMap<usize, u32>>,
}

/// One row of the file.
#[derive(Clone, Debug, PartialEq)]
pub struct Answers {
    pub language: Language,
    pub set: String,
    pub name: String,
    pub colour: Colour,
    pub count: u32,
}

pub fn read(path: &Path) -> Result<Vec<Answers>, ReadError> {
    let answers = corpus::bytes(path).and_then(|bytes| parse(corpus::text(&bytes)?));
    answers.map_err(|problem| ReadError { path: path.into(), problem })
}

fn parse(text: &str) -> Result<Vec<Answers>, Unreadable> {
    let place = |header: &[String], name| header.iter().position(|cell| same_name(cell, name));
    let table = Table::find(text, |header| NEEDED.iter().all(|name| place(header, name).is_some()))
        .ok_or_else(|| Unreadable::because("no header names language, name, h, s and l"))?;
    let columns = ["language", "set", "name", "h", "s", "l", "count"];
    let columns = columns.map(|name| place(&table.header, name));
    let row = |line: &Line| {
        let [language, set, name, hue, saturation, lightness, count] =
            columns.map(|column| column.map(|at| plain(line.cells.get(at).unwrap_or_default())));
        let language: Language = language?.parse().ok()?;
        Some(Answers {
            set: set.unwrap_or_default().to_lowercase(),
            name: Some(folded(&language, &name?)).filter(|name| !name.is_empty())?,
            colour: Colour::new(whole(&hue?)?, whole(&saturation?)?, whole(&lightness?)?).ok()?,
            count: count.map_or(Some(1), |count| whole::<u16>(&count))?.into(),
            language,
        })
    };
    let checked = |line: Line| {
        row(&line).ok_or_else(|| {
            Unreadable::because(&format!(
                "line {} needs a language's tag, a name, and whole numbers for h, s, l and count",
                line.number
            ))
        })
    };
    table.lines().map(checked).collect()
}

pub fn panels(answers: &[Answers]) -> Vec<Panel> {
    let mut groups = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
    for row in answers.iter().filter(|row| row.count > 0) {
        let colours = groups.entry((&row.language, &row.set)).or_default();
        colours.entry(row.colour.hsl()).or_default().push(row);
    }
    let panel =
        |((language, set), by_colour): ((&Language, &String), BTreeMap<_, Vec<&Answers>>)| {
            let (mut colours, mut names) = (Vec::new(), BTreeMap::<_, BTreeMap<_, _>>::new());
            for (place, rows) in by_colour.into_values().enumerate() {
                colours.push((rows[0].colour, rows.iter().map(|row| row.count).sum()));
                for row in rows {
                    *names.entry(row.name.clone()).or_default().entry(place).or_default() +=
                        row.count;
                }
            }
            Panel { language: language.clone(), set: set.clone(), colours, names }
        };
    groups.into_iter().map(panel).collect()
}

impl Panel {
    pub fn answers(&self) -> u32 {
        self.colours.iter().map(|&(_, answers)| answers).sum()
    }

    /// Each name with its number of answers, commonest first.
    pub fn commonest(&self) -> Vec<(&str, u32)> {
        let counts = self.names.iter().map(|(name, uses)| (name.as_str(), uses.values().sum()));
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        counts
    }

    /// The colours that were given a name, each with how often.
    pub fn named(&self, name: &str) -> Vec<(Colour, u32)> {
        let uses = self.names.get(name).into_iter().flatten();
        uses.map(|(&place, &count)| (self.colours[place].0, count)).collect()
    }

    /// Two colours that hardly anybody gave this name, if there are two.
    pub fn distractors(&self, name: &str, rng: &mut impl Rng) -> Option<[Colour; 2]> {
        let uses = self.names.get(name)?;
        let places = Vec::from_iter(0..self.colours.len());
        let is_misfit = |place: &&usize| {
            let count = uses.get(place).copied().unwrap_or(0);
            f64::from(count) < HARDLY_ANYBODY * f64::from(self.colours[**place].1)
        };
        let mut drawn = (0..MOST_DRAWS).filter_map(|_| places.choose(rng)).filter(is_misfit);
        let first = drawn.next()?;
        let second = drawn.find(|&place| place != first)?;
        Some([first, second].map(|&place| self.colours[place].0))
    }
}
