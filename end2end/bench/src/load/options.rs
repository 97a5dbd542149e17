//! The benchmark's command line.

use std::{path::PathBuf, time::Duration};

use clap::{ValueEnum, builder::RangedU64ValueParser};

use super::ladder::{RATES, STEPS};
use crate::deixis::Setup;

pub const METHOD: &str = "\
Each workload gets a fresh server on loopback, and every player goes through a study. Only the
limits by address are lifted. Moves follow a timetable, and latency counts from the time that it
gives. A step holds if, at p99, chat and clicks arrive within 100 ms and scores and the model's
answers within 250 ms, and nothing is lost or refused. A step that fails is tried once more.

A click counts as a message. CPU and memory are the server process's own, without PostgreSQL's.

Slowness never fails the command. It fails if the database disagrees with what was acknowledged,
or on a fault at the first step or in a workload that has no steps.";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ValueEnum)]
pub enum Workload {
    /// A 45-character message every 1 to 3 s in each game, with scoring off
    Chat,
    /// Rounds of 10 s between people: two scored descriptions and a click
    Play,
    /// Rounds of 10 s against the model, which speaks in half of the games
    Model,
    /// `chat` in a fixed number of games, at ever more messages a second
    Rate,
    /// Rounds of 10 s in groups of four, who each download their twelve pictures
    Pictures,
    /// Many arrivals in one second, who must each be paired once
    Burst,
    /// `play`, while 200 newcomers a second keep coming past its capacity
    Overload,
    /// The same for `model`
    ModelOverload,
    /// All that a participant downloads but pictures, compressed; it fails past 180 kB
    FirstLoad,
    /// The server's memory after each wave of short games
    Growth,
    /// Chat while the dashboard exports and reports
    Stall,
    /// Import, report, eval and search on copies of colors/en-train.csv, and chat during an import. It needs Python
    Corpus,
    /// The chat workload on a bare relay, which stores nothing
    Relay,
    /// The chat workload on Parlando, the fastest other server for chat experiments
    Parlando,
    /// The rate workload on Parlando
    ParlandoRate,
}

#[derive(clap::Args)]
pub struct Options {
    /// What to run
    #[arg(default_values = ["chat", "play", "model", "rate", "pictures", "burst", "overload", "model-overload", "first-load", "growth", "stall"])]
    pub workloads: Vec<Workload>,
    /// Run the peers first, and print the ratios at the end
    #[arg(long)]
    pub peers: bool,
    /// The numbers of games to try in `chat`, `play`, `model`, `pictures` and the peers, in rising order
    #[arg(long, value_delimiter = ',', default_value = STEPS, value_parser = count(), value_name = "GAMES")]
    pub steps: Vec<usize>,
    /// The messages a second to try in `rate`, in rising order
    #[arg(long, value_delimiter = ',', default_value = RATES, value_parser = count(), value_name = "N")]
    pub rates: Vec<usize>,
    /// How long each step is measured
    #[arg(long, default_value = "15", value_parser = seconds, value_name = "SECONDS")]
    pub window: Duration,
    /// The wait between seating and measuring [default: 2 for chat, 7.5 for whole play]
    #[arg(long, value_parser = seconds, value_name = "SECONDS")]
    pub warm_up: Option<Duration>,
    /// Rounds a game; a game that finishes is replaced
    #[arg(long, default_value_t = 50, value_parser = count(), value_name = "N")]
    pub rounds: usize,
    /// Players in `burst`
    #[arg(long, default_value_t = 1000, value_parser = count(), value_name = "N")]
    pub arrivals: usize,
    /// Games at once in `rate`, `stall` and `corpus`, and in each wave of `growth`
    #[arg(long, default_value_t = 1000, value_parser = count(), value_name = "N")]
    pub games: usize,
    /// Games in all in `growth`
    #[arg(long, default_value_t = 10_000, value_parser = count(), value_name = "N")]
    pub finished: usize,
    /// Messages in `corpus`; the default is 53 copies
    #[arg(long, default_value_t = 1_016_858, value_parser = RangedU64ValueParser::<usize>::from(100..=10_168_580), value_name = "N")]
    pub messages: usize,
    /// An SQLite file, not in use, with a copy of which `stall` starts [default: it plays short games first]
    #[arg(long, value_name = "FILE", requires = "from_study", conflicts_with = "database")]
    pub from: Option<PathBuf>,
    /// The study in that file to export and report on
    #[arg(long, value_name = "ID", requires = "from")]
    pub from_study: Option<String>,
    /// For `pictures`: a folder of 40 or more, as games are told apart by their twelve [default: the built-in figures]
    #[arg(long, value_name = "DIR")]
    pub pictures: Option<PathBuf>,
    /// A folder with colors/en-dev.csv, for real utterances [default: made-up ones]
    #[arg(long, env = "DEIXIS_CORPORA", value_name = "DIR")]
    pub corpora: Option<std::ffi::OsString>,
    /// The program that end2end/bench/parlando/build.sh makes
    #[arg(long, value_name = "PATH")]
    pub parlando_host: Option<PathBuf>,
    #[command(flatten)]
    pub setup: Setup,
}

fn count() -> RangedU64ValueParser<usize> {
    (1..=100_000).into()
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number from 0 to 600")
}
