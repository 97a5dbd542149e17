use deixis_engine::{
    names::by_name,
    study::Retention,
    time::{Millis, SECOND},
};
use deixis_model::Style;
use deixis_tasks::reference::{self, demo};

/// The demo's flags.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "The demo")]
pub struct Options {
    /// Rounds in a game
    #[arg(long, env = "DEIXIS_ROUNDS", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=1000))]
    rounds: u16,
    /// Milliseconds of feedback after each click
    #[arg(long, env = "DEIXIS_FEEDBACK_MS", default_value_t = 3000, value_name = "MS", value_parser = clap::value_parser!(Millis).range(0..=60_000))]
    feedback_ms: Millis,
    /// Seconds that a stranger may keep the other waiting for a move
    #[arg(long, env = "DEIXIS_IDLE_SECONDS", default_value_t = 60, value_name = "SECONDS", value_parser = clap::value_parser!(Millis).range(1..=3600))]
    idle_seconds: Millis,
    /// How fast the model plays
    #[arg(long, env = "DEIXIS_PACE", value_enum, default_value_t)]
    pace: Pace,
    /// How the model speaks: `clear` reasons about the listener, `plain` samples as people talk
    #[arg(long, env = "DEIXIS_STYLE", default_value = "clear", value_parser = by_name::<Style>)]
    style: Style,
    /// Makes the model say the same of the same colours [default: a new seed for each game]
    #[arg(long, env = "DEIXIS_SEED")]
    seed: Option<u64>,
    /// Erase its chat, and stages, for good after so many days [default: never]
    #[arg(long, env = "DEIXIS_ERASE_DEMO_AFTER_DAYS", value_name = "DAYS", value_parser = clap::value_parser!(i64).range(0..=Retention::MOST_DAYS))]
    erase_demo_after_days: Option<i64>,
}

impl Options {
    /// The demo has no ids to erase.
    pub fn retention(&self) -> Retention {
        Retention { ids_after_days: None, text_after_days: self.erase_demo_after_days }
    }
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Pace {
    /// Answers at once
    Instant,
    /// Takes a person's time to look, type and click
    #[default]
    Human,
}

impl From<Options> for demo::Options {
    fn from(options: Options) -> Self {
        let Options { rounds, feedback_ms, idle_seconds, pace, style, seed, .. } = options;
        let pace = match pace {
            Pace::Instant => reference::Pace::Instant,
            Pace::Human => reference::Pace::Human,
        };
        Self {
            rounds: rounds.into(),
            feedback_ms,
            idle_ms: idle_seconds * SECOND,
            pace,
            style,
            seed,
        }
    }
}
