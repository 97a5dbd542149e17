//! What became of each cell's games and participants.

use std::collections::BTreeMap;

use deixis_model::trials::{Kind, Trial};
use deixis_protocol::Exit;
use serde::Serialize;

use super::cell::Cell;

/// Each game has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Finished,
    Lost,
    Excluded,
    /// By the researcher.
    Stopped,
    StandIn,
    InPlay,
}

impl Fate {
    pub const USUAL: [Self; 3] = [Self::Finished, Self::Lost, Self::Excluded];

    pub fn title(self) -> &'static str {
        match self {
            Self::Finished => "Finished",
            Self::Lost => "Lost",
            Self::Excluded => "Excluded",
            Self::Stopped => "Stopped",
            Self::StandIn => "Stand-in",
            Self::InPlay => "In play",
        }
    }

    /// Whether the game's trials are in the figures.
    pub fn counts(self) -> bool {
        !matches!(self, Self::Excluded | Self::StandIn)
    }
}

#[derive(Serialize)]
pub struct Attrition {
    pub started: usize,
    #[serde(flatten)]
    pub fates: BTreeMap<Fate, usize>,
    /// Participants, whom only a database knows.
    pub endings: BTreeMap<Exit, usize>,
    pub taking_part: usize,
}

impl Default for Attrition {
    fn default() -> Self {
        let fates = Fate::USUAL.map(|fate| (fate, 0)).into();
        Self { started: 0, fates, endings: BTreeMap::new(), taking_part: 0 }
    }
}

impl Attrition {
    pub fn add_game(&mut self, fate: Fate) {
        self.started += 1;
        *self.fates.entry(fate).or_default() += 1;
    }

    pub fn add_participant(&mut self, exit: Option<Exit>) {
        *exit.map_or(&mut self.taking_part, |exit| self.endings.entry(exit).or_default()) += 1;
    }

    pub fn participants(&self) -> usize {
        self.taking_part + self.endings.values().sum::<usize>()
    }
}

/// A table does not say how its games ended. One is taken as lost if its last trial has no
/// outcome, or comes earlier than is commonest in its cell. Each game's trials are in order.
pub fn infer(games: &[Vec<Trial>]) -> Vec<(Cell, Fate)> {
    let has_outcomes = games.iter().flatten().any(|trial| trial.correct.is_some());
    let is_over = |trial: &Trial| match trial.listener_kind {
        _ if trial.timed_out => true,
        Kind::Nobody => trial.messages > 0,
        _ => trial.correct.is_some() || !has_outcomes,
    };
    let end = |game: &Vec<Trial>| {
        let last = game.last().expect("a game is known by its rows");
        (Cell::of(&game[0]), is_over(last).then_some(last.trial))
    };
    let mut lengths = BTreeMap::<Cell, BTreeMap<u32, usize>>::new();
    for (cell, length) in games.iter().map(end) {
        if let Some(length) = length {
            *lengths.entry(cell).or_default().entry(length).or_default() += 1;
        }
    }
    let commonest = |(cell, counts): (Cell, BTreeMap<u32, usize>)| {
        (cell, counts.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(length, _)| length))
    };
    let usual: BTreeMap<_, _> = lengths.into_iter().map(commonest).collect();
    let fate = |game: &Vec<Trial>| match end(game) {
        (cell, _) if game.iter().all(|trial| trial.excluded) => (cell, Fate::Excluded),
        (cell, Some(length)) if length >= usual[&cell] => (cell, Fate::Finished),
        (cell, _) => (cell, Fate::Lost),
    };
    let mut fates: Vec<_> = games.iter().map(fate).collect();
    // A game that runs through several parts is of none.
    if games.iter().any(|game| game.iter().any(|trial| trial.part != game[0].part)) {
        fates.iter_mut().for_each(|(cell, _)| cell.part.clear());
    }
    fates
}
