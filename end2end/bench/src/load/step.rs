//! One measurement at one load.

use std::{fmt, rc::Rc, time::Duration};

use anyhow::Result;
use tokio::time::{Instant, sleep, sleep_until};

use super::{Options, crowd::Crowd, meter::Reading};
use crate::{percentiles::millis, process::Process, usage::Usage};

/// What has not arrived this long after the window is lost.
const GRACE: Duration = Duration::from_secs(5);
/// Past either of these, a slow step says more about the load client than about the server.
const CLIENT_LATE: Duration = Duration::from_millis(25);
const CLIENT_BUSY: f64 = 0.85;

pub struct Step {
    pub games: usize,
    pub reading: Reading,
    pub cpu_micros_a_message: f64,
    pub kib_a_player: f64,
    /// Messages a second.
    pub rate: f64,
    seating: Option<Duration>,
    server_cores: f64,
    client_cores: f64,
}

/// A server under load.
pub struct Rig<'a> {
    pub crowd: Rc<Crowd>,
    process: &'a Process,
    options: &'a Options,
    /// Before the first player.
    idle: Usage,
}

impl<'a> Rig<'a> {
    pub fn new(crowd: Rc<Crowd>, process: &'a Process, options: &'a Options) -> Result<Self> {
        Ok(Self { crowd, process, options, idle: process.usage()? })
    }

    /// Brings the load up to `games`, and prints what a window at that load shows.
    pub async fn step(&self, games: usize) -> Result<Step> {
        let seating = self.seat(games).await;
        self.warm_up().await;
        self.measure(games, Some(seating)).await
    }

    /// Returns how long it took.
    pub async fn seat(&self, games: usize) -> Duration {
        let began = Instant::now();
        let playing = self.crowd.grow(games).await;
        if playing < games {
            self.crowd.meter().fault(format!("only {playing} games began"));
        }
        began.elapsed()
    }

    pub async fn warm_up(&self) {
        sleep(self.options.warm_up.unwrap_or(self.crowd.traffic.warm_up())).await;
    }

    /// Prints what a window at the present load shows.
    pub async fn measure(&self, games: usize, seating: Option<Duration>) -> Result<Step> {
        let (crowd, window) = (&self.crowd, self.options.window);
        let usage = || anyhow::Ok((self.process.usage()?, Usage::of(std::process::id())?));
        let ((server_before, client_before), start) = (usage()?, Instant::now());
        crowd.meter().open(start..start + window);
        sleep_until(start + window).await;
        let ((server, client), elapsed) = (usage()?, start.elapsed());
        // At least one pause, in which a late client sends what was due.
        loop {
            sleep(Duration::from_millis(200)).await;
            if crowd.meter().is_settled() || start.elapsed() > elapsed + GRACE {
                break;
            }
        }

        let reading = crowd.meter().close();
        let rate = reading.sent as f64 / window.as_secs_f64();
        let server_cores = (server.cpu - server_before.cpu).div_duration_f64(elapsed);
        let grown = server.resident_kib as f64 - self.idle.resident_kib as f64;
        let step = Step {
            games,
            reading,
            cpu_micros_a_message: server_cores * 1e6 / rate,
            kib_a_player: grown / crowd.players() as f64,
            seating,
            rate,
            server_cores,
            client_cores: (client.cpu - client_before.cpu).div_duration_f64(elapsed),
        };
        print!("{step}");
        Ok(step)
    }
}

impl Step {
    pub fn client_was_limit(&self) -> bool {
        !self.reading.holds()
            && (self.reading.lateness.at(99) > CLIENT_LATE || self.client_cores > CLIENT_BUSY)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let verdict = if self.reading.holds() { "held" } else { "NOT HELD" };
        let Self { games, rate, cpu_micros_a_message: cpu, kib_a_player: kib, .. } = self;
        let seating = self.seating.map(|time| format!("; seated in {:.1} s", time.as_secs_f64()));
        let seating = seating.unwrap_or_default();
        writeln!(f, "  {games} games: {verdict} ({rate:.0} messages a second{seating})")?;
        for (wait, times) in &self.reading.waits {
            writeln!(f, "    {:<7} {times}", wait.name())?;
        }
        let cores = self.server_cores;
        let cpu =
            if cpu.is_finite() { format!("{cpu:.0} µs a message") } else { "no message".into() };
        writeln!(f, "    server  {cores:.2} cores, {cpu}, {kib:.1} KiB a player")?;
        let (cores, late) = (self.client_cores, millis(self.reading.lateness.at(99)));
        writeln!(f, "    client  {cores:.2} cores, sent {late:.1} ms late at p99")?;
        for (fault, count) in &self.reading.faults {
            writeln!(f, "    FAULT   {count} × {fault}")?;
        }
        if self.client_was_limit() {
            writeln!(
                f,
                "    The load client was short of CPU, so the server alone may hold more."
            )?;
        }
        Ok(())
    }
}
