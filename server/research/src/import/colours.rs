//! Colors in Context, as published, logged or exported.

use std::{
    collections::{BTreeMap, HashSet},
    io::Write,
    path::PathBuf,
};

use anyhow::ensure;
use deixis_engine::{game::GameId, names::IMPORTED};
use deixis_model::{Language, corpus::Games};
use deixis_tasks::reference::{
    COLOURS, Message, Record,
    corpus::{from_corpus, to_corpus},
};

use super::Adding;

/// Keeps an erased message's place, since redactions go by its number. No file's message is blank.
const ERASED: &str = " ";

pub fn read(
    files: &[PathBuf],
    language: Option<&Language>,
    warnings: impl Write,
    progress: impl Fn(f64),
) -> anyhow::Result<Games> {
    let games = Games::read(files, language, warnings, progress)?;
    for file in games.contents() {
        let name = file.path.display();
        ensure!(file.rounds > 0, "{name} has no row that can be read, so nothing was imported");
        // Importing the sound file afterwards would add nothing, so the damage would stay.
        for (times, are_exact) in [
            ("the times in", file.has_exact_click_time),
            ("the times of the messages for", file.has_exact_message_time),
        ] {
            ensure!(
                are_exact,
                "{times} {name} have lost digits, as when a spreadsheet saves 1.47649E+12; import the original file"
            );
        }
    }
    Ok(games)
}

/// Returns the games that it has added.
pub async fn add(
    adding: &mut Adding<'_>,
    games: &mut Games,
    progress: impl Fn(f64),
) -> anyhow::Result<HashSet<GameId>> {
    let (store, count, mut added) = (adding.store, games.ids().len(), HashSet::new());
    let listings = store.listings_by_id(&Vec::from_iter(games.ids())).await?;
    for (done, given) in games.each().enumerate() {
        progress(done as f64 / count as f64);
        let (given, mut rounds) = (given?, BTreeMap::new());
        let id = GameId(given[0].1.game.clone());
        for (_, round) in given {
            rounds.entry(round.number).or_insert(round);
        }
        // A game can straddle two files, so an imported one may grow. One played here never changes.
        let held = match listings.get(&id) {
            Some(listing) if listing.study != IMPORTED || listing.task != COLOURS => continue,
            Some(_) => Some(to_corpus(&retold(store.game(&id).await?, "", ERASED), false)),
            None => None,
        };
        let before = held.as_ref().map(Vec::len);
        rounds.extend(held.into_iter().flatten().map(|round| (round.number, round)));
        if rounds.len() > before.unwrap_or(0) {
            let game = from_corpus(&Vec::from_iter(rounds.into_values()));
            adding.add(retold(game, ERASED, ""), None, before).await?;
            added.insert(id);
        }
    }
    Ok(added)
}

fn retold(mut game: Record, old: &str, new: &str) -> Record {
    let messages = game.rounds.iter_mut().flat_map(|round| &mut round.messages);
    messages
        .filter(|message| message.text == old)
        .for_each(|Message { text, .. }| *text = new.into());
    game
}
