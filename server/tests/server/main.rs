//! The real binary, driven through its sockets, pages and commands.

mod agents;
mod commands;
mod corpora;
mod dashboard;
mod demo;
mod erasure;
mod fairness;
mod growth;
mod guards;
mod model_player;
mod outages;
mod pronouns;
mod releases;
mod science;
mod secrecy;
mod servers;
mod sign_in;
mod stage;
mod stored;
mod studies;
mod support;
