//! The files of a model, from disk or from the binary. docs/pronoun-model.md describes them.

use std::{
    borrow::Cow,
    fmt::Display,
    fs, io,
    path::{Path, PathBuf},
};

use deixis_model::runtime::{self, one_line};
use serde::{Deserialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};

pub const VOCABULARY: &str = "vocabulary.json";
pub const LEXICON: &str = "lexicon.tsv";
const FORMAT: u32 = 1;

#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    #[error(transparent)]
    Runtime(#[from] runtime::Missing),
    #[error(
        "cannot read {}: {cause}; give a model folder that `./run train pronouns` wrote",
        path.display()
    )]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{} does not fit: {fault}; train it again, or see docs/pronoun-model.md", path.display())]
    Unfit { path: PathBuf, fault: String },
}

/// `model.json`. Other keys are notes for people.
#[derive(Deserialize)]
pub struct Manifest {
    format: u32,
    pub name: String,
    /// What each probability is multiplied by when one class must be chosen.
    pub class_weights: [f64; 9],
}

pub struct File {
    pub path: PathBuf,
    pub bytes: Cow<'static, [u8]>,
}

impl File {
    pub fn read(folder: &Path, name: &str) -> Result<Self, ModelError> {
        let path = folder.join(name);
        match fs::read(&path) {
            Ok(bytes) => Ok(Self { path, bytes: bytes.into() }),
            Err(cause) => Err(ModelError::Unreadable { path, cause }),
        }
    }

    pub fn unfit(&self, fault: impl Display) -> ModelError {
        ModelError::Unfit { path: self.path.clone(), fault: one_line(fault) }
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T, ModelError> {
        serde_json::from_slice(&self.bytes).map_err(|error| self.unfit(error))
    }
}

pub struct Folder {
    manifest: File,
    pub vocabulary: File,
    pub lexicon: File,
    pub graph: File,
}

impl Folder {
    pub fn built_in() -> Self {
        macro_rules! file {
            ($name:literal) => {
                File {
                    path: $name.into(),
                    bytes: include_bytes!(concat!("../weights/", $name)).into(),
                }
            };
        }
        Self {
            manifest: file!("model.json"),
            vocabulary: file!("vocabulary.json"),
            lexicon: file!("lexicon.tsv"),
            graph: file!("predictor.onnx"),
        }
    }

    pub fn read(folder: &Path) -> Result<Self, ModelError> {
        Ok(Self {
            manifest: File::read(folder, "model.json")?,
            vocabulary: File::read(folder, VOCABULARY)?,
            lexicon: File::read(folder, LEXICON)?,
            graph: File::read(folder, "predictor.onnx")?,
        })
    }

    pub fn manifest(&self) -> Result<Manifest, ModelError> {
        let manifest: Manifest = self.manifest.json()?;
        let is_plain = |c: char| c.is_alphanumeric() || "-_.".contains(c);
        let fault = if manifest.format != FORMAT {
            format!("its format is {}, and this build reads {FORMAT}", manifest.format)
        } else if manifest.name.is_empty() || !manifest.name.chars().all(is_plain) {
            "`name` must be made of letters, digits, `-`, `_` and `.`".into()
        } else if manifest.class_weights.iter().any(|&weight| weight <= 0.0) {
            "`class_weights` must be above 0".into()
        } else {
            return Ok(manifest);
        };
        Err(self.manifest.unfit(fault))
    }

    /// Eight hexadecimal digits that change with anything that the model's answers depend on.
    pub fn digest(&self) -> String {
        let mut hash = Sha256::new();
        for file in [&self.manifest, &self.vocabulary, &self.lexicon, &self.graph] {
            hash.update(&file.bytes);
        }
        hash.finalize()[..4].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}
