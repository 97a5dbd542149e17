//! `[[treatment]]`: who has each seat.

use std::collections::HashSet;

use deixis_engine::study::Treatment;
use deixis_protocol::PlayerKind;
use serde::Deserialize;

use super::chat_seats;
use crate::study_file::{Fields, Reading};

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Listener {
    Person,
    Model,
    Nobody,
}

/// What a treatment or a part says of the seats. How many there are is the game's business.
#[derive(Clone, Default)]
pub struct Sitters {
    speaker: Option<PlayerKind>,
    /// The first listeners, and who the rest are.
    listeners: Option<(Vec<Listener>, Listener)>,
}

pub struct ReadTreatment<'a> {
    /// With no seats yet.
    pub treatment: Treatment,
    pub sitters: Sitters,
    /// For what else turns out to be wrong with it.
    pub fields: Fields<'a>,
}

/// Never empty.
pub fn read<'a>(reading: &mut Reading<'_, 'a>) -> Vec<ReadTreatment<'a>> {
    let (mut treatments, mut names) = (Vec::new(), HashSet::new());
    for mut fields in reading.top.tables("treatment") {
        let name = fields.name("name");
        if !names.insert(name.clone()) {
            fields.complain("name", "is also an earlier treatment's; give each its own");
        }
        treatments.push(treatment(name, fields, reading));
    }
    if treatments.is_empty() {
        treatments.push(treatment("people".into(), reading.top.empty(), reading));
    }
    treatments
}

fn treatment<'a>(name: String, mut fields: Fields<'a>, reading: &Reading) -> ReadTreatment<'a> {
    let sitters = Sitters::read(&mut fields);
    let treatment = Treatment {
        name,
        seats: Vec::new(),
        agent: fields.has("agent").then(|| fields.name("agent")),
        chat: chat_seats::read(&mut fields, reading.chat_models, reading.words),
        show_score: fields.flag("show_score").unwrap_or(false),
        cell: None,
        schedule: Vec::new(),
    };
    ReadTreatment { treatment, sitters, fields }
}

impl Sitters {
    pub fn read(fields: &mut Fields) -> Self {
        let speaker = fields.choice("speaker");
        let listeners = if fields.holds::<Vec<String>>("listener") {
            let check =
                |first: Vec<Listener>| (!first.contains(&Listener::Nobody)).then_some(first);
            let first = fields.get("listener", r#"can list only "person" and "model""#, check);
            first.map(|first| (first, Listener::Person))
        } else {
            fields.choice("listener").map(|all| (Vec::new(), all))
        };
        Self { speaker, listeners }
    }

    pub fn is_stated(&self) -> bool {
        self.speaker.is_some() || self.listeners.is_some()
    }

    /// The speaker's, then each listener's. `fields` is the table that they were read from.
    pub fn seats(&self, listeners: usize, needs_person: bool, fields: &Fields) -> Vec<PlayerKind> {
        let (first, rest) = self.listeners.clone().unwrap_or((Vec::new(), Listener::Person));
        if first.len() > listeners {
            fields.complain(
                "listener",
                format!("lists more than the game's {listeners}; raise `listeners` under [game]"),
            );
        }
        let kind = |listener| match listener {
            Listener::Person => Some(PlayerKind::Person),
            Listener::Model => Some(PlayerKind::Model),
            Listener::Nobody => None,
        };
        let listeners =
            first.into_iter().chain(std::iter::repeat(rest)).take(listeners).filter_map(kind);
        let seats: Vec<_> =
            [self.speaker.unwrap_or(PlayerKind::Person)].into_iter().chain(listeners).collect();
        let fault = match seats[..] {
            _ if seats.contains(&PlayerKind::Person) => return seats,
            [PlayerKind::Model, PlayerKind::Model] => "are both the model",
            _ => "leave no seat for a participant",
        };
        if needs_person || !seats.contains(&PlayerKind::Model) {
            fields.complain("listener", format!("and `speaker` {fault}; make one a \"person\""));
        }
        seats
    }
}
