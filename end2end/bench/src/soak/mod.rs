//! The soak: games go on while the server is killed again and again.

mod check;
mod gallery;
mod table;
#[cfg(test)]
mod tests;
mod visitor;
mod witness;

use std::{cell::Cell, collections::BTreeMap, net::SocketAddr, rc::Rc, time::Duration};

use anyhow::{Result, ensure};
use futures_util::future::join_all;
use rand::{Rng, RngExt, SeedableRng, rngs::ChaCha8Rng};
use tokio::{
    task::JoinSet,
    time::{Instant, sleep},
};

use crate::{
    deixis::{Deixis, Partner, Scoring, Setup, Study},
    export::{Export, Message},
    percentiles::Percentiles,
    process::raise_socket_limit,
};
pub use visitor::{Manner, Visitor};
pub use witness::Visit;
use witness::{Answer, Witness};

pub const METHOD: &str = "\
Scripted participants go through studies of four-round games: a quarter against the model, a quarter
over pictures, an eighth in groups of four, of whom one may leave, and an eighth in round robins of
four. A game that finishes is replaced. The server gets SIGKILL up to 2.5 s after it is ready, or
one time in ten while it starts, and is started again on the same port. Players fetch their
pictures, reconnect and resend what is unacknowledged, as the page does.

The last games then finish, and the export is compared with what each player sent and was shown.
The command fails if a message or click is missing, doubled or out of order, a game resumed
elsewhere, anybody who stayed did not complete, a picture was not served, or a description of a
colour has no score. It then keeps the server's folder.";

/// How long scores that are still missing after the last game are waited for.
const SCORING_GRACE: Duration = Duration::from_secs(15);

#[derive(clap::Args)]
pub struct Options {
    /// How often to kill the server
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(0..=10_000), value_name = "N")]
    kills: u32,
    /// Games at once
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=10_000), value_name = "N")]
    games: u32,
    /// Fixes the waits between kills and the players' dice, though not the machine's timing [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    setup: Setup,
}

/// What the games share.
struct Floor {
    address: SocketAddr,
    seated: Rc<Cell<usize>>,
    is_closing: Cell<bool>,
}

pub async fn run(Options { kills, games, seed, setup }: Options) -> Result<()> {
    ensure!(3 * games as usize <= raise_socket_limit()?, "too many games for `ulimit -Hn`");
    let seed = seed.unwrap_or_else(rand::random);
    println!("{kills} kills under {games} games, with --seed {seed}");
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let [people, model] = [Partner::Person, Partner::Model]
        .map(|partner| Rc::new(Study::new(partner, Scoring::Stored, 4, 0.3)));
    let [pictures, groups] =
        [1, 3].map(|listeners| Rc::new(Study::with_pictures(4, listeners, 0.3)));
    let partners = Rc::new(Study::round_robin(4, 4, 0.3));
    let studies = [&*people, &model, &pictures, &groups, &partners];
    let mut deixis = Deixis::start(&setup, &studies, None).await?;

    let address = deixis.process.address;
    let floor = Rc::new(Floor { address, seated: Rc::default(), is_closing: Cell::new(false) });
    let mut slots = JoinSet::new();
    for slot in 1..=games {
        let (study, players) = match slot % 8 {
            0 | 4 => (&model, 1),
            2 | 6 => (&pictures, 2),
            3 => (&groups, 4),
            7 => (&partners, 4),
            _ => (&people, 2),
        };
        slots.spawn_local(floor.clone().keep_playing(study.clone(), players, rng.next_u64()));
    }

    let verdict = async {
        let (mut restarts, mut seated) = (Vec::new(), 0);
        let mut is_starting = false;
        for kill in 1..=kills {
            let lifetime = if is_starting { 0..300 } else { 100..2500 };
            sleep(Duration::from_millis(rng.random_range(lifetime))).await;
            seated += floor.seated.get();
            let killed = Instant::now();
            deixis.process.crash()?;
            is_starting = kill < kills && rng.random_bool(0.1);
            if !is_starting {
                deixis.process.ready("/healthz").await?;
                restarts.push(killed.elapsed());
            }
            if kill.is_multiple_of(10) {
                eprintln!("{kill} kills so far");
            }
        }
        floor.is_closing.set(true);
        let visits: Vec<_> = slots.join_all().await.into_iter().flatten().collect();
        deixis.process.check_alive()?;
        let export = settled_export(&deixis, &studies).await?;
        println!(
            "  kills: {kills}, with {} players seated on average",
            seated / kills.max(1) as usize
        );
        println!("  from a kill to being ready: {}", Percentiles::new(restarts));
        print_counts(&visits, &export);
        judge(&visits, &export)
    }
    .await;
    if verdict.is_err() {
        deixis.process.folder.disable_cleanup(true);
        println!("  the server's files are in {}", deixis.process.folder.path().display());
    }
    verdict.inspect(|()| println!("  faults: 0"))
}

