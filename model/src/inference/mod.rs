//! A trained model as listener and as speaker, through ONNX Runtime.

mod error;
mod graph;
mod likelihood;
mod listen;
#[cfg(test)]
mod parity;
mod sample;
mod speak;

use std::{collections::HashSet, path::Path};

pub use error::ModelError;
use graph::Graph;
pub use listen::{Belief, Heard};
use serde::Deserialize;
pub use speak::{Cue, Style};

use crate::{
    Colour, Language, Repertoire, folder, model_files, runtime,
    text::{self, Vocabulary, VocabularyFile},
};

/// Of the folder, which docs/model-folder.md describes.
const FORMAT: u32 = 1;

/// `model.json`, beside its format and name. Other keys are notes for people.
#[derive(Deserialize)]
struct Manifest {
    games: HashSet<String>,
}

/// Runs on the caller's thread alone.
pub struct Model {
    version: String,
    manifest: Manifest,
    repertoire: Repertoire,
    vocabulary: Vocabulary,
    listener: Graph,
    encoder: Graph,
    decoder: Graph,
}

impl Model {
    /// `runtime` is the ONNX Runtime library. With no `folder`, loads the model that is built in.
    pub fn load(runtime: &Path, folder: Option<&Path>) -> Result<Self, ModelError> {
        runtime::minding_memory(|| Self::open(runtime, folder), ModelError::Runtime)
    }

    fn open(runtime: &Path, folder: Option<&Path>) -> Result<Self, ModelError> {
        let environment = runtime::environment(runtime).map_err(ModelError::Runtime)?;
        let [manifest, words, listener, encoder, decoder] = model_files!(
            folder,
            ["model.json", "vocabulary.json", "listener.onnx", "encoder.onnx", "decoder.onnx"]
        );
        let (name, manifest) = manifest.manifest(FORMAT)?;
        let vocabulary = Vocabulary::try_from(words.json::<VocabularyFile>()?)
            .map_err(|fault| words.unfit(fault))?;
        let mut model = Self {
            version: folder::version(&name, &[&words, &listener, &encoder, &decoder]),
            manifest,
            repertoire: Repertoire {
                games: vocabulary.usages.iter().map(|usage| usage.language.clone()).collect(),
                ..Repertoire::default()
            },
            vocabulary,
            listener: Graph::load(&environment, &listener, &listen::SIGNATURE)?,
            encoder: Graph::load(&environment, &encoder, &sample::ENCODER)?,
            decoder: Graph::load(&environment, &decoder, &sample::DECODER)?,
        };
        text::warm_up();
        model.rehearse()?;
        Ok(model)
    }

    /// The model's name, and a short hash of its files.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// Those whose games it was trained on.
    pub fn languages(&self) -> &[Language] {
        &self.repertoire.games
    }

    pub fn repertoire(&self) -> &Repertoire {
        &self.repertoire
    }

    pub fn was_trained_on(&self, game: &str) -> bool {
        self.manifest.games.contains(game)
    }

    /// Whether a message says anything about a colour. A greeting or an emoji does not.
    pub fn describes(&self, language: &Language, message: &str) -> bool {
        self.vocabulary.describes(language, message)
    }

    /// The language's flag in the graphs.
    pub(crate) fn flag(&self, language: &Language) -> Result<usize, ModelError> {
        let flag = self.languages().iter().position(|known| known == language);
        flag.ok_or_else(|| ModelError::Language {
            asked: language.clone(),
            known: self.repertoire.games.clone(),
        })
    }

    /// Plays in each language, and reads the last token, so that graphs which do not fit
    /// their vocabulary are refused at start-up and not in a game.
    fn rehearse(&mut self) -> Result<(), ModelError> {
        let colours = [0, 120, 240].map(|hue| Colour::new(hue, 50, 50).expect("in range"));
        let tokens =
            vec![text::START, self.vocabulary.tokens.entries().len() as u32 - 1, text::END];
        for (flag, language) in self.repertoire.games.clone().into_iter().enumerate() {
            self.believe(&[listen::Query { flag, colours, tokens: tokens.clone() }])?;
            self.speak(&[Cue {
                language,
                colours,
                target: 0,
                style: Style::Clear,
                said: Vec::new(),
                seed: 0,
            }])?;
        }
        Ok(())
    }
}

/// Hue, saturation and lightness of each colour in turn, as the graphs take them.
fn flatten(colours: impl IntoIterator<Item = Colour>) -> impl Iterator<Item = f32> {
    colours.into_iter().flat_map(|colour| colour.hsl().map(f32::from))
}
