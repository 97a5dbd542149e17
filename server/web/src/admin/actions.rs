//! What the researcher can change. Each answers once the change is stored.

use std::sync::Arc;

use axum::{
    Form,
    extract::{Path, State},
    response::Redirect,
};
use deixis_engine::{game::GameId, intake::Admission, names::to_name, player::Pseudonym};
use deixis_runtime::clock;
use deixis_store::{StudyWrite, Subject, Write};
use deixis_tasks::Intake;
use serde::Deserialize;

use super::{
    Admin, Problem, User,
    pages::{game_path, study_path},
};

pub type Outcome = Result<Redirect, Problem>;

#[derive(Deserialize)]
pub struct Field<T> {
    pub value: T,
}

pub async fn set_admission(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(study): Path<String>,
    Form(admission): Form<Field<Admission>>,
) -> Outcome {
    super::design::check_not_archived(&admin, &study).await?;
    admin
        .running(&study)?
        .with(move |intake, now| intake.set_admission(admission.value, now))
        .await?;
    admin.log(user.did("set intake", &study, Subject::Name(to_name(&admission.value)))).await?;
    Ok(Redirect::to(&study_path(&study, "")))
}

pub async fn end_game(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(game): Path<GameId>,
) -> Outcome {
    let listing = admin.store.listing(&game).await?.ok_or(Problem::NotFound)?;
    if listing.ended_at.is_none() {
        admin.rooms(&listing.study)?.open(&game).stop().await?;
        let entry = user.did("ended a game", &listing.study, Subject::Game(game.clone()));
        admin.log(admin.once(entry, "", &[]).await?).await?;
    }
    Ok(Redirect::to(&game_path(&game)))
}

/// With no reason, takes the game back in.
pub async fn exclude(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(game): Path<GameId>,
    Form(reason): Form<Field<Option<String>>>,
) -> Outcome {
    let listing = admin.store.listing(&game).await?.ok_or(Problem::NotFound)?;
    let reason = reason.value.map(|reason| reason.trim().replace(char::is_control, " "));
    if reason.as_deref() == Some("") {
        return Err(Problem::Refused("Give a reason for the exclusion."));
    }
    let back = Redirect::to(&game_path(&game));
    // Without the reason, which may quote an id.
    let act = if reason.is_some() { "excluded a game" } else { "took a game back in" };
    let entry = user.did(act, &listing.study, Subject::Game(game.clone()));
    if admin.studies.get(&listing.study).is_some() {
        // Its intake has to learn of it, to replace the game.
        admin.running(&listing.study)?.with(|intake, _| intake.exclude(game, reason)).await?;
        admin.log(entry).await?;
    } else {
        let exclusion = StudyWrite::Exclusion(game, reason, clock::now());
        admin.commit(entry, vec![Write::Study(listing.study, exclusion)]).await?;
    }
    Ok(back)
}

pub async fn reissue_code(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path((study, person)): Path<(String, Pseudonym)>,
) -> Outcome {
    let running = admin.running(&study)?;
    let reissued =
        running.about(&person, |intake, id, _| intake.reissue_code(id, &mut rand::rng()));
    reissued.await?.ok_or(Problem::NotFound)?;
    admin.log(user.did("issued a recovery code", &study, Subject::Person(person.clone()))).await?;
    Ok(to_participant(&study, &person))
}

/// Covers every time that the same platform id took part.
pub async fn withdraw(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path((study, person)): Path<(String, Pseudonym)>,
) -> Outcome {
    let running = admin.running(&study)?;
    let withdrawn = running.about(&person, Intake::withdraw);
    if !withdrawn.await?.ok_or(Problem::NotFound)? {
        return Err(Problem::Refused(
            "They are in a game. Withdraw them once they have left it, or it is over. Ending it would end it for all its players.",
        ));
    }
    admin.log(user.did("withdrew", &study, Subject::Person(person.clone()))).await?;
    admin.scrubber.allow_a_moment().await;
    Ok(to_participant(&study, &person))
}

pub fn to_participant(study: &str, person: &Pseudonym) -> Redirect {
    Redirect::to(&study_path(study, &format!("/people/{person}")))
}
