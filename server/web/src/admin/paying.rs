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
use deixis_store::{BonusFile, FileChange, LogEntry, StudyWrite, Subject, Write};
use serde::{Deserialize, Serialize};

use super::{Admin, Problem, User, actions::Outcome, pages::study_path, payments::Payments};

/// The most that Prolific advises for one payment.
pub const LINES_A_FILE: usize = 200;
const PAID: &str = "marked a bonus file as paid";
const NOT_PAID: &str = "marked a bonus file as not paid";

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
    let entry = user.did("ruled on a report", &study, Subject::Game(game));
    admin.log(admin.once(entry, &people[0].id.0, &[]).await?).await?;
    Ok(to_payments(&study))
}

/// Moves all that is owed into files.
pub async fn make_bonus_files(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(study): Path<String>,
) -> Outcome {
    let payments = Payments::read(&admin.store, &study).await?;
    payments.check_rulings()?;
    let files = payments.owed.iter().flat_map(|(currency, bonuses)| {
        bonuses.chunks(LINES_A_FILE).map(|bonuses| BonusFile {
            id: random_secret()[..12].into(),
            currency: currency.clone(),
            made_at: clock::now(),
            downloaded_at: None,
            paid_at: None,
            cost: None,
            bonuses: bonuses.into(),
        })
    });
    let writes = files.flat_map(|file| {
        let entry = user.did("made a bonus file", &study, Subject::Name(file.id.clone()));
        [entry.into(), Write::Study(study.clone(), StudyWrite::BonusFile(file))]
    });
    admin.commit_first(writes.collect()).await?;
    Ok(to_payments(&study))
}

pub async fn mark_paid(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path((study, id)): FilePath,
) -> Outcome {
    let Some(file) = find(&admin, &study, &id).await?.filter(|file| file.paid_at.is_none()) else {
        return Ok(to_payments(&study));
    };
    if file.downloaded_at.is_none() {
        return Err(Problem::Refused(
            "Nobody has downloaded that file, so it cannot have been paid. Go back, download it, and paste it into the platform first.",
        ));
    }
    let entry = user.did(PAID, &study, Subject::Name(id.clone()));
    let entry = admin.once(entry, "", &[NOT_PAID]).await?;
    admin.change_file(entry, &id, vec![FileChange::Paid(clock::now())]).await?;
    Ok(to_payments(&study))
}

/// The file stays a file, so its bonuses are not owed again.
pub async fn mark_unpaid(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path((study, id)): FilePath,
) -> Outcome {
    if find(&admin, &study, &id).await?.is_some_and(|file| file.paid_at.is_some()) {
        let entry = user.did(NOT_PAID, &study, Subject::Name(id.clone()));
        let entry = admin.once(entry, "", &[PAID]).await?;
        admin.change_file(entry, &id, vec![FileChange::Unpaid]).await?;
    }
    Ok(to_payments(&study))
}

pub async fn discard(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path((study, id)): FilePath,
) -> Outcome {
    let Some(file) = find(&admin, &study, &id).await? else { return Ok(to_payments(&study)) };
    if file.downloaded_at.is_some() {
        return Err(Problem::Refused(
            "That file has been downloaded, and so may have been paid. Its bonuses can be paid in no other way.",
        ));
    }
    let people = file.bonuses.into_iter().map(|bonus| bonus.participant).collect();
    let entry = user.did("discarded a bonus file", &study, Subject::Name(id.clone()));
    let entry = admin.once(entry, "", &[]).await?;
    admin.change_file(entry, &id, vec![FileChange::Without(people)]).await?;
    Ok(to_payments(&study))
}

type FilePath = Path<(String, String)>;

/// One that the researcher pays by hand.
async fn find(admin: &Admin, study: &str, id: &str) -> Result<Option<BonusFile>, Problem> {
    match admin.store.bonus_files(study).await?.into_iter().find(|file| file.id == id) {
        Some(file) if file.cost.is_some() => Err(Problem::Refused(
            "Those bonuses went through Prolific’s API, so only Prolific can say whether they are paid.",
        )),
        file => Ok(file),
    }
}

impl Admin {
    /// For rows that only one request may add. False if the database has let another's through.
    pub(super) async fn commit_first(&self, writes: Vec<Write>) -> Result<bool, Problem> {
        match self.store.commit(writes).await {
            Err(error) if self.store.is_down() => Err(error.into()),
            outcome => Ok(outcome.is_ok()),
        }
    }

    /// In the entry's study. A payment also erases the ids that were kept, after a withdrawal, only to make it.
    pub(super) async fn change_file(
        &self,
        entry: LogEntry,
        file: &str,
        changes: Vec<FileChange>,
    ) -> Result<(), Problem> {
        let study = entry.study.clone();
        let pays = changes.iter().any(|change| matches!(change, FileChange::Paid(_)));
        let withdrawn = if pays { self.store.withdrawn(&study).await? } else { Vec::new() };
        let versions = self.store.versions(&study).await?;
        let mut writes = Vec::new();
        for change in changes {
            writes.push(Write::Study(study.clone(), StudyWrite::FileChange(file.into(), change)));
        }
        for person in &withdrawn {
            writes.push(Write::erasure(person, &versions[&person.version], clock::now()));
        }
        self.commit(entry, writes).await?;
        if !withdrawn.is_empty() {
            self.scrubber.ask();
            self.scrubber.allow_a_moment().await;
        }
        Ok(())
    }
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
    let entry = user.did("marked as credited", &study, Subject::Person(person));
    admin.log(admin.once(entry, "", &[]).await?).await?;
    Ok(to_payments(&study))
}

fn to_payments(study: &str) -> Redirect {
    Redirect::to(&study_path(study, "/payments"))
}
