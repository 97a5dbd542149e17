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
use deixis_model::{Language, corpus::Games, trials::holds_trials};
use deixis_store::{Import, Store};
use deixis_tasks::reference::Record;

/// All that some files hold.
pub struct Rounds {
    colours: Games,
    trials: Vec<games::Given>,
}

/// What they add to a database.
#[derive(Default)]
pub struct Additions {
    /// New ones, and those that have grown.
    pub games: usize,
    pub rounds: usize,
}

/// An import under way.
struct Adding<'a> {
    store: &'a Store,
    import: &'a mut Import,
    added: Additions,
}

impl Adding<'_> {
    /// A whole game, of which the database had `held` rounds.
    async fn add(
        &mut self,
        game: Record,
        exclusion: Option<String>,
        held: Option<usize>,
    ) -> sqlx::Result<()> {
        self.added.games += 1;
        self.added.rounds += game.rounds.len() - held.unwrap_or(0);
        match held {
            Some(_) => self.import.replace(game, exclusion).await,
            None => self.import.add(game, exclusion).await,
        }
    }
}

impl Rounds {
    /// Tells each file's kind by its header. A folder stands for the tables in it.
    pub fn read(
        paths: &[PathBuf],
        language: Option<&Language>,
        warnings: impl Write,
        progress: impl Fn(f64),
    ) -> anyhow::Result<Self> {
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
        Ok(Self { colours: colours::read(&others, language, warnings, progress)?, trials })
    }

    pub fn count(&self) -> usize {
        self.colours.contents().iter().map(|file| file.rounds).sum::<usize>() + self.trials.len()
    }

    /// Commits all that the database lacks, or nothing. `progress` is told the share that is done.
    pub async fn import(
        mut self,
        store: &Store,
        import: &mut Import,
        now: Time,
        progress: impl Fn(f64),
    ) -> anyhow::Result<Additions> {
        let mut adding = Adding { store, import, added: Additions::default() };
        let of_tables = self.trials.len() as f64 / self.count().max(1) as f64;
        let tables = games::gather(self.trials)?;
        let first = |share| progress(share * (1.0 - of_tables));
        let colours = colours::add(&mut adding, &mut self.colours, first).await?;
        let rest = |share: f64| progress(1.0 - (1.0 - share) * of_tables);
        games::add(&mut adding, tables, colours, now, rest).await?;
        adding.import.commit().await?;
        Ok(adding.added)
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
