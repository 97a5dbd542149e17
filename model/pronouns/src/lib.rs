//! Predicts the French for an English *it* or *they*, and reads and scores the DiscoMT 2015 task.

mod answers;
mod class;
mod command;
mod discomt;
mod error;
mod features;
mod item;
mod predictor;
mod readable;
mod rows;
mod samples;
mod score;

pub use class::{BadClass, Class};
pub use command::Command;
pub use discomt::{
    BadLine, LONGEST_TOKEN, MOST_BYTES, MOST_LINKS, MOST_TOKENS, ReadError, parse_items, read_items,
};
pub use error::ModelError;
pub use features::{Extractor, Features};
pub use item::{Item, ItemId, Pair, is_gap};
pub use predictor::Predictor;
pub use readable::{BLANK, Marked, Side, readable, readable_around};
pub use samples::{catch_items, demo_items};
pub use score::{ClassScore, Score};
