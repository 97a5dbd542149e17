//! What the model makes of any three colours and any phrase, as a page and as an API.

mod page;
mod routes;

use std::collections::BTreeMap;

use deixis_model::{
    Colour, Context, Cue, Heard, Knowledge, Language, Model, ModelError, Style, text,
};
use deixis_research::report::terms::game_palette;
use serde::{Deserialize, Serialize};

pub use routes::router;

const MOST_STEPS: usize = 20;
const MAP_COLUMNS: usize = 24;
const MAP_ROWS: usize = 8;

#[derive(Clone, Deserialize)]
struct Question {
    language: Language,
    colors: [Colour; 3],
    #[serde(default)]
    text: String,
}

#[derive(Serialize)]
struct Answer {
    model: String,
    /// What the model has in the language.
    knowledge: Option<Knowledge>,
    /// The listener's belief after each word. The last step takes in all that is left.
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
}

#[derive(Serialize)]
struct Cell {
    color: Colour,
    /// The chance that the speaker says exactly this text of it, beside two distant colours.
    likelihood: f64,
}

impl Question {
    fn answer(&self, model: &mut Model) -> Result<Answer, ModelError> {
        let mut words = text::words(&self.language, &self.text);
        if words.len() > MOST_STEPS {
            let rest = words.split_off(MOST_STEPS - 1).join(" ");
            words.push(rest);
        }
        let so_far = |count| Heard {
            language: self.language.clone(),
            colours: self.colors,
            messages: vec![words[..count].join(" ")],
        };
        let beliefs = model.listen(&(1..=words.len()).map(so_far).collect::<Vec<_>>())?;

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
            steps: words
                .into_iter()
                .zip(beliefs)
                .map(|(word, belief)| Step { word, probabilities: belief.probabilities })
                .collect(),
            descriptions,
            untrained: (0..3)
                .filter(|&place| self.colors[place].hsl()[2] != Colour::GAME_LIGHTNESS)
                .collect(),
        })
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
