use deixis_engine::time::{MINUTE, Millis, SECOND};
use deixis_model::{Condition, Style, Thresholds};
use serde::{Deserialize, Serialize};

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
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Roles {
    Fixed,
    Swap,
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
