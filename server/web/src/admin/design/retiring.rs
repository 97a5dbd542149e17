//! The end of a study: the archive, which keeps everything, and deletion, which keeps only the log.

use std::sync::Arc;

use axum::{
    Form,
    extract::{Path, State},
    response::Redirect,
};
use deixis_engine::{
    intake::Admission,
    names::{DEMO, IMPORTED, PILOT},
};
use deixis_store::{BonusFile, RevisionWrite, StudyWrite, Subject, Write};

use super::back_to;
use crate::admin::{
    Admin, Problem, User,
    actions::{Field, Outcome},
    pages::check_study,
    prolific::Recruitment,
};

const ARCHIVED: &str = "archived the study";
const TAKEN_OUT: &str = "took the study out of the archive";
const DELETED: &str = "deleted the study";

/// An archived study is still served, closed, so that those who have begun can finish, be paid and withdraw.
pub async fn archive(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(study): Path<String>,
    Form(Field { value: is_archived }): Form<Field<bool>>,
) -> Outcome {
    check_study(&admin, &study).await?;
    if [DEMO, IMPORTED].contains(&&*study) || study.ends_with(PILOT) {
        return Err(Problem::Refused("Only a study can be archived. Its pilot goes with it."));
    }
    let mut writes = vec![RevisionWrite::Archive(is_archived).of(&study)];
    if is_archived && admin.studies.get(&study).is_some() {
        admin
            .running(&study)?
            .with(|intake, now| intake.set_admission(Admission::Closed, now))
            .await?;
    } else if is_archived && !admin.store.versions(&study).await?.is_empty() {
        writes.push(Write::Study(study.clone(), StudyWrite::Admission(Admission::Closed)));
    }
    let (act, undoing) = if is_archived { (ARCHIVED, TAKEN_OUT) } else { (TAKEN_OUT, ARCHIVED) };
    let entry =
        admin.once(user.did(act, &study, Subject::Nothing), "", &[undoing, DELETED]).await?;
    admin.commit(entry, writes).await?;
    if is_archived && let Some(it) = Recruitment::of(&admin, &user, &study).await? {
        it.try_to_pause().await;
    }
    Ok(back_to(&study, "/archive"))
}

pub async fn delete(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(study): Path<String>,
    Form(Field { value: typed }): Form<Field<String>>,
) -> Outcome {
    check_study(&admin, &study).await?;
    let is_served = admin.studies.get(&study).is_some();
    let is_in_use =
        is_served && admin.store.participants(&study).await?.iter().any(|it| it.exit().is_none());
    let is_paying = admin.store.bonus_files(&study).await?.iter().any(BonusFile::is_unsettled);
    let objections = [
        (typed.trim() != study, "Go back and type the study’s id, to show that you mean it."),
        (!admin.store.archived().await?.contains(&study), "Archive the study first."),
        (
            admin.studies.file_of(&study).is_some(),
            "The server would make this study again from its file. Start it without that --study first.",
        ),
        (is_in_use, "Somebody is still taking part. Delete it once they have their ending."),
        (is_paying, "Prolific has not confirmed some bonuses. Settle them under Prolific first."),
    ];
    if let Some((_, why)) = objections.into_iter().find(|(holds, _)| *holds) {
        return Err(Problem::Refused(why));
    }
    admin.studies.owns_uploads().then_some(()).ok_or(Problem::StandingBy)?;
    if let Some(it) = Recruitment::of(&admin, &user, &study).await?
        && let Some(why) = it.loose_end().await
    {
        return Err(Problem::Unfit(why));
    }
    let entry = admin.once(user.did(DELETED, &study, Subject::Nothing), "", &[ARCHIVED]).await?;
    if !admin.studies.delete(&study, entry).await? {
        return Err(Problem::Refused(
            "Another server has this study from a file. Start it without that --study first.",
        ));
    }
    admin.checks.forget().await;
    admin.scrubber.allow_a_moment().await;
    Ok(Redirect::to("/admin"))
}
