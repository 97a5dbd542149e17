//! A study's first revision: one of the designs, or a copy of another study.

use std::{collections::BTreeSet, fs, path::PathBuf, sync::Arc};

use axum::{Form, extract::State};
use deixis_engine::{
    names::{DEMO, IMPORTED, PILOT, is_plain_name},
    study::Platform,
};
use deixis_runtime::{clock, studies::Unpacked};
use deixis_store::{AccountWrite, Revision, RevisionWrite, Subject, Write};
use deixis_study::template;
use deixis_tasks::{pictures::is_picture, study_file::Bounds, templates, text_file};
use serde::Deserialize;

use super::{back_to, editing::whole_lines, limits, revision, settings};
use crate::admin::{
    Access, Admin, Problem, User, actions::Outcome, background::Background, once::Once,
};

pub const PLATFORMS: [(&str, Platform); 3] =
    [("Prolific", Platform::Prolific), ("Connect", Platform::Connect), ("SONA", Platform::Sona)];
/// Before a study's id, where a design's name could stand.
pub const COPY: &str = "copy:";

const TAKEN: Problem =
    Problem::Refused("That id is taken, or has been. Go back and choose another.");

#[derive(Deserialize)]
pub struct NewStudy {
    id: String,
    start: String,
    #[serde(default)]
    language: String,
    #[serde(default)]
    platform: String,
    once: Option<String>,
}

pub async fn create(
    State(admin): State<Arc<Admin>>,
    user: User,
    Form(form): Form<NewStudy>,
) -> Outcome {
    let id = form.id.trim();
    let once = Once::read(&admin.store, &user, form.once.clone(), id).await?;
    if once.is_repeat {
        return Ok(back_to(id, ""));
    }
    check_free(&admin, &user, id).await?;
    let mut first = match form.start.strip_prefix(COPY) {
        Some(original) => {
            admin.check(&user, Access::RunStudy, Some(original), None).await?;
            let (admin, original, id) = (admin.clone(), original.to_owned(), id.to_owned());
            Background::start(async move || copy(&admin, &original, &id).await).finish().await??
        }
        None => from_design(&admin, &form)
            .ok_or(Problem::Refused("Go back and choose a design, a language and a platform."))?,
    };
    first.text = settings::with_id(&whole_lines(&first.text), id);
    limits::check(&first).map_err(Problem::Unfit)?;
    let first = Revision { number: 1, made_at: clock::now(), who: user.name().into(), ..first };
    let mut writes = vec![RevisionWrite::Save(first).of(id)];
    let grant =
        user.account.as_ref().map(|it| AccountWrite::Grant { id: it.id.clone(), study: id.into() });
    writes.extend(grant.map(Write::Account));
    let entry = once.spend(user.did("created a study", id, Subject::Name(form.start.clone())));
    match admin.commit(entry, writes).await {
        // A double click's other request came first, or else somebody's with the same id.
        Err(problem) if !admin.store.is_logged(&once.id).await? => {
            check_free(&admin, &user, id).await.and(Err(problem))
        }
        _ => Ok(back_to(id, "")),
    }
}

/// Its maker gets all that is filed under the id, so nothing may be. A deleted study still has its log.
async fn check_free(admin: &Admin, user: &User, id: &str) -> Result<(), Problem> {
    if id.is_empty() || !is_plain_name(id) {
        return Err(Problem::Refused(
            "Go back and give an id of at most 64 letters, digits, hyphens and underscores.",
        ));
    }
    let filed = admin.store.studies().await?;
    let mut taken =
        filed.iter().map(|(study, ..)| study.trim_end_matches(PILOT)).chain([DEMO, IMPORTED]);
    let is_taken =
        taken.any(|other| other.eq_ignore_ascii_case(id)) || admin.studies.file_of(id).is_some();
    let has_past =
        !user.may(Access::Owners, None) && !admin.store.logged_acts(id).await?.is_empty();
    if is_taken || has_past { Err(TAKEN) } else { Ok(()) }
}

fn from_design(admin: &Admin, form: &NewStudy) -> Option<Revision> {
    let design = templates().find(|design| design.name == form.start)?;
    let words = admin.studies.services.translations.get(&form.language.parse().ok()?)?;
    let (_, platform) = PLATFORMS.into_iter().find(|(name, _)| *name == form.platform)?;
    let (text, what) =
        (template(words, platform, design), format!("Started from the design {}", design.name));
    Some(Revision { text, what, ..Revision::default() })
}

async fn copy(admin: &Admin, original: &str, id: &str) -> Result<Revision, Problem> {
    let unpacked;
    let (file, paths) = match admin.studies.file_of(original) {
        Some(file) => {
            let file = std::path::absolute(file)?;
            let paths = named_by(admin, original, &file).await?;
            (file, paths)
        }
        None => {
            let latest = revision(admin, original, None).await?;
            unpacked = Unpacked::of(&admin.store, original, &latest).await?;
            (unpacked.study_file(), latest.files.into_keys().collect())
        }
    };
    let sizes = paths
        .iter()
        .map(|path| Ok((path.as_str(), fs::metadata(file.with_file_name(path))?.len())));
    limits::check_sizes(sizes.collect::<std::io::Result<Vec<_>>>()?).map_err(Problem::Unfit)?;
    let (text, what) = (text_file::read(&file)?, format!("Copied {original}"));
    let (mut copy, mut keeper) =
        (Revision { text, what, ..Revision::default() }, admin.store.keeper(id, clock::now()));
    for path in paths {
        let stored = keeper.keep(&fs::read(file.with_file_name(&path))?).await?;
        copy.files.insert(path, stored);
    }
    keeper.finish().await?;
    Ok(copy)
}

/// The files that a host's study uses, and no others of its folder. Any from outside that will be mistakes in the copy.
async fn named_by(
    admin: &Admin,
    id: &str,
    file: &std::path::Path,
) -> std::io::Result<BTreeSet<String>> {
    let root = file.parent().unwrap_or(file);
    let bounds = Arc::new(Bounds::new(root, None));
    _ = admin.studies.fit(id, file, Some(bounds.clone())).await;
    let mut paths: Vec<PathBuf> = Vec::new();
    for named in bounds.named() {
        if root.join(&named).is_dir() {
            for entry in fs::read_dir(root.join(&named))? {
                paths.extend(Some(named.join(entry?.file_name())).filter(|path| is_picture(path)));
            }
        }
        paths.push(named);
    }
    let files = paths.into_iter().filter(|path| root.join(path).is_file());
    Ok(files.filter_map(|path| path.into_os_string().into_string().ok()).collect())
}
