//! The colour game: a speaker describes one of three colours, and a listener clicks.

pub mod corpus;
mod deal;
pub mod demo;
mod design;
mod model_player;
mod results;
mod rules;
mod scoring;
mod settings;
mod study_file;
mod view;
mod vision;

use deixis_engine::{
    game::{self, Flag, Seat, Task, Timing, Verdict},
    time::Time,
};
use deixis_model::Belief;
use deixis_protocol::{Action, Refusal, ServerFrame, View};
use serde::{Deserialize, Serialize};

pub use deal::Deal;
pub use design::Design;
pub use scoring::{descriptions, unscored};
pub use settings::{ModelSettings, Pace, Roles, Settings};
pub use view::chat;

#[derive(Clone, Debug, PartialEq)]
pub struct Colours;

pub type Game = game::Game<Colours>;
pub type Record = game::Record<Colours>;
pub type Round = game::Round<Colours>;
pub type Message = game::Message<Colours>;
pub type Event = game::Event<Colours>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    /// 0 for the target, 1 or 2 for a distractor.
    pub clicked: usize,
}

pub const SEATS: [Seat; 2] = [Seat(0), Seat(1)];

pub fn partner(seat: Seat) -> Seat {
    Seat(1 - seat.0)
}

impl Task for Colours {
    const NAME: &str = "colours";

    type Settings = Settings;
    type Deal = Deal;
    type Choice = Choice;
    /// Over the target, then the distractors.
    type Belief = Belief;
    type View = View;

    fn timing(settings: &Settings) -> Timing {
        let Settings { pause_ms, away_limit_ms, idle_limit_ms, stand_in, .. } = *settings;
        Timing { pause_ms, away_limit_ms, idle_limit_ms, stand_in }
    }

    /// Once there is a description, the listener can always click.
    fn opener(round: &Round) -> Option<Seat> {
        descriptions(round).next().is_none().then_some(round.deal.speaker)
    }

    fn responders(deal: &Deal) -> impl Iterator<Item = Seat> {
        [deal.listener()].into_iter()
    }

    fn decide(game: &Game, seat: Seat, action: Action, now: Time) -> Result<Event, Refusal> {
        match action {
            Action::Say { id, text, trace, .. } => rules::say(game, seat, id, &text, trace, now),
            Action::Click { id, place, trace, .. } => {
                rules::click(game, seat, id, place, trace, now)
            }
            _ => Err(Refusal::Malformed),
        }
    }

    fn is_right(_: &Deal, choice: &Choice) -> bool {
        choice.clicked == 0
    }

    fn verdict(record: &Record, round: &Round) -> Verdict {
        let who = |seat| record.holder_in(seat, round.number).kind_name();
        Verdict {
            players: format!("{} to {}", who(round.deal.speaker), who(round.deal.listener())),
            kind: round.deal.condition as usize,
            model_is_right: scoring::model_is_right(round),
        }
    }

    fn flag(rounds: &[&Round]) -> Option<Flag> {
        let won = rounds.iter().filter(|round| round.is_won()).count();
        rules::is_chance_level(won, rounds.len()).then_some(Flag::ChanceLevel)
    }

    fn view(game: &Game, seat: Seat, now: Time) -> View {
        view::view(game, seat, now)
    }

    fn frame(game: &Game, view: View, seated: bool, now: Time) -> ServerFrame {
        if seated {
            ServerFrame::Seated { now, view, chat: chat(game).collect() }
        } else {
            ServerFrame::View { now, view }
        }
    }

    fn announce(game: &Game, event: &Event) -> Option<ServerFrame> {
        let Event::Said { number, message, .. } = event else { return None };
        Some(ServerFrame::Said(view::line(game, *number, message)))
    }
}
