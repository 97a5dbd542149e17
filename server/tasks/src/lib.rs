//! The games that there are. A task's folder holds its rules, its part of the study file, its rows
//! and its model player. `docs/tasks.md` shows how to add one.
//!
//! It knows no socket, runtime or database.

#[macro_use]
mod list;

pub mod pronouns;
pub mod reference;
tasks!(reference::Reference, pronouns::Pronouns);

mod any;
pub mod chat;
pub mod html;
pub mod markdown;
pub mod model_use;
pub mod models;
pub mod pictures;
pub mod results;
pub mod study_file;
pub mod text_file;

pub use any::{read_study, templates};

pub type Study = deixis_engine::study::Study<AnyDesign>;
pub type Intake = deixis_engine::intake::Intake<AnyDesign>;
