//! The peers' workload: a message from each player in turn, every 1 to 3 s unless it is quickened.

use std::{cell::Cell, rc::Rc, time::Duration};

use anyhow::Result;
use serde::Deserialize;
use tokio::time::Instant;

use super::{
    meter::Meter,
    script::{InFlight, Script, hear_deixis},
};
use crate::{
    peers::parlando,
    protocol::{self, Frame, Role},
    texts::Texts,
};

/// Deixis takes 200 messages a round from each player, so in a long run this move is a click.
const MOVES_A_ROUND: usize = 380;
/// However quick the chat, the next round has this long to begin.
const AFTER_A_CLICK: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Deixis,
    Relay,
    Parlando,
}

/// Side 0 is Deixis's speaker, or Parlando's A.
pub struct Chat {
    dialect: Dialect,
    texts: Rc<Texts>,
    /// The mean time between two moves.
    gap: Rc<Cell<Duration>>,
    moves: usize,
    next_move: Instant,
    /// When it is due, and from which side.
    heartbeat: Option<(Instant, usize)>,
    /// By sender.
    in_flight: [InFlight; 2],
}

impl Chat {
    /// By then a new game sends at its lasting rate.
    pub const WARM_UP: Duration = Duration::from_secs(2);
    pub const GAP: Duration = Duration::from_secs(2);

    pub fn new(dialect: Dialect, texts: Rc<Texts>, gap: Rc<Cell<Duration>>) -> Self {
        let now = Instant::now();
        Self {
            dialect,
            texts,
            gap,
            // So that the games do not all click at once. Side 0 must speak before that.
            moves: 2 * rand::random_range(0..MOVES_A_ROUND / 2),
            next_move: now + Self::WARM_UP.mul_f64(rand::random()),
            heartbeat: (dialect == Dialect::Parlando).then_some((now, 0)),
            in_flight: Default::default(),
        }
    }
}

impl Script for Chat {
    fn due(&self) -> Instant {
        self.heartbeat.map_or(self.next_move, |(due, _)| due.min(self.next_move))
    }

    fn act(&mut self, meter: &mut Meter) -> Option<(usize, String)> {
        if let Some((due, side)) = self.heartbeat.filter(|&(due, _)| due < self.next_move) {
            self.heartbeat = Some((due + parlando::HEARTBEAT_EVERY / 2, 1 - side));
            return Some((side, parlando::HEARTBEAT.into()));
        }
        let (due, side, round) = (self.next_move, self.moves % 2, 1 + self.moves / MOVES_A_ROUND);
        self.next_move += self.gap.get().mul_f64(rand::random_range(0.5..1.5));
        self.moves += 1;
        if self.dialect == Dialect::Deixis && self.moves.is_multiple_of(MOVES_A_ROUND) {
            self.next_move = self.next_move.max(due + AFTER_A_CLICK);
            meter.send(due);
            return Some((side, protocol::click(self.moves, round, 0)));
        }
        let text = self.texts.choose(&mut rand::rng());
        let frame = match self.dialect {
            Dialect::Deixis => protocol::say(self.moves, round, &text),
            Dialect::Relay | Dialect::Parlando => {
                format!(r#"{{"type":"message","text":"{text}"}}"#)
            }
        };
        self.in_flight[side].send(text, due, meter);
        Some((side, frame))
    }

    fn hear(&mut self, side: usize, frame: &str, meter: &mut Meter) -> Result<bool> {
        let from_partner = &mut self.in_flight[1 - side];
        match self.dialect {
            Dialect::Deixis => {
                let frame = Frame::parse(frame)?;
                if frame.kind == "said" && frame.role == Some([Role::Listener, Role::Speaker][side])
                {
                    from_partner.receive(&frame.text, meter);
                }
                return hear_deixis(&frame, meter);
            }
            Dialect::Relay => {
                #[derive(Deserialize)]
                struct Relayed<'a> {
                    text: &'a str,
                }
                from_partner.receive(serde_json::from_str::<Relayed>(frame)?.text, meter);
            }
            Dialect::Parlando => {
                let frame: parlando::Frame = serde_json::from_str(frame)?;
                if let Some(message) = frame.message.filter(|said| said.sender == ["B", "A"][side])
                {
                    from_partner.receive(&message.text, meter);
                } else if frame.kind == "error" {
                    meter.fault(format!("refused: {}", frame.code));
                }
            }
        }
        Ok(false)
    }
}
