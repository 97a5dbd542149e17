//! The benchmark: runs each workload on a server of its own.

mod arrival;
mod burst;
mod chat;
mod corpus;
mod crowd;
mod disk;
mod first_load;
mod group;
mod growth;
mod ladder;
mod meter;
mod options;
mod overload;
mod play;
mod ratios;
mod script;
mod stall;
mod step;

use std::{cell::Cell, collections::HashMap, rc::Rc, thread};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use crate::{
    deixis::{Deixis, Partner, Scoring, Setup, Study},
    peers::{parlando::Parlando, relay},
    percentiles::millis,
    process::{Process, raise_socket_limit},
    texts::Texts,
};
use arrival::Entrance;
use chat::Dialect;
use crowd::{Crowd, Traffic};
use ladder::{Ladder, check_stored};
use options::Workload;
pub use options::{METHOD, Options};
use step::Rig;

struct Bench {
    options: Options,
    texts: Rc<Texts>,
    sockets: usize,
}

pub async fn run(options: Options) -> Result<()> {
    ensure!(options.steps.is_sorted(), "--steps must rise");
    ensure!(options.rates.is_sorted(), "--rates must rise");
    ensure!(!options.window.is_zero(), "--window must be longer than 0 s");
    ensure!(
        options.arrivals.is_multiple_of(2),
        "--arrivals must be even, so that all can be paired"
    );
    let (texts, source) = match options.corpora.as_ref().filter(|folder| !folder.is_empty()) {
        Some(folder) => (Texts::from_corpora(folder.as_ref())?, "real"),
        None => (Texts::made_up(), "made-up"),
    };
    let database = if options.setup.has_own_database() { "SQLite" } else { "the given database" };
    let (cores, sockets) = (thread::available_parallelism()?, raise_socket_limit()?);
    let keeps_games = [
        Workload::Rate,
        Workload::ParlandoRate,
        Workload::Growth,
        Workload::Stall,
        Workload::Corpus,
    ];
    ensure!(
        2 * options.games <= sockets
            || !options.workloads.iter().any(|one| keeps_games.contains(one)),
        "the limit on open files allows {} games; lower --games, or raise `ulimit -Hn`",
        sockets / 2
    );
    println!("{cores} cores, up to {sockets} sockets, {database}, {source} utterances");
    let sync = disk::sync_time(&options.setup)?;
    println!("A sync takes {:.2} ms", millis(sync));

    let rate = options.workloads.contains(&Workload::Rate).then_some(Workload::ParlandoRate);
    // The machine's speed drifts, so the relay runs just before `chat`.
    let peers = rate.into_iter().chain([Workload::Parlando, Workload::Relay]);
    let peers = peers.filter(|peer| options.peers && !options.workloads.contains(peer));
    let workloads: Vec<_> = peers.chain(options.workloads.iter().copied()).collect();
    let bench = Bench { options, texts: Rc::new(texts), sockets };
    let (mut ladders, mut failed) = (HashMap::new(), Vec::new());
    for workload in workloads {
        let name = workload.to_possible_value().expect("none is hidden").get_name().to_owned();
        println!("\n{name}");
        // A long run is worth finishing for the sake of its other workloads.
        match bench.run(workload).await {
            Ok(ladder) => ladders.extend(ladder.map(|ladder| (workload, ladder))),
            Err(error) => {
                println!("  FAILED: {error:#}");
                failed.push(name);
            }
        }
    }
    ratios::print(&ladders, sync);
    ensure!(failed.is_empty(), "{} failed", failed.join(", "));
    Ok(())
}

