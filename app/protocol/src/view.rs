use deixis_model::{Colour, Condition};
use serde::{Deserialize, Serialize};

use super::{GameOf, Group, Place, Referent, Rules, Shares, Time};

/// A game as one seat may see it. Referents, places and beliefs are in that seat's own order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// Counted from 1.
    pub round: usize,
    pub rounds: usize,
    /// Rounds won so far; absent when the game gives no feedback.
    pub score: Option<usize>,
    /// Absent when the game does not disclose it.
    pub partner: Option<PlayerKind>,
    /// The partner's name, if it is an outside agent or a chat model, and the game discloses that.
    pub agent: Option<String>,
    /// Whether this game shows the model's belief.
    pub shows_belief: bool,
    /// The colour game's three. Any other game has `referents` instead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub colors: Option<[Colour; 3]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub referents: Vec<Referent>,
    /// The addresses of the next round's pictures that this round lacks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub upcoming: Vec<String>,
    /// Absent where they are the default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rules: Option<Rules>,
    /// This game's own instructions, as HTML, until the player has read them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub briefing: Option<String>,
    /// When the round's clock runs out, while it runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub until: Option<Time>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<Group>,
    /// Present where a study has parts, or changing partners.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub of: Option<GameOf>,
    pub phase: Phase,
    pub notice: Option<Notice>,
    /// Present once the game is over.
    pub summary: Option<Summary>,
}

impl View {
    pub fn role(&self) -> Role {
        match self.phase {
            Phase::Describing { .. } => Role::Speaker,
            Phase::Guessing | Phase::Chosen { .. } => Role::Listener,
            Phase::Preparing { role } | Phase::Over { role, .. } => role,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), serde(tag = "name"))]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// Somebody is still reading the briefing, or loading the round's pictures.
    Preparing {
        role: Role,
    },
    Describing {
        target: Place,
        belief: Option<Shares>,
    },
    /// The listener's side of an open round. It has no field that could hold a secret.
    Guessing,
    /// This listener has clicked, and others have yet to.
    Chosen {
        place: Place,
    },
    Over {
        role: Role,
        feedback: Option<Feedback>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        timed_out: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Feedback {
    /// Absent for a listener who missed, and may learn no more than that.
    pub target: Option<Place>,
    /// Absent if the clock ran out, and for the speaker of a group.
    pub clicked: Option<Place>,
    pub belief: Option<Shares>,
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
    /// Says what a trial list holds.
    Recording,
}

/// A message in the chat of the round in play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub round: usize,
    /// Counted from 1 within the round.
    pub number: usize,
    pub role: Role,
    /// The sender's, in a group.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<usize>,
    /// Empty once erased.
    pub text: String,
}

/// Somebody loses their seat at `until`, unless they come back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), serde(tag = "name"))]
#[serde(rename_all = "snake_case")]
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
    /// Takes the place of `tallies` outside the colour game.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub blocks: Vec<BlockTally>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BlockTally {
    pub rounds: usize,
    pub listener_right: usize,
    /// All the speaker's.
    pub words: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Finished,
    YouLeft,
    PartnerLeft,
    /// By the researcher, or because a picture would not load.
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
    /// The listener's wins and rounds that were the built-in model's own, where it is known to play.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model_listened: Option<[usize; 2]>,
}

/// A colour as every page paints it.
pub fn css(colour: Colour) -> String {
    let [hue, saturation, lightness] = colour.hsl();
    format!("hsl({hue}, {saturation}%, {lightness}%)")
}
