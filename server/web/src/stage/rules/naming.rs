//! A game of figures: the same few come round again and again, so that the room can name them.

use deixis_protocol::Place;
use deixis_tasks::reference::demo::figure_trials;
use rand::{Rng, seq::SliceRandom};
use serde::{Deserialize, Serialize};

use super::{Game, Referents, Round};

/// Fewer than the demo's, since a room's round takes longer than a pair's.
const SET: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Naming {
    /// By id.
    pub figures: Vec<String>,
    /// For each round. A block has each figure once.
    pub targets: Vec<String>,
    /// The rounds that were revealed. One that was given up is dealt again.
    pub played: Vec<Round>,
}

impl Naming {
    pub(super) fn deal(game: Game, rng: &mut impl Rng) -> Option<Self> {
        let trials = (game == Game::Figures).then(|| figure_trials(SET, rng))?;
        Some(Self {
            figures: trials[0].stimulus.referents(),
            targets: trials.iter().map(|trial| trial.stimulus.target_name()).collect(),
            played: Vec::new(),
        })
    }

    pub fn is_over(&self) -> bool {
        self.played.len() == self.targets.len()
    }

    /// The figures change places, or "the left one" would become a name.
    pub(super) fn next(&self, rng: &mut impl Rng) -> Option<(Referents, Place)> {
        let (target, mut ids) = (self.targets.get(self.played.len())?, self.figures.clone());
        ids.shuffle(rng);
        let place = ids.iter().position(|id| id == target)?;
        Some((Referents::Figures(ids), place))
    }

    /// Those of one figure.
    pub fn rounds_of<'a>(&'a self, id: &'a String) -> impl Iterator<Item = &'a Round> {
        self.played.iter().filter(move |round| round.figure() == Some(id))
    }
}
