//! What the play page's HTML hands to its wasm.

use deixis_model::Language;
use serde::{Deserialize, Serialize};

use crate::{Entry, TaskName};

#[derive(Serialize, Deserialize)]
pub struct Boot {
    pub entry: Entry,
    pub task: TaskName,
    /// Whether the task's own check follows a study's quiz.
    pub has_check: bool,
    pub translation: Translation,
    /// What to say of a model that knows little of the language. A study never has one.
    pub caveat: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Translation {
    pub language: Language,
    /// Fluent files; a later one overrides an earlier one.
    pub sources: Vec<String>,
}
