//! One test binary, so that the crate is linked once.

mod contexts;
mod corpus_logs;
mod corpus_reading;
mod corpus_writing;
mod evaluation;
mod folder;
mod lines;
mod listening;
mod speaking;
mod support;
mod text;
mod training;
mod trials;
