//! A scene, put into words and images by a template.

use std::fmt;

use deixis_protocol::Referent;
use minijinja::{Environment, UndefinedBehavior, syntax::SyntaxConfig, value::Serde};
use serde::{Deserialize, Serialize};

use super::Scene;

const BUILT_IN: &str = include_str!("../../../../docs/examples/chat-prompt.txt");
/// A line of its own, between the system message and the user's.
const DIVIDER: &str = "---";
/// Stands on both sides of an image. Messages are quoted, so nobody can type one.
const MARK: char = '\0';
/// Steps of the template engine: many times what the longest game takes.
const FUEL: u64 = 5_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub system: String,
    pub user: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Text(String),
    Image(Referent),
}

pub fn image_mark(referent: &Referent) -> String {
    let (Referent::Picture(name) | Referent::Color(name)) = referent;
    format!("{MARK}{name}{MARK}")
}

impl Question {
    /// The error says what is wrong with the template.
    pub fn of(scene: &Scene, template: Option<&str>) -> Result<Self, String> {
        let lines = Vec::from_iter(template.unwrap_or(BUILT_IN).lines());
        let divider = lines.iter().position(|line| line.trim() == DIVIDER);
        let (end, start) = divider.map_or((0, 0), |at| (at, at + 1));
        let system = render(&lines[..end].join("\n"), scene)?;
        if system.contains(MARK) {
            return Err(format!("an image cannot come before the line {DIVIDER}"));
        }
        // The blank lines keep the numbers in an error true.
        let user = render(&("\n".repeat(start) + &lines[start..].join("\n")), scene)?;
        let part = |(index, text): (usize, &str)| match text {
            _ if index % 2 == 0 => (!text.trim().is_empty()).then(|| Part::Text(text.into())),
            hex if hex.starts_with('#') => Some(Part::Image(Referent::Color(hex.into()))),
            address => Some(Part::Image(Referent::Picture(address.into()))),
        };
        let user = Vec::from_iter(user.split(MARK).enumerate().filter_map(part));
        if user.is_empty() {
            return Err("it gives the model nothing to answer".into());
        }
        Ok(Self { system, user })
    }

    /// Asks again.
    pub fn object(&mut self, why: &str) {
        let text = format!("\n\nYour last answer could not be used: {why}. Answer again.");
        self.user.push(Part::Text(text));
    }

    pub fn images(&self) -> impl Iterator<Item = &Referent> {
        self.user.iter().filter_map(|part| match part {
            Part::Image(referent) => Some(referent),
            Part::Text(_) => None,
        })
    }
}

fn render(template: &str, scene: &Scene) -> Result<String, String> {
    let mut jinja = Environment::new();
    let syntax = SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build();
    jinja.set_syntax(syntax.expect("the delimiters are the usual ones"));
    jinja.set_undefined_behavior(UndefinedBehavior::Strict);
    jinja.set_fuel(Some(FUEL));
    let text = jinja.render_named_str("line", template, Serde(scene));
    Ok(text.map_err(|error| error.to_string().replace("(in line:", "(on its line "))?.trim().into())
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}\n{DIVIDER}\n", self.system)?;
        self.user.iter().try_for_each(|part| match part {
            Part::Text(text) => f.write_str(text),
            Part::Image(Referent::Picture(name) | Referent::Color(name)) => {
                write!(f, "[image of {name}]")
            }
        })
    }
}
