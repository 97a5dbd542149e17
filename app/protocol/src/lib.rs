//! What crosses the socket, as JSON text frames. `docs/protocol.md` is its manual.
//!
//! In wasm, the enums that a page reads have no `tag`: its reader finds tags in far less code than serde.

mod boot;
mod gap;
mod group;
mod phrasebook;
mod pronouns;
mod reference;
mod refusal;
mod shares;
mod study;
mod view;

use deixis_model::Language;
use serde::{Deserialize, Serialize};

pub use boot::Boot;
pub use group::{GameOf, Group, Member};
pub use phrasebook::{Phrasebook, Piece, Value, Variable};
pub use pronouns::{ItemView, PRONOUNS, Passage, Reveal};
pub use reference::{Chat, ChatRule, Company, Practice, Referent, Rules};
pub use refusal::{MAX_MESSAGE_CHARS, Refusal, tidy_message};
pub use shares::{MOST_REFERENTS, Shares};
pub use study::{
    Device, DeviceKind, Exit, Farewell, MAX_ANSWER_CHARS, Partners, Question, ReportState, Stage,
    Step,
};
pub use view::{
    BlockTally, Feedback, Line, Notice, Outcome, Phase, PlayerKind, Role, Summary, Tally, View, css,
};

pub const VERSION: u32 = 1;

/// Milliseconds since the Unix epoch.
pub type Time = i64;

/// A position on one player's screen, counted from 0 at the top left, row by row.
pub type Place = usize;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ClientFrame {
    /// Opens every connection. The client makes up `token`, and the same token resumes its game.
    Hello {
        protocol: u32,
        token: String,
        entry: Entry,
        /// The client will send `Briefed` and `Loaded`, and rounds wait for those.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        confirms: bool,
        /// The client can show groups, and several games in a row. A study that has them takes no other.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        groups: bool,
    },
    /// Gives up waiting for a stranger and plays the model.
    TakeModel,
    Step {
        step: Step,
    },
    #[serde(untagged)]
    Action(Action),
}

/// What a seated player can do. A repeated `id` is acknowledged and changes nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Action {
    Say {
        id: String,
        round: usize,
        text: String,
        trace: Option<Trace>,
    },
    Click {
        id: String,
        round: usize,
        place: Place,
        trace: Option<Trace>,
    },
    /// Fills the gap with one of [`PRONOUNS`], and names any others that would also do.
    Judge {
        id: String,
        round: usize,
        choice: String,
        #[serde(default)]
        also: Vec<String>,
        trace: Option<Trace>,
    },
    /// Goes on from a reveal.
    Next {
        id: String,
        round: usize,
    },
    Typing,
    /// The player has read the view's `briefing`.
    Briefed,
    /// The client can show every picture of this round, which may be the next one.
    Loaded {
        round: usize,
    },
    Leave {
        id: String,
    },
    /// Stops playing with the partner, and tells the researcher why.
    Report {
        id: String,
        text: String,
    },
}

impl Action {
    pub fn id(&self) -> Option<&str> {
        match self {
            Self::Say { id, .. }
            | Self::Click { id, .. }
            | Self::Judge { id, .. }
            | Self::Next { id, .. }
            | Self::Leave { id }
            | Self::Report { id, .. } => Some(id),
            Self::Typing | Self::Briefed | Self::Loaded { .. } => None,
        }
    }

    /// The round that it is meant for, if it belongs to one.
    pub fn round(&self) -> Option<usize> {
        match *self {
            Self::Say { round, .. }
            | Self::Click { round, .. }
            | Self::Judge { round, .. }
            | Self::Next { round, .. }
            | Self::Loaded { round } => Some(round),
            Self::Typing | Self::Briefed | Self::Leave { .. } | Self::Report { .. } => None,
        }
    }
}

/// What the browser saw on the way to an action, on its own clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    /// When this round's referents appeared.
    pub shown_at: Time,
    pub first_key_at: Option<Time>,
    pub acted_at: Time,
    pub pasted: bool,
    /// Whether the page has lost focus during this round.
    pub lost_focus: bool,
}

/// A way into a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "way", rename_all = "snake_case")]
pub enum Entry {
    Model {
        language: Language,
        part: Part,
        /// The built-in figures in place of colours.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        figures: bool,
    },
    /// The first two players to bring `invitation` meet. The first one's wishes hold.
    Friend {
        language: Language,
        part: Part,
        invitation: String,
        /// The built-in figures in place of colours.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        figures: bool,
    },
    Stranger {
        language: Language,
        /// The built-in figures in place of colours. Only those who ask for the same meet.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        figures: bool,
    },
    /// Plays an outside agent that is on call.
    Against { language: Language, part: Part, agent: String },
    /// Plays a chat model that the server offers.
    ChatModel {
        language: Language,
        part: Part,
        name: String,
        /// The built-in figures in place of colours.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        figures: bool,
    },
    /// The pronoun game, with the pages in `language`.
    Pronouns { language: Language },
    /// An outside agent goes on call. Its token comes from the researcher.
    Agent,
    /// `ids` are the platform's parameters from the study link; the first names the participant.
    Study { study: String, ids: Vec<(String, String)> },
}

