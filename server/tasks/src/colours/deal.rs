use deixis_engine::game::Seat;
use deixis_model::{Condition, Context, Impossible};
use deixis_protocol::{Place, Role};
use rand::{Rng, seq::SliceRandom};
use serde::{Deserialize, Serialize};

use super::{Roles, Settings, partner};

/// What a round puts before the players.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deal {
    pub condition: Condition,
    pub context: Context,
    pub speaker: Seat,
    /// For each seat, where the target and the two distractors are on its screen.
    pub places: [[Place; 3]; 2],
}

impl Deal {
    /// Gives each context its roles and its places. The first seat speaks first.
    pub fn all(contexts: &[(Condition, Context)], roles: Roles, rng: &mut impl Rng) -> Vec<Self> {
        let deal = |(index, &(condition, context)): (usize, _)| {
            let mut places = [[0, 1, 2]; 2];
            places.iter_mut().for_each(|places| places.shuffle(rng));
            let speaker = Seat(if roles == Roles::Swap { index % 2 } else { 0 });
            Self { condition, context, speaker, places }
        };
        contexts.iter().enumerate().map(deal).collect()
    }

    pub fn role(&self, seat: Seat) -> Role {
        if seat == self.speaker { Role::Speaker } else { Role::Listener }
    }

    pub fn listener(&self) -> Seat {
        partner(self.speaker)
    }

    /// Moves values from the context's order (target first) to a seat's screen.
    pub fn arrange<T: Copy>(&self, seat: Seat, values: [T; 3]) -> [T; 3] {
        let mut arranged = values;
        for (value, place) in values.into_iter().zip(self.places[seat.0]) {
            arranged[place] = value;
        }
        arranged
    }

    /// The inverse of [`Self::arrange`].
    pub fn gather<T: Copy>(&self, seat: Seat, arranged: [T; 3]) -> [T; 3] {
        self.places[seat.0].map(|place| arranged[place])
    }
}

impl Settings {
    /// A game's contexts: the conditions in shares as equal as the rounds allow, shuffled.
    pub fn draw(&self, rng: &mut impl Rng) -> Result<Vec<(Condition, Context)>, Impossible> {
        let mut conditions = self.conditions.clone();
        // So that the odd rounds do not always go to the same condition.
        conditions.shuffle(rng);
        let mut plan: Vec<_> = conditions.into_iter().cycle().take(self.rounds).collect();
        plan.shuffle(rng);
        plan.into_iter()
            .map(|condition| Ok((condition, Context::draw(condition, self.thresholds, rng)?)))
            .collect()
    }
}
