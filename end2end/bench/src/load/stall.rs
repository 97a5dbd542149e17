//! Chat before, and while, the researcher downloads exports and opens the report.

use std::{
    rc::Rc,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};

use super::{
    Options,
    arrival::Entrance,
    chat::Dialect,
    crowd::{Crowd, Traffic},
    growth,
    ladder::check_stored,
    step::Rig,
};
use crate::{
    deixis::{Deixis, Partner, Scoring, Study},
    http,
    percentiles::Percentiles,
    soak,
    texts::Texts,
};

/// Between one request and the next, so that a quick answer does not make a flood.
const BREATH: Duration = Duration::from_millis(250);
const LONGEST_REQUEST: Duration = Duration::from_secs(600);

pub async fn run(options: &Options, texts: &Rc<Texts>) -> Result<()> {
    let (live, past) =
        (Study::new(Partner::Person, Scoring::Off, options.rounds, 0.0), growth::short_study());
    let began = Instant::now();
    let mut deixis =
        Deixis::start(&options.setup, &[&live, &past], options.from.as_deref()).await?;
    if options.from.is_some() {
        println!("  copied the database and started in {:.1} s", began.elapsed().as_secs_f64());
    } else {
        // Chat has no clicks, so it would give a report nothing to work on.
        let visits = growth::wave(&deixis, &past, options.games).await;
        soak::judge(&visits, &soak::settled_export(&deixis, &[&past]).await?)?;
    }
    let study = options.from_study.as_ref().unwrap_or(&past.id);

    let entrance = Entrance::Deixis { address: deixis.process.address, study: live.id.clone() };
    let crowd = Crowd::new(Traffic::Chat(Dialect::Deixis), entrance, texts);
    let rig = Rig::new(crowd.clone(), &deixis.process, options)?;
    println!("  With the dashboard idle");
    rig.step(options.games).await?;
    println!("  With an export and a report always under way");
    let (cookie, stop) = (sign_in(&deixis)?, Arc::new(AtomicBool::new(false)));
    let pages = [("export", "download?format=jsonl&people=true&model=true"), ("report", "report")];
    let readers = pages.map(|(name, page)| {
        let url = format!("http://{}/admin/study/{study}/{page}", deixis.process.address);
        (name, keep_fetching(url, cookie.clone(), stop.clone()))
    });
    let step = rig.step(options.games).await;
    stop.store(true, Ordering::Relaxed);
    for (name, reader) in readers {
        // Joining at once would block the players' thread.
        while !reader.is_finished() {
            tokio::time::sleep(BREATH).await;
        }
        let fetched = reader.join().expect("a reader does not panic");
        let (times, bytes) = fetched.with_context(|| format!("the {name} failed"))?;
        println!("    {name}  {}; {:.0} kB", Percentiles::new(times), bytes as f64 / 1e3);
    }
    check_stored(&crowd, &mut deixis, &live).await?;
    ensure!(step?.reading.is_sound(), "chat had faults");
    Ok(())
}

pub fn sign_in(deixis: &Deixis) -> Result<String> {
    let origin = format!("http://{}", deixis.process.address);
    let request = http::agent(LONGEST_REQUEST).post(format!("{origin}/admin/sign-in"));
    let request = request.header("origin", &origin);
    http::cookie(&request.send_form([("secret", &deixis.admin_secret)])?)
}

/// The thread returns how long each request took, and the size of the last answer.
fn keep_fetching(
    url: String,
    cookie: String,
    stop: Arc<AtomicBool>,
) -> JoinHandle<Result<(Vec<Duration>, u64)>> {
    thread::spawn(move || {
        let (agent, mut times) = (http::agent(LONGEST_REQUEST), Vec::new());
        loop {
            let began = Instant::now();
            let bytes = http::length(agent.get(&url).header("cookie", &cookie).call()?)?;
            times.push(began.elapsed());
            thread::sleep(BREATH);
            if stop.load(Ordering::Relaxed) {
                return Ok((times, bytes));
            }
        }
    })
}