/// The games that there are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TaskName {
    #[default]
    #[serde(alias = "colors")]
    Colours,
    Reference,
    Pronouns,
}

impl TaskName {
    /// Names its `title` or its `rules` in the translations.
    pub fn key(self, text: &str) -> String {
        match self {
            Self::Colours => text.into(),
            Self::Reference => format!("reference-{text}"),
            Self::Pronouns => format!("pronouns-{text}"),
        }
    }
}

/// The part that a player asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Speaker,
    Listener,
    /// Swaps every round, speaking first.
    #[default]
    Turns,
}

impl Part {
    pub const ALL: [Self; 3] = [Self::Speaker, Self::Listener, Self::Turns];

    pub fn name(self) -> &'static str {
        match self {
            Self::Speaker => "speaker",
            Self::Listener => "listener",
            Self::Turns => "turns",
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Speaker => Self::Listener,
            Self::Listener => Self::Speaker,
            Self::Turns => Self::Turns,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), serde(tag = "type"))]
#[serde(rename_all = "snake_case")]
pub enum ServerFrame {
    /// No partner yet. `TakeModel` is offered from `model_at` on.
    Waiting {
        now: Time,
        model_at: Option<Time>,
    },
    /// Where a study's participant is, when not in a game.
    Stage {
        now: Time,
        stage: Stage,
        recovery_code: Option<String>,
        /// When the time for this page runs out, if it has a limit that `stage` does not give.
        until: Option<Time>,
        /// The stage's consent, instructions or debrief, where Markdown makes more of it than paragraphs.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        html: Option<String>,
    },
    /// All that a player needs on taking or retaking a seat.
    Seated {
        now: Time,
        view: View,
        chat: Vec<Line>,
        /// Only for a program, which has had no pages to learn these from.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        language: Option<Language>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        instructions: Option<String>,
    },
    /// Replaces the view. A new round starts with an empty chat.
    View {
        now: Time,
        view: View,
    },
    /// The pronoun game's view. `seated` marks the first on taking or retaking the seat.
    Item {
        now: Time,
        view: ItemView,
        seated: bool,
    },
    Said(Line),
    /// The partner is typing.
    Typing,
    /// The action is on disk.
    Ack {
        id: String,
    },
    Refused {
        id: Option<String>,
        reason: Refusal,
    },
    /// The last frame of a connection that should not be retried.
    Closed {
        reason: Closure,
    },
    /// The last frame of a connection that should be retried: the server is stopping, or cannot
    /// store anything just now. No time limit runs meanwhile.
    Unavailable,
    /// Lets a browser, which cannot see pings, tell a quiet line from a dead one.
    Beat,
}

/// What every task's view says of its game.
#[derive(Clone, Copy)]
pub struct Standing {
    pub now: Time,
    pub round: usize,
    pub notice: Option<Notice>,
    /// Whether it is the first frame on taking or retaking a seat.
    pub seated: bool,
}

impl ServerFrame {
    /// `None` unless the frame holds a seat's view.
    pub fn standing(&self) -> Option<Standing> {
        let (now, round, notice, seated) = match self {
            Self::Seated { now, view, .. } => (*now, view.round, view.notice, true),
            Self::View { now, view } => (*now, view.round, view.notice, false),
            Self::Item { now, view, seated } => (*now, view.round, view.notice, *seated),
            _ => return None,
        };
        Some(Standing { now, round, notice, seated })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Closure {
    /// The first frame was not a well-formed hello.
    BadHello,
    WrongProtocol,
    /// The same token connected again; the newest connection wins.
    Replaced,
    /// Two other players have used this invitation.
    Taken,
    /// This server does not offer that language, partner or way in.
    NotOffered,
    /// The server takes no newcomers just now.
    Full,
}

impl Closure {
    /// Names its message in the translations.
    pub fn key(self) -> &'static str {
        match self {
            Self::BadHello | Self::WrongProtocol => "closed-outdated",
            Self::Replaced => "closed-replaced",
            Self::Taken => "closed-taken",
            Self::NotOffered => "closed-not-offered",
            Self::Full => "closed-full",
        }
    }
}
