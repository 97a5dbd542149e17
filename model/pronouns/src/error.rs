use std::{io, path::PathBuf};

use deixis_model::{folder::FolderError, reading::explain, runtime};

#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    #[error(transparent)]
    Runtime(#[from] runtime::Missing),
    #[error(
        "cannot read {}: {}",
        path.display(),
        explain(cause, "give a model folder that `./run train pronouns` wrote")
    )]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{} does not fit: {fault}; train it again, or see docs/pronoun-model.md", path.display())]
    Unfit { path: PathBuf, fault: String },
}

impl FolderError for ModelError {
    fn unreadable(path: PathBuf, cause: io::Error) -> Self {
        Self::Unreadable { path, cause }
    }

    fn unfit(path: PathBuf, fault: String) -> Self {
        Self::Unfit { path, fault }
    }
}
