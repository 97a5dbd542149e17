use deixis_model::{Colour, trials::words};
use deixis_protocol::{Place, Referent};
use deixis_tasks::pictures::{address, figures};
use serde::{Deserialize, Serialize};

use super::is_default;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    pub number: usize,
    #[serde(flatten)]
    pub referents: Referents,
    pub target: Place,
    /// A guest's number; with none, the model speaks.
    pub speaker: Option<usize>,
    pub messages: Vec<String>,
    pub belief: Option<Vec<f64>>,
    pub revealed: bool,
    /// The step that began it. Its number comes again after an undo, and in a new game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: usize,
    /// As they were scored.
    #[serde(default, skip_serializing_if = "is_default")]
    pub votes: Option<Vec<usize>>,
    /// Those who had voted before a reveal that was undone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bound: Vec<usize>,
}

/// Everybody sees them in one order, since they share the projector.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Referents {
    Colours([Colour; 3]),
    /// By id, which no view holds.
    Figures(Vec<String>),
}

/// What the room's votes, or the model's belief, come to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// The target has more than any other.
    Point,
    Tie,
    Miss,
}

impl Round {
    /// How many the speaker used.
    pub fn words(&self) -> usize {
        self.messages.iter().map(|text| words(text)).sum()
    }

    /// The target's id, if it is one.
    pub fn figure(&self) -> Option<&String> {
        match &self.referents {
            Referents::Colours(_) => None,
            Referents::Figures(ids) => ids.get(self.target),
        }
    }
}

impl Referents {
    pub fn size(&self) -> usize {
        match self {
            Self::Colours(colours) => colours.len(),
            Self::Figures(ids) => ids.len(),
        }
    }

    /// As a player is sent them.
    pub fn shown(&self) -> Vec<Referent> {
        match self {
            Self::Colours(colours) => colours.map(|colour| Referent::Color(colour.hex())).into(),
            Self::Figures(ids) => ids.iter().map(|id| Referent::Picture(picture(id))).collect(),
        }
    }
}

/// A figure's address.
pub fn picture(id: &str) -> String {
    address(&figures()[id])
}

impl Verdict {
    pub fn of_belief(shares: &[f64], target: Place) -> Self {
        let own = shares[target];
        if own == 0.0 || shares.iter().any(|&share| share > own) {
            Self::Miss
        } else if shares.iter().filter(|&&share| share == own).count() > 1 {
            Self::Tie
        } else {
            Self::Point
        }
    }

    pub fn of_votes(votes: &[usize], target: Place) -> Self {
        Self::of_belief(&Vec::from_iter(votes.iter().map(|&votes| votes as f64)), target)
    }
}
