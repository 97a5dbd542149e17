//! What a round puts before the players.

use deixis_engine::game::Seat;
use deixis_model::{Colour, Condition, Context};
use deixis_protocol::{Place, Role};
use serde::{Deserialize, Serialize};

use super::Stated;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deal {
    #[serde(flatten)]
    pub stimulus: Stimulus,
    pub speaker: Seat,
    /// For each seat, where each of the referents is on its screen.
    pub places: Vec<Vec<Place>>,
    /// Absent in a game without blocks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub block: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub labels: Option<Box<Labels>>,
    /// Those who have left a group.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub absent: Vec<Seat>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Stimulus {
    /// The colour game's three, with the target first.
    Colours { condition: Condition, context: Context },
    /// Each referent is a picture's id, or a colour as `#rrggbb`.
    Listed { referents: Vec<String>, target: usize },
}

/// What a trial list says of a trial, besides its referents.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Labels {
    pub item: String,
    /// What a recording says, with a message on each line.
    pub description: String,
    /// The researcher's own, by name.
    pub columns: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stated: Option<Box<Stated>>,
}

pub fn is_colour(referent: &str) -> bool {
    referent.starts_with('#')
}

impl Stimulus {
    /// As a trial list would name them.
    pub fn referents(&self) -> Vec<String> {
        match self {
            Self::Colours { context, .. } => context.colours().map(Colour::hex).into(),
            Self::Listed { referents, .. } => referents.clone(),
        }
    }

    /// How many referents there are.
    pub fn size(&self) -> usize {
        match self {
            Self::Colours { .. } => 3,
            Self::Listed { referents, .. } => referents.len(),
        }
    }

    /// Its index among the referents.
    pub fn target(&self) -> usize {
        match self {
            Self::Colours { .. } => 0,
            Self::Listed { target, .. } => *target,
        }
    }

    pub fn target_name(&self) -> String {
        match self {
            Self::Colours { context, .. } => context.target.hex(),
            Self::Listed { referents, target } => referents[*target].clone(),
        }
    }

    pub fn condition(&self) -> Option<Condition> {
        match self {
            Self::Colours { condition, .. } => Some(*condition),
            Self::Listed { .. } => None,
        }
    }

    /// The referents, if they are three colours, which is what the colour model takes.
    pub fn colours(&self) -> Option<[Colour; 3]> {
        match self {
            Self::Colours { context, .. } => Some(context.colours()),
            Self::Listed { referents, .. } => {
                let colour = |name: &String| Colour::from_hex(name).filter(|_| is_colour(name));
                referents.iter().map(colour).collect::<Option<Vec<_>>>()?.try_into().ok()
            }
        }
    }

    /// The ids of its pictures.
    pub fn pictures(&self) -> impl Iterator<Item = &String> {
        let referents = match self {
            Self::Colours { .. } => &[][..],
            Self::Listed { referents, .. } => referents,
        };
        referents.iter().filter(|referent| !is_colour(referent))
    }
}

impl Deal {
    pub fn role(&self, seat: Seat) -> Role {
        if seat == self.speaker { Role::Speaker } else { Role::Listener }
    }

    /// In an imported game, these may be fewer than the game's.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.places.len()).map(Seat)
    }

    pub fn listeners(&self) -> impl Iterator<Item = Seat> {
        self.seats().filter(|seat| *seat != self.speaker && !self.absent.contains(seat))
    }

    /// The first; absent where the speaker is alone.
    pub fn listener(&self) -> Option<Seat> {
        self.listeners().next()
    }

    /// Whose screen stands for the round.
    pub fn viewer(&self) -> Seat {
        self.listener().unwrap_or(self.speaker)
    }

    /// Moves a value for each referent from the stimulus's order to a seat's screen.
    pub fn arrange<T: Clone, All: AsMut<[T]>>(&self, seat: Seat, mut values: All) -> All {
        for (value, &place) in values.as_mut().to_vec().into_iter().zip(&self.places[seat.0]) {
            values.as_mut()[place] = value;
        }
        values
    }

    /// The inverse of [`Self::arrange`].
    pub fn gather<T: Copy, const N: usize>(&self, seat: Seat, arranged: [T; N]) -> [T; N] {
        std::array::from_fn(|index| arranged[self.places[seat.0][index]])
    }
}
