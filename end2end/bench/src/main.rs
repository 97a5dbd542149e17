//! An outside client of Deixis. It knows only the server's command line, protocol and export.

mod deixis;
mod export;
mod http;
mod load;
mod peers;
mod percentiles;
mod process;
mod protocol;
mod soak;
mod socket;
mod texts;
mod usage;

use std::net::SocketAddr;

use anyhow::{Result, bail};
use clap::Parser;
use tokio::{
    runtime,
    signal::unix::{SignalKind, signal},
    task::LocalSet,
};

#[derive(Parser)]
#[command(about)]
enum Command {
    /// Measure how much load the server holds
    #[command(after_long_help = load::METHOD)]
    Bench(Box<load::Options>),
    /// Kill the server during play, then check its database against what the players saw
    #[command(after_long_help = soak::METHOD)]
    Soak(soak::Options),
    #[command(hide = true)]
    Relay { address: SocketAddr },
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Bench(options) => on_one_thread(load::run(*options)),
        Command::Soak(options) => on_one_thread(soak::run(options)),
        Command::Relay { address } => peers::relay::serve(address),
    }
}

/// One thread leaves the most CPU to the server. A signal drops `work`, which ends its server.
fn on_one_thread(work: impl Future<Output = Result<()>>) -> Result<()> {
    let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
    LocalSet::new().block_on(&runtime, async {
        let mut terminate = signal(SignalKind::terminate())?;
        tokio::select! {
            outcome = work => outcome,
            _ = tokio::signal::ctrl_c() => bail!("interrupted"),
            _ = terminate.recv() => bail!("terminated"),
        }
    })
}