impl Floor {
    /// People come a game or a group at a time, so that nobody is left without a partner at the end.
    async fn keep_playing(
        self: Rc<Self>,
        study: Rc<Study>,
        players: usize,
        seed: u64,
    ) -> Vec<Visit> {
        let (mut rng, mut visits) = (ChaCha8Rng::seed_from_u64(seed), Vec::<Visit>::new());
        loop {
            let manner = Manner::Patient(self.seated.clone());
            let visit =
                |_| Visitor::new(self.address, &study, manner.clone(), rng.next_u64()).visit();
            visits.extend(join_all((0..players).map(visit)).await);
            // After a fault, new players might only be turned away without end.
            if self.is_closing.get() || visits.iter().any(|visit| !visit.faults.is_empty()) {
                return visits;
            }
        }
    }
}

/// The export, once the model has had time to score what it owes.
pub async fn settled_export(deixis: &Deixis, studies: &[&Study]) -> Result<Export> {
    let began = Instant::now();
    loop {
        let export = deixis.export(studies)?;
        if !export.messages().any(Message::lacks_score) || began.elapsed() > SCORING_GRACE {
            return Ok(export);
        }
        sleep(Duration::from_secs(1)).await;
    }
}

/// Prints the first few faults of each kind, and fails if there is any.
pub fn judge(visits: &[Visit], export: &Export) -> Result<()> {
    let faults = check::check(visits, export).0;
    let mut by_kind = BTreeMap::<_, Vec<_>>::new();
    faults.iter().for_each(|(kind, detail)| by_kind.entry(kind).or_default().push(detail));
    for (kind, details) in by_kind {
        println!("  FAULT {kind:?}: {}", details.len());
        details.iter().take(5).for_each(|detail| println!("    {detail}"));
    }
    ensure!(faults.is_empty(), "{} faults", faults.len());
    Ok(())
}

fn print_counts(visits: &[Visit], export: &Export) {
    let witnesses = || visits.iter().flat_map(|visit| &visit.games);
    let sum = |count: fn(&Witness) -> usize| witnesses().map(count).sum::<usize>();
    let with_model = export.games.iter().filter(|game| game.has_model()).count();
    let with_pictures = export.games.iter().filter(|game| game.has_pictures()).count();
    let in_groups = export.games.iter().filter(|game| game.seats.len() > 2).count();
    let pairings = export.games.iter().filter(|game| game.legs() > 1).count();
    println!(
        "  games: {}, of which {with_model} against the model, {with_pictures} over pictures, \
         {in_groups} in groups and {pairings} in round robins",
        export.games.len()
    );
    let (players, resumes) = (visits.len(), sum(|witness| witness.resumes.len()));
    let left = sum(|witness| witness.left.into());
    println!(
        "  players: {players}, who took their seats again {resumes} times; {left} left a group"
    );
    let actions = || witnesses().flat_map(|witness| &witness.actions);
    let [acknowledged, refused, unanswered] =
        [Answer::Acknowledged, Answer::Refused, Answer::Awaited]
            .map(|answer| actions().filter(|action| action.answer == answer).count());
    println!(
        "  their messages and clicks: {acknowledged} acknowledged, {refused} too late for their round, \
         {unanswered} overtaken by the game's end; {} resendings",
        sum(|witness| witness.resent)
    );
    let by_people: usize = export.games.iter().map(|game| game.moves_by_people()).sum();
    let (messages, clicks) =
        (export.messages().count(), export.rounds().flat_map(|round| round.clicks()).count());
    println!("  stored: {messages} messages and {clicks} clicks, of which {by_people} by people");
    let scored = export.messages().filter(|said| said.is_description() && said.score.is_some());
    println!("  descriptions scored: {}", scored.count());
}
