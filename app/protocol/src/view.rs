use deixis_model::{Colour, Condition};
use serde::{Deserialize, Serialize};

use super::{Place, Time};

/// A game as one seat may see it. Colours, places and beliefs are in that seat's own order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// Counted from 1.
    pub round: usize,
    pub rounds: usize,
    /// Rounds won so far; absent when the game gives no feedback.
    pub score: Option<usize>,
    /// Absent when the game does not disclose it.
    pub partner: Option<PlayerKind>,
    /// The partner's name, if it is an outside agent and the game discloses that.
    pub agent: Option<String>,
    /// Whether this game shows the model's belief.
    pub shows_belief: bool,
    pub colors: [Colour; 3],
    pub phase: Phase,
    pub notice: Option<Notice>,
    /// Present once the game is over.
    pub summary: Option<Summary>,
}

impl View {
    pub fn role(&self) -> Role {
        match self.phase {
            Phase::Describing { .. } => Role::Speaker,
            Phase::Guessing => Role::Listener,
            Phase::Over { role, .. } => role,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "snake_case")]
pub enum Phase {
    Describing {
        target: Place,
        belief: Option<[f64; 3]>,
    },
    /// The listener's side of an open round. It has no field that could hold a secret.
    Guessing,
    Over {
        role: Role,
        feedback: Option<Feedback>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Feedback {
    pub target: Place,
    pub clicked: Place,
    pub belief: Option<[f64; 3]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Speaker,
    Listener,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlayerKind {
    Person,
    /// Or an outside agent.
    Model,
}

/// A message in the chat of the round in play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub round: usize,
    /// Counted from 1 within the round.
    pub number: usize,
    pub role: Role,
    pub text: String,
}

/// Somebody loses their seat at `until`, unless they come back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "snake_case")]
pub enum Notice {
    PartnerAway { until: Time },
    PartnerIdle { until: Time },
    YouIdle { until: Time },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub outcome: Outcome,
    /// One for each condition that was played; none when the game gives no feedback.
    pub tallies: Vec<Tally>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Finished,
    YouLeft,
    PartnerLeft,
    /// By the researcher.
    Stopped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub condition: Condition,
    pub rounds: usize,
    pub listener_right: usize,
    /// Rounds that the model has scored, where the game shows its belief.
    pub scored: usize,
    pub model_right: usize,
}

/// A colour as every page paints it.
pub fn css(colour: Colour) -> String {
    let [hue, saturation, lightness] = colour.hsl();
    format!("hsl({hue}, {saturation}%, {lightness}%)")
}
