//! What a seat may do just now. Whatever a reply says, nothing else comes of it.

use deixis_protocol::{MAX_MESSAGE_CHARS, Place, tidy_message};
use serde::{Serialize, Serializer};
use serde_json::{Deserializer, Map, Value, json};

use super::scene::quoted;

/// How many of a reply's opening braces are tried.
const MOST_BRACES: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub enum Move {
    Say(String),
    Choose(Place),
}

#[derive(Clone, Serialize)]
pub struct Moves {
    may_say: bool,
    /// If there are any, a message is one of these.
    #[serde(serialize_with = "each_quoted")]
    replies: Vec<String>,
    may_choose: bool,
    #[serde(skip)]
    places: usize,
}

impl Moves {
    /// With `replies` it may write, and with `places` choose.
    pub fn new(replies: Option<Vec<String>>, places: Option<usize>) -> Self {
        Self {
            may_say: replies.is_some(),
            replies: replies.unwrap_or_default(),
            may_choose: places.is_some(),
            places: places.unwrap_or(0),
        }
    }

    /// OpenAI's strict mode wants one object whose every key is required. So of two moves, one is null.
    pub fn schema(&self) -> Value {
        let say = match &self.replies[..] {
            [] => json!({ "type": "string" }),
            replies => json!({ "type": "string", "enum": replies }),
        };
        let choice = json!({ "type": "integer", "enum": Vec::from_iter(1..=self.places) });
        let or_null = |kind| json!({ "anyOf": [kind, { "type": "null" }] });
        let (properties, required) = match (self.may_say, self.may_choose) {
            (true, true) => {
                (json!({ "choice": or_null(choice), "say": or_null(say) }), vec!["choice", "say"])
            }
            (true, false) => (json!({ "say": say }), vec!["say"]),
            (false, _) => (json!({ "choice": choice }), vec!["choice"]),
        };
        json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
    }

    /// A choice comes before a message. The error is for the model, and repeats nothing of the reply.
    pub fn read(&self, reply: &str) -> Result<Move, String> {
        let answer = last_object(reply).unwrap_or_default();
        let given =
            |key, is_allowed| answer.get(key).filter(|value| is_allowed && !value.is_null());
        match (given("choice", self.may_choose), given("say", self.may_say)) {
            (Some(choice), _) => {
                let number = choice.as_f64().or_else(|| choice.as_str()?.trim().parse().ok());
                let place = (0..self.places).find(|place| number == Some((place + 1) as f64));
                let cure = || format!("the choice has to be a number from 1 to {}", self.places);
                place.map(Move::Choose).ok_or_else(cure)
            }
            (None, Some(Value::String(text))) => match tidy_message(text) {
                Ok(text) if self.replies.is_empty() || self.replies.contains(&text) => {
                    Ok(Move::Say(text))
                }
                Ok(_) => Err("the message has to be one of the set replies".into()),
                Err(_) => Err(format!("a message has 1 to {MAX_MESSAGE_CHARS} characters")),
            },
            _ => {
                let forms =
                    [(self.may_choose, r#"{"choice":N}"#), (self.may_say, r#"{"say":"…"}"#)];
                let forms = forms.into_iter().filter_map(|(may, form)| may.then_some(form));
                Err(format!("it has to be {}", Vec::from_iter(forms).join(" or ")))
            }
        }
    }
}

/// Models think aloud first, and wrap their answer in words or a code block.
fn last_object(reply: &str) -> Option<Map<String, Value>> {
    let (mut rest, mut last) = (reply.rsplit("</think>").next()?, None);
    for _ in 0..MOST_BRACES {
        let Some(start) = rest.find('{') else { break };
        let mut objects = Deserializer::from_str(&rest[start..]).into_iter();
        let length = match objects.next() {
            Some(Ok(object)) => {
                last = Some(object);
                objects.byte_offset()
            }
            _ => 1,
        };
        rest = &rest[start + length..];
    }
    last
}

fn each_quoted<S: Serializer>(texts: &[String], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(texts.iter().map(|text| quoted(text)))
}
