//! Has a revision served, or a file read again, with no restart.

use std::sync::Arc;

use axum::{
    Form,
    extract::{Path, State},
    response::Redirect,
};
use deixis_engine::names::PILOT;
use deixis_runtime::clock;
use deixis_store::{LogEntry, RevisionWrite, Subject, Write};

use super::{back_to, check_not_archived, checking::check, named, revision};
use crate::admin::{
    Admin, Problem, User,
    actions::{Field, Outcome},
    pages::study_path,
    prolific::Recruitment,
};

/// Leads to a new trial participant. The study itself stays as it is.
pub async fn pilot(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(study): Path<String>,
    Form(Field { value: number }): Form<Field<i64>>,
) -> Outcome {
    let pilot = format!("{study}{PILOT}");
    serve(&admin, &user, "piloted", &study, number, &[&pilot]).await?;
    let served = admin.studies.get(&pilot).ok_or(Problem::NotFound)?;
    Ok(Redirect::to(&format!("/study/{}", served.pilot_slug)))
}

/// It is the revision that was on the page, whatever has been saved since.
pub async fn publish(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(study): Path<String>,
    Form(Field { value: number }): Form<Field<i64>>,
) -> Outcome {
    serve(&admin, &user, "published", &study, number, &[&study, &format!("{study}{PILOT}")])
        .await?;
    Ok(Redirect::to(&study_path(&study, "")))
}

/// A file with mistakes changes nothing.
pub async fn reload(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(study): Path<String>,
) -> Outcome {
    let file = admin.studies.file_of(&study).filter(|_| !study.ends_with(PILOT));
    let file = file.ok_or(Problem::Refused("This server does not have that study from a file."))?;
    admin.running(&study)?;
    let unfit = |error| Problem::Unfit(format!("The study stays as it was. {error:#}"));
    let fitted = admin.studies.fit(&study, file, None).await.map_err(unfit)?;
    if let Some(it) = Recruitment::of(&admin, &user, &study).await? {
        it.check_terms(&fitted.study).await?;
    }
    admin.store.keep_pictures(&study, fitted.pictures).await?;
    let entry = user.did("reloaded the file", &study, Subject::Nothing);
    order(&admin, entry, vec![RevisionWrite::Reload(clock::now()).of(&study)], &[&study]).await?;
    Ok(back_to(&study, "?reloaded=true"))
}

/// Serves a revision under each of `names` that does not have it already.
async fn serve(
    admin: &Arc<Admin>,
    user: &User,
    act: &'static str,
    study: &str,
    number: i64,
    names: &[&str],
) -> Result<(), Problem> {
    let revision = revision(admin, study, Some(number)).await?;
    check_not_archived(admin, study).await?;
    admin.studies.owns_uploads().then_some(()).ok_or(Problem::StandingBy)?;
    let checked = check(admin, user, study, &revision).await?;
    if let Some((line, cure)) = checked.mistakes.first() {
        return Err(Problem::Unfit(format!("Mend its mistakes first. Line {line}: {cure}")));
    }
    if names.contains(&study)
        && let Some((terms, _)) = &checked.study
        && let Some(it) = Recruitment::of(admin, user, study).await?
    {
        it.check_terms(terms).await?;
    }
    let mut writes = Vec::new();
    for name in names {
        if admin.store.served_revision(name).await? != Some(number)
            || admin.studies.trouble(name).is_some()
        {
            writes.push(RevisionWrite::Serve(number, clock::now()).of(name));
        }
    }
    order(admin, user.did(act, study, named(number)), writes, names).await
}

/// Returns once this server has done as `writes` say. Any other follows within a second.
async fn order(
    admin: &Admin,
    entry: LogEntry,
    writes: Vec<Write>,
    names: &[&str],
) -> Result<(), Problem> {
    if !writes.is_empty() {
        admin.commit(entry, writes).await?;
    }
    admin.studies.catch_up().await?;
    let trouble = names.iter().find_map(|name| admin.studies.trouble(name));
    trouble.map_or(Ok(()), |cause| Err(Problem::Unfit(format!("It could not be served: {cause}"))))
}
