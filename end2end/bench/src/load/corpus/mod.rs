//! The researcher's big jobs, at a tenth of the size and in full, against a plain load of the same file.

mod copies;
mod cost;

use std::{
    path::Path,
    rc::Rc,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use tokio::task::spawn_blocking;

use super::{
    Options,
    arrival::Entrance,
    chat::Dialect,
    crowd::{Crowd, Traffic},
    ladder::check_stored,
    stall::sign_in,
    step::Rig,
};
use crate::{
    deixis::{Deixis, Partner, Scoring, Study},
    http,
    percentiles::Percentiles,
    texts::Texts,
};
use cost::Cost;

const FILE: &str = "corpus.csv";
const IMPORT: &[&str] = &["import", FILE];
/// Each with its target of memory in MB, if it has targets in full size.
const JOBS: [(&[&str], Option<f64>); 3] = [
    (IMPORT, Some(100.0)),
    (&["report", "--study", "imported", "--output", "report.html"], Some(300.0)),
    (&["eval", FILE], None),
];
/// None is in the corpus.
const ABSENT: [&str; 4] = ["xylophone", "kiwi quiz", "зелёный", "绿色"];
const SEARCHES: usize = 5;

/// A plain load's, and then those of [`JOBS`].
type Costs = (Cost, Vec<Cost>);

pub async fn run(options: &Options, texts: &Rc<Texts>) -> Result<()> {
    let tenth = measure(options, options.messages / 10).await?;
    let full = measure(options, options.messages).await?;
    chat_during_import(options, texts).await?;
    print_ratios(&tenth, &full);
    Ok(())
}

async fn measure(options: &Options, messages: usize) -> Result<Costs> {
    println!("  {messages} messages");
    let deixis = start(options, &[], messages).await?;
    let plain = Cost::of(cost::plain_load(deixis.process.folder.path(), FILE))?;
    println!("    {:<10} {plain}", "plain load");
    let mut costs = Vec::new();
    for (arguments, _) in JOBS {
        let command = deixis.command(arguments);
        let cost = spawn_blocking(|| Cost::of(command)).await??;
        println!("    {:<10} {cost}", arguments[0]);
        costs.push(cost);
    }
    let (agent, cookie) = (http::agent(Duration::from_secs(600)), sign_in(&deixis)?);
    let search = |words: &str| {
        let url = format!("http://{}/admin/study/imported/search", deixis.process.address);
        let (request, began) = (agent.get(url).query("q", words), Instant::now());
        let page = request.header("cookie", &cookie).call()?.body_mut().read_to_string()?;
        anyhow::Ok((began.elapsed(), !page.contains("No message has that")))
    };
    for words in ABSENT {
        let answers = (0..SEARCHES).map(|_| search(words)).collect::<Result<Vec<_>>>()?;
        ensure!(answers.iter().all(|(_, found)| !found), "a search found {words}");
        let median = Percentiles::new(answers.iter().map(|(took, _)| *took).collect()).at(50);
        println!("    search     {:.2} s to find nothing for {words}", median.as_secs_f64());
    }
    let (took, found) = search("green")?;
    ensure!(found, "a search found no green");
    println!("    search     {:.2} s to find every green", took.as_secs_f64());
    Ok((plain, costs))
}

/// A server with the file in its folder.
async fn start(options: &Options, studies: &[&Study], messages: usize) -> Result<Deixis> {
    let deixis = Deixis::start(&options.setup, studies, None).await?;
    let corpora = options.corpora.as_ref().filter(|folder| !folder.is_empty()).map(Path::new);
    copies::write(corpora, messages, &deixis.process.folder.path().join(FILE))?;
    Ok(deixis)
}

async fn chat_during_import(options: &Options, texts: &Rc<Texts>) -> Result<()> {
    let live = Study::new(Partner::Person, Scoring::Off, options.rounds, 0.0);
    let mut deixis = start(options, &[&live], options.messages).await?;
    let entrance = Entrance::Deixis { address: deixis.process.address, study: live.id.clone() };
    let crowd = Crowd::new(Traffic::Chat(Dialect::Deixis), entrance, texts);
    let rig = Rig::new(crowd.clone(), &deixis.process, options)?;
    println!("  Chat with no import");
    let mut is_sound = rig.step(options.games).await?.reading.is_sound();
    println!("  Chat until an import has ended");
    let command = deixis.command(IMPORT);
    let import = spawn_blocking(|| Cost::of(command));
    while !import.is_finished() {
        is_sound &= rig.measure(options.games, None).await?.reading.is_sound();
    }
    println!("    {:<10} {}", "import", import.await??);
    check_stored(&crowd, &mut deixis, &live).await?;
    ensure!(is_sound, "chat had faults");
    Ok(())
}

fn print_ratios((_, tenth): &Costs, (plain, full): &Costs) {
    println!("\n| | Measured | Target | Met |\n|---|---|---|---|");
    for (((arguments, memory), tenth), full) in JOBS.iter().zip(tenth).zip(full) {
        let row = |what: &str, value: f64, most: f64| {
            let met = if value <= most { "yes" } else { "no" };
            println!("| `{}`, {what} | {value:.1} | ≤ {most} | {met} |", arguments[0]);
        };
        if let Some(memory) = *memory {
            row("CPU over a plain load's", full.cpu_seconds / plain.cpu_seconds, 6.0);
            row("MB", full.megabytes, memory);
        }
        row("CPU over that at a tenth", full.cpu_seconds / tenth.cpu_seconds, 12.0);
        row("memory over that at a tenth", full.megabytes / tenth.megabytes, 2.0);
    }
}
