//! The server's memory after each wave of players who come, play a short game and go.

use std::time::Duration;

use anyhow::Result;
use tokio::{task::JoinSet, time::sleep};

use crate::{
    deixis::{Deixis, Partner, Scoring, Setup, Study},
    soak::{self, Manner, Visit, Visitor},
};

/// Between one arrival and the next in a wave.
const GAP: Duration = Duration::from_millis(2);
/// Longer than the server keeps a finished game open.
const REST: Duration = Duration::from_secs(7);

pub async fn run(setup: &Setup, games: usize, games_a_wave: usize) -> Result<()> {
    let study = short_study();
    let deixis = Deixis::start(setup, &[&study], None).await?;
    println!("  0 games finished: {:.1} MiB", deixis.process.usage()?.mib());
    let (mut visits, mut levels) = (Vec::new(), Vec::new());
    for before in (0..games).step_by(games_a_wave) {
        let size = games_a_wave.min(games - before);
        visits.extend(wave(&deixis, &study, size).await);
        sleep(REST).await;
        let level = deixis.process.usage()?;
        println!("  {} games finished: {:.1} MiB", before + size, level.mib());
        levels.push((before + size, level.resident_kib as f64));
    }
    // The first wave also fills caches and the allocator's pools, which is no leak.
    if let [(first, from), .., (last, to)] = levels[..] {
        let kib = (to - from) / (last - first) as f64;
        println!("  after the first wave: {kib:+.2} KiB a finished game");
    }
    soak::judge(&visits, &soak::settled_export(&deixis, &[&study]).await?)
}

pub fn short_study() -> Study {
    Study::new(Partner::Person, Scoring::Stored, 2, 0.0)
}

/// Returns when all have left, with what each saw.
pub async fn wave(deixis: &Deixis, study: &Study, games: usize) -> Vec<Visit> {
    let mut visits = JoinSet::new();
    for number in 0..2 * games as u32 {
        let visitor = Visitor::new(deixis.process.address, study, Manner::Brisk, rand::random());
        visits.spawn_local(async move {
            sleep(GAP * number).await;
            visitor.visit().await
        });
    }
    visits.join_all().await
}
