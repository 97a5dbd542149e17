//! A revision as a folder, so that it is read exactly as a host's own files are.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Context;
use deixis_store::{Revision, Store};
use deixis_tasks::study_file::Bounds;
use tempfile::TempDir;
use tokio::task::spawn_blocking;

pub const STUDY_FILE: &str = "study.toml";

/// Dropping it removes the folder.
pub struct Unpacked(TempDir);

impl Unpacked {
    pub async fn of(store: &Store, study: &str, revision: &Revision) -> anyhow::Result<Self> {
        let unpacked = Self(TempDir::new().context("cannot make a folder in TMPDIR")?);
        unpacked.write(STUDY_FILE, revision.text.clone().into()).await?;
        for (path, file) in &revision.files {
            unpacked.write(path, store.file(study, file).await?).await?;
        }
        Ok(unpacked)
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn study_file(&self) -> PathBuf {
        self.root().join(STUDY_FILE)
    }

    /// `studies` are those whose games it may take as examples; absent for any.
    pub fn bounds(&self, studies: Option<BTreeSet<String>>) -> Arc<Bounds> {
        Bounds::new(self.root(), studies).into()
    }

    /// A message, with each path as the study's author knows it.
    pub fn plainly(&self, message: &str) -> String {
        message.replace(&format!("{}/", self.root().display()), "")
    }

    async fn write(&self, name: &str, bytes: Vec<u8>) -> anyhow::Result<()> {
        let path = self.root().join(name);
        let write = move || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(path, bytes)
        };
        spawn_blocking(write).await?.with_context(|| format!("cannot write {name} in TMPDIR"))
    }
}
