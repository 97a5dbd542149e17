use std::{
    fs::{self, File},
    io::{BufWriter, IsTerminal, Read, stdout},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail, ensure};
use deixis_model::corpus::Cells;
use deixis_research::export::{Account, Export, Filter, Format};
use deixis_store::Store;

use super::DatabaseOption;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    database: DatabaseOption,
    /// [default: cic, or judgements if the games are all pronoun games, or trials if none is of drawn colours]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// The file or, for ConvoKit and Refbank, the folder to write [default: standard output]
    #[arg(long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Do not guard messages that a spreadsheet would take for formulas
    #[arg(long)]
    verbatim: bool,
    #[command(flatten)]
    filter: Filter,
}

#[tokio::main]
pub async fn run(options: Options) -> anyhow::Result<()> {
    let database = options.database.parse()?;
    eprint!("{}", Store::read(&database, async |store| export(store, options).await).await?);
    Ok(())
}

async fn export(
    store: &Store,
    Options { format, output, verbatim, filter, .. }: Options,
) -> anyhow::Result<Account> {
    let export = Export { store, filter: &filter };
    // Before any file is touched, so that a mistyped study does not empty an earlier export.
    export.studies().await?;
    let format = format.unwrap_or(export.formats().await?[0]);
    ensure!(
        !export.would_be_empty(format).await?,
        "these games have pictures, trial lists or groups, which that format cannot hold; use --format trials"
    );
    let cells = if verbatim { Cells::Verbatim } else { Cells::Guarded };
    match (format, output) {
        (Format::Convokit, None) => bail!("a ConvoKit corpus is a folder; name it with --output"),
        (Format::Refbank, None) => bail!("Refbank's tables are a folder; name it with --output"),
        (Format::Xlsx, None) if stdout().is_terminal() => {
            bail!("a workbook is not text; name its file with --output")
        }
        (Format::Convokit, Some(folder)) => {
            export.convokit(&folder).await.with_context(|| cannot_write(&folder))
        }
        (Format::Refbank, Some(folder)) => {
            export.refbank(&folder, cells).await.with_context(|| cannot_write(&folder))
        }
        (_, None) => export.stream(format, cells, BufWriter::new(stdout())).await,
        (_, Some(path)) => {
            write(&path, async |file| export.stream(format, cells, BufWriter::new(file)).await)
                .await
        }
    }
}

/// Removes the file if `fill` fails, so that a part cannot pass for the whole.
pub async fn write<T>(
    path: &Path,
    fill: impl AsyncFnOnce(File) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let filled = fill(create(path).with_context(|| cannot_write(path))?).await;
    if filled.is_err() && path.is_file() && !path.is_symlink() {
        _ = fs::remove_file(path);
    }
    filled.with_context(|| cannot_write(path))
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

pub fn create(path: &Path) -> anyhow::Result<File> {
    let mut start = [0; 16];
    let is_database = path.is_file()
        && File::open(path)?.read_exact(&mut start).is_ok()
        && start == *b"SQLite format 3\0";
    ensure!(
        !is_database,
        "it is a database; name that with --database, and a new file with --output"
    );
    Ok(File::create(path)?)
}
