//! The reference game: a speaker describes one of the referents, and a listener clicks. Three drawn
//! colours are one way to deal its trials; a set of pictures and a trial list are the others.

pub mod corpus;
mod deal;
mod dealing;
pub mod demo;
mod design;
pub mod examples;
mod group;
pub mod imported;
mod list_uses;
mod memory;
mod model_player;
mod replay;
mod results;
mod rules;
mod scoring;
mod settings;
mod study_file;
pub mod trials;
mod view;
mod vision;

use deixis_engine::{
    game::{self, Flag, Seat, Task, Timing, Verdict, WHOLE_WIN},
    time::Time,
};
use deixis_model::{Knowledge, Repertoire};
use deixis_protocol::{Action, Refusal, ServerFrame, View};
use serde::{Deserialize, Serialize};

pub use deal::{Deal, Labels, Stimulus, is_colour};
pub use dealing::{Dealing, Item, Order, Places, Source};
pub use deixis_protocol::MOST_REFERENTS;
pub use design::Design;
pub use examples::ExampleSource;
pub use imported::Stated;
pub use scoring::{Belief, descriptions, unscored};
pub use settings::{Background, ModelSettings, Origin, Pace, Roles, Settings};
pub use view::chat;

/// What a game of three drawn colours is stored under.
pub const COLOURS: &str = "colours";
/// And any other.
pub const REFERENCE: &str = "reference";

#[derive(Clone, Debug, PartialEq)]
pub struct Reference;

pub type Game = game::Game<Reference>;
pub type Record = game::Record<Reference>;
pub type Round = game::Round<Reference>;
pub type Message = game::Message<Reference>;
pub type Event = game::Event<Reference>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    /// An index into the stimulus's referents; absent if the clock ran out.
    pub clicked: Option<usize>,
    /// An imported table says that the choice was wrong, but not what it was.
    #[serde(default, skip_serializing_if = "settings::is_default")]
    pub unrecorded: bool,
}

impl Choice {
    pub const TIMED_OUT: Self = Self { clicked: None, unrecorded: false };
    pub const UNRECORDED: Self = Self { clicked: None, unrecorded: true };

    pub fn of(index: usize) -> Self {
        Self { clicked: Some(index), unrecorded: false }
    }

    pub fn is_timed_out(self) -> bool {
        self == Self::TIMED_OUT
    }
}

pub const SEATS: [Seat; 2] = [Seat(0), Seat(1)];

pub fn partner(seat: Seat) -> Seat {
    Seat(1 - seat.0)
}

/// What the colour model brings to this game. `None` keeps it out.
fn knowledge(record: &Record, repertoire: &Repertoire) -> Option<Knowledge> {
    crate::model_use::knowledge(repertoire, &record.language, record.settings.any_language)
}

impl Task for Reference {
    const NAMES: &[&str] = &[COLOURS, REFERENCE];

    type Settings = Settings;
    type Deal = Deal;
    type Choice = Choice;
    type Belief = Belief;
    type View = View;

    fn name(record: &Record) -> &'static str {
        if record.rounds[0].deal.stimulus.condition().is_some() && !record.is_group() {
            COLOURS
        } else {
            REFERENCE
        }
    }

    fn timing(settings: &Settings) -> Timing {
        let Settings { pause_ms, away_limit_ms, idle_limit_ms, stand_in, round_ms, .. } = *settings;
        let (opener_ms, has_briefing) = (settings.speak_ms, settings.briefing.is_some());
        Timing {
            pause_ms,
            away_limit_ms,
            idle_limit_ms,
            stand_in,
            round_ms,
            opener_ms,
            has_briefing,
            least_size: settings.least_size,
        }
    }

    /// Once there is a description, the listener can always click.
    fn opener(round: &Round) -> Option<Seat> {
        descriptions(round).next().is_none().then_some(round.deal.speaker)
    }

    fn responders(deal: &Deal) -> impl Iterator<Item = Seat> {
        deal.listeners()
    }

    fn takes_part(deal: &Deal, seat: Seat) -> bool {
        !deal.absent.contains(&seat)
    }

    fn deal_without(record: &Record, seat: Seat, from: usize) -> Vec<(usize, Deal)> {
        group::deal_without(record, seat, from)
    }

    fn has_to_load(deal: &Deal) -> bool {
        deal.stimulus.pictures().next().is_some()
    }

    fn no_choice() -> Option<Choice> {
        Some(Choice::TIMED_OUT)
    }

    fn recorded(round: &Round) -> Option<Action> {
        rules::recorded(round)
    }

    fn may_type(game: &Game, seat: Seat) -> bool {
        rules::may_type(game, seat)
    }

    fn is_set_reply(settings: &Settings, text: &str) -> bool {
        [&settings.chat.speaker, &settings.chat.listener]
            .into_iter()
            .any(|rule| rules::offers(rule, text))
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

    fn is_right(deal: &Deal, choice: &Choice) -> bool {
        choice.clicked == Some(deal.stimulus.target())
    }

    fn verdict(record: &Record, round: &Round) -> Verdict {
        Verdict {
            players: results::players(record, round),
            kind: results::kind(&round.deal),
            model_is_right: scoring::model_is_right(round),
        }
    }

    fn flag(rounds: &[&Round], seat: Seat) -> Option<Flag> {
        // With one referent, or no listener, nothing is chosen.
        let has_choice =
            |round: &&&Round| round.deal.listener().is_some() && round.deal.stimulus.size() > 1;
        let rounds = rounds.iter().filter(has_choice);
        let sizes: Vec<_> = rounds.clone().map(|round| round.deal.stimulus.size()).collect();
        let won = rounds.map(|round| round.winnings(seat)).sum::<usize>().div_ceil(WHOLE_WIN);
        rules::is_chance_level(won, &sizes).then_some(Flag::ChanceLevel)
    }

    fn view(game: &Game, seat: Seat, now: Time) -> View {
        view::view(game, seat, now)
    }

    fn frame(game: &Game, view: View, seated: bool, now: Time) -> ServerFrame {
        if seated {
            let chat = chat(game).collect();
            ServerFrame::Seated { now, view, chat, language: None, instructions: None }
        } else {
            ServerFrame::View { now, view }
        }
    }

    fn announce(game: &Game, event: &Event) -> Option<ServerFrame> {
        let Event::Said { number, message, .. } = event else { return None };
        Some(ServerFrame::Said(view::line(game, *number, message)))
    }
}
