//! The frames of `docs/protocol.md`. The structs are flat, as a tagged enum costs a second parse.

use std::borrow::Cow;

use anyhow::{Context, Result};
use serde::{Deserialize, de::IgnoredAny};
use serde_json::json;

pub type Colour = [u16; 3];

/// A round's colours in a fixed order. No frame names a game, but its first colours are random.
pub type Palette = [Colour; 3];

pub fn palette(mut colours: [Colour; 3]) -> Palette {
    colours.sort_unstable();
    colours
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
    pub colors: [Colour; 3],
    pub phase: Phase,
    pub summary: Option<Summary>,
}

#[derive(Deserialize)]
pub struct Phase {
    name: PhaseName,
    role: Option<Role>,
    pub belief: Option<[f64; 3]>,
    pub feedback: Option<Feedback>,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum PhaseName {
    Describing,
    Guessing,
    Over,
}

#[derive(Deserialize)]
pub struct Feedback {
    pub clicked: usize,
}

#[derive(Deserialize)]
pub struct Summary {
    pub outcome: String,
}

impl View {
    pub fn is_clicked(&self) -> bool {
        self.phase.name == PhaseName::Over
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
pub fn hello(study: &str) -> String {
    let ids = [["PROLIFIC_PID".into(), format!("{:024x}", rand::random::<u128>() >> 32)]];
    let entry = json!({ "way": "study", "study": study, "ids": ids });
    let token = format!("{:032x}", rand::random::<u128>());
    json!({ "type": "hello", "protocol": 1, "token": token, "entry": entry }).to_string()
}

/// `text` must need no escaping, as holds for all of [`crate::texts::Texts`].
pub fn say(id: usize, round: usize, text: &str) -> String {
    format!(r#"{{"type":"say","id":"{id}","round":{round},"text":"{text}"}}"#)
}

pub fn click(id: usize, round: usize, place: usize) -> String {
    format!(r#"{{"type":"click","id":"{id}","round":{round},"place":{place}}}"#)
}
