//! A study's own files, on their way out.

use std::{io::Write, sync::Arc};

use axum::{
    extract::{Path, Query, State},
    response::IntoResponse,
};
use deixis_runtime::studies::{STUDY_FILE, Unpacked};
use deixis_study::Host;
use deixis_tasks::pictures::Pictures;
use serde::Deserialize;
use tokio::task::spawn_blocking;
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{named, revision};
use crate::admin::{
    Admin, Problem, User,
    downloads::{attachment, streamed},
};

#[derive(Deserialize)]
pub struct Which {
    revision: Option<i64>,
}

/// Zipped, as `--study` serves it once it is unpacked, and as an upload takes it.
pub async fn folder(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(study): Path<String>,
    Query(which): Query<Which>,
) -> Result<impl IntoResponse, Problem> {
    let revision = revision(&admin, &study, which.revision).await?;
    admin.log(user.did("downloaded the study", &study, named(revision.number))).await?;
    let headers = attachment(&format!("{study}-{}.zip", revision.number), "application/zip");
    let body = streamed(async move |out| {
        let (mut archive, options) = (ZipWriter::new_stream(out), SimpleFileOptions::default());
        archive.start_file(format!("{study}/{STUDY_FILE}"), options)?;
        archive.write_all(revision.text.as_bytes())?;
        for (path, file) in &revision.files {
            archive.start_file(format!("{study}/{path}"), options)?;
            archive.write_all(&admin.store.file(&study, file).await?)?;
        }
        Ok(archive.finish()?.flush()?)
    });
    Ok((headers, body))
}

/// For a translator: the entries that this study can show.
pub async fn entries(
    State(admin): State<Arc<Admin>>,
    Path(study): Path<String>,
) -> Result<impl IntoResponse, Problem> {
    let latest = revision(&admin, &study, None).await?;
    let language = latest.text.parse().map(|file| super::settings::get(&file, "language"));
    let language = language
        .ok()
        .and_then(|tag| tag.parse().ok())
        .unwrap_or_else(deixis_model::Language::english);
    let unpacked = Unpacked::of(&admin.store, &study, &latest).await?;
    let pictures = Pictures::beside(admin.store.picture_sources().await?);
    let entries = spawn_blocking(move || {
        let (services, bounds) = (&admin.studies.services, unpacked.bounds(None));
        let offered = services.chat.definitions();
        let host = Host {
            translations: &services.translations,
            chat_models: &offered,
            bounds: Some(&bounds),
        };
        let entries = deixis_study::entries_on(&pictures, &unpacked.study_file(), host);
        entries.map_err(|error| Problem::Unfit(unpacked.plainly(&format!("{error:#}"))))
    });
    Ok((attachment(&format!("{language}.ftl"), "text/plain; charset=utf-8"), entries.await??))
}
