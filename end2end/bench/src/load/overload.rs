//! Newcomers who keep coming, faster than the server can take them, while its games are timed.

use std::{rc::Rc, time::Duration};

use anyhow::{Result, ensure};
use tokio::time::{Instant, interval, sleep};

use super::{crowd::Crowd, step::Rig};

const EVERY: Duration = Duration::from_millis(10);
const ARRIVALS_A_SECOND: usize = 200;
const LONGEST_FILLING: Duration = Duration::from_secs(240);
/// In a row, so that a load that creeps up would show.
const WINDOWS: usize = 3;

/// A server that could hold all of this client's `sockets` would never turn anybody away.
pub fn most_players(sockets: usize) -> usize {
    sockets - sockets / 50
}

/// `sockets` is the most that this client can open.
pub async fn run(rig: &Rig<'_>, sockets: usize) -> Result<()> {
    let (crowd, began) = (&rig.crowd, Instant::now());
    let watch = async {
        while crowd.turned_away() == 0 {
            ensure!(began.elapsed() < LONGEST_FILLING, "nobody was turned away");
            sleep(EVERY).await;
        }
        let (seconds, games) = (began.elapsed().as_secs_f64(), crowd.playing());
        println!("  the first was turned away after {seconds:.0} s, when {games} games had begun");
        println!("  {} sockets were open, of {sockets} that the open files allow", crowd.players());
        println!("  {WINDOWS} windows in a row follow, while newcomers keep coming");
        rig.warm_up().await;
        let mut held = 0;
        for _ in 0..WINDOWS {
            let step = rig.measure(crowd.playing(), None).await?;
            println!(
                "    {} turned away so far, {} waiting",
                crowd.turned_away(),
                crowd.arriving()
            );
            ensure!(step.reading.is_sound(), "the games in play had faults");
            held += usize::from(step.reading.holds());
        }
        println!("  past capacity, the games in play held in {held} of {WINDOWS} windows");
        Ok(())
    };
    tokio::select! {
        watched = watch => watched,
        () = keep_coming(crowd, sockets) => unreachable!("they never stop"),
    }
}

async fn keep_coming(crowd: &Rc<Crowd>, sockets: usize) {
    let (mut ticks, mut is_short) = (interval(EVERY), false);
    let at_once = (ARRIVALS_A_SECOND as f64 * EVERY.as_secs_f64()) as usize;
    crowd.rush();
    loop {
        ticks.tick().await;
        if crowd.players() + at_once <= sockets {
            crowd.invite(at_once);
        } else if !std::mem::replace(&mut is_short, true) {
            println!("  the limit on open files holds some newcomers back (see `ulimit -Hn`)");
        }
    }
}
