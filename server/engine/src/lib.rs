//! The rules of a game and of a study: seats, rounds, intake, assignment and pay.
//!
//! It knows no task, clock, socket or database. Time and randomness are arguments.

pub mod game;
pub mod intake;
pub mod money;
pub mod names;
pub mod player;
pub mod study;
pub mod time;
