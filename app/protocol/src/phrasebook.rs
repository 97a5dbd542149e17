//! A translation in the form that a page is sent, so that the wasm needs no Fluent.

use deixis_model::Language;
use serde::{Deserialize, Serialize};

/// As in Fluent, a text that refers to more than this, as to itself, is cut short.
const MOST_REFERENCES: usize = 100;

#[derive(Clone, Serialize, Deserialize)]
pub struct Phrasebook {
    pub language: Language,
    /// The locale whose plural rules apply, in a form that `Intl` takes.
    pub locale: String,
    /// By key, which for an attribute is `key.attribute`.
    pub phrases: Vec<(String, Vec<Piece>)>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Piece {
    Text(String),
    /// Another phrase's key.
    Phrase(String),
    Value(Variable),
    /// The first wording that is named for the value or its plural category, or else the default.
    Choice {
        variable: Variable,
        wordings: Vec<(String, Vec<Piece>)>,
        default: usize,
    },
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    /// How many zeros follow a count's decimal point.
    pub decimals: usize,
    pub is_ordinal: bool,
}

/// What a page gives for a variable.
#[derive(Clone, Copy)]
pub enum Value<'a> {
    Count(usize),
    Text(&'a str),
}

impl Phrasebook {
    /// `plural` names a count's category, such as `one` or `few`. An unknown key is shown as it is.
    pub fn format(
        &self,
        key: &str,
        values: &[(&str, Value)],
        plural: impl Fn(usize, &Variable) -> String,
    ) -> String {
        let Some(pieces) = self.phrase(key) else { return key.into() };
        let given = |variable: &Variable| {
            values.iter().find(|(name, _)| *name == variable.name).map(|(_, value)| *value)
        };
        let (mut text, mut pending, mut references) = (String::new(), vec![pieces], 0);
        while let Some(pieces) = pending.pop() {
            let [piece, rest @ ..] = pieces else { continue };
            pending.push(rest);
            match piece {
                Piece::Text(own) => text += own,
                Piece::Phrase(key) => {
                    references += 1;
                    match self.phrase(key).filter(|_| references <= MOST_REFERENCES) {
                        Some(pieces) => pending.push(pieces),
                        None => text += &format!("{{{key}}}"),
                    }
                }
                Piece::Value(variable) => match given(variable) {
                    Some(value) => text += &variable.show(value),
                    None => text += &format!("{{${}}}", variable.name),
                },
                Piece::Choice { variable, wordings, default } => {
                    let shown = given(variable).map(|value| variable.show(value));
                    let category = match given(variable) {
                        Some(Value::Count(count)) => Some(plural(count, variable)),
                        _ => None,
                    };
                    let fits =
                        |name| [&shown, &category].iter().any(|it| it.as_ref() == Some(name));
                    let chosen = wordings.iter().find(|(name, _)| fits(name));
                    pending
                        .push(chosen.or(wordings.get(*default)).map_or(&[], |(_, pieces)| pieces));
                }
            }
        }
        text
    }

    fn phrase(&self, key: &str) -> Option<&[Piece]> {
        self.phrases.iter().find(|(own, _)| own == key).map(|(_, pieces)| &pieces[..])
    }
}

impl Variable {
    fn show(&self, value: Value) -> String {
        match value {
            Value::Text(text) => text.into(),
            Value::Count(count) if self.decimals == 0 => count.to_string(),
            Value::Count(count) => format!("{count}.{:01$}", 0, self.decimals),
        }
    }
}

impl From<&usize> for Value<'_> {
    fn from(count: &usize) -> Self {
        Self::Count(*count)
    }
}

impl<'a> From<&'a String> for Value<'a> {
    fn from(text: &'a String) -> Self {
        Self::Text(text)
    }
}

impl<'a> From<&&'a str> for Value<'a> {
    fn from(text: &&'a str) -> Self {
        Self::Text(text)
    }
}
