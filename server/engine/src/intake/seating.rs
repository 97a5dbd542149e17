use deixis_protocol::PlayerKind;
use rand::{Rng, seq::SliceRandom};

use crate::{
    game::GameId,
    player::{Player, Pseudonym},
    study::{InGroup, Treatment},
};

/// A game to start.
pub struct Match {
    pub game: GameId,
    pub people: Vec<Pseudonym>,
    pub in_group: Option<InGroup>,
}

impl Match {
    /// Whether the model is standing in for people who did not come.
    pub fn is_unmatched(&self, cell: &Treatment) -> bool {
        self.in_group.is_none() && self.people.len() < cell.people()
    }

    /// By seat, with the cell's agent or else `model` in any seat that is not a person's.
    pub fn players(&self, cell: &Treatment, model: &str, rng: &mut impl Rng) -> Vec<Player> {
        let program = cell.agent.clone().map_or_else(|| Player::Model(model.into()), Player::Agent);
        let mut people: Vec<_> = self.people.iter().cloned().map(Player::Person).collect();
        let seats = match &self.in_group {
            Some(InGroup { leg, .. }) => &cell.schedule[*leg].seats,
            None => {
                people.resize(cell.people(), program.clone());
                people.shuffle(rng);
                &cell.seats
            }
        };
        // A group that has lost somebody has a seat fewer.
        let mut people = people.into_iter();
        let sitter = |kind: &PlayerKind| match kind {
            PlayerKind::Person => people.next(),
            PlayerKind::Model => Some(program.clone()),
            PlayerKind::Recording => Some(Player::Recording),
        };
        seats.iter().filter_map(sitter).collect()
    }
}
