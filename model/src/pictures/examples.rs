//! What other pairs called the pictures.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    io::Write,
    path::Path,
    sync::{Arc, Mutex, OnceLock},
};

use super::{
    features::{Feature, Features},
    phrases,
};
use crate::{
    Language,
    corpus::ReadError,
    trials::{Trial, Trials},
};

/// Uses of each feature that every picture is credited with, on average.
const SMOOTHING: f64 = 0.3;

const WRITTEN: [(&str, &str); 9] = [
    ("ar", include_str!("../../words/figures/ar.txt")),
    ("de", include_str!("../../words/figures/de.txt")),
    ("en", include_str!("../../words/figures/en.txt")),
    ("es", include_str!("../../words/figures/es.txt")),
    ("fr", include_str!("../../words/figures/fr.txt")),
    ("ko", include_str!("../../words/figures/ko.txt")),
    ("pt", include_str!("../../words/figures/pt.txt")),
    ("ru", include_str!("../../words/figures/ru.txt")),
    ("zh", include_str!("../../words/figures/zh.txt")),
];

/// One description of one picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    pub game: String,
    /// Empty if it is not known.
    pub speaker: String,
    pub picture: String,
    pub text: String,
    /// Whether a listener missed.
    pub failed: bool,
    /// Absent unless its table says.
    pub language: Option<Language>,
}

/// Where examples came from, which decides how freely the speaker repeats them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Provenance {
    BuiltIn,
    /// The researcher chose it, and could read it first.
    Table,
    /// Nobody need have read them.
    Participants,
}

#[derive(Debug, Default)]
pub struct Examples {
    uses: HashMap<String, Uses>,
    all_uses: Uses,
    /// For each picture, what the speaker may say.
    phrases: HashMap<String, Vec<String>>,
}

/// In how many games each feature was used. A pair that repeats its name counts once.
#[derive(Debug, Default)]
struct Uses {
    each: HashMap<Feature, i32>,
    total: i32,
}

/// The examples that a command was given.
pub enum Known {
    Nothing,
    Figures,
    Table {
        all: Vec<Example>,
        languages: BTreeSet<Language>,
        /// By those of `languages` that each was made from.
        made: Mutex<HashMap<Vec<Language>, Arc<Examples>>>,
    },
}

impl Example {
    /// One for each trial that has a description and is not excluded, however many listened.
    pub fn among<'a>(trials: impl IntoIterator<Item = &'a Trial>) -> Vec<Self> {
        let mut examples = BTreeMap::new();
        for row in trials.into_iter().filter(|row| !row.excluded) {
            let example = examples.entry((&row.study, &row.game, row.trial)).or_insert(Self {
                game: row.game.clone(),
                speaker: row.speaker.clone(),
                picture: row.target.clone(),
                text: row.description.replace('\0', " "),
                failed: false,
                language: row.language(),
            });
            example.failed |= row.correct == Some(false);
        }
        examples.into_values().filter(|example| !example.text.trim().is_empty()).collect()
    }

    pub fn suits(&self, language: &Language) -> bool {
        self.language.as_ref().is_none_or(|own| are_alike(own, language))
    }

    /// Those of a table of trials.
    pub fn read(path: &Path, mut warnings: impl Write) -> Result<Vec<Self>, ReadError> {
        let Trials { rows, skipped } = Trials::read(path)?;
        skipped.iter().for_each(|row| _ = writeln!(warnings, "warning: {}: {row}", path.display()));
        Ok(Self::among(&rows))
    }
}

impl Examples {
    pub fn new(examples: &[Example], provenance: Provenance) -> Self {
        let mut new = Self { phrases: phrases::sayable(examples, provenance), ..Self::default() };
        new.count(examples, 1);
        new
    }

    /// The model-written ones for the built-in figures, by their ids.
    pub fn of_figures(language: &Language) -> Option<Arc<Self>> {
        static MADE: [OnceLock<Arc<Examples>>; WRITTEN.len()] = [const { OnceLock::new() }; _];
        let place = written_place(language)?;
        let make = || Self::new(&written(WRITTEN[place].1), Provenance::BuiltIn).into();
        Some(MADE[place].get_or_init(make).clone())
    }

    /// Whether there are any, which is quicker to tell than to make them.
    pub fn has_figures(language: &Language) -> bool {
        written_place(language).is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.uses.is_empty()
    }

    /// Whether anybody described the picture.
    pub fn knows(&self, picture: &str) -> bool {
        self.uses.contains_key(picture)
    }

