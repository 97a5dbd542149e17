//! Steps the load up on one running server until it no longer holds.

use std::fmt;

use anyhow::{Result, ensure};

use super::{
    crowd::Crowd,
    step::{Rig, Step},
};
use crate::deixis::{Deixis, Study};

/// A step of a tenth to a fifth wherever a limit is likely. 1,000 is where costs are compared.
pub const STEPS: &str = "250,500,750,1000,1250,1500,1750,2000,2400,2900,3500,4200,5000,6000,7000,8300,10000,12000,14000,16000";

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
    pub async fn climb(rig: &Rig<'_>, loads: &[usize], sockets: usize) -> Result<Self> {
        let most = sockets / rig.crowd.traffic.players_a_game();
        let mut steps = Vec::new();
        for &games in loads {
            let mut step = rig.step(games.min(most)).await?;
            if !step.reading.holds() {
                step = rig.step(step.games).await?;
            }
            let limit = match step.reading.holds() {
                false if step.client_was_limit() => Some(Limit::Client),
                false => Some(Limit::Server),
                true => (games >= most).then_some(Limit::OpenFiles),
            };
            steps.push(step);
            if let Some(limit) = limit {
                return Ok(Self { steps, limit });
            }
        }
        Ok(Self { steps, limit: Limit::LastStep })
    }

    pub fn held(&self) -> usize {
        self.steps.iter().rfind(|step| step.reading.holds()).map_or(0, |step| step.games)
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
        write!(f, "{} games held; {why}", self.held())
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
