//! Stored games, as a corpus. Only one game is in memory at a time.

mod account;
mod card;
mod convokit;
mod filter;
mod jsonl;
mod judgements;
mod people;
mod selection;
mod sheets;
mod tables;

use std::{env, io::Write, panic::AssertUnwindSafe, path::Path};

use anyhow::{Context, anyhow, ensure};
use deixis_engine::game::Task;
use deixis_model::corpus::{self, Cells};
use deixis_store::Store;
use deixis_tasks::{
    each_task,
    pronouns::{self, Pronouns},
    reference::{COLOURS, Reference},
};
use futures_util::FutureExt;
use serde::{Deserialize, Serialize};

pub use account::{Account, count};
pub use filter::{Filter, Seats, Split};
use selection::{Game, Selection};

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
    /// A workbook of both CSVs' rows, the survey and the data card, all as text
    Xlsx,
    /// The data card alone: settings, counts and the meaning of each column
    Card,
}

impl Format {
    fn holds(self, task: &str) -> bool {
        match self {
            Self::Cic | Self::Convokit => task == COLOURS,
            Self::Judgements => Pronouns::NAMES.contains(&task),
            Self::Jsonl | Self::Xlsx | Self::Card => true,
        }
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
        let tasks = self.store.tasks().await?;
        let has =
            |name| tasks.iter().any(|(study, task)| task == name && self.filter.has_study(study));
        let colours = (has(COLOURS) || !each_task!(T => T::NAMES).concat().into_iter().any(has))
            .then_some([Format::Cic, Format::Convokit]);
        let pronouns = has(Pronouns::NAMES[0]).then_some(Format::Judgements);
        Ok(colours
            .into_iter()
            .flatten()
            .chain(pronouns)
            .chain([Format::Jsonl, Format::Xlsx, Format::Card])
            .collect())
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

    /// For analysis: the colour game's rounds, and the pronoun games with their studies.
    pub async fn all(
        &self,
    ) -> anyhow::Result<(Vec<corpus::Round>, Vec<(String, pronouns::Record)>)> {
        let (mut selection, mut all) =
            (Selection::new(self, Format::Card).await?, (Vec::new(), Vec::new()));
        while let Some(game) = selection.next::<Reference>().await? {
            all.0.extend(game.rounds);
        }
        while let Some(game) = selection.next::<Pronouns>().await? {
            all.1.push((game.listing.study, game.record));
        }
        Ok(all)
    }

    /// What an export would hold, without writing it.
    pub async fn count(&self, format: Format) -> anyhow::Result<Account> {
        Ok(self.tally(format).await?.account)
    }

    async fn tally(&self, format: Format) -> anyhow::Result<Selection<'_>> {
        let mut selection = Selection::new(self, format).await?;
        each_task!(T => while format.holds(T::NAMES[0]) && selection.next::<T>().await?.is_some() {});
        Ok(selection)
    }

    /// Writes any format as one stream; a ConvoKit folder goes into a zip archive.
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
            Format::Convokit => {
                let folder = tempfile::tempdir().with_context(no_scratch_space)?;
                let account = self.convokit(folder.path()).await.with_context(no_scratch_space)?;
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
        std::io::copy(&mut std::fs::File::open(file.path())?, &mut archive)?;
    }
    Ok(archive.finish()?.flush()?)
}
