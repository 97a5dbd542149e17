//! What a chat model is asked and what it may answer. It knows no HTTP.

mod definition;
mod moves;
mod question;
mod scene;

use std::time::Duration;

use deixis_engine::study::ChatModel;

use crate::models::Answer;
pub use definition::{Api, Definition, Endpoint, definitions};
pub use moves::{Move, Moves};
pub use question::{Part, Question};
pub use scene::{Said, Scene, Seen, Thing};

/// One seat's way to its chat model.
pub trait Asker: Send + Sync {
    /// One of the scene's moves, and how long that took. With none, the cause has been seen to.
    fn ask<'a>(&'a self, model: &'a ChatModel, scene: Scene) -> Answer<'a, (Move, Duration)>;
}
