mod client;
mod participant;
mod researcher;
mod server;
mod stand_in;

pub use client::Client;
use deixis_model::Language;
use deixis_protocol::{ClientFrame, Entry, Part};

pub use participant::{enrol_pair, link, play_through, serve_study, study_file, win};
pub use researcher::{Answer, PASSWORD, Researcher, SECRET};
pub use server::{Server, deixis, on_postgres, psql};
pub use stand_in::{Reply, StandIn};

pub fn with_friend(part: Part) -> Entry {
    Entry::Friend {
        language: Language::english(),
        part,
        invitation: "invitation".into(),
        figures: false,
    }
}

pub fn with_model(language: &str, part: Part) -> Entry {
    Entry::Model { language: language.parse().unwrap(), part, figures: false }
}

/// A speaker and a listener, seated in round 1.
pub async fn pair(server: &Server) -> (Client, Client) {
    let mut speaker = Client::new(server, with_friend(Part::Speaker)).await;
    speaker.next().await;
    let mut listener = Client::new(server, with_friend(Part::Listener)).await;
    speaker.round(1).await;
    listener.round(1).await;
    (speaker, listener)
}
