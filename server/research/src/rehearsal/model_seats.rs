//! The real models in a rehearsed game. As on a server, each sees its seat's frames and no more.

use std::time::Duration;

use deixis_engine::{
    game::{GameId, Seat, Task},
    player::Player,
    time::Time,
};
use deixis_protocol::{Action, View};
use deixis_tasks::{
    chat::Asker,
    models::{ModelPlayer, Modelled, Models, seated_program},
    reference::{Event, Game, Reference},
};
use deixis_words::Words;
use tokio::runtime::Handle;

use super::run::NoModels;

pub struct RealModels<'a> {
    /// Absent where it has no seat.
    pub built_in: Option<&'a dyn Models>,
    pub asker: &'a dyn Fn(&GameId, Seat) -> Box<dyn Asker>,
    /// An error ends the rehearsal.
    pub after_game: &'a dyn Fn(&GameId) -> anyhow::Result<()>,
    /// In the study's language.
    pub words: &'a Words,
    pub runtime: &'a Handle,
}

pub struct ModelSeats<'a> {
    real: Option<&'a RealModels<'a>>,
    seated: Vec<Sitter>,
}

struct Sitter {
    seat: Seat,
    player: Box<dyn ModelPlayer>,
    shown: View,
}

impl<'a> ModelSeats<'a> {
    /// Without `real` models, it stays empty.
    pub fn new(real: Option<&'a RealModels<'a>>) -> Self {
        Self { real, seated: Vec::new() }
    }

    pub fn has(&self, seat: Seat) -> bool {
        self.seated.iter().any(|sitter| sitter.seat == seat)
    }

    pub fn apply(&mut self, game: &mut Game, events: Vec<Event>, now: Time) {
        for event in events {
            if let Some(news) = Reference::announce(game, &event) {
                self.seated.iter_mut().for_each(|sitter| sitter.player.see(news.clone(), now));
            }
            game.apply(event, now);
        }
    }

    /// Seats any model that is yet to sit, and sends each view that has changed.
    pub fn show(&mut self, game: &Game, now: Time) {
        let (Some(real), record) = (self.real, game.record()) else { return };
        self.seated.retain(|sitter| matches!(record.holder(sitter.seat), Player::Model(_)));
        for Sitter { seat, player, shown } in &mut self.seated {
            let view = Reference::view(game, *seat, now);
            if std::mem::replace(shown, view.clone()) != view {
                player.see(Reference::frame(game, view, false, now), now);
            }
        }
        for seat in record.seats() {
            let player = match record.holder(seat) {
                _ if self.has(seat) => None,
                holder if holder.is_chat_model() => {
                    Reference::chat_player(game, seat, real.words, (real.asker)(&record.id, seat))
                }
                Player::Model(_) => Reference::model_player(game, real.words),
                _ => None,
            };
            if let Some(mut player) = player {
                let shown = Reference::view(game, seat, now);
                player.see(seated_program(game, shown.clone(), now), now);
                self.seated.push(Sitter { seat, player, shown });
            }
        }
    }

    /// Who will move first, and when, if nothing happens before.
    pub fn due(&self) -> Option<(Seat, Time)> {
        let all = self.seated.iter().filter_map(|sitter| Some((sitter.seat, sitter.player.due()?)));
        all.min_by_key(|&(_, at)| at)
    }

    /// Its move, and how long it types first. `None` if it fails.
    pub fn choose(&self, seat: Seat) -> Option<(Action, Duration)> {
        let (real, sitter) = (self.real?, self.seated.iter().find(|sitter| sitter.seat == seat)?);
        real.runtime.block_on(sitter.player.choose(real.built_in.unwrap_or(&NoModels)))
    }
}
