//! Steps the load up on one running server until it no longer holds.

use std::fmt;

use anyhow::{Result, ensure};

use super::{
    crowd::Crowd,
    step::{Rig, Step},
};
use crate::deixis::{Deixis, Study};

/// A step of a tenth to a fifth wherever a limit is likely. Latency is compared at 50, and costs at 1,000.
pub const STEPS: &str = "50,250,500,750,1000,1250,1500,1750,2000,2400,2900,3500,4200,5000,6000,7000,8300,10000,12000,14000,16000";
pub const RATES: &str = "500,750,1000,1250,1500,1750,2000,2500,3200,4000,5000,6300,8000,10000,12000,14000,16000,18000,20000,24000";

pub struct Ladder {
    /// The last try at each load.
    pub steps: Vec<Step>,
    limit: Limit,
}

#[derive(Clone, Copy, PartialEq)]
enum Limit {
    Server,
    Client,
    OpenFiles,
    LastStep,
}

impl Ladder {
    /// Adds games.
    pub async fn climb(rig: &Rig<'_>, loads: &[usize], sockets: usize) -> Result<Self> {
        let most = sockets / rig.crowd.traffic.players_a_game();
        Self::take(loads, most, async |games| rig.step(games).await).await
    }

    /// Keeps so many games, and raises their messages a second.
    pub async fn quicken(rig: &Rig<'_>, games: usize, rates: &[usize]) -> Result<Self> {
        rig.seat(games).await;
        let step = async |rate| {
            rig.crowd.quicken(games, rate);
            rig.warm_up().await;
            rig.measure(games, None).await
        };
        Self::take(rates, usize::MAX, step).await
    }

    async fn take(
        loads: &[usize],
        most: usize,
        try_at: impl AsyncFn(usize) -> Result<Step>,
    ) -> Result<Self> {
        let mut steps = Vec::new();
        for &load in loads {
            let mut step = try_at(load.min(most)).await?;
            if !step.reading.holds() {
                step = try_at(load.min(most)).await?;
            }
            let limit = match step.reading.holds() {
                false if step.client_was_limit() => Some(Limit::Client),
                false => Some(Limit::Server),
                true => (load >= most).then_some(Limit::OpenFiles),
            };
            steps.push(step);
            if let Some(limit) = limit {
                return Ok(Self { steps, limit });
            }
        }
        Ok(Self { steps, limit: Limit::LastStep })
    }

    /// The games of the last step that held.
    pub fn games(&self) -> f64 {
        self.held().map_or(0.0, |step| step.games as f64)
    }

    /// Its messages a second, as measured.
    pub fn rate(&self) -> f64 {
        self.held().map_or(0.0, |step| step.rate)
    }

    fn held(&self) -> Option<&Step> {
        self.steps.iter().rfind(|step| step.reading.holds())
    }

    /// The step with so many games, unless it had faults: an overloaded server's backlog would count as its cost.
    pub fn at(&self, games: usize) -> Option<&Step> {
        self.steps.iter().find(|step| step.games == games && step.reading.is_sound())
    }

    /// Whether something other than the server stopped the climb.
    pub fn is_lower_bound(&self) -> bool {
        self.limit != Limit::Server
    }
}

impl fmt::Display for Ladder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let why = match self.limit {
            Limit::Server => "the next step failed twice",
            Limit::Client => "the load client was short of CPU at the next step",
            Limit::OpenFiles => "the limit on open files allows no more (see `ulimit -Hn`)",
            Limit::LastStep => "no more were tried",
        };
        write!(f, "{} games held, at {:.0} messages a second; {why}", self.games(), self.rate())
    }
}

/// Kills the server, and then counts what it had stored.
pub async fn check_stored(crowd: &Crowd, deixis: &mut Deixis, study: &Study) -> Result<()> {
    crowd.hush().await;
    deixis.process.kill();
    crowd.disperse().await;
    let stored = deixis.export(&[study])?.games.iter().map(|game| game.moves_by_people()).sum();
    let meter = crowd.meter();
    let (sent, acknowledged) = (meter.sent, meter.acknowledged);
    println!("  messages and clicks: {sent} sent, {acknowledged} acknowledged, {stored} stored");
    ensure!((acknowledged..=sent).contains(&stored), "the database has lost or doubled some");
    Ok(())
}
