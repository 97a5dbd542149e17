//! The items that ship with Deixis. All are model-written, and none was used in training.

use crate::{Item, parse_items};

/// Items for the demo. Several have more than one good answer.
pub fn demo_items() -> Vec<Item> {
    parse_items(include_bytes!("../demo.data")).expect("a test reads this file")
}

/// Items with one plainly right answer. Their ids repeat those of other files.
pub fn catch_items() -> Vec<Item> {
    parse_items(include_bytes!("../catch.data")).expect("a test reads this file")
}
