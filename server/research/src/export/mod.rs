//! Stored games, as a corpus. Only one game is in memory at a time.

mod account;
mod card;
mod convokit;
mod filter;
mod jsonl;
mod judgements;
mod messages;
mod participants;
mod people;
mod refbank;
mod selection;
mod sheets;
mod tables;
mod trials;

use std::{
    env,
    io::{self, Write},
    panic::AssertUnwindSafe,
    path::Path,
};

use anyhow::{Context, anyhow, ensure};
use deixis_engine::game::Task;
use deixis_model::corpus::{self, Cells};
use deixis_store::Store;
use deixis_tasks::{
    each_task,
    pronouns::Pronouns,
    reference::{COLOURS, REFERENCE, Reference},
    with_record,
};
use futures_util::FutureExt;
use serde::{Deserialize, Serialize};

pub use account::{Account, count};
pub use filter::{Filter, Seats, Split};
pub use participants::wins;
pub(crate) use selection::{Game, Selection};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// The Colors in Context CSV
    Cic,
    /// The pronoun game, as a CSV with one row for each judgement
    Judgements,
    /// JSON Lines, with everything
    Jsonl,
    /// A ConvoKit folder
    Convokit,
    /// A workbook of both CSVs' rows, the survey and the data card, all as text; then the trials and the participants
    Xlsx,
    /// The data card alone: settings, counts and the meaning of each column
    Card,
    /// Any reference game, as a CSV with one row for each trial and listener
    Trials,
    /// A CSV with one row for each person, which joins to the trials
    Participants,
    /// A folder of Refbank's five tables
    Refbank,
}

impl Format {
    fn holds(self, task: &str) -> bool {
        match self {
            Self::Cic => task == COLOURS,
            Self::Judgements => Pronouns::NAMES.contains(&task),
            Self::Trials | Self::Refbank | Self::Convokit => Reference::NAMES.contains(&task),
            Self::Jsonl | Self::Xlsx | Self::Card | Self::Participants => true,
        }
    }

    /// Whether it is made of the table of trials, whatever the game.
    fn is_by_trial(self) -> bool {
        matches!(self, Self::Trials | Self::Participants | Self::Refbank)
    }
}

pub struct Export<'a> {
    pub store: &'a Store,
    pub filter: &'a Filter,
}

