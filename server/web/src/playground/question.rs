//! A question to the playground, as JSON or as a page's address.

use deixis_model::{BadColour, Colour, Language, Turn, corpus::Role};
use deixis_protocol::MAX_MESSAGE_CHARS;
use serde::Deserialize;
use serde_json::Value;
use url::form_urlencoded::Serializer;

pub const COLOUR_FIELDS: [&str; 3] = ["a", "b", "c"];
/// After the first.
pub const MOST_MESSAGES: usize = 8;
pub const EXAMPLE: &str =
    r#"{"language":"en","colors":[[120,80,50],[125,25,50],[280,50,50]],"text":"dull green"}"#;

#[derive(Clone, Deserialize)]
pub struct Question {
    pub language: Language,
    pub colors: [Colour; 3],
    /// The speaker's first message.
    #[serde(default)]
    pub text: String,
    /// What both players say after it.
    #[serde(default)]
    pub messages: Vec<Turn>,
}

impl Question {
    /// The error names the field, and what it should hold.
    pub fn from_json(body: &Value) -> Result<Self, String> {
        let question = Self::deserialize(body).map_err(|_| fault(body))?;
        if question.text.chars().count() > MAX_MESSAGE_CHARS {
            return Err(format!("text has at most {MAX_MESSAGE_CHARS} characters"));
        }
        let is_long = |turn: &Turn| turn.text.chars().count() > MAX_MESSAGE_CHARS;
        if question.messages.len() > MOST_MESSAGES || question.messages.iter().any(is_long) {
            return Err(format!(
                "messages has at most {MOST_MESSAGES}, of at most {MAX_MESSAGE_CHARS} characters each"
            ));
        }
        Ok(question)
    }

    /// Without the blank ones.
    pub fn turns(&self) -> Vec<Turn> {
        let all = [Turn::speaker(&self.text)].into_iter().chain(self.messages.iter().cloned());
        all.filter(|turn| !turn.text.trim().is_empty()).collect()
    }
}

fn fault(body: &Value) -> String {
    if !body.is_object() {
        return format!("send one object, such as {EXAMPLE}");
    }
    match body["language"].as_str().map(str::parse::<Language>) {
        None => return r#"language is needed, as a tag such as "en""#.into(),
        Some(Err(error)) => return error.to_string(),
        Some(Ok(_)) => {}
    }
    let Some(colours) = body["colors"].as_array().filter(|colours| colours.len() == 3) else {
        return "colors is needed, as a list of three, each [h, s, l]".into();
    };
    if let Some(place) = colours.iter().position(|colour| Colour::deserialize(colour).is_err()) {
        return format!("colors[{place}]: {BadColour}");
    }
    if body.get("text").is_some_and(|text| !text.is_string()) {
        return "text is a string".into();
    }
    let messages = body["messages"].as_array().into_iter().flatten().enumerate();
    let mut faults = messages.filter_map(|(at, it)| Some((at, Turn::try_from(it.clone()).err()?)));
    faults.next().map_or("messages is a list".into(), |(at, it)| format!("messages[{at}]: {it}"))
}

/// What the page's form holds, and so its address.
pub struct Form {
    /// As `#rrggbb`, exactly as they were given. The model hears the nearest that it has.
    pub colours: [Option<String>; 3],
    pub text: String,
    /// The listener's and the speaker's in turn. Any may be blank.
    pub then: Vec<String>,
}

impl Form {
    pub fn read(fields: &[(String, String)]) -> Self {
        let cut = |text: &str| String::from_iter(text.chars().take(MAX_MESSAGE_CHARS));
        let then = fields.iter().filter(|(name, _)| name == "then");
        Self {
            colours: COLOUR_FIELDS.map(|name| field(fields, name).and_then(whole_hex)),
            text: field(fields, "text").map(cut).unwrap_or_default(),
            then: then.take(MOST_MESSAGES).map(|(_, text)| cut(text)).collect(),
        }
    }

    /// Whose is the message at this index of `then`.
    pub fn role(index: usize) -> Role {
        [Role::Listener, Role::Speaker][index % 2]
    }

    /// `None` unless it has three colours.
    pub fn question(&self, language: &Language) -> Option<Question> {
        let [a, b, c] = self.colours.each_ref().map(|hex| Colour::from_hex(hex.as_ref()?));
        let turn =
            |(index, text): (usize, &String)| Turn { role: Self::role(index), text: text.clone() };
        Some(Question {
            language: language.clone(),
            colors: [a?, b?, c?],
            text: self.text.clone(),
            messages: self.then.iter().enumerate().map(turn).collect(),
        })
    }

    pub fn address(&self, language: &Language) -> String {
        let colours = COLOUR_FIELDS.into_iter().zip(&self.colours);
        let query = Serializer::new(String::new())
            .append_pair("lang", language.as_str())
            .extend_pairs(colours.filter_map(|(name, hex)| Some((name, hex.as_ref()?))))
            .extend_pairs((!self.text.is_empty()).then_some(("text", &self.text)))
            .extend_pairs(self.then.iter().map(|text| ("then", text)))
            .finish();
        format!("/playground?{query}")
    }
}

pub fn field<'a>(fields: &'a [(String, String)], name: &str) -> Option<&'a str> {
    fields.iter().rfind(|(own, _)| own == name).map(|(_, value)| value.as_str())
}

/// In the one form that a colour input takes.
fn whole_hex(given: &str) -> Option<String> {
    let digits = given.strip_prefix('#').unwrap_or(given).to_ascii_lowercase();
    match digits.len() {
        _ if !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) => None,
        3 => Some(format!("#{}", String::from_iter(digits.chars().flat_map(|it| [it, it])))),
        6 => Some(format!("#{digits}")),
        _ => None,
    }
}
