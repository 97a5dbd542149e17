//! One test binary, so that the crate is linked once.

mod contexts;
mod conversing;
mod corpus_logs;
mod corpus_reading;
mod corpus_writing;
mod evaluation;
mod folder;
mod languages;
mod lines;
mod listening;
mod pictures;
mod self_play;
mod speaking;
mod support;
mod text;
mod training;
mod trials;
mod unseen;
