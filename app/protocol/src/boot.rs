//! What the play page's HTML hands to its wasm, beside a hello that lacks only its token.

use serde::{Deserialize, Serialize};

use crate::{Phrasebook, TaskName};

#[derive(Serialize, Deserialize)]
pub struct Boot {
    /// In a study, the id that names them.
    pub participant: Option<String>,
    /// Whether the partner is to be a friend.
    pub is_invited: bool,
    pub task: TaskName,
    /// Whether the task's own check follows a study's quiz.
    pub has_check: bool,
    pub phrasebook: Phrasebook,
    /// What to say of a model that knows little of the language. A study never has one.
    pub caveat: Option<String>,
}
