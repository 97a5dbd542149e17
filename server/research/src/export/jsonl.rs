//! JSON Lines: a line for each game and each of its calls to a chat model, then each version of each
//! study, then each participant.

use std::io::Write;

use deixis_engine::{game::Tenure, names::DEMO};
use deixis_tasks::{Study, each_task, results::Results};
use serde_json::{Value, json};

use super::{Account, Export, Game, Selection, Split, people::Person};

impl Export<'_> {
    pub async fn jsonl(&self, mut out: impl Write) -> anyhow::Result<Account> {
        let mut selection = Selection::new(self, super::Format::Jsonl).await?;
        each_task!(T => while let Some(selected) = selection.next::<T>().await? {
            writeln!(out, "{}", game(&selected))?;
            if selected.record.tenures.iter().flatten().any(|held| held.player.is_chat_model()) {
                for call in self.store.chat_calls_in(&selected.listing.id, None).await? {
                    writeln!(out, "{}", json!(call))?;
                }
            }
        });
        for study in &selection.studies {
            let versions = selection.versions(study).await?;
            for (version, terms) in versions.into_iter().filter(|_| !self.filter.for_viewer) {
                writeln!(
                    out,
                    "{}",
                    json!({ "type": "study", "id": study, "version": version, "settings": publishable(&terms) })
                )?;
            }
            // The demo's are the stage's, which is in no export.
            if study != DEMO {
                for call in self.store.chat_calls_outside_games(study).await? {
                    writeln!(out, "{}", json!(call))?;
                }
            }
            let mut people = selection.people(study).await?;
            while let Some(person) = people.next().await? {
                writeln!(out, "{}", participant(study, person))?;
            }
        }
        out.flush()?;
        Ok(selection.account)
    }
}

/// A study without its exit links, which are worth money.
fn publishable(study: &Study) -> Study {
    Study { exits: Default::default(), ..study.clone() }
}

fn game<T: Results>(Game { listing, record, seats, flags, reports, .. }: &Game<T>) -> Value {
    let tenure = |tenure: &Tenure| json!({ "kind": tenure.player.kind_name(), "player": tenure.player.name(), "from_round": tenure.from_round, "cause": tenure.cause });
    json!({
        "type": "game",
        "id": record.id,
        "task": listing.task,
        "study": listing.study,
        "assignment": listing.assignment,
        "language": record.language,
        "split": Split::of(listing),
        "seat_type": seats,
        "seats": record.tenures.iter().map(|tenures| tenures.iter().map(tenure).collect()).collect::<Vec<Value>>(),
        "settings": record.settings,
        "created_at": record.created_at,
        "ending": record.ending.map(|(ending, _)| ending),
        "ended_at": record.ending.map(|(_, at)| at),
        "exclusion": listing.exclusion,
        "flags": flags.iter().map(|(player, flag)| json!({ "player": player, "flag": flag })).collect::<Vec<_>>(),
        "reports": reports.iter().map(|report| json!({ "player": report.reporter, "made_at": report.made_at, "text": report.text })).collect::<Vec<_>>(),
        "rounds": record.begun().map(|round| T::json(record, round)).collect::<Value>(),
    })
}

/// Lists its fields one by one, so that nothing private gets out by being added to a participant.
fn participant(study: &str, Person { participant, answers, recorded, .. }: Person) -> Value {
    let mut json = json!({
        "type": "participant",
        "id": participant.id,
        "study": study,
        "version": participant.version,
        "consent_version": participant.consent_version,
        "consented_at": participant.consented_at,
        "device": participant.device,
        "quiz_attempts": participant.quiz_attempts,
        "check": participant.check,
        "treatment": participant.treatment,
        "waited_ms": participant.waited_ms,
        "games": participant.summaries,
        "ending": participant.exit(),
        "ended_at": participant.ending().map(|(_, at, _)| at),
        "ruling": participant.ruling,
        "survey": Value::from_iter(answers),
        "recorded": Value::from_iter(recorded),
    });
    if let Some(membership) = participant.membership {
        json["group"] = json!(membership.group);
    }
    json
}
