//! A study's version is a digest of its settings, and stored games and exports name it.

use std::fs;

use super::snapshot;
use crate::support::*;

const STUDIES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/server/snapshots/studies");

#[tokio::test]
async fn of_fixed_study_files() {
    let files: Vec<_> = (fs::read_dir(STUDIES).unwrap().map(Result::unwrap))
        .map(|file| (file.file_name().into_string().unwrap(), fs::read_to_string(file.path())))
        .collect();
    let files: Vec<_> =
        files.iter().map(|(name, text)| (name.as_str(), text.as_deref().unwrap())).collect();
    let studies = files.iter().filter(|(name, _)| name.ends_with(".toml"));
    let flags: Vec<_> = studies.map(|(name, _)| format!("--study {name}")).collect();
    let server = Server::start_with(&flags.join(" "), &files);
    server.await_health("ok").await;

    let mut versions = server.column("SELECT study || ' ' || version FROM study_versions").await;
    versions.sort();
    assert_eq!(versions.len(), 2 * flags.len(), "each study has a pilot");
    snapshot("study-versions", &versions.join("\n"));

    // These set every key, and so show why a digest has changed.
    let settings = "SELECT settings FROM study_versions WHERE study LIKE '%-most'";
    let mut settings = server.column(settings).await;
    settings.sort();
    snapshot("study-settings", &settings.join("\n\n").replace(",\"", ",\n\""));
}
