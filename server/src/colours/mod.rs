//! The colour game: a speaker describes one of three colours, and a listener clicks.

mod bot;
mod corpus;
mod deal;
mod design;
mod rules;
mod scoring;
mod settings;
pub mod study_file;
#[cfg(test)]
mod tests;
mod view;
mod vision;

use deixis_model::Belief;
use deixis_protocol::{Action, Refusal, ServerFrame, View};
use serde::{Deserialize, Serialize};

use crate::{
    clock::Time,
    game::{self, Flag, Seat, Task, Timing, Verdict},
};
pub use deal::Deal;
pub use design::Design;
pub use settings::{Manner, Pace, Roles, Settings};
pub use vision::VisionCheck;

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

impl Seat {
    pub const BOTH: [Self; 2] = [Self(0), Self(1)];

    pub fn other(self) -> Self {
        Self(1 - self.0)
    }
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
        round.descriptions().next().is_none().then_some(round.deal.speaker)
    }

    fn responders(deal: &Deal) -> impl Iterator<Item = Seat> {
        [deal.listener()].into_iter()
    }

    fn decide(game: &Game, seat: Seat, action: Action, now: Time) -> Result<Event, Refusal> {
        match action {
            Action::Say { id, text, trace, .. } => game.say(seat, id, &text, trace, now),
            Action::Click { id, place, trace, .. } => game.click(seat, id, place, trace, now),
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
            model_is_right: round.model_is_right(),
        }
    }

    fn flag(rounds: &[&Round]) -> Option<Flag> {
        let won = rounds.iter().filter(|round| round.is_won()).count();
        rules::is_chance_level(won, rounds.len()).then_some(Flag::ChanceLevel)
    }

    fn view(game: &Game, seat: Seat, now: Time) -> View {
        game.view(seat, now)
    }

    fn frame(game: &Game, view: View, seated: bool, now: Time) -> ServerFrame {
        if seated {
            ServerFrame::Seated { now, view, chat: game.chat().collect() }
        } else {
            ServerFrame::View { now, view }
        }
    }

    fn announce(game: &Game, event: &Event) -> Option<ServerFrame> {
        let Event::Said { number, message, .. } = event else { return None };
        Some(ServerFrame::Said(game.line(*number, message)))
    }
}
