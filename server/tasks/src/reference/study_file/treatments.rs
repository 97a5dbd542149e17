//! `[[treatment]]`: who has each seat.

use std::collections::HashSet;

use deixis_engine::study::Treatment;
use deixis_protocol::PlayerKind;
use serde::Deserialize;

use crate::study_file::Fields;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Listener {
    Person,
    Model,
    Nobody,
}

/// Each with its table, for what else turns out to be wrong with it. Never empty.
pub fn read<'a>(top: &mut Fields<'a>) -> Vec<(Treatment, Fields<'a>)> {
    let (mut treatments, mut names) = (Vec::new(), HashSet::new());
    for mut fields in top.tables("treatment") {
        let treatment = treatment(fields.name("name"), &mut fields);
        if !names.insert(treatment.name.clone()) {
            fields.complain("name", "is also an earlier treatment's; give each its own");
        }
        treatments.push((treatment, fields));
    }
    if treatments.is_empty() {
        let mut fields = top.empty();
        treatments.push((treatment("people".into(), &mut fields), fields));
    }
    treatments
}

fn treatment(name: String, fields: &mut Fields) -> Treatment {
    let speaker = fields.choice("speaker").unwrap_or(PlayerKind::Person);
    let listener = match fields.choice("listener").unwrap_or(Listener::Person) {
        Listener::Person => Some(PlayerKind::Person),
        Listener::Model => Some(PlayerKind::Model),
        Listener::Nobody => None,
    };
    let treatment = Treatment {
        name,
        seats: [speaker].into_iter().chain(listener).collect(),
        agent: fields.has("agent").then(|| fields.name("agent")),
        show_score: fields.flag("show_score").unwrap_or(false),
        cell: None,
    };
    match treatment.seats[..] {
        [PlayerKind::Model, PlayerKind::Model] => {
            fields.complain("listener", "and `speaker` are both the model; make one a \"person\"")
        }
        _ if treatment.people() == 0 => fields.complain(
            "listener",
            "and `speaker` leave no seat for a participant; make one a \"person\"",
        ),
        _ => {}
    }
    if treatment.agent.is_some() && !treatment.seats.contains(&PlayerKind::Model) {
        fields.complain(
            "agent",
            "takes the model's seat, so make `speaker` or `listener` the \"model\"",
        );
    }
    treatment
}
