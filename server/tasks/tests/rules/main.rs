//! Each task's rules, on a clock that moves only when told.

mod colours;
mod figures;
mod markdown;
mod pictures;
