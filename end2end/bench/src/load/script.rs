//! One task plays every side of a game, to a timetable that never waits for the server.

use std::{collections::VecDeque, pin::pin, rc::Rc};

use anyhow::{Result, bail, ensure};
use tokio::time::{Instant, sleep_until};

use super::{
    crowd::Crowd,
    meter::{Meter, Wait},
};
use crate::{protocol::Frame, socket::Socket};

pub trait Script {
    fn due(&self) -> Instant;
    /// Makes the move that is due, as a frame for one of the sockets.
    fn act(&mut self, meter: &mut Meter) -> Option<(usize, String)>;
    /// Returns whether the game has finished.
    fn hear(&mut self, side: usize, frame: &str, meter: &mut Meter) -> Result<bool>;
    /// What a page would send by itself, on the frame that was just heard.
    fn answer(&mut self) -> Option<String> {
        None
    }
}

/// Plays until the game finishes.
pub async fn perform(mut script: impl Script, sockets: &mut [Socket], crowd: &Crowd) -> Result<()> {
    let mut timer = pin!(sleep_until(script.due()));
    loop {
        tokio::select! {
            biased;
            heard = Socket::next_of(sockets) => {
                let (side, frame) = heard?;
                crowd.meter().frame_bytes += frame.len();
                if script.hear(side, &frame, &mut crowd.meter())? {
                    return Ok(());
                }
                if let Some(answer) = script.answer() {
                    sockets[side].send(answer).await?;
                }
            }
            () = &mut timer, if !crowd.is_hushed() => {
                // The hush may have fallen during the wait.
                if crowd.is_hushed() {
                    continue;
                }
                let action = script.act(&mut crowd.meter());
                if let Some((side, frame)) = action {
                    sockets[side].send(frame).await?;
                }
                timer.as_mut().reset(script.due());
            }
        }
    }
}

/// Deals with what any of Deixis's games may be told. Returns whether the game has finished.
pub fn hear_deixis(frame: &Frame, meter: &mut Meter) -> Result<bool> {
    match frame.kind {
        "ack" => meter.acknowledged += 1,
        "refused" => meter.fault(format!("refused: {}", frame.reason)),
        "closed" => bail!("closed: {}", frame.reason),
        "stage" => bail!("a game ended early"),
        _ => {}
    }
    let Some(summary) = frame.view.as_ref().and_then(|view| view.summary.as_ref()) else {
        return Ok(false);
    };
    ensure!(summary.outcome == "finished", "a game ended: {}", summary.outcome);
    Ok(true)
}

/// Messages on their way to one player.
#[derive(Default)]
pub struct InFlight(VecDeque<(Rc<str>, Instant)>);

impl InFlight {
    pub fn send(&mut self, text: Rc<str>, due: Instant, meter: &mut Meter) {
        meter.send(due);
        self.expect(text, due, meter);
    }

    /// For each further player whom a message must reach.
    pub fn expect(&mut self, text: Rc<str>, due: Instant, meter: &mut Meter) {
        meter.expect(due);
        self.0.push_back((text, due));
    }

    /// Any message that this one has overtaken stays lost.
    pub fn receive(&mut self, text: &str, meter: &mut Meter) {
        match self.0.iter().position(|(sent, _)| **sent == *text) {
            Some(index) => {
                meter.arrive(Wait::Chat, self.0[index].1);
                self.0.drain(..=index);
            }
            None => meter.fault("doubled or out of order"),
        }
    }
}
