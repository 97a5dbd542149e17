//! A study's rules under real study files, on a clock that moves only when told.

mod intake;
