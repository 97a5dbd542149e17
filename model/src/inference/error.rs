use std::{io, path::PathBuf};

use crate::{Language, folder::FolderError, reading::explain, runtime};

/// Each reads as one line that names the cause and the cure.
#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    #[error(transparent)]
    Runtime(runtime::Missing),
    #[error(
        "cannot read {}: {}",
        path.display(),
        explain(cause, "give a model folder that training wrote")
    )]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{} does not fit: {fault}; train it again, or see docs/model-folder.md", path.display())]
    Unfit { path: PathBuf, fault: String },
    #[error(
        "the model does not know {asked}, only {}; docs/training.md says how to teach it",
        known.iter().map(Language::as_str).collect::<Vec<_>>().join(", ")
    )]
    Language { asked: Language, known: Vec<Language> },
    #[error("the target is {0}; it must be 0, 1 or 2")]
    Target(usize),
    #[error("the model finds nothing to say in {0}; train it on more games in that language")]
    Speechless(Language),
}

impl FolderError for ModelError {
    fn unreadable(path: PathBuf, cause: io::Error) -> Self {
        Self::Unreadable { path, cause }
    }

    fn unfit(path: PathBuf, fault: String) -> Self {
        Self::Unfit { path, fault }
    }
}
