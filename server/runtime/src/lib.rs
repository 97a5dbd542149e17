//! Runs the rules on tokio: rooms, studies' intakes, the models' threads and the seats for programs.
//!
//! It knows links to players, not sockets, routes or pages.

pub mod agents;
pub mod capacity;
pub mod chat;
pub mod clock;
pub mod demo;
mod examples;
mod http;
pub mod images;
pub mod inference;
pub mod link;
pub mod metrics;
pub mod ownership;
pub mod prolific;
pub mod retention;
pub mod room;
pub mod running_study;
pub mod studies;

/// Whether the server will take somebody new. Those who have begun are never asked.
pub type AdmitsNewcomer = Box<dyn Fn() -> bool + Send + Sync>;

pub fn random_secret() -> String {
    format!("{:032x}", rand::random::<u128>())
}
