//! Each target's descriptions as they shorten, for as many targets as a page can hold.

use std::{cmp::Reverse, collections::BTreeMap};

use deixis_model::trials::Trial;
use deixis_tasks::reference::is_colour;
use serde::Serialize;
use tokio::task::yield_now;

use super::cell::Cell;

const MOST_TARGETS: usize = 100;
const MOST_CELLS: usize = 8;
/// Past this many, the last takes the place of the rest.
const MOST_REPETITIONS: usize = 12;
const EXAMPLES: usize = 3;
const LONGEST_TEXT: usize = 300;

#[derive(Serialize)]
pub struct Target {
    pub target: String,
    /// In how many trials it was described.
    pub count: usize,
    pub cells: Vec<Course>,
    pub cells_left_out: usize,
    /// As a `data:` address.
    #[serde(skip)]
    pub picture: Option<String>,
}

/// How one cell's games described a target.
#[derive(Serialize)]
pub struct Course {
    #[serde(flatten)]
    pub cell: Cell,
    pub repetitions: Vec<Repetition>,
    /// The typical game comes first.
    pub examples: Vec<Example>,
}

#[derive(Serialize)]
pub struct Repetition {
    pub repetition: u32,
    pub words: f64,
    pub count: usize,
}

#[derive(Serialize)]
pub struct Example {
    pub game: String,
    /// One for each of the course's repetitions, if the game got so far.
    pub descriptions: Vec<Option<String>>,
}

/// The trials in which each target was described.
#[derive(Default)]
pub struct Described<'a>(BTreeMap<&'a str, Vec<&'a Trial>>);

impl<'a> Described<'a> {
    /// A game's trials must come together.
    pub fn add(&mut self, trial: &'a Trial) {
        if !trial.description.trim().is_empty() {
            self.0.entry(&trial.target).or_default().push(trial);
        }
    }

    /// Those described most often, by name, and how many there are in all. A colour that came up
    /// once is not among them, since the colour game deals a new one in every round.
    pub async fn targets(self) -> (Vec<Target>, usize) {
        let is_listed = |(id, trials): &(&str, Vec<_>)| trials.len() > 1 || !is_colour(id);
        let mut all: Vec<_> = self.0.into_iter().filter(is_listed).collect();
        let (described, mut targets) = (all.len(), Vec::new());
        all.sort_by_key(|(_, trials)| Reverse(trials.len()));
        for (id, trials) in all.into_iter().take(MOST_TARGETS) {
            yield_now().await;
            let mut cells = BTreeMap::<_, Vec<_>>::new();
            trials.iter().for_each(|&trial| cells.entry(Cell::of(trial)).or_default().push(trial));
            targets.push(Target {
                target: id.into(),
                count: trials.len(),
                cells_left_out: cells.len().saturating_sub(MOST_CELLS),
                cells: cells.into_iter().take(MOST_CELLS).map(course).collect(),
                picture: None,
            });
        }
        targets.sort_by(|one, other| one.target.cmp(&other.target));
        (targets, described)
    }
}

fn course((cell, trials): (Cell, Vec<&Trial>)) -> Course {
    let mut words = BTreeMap::<u32, Vec<usize>>::new();
    trials.iter().for_each(|trial| words.entry(trial.repetition).or_default().push(trial.words));
    let mean = |(repetition, words): (u32, Vec<usize>)| Repetition {
        repetition,
        words: words.iter().map(|&words| words as f64).sum::<f64>() / words.len() as f64,
        count: words.len(),
    };
    let mut repetitions: Vec<_> = words.into_iter().map(mean).collect();
    if repetitions.len() > MOST_REPETITIONS {
        repetitions.drain(MOST_REPETITIONS - 1..repetitions.len() - 1);
    }
    let said = |game: &[&Trial], of: &Repetition| {
        game.iter().position(|trial| trial.repetition == of.repetition)
    };
    // Typical games got furthest, and lie nearest to the mean length at each repetition.
    let mut games: Vec<_> = trials.chunk_by(|one, other| one.game == other.game).collect();
    games.sort_by_cached_key(|game| {
        let gap = |of| Some((game[said(game, of)?].words as f64 - of.words).abs());
        let gaps: Vec<_> = repetitions.iter().filter_map(gap).collect();
        (Reverse(gaps.len()), (1000.0 * gaps.iter().sum::<f64>()) as u64)
    });
    let example = |game: &&[&Trial]| {
        let text = |of| Some(shortened(game[said(game, of)?].description.trim(), LONGEST_TEXT));
        Example { game: game[0].game.clone(), descriptions: repetitions.iter().map(text).collect() }
    };
    let examples = games.iter().take(EXAMPLES).map(example).collect();
    Course { cell, repetitions, examples }
}

pub fn shortened(text: &str, characters: usize) -> String {
    text.char_indices().nth(characters).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}