impl Bench {
    async fn run(&self, workload: Workload) -> Result<Option<Ladder>> {
        let Options { setup, finished, games, .. } = &self.options;
        match workload {
            Workload::Chat | Workload::Rate => {
                self.deixis(workload, Traffic::Chat(Dialect::Deixis)).await.map(Some)
            }
            Workload::Play => self.deixis(workload, Traffic::People).await.map(Some),
            Workload::Model => self.deixis(workload, Traffic::Model).await.map(Some),
            Workload::Pictures => self.deixis(workload, Traffic::Groups).await.map(Some),
            Workload::Burst => burst::run(&self.options).await.map(|()| None),
            Workload::Overload => self.overload(Traffic::People).await.map(|()| None),
            Workload::ModelOverload => self.overload(Traffic::Model).await.map(|()| None),
            Workload::FirstLoad => first_load::run(setup).await.map(|()| None),
            Workload::Growth => growth::run(setup, *finished, *games).await.map(|()| None),
            Workload::Stall => stall::run(&self.options, &self.texts).await.map(|()| None),
            Workload::Corpus => corpus::run(&self.options, &self.texts).await.map(|()| None),
            Workload::Relay => {
                let process = relay::start(setup.folder()?).await?;
                let entrance = Entrance::Relay { address: process.address, arrivals: Cell::new(0) };
                self.peer(workload, Dialect::Relay, entrance, process).await.map(Some)
            }
            Workload::Parlando | Workload::ParlandoRate => {
                let host = self.options.parlando_host.as_ref().context("give --parlando-host")?;
                let host = host.canonicalize().with_context(|| format!("no {}", host.display()))?;
                let (parlando, process) = Parlando::start(&host, setup.folder()?).await?;
                self.peer(workload, Dialect::Parlando, Entrance::Parlando(parlando), process)
                    .await
                    .map(Some)
            }
        }
    }

    async fn deixis(&self, workload: Workload, traffic: Traffic) -> Result<Ladder> {
        let (mut deixis, study, crowd) = self.start(&self.options.setup, traffic).await?;
        let ladder = self.climb(workload, &crowd, &deixis.process).await;
        if traffic == Traffic::Groups {
            group::print_download(&crowd);
        }
        let stored = check_stored(&crowd, &mut deixis, &study).await;
        ladder.and_then(|ladder| stored.map(|()| ladder))
    }

    async fn overload(&self, traffic: Traffic) -> Result<()> {
        let mut setup = self.options.setup.clone();
        setup.most_players = Some(overload::most_players(self.sockets));
        let (mut deixis, study, crowd) = self.start(&setup, traffic).await?;
        let rig = Rig::new(crowd.clone(), &deixis.process, &self.options)?;
        let outcome = overload::run(&rig, self.sockets).await;
        outcome.and(check_stored(&crowd, &mut deixis, &study).await)
    }

    async fn start(&self, setup: &Setup, traffic: Traffic) -> Result<(Deixis, Study, Rc<Crowd>)> {
        let (Options { rounds, pictures, .. }, pause) = (&self.options, play::PAUSE_SECONDS);
        let study = match traffic {
            Traffic::Chat(_) => Study::new(Partner::Person, Scoring::Off, *rounds, 0.0),
            // A score that is shown can be timed from outside, with its commit and delivery.
            Traffic::People => Study::new(Partner::Person, Scoring::Shown, *rounds, pause),
            Traffic::Model => Study::new(Partner::Model, Scoring::Stored, *rounds, pause),
            Traffic::Groups => {
                Study::of_groups(group::PLAYERS, group::PICTURES, pictures.as_deref(), pause)?
            }
        };
        let deixis = Deixis::start(setup, &[&study], None).await?;
        let entrance =
            Entrance::Deixis { address: deixis.process.address, study: study.id.clone() };
        Ok((deixis, study, Crowd::new(traffic, entrance, &self.texts)))
    }

    async fn peer(
        &self,
        workload: Workload,
        dialect: Dialect,
        entrance: Entrance,
        mut server: Process,
    ) -> Result<Ladder> {
        let crowd = Crowd::new(Traffic::Chat(dialect), entrance, &self.texts);
        let ladder = self.climb(workload, &crowd, &server).await;
        server.kill();
        crowd.disperse().await;
        ladder
    }

    async fn climb(
        &self,
        workload: Workload,
        crowd: &Rc<Crowd>,
        server: &Process,
    ) -> Result<Ladder> {
        let rig = Rig::new(crowd.clone(), server, &self.options)?;
        let Options { steps, rates, games, .. } = &self.options;
        let ladder = match workload {
            Workload::Rate | Workload::ParlandoRate => Ladder::quicken(&rig, *games, rates).await?,
            _ => Ladder::climb(&rig, steps, self.sockets).await?,
        };
        println!("  {ladder}");
        let is_sound = ladder.steps.first().is_some_and(|step| step.reading.is_sound());
        ensure!(is_sound, "the first step had faults, or measured nothing");
        Ok(ladder)
    }
}
