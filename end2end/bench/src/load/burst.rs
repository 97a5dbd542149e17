//! A crowd that arrives within one second, and hurries through to its seats.

use std::{collections::HashSet, time::Duration};

use anyhow::{Context, Result, ensure};
use tokio::{
    task::JoinSet,
    time::{Instant, sleep_until, timeout},
};

use super::{Options, arrival::enrol, crowd::Traffic};
use crate::{
    deixis::{Deixis, Partner, Scoring, Study},
    percentiles::Percentiles,
    protocol::{Role, palette},
};

const SPAN: Duration = Duration::from_secs(1);
const GIVE_UP: Duration = Duration::from_secs(60);

pub async fn run(options: &Options) -> Result<()> {
    let arrivals = options.arrivals;
    let study = Study::new(Partner::Person, Scoring::Stored, options.rounds, 0.0);
    let mut deixis = Deixis::start(&options.setup, &[&study], None).await?;
    let (start, mut visits) = (Instant::now(), JoinSet::new());
    for number in 0..arrivals {
        let due = start + SPAN.mul_f64(number as f64 / arrivals as f64);
        let (address, study) = (deixis.process.address, study.id.clone());
        visits.spawn_local(async move {
            sleep_until(due).await;
            let late = due.elapsed();
            let player = timeout(GIVE_UP, enrol(address, &study, Traffic::People))
                .await
                .context("never seated")??;
            anyhow::Ok((player, (late, due.elapsed())))
        });
    }
    let (mut seated, mut failures) = (Vec::new(), Vec::new());
    for visit in visits.join_all().await {
        visit.map_or_else(|error| failures.push(error), |seat| seated.push(seat));
    }
    let (late, waits) = seated.iter().map(|(_, times)| *times).unzip();
    println!("  {arrivals} arrivals in one second: {} seated", seated.len());
    println!("    from arrival to a seat  {}", Percentiles::new(waits));
    println!("    the client's lateness   {}", Percentiles::new(late));
    ensure!(failures.is_empty(), "{} got no seat; the first: {:#}", failures.len(), failures[0]);

    deixis.process.kill();
    let export = deixis.export(&[&study])?;
    let firsts = || export.games.iter().filter_map(|game| game.rounds.first());
    let people: HashSet<_> = firsts().flat_map(|round| &round.players).collect();
    let (games, people) = (export.games.len(), people.len());
    println!("  stored: {games} games, with {people} different people");
    ensure!((2 * games, people) == (arrivals, arrivals), "not everybody was paired exactly once");
    let taken: HashSet<_> = seated.iter().map(|(seat, _)| (seat.game.clone(), seat.role)).collect();
    let names = firsts().map(|round| format!("{:?}", palette(&round.referents)));
    let stored = names.flat_map(|game| [(game.clone(), Role::Speaker), (game, Role::Listener)]);
    ensure!(taken == stored.collect(), "the seats that were shown are not those stored");
    println!("  all were paired once, and none was refused");
    Ok(())
}
