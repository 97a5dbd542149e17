//! Each task's rules, on a clock that moves only when told.

mod chat;
mod figures;
mod markdown;
mod model_use;
mod pictures;
mod reference;
