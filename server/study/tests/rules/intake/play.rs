//! The simulation's games, played under the real rules by people with habits.

use std::sync::LazyLock;

use deixis_engine::{game::Seat, player::Player, time::SECOND};
use deixis_model::Language;
use deixis_protocol::Action;
use deixis_tasks::reference::{Deal, Game, Record, SEATS, Settings, descriptions};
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

static DEALS: LazyLock<Vec<Deal>> = LazyLock::new(|| {
    let (settings, rng) = (Settings::default(), &mut ChaCha8Rng::seed_from_u64(1));
    Deal::all(&settings.draw(rng).unwrap(), settings.roles, rng)
});

/// Plays a game out. Anybody but `quitter` takes every turn, and reloads or drops out briefly.
pub fn play(
    id: GameId,
    players: Vec<Player>,
    quitter: Option<Seat>,
    luck: &mut ChaCha8Rng,
) -> Record {
    let settings = Settings { idle_limit_ms: Some(60 * SECOND), ..Settings::default() };
    let record = Record::new(id, Language::english(), settings, players, DEALS.clone(), 0);
    let mut game = Game::resume(record, None, 0);
    SEATS.into_iter().for_each(|seat| game.arrive(seat, 0));
    let (habit, last_round) = (HABITS[luck.random_range(0..6)], luck.random_range(1..=50));
    let (mut now, mut has_quit) = (0, false);
    while !game.is_over() {
        assert!(now < 10_000 * SECOND, "{habit:?} holds a partner for ever");
        for seat in SEATS {
            let (id, round) = (now.to_string(), game.record().reached());
            let say =
                |id, text: &str| Some(Action::Say { id, round, text: text.into(), trace: None });
            let is_described = descriptions(game.round()).next().is_some();
            let action = if quitter == Some(seat) && round >= last_round {
                let is_first = !has_quit && (is_described || seat == Seat(0));
                has_quit |= is_first;
                match habit {
                    Habit::SaysOneSec if is_first => say(id, "one sec"),
                    Habit::SaysOneSec => None,
                    Habit::OnlyTypes => Some(Action::Typing),
                    Habit::OnlyReconnects | Habit::GoesOffline => {
                        game.depart(seat, now);
                        if habit == Habit::OnlyReconnects {
                            game.arrive(seat, now);
                        }
                        continue;
                    }
                    Habit::Leaves => Some(Action::Leave { id }),
                    Habit::Reports => Some(Action::Report { id, text: String::new() }),
                }
            } else if luck.random_ratio(1, 50) {
                game.depart(seat, now);
                continue;
            } else {
                game.arrive(seat, now);
                match (seat, is_described) {
                    (Seat(0), false) => say(id, &format!("green {round}")),
                    (Seat(1), true) => Some(Action::Click {
                        id,
                        round,
                        place: luck.random_range(0..3),
                        trace: None,
                    }),
                    _ => None,
                }
            };
            if let Some(action) = action {
                game.stir(seat, now);
                let events = game.decide(seat, action, now).unwrap_or_default();
                events.into_iter().for_each(|event| game.apply(event, now));
            }
        }
        now += 10 * SECOND;
        game.due(now).into_iter().for_each(|event| game.apply(event, now));
    }
    game.record().clone()
}