impl Export<'_> {
    /// The studies that the filter takes. It is an error to name one that the database lacks.
    pub async fn studies(&self) -> anyhow::Result<Vec<String>> {
        let mut studies: Vec<_> =
            self.store.studies().await?.into_iter().map(|(study, ..)| study).collect();
        for wanted in &self.filter.studies {
            ensure!(
                studies.contains(wanted),
                "the database has no study `{wanted}`; it has: {}",
                studies.join(", ")
            );
        }
        studies.retain(|study| self.filter.has_study(study));
        Ok(studies)
    }

    /// The formats that can hold its games, with the usual one first.
    pub async fn formats(&self) -> sqlx::Result<Vec<Format>> {
        let mut tasks = self.tasks().await?;
        // Before its first game, a pronoun study would pass for one of colours.
        if let (true, [study]) = (tasks.is_empty(), &self.filter.studies[..]) {
            tasks = self.store.tasks_of(study).await?;
            tasks.retain(|task| Format::Judgements.holds(task));
        }
        let all = [
            Format::Cic,
            Format::Trials,
            Format::Convokit,
            Format::Judgements,
            Format::Participants,
            Format::Refbank,
            Format::Jsonl,
            Format::Xlsx,
            Format::Card,
        ];
        let fits = |format: &Format| match &tasks[..] {
            [] => format.holds(COLOURS),
            tasks => tasks.iter().any(|task| format.holds(task)),
        };
        Ok(all.into_iter().filter(fits).collect())
    }

    /// Whether it has reference games that Colors in Context cannot hold.
    pub async fn has_more_than_colours(&self) -> sqlx::Result<bool> {
        Ok(self.tasks().await?.iter().any(|task| task == REFERENCE))
    }

    /// Whether it has such games, and none that `format` can hold.
    pub async fn would_be_empty(&self, format: Format) -> sqlx::Result<bool> {
        Ok(self.has_more_than_colours().await? && !self.formats().await?.contains(&format))
    }

    /// Whether a named study has games, and the filter's seats leave out every one.
    pub async fn has_only_other_seats(&self) -> sqlx::Result<bool> {
        let mut has_games = false;
        for study in &self.filter.studies {
            for listing in self.store.listings_of(study).await? {
                let record = self.store.any_game(&listing.id).await?;
                if self
                    .filter
                    .has_seats(with_record!(record, record => Seats::of(&listing, &record)))
                {
                    return Ok(false);
                }
                has_games = true;
            }
        }
        Ok(has_games)
    }

    async fn tasks(&self) -> sqlx::Result<Vec<String>> {
        let all = self.store.tasks().await?.into_iter();
        Ok(all.filter(|(study, _)| self.filter.has_study(study)).map(|(_, task)| task).collect())
    }

    pub async fn cic(&self, out: impl Write, cells: Cells) -> anyhow::Result<Account> {
        let mut selection = Selection::new(self, Format::Cic).await?;
        let mut writer = corpus::Writer::new(out, cells)?;
        while let Some(game) = selection.next::<Reference>().await? {
            game.rounds.iter().try_for_each(|round| writer.write(round))?;
        }
        writer.finish()?.flush()?;
        Ok(selection.account)
    }

    pub async fn card(&self, mut out: impl Write) -> anyhow::Result<Account> {
        let selection = self.tally(Format::Card).await?;
        out.write_all(selection.card().await?.as_bytes())?;
        out.flush()?;
        Ok(selection.account)
    }

    /// What an export would hold, without writing it.
    pub async fn count(&self, format: Format) -> anyhow::Result<Account> {
        if format == Format::Participants {
            return self.participants(io::sink(), Cells::Verbatim).await;
        }
        Ok(self.tally(format).await?.account)
    }

    async fn tally(&self, format: Format) -> anyhow::Result<Selection<'_>> {
        let mut selection = Selection::new(self, format).await?;
        each_task!(T => while format.holds(T::NAMES[0]) && selection.next::<T>().await?.is_some() {});
        Ok(selection)
    }

    /// Writes any format as one stream; a folder goes into a zip archive.
    pub async fn stream(
        &self,
        format: Format,
        cells: Cells,
        out: impl Write + Send,
    ) -> anyhow::Result<Account> {
        match format {
            Format::Cic => self.cic(out, cells).await,
            Format::Judgements => self.judgements(out, cells).await,
            Format::Jsonl => self.jsonl(out).await,
            // Its library panics when it cannot write its temporary files.
            Format::Xlsx => {
                AssertUnwindSafe(self.xlsx(out)).catch_unwind().await.map_err(|panic| {
                    let cause = panic.downcast::<String>().unwrap_or_default();
                    anyhow!(cause).context(no_scratch_space())
                })?
            }
            Format::Card => self.card(out).await,
            Format::Trials => self.trials(out, cells).await,
            Format::Participants => self.participants(out, cells).await,
            Format::Convokit | Format::Refbank => {
                let folder = tempfile::tempdir().with_context(no_scratch_space)?;
                let written = match format {
                    Format::Refbank => self.refbank(folder.path(), cells).await,
                    _ => self.convokit(folder.path()).await,
                };
                let account = written.with_context(no_scratch_space)?;
                zip_folder(folder.path(), out)?;
                Ok(account)
            }
        }
    }
}

fn no_scratch_space() -> String {
    format!("cannot build the export in {}", env::temp_dir().display())
}

fn zip_folder(folder: &Path, out: impl Write) -> anyhow::Result<()> {
    let mut archive = zip::ZipWriter::new_stream(out);
    for file in folder.read_dir()? {
        let file = file?;
        archive.start_file(
            format!("corpus/{}", file.file_name().display()),
            zip::write::SimpleFileOptions::default(),
        )?;
        io::copy(&mut std::fs::File::open(file.path())?, &mut archive)?;
    }
    Ok(archive.finish()?.flush()?)
}
