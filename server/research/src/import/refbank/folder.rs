//! Finds the files of each Refbank data set.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};

use super::sheet::{KINDS, kind_of};

/// What `selections.csv` was called in 2025.
const CHOICES: &str = "choices.csv";

/// The files that were named of one data set, in the order of [`KINDS`].
#[derive(Default)]
pub struct Folder {
    path: PathBuf,
    named: [Option<PathBuf>; KINDS.len()],
}

#[derive(Default)]
pub struct Folders(BTreeMap<PathBuf, Folder>);

/// Those files of a folder that have the names of Refbank's.
pub fn tables_in(folder: &Path) -> Vec<PathBuf> {
    (0..KINDS.len()).filter_map(|kind| usual(folder, kind)).collect()
}

fn usual(folder: &Path, kind: usize) -> Option<PathBuf> {
    let file = KINDS[kind].0.file;
    let former = (file == crate::refbank::SELECTIONS.file).then_some(CHOICES);
    [file].into_iter().chain(former).map(|name| folder.join(name)).find(|path| path.is_file())
}

impl Folders {
    /// Whether `file` is one of Refbank's tables. Those in one folder are one data set.
    pub fn take(&mut self, file: &Path) -> anyhow::Result<bool> {
        let Some(kind) = kind_of(file) else { return Ok(false) };
        let path = file.parent().unwrap_or(Path::new(""));
        let folder = self.0.entry(path.into()).or_default();
        folder.path = path.into();
        // A data set may still have its choices beside the selections that replaced them.
        let named = folder.named[kind].get_or_insert(file.into());
        if named.ends_with(CHOICES) {
            *named = file.into();
        }
        ensure!(
            named == file || file.ends_with(CHOICES),
            "{} and {} are the same one of Refbank's tables; put each data set in its own folder",
            named.display(),
            file.display()
        );
        Ok(true)
    }

    /// Whether `file` is read as part of a data set, though its own header did not say so.
    pub fn has(&self, file: &Path) -> bool {
        self.0.keys().any(|folder| tables_in(folder).iter().any(|table| table == file))
    }

    pub fn all(&self) -> impl Iterator<Item = &Folder> {
        self.0.values()
    }
}

impl Folder {
    /// The four that it needs, and its players. One that was not named is looked for beside the
    /// others, since importing it later would add nothing.
    pub(super) fn files(&self) -> anyhow::Result<([PathBuf; 4], Option<PathBuf>)> {
        let file = |kind: usize| self.named[kind].clone().or_else(|| usual(&self.path, kind));
        let needed = |kind: usize| {
            file(kind).with_context(|| {
                let missing = self.path.join(KINDS[kind].0.file);
                format!("{} is missing; keep Refbank's tables together", missing.display())
            })
        };
        Ok(([needed(0)?, needed(1)?, needed(2)?, needed(3)?], file(4)))
    }
}
