//! Corpora in and out of the store, and their analysis. It knows stored games, not games in play.

pub mod export;
pub mod import;
pub mod preview;
mod refbank;
pub mod rehearsal;
pub mod report;
mod turns;
