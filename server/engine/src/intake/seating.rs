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

    /// By seat, with the cell's agent or chat model, or else `model`, in any seat that is not a person's.
    pub fn players(&self, cell: &Treatment, model: &str, rng: &mut impl Rng) -> Vec<Player> {
        let program = |seat| match (&cell.agent, cell.chat_model_in(seat)) {
            (Some(name), _) => Player::Agent(name.clone()),
            (None, Some(chat_model)) => chat_model.player(),
            (None, None) => Player::Model(model.into()),
        };
        let mut people: Vec<_> = self.people.iter().cloned().map(Some).collect();
        let seats = match &self.in_group {
            Some(InGroup { leg, .. }) => &cell.schedule[*leg].seats,
            None => {
                people.resize(cell.people(), None);
                people.shuffle(rng);
                &cell.seats
            }
        };
        // A group that has lost somebody has a seat fewer.
        let mut people = people.into_iter();
        let sitter = |(seat, kind): (usize, &PlayerKind)| match kind {
            PlayerKind::Person => {
                Some(people.next()?.map_or_else(|| program(seat), Player::Person))
            }
            PlayerKind::Model => Some(program(seat)),
            PlayerKind::Recording => Some(Player::Recording),
        };
        seats.iter().enumerate().filter_map(sitter).collect()
    }
}
