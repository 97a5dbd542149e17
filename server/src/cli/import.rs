use std::{collections::BTreeMap, io::stderr, path::PathBuf};

use anyhow::{Context, ensure};
use deixis_model::{
    Language,
    corpus::{Corpus, Round},
};
use indicatif::{ProgressIterator, ProgressStyle};

use super::DatabaseOption;
use crate::{
    clock,
    colours::{Colours, Record},
    export::count,
    game::GameId,
    store::{IMPORTED, Store},
};

#[derive(clap::Args)]
pub struct Options {
    /// Corpus files, or the original game's logs of clicks and of messages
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
    let rounds = read(&options.files, options.language.as_ref())?;
    let store = Store::create(&options.database.parse()?).await?;
    let given = rounds.len();
    let mut games = BTreeMap::<String, BTreeMap<u32, Round>>::new();
    for round in rounds {
        games.entry(round.game.clone()).or_default().entry(round.number).or_insert(round);
    }

    let (mut records, mut added) = (Vec::new(), 0);
    for (id, mut rounds) in games {
        // A game can straddle two files, so an imported one may grow. One played here never changes.
        let held = match store.listing(&GameId(id)).await? {
            Some(listing) if listing.study != IMPORTED => continue,
            Some(listing) => store.game::<Colours>(&listing.id).await?.corpus(false, true),
            None => Vec::new(),
        };
        let before = held.len();
        rounds.extend(held.into_iter().map(|round| (round.number, round)));
        if rounds.len() > before {
            added += rounds.len() - before;
            records.push(Record::from_corpus(&rounds.into_values().collect::<Vec<_>>()));
        }
    }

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

fn read(files: &[PathBuf], language: Option<&Language>) -> anyhow::Result<Vec<Round>> {
    for file in files {
        let other_format = ["xlsx", "jsonl", "zip"]
            .iter()
            .any(|ending| file.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending)));
        ensure!(
            !other_format,
            "{} is not a CSV; export or save the corpus as one, and import that",
            file.display()
        );
    }
    let mut all = Vec::new();
    for (file, rounds) in Corpus::read_each(files, language, stderr())? {
        let name = file.display();
        ensure!(!rounds.is_empty(), "{name} has no row that can be read, so nothing was imported");
        // Importing the sound file afterwards would add nothing, so the damage would stay.
        let is_rounded = |time: i64| time > 1 << 40 && time % 1_000_000 == 0;
        let mut messages = rounds.iter().flat_map(|round| &round.messages);
        for (times, are_rounded) in [
            ("the times in", rounds.iter().all(|round| is_rounded(round.clicked_at))),
            ("the times of the messages for", messages.all(|message| is_rounded(message.sent_at))),
        ] {
            ensure!(
                !are_rounded,
                "{times} {name} have lost digits, as when a spreadsheet saves 1.47649E+12; import the original file"
            );
        }
        all.extend(rounds);
    }
    Ok(all)
}
