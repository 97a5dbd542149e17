//! A trained model as listener and as speaker, through ONNX Runtime.

mod aptness;
mod error;
mod graph;
mod likelihood;
mod listen;
mod naming;
#[cfg(test)]
mod parity;
mod reader;
mod reply;
mod sample;
mod speak;

use std::{
    collections::{BTreeMap, HashSet},
    path::Path,
};

pub use error::ModelError;
use graph::Graph;
pub use listen::{Belief, Heard, Hearing};
use reader::Reader;
pub use reply::Prompt;
use serde::Deserialize;
pub use speak::{Cue, Style};

use crate::{
    Colour, Language, Repertoire,
    folder::{self, File},
    model_files, runtime,
    text::{self, Vocabulary, VocabularyFile},
};

/// Of the folder, which docs/model-folder.md describes.
const FORMAT: u32 = 2;

/// `model.json`, beside its format and name. Other keys are notes for people.
#[derive(Deserialize)]
struct Manifest {
    format: u32,
    games: HashSet<String>,
}

/// What a folder says of its words.
struct Words {
    name: String,
    manifest: Manifest,
    vocabulary: Vocabulary,
    files: Vec<File<ModelError>>,
}

impl Words {
    fn read(folder: Option<&Path>) -> Result<Self, ModelError> {
        let [manifest, words]: [File<ModelError>; 2] =
            model_files!(folder, ["model.json", "vocabulary.json"]);
        let (name, manifest): (_, Manifest) = manifest.manifest(FORMAT)?;
        let mut vocabulary = Vocabulary::try_from(words.json::<VocabularyFile>()?)
            .map_err(|fault| words.unfit(fault))?;
        let mut files = vec![words];
        if manifest.format > 1 {
            let [borrowing]: [File<ModelError>; 1] = model_files!(folder, ["borrowing.json"]);
            vocabulary.borrow(borrowing.json()?).map_err(|fault| borrowing.unfit(fault))?;
            files.push(borrowing);
        }
        Ok(Self { name, manifest, vocabulary, files })
    }
}

impl Vocabulary {
    /// That of a model folder, or of the model that is built in.
    pub fn of_folder(folder: Option<&Path>) -> Result<Self, ModelError> {
        Ok(Words::read(folder)?.vocabulary)
    }
}

/// Runs on the caller's thread alone.
pub struct Model {
    version: String,
    manifest: Manifest,
    repertoire: Repertoire,
    vocabulary: Vocabulary,
    /// Absent in format 1, which hears only the speaker.
    reader: Option<Reader>,
    listener: Graph,
    encoder: Graph,
    decoder: Graph,
    rivals: aptness::Rivals,
    lately: listen::Lately,
}

impl Model {
    /// `runtime` is the ONNX Runtime library. With no `folder`, loads the model that is built in.
    pub fn load(runtime: &Path, folder: Option<&Path>) -> Result<Self, ModelError> {
        runtime::minding_memory(|| Self::open(runtime, folder), ModelError::Runtime)
    }

    fn open(runtime: &Path, folder: Option<&Path>) -> Result<Self, ModelError> {
        let environment = runtime::environment(runtime).map_err(ModelError::Runtime)?;
        let Words { name, manifest, vocabulary, mut files } = Words::read(folder)?;
        let [listener, encoder, decoder] =
            model_files!(folder, ["listener.onnx", "encoder.onnx", "decoder.onnx"]);
        let (mut reader, mut listening) = (None, &listen::FIRST_SIGNATURE);
        if manifest.format > 1 {
            let [file] = model_files!(folder, ["reader.onnx"]);
            reader = Some(Reader::new(Graph::load(&environment, &file, &reader::SIGNATURE)?));
            listening = &listen::SIGNATURE;
            files.push(file);
        }
        let files = Vec::from_iter(files.iter().chain([&listener, &encoder, &decoder]));
        let mut model = Self {
            version: folder::version(&name, &files),
            manifest,
            repertoire: vocabulary.repertoire(),
            vocabulary,
            reader,
            listener: Graph::load(&environment, &listener, listening)?,
            encoder: Graph::load(&environment, &encoder, &sample::ENCODER)?,
            decoder: Graph::load(&environment, &decoder, &sample::DECODER)?,
            rivals: Default::default(),
            lately: Default::default(),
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

    /// The flag in the graphs of a language that has games.
    fn flag(&self, language: &Language) -> Result<usize, ModelError> {
        self.vocabulary.flag(language).ok_or_else(|| self.unknown(language, &[]))
    }

    /// The flag under which a language is heard.
    pub(crate) fn voice(&self, language: &Language) -> Result<usize, ModelError> {
        self.vocabulary.voice(language).ok_or_else(|| self.unknown(language, &[]))
    }

    pub(crate) fn check_speaks(&self, language: &Language) -> Result<(), ModelError> {
        let speaks = self.repertoire.speaks(self.vocabulary.nearest(language));
        speaks.then_some(()).ok_or_else(|| self.unknown(language, &self.repertoire.names))
    }

    fn unknown(&self, language: &Language, also: &[Language]) -> ModelError {
        ModelError::Language { asked: language.clone(), known: [self.languages(), also].concat() }
    }

    /// Plays in each language, and reads the last token, so that graphs which do not fit
    /// their vocabulary are refused at start-up and not in a game.
    fn rehearse(&mut self) -> Result<(), ModelError> {
        let colours = [0, 120, 240].map(|hue| Colour::new(hue, 50, 50).expect("in range"));
        let tokens =
            vec![text::START, self.vocabulary.tokens.entries().len() as u32 - 1, text::END];
        for (flag, language) in self.repertoire.games.clone().into_iter().enumerate() {
            let query = listen::Query { flag, colours, tokens: tokens.clone() };
            self.believe(&[query])?;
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

/// Keeps a run's tensors in the processor's cache, however large the batch.
const MOST_TOKENS_A_RUN: usize = 256;

/// The indices of rows of equal length, which can run together with no work spent on padding.
fn runs(lengths: impl Iterator<Item = usize>) -> Vec<(usize, Vec<usize>)> {
    let mut by_length = BTreeMap::<usize, Vec<usize>>::new();
    lengths
        .enumerate()
        .for_each(|(index, length)| by_length.entry(length).or_default().push(index));
    // Two tokens are `<start>` and `<end>` with nothing between them.
    let alike = by_length.range(3..).flat_map(|(&length, indices)| {
        indices.chunks(MOST_TOKENS_A_RUN.div_ceil(length)).map(move |run| (length, run.to_vec()))
    });
    alike.collect()
}
