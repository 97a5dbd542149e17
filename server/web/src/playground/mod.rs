//! What the model makes of any three colours and any phrase or conversation, as a page and as an API.

mod drawing;
mod page;
mod question;
mod routes;

use std::collections::BTreeMap;

use deixis_model::{
    Colour, Context, Conversation, Cue, Knowledge, Language, Model, ModelError, Style, Turn,
    corpus::Role, text,
};
use deixis_research::report::terms::game_palette;
use serde::Serialize;

use question::Question;
pub use routes::router;

const MOST_STEPS: usize = 20;
const MAP_COLUMNS: usize = 24;
const MAP_ROWS: usize = 8;

#[derive(Serialize)]
struct Answer {
    model: String,
    /// What the model has in the language.
    knowledge: Option<Knowledge>,
    /// The listener's belief after each of the speaker's words, and each of its own messages.
    steps: Vec<Step>,
    /// What the speaker would say of each colour.
    descriptions: BTreeMap<Language, Vec<String>>,
    /// Row by row, from vivid to grey; empty with no text, or no games in the language.
    map: Vec<Cell>,
    /// The colours that are unlike any in its games.
    untrained: Vec<usize>,
}

#[derive(Serialize)]
struct Step {
    word: String,
    probabilities: [f64; 3],
    /// Counts the messages that are not blank, from 0.
    message: usize,
    role: &'static str,
}

#[derive(Serialize)]
struct Cell {
    color: Colour,
    /// The chance that the speaker says exactly this text of it, beside two distant colours.
    likelihood: f64,
}

impl Question {
    fn answer(&self, model: &mut Model) -> Result<Answer, ModelError> {
        let turns = self.turns();
        let (steps, heard): (Vec<_>, Vec<_>) = self.steps(&turns).into_iter().unzip();
        let hearings = model.hear(&heard)?;
        let first = turns.iter().find(|turn| turn.role == Role::Speaker);
        let words = first.map_or(Vec::new(), |turn| text::words(&self.language, &turn.text));

        let mut descriptions = BTreeMap::new();
        let knowledge = model.repertoire().knowledge(&self.language);
        let own = (knowledge == Some(Knowledge::Names)).then(|| self.language.clone());
        for language in model.languages().to_vec().into_iter().chain(own) {
            let cue = |target| Cue {
                language: language.clone(),
                colours: self.colors,
                target,
                style: Style::Clear,
                said: Vec::new(),
                seed: 0,
            };
            descriptions.insert(language.clone(), model.speak(&[0, 1, 2].map(cue))?);
        }
        Ok(Answer {
            model: model.version().into(),
            knowledge,
            map: if words.is_empty() || !model.languages().contains(&self.language) {
                Vec::new()
            } else {
                self.map(model, words[..words.len().min(MOST_STEPS - 1)].join(" "))?
            },
            steps: steps
                .into_iter()
                .zip(hearings)
                .map(|(step, hearing)| Step { probabilities: hearing.belief.probabilities, ..step })
                .collect(),
            descriptions,
            untrained: (0..3)
                .filter(|&place| self.colors[place].hsl()[2] != Colour::GAME_LIGHTNESS)
                .collect(),
        })
    }

    /// Each with what has been said up to it. Once they run out, a step takes in a message's rest.
    fn steps(&self, turns: &[Turn]) -> Vec<(Step, Conversation)> {
        let mut steps = Vec::new();
        for (message, turn) in turns.iter().enumerate() {
            let (role, mut words) = match turn.role {
                Role::Speaker => ("speaker", text::words(&self.language, &turn.text)),
                Role::Listener => ("listener", vec![turn.text.clone()]),
            };
            let most = MOST_STEPS.saturating_sub(steps.len()).max(1);
            if words.len() > most {
                let rest = words.split_off(most - 1).join(" ");
                words.push(rest);
            }
            for (index, word) in words.iter().enumerate() {
                let mut turns = turns[..=message].to_vec();
                if index + 1 < words.len() {
                    turns[message].text = words[..=index].join(" ");
                }
                let step = Step { word: word.clone(), probabilities: [0.0; 3], message, role };
                let (language, colours) = (self.language.clone(), self.colors);
                steps.push((step, Conversation { language, colours, turns }));
            }
        }
        steps
    }

    fn map(&self, model: &mut Model, phrase: String) -> Result<Vec<Cell>, ModelError> {
        let apart = |target: Colour| {
            let turned = |by| {
                Colour::new((target.hsl()[0] + by) % 360, 60, Colour::GAME_LIGHTNESS)
                    .expect("in range")
            };
            Context { target, distractors: [turned(120), turned(240)] }
        };
        let contexts: Vec<_> = game_palette(MAP_COLUMNS, MAP_ROWS)
            .into_iter()
            .map(|chip| apart(chip.colour))
            .collect();
        let chances = model.likelihoods(&self.language, &contexts, &[phrase], 0.0)?;
        Ok(contexts
            .iter()
            .zip(chances)
            .map(|(context, chances)| Cell { color: context.target, likelihood: chances[0] })
            .collect())
    }
}