    /// A warning, if there are pictures and it knows none of them.
    pub(crate) fn mismatch(&self, pictures: &[String]) -> Option<String> {
        let theirs = pictures.first().filter(|_| !pictures.iter().any(|id| self.knows(id)))?;
        let cause = match self.uses.keys().min() {
            Some(own) => {
                format!("the examples have ids such as {own:?}, and ids must match exactly")
            }
            None => "there are none in this language".into(),
        };
        Some(format!("no example is for these pictures, such as {theirs:?}; {cause}"))
    }

    pub fn can_describe(&self, picture: &str) -> bool {
        !self.phrases(picture).is_empty()
    }

    pub(super) fn phrases(&self, picture: &str) -> &[String] {
        self.phrases.get(picture).map_or(&[], Vec::as_slice)
    }

    /// Adds whole games to what the listener knows or, with a `change` of -1, takes them out again.
    pub(crate) fn count(&mut self, examples: &[Example], change: i32) {
        let mut used = HashMap::<_, HashSet<Feature>>::new();
        for Example { game, picture, text, .. } in examples {
            used.entry((game, picture)).or_default().extend(Features::of(text.lines()).0);
        }
        for ((_, picture), features) in used {
            for uses in [self.uses.entry(picture.clone()).or_default(), &mut self.all_uses] {
                uses.total += change * features.len() as i32;
                features.iter().for_each(|&one| *uses.each.entry(one).or_default() += change);
            }
        }
    }

    /// Naive Bayes' log ratio for a picture against them all. It is divided by the description's
    /// length as a vector, since features overlap too much to count as independent.
    pub(super) fn evidence(&self, picture: &str, said: &Features) -> f64 {
        let Some(own) = self.uses.get(picture).filter(|own| own.total > 0) else { return 0.0 };
        let share = f64::from(own.total) / f64::from(self.all_uses.total);
        let credit = SMOOTHING * self.uses.len() as f64;
        let (mut sum, mut squares) = (0.0, 0.0);
        for feature in &said.0 {
            let count = |uses: &Uses| f64::from(uses.each.get(feature).copied().unwrap_or(0));
            let ratio = (count(own) / share + credit) / (count(&self.all_uses) + credit);
            sum += feature.weight() * ratio.ln();
            squares += feature.weight().powi(2);
        }
        sum / f64::sqrt(squares)
    }
}

impl Known {
    /// In place of a file's name, it stands for the built-in figures' examples.
    pub const FIGURES: &str = "figures";

    pub fn read(path: &Path, warnings: impl Write) -> Result<Self, ReadError> {
        if path == Path::new(Self::FIGURES) {
            return Ok(Self::Figures);
        }
        let all = Example::read(path, warnings)?;
        let languages = all.iter().filter_map(|example| example.language.clone()).collect();
        Ok(Self::Table { all, languages, made: Mutex::default() })
    }

    pub fn examples(&self, language: &Language) -> Arc<Examples> {
        match self {
            Self::Figures => Examples::of_figures(language).unwrap_or_default(),
            Self::Nothing => Arc::default(),
            Self::Table { all, languages, made } => {
                let alike = languages.iter().filter(|own| are_alike(own, language)).cloned();
                let make = || {
                    let suited = all.iter().filter(|example| example.suits(language)).cloned();
                    Examples::new(&Vec::from_iter(suited), Provenance::Table).into()
                };
                let mut made = made.lock().expect("nothing panics under this lock");
                made.entry(alike.collect()).or_insert_with(make).clone()
            }
        }
    }
}

/// `pt` and `pt-br` serve for each other.
fn are_alike(one: &Language, other: &Language) -> bool {
    one.place_among([other]).or(other.place_among([one])).is_some()
}

fn written_place(language: &Language) -> Option<usize> {
    language.place_among(&WRITTEN.map(|(tag, _)| tag.parse::<Language>().expect("a language tag")))
}

/// A line is an id, a colon, and descriptions between bars. Each counts as a game of its own.
fn written(text: &str) -> Vec<Example> {
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    let of_figure = lines.map(|line| line.split_once(": ").expect("each line starts with an id"));
    let each = of_figure.flat_map(|(id, texts)| {
        texts.split(" | ").enumerate().map(move |(number, text)| Example {
            game: number.to_string(),
            speaker: String::new(),
            picture: id.into(),
            text: text.into(),
            failed: false,
            language: None,
        })
    });
    each.collect()
}

#[test]
fn nothing_in_the_built_in_examples_is_unsayable() {
    use super::clause::Clause;
    for Example { text, .. } in WRITTEN.into_iter().flat_map(|(_, text)| written(text)) {
        let clauses = Clause::all(&Language::english(), &text);
        assert!(clauses.iter().all(|it| it.has_content() && !it.is_private()), "{text}");
    }
}
