use deixis_engine::{
    study::ChatModel,
    time::{MINUTE, Millis, SECOND},
};
use deixis_model::{Condition, Style, Thresholds};
use deixis_protocol::Chat;
use serde::{Deserialize, Serialize};

use super::ExampleSource;
use crate::{pictures::Pool, study_file::InGroup};

/// Everything that shapes a game. Each game stores its own copy; the default is the published game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub rounds: usize,
    /// Dealt in equal shares.
    pub conditions: Vec<Condition>,
    pub thresholds: Thresholds,
    pub roles: Roles,
    /// Whether players learn how each round went.
    pub feedback: bool,
    /// The pause between a click and the next round.
    pub pause_ms: Millis,
    /// Whether the model scores the speaker's messages.
    pub scoring: bool,
    /// Whether players see those scores.
    pub show_belief: bool,
    /// Whether players are told if their partner is a person or the model.
    pub disclose_partner: bool,
    pub away_limit_ms: Millis,
    pub idle_limit_ms: Option<Millis>,
    /// Whether the model takes over from a person who is lost.
    pub stand_in: bool,
    pub model: ModelSettings,
    /// By seat, where any has one.
    #[serde(skip_serializing_if = "is_default")]
    pub chat_models: Vec<Option<ChatModel>>,
    /// The study's, where an agent or a chat model has to be told them.
    #[serde(skip_serializing_if = "is_default")]
    pub instructions: Option<String>,
    /// Narrows `feedback`: a listener learns only whether they were right.
    #[serde(skip_serializing_if = "is_default")]
    pub own_feedback: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub chat: Chat,
    #[serde(skip_serializing_if = "is_default")]
    pub columns: Option<usize>,
    /// The round's clock.
    #[serde(skip_serializing_if = "is_default")]
    pub round_ms: Option<Millis>,
    /// The part of a round within which the speaker has to write.
    #[serde(skip_serializing_if = "is_default")]
    pub speak_ms: Option<Millis>,
    /// What each player reads before the first round, as HTML.
    #[serde(skip_serializing_if = "is_default")]
    pub briefing: Option<String>,
    /// Present where it is not the shade of the study's other pages.
    #[serde(skip_serializing_if = "is_default")]
    pub background: Option<Background>,
    /// Those that this game shows.
    #[serde(skip_serializing_if = "is_default")]
    pub pictures: Pool,
    /// Present where the study has factors or trial lists.
    #[serde(skip_serializing_if = "is_default")]
    pub origin: Option<Origin>,
    /// The fewest players that a group plays on with.
    #[serde(skip_serializing_if = "is_default")]
    pub least_size: Option<usize>,
    /// Present where its players play several games.
    #[serde(skip_serializing_if = "is_default")]
    pub in_group: Option<InGroup>,
    /// Whether the model scores and plays though it has no games in the language.
    #[serde(skip_serializing_if = "is_default")]
    pub any_language: bool,
    /// Present where the model is the one for pictures.
    #[serde(skip_serializing_if = "is_default")]
    pub examples: Option<ExampleSource>,
}

/// Leaves a setting out of what is stored, so that a game which lacks it keeps its form and its digest.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Where in its study's design a game lies.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Origin {
    pub treatment: String,
    /// Each factor's name with its level's.
    pub levels: Vec<(String, String)>,
    pub list: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Background {
    Black,
    #[serde(alias = "gray")]
    Grey,
    White,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rounds: 50,
            conditions: Condition::ALL.into(),
            thresholds: Thresholds::default(),
            roles: Roles::Fixed,
            feedback: true,
            pause_ms: 3 * SECOND,
            scoring: true,
            show_belief: false,
            disclose_partner: false,
            away_limit_ms: 2 * MINUTE,
            idle_limit_ms: None,
            stand_in: false,
            model: ModelSettings::default(),
            chat_models: Vec::new(),
            instructions: None,
            own_feedback: false,
            chat: Chat::default(),
            columns: None,
            round_ms: None,
            speak_ms: None,
            briefing: None,
            background: None,
            pictures: Pool::new(),
            origin: None,
            least_size: None,
            in_group: None,
            any_language: false,
            examples: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Roles {
    Fixed,
    Swap,
    SwapEachBlock,
}

/// How the model plays, when it has a seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ModelSettings {
    pub style: Style,
    pub pace: Pace,
    /// With the same seed, the model says the same of the same colours.
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    /// Answers at once
    Instant,
    /// Takes a person's time to look, type and click
    #[default]
    Human,
}
