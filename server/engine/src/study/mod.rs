//! A study, as its file describes it.

mod chat_model;
pub mod exits;
mod platform;
mod questions;
mod retention;
mod schedule;
mod versions;

use std::collections::BTreeMap;

use deixis_model::Language;
use deixis_protocol::{Exit, PlayerKind, Practice, Refusal, Stage, Step};
use serde::{Deserialize, Serialize};

use crate::{game::Data, money::Money, time::Millis};
pub use chat_model::{ChatModel, ChatSeats};
pub use platform::Platform;
pub use questions::{Quiz, QuizQuestion, SurveyQuestion};
pub use retention::Retention;
pub use schedule::{InGroup, Leg, round_robin};
pub use versions::Versions;

/// A study's parameters with their values. The first names the participant.
pub type PlatformIds = Vec<(String, String)>;

/// Trials passed, by what they test.
pub type CheckScore = BTreeMap<String, u8>;

/// What a study's rules need to know of its task.
pub trait Design: Data {
    fn rounds(&self) -> usize;

    /// Absent where it is the task's usual one.
    fn practice(&self) -> Option<Practice>;

    /// The task's own check, which follows the quiz. It is recorded, and turns nobody away.
    fn check(&self, seed: u64) -> Option<Stage>;

    fn mark(&self, seed: u64, step: Step) -> Result<CheckScore, Refusal>;
}

/// Stored whole for each version, so that editing the file changes no terms of those who have begun.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Study<D> {
    pub id: String,
    pub language: Language,
    pub quota: usize,
    pub repeat_play: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bar: Option<Bar>,
    pub task: D,
    pub treatments: Vec<Treatment>,
    pub limits: Limits,
    pub pay: Rates,
    /// The link's parameters to keep. The first names the participant.
    pub parameters: Vec<String>,
    /// Those of the other parameters that exports may carry.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exported: Vec<String>,
    /// Whether a newcomer needs a link that Prolific has signed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub signed_links: bool,
    pub exits: BTreeMap<Exit, String>,
    pub consent: String,
    pub instructions: String,
    pub debrief: String,
    pub quiz: Quiz,
    pub survey: Vec<SurveyQuestion>,
    #[serde(default, skip_serializing_if = "Retention::keeps_all")]
    pub retention: Retention,
}

/// The server's other studies whose participants may not take part.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bar {
    All,
    Studies(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Treatment {
    pub name: String,
    /// Who sits in each seat.
    pub seats: Vec<PlayerKind>,
    /// The outside program that has the model's seat.
    pub agent: Option<String>,
    /// The chat models that have it instead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chat: Option<ChatSeats>,
    pub show_score: bool,
    /// Present where the study has factors. `name` is then the cell's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<Cell>,
    /// Empty where there is only the one game. Otherwise `seats` is one person for each member of the group.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub schedule: Vec<Leg>,
}

/// One of the file's treatments, crossed with a level of each factor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub treatment: String,
    /// Each factor's name with its level's, in the file's order.
    pub levels: Vec<(String, String)>,
    /// Of a whole game.
    pub rounds: usize,
    /// Takes the place of the study's.
    pub debrief: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    pub waiting_ms: Millis,
    /// For answering the call to a game.
    pub ready_ms: Millis,
    /// For each step outside the game.
    pub step_ms: Millis,
    pub when_unmatched: WhenUnmatched,
    pub when_partner_lost: WhenPartnerLost,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WhenUnmatched {
    Release,
    Model,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WhenPartnerLost {
    Release,
    Requeue,
    Model,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rates {
    pub currency: String,
    pub base: Money,
    pub per_correct_round: Money,
    pub per_waiting_minute: Money,
    /// The least that somebody gets whose part ends early through no fault of theirs.
    pub released: Money,
}

impl Rates {
    /// Whether any money can be earned.
    pub fn is_offered(&self) -> bool {
        self.base + self.released + self.per_correct_round + self.per_waiting_minute > Money(0)
    }
}

impl Treatment {
    /// As its `[[treatment]]` has it, without any levels.
    pub fn base_name(&self) -> &str {
        self.cell.as_ref().map_or(&self.name, |cell| &cell.treatment)
    }

    /// Whether a client has to be able to show more than one game of two.
    pub fn has_groups(&self) -> bool {
        self.seats.len() > 2 || !self.schedule.is_empty()
    }

    /// The most seats that the model, or the agent, has at once.
    pub fn model_seats(&self) -> usize {
        let models = |seats: &[_]| seats.iter().filter(|&&kind| kind == PlayerKind::Model).count();
        let legs = self.schedule.iter().map(|leg| models(&leg.seats) * leg.tables.len());
        legs.fold(models(&self.seats), usize::max)
    }

    pub fn chat_models(&self) -> impl Iterator<Item = &ChatModel> {
        self.chat.iter().flat_map(|chat| chat.speaker.iter().chain(&chat.listener))
    }

    /// The one that has this seat, if the seat is a model's.
    pub fn chat_model_in(&self, seat: usize) -> Option<&ChatModel> {
        self.chat.as_ref()?.in_seat(seat)
    }

    /// Those of one of its games' seats that go to the server's own model.
    pub fn built_in_seats(&self, seats: &[PlayerKind]) -> impl Iterator<Item = usize> {
        let is_free = |&seat: &usize| self.agent.is_none() && self.chat_model_in(seat).is_none();
        (0..seats.len()).filter(|&seat| seats[seat] == PlayerKind::Model).filter(is_free)
    }

    pub fn levels(&self) -> &[(String, String)] {
        self.cell.as_ref().map_or(&[], |cell| &cell.levels)
    }

    pub fn people(&self) -> usize {
        self.seats.iter().filter(|&&kind| kind == PlayerKind::Person).count()
    }
}

impl<D: Design> Study<D> {
    /// The outside agents that its treatments seat.
    pub fn agents(&self) -> impl Iterator<Item = &str> {
        self.treatments.iter().filter_map(|treatment| treatment.agent.as_deref())
    }

    pub fn chat_models(&self) -> impl Iterator<Item = &ChatModel> {
        self.treatments.iter().flat_map(Treatment::chat_models)
    }

    pub fn treatment(&self, name: &str) -> &Treatment {
        let treatment = self.treatments.iter().find(|treatment| treatment.name == name);
        treatment.expect("a participant is assigned within their own version")
    }

    pub fn model_may_play(&self) -> bool {
        self.treatments.iter().any(|treatment| treatment.model_seats() > 0)
            || self.limits.when_unmatched == WhenUnmatched::Model
            || self.limits.when_partner_lost == WhenPartnerLost::Model
    }
}
