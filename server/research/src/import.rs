//! Published corpora, and exports, as stored games.

use std::{collections::BTreeMap, io::stderr, path::PathBuf};

use anyhow::ensure;
use deixis_engine::{game::GameId, names::IMPORTED};
use deixis_model::{
    Language,
    corpus::{Corpus, Round},
};
use deixis_store::Store;
use deixis_tasks::reference::{
    Record, Reference,
    corpus::{from_corpus, to_corpus},
};

pub fn read(files: &[PathBuf], language: Option<&Language>) -> anyhow::Result<Vec<Round>> {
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

/// The games to which `rounds` add something, each whole, and how many rounds they add.
pub async fn additions(store: &Store, rounds: Vec<Round>) -> sqlx::Result<(Vec<Record>, usize)> {
    let mut games = BTreeMap::<String, BTreeMap<u32, Round>>::new();
    for round in rounds {
        games.entry(round.game.clone()).or_default().entry(round.number).or_insert(round);
    }

    let (mut records, mut added) = (Vec::new(), 0);
    for (id, mut rounds) in games {
        // A game can straddle two files, so an imported one may grow. One played here never changes.
        let held = match store.listing(&GameId(id)).await? {
            Some(listing) if listing.study != IMPORTED => continue,
            Some(listing) => to_corpus(&store.game::<Reference>(&listing.id).await?, false),
            None => Vec::new(),
        };
        let before = held.len();
        rounds.extend(held.into_iter().map(|round| (round.number, round)));
        if rounds.len() > before {
            added += rounds.len() - before;
            records.push(from_corpus(&rounds.into_values().collect::<Vec<_>>()));
        }
    }
    Ok((records, added))
}
