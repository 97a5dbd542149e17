//! The line between the platform and a task. `docs/tasks.md` shows how to add one.

use std::fmt::Debug;

use deixis_protocol::{Action, Refusal, ServerFrame};
use serde::{Serialize, de::DeserializeOwned};

use super::{Event, Flag, Game, Record, Round, Seat, Verdict};
use crate::time::{Millis, Time};

/// A task's own values, which are stored as JSON.
pub trait Data: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync {}
impl<T: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync> Data for T {}

pub trait Task: Clone + Debug + PartialEq + 'static {
    /// What its games are stored under, and study files call it.
    const NAMES: &[&str];

    type Settings: Data;
    /// What a round puts before the players.
    type Deal: Data;
    /// One seat's response to a round.
    type Choice: Data;
    /// A model's score of a message.
    type Belief: Data;
    /// All that one seat may know.
    type View: Clone + PartialEq + Send + Sync;

    /// The one of [`Self::NAMES`] that this game has.
    fn name(_record: &Record<Self>) -> &'static str {
        Self::NAMES[0]
    }

    fn timing(settings: &Self::Settings) -> Timing;

    /// Who has yet to move before anybody can respond, as a speaker has to describe.
    fn opener(_round: &Round<Self>) -> Option<Seat> {
        None
    }

    /// The seats that each give a round one response.
    fn responders(deal: &Self::Deal) -> impl Iterator<Item = Seat>;

    /// The rounds whose deals change when a group plays on without `seat`, from the round `from` on.
    fn deal_without(_record: &Record<Self>, _seat: Seat, _from: usize) -> Vec<(usize, Self::Deal)> {
        Vec::new()
    }

    /// False for somebody who left a group before the round had their response.
    fn takes_part(_deal: &Self::Deal, _seat: Seat) -> bool {
        true
    }

    /// Whether a browser has to fetch something before it can show the round.
    fn has_to_load(_deal: &Self::Deal) -> bool {
        false
    }

    /// The response of a seat whose time ran out. A task with no clock needs none.
    fn no_choice() -> Option<Self::Choice> {
        None
    }

    /// What a recording has yet to do in the round.
    fn recorded(_round: &Round<Self>) -> Option<Action> {
        None
    }

    /// Whether the seat could send a message of its own now.
    fn may_type(_game: &Game<Self>, _seat: Seat) -> bool {
        true
    }

    /// Whether the game offers this text as a reply, so that repeating it is no spam.
    fn is_set_reply(_settings: &Self::Settings, _text: &str) -> bool {
        false
    }

    /// Decides an action of the task's own, which is new and names the round in play.
    fn decide(
        game: &Game<Self>,
        seat: Seat,
        action: Action,
        now: Time,
    ) -> Result<Event<Self>, Refusal>;

    fn is_right(deal: &Self::Deal, choice: &Self::Choice) -> bool;

    /// Places a round in the table of accuracy.
    fn verdict(record: &Record<Self>, round: &Round<Self>) -> Verdict;

    /// What is suspect about one person's answered rounds.
    fn flag(rounds: &[&Round<Self>], seat: Seat) -> Option<Flag>;

    fn view(game: &Game<Self>, seat: Seat, now: Time) -> Self::View;

    /// With `seated`, the frame holds all that a player needs on taking or retaking a seat.
    fn frame(game: &Game<Self>, view: Self::View, seated: bool, now: Time) -> ServerFrame;

    /// What every seat is told of an event that is about to be applied, besides its view.
    fn announce(_game: &Game<Self>, _event: &Event<Self>) -> Option<ServerFrame> {
        None
    }
}

/// How long a game waits, and what it does about a player who is lost.
#[derive(Clone, Copy, Default)]
pub struct Timing {
    /// Between a round's answer and the next round.
    pub pause_ms: Millis,
    pub away_limit_ms: Millis,
    pub idle_limit_ms: Option<Millis>,
    pub stand_in: bool,
    /// The round's clock. Running out is an outcome, and the game goes on.
    pub round_ms: Option<Millis>,
    /// The same for the opener's move.
    pub opener_ms: Option<Millis>,
    /// Whether the players have something to read before the first round.
    pub has_briefing: bool,
    /// The fewest players that a group plays on with. Absent where it needs them all.
    pub least_size: Option<usize>,
}
