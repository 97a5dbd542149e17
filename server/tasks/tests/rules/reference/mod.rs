mod clock;
mod dealing;
mod fairness;
mod groups;
mod opening;
mod properties;
mod rule_book;
mod trial_rows;
mod variants;

use deixis_engine::{
    game::{Cause, Ending, GameId, Seat, Task},
    player::{Player, Pseudonym},
    time::Time,
};
use deixis_model::{Belief, Language};
use deixis_protocol::{Action, Refusal, Role, View};
use deixis_tasks::{pictures::figures, reference::*};
use rand::{SeedableRng, rngs::ChaCha8Rng};

const SPEAKER: Seat = Seat(0);
const LISTENER: Seat = Seat(1);

/// A game with both players present, and a clock that moves only when told.
struct Table {
    game: Game,
    now: Time,
    actions: usize,
}

fn deal(settings: &Settings, seed: u64) -> Vec<Deal> {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    Deal::all(&settings.draw(rng).unwrap(), settings.roles, rng)
}

fn people(count: usize) -> Vec<Player> {
    ('a'..).take(count).map(|name| Player::Person(Pseudonym(name.into()))).collect()
}

fn model() -> Player {
    Player::Model("m1".into())
}

impl Table {
    fn new(settings: Settings) -> Self {
        let deals = deal(&settings, 1);
        Self::dealt(settings, deals)
    }

    fn dealt(settings: Settings, deals: Vec<Deal>) -> Self {
        let mut table = Self::unseated(settings, deals, people(2));
        SEATS.into_iter().for_each(|seat| table.game.arrive(seat, 0));
        table
    }

    fn unseated(settings: Settings, deals: Vec<Deal>, players: Vec<Player>) -> Self {
        let record =
            Record::new(GameId("g".into()), Language::english(), settings, players, deals, 0);
        Self { game: Game::resume(record, Some(model()), 0), now: 0, actions: 0 }
    }

    /// Three blocks over four of the built-in figures, which nobody has sat down to yet.
    fn of_figures(mut settings: Settings, players: Vec<Player>) -> Self {
        let rng = &mut ChaCha8Rng::seed_from_u64(1);
        let dealing = Dealing { blocks: Some(3), order: Order::Shuffled, ..Dealing::default() };
        let items = dealing.sequence(Item::set(figures(), 4, rng), rng);
        let mut deals = dealing.deal(items, settings.roles, players.len(), rng);
        let labels = Labels { description: "a bird\nflying left".into(), ..Labels::default() };
        deals.iter_mut().for_each(|deal| deal.labels = Some(labels.clone().into()));
        settings.show(&deals, figures());
        Self::unseated(settings, deals, players)
    }

    /// Seats every person, with a client that is ready at once.
    fn seated(mut self) -> Self {
        for seat in self.game.record().seats() {
            if self.game.record().holder(seat).is_person() {
                self.game.arrive(seat, self.now);
            }
        }
        self.wait(0);
        self
    }

    fn apply(&mut self, events: Vec<Event>) {
        events.into_iter().for_each(|event| self.game.apply(event, self.now));
    }

    fn act(
        &mut self,
        seat: Seat,
        action: impl FnOnce(String, usize) -> Action,
    ) -> Result<(), Refusal> {
        self.actions += 1;
        let action = action(self.actions.to_string(), self.game.record().reached());
        let events = self.game.decide(seat, action, self.now)?;
        self.apply(events);
        Ok(())
    }

    fn say(&mut self, seat: Seat, text: &str) -> Result<(), Refusal> {
        self.act(seat, |id, round| Action::Say { id, round, text: text.into(), trace: None })
    }

    fn click(&mut self, seat: Seat, place: usize) -> Result<(), Refusal> {
        self.act(seat, |id, round| Action::Click { id, round, place, trace: None })
    }

    fn leave(&mut self, seat: Seat) {
        self.act(seat, |id, _| Action::Leave { id }).unwrap();
    }

    /// Scores what is unscored, with a belief in the listener's order.
    fn score(&mut self, probabilities: [f64; 3]) {
        while let Some(unscored) = unscored(&self.game) {
            let belief = Belief { probabilities, speaker_probabilities: probabilities };
            self.apply(vec![unscored.score("m1".into(), belief, self.now)]);
        }
    }

    fn wait(&mut self, millis: Time) {
        let end = self.now + millis;
        while let Some(deadline) = self.game.deadline(self.now).filter(|&at| at <= end) {
            self.now = self.now.max(deadline);
            self.apply(self.game.due(self.now));
        }
        self.now = end;
    }

    fn view(&self, seat: Seat) -> View {
        Reference::view(&self.game, seat, self.now)
    }

    fn target(&self, seat: Seat) -> usize {
        self.game.round().deal.places[seat.0][self.game.round().deal.stimulus.target()]
    }

    fn ending(&self) -> Option<Ending> {
        self.game.record().ending.map(|(ending, _)| ending)
    }
}
