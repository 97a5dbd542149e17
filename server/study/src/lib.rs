//! A study file or a translation in, a checked design out; and the links that lead into a study.

mod file;
mod links;
mod template;
mod translations;
mod warnings;

pub use file::{
    ByLine, Host, Loaded, Mistakes, entries, entries_on, parse, read, read_chat_models, read_into,
    read_with_models,
};
pub use links::{BadLink, entry_path, identify, platform_id};
pub use template::{BLANK, template};
pub use translations::{Translations, usage::study_may_ask};
pub use warnings::{Warning, warnings};
