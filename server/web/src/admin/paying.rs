//! The steps to everybody's pay: rulings on reports, bonus files and course credit.

use std::sync::Arc;

use axum::{
    Form,
    extract::{Path, State},
    response::Redirect,
};
use deixis_engine::{
    game::{GameId, SeatEnding},
    intake::Ruling,
    player::Pseudonym,
};
use deixis_runtime::{clock, random_secret};
use deixis_store::{BonusFile, StudyWrite, Subject, Write};
use serde::{Deserialize, Serialize};

use super::{Admin, Problem, User, actions::Outcome, pages::study_path, payments::Payments};

/// The most that Prolific advises for one payment.
const LINES_A_FILE: usize = 200;

/// Who was in the right in a reported game.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum InTheRight {
    Reporter,
    Partner,
    Both,
    Neither,
}

#[derive(Deserialize)]
pub struct Word {
    value: InTheRight,
    /// In a group, each report is ruled on by itself.
    reporter: Option<Pseudonym>,
}

pub async fn rule(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(game): Path<GameId>,
    Form(Word { value: right, reporter }): Form<Word>,
) -> Outcome {
    let study = admin.store.listing(&game).await?.ok_or(Problem::NotFound)?.study;
    let case = Payments::read(&admin.store, &study).await?.unruled.remove(&game.0);
    let mut people = case.unwrap_or_default();
    people.retain(|person| reporter.as_ref().is_none_or(|reporter| *reporter == person.id));
    if people.is_empty() {
        return Err(Problem::Refused("That game has no report that awaits a ruling."));
    }
    let rulings: Vec<_> = (people.iter())
        .map(|person| {
            let reported =
                person.summaries.last().is_some_and(|last| last.ending == SeatEnding::Reporting);
            let side = if reported { InTheRight::Reporter } else { InTheRight::Partner };
            let is_right = [side, InTheRight::Both].contains(&right);
            (person.id.clone(), if is_right { Ruling::InTheRight } else { Ruling::AtFault })
        })
        .collect();
    let running = admin.running(&study)?;
    running
        .concerning(&people, move |intake, _| {
            rulings.iter().for_each(|(id, ruling)| intake.rule(id, *ruling))
        })
        .await?;
    admin.log(user.did("ruled on a report", &study, Subject::Game(game))).await?;
    Ok(to_payments(&study))
}

/// Moves all that is owed into files. If two requests race, the database lets only one through.
pub async fn make_bonus_files(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(study): Path<String>,
) -> Outcome {
    let payments = Payments::read(&admin.store, &study).await?;
    if !payments.unruled.is_empty() {
        return Err(Problem::Refused(
            "Rule on each report first, under Payments: a ruling can change what somebody is owed.",
        ));
    }
    let files = payments.owed.iter().flat_map(|(currency, bonuses)| {
        bonuses.chunks(LINES_A_FILE).map(|bonuses| BonusFile {
            id: random_secret()[..12].into(),
            currency: currency.clone(),
            made_at: clock::now(),
            paid_at: None,
            bonuses: bonuses.into(),
        })
    });
    let writes = files.flat_map(|file| {
        let entry = user.did("made a bonus file", &study, Subject::Name(file.id.clone()));
        [entry.into(), Write::Study(study.clone(), StudyWrite::BonusFile(file))]
    });
    admin.store.commit(writes.collect()).await?;
    Ok(to_payments(&study))
}

/// Also erases the ids that were kept, after a withdrawal, only to make this payment.
pub async fn mark_paid(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path((study, file)): Path<(String, String)>,
) -> Outcome {
    let (withdrawn, versions) =
        (admin.store.withdrawn(&study).await?, admin.store.versions(&study).await?);
    let files = admin.store.bonus_files(&study).await?;
    if !files.iter().any(|known| known.id == file && known.paid_at.is_none()) {
        return Ok(to_payments(&study));
    }
    let entry = user.did("marked a bonus file as paid", &study, Subject::Name(file.clone()));
    let mut writes = vec![Write::Study(study.clone(), StudyWrite::Paid(file, clock::now()))];
    writes.extend(
        withdrawn
            .iter()
            .map(|person| Write::erasure(person, &versions[&person.version], clock::now())),
    );
    admin.commit(entry, writes).await?;
    if !withdrawn.is_empty() {
        admin.scrubber.ask();
        admin.scrubber.allow_a_moment().await;
    }
    Ok(to_payments(&study))
}

pub async fn mark_credited(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path((study, person)): Path<(String, Pseudonym)>,
) -> Outcome {
    let running = admin.running(&study)?;
    running
        .about(&person, |intake, id, _| intake.mark_credited(id))
        .await?
        .ok_or(Problem::NotFound)?;
    admin.log(user.did("marked as credited", &study, Subject::Person(person))).await?;
    Ok(to_payments(&study))
}

fn to_payments(study: &str) -> Redirect {
    Redirect::to(&study_path(study, "/payments"))
}
