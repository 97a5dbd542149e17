//! What the researcher can change. Each answers once the change is stored.

use std::sync::Arc;

use axum::{
    Form,
    extract::{Path, State},
    response::Redirect,
};
use serde::Deserialize;

use super::{
    Admin, Problem,
    ledger::Ledger,
    pages::{game_path, study_path},
};
use crate::{
    clock,
    game::GameId,
    intake::{Door, Intake},
    player::{Pseudonym, random_secret},
    store::{BonusFile, StudyWrite, Write},
};

type Outcome = Result<Redirect, Problem>;

#[derive(Deserialize)]
pub struct Field<T> {
    pub value: T,
}

pub async fn set_door(
    State(admin): State<Arc<Admin>>,
    Path(study): Path<String>,
    Form(door): Form<Field<Door>>,
) -> Outcome {
    admin.desk(&study)?.with(move |intake, now| intake.set_door(door.value, now)).await?;
    Ok(Redirect::to(&study_path(&study, "")))
}

pub async fn end_game(State(admin): State<Arc<Admin>>, Path(game): Path<GameId>) -> Outcome {
    let listing = admin.store.listing(&game).await?.ok_or(Problem::NotFound)?;
    if listing.ended_at.is_none() {
        admin.rooms(&listing.study)?.open(&game).stop().await?;
    }
    Ok(Redirect::to(&game_path(&game)))
}

/// With no reason, takes the game back in.
pub async fn exclude(
    State(admin): State<Arc<Admin>>,
    Path(game): Path<GameId>,
    Form(reason): Form<Field<Option<String>>>,
) -> Outcome {
    let listing = admin.store.listing(&game).await?.ok_or(Problem::NotFound)?;
    let reason = reason.value.map(|reason| reason.trim().replace(char::is_control, " "));
    if reason.as_deref() == Some("") {
        return Err(Problem::Refused("Give a reason for the exclusion."));
    }
    admin
        .store
        .commit(vec![Write::Study(
            listing.study,
            StudyWrite::Exclusion(game.clone(), reason, clock::now()),
        )])
        .await?;
    Ok(Redirect::to(&game_path(&game)))
}

/// Moves all that is owed into a file. If two requests race, the database lets only one through.
pub async fn make_bonus_files(
    State(admin): State<Arc<Admin>>,
    Path(study): Path<String>,
) -> Outcome {
    let files =
        Ledger::read(&admin.store, &study).await?.owed.into_iter().map(|(currency, bonuses)| {
            let file = BonusFile {
                id: random_secret()[..12].into(),
                currency,
                made_at: clock::now(),
                paid_at: None,
                bonuses,
            };
            Write::Study(study.clone(), StudyWrite::BonusFile(file))
        });
    admin.store.commit(files.collect()).await?;
    Ok(Redirect::to(&study_path(&study, "/payments")))
}

pub async fn mark_paid(
    State(admin): State<Arc<Admin>>,
    Path((study, file)): Path<(String, String)>,
) -> Outcome {
    admin
        .store
        .commit(vec![Write::Study(study.clone(), StudyWrite::Paid(file, clock::now()))])
        .await?;
    admin.store.scrub().await?;
    Ok(Redirect::to(&study_path(&study, "/payments")))
}

/// A POST, so that the platform id stays out of addresses and their logs.
pub async fn find_participant(
    State(admin): State<Arc<Admin>>,
    Path(study): Path<String>,
    Form(id): Form<Field<String>>,
) -> Outcome {
    let identity = admin.desk(&study)?.identity(&id.value);
    let found = admin.store.latest_under(&study, &identity).await?;
    let found = found
        .ok_or(Problem::Refused("Nobody with that platform id has consented to this study."))?;
    Ok(to_participant(&study, &found))
}

pub async fn reissue_code(
    State(admin): State<Arc<Admin>>,
    Path((study, person)): Path<(String, Pseudonym)>,
) -> Outcome {
    let desk = admin.desk(&study)?;
    let reissued = desk.about(&person, |intake, id, _| intake.reissue_code(id, &mut rand::rng()));
    reissued.await?.ok_or(Problem::NotFound)?;
    Ok(to_participant(&study, &person))
}

/// Covers every time that the same platform id took part.
pub async fn withdraw(
    State(admin): State<Arc<Admin>>,
    Path((study, person)): Path<(String, Pseudonym)>,
) -> Outcome {
    let desk = admin.desk(&study)?;
    let withdrawn = desk.about(&person, Intake::withdraw);
    if !withdrawn.await?.ok_or(Problem::NotFound)? {
        return Err(Problem::Refused(
            "They are in a game. End it, or wait for it to end, and then withdraw them.",
        ));
    }
    admin.store.scrub().await?;
    Ok(to_participant(&study, &person))
}

fn to_participant(study: &str, person: &Pseudonym) -> Redirect {
    Redirect::to(&study_path(study, &format!("/people/{person}")))
}
