//! Published corpora, and exports, as stored games.

mod colours;
mod games;
mod refbank;
mod table;

use std::{
    fmt::Display,
    io::{Write, stderr},
    path::{Path, PathBuf},
};

use anyhow::ensure;
use deixis_engine::time::Time;
use deixis_model::{Language, corpus, trials::holds_trials};
use deixis_store::Store;
use deixis_tasks::reference::Record;

/// All that some files hold.
pub struct Rounds {
    colours: Vec<corpus::Round>,
    trials: Vec<games::Given>,
}

/// What they add to a database.
#[derive(Default)]
pub struct Additions {
    /// Each whole, with any reason for which it is excluded.
    pub games: Vec<(Record, Option<String>)>,
    pub rounds: usize,
}

impl Rounds {
    /// Tells each file's kind by its header. A folder stands for the tables in it.
    pub fn read(paths: &[PathBuf], language: Option<&Language>) -> anyhow::Result<Self> {
        let (mut trials, mut folders) = (Vec::new(), refbank::Folders::default());
        let mut others = Vec::new();
        for path in paths {
            for file in files(path)? {
                if holds_trials(&file) {
                    trials.extend(table::read(&file, language)?);
                } else if !folders.take(&file)? {
                    others.push(file);
                }
            }
        }
        for folder in folders.all() {
            trials.extend(refbank::read(folder, language)?);
        }
        others.retain(|file| !folders.has(file));
        Ok(Self { colours: colours::read(&others, language)?, trials })
    }

    pub fn count(&self) -> usize {
        self.colours.len() + self.trials.len()
    }

    pub async fn additions(self, store: &Store, now: Time) -> anyhow::Result<Additions> {
        let mut additions = Additions::default();
        colours::add(store, self.colours, &mut additions).await?;
        games::add(store, self.trials, now, &mut additions).await?;
        Ok(additions)
    }
}

fn files(path: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let (name, ending) = (path.display(), path.extension().unwrap_or_default());
    ensure!(
        !["xlsx", "jsonl", "zip"].iter().any(|other| ending.eq_ignore_ascii_case(other)),
        "{name} is not a CSV; export or save the corpus as one, and import that"
    );
    let files = if path.is_dir() { refbank::tables_in(path) } else { vec![path.into()] };
    ensure!(!files.is_empty(), "{name} is a folder with no trials.csv; name the files to import");
    Ok(files)
}

/// A closed stream of warnings is no reason to stop the work.
fn warn(path: &Path, text: impl Display) {
    _ = writeln!(stderr(), "warning: {}: {text}", path.display());
}
