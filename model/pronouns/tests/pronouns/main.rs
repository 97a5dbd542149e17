//! One test binary, so that the crate is linked once.

mod commands;
mod features;
mod predicting;
mod readable;
mod reading;
mod scoring;
mod support;
