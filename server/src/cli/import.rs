use std::{io::Write, path::PathBuf};

use anyhow::Context;
use deixis_model::Language;
use deixis_research::{
    export::count,
    import::{Additions, Rounds},
};
use deixis_runtime::clock;
use deixis_store::Store;

use super::{DatabaseOption, progress::Progress};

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
    let (progress, language) = (Progress::new(), options.language.as_ref());
    let reading = |share| progress.show("Reading the files", share);
    let rounds = Rounds::read(&options.files, language, &progress, reading)?;
    let store = Store::create(&options.database.parse()?).await?;
    let given = rounds.count();
    let outcome = import(rounds, &store, &progress).await;
    store.close().await;
    drop(progress);
    let Additions { games, rounds: added } = outcome.context("nothing was imported")?;
    eprintln!(
        "Imported {} of {}; {} already there.",
        count(added, "round"),
        count(games, "game"),
        count(given - added, "round")
    );
    Ok(())
}

async fn import(rounds: Rounds, store: &Store, progress: &Progress) -> anyhow::Result<Additions> {
    let say = |text: &str| _ = writeln!(&*progress, "{text}");
    let tidying = |share| progress.show("Tidying up", share);
    let waiting = || say("Waiting for another import, or for a server to clear up after one.");
    let mut import = store.begin_import(clock::now(), waiting, tidying).await?;
    let importing = |share| progress.show("Importing", share);
    let outcome = rounds.import(store, &mut import, clock::now(), importing).await;
    if let (Err(error), Ok(_)) = (import.close(tidying).await, &outcome) {
        say(&format!("warning: a server or the next import will have to tidy up: {error}"));
    }
    outcome
}
