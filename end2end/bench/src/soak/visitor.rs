//! A participant who goes through a whole study as the page does, and notes all that they see.

use std::{cell::Cell, net::SocketAddr, pin::pin, rc::Rc, time::Duration};

use anyhow::{Result, anyhow, ensure};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use tokio::time::{Instant, sleep, timeout};

use super::{
    gallery::Gallery,
    table::{IDS_A_GAME, Table},
    witness::Visit,
};
use crate::{
    deixis::Study,
    protocol::{self, Frame, Stage},
    socket::Socket,
};

/// Far longer than a short game takes, however often the server dies.
const LONGEST_VISIT: Duration = Duration::from_secs(180);

/// A study's stages, in the only order in which they may come.
const STAGES: [&[&str]; 8] = [
    &["consent"],
    &["instructions"],
    &["quiz"],
    &["vision"],
    &["waiting", "called"],
    &["seated", "between"],
    &["survey"],
    &["ended"],
];

#[derive(Clone)]
pub enum Manner {
    /// Takes its time and comes back after a break. The cell counts those who have a seat.
    Patient(Rc<Cell<usize>>),
    /// Moves nearly as fast as a socket may, and takes a break in the line for a fault.
    Brisk,
}

pub struct Visitor {
    address: SocketAddr,
    hello: String,
    manner: Manner,
    rng: ChaCha8Rng,
    stage: usize,
    /// The last is the game in play, or the first to come.
    tables: Vec<Table>,
    exit: Option<String>,
    gallery: Gallery,
}

/// Why a connection ended before the study did.
pub enum Break {
    Line(anyhow::Error),
    Fault(anyhow::Error),
}

impl Visitor {
    pub fn new(address: SocketAddr, study: &Study, manner: Manner, seed: u64) -> Self {
        let (hello, rng) = (protocol::hello(&study.id, true), ChaCha8Rng::seed_from_u64(seed));
        Self {
            address,
            hello,
            manner,
            rng,
            stage: 0,
            tables: vec![Table::new(0)],
            exit: None,
            gallery: Gallery::default(),
        }
    }

    pub async fn visit(mut self) -> Visit {
        let outcome = timeout(LONGEST_VISIT, self.persist()).await;
        let stuck = |_| Err(anyhow!("stuck at the stage {}", STAGES[self.stage][0]));
        let faults = outcome.unwrap_or_else(stuck).err().map(|fault| format!("{fault:#}"));
        if let (Manner::Patient(seated), true) = (&self.manner, self.has_sat()) {
            seated.update(|seated| seated - 1);
        }
        let games = self.tables.into_iter().map(|table| table.witness).collect();
        Visit { games, exit: self.exit, faults: Vec::from_iter(faults) }
    }

    fn has_sat(&self) -> bool {
        self.tables[0].witness.seat.is_some()
    }

    async fn persist(&mut self) -> Result<()> {
        loop {
            match (self.attend().await, &self.manner) {
                (Ok(()), _) => return Ok(()),
                (Err(Break::Line(_)), Manner::Patient(_)) => {
                    sleep(Duration::from_millis(self.rng.random_range(50..400))).await;
                }
                (Err(Break::Line(error) | Break::Fault(error)), _) => return Err(error),
            }
        }
    }

    /// One connection.
    async fn attend(&mut self) -> Result<(), Break> {
        let mut socket = Socket::connect(self.address, "/ws").await.map_err(Break::Line)?;
        let mut outbox = vec![self.hello.clone()];
        let (mut is_seated, mut thought) = (false, pin!(sleep(self.thinking_time())));
        let mut loaded = (0, 0);
        while self.exit.is_none() {
            let game = self.tables.len() - 1;
            for frame in outbox.drain(..) {
                socket.send(frame).await.map_err(Break::Line)?;
            }
            if let Some(view) = &self.tables[game].view
                && is_seated
                && (game, view.round) > loaded
                && view.pictures().next().is_some()
            {
                self.gallery.load(self.address, view).await?;
                loaded = (game, view.round);
                socket.send(protocol::loaded(view.round)).await.map_err(Break::Line)?;
            }
            tokio::select! {
                text = socket.next() => {
                    let text = text.map_err(Break::Line)?;
                    let frame = Frame::parse(&text).map_err(Break::Fault)?;
                    // The protocol lets a view of an earlier game come late.
                    let of = frame.view.as_ref().and_then(|view| view.of.as_ref());
                    if of.is_some_and(|of| of.game < self.tables.len()) {
                        continue;
                    }
                    is_seated = frame.kind == "seated" || (is_seated && frame.stage.is_none());
                    let is_briefing = frame.view.as_ref().is_some_and(|view| view.briefing.is_some());
                    outbox = self.hear(frame).map_err(Break::Fault)?;
                    outbox.extend(is_briefing.then(|| protocol::BRIEFED.into()));
                }
                () = &mut thought, if is_seated => {
                    outbox.extend(self.tables[game].next_move(&mut self.rng));
                    thought.as_mut().reset(Instant::now() + self.thinking_time());
                }
            }
        }
        Ok(())
    }

    /// Returns the frames to send in answer.
    fn hear(&mut self, frame: Frame) -> Result<Vec<String>> {
        ensure!(frame.kind != "closed", "closed: {}", frame.reason);
        if let Some(stage @ Stage { name, exit, .. }) = &frame.stage {
            self.reach(name)?;
            self.exit.clone_from(exit);
            return Ok(stage.answer().into_iter().collect());
        }
        let had_sat = self.has_sat();
        if frame.kind == "seated" {
            self.reach(frame.kind)?;
            let game =
                frame.view.as_ref().and_then(|view| view.of.as_ref()).map_or(1, |of| of.game);
            let so_far = self.tables.len();
            ensure!((so_far..=so_far + 1).contains(&game), "game {game} came after {so_far}");
            if game > so_far {
                self.tables[so_far - 1].is_done = true;
                self.tables.push(Table::new(so_far));
            }
        }
        let answered = frame.id.and_then(|id| id.parse::<usize>().ok()).map(|id| id / IDS_A_GAME);
        let last = self.tables.len() - 1;
        let outbox = self.tables[answered.unwrap_or(last).min(last)].hear(frame);
        if let (Manner::Patient(seated), false, true) = (&self.manner, had_sat, self.has_sat()) {
            seated.update(|seated| seated + 1);
        }
        outbox
    }

    fn reach(&mut self, name: &str) -> Result<()> {
        let stage = STAGES.iter().position(|names| names.contains(&name));
        self.stage = stage
            .filter(|&stage| stage >= self.stage)
            .ok_or_else(|| anyhow!("the stage {name} came after {}", STAGES[self.stage][0]))?;
        Ok(())
    }

    fn thinking_time(&mut self) -> Duration {
        Duration::from_millis(match self.manner {
            Manner::Patient(_) => self.rng.random_range(60..600),
            Manner::Brisk => 100,
        })
    }
}
