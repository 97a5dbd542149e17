//! JSON Lines: a line for each game, then each version of each study, then each participant.

use std::io::Write;

use serde_json::{Value, json};

use super::{Account, Export, Game, Selection, Split, people::Person};
use crate::{
    colours::{Message, Round},
    game::{Seat, Task, Tenure},
    pronouns,
    study::Study,
};

impl Export<'_> {
    pub async fn jsonl(&self, mut out: impl Write) -> anyhow::Result<Account> {
        let mut selection = Selection::new(self, super::Format::Jsonl).await?;
        while let Some(selected) = selection.next().await? {
            let record = &selected.record;
            let players = |number| Seat::BOTH.map(|seat| record.holder_in(seat, number).name());
            let rounds = record.begun().map(|played| round(played, players(played.number)));
            writeln!(out, "{}", game(&selected, rounds.collect()))?;
        }
        while let Some(selected) = selection.next_judged().await? {
            writeln!(out, "{}", game(&selected, selected.record.begun().map(item).collect()))?;
        }
        for study in &selection.studies {
            for (version, terms) in selection.versions(study).await? {
                writeln!(
                    out,
                    "{}",
                    json!({ "type": "study", "id": study, "version": version, "settings": publishable(&terms) })
                )?;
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

fn game<T: Task>(
    Game { listing, record, seats, flags, reports, .. }: &Game<T>,
    rounds: Value,
) -> Value {
    let tenure = |tenure: &Tenure| json!({ "kind": tenure.player.kind_name(), "player": tenure.player.name(), "from_round": tenure.from_round, "cause": tenure.cause });
    json!({
        "type": "game",
        "id": record.id,
        "task": listing.task,
        "study": listing.study,
        "assignment": listing.assignment,
        "language": record.language,
        "split": Split::of(&record.id),
        "seat_type": seats,
        "seats": record.tenures.iter().map(|tenures| tenures.iter().map(tenure).collect()).collect::<Vec<Value>>(),
        "settings": record.settings,
        "created_at": record.created_at,
        "ending": record.ending.map(|(ending, _)| ending),
        "ended_at": record.ending.map(|(_, at)| at),
        "exclusion": listing.exclusion,
        "flags": flags.iter().map(|(player, flag)| json!({ "player": player, "flag": flag })).collect::<Vec<_>>(),
        "reports": reports.iter().map(|report| json!({ "player": report.reporter, "made_at": report.made_at, "text": report.text })).collect::<Vec<_>>(),
        "rounds": rounds,
    })
}

fn item(round: &pronouns::Round) -> Value {
    let judgement = round.responses.first().map(|click| json!({ "choice": click.choice.choice, "also": click.choice.also, "made_at": click.made_at, "trace": click.trace }));
    json!({ "number": round.number, "started_at": round.started_at, "item": round.deal, "judgement": judgement })
}

fn round(round: &Round, players: [&str; 2]) -> Value {
    let message = |(number, message): (usize, &Message)| {
        let score = message.score.as_ref().map(|score| {
            json!({ "model": score.model, "scored_at": score.scored_at, "probabilities": score.belief.probabilities, "speaker_probabilities": score.belief.speaker_probabilities })
        });
        json!({
            "number": number,
            "seat": message.seat,
            "role": round.deal.role(message.seat),
            "text": message.text,
            "after_click": message.after_click,
            "sent_at": message.sent_at,
            "trace": message.trace,
            "score": score,
        })
    };
    json!({
        "number": round.number,
        "started_at": round.started_at,
        "players": players,
        "speaker": round.deal.speaker,
        "condition": round.deal.condition,
        "colors": round.deal.context.colours(),
        "places": round.deal.places,
        "messages": (1..).zip(&round.messages).filter(|(_, message)| !message.text.is_empty()).map(message).collect::<Vec<_>>(),
        "click": round.responses.first().map(|click| json!({ "clicked": click.choice.clicked, "made_at": click.made_at, "trace": click.trace })),
    })
}

/// Lists its fields one by one, so that nothing private gets out by being added to a participant.
fn participant(study: &str, Person { participant, answers, recorded }: Person) -> Value {
    json!({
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
        "games": participant.stints,
        "ending": participant.exit(),
        "ended_at": participant.ending().map(|(_, at, _)| at),
        "ruling": participant.ruling,
        "survey": Value::from_iter(answers),
        "recorded": Value::from_iter(recorded),
    })
}
