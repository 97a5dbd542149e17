//! Colors in Context, as published, logged or exported.

use std::{collections::BTreeMap, io::stderr, path::PathBuf};

use anyhow::ensure;
use deixis_engine::{game::GameId, names::IMPORTED};
use deixis_model::{
    Language,
    corpus::{Corpus, Round},
};
use deixis_store::Store;
use deixis_tasks::reference::{
    COLOURS, Reference,
    corpus::{from_corpus, to_corpus},
};

use super::Additions;

pub fn read(files: &[PathBuf], language: Option<&Language>) -> anyhow::Result<Vec<Round>> {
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

pub async fn add(store: &Store, rounds: Vec<Round>, additions: &mut Additions) -> sqlx::Result<()> {
    let mut games = BTreeMap::<String, BTreeMap<u32, Round>>::new();
    for round in rounds {
        games.entry(round.game.clone()).or_default().entry(round.number).or_insert(round);
    }

    for (id, mut rounds) in games {
        // A game can straddle two files, so an imported one may grow. One played here never changes.
        let held = match store.listing(&GameId(id)).await? {
            Some(listing) if listing.study != IMPORTED || listing.task != COLOURS => continue,
            Some(listing) => to_corpus(&store.game::<Reference>(&listing.id).await?, false),
            None => Vec::new(),
        };
        let before = held.len();
        rounds.extend(held.into_iter().map(|round| (round.number, round)));
        if rounds.len() > before {
            additions.rounds += rounds.len() - before;
            additions.games.push((from_corpus(&Vec::from_iter(rounds.into_values())), None));
        }
    }
    Ok(())
}
