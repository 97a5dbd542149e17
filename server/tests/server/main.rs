//! The real binary, driven through its sockets, pages and commands.

mod agents;
mod commands;
mod corpora;
mod dashboard;
mod demo;
mod erasure;
mod fairness;
mod faults;
mod growth;
mod guards;
mod heavy_reads;
mod model_player;
mod outages;
mod pronouns;
mod read_only;
mod releases;
mod requests;
mod science;
mod secrecy;
mod servers;
mod sign_in;
mod stage;
mod stored;
mod studies;
mod support;
