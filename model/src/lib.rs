//! Colours, contexts and, with the `native` feature, corpora, the neural speaker and the model for pictures.

mod colour;
mod context;
mod language;
mod repertoire;

pub use colour::{BadColour, Colour};
pub use context::{Condition, Context, Impossible, Thresholds};
pub use language::{BadLanguage, Language};
pub use repertoire::{Knowledge, Repertoire};

#[cfg(feature = "native")]
mod conversation;
#[cfg(feature = "native")]
pub mod corpus;
#[cfg(feature = "native")]
pub mod evaluation;
#[cfg(feature = "runtime")]
pub mod folder;
#[cfg(feature = "native")]
mod inference;
#[cfg(feature = "native")]
pub mod lines;
#[cfg(feature = "native")]
pub mod pictures;
#[cfg(feature = "runtime")]
pub mod reading;
#[cfg(feature = "runtime")]
pub mod runtime;
#[cfg(feature = "native")]
mod spool;
#[cfg(feature = "native")]
pub mod survey;
#[cfg(feature = "native")]
pub mod table;
#[cfg(feature = "native")]
pub mod text;
#[cfg(feature = "native")]
pub mod training;
#[cfg(feature = "native")]
pub mod trials;
#[cfg(feature = "typed")]
pub mod typed;

#[cfg(feature = "native")]
pub use conversation::{Act, Conversation, Stance, Turn};
#[cfg(feature = "native")]
pub use inference::{Belief, Cue, Heard, Hearing, Model, ModelError, Prompt, Style};
