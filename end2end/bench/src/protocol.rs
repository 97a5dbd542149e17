//! The frames of `docs/protocol.md`. The structs are flat, as a tagged enum costs a second parse.

use std::borrow::Cow;

use anyhow::{Context, Result};
use serde::{Deserialize, de::IgnoredAny};
use serde_json::json;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(untagged)]
pub enum Referent {
    Colour([u16; 3]),
    /// By its address.
    Picture {
        picture: String,
    },
    /// A picture as an export names it.
    Id(String),
}

/// A round's referents in a fixed order. No frame names a game, but its first referents are random.
pub type Palette = Vec<Referent>;

pub fn palette(referents: &[Referent]) -> Palette {
    let mut palette = referents.to_vec();
    palette.sort_unstable();
    palette
}

#[derive(Deserialize)]
pub struct Frame<'a> {
    #[serde(rename = "type")]
    pub kind: &'a str,
    #[serde(default)]
    pub id: Option<&'a str>,
    #[serde(default)]
    pub reason: &'a str,
    #[serde(default, borrow)]
    pub text: Cow<'a, str>,
    #[serde(default)]
    pub round: usize,
    #[serde(default)]
    pub number: usize,
    pub role: Option<Role>,
    pub view: Option<View>,
    #[serde(default)]
    pub chat: Vec<Line>,
    pub stage: Option<Stage>,
}

impl<'a> Frame<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        serde_json::from_str(text).with_context(|| format!("cannot read the frame {text}"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Speaker,
    Listener,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Line {
    pub round: usize,
    pub number: usize,
    pub role: Role,
    pub text: String,
}

#[derive(Deserialize)]
pub struct View {
    pub round: usize,
    #[serde(alias = "colors")]
    pub referents: Vec<Referent>,
    pub phase: Phase,
    pub summary: Option<Summary>,
    pub group: Option<Group>,
    pub of: Option<GameOf>,
    pub briefing: Option<IgnoredAny>,
}

#[derive(Deserialize)]
pub struct Group {
    you: usize,
}

#[derive(Deserialize)]
pub struct GameOf {
    pub game: usize,
}

#[derive(Deserialize)]
pub struct Phase {
    name: PhaseName,
    role: Option<Role>,
    pub belief: Option<Vec<f64>>,
    pub feedback: Option<Feedback>,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum PhaseName {
    Preparing,
    Describing,
    Guessing,
    Chosen,
    Over,
}

#[derive(Deserialize)]
pub struct Feedback {
    /// Absent for the speaker of a group.
    pub clicked: Option<usize>,
}

#[derive(Deserialize)]
pub struct Summary {
    pub outcome: String,
}

impl View {
    pub fn is_clicked(&self) -> bool {
        self.phase.name == PhaseName::Over
    }

    pub fn is_open(&self) -> bool {
        matches!(self.phase.name, PhaseName::Describing | PhaseName::Guessing)
    }

    pub fn pictures(&self) -> impl Iterator<Item = &String> {
        self.referents.iter().filter_map(|referent| match referent {
            Referent::Picture { picture } => Some(picture),
            _ => None,
        })
    }

    /// Roles are fixed in these studies, so a pair's speaker has the first.
    pub fn seat(&self) -> usize {
        self.group.as_ref().map_or(usize::from(self.role() == Role::Listener), |group| group.you)
    }

    pub fn role(&self) -> Role {
        let is_describing = self.phase.name == PhaseName::Describing;
        self.phase.role.unwrap_or(if is_describing { Role::Speaker } else { Role::Listener })
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Stage {
    pub name: String,
    /// Once it has ended.
    pub exit: Option<String>,
    attempt: usize,
    trials: Vec<IgnoredAny>,
    answered: bool,
    missed_call: bool,
    questions: Vec<Question>,
}

#[derive(Deserialize)]
struct Question {
    choices: Vec<String>,
}

impl Stage {
    /// The step that leads on, if it is the participant's move. It takes every first choice.
    pub fn answer(&self) -> Option<String> {
        let step = match self.name.as_str() {
            "consent" => {
                let device = json!({ "kind": "computer", "width": 1280, "height": 720 });
                json!({ "name": "consent", "device": device })
            }
            "instructions" => json!({ "name": "practised" }),
            "quiz" => json!({ "name": "quiz", "attempt": self.attempt, "choices": [0] }),
            "vision" => json!({ "name": "vision", "choices": vec![0; self.trials.len()] }),
            "waiting" if self.missed_call => json!({ "name": "here" }),
            "called" if !self.answered => json!({ "name": "here" }),
            "survey" => {
                let first = |question: &Question| question.choices.first().cloned();
                let answers = self.questions.iter().map(first).map(Option::unwrap_or_default);
                json!({ "name": "survey", "answers": answers.collect::<Vec<_>>() })
            }
            _ => return None,
        };
        Some(json!({ "type": "step", "step": step }).to_string())
    }
}

/// A new participant's greeting. Sending it again resumes their visit.
/// With `confirms`, a game with a briefing waits for [`BRIEFED`], and a round of pictures for [`loaded`].
pub fn hello(study: &str, confirms: bool) -> String {
    let ids = [["PROLIFIC_PID".into(), format!("{:024x}", rand::random::<u128>() >> 32)]];
    let entry = json!({ "way": "study", "study": study, "ids": ids });
    let token = format!("{:032x}", rand::random::<u128>());
    json!({ "type": "hello", "protocol": 1, "token": token, "entry": entry, "confirms": confirms, "groups": true })
        .to_string()
}

/// `text` must need no escaping, as holds for all of [`crate::texts::Texts`].
pub fn say(id: usize, round: usize, text: &str) -> String {
    format!(r#"{{"type":"say","id":"{id}","round":{round},"text":"{text}"}}"#)
}

pub const BRIEFED: &str = r#"{"type":"briefed"}"#;

pub fn leave(id: usize) -> String {
    format!(r#"{{"type":"leave","id":"{id}"}}"#)
}

pub fn loaded(round: usize) -> String {
    format!(r#"{{"type":"loaded","round":{round}}}"#)
}

pub fn click(id: usize, round: usize, place: usize) -> String {
    format!(r#"{{"type":"click","id":"{id}","round":{round},"place":{place}}}"#)
}
