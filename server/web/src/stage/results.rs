//! What a game came to: its best guests and, for the figures, how the names and the model fared.

use serde::Serialize;

use super::{
    Stage,
    rules::{Naming, Round, picture},
};

const LAST_RANK: usize = 5;

#[derive(Clone, PartialEq, Serialize)]
pub struct Curve {
    pub blocks: Vec<Block>,
    pub names: Vec<Names>,
}

/// Means over its rounds.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct Block {
    pub words: f64,
    /// The target's share of the votes. Absent if there were none.
    pub room: Option<f64>,
    /// The target's share of the model's belief.
    pub model: f64,
}

/// What a figure was called, from first to last.
#[derive(Clone, PartialEq, Serialize)]
pub struct Names {
    pub picture: String,
    pub called: Vec<Called>,
}

#[derive(Clone, PartialEq, Serialize)]
pub struct Called {
    pub text: String,
    pub words: usize,
}

impl Stage {
    /// Names and wins, best first. A tie is listed whole, however long that makes the list.
    pub fn leaders(&self) -> Vec<(String, usize)> {
        let mut all = Vec::from_iter(self.present().map(|(_, it)| (it.name.clone(), it.wins)));
        all.sort_by_cached_key(|(name, wins)| (std::cmp::Reverse(*wins), name.to_lowercase()));
        let least = all.get(LAST_RANK - 1).map_or(0, |(_, wins)| *wins);
        all.retain(|(_, wins)| *wins >= least);
        all
    }

    pub fn curve(&self, naming: &Naming) -> Curve {
        let names = |id: &String| Names { picture: picture(id), called: self.called(naming, id) };
        Curve {
            blocks: naming.played.chunks(naming.figures.len()).map(Block::of).collect(),
            names: naming.figures.iter().map(names).collect(),
        }
    }

    pub fn called(&self, naming: &Naming, id: &String) -> Vec<Called> {
        let rounds = naming.rounds_of(id).filter(|round| !self.has_lost_speaker(round));
        rounds
            .map(|round| Called { text: round.messages.join(" "), words: round.words() })
            .collect()
    }
}

impl Block {
    fn of(rounds: &[Round]) -> Self {
        let mean = |value: fn(&Round) -> Option<f64>| {
            let values = Vec::from_iter(rounds.iter().filter_map(value));
            (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
        };
        Self {
            words: mean(|round| Some(round.words() as f64)).unwrap_or_default(),
            room: mean(|round| {
                let votes = round.votes.as_ref()?;
                let cast = Some(votes.iter().sum::<usize>()).filter(|&cast| cast > 0)?;
                Some(votes[round.target] as f64 / cast as f64)
            }),
            model: mean(|round| Some(round.belief.as_ref()?[round.target])).unwrap_or_default(),
        }
    }
}
