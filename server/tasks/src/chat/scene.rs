//! All that a prompt can tell a chat model. The fields are the template's variables.

use deixis_model::{Colour, Language};
use deixis_protocol::{Place, Referent, Role};
use serde::{Serialize, Serializer};

use super::{Moves, question::image_mark};
use crate::pictures::{address, figures};

#[derive(Clone, Serialize)]
pub struct Scene {
    pub language: Language,
    pub language_name: String,
    pub instructions: String,
    /// Absent where the game has no set length.
    pub rounds: Option<usize>,
    #[serde(flatten)]
    pub now: Seen,
    pub earlier: Vec<Seen>,
    #[serde(flatten)]
    pub moves: Moves,
}

/// A round, as one seat saw it.
#[derive(Clone, Serialize)]
pub struct Seen {
    pub round: usize,
    pub role: Role,
    pub referents: Vec<Thing>,
    pub target: Option<Thing>,
    /// A pair's click or, in a group, the seat's own.
    pub choice: Option<Thing>,
    pub correct: Option<bool>,
    pub other_choices: Vec<Thing>,
    pub chat: Vec<Said>,
}

/// A referent. Places count from 1.
#[derive(Clone, Serialize)]
pub struct Thing {
    place: usize,
    /// Its place in the round in play.
    now: Option<usize>,
    /// What puts it in a prompt.
    show: String,
    is_image: bool,
}

#[derive(Clone, Serialize)]
pub struct Said {
    pub who: String,
    #[serde(serialize_with = "as_quoted")]
    pub text: String,
}

impl Thing {
    /// A round's referents. `now` are those of the round in play.
    pub fn all(referents: &[Referent], now: &[Referent], sees: bool) -> Vec<Self> {
        let thing = |(index, referent): (usize, &Referent)| {
            let (show, is_image) = match referent {
                Referent::Color(hex) if !sees => {
                    let hsl = Colour::from_hex(hex).map(deixis_protocol::css);
                    (format!("the colour {hex}, or {}", hsl.unwrap_or_default()), false)
                }
                image => (image_mark(image), true),
            };
            let now = now.iter().position(|shown| shown == referent).map(|index| index + 1);
            Self { place: index + 1, now, show, is_image }
        };
        referents.iter().enumerate().map(thing).collect()
    }
}

impl Scene {
    /// A round with no past, in English. With a `target` the model speaks; otherwise it chooses.
    pub fn lone(referents: Vec<Thing>, target: Option<Place>, messages: &[String]) -> Self {
        let said = |text: &String| Said { who: "speaker".into(), text: text.clone() };
        let (role, moves) = match target {
            Some(_) => (Role::Speaker, Moves::new(Some(Vec::new()), None)),
            None => (Role::Listener, Moves::new(None, Some(referents.len()))),
        };
        let now = Seen {
            round: 1,
            role,
            target: target.map(|place| referents[place].clone()),
            referents,
            choice: None,
            correct: None,
            other_choices: Vec::new(),
            chat: messages.iter().map(said).collect(),
        };
        Self {
            language: Language::english(),
            language_name: "English".into(),
            instructions: String::new(),
            rounds: None,
            now,
            earlier: Vec::new(),
            moves,
        }
    }

    /// For trying a template or an endpoint. It holds nobody's words.
    pub fn sample(role: Role, sees: bool) -> Self {
        let referents = [
            Referent::Color("#3366cc".into()),
            Referent::Color("#cc3333".into()),
            if sees {
                Referent::Picture(address(&figures()["A"]))
            } else {
                Referent::Color("#33aa55".into())
            },
        ];
        let things = Thing::all(&referents, &referents, sees);
        let mut past = Self::lone(things.clone(), Some(0), &["blue".into()]).now;
        (past.choice, past.correct) = (past.target.clone(), Some(true));
        let mut scene = match role {
            Role::Speaker => Self::lone(things, Some(1), &[]),
            Role::Listener => Self::lone(things, None, &["the red one".into()]),
        };
        (scene.earlier, scene.now.round) = (vec![past], 2);
        scene
    }

    /// Passes every message through `mask`.
    pub fn mask(&mut self, mask: impl Fn(&str) -> String) {
        let lines = self.earlier.iter_mut().chain([&mut self.now]).flat_map(|seen| &mut seen.chat);
        lines.for_each(|line| line.text = mask(&line.text));
    }
}

/// As a JSON string, so that it cannot end its own quotation. A local server would also read
/// `<|im_end|>` or `[/INST]` as the end of a turn, so the bracket that starts one is escaped.
pub fn quoted(text: &str) -> String {
    let json = serde_json::Value::from(text).to_string();
    let mut quoted = String::new();
    for (at, letter) in json.char_indices() {
        let starts_mark = || json[at + 1..].starts_with(|c: char| c == '/' || c.is_uppercase());
        match letter {
            '<' => quoted += r"\u003c",
            '[' if starts_mark() => quoted += r"\u005b",
            other => quoted.push(other),
        }
    }
    quoted
}

fn as_quoted<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&quoted(text))
}
