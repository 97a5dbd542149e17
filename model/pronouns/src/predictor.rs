//! A trained model, through ONNX Runtime.

use std::{
    array,
    path::{Path, PathBuf},
};

use deixis_model::{
    folder, model_files,
    runtime::{self, one_line},
};
use ort::{
    session::{Session, SessionInputValue},
    value::Tensor,
};
use serde::Deserialize;

use crate::{Class, Extractor, Item, ModelError, catch_items};

/// Bounds the memory that a large file takes.
const BATCH: usize = 256;
/// Of the folder, which docs/pronoun-model.md describes.
const FORMAT: u32 = 1;

/// `model.json`, beside its format and name. Other keys are notes for people.
#[derive(Deserialize)]
struct Manifest {
    /// What each probability is multiplied by when one class must be chosen.
    class_weights: [f64; 9],
}

/// Runs on the caller's thread alone.
pub struct Predictor {
    version: String,
    class_weights: [f64; 9],
    extractor: Extractor,
    session: Session,
    graph: PathBuf,
}

impl Predictor {
    pub fn built_in() -> Result<Self, ModelError> {
        Self::load(None, None)
    }

    /// With no `library`, looks for ONNX Runtime where [`runtime::locate`] does. With no `folder`,
    /// loads the model that is built in.
    pub fn load(library: Option<&Path>, folder: Option<&Path>) -> Result<Self, ModelError> {
        runtime::minding_memory(|| Self::open(library, folder), ModelError::Runtime)
    }

    fn open(library: Option<&Path>, folder: Option<&Path>) -> Result<Self, ModelError> {
        let environment = runtime::environment(&runtime::locate(library))?;
        let [manifest, vocabulary, lexicon, graph] = model_files!(
            folder,
            ["model.json", "vocabulary.json", "lexicon.tsv", "predictor.onnx"]
        );
        let (name, Manifest { class_weights }) = manifest.manifest(FORMAT)?;
        if class_weights.iter().any(|&weight| weight <= 0.0) {
            return Err(manifest.unfit("`class_weights` must be above 0"));
        }
        let session = runtime::session(&environment, &graph.bytes);
        let mut predictor = Self {
            version: folder::version(&name, &[&manifest, &vocabulary, &lexicon, &graph]),
            class_weights,
            extractor: Extractor::new(&vocabulary, &lexicon)?,
            session: session.map_err(|error| graph.unfit(error))?,
            graph: graph.path,
        };
        // A graph that does not fit its features is refused at start-up, and not in a game.
        predictor.predict(&catch_items())?;
        Ok(predictor)
    }

    /// The model's name, and a short hash of its files.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// For each item, the probability of each of [`Class::ALL`]. Gold classes play no part.
    pub fn predict(&mut self, items: &[Item]) -> Result<Vec<[f64; 9]>, ModelError> {
        let mut distributions = Vec::with_capacity(items.len());
        for batch in items.chunks(BATCH) {
            let rows = self.run(batch).map_err(|error| ModelError::Unfit {
                path: self.graph.clone(),
                fault: one_line(error),
            })?;
            distributions.extend(rows);
        }
        Ok(distributions)
    }

    /// The answer that serves macro-F, which counts a rare class as much as a common one. It may
    /// differ from the likeliest class, which is [`Class::best`].
    pub fn choose(&self, distribution: &[f64; 9]) -> Class {
        Class::best(&array::from_fn(|index| distribution[index] * self.class_weights[index]))
    }

    fn run(&mut self, items: &[Item]) -> ort::Result<Vec<[f64; 9]>> {
        let features = self.extractor.extract(items);
        let shape = |length: usize| [items.len(), length / items.len()];
        let mut inputs = Vec::<(&str, SessionInputValue)>::new();
        for (name, ids) in features.words() {
            inputs.push((name, Tensor::from_array((shape(ids.len()), ids.to_vec()))?.into()));
        }
        for (name, flags) in features.flags() {
            inputs.push((name, Tensor::from_array((shape(flags.len()), flags.to_vec()))?.into()));
        }
        inputs.retain(|(name, _)| self.session.inputs().iter().any(|taken| taken.name() == *name));
        let outputs = self.session.run(inputs)?;
        let output = outputs.get("probabilities");
        let output = output.ok_or_else(|| ort::Error::new("it has no output `probabilities`"))?;
        let (shape, values) = output.try_extract_tensor::<f32>()?;
        if shape[..] != [items.len() as i64, 9] || !values.iter().all(|p| (0.0..=1.0).contains(p)) {
            return Err(ort::Error::new("`probabilities` is not nine values from 0 to 1 an item"));
        }
        Ok(values.as_chunks().0.iter().map(|row| row.map(f64::from)).collect())
    }
}
