//! The simulation's games, played under the real rules by people with habits.

use deixis_engine::{
    game::{Event, Seat, WHOLE_WIN},
    player::Player,
    time::SECOND,
};
use deixis_protocol::{Action, Role};
use deixis_tasks::reference::{Game, Record, Reference, descriptions};
use rand::RngExt;

use super::*;

/// What somebody does when the round has come in which they stop playing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Habit {
    SaysOneSec,
    OnlyTypes,
    OnlyReconnects,
    GoesOffline,
    Leaves,
    Reports,
}

const HABITS: [Habit; 6] = [
    Habit::SaysOneSec,
    Habit::OnlyTypes,
    Habit::OnlyReconnects,
    Habit::GoesOffline,
    Habit::Leaves,
    Habit::Reports,
];

/// What somebody saw of a game: the rounds that ended while they were there, and what they won of them.
#[derive(Clone, Copy, Default)]
pub struct Account {
    pub rounds: usize,
    /// Out of [`WHOLE_WIN`] for each round.
    pub won: usize,
}

struct Quitter {
    habit: Habit,
    last_round: usize,
    has_quit: bool,
}

struct Table {
    game: Game,
    now: Time,
    /// By seat.
    accounts: Vec<Account>,
    counted_round: usize,
}

/// Plays a game out. Anybody but `quitters` takes every turn, and reloads or drops out briefly.
pub fn play(record: Record, quitters: &[Seat], luck: &mut ChaCha8Rng) -> (Record, Vec<Account>) {
    let mut quitter = || Quitter {
        habit: HABITS[luck.random_range(0..6)],
        last_round: luck.random_range(1..=record.length()),
        has_quit: false,
    };
    let mut quitters =
        Vec::from_iter(record.seats().map(|seat| quitters.contains(&seat).then(&mut quitter)));
    let (began, accounts) = (record.created_at, vec![Account::default(); quitters.len()]);
    let game = Game::resume(record, None, began);
    let mut table = Table { game, now: began, accounts, counted_round: 0 };
    table.game.record().seats().for_each(|seat| table.game.arrive(seat, began));
    while !table.game.is_over() {
        assert!(table.now < began + 10_000 * SECOND, "somebody holds the others for ever");
        for seat in table.game.record().seats() {
            let action = match &mut quitters[seat.0] {
                _ if *table.game.record().holder(seat) == Player::Nobody => None,
                Some(quitter) if table.game.record().reached() >= quitter.last_round => {
                    table.quit(seat, quitter)
                }
                _ => table.take_turn(seat, luck),
            };
            if let Some(action) = action {
                table.game.stir(seat, table.now);
                table.apply(table.game.decide(seat, action, table.now).unwrap_or_default());
            }
        }
        table.now += 10 * SECOND;
        table.apply(table.game.due(table.now));
        // The server restarts.
        if luck.random_ratio(1, 200) {
            table.game = Game::resume(table.game.record().clone(), None, table.now);
        }
    }
    (table.game.record().clone(), table.accounts)
}

impl Table {
    fn take_turn(&mut self, seat: Seat, luck: &mut ChaCha8Rng) -> Option<Action> {
        if luck.random_ratio(1, 50) {
            self.game.depart(seat, self.now);
            return None;
        }
        self.game.arrive(seat, self.now);
        let (id, round) = (self.now.to_string(), self.game.record().reached());
        match (self.game.round().deal.role(seat), self.is_described()) {
            (Role::Speaker, false) => Some(self.say(&format!("green {round}"))),
            (Role::Listener, true) => {
                Some(Action::Click { id, round, place: luck.random_range(0..3), trace: None })
            }
            _ => None,
        }
    }

    fn quit(&mut self, seat: Seat, quitter: &mut Quitter) -> Option<Action> {
        let may_speak = self.is_described() || self.game.round().deal.speaker == seat;
        let (is_first, id) = (!quitter.has_quit && may_speak, self.now.to_string());
        quitter.has_quit |= is_first;
        match quitter.habit {
            Habit::SaysOneSec => is_first.then(|| self.say("one sec")),
            Habit::OnlyTypes => Some(Action::Typing),
            Habit::OnlyReconnects | Habit::GoesOffline => {
                self.game.depart(seat, self.now);
                if quitter.habit == Habit::OnlyReconnects {
                    self.game.arrive(seat, self.now);
                }
                None
            }
            Habit::Leaves => Some(Action::Leave { id }),
            Habit::Reports => Some(Action::Report { id, text: String::new() }),
        }
    }

    fn is_described(&self) -> bool {
        descriptions(self.game.round()).next().is_some()
    }

    fn say(&self, text: &str) -> Action {
        let (id, round) = (self.now.to_string(), self.game.record().reached());
        Action::Say { id, round, text: text.into(), trace: None }
    }

    fn apply(&mut self, events: Vec<Event<Reference>>) {
        events.into_iter().for_each(|event| self.game.apply(event, self.now));
        let round = self.game.round();
        if !round.is_over() || self.counted_round == round.number {
            return;
        }
        self.counted_round = round.number;
        let right = round.responses.iter().filter(|click| round.is_right(click));
        let right = Vec::from_iter(right.map(|click| click.seat));
        for seat in self.game.record().taken() {
            let account = &mut self.accounts[seat.0];
            account.rounds += 1;
            account.won += match round.deal.role(seat) {
                Role::Speaker => WHOLE_WIN * right.len() / round.responses.len(),
                Role::Listener => WHOLE_WIN * usize::from(right.contains(&seat)),
            };
        }
    }
}
