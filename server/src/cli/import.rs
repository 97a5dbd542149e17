use std::path::PathBuf;

use anyhow::Context;
use deixis_model::Language;
use deixis_research::{
    export::count,
    import::{Additions, Rounds},
};
use deixis_runtime::clock;
use deixis_store::Store;
use indicatif::{ProgressIterator, ProgressStyle};

use super::DatabaseOption;

#[derive(clap::Args)]
pub struct Options {
    /// Corpus files, or the original game's logs of clicks and of messages; tables of trials; Refbank's folder
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The files' language, overriding what they say or suggest
    #[arg(long)]
    language: Option<Language>,
    #[command(flatten)]
    database: DatabaseOption,
}

#[tokio::main]
pub async fn run(options: Options) -> anyhow::Result<()> {
    let rounds = Rounds::read(&options.files, options.language.as_ref())?;
    let store = Store::create(&options.database.parse()?).await?;
    let given = rounds.count();
    let Additions { games: records, rounds: added } =
        rounds.additions(&store, clock::now()).await?;
    let games = count(records.len(), "game");
    let bar = ProgressStyle::with_template("Importing {wide_bar} {pos}/{len} games")?;
    store
        .import(records.into_iter().progress_with_style(bar), clock::now())
        .await
        .context("nothing was imported")?;
    eprintln!(
        "Imported {} of {games}; {} already there.",
        count(added, "round"),
        count(given - added, "round")
    );
    store.close().await;
    Ok(())
}
