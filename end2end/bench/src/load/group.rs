//! A group of four over twelve pictures: a round every 10 s, with two descriptions and three clicks.

use std::{rc::Rc, time::Duration};

use anyhow::Result;
use tokio::time::Instant;

use super::{
    crowd::Crowd,
    meter::{Meter, Wait},
    play::ROUND,
    script::{InFlight, Script, hear_deixis},
};
use crate::{
    protocol::{self, Frame},
    texts::Texts,
};

pub const PLAYERS: usize = 4;
pub const PICTURES: usize = 12;
/// Each move's milliseconds after the round's first, and its side. Side 0 speaks.
const TIMETABLE: [(u64, usize); 5] = [(0, 0), (2500, 0), (4000, 1), (4250, 2), (4500, 3)];
/// For the server to hear that everybody has the first pictures.
const FIRST_OPENING: Duration = Duration::from_secs(1);

pub struct Group {
    texts: Rc<Texts>,
    /// When this round's first move is due, and which move is next.
    start: Instant,
    next: usize,
    sent: usize,
    round: usize,
    sides: [Side; PLAYERS],
    answer: Option<String>,
}

#[derive(Default)]
struct Side {
    /// The rounds after the first that it has been shown.
    later_rounds: usize,
    messages: InFlight,
    click: Option<Instant>,
}

impl Group {
    pub fn new(texts: Rc<Texts>) -> Self {
        let start = Instant::now() + ROUND.mul_f64(rand::random()).max(FIRST_OPENING);
        Self { texts, start, next: 0, sent: 0, round: 1, sides: Default::default(), answer: None }
    }
}

impl Script for Group {
    fn due(&self) -> Instant {
        self.start + Duration::from_millis(TIMETABLE[self.next].0)
    }

    fn act(&mut self, meter: &mut Meter) -> Option<(usize, String)> {
        let (due, round, (_, side)) = (self.due(), self.round, TIMETABLE[self.next]);
        (self.next, self.sent) = (self.next + 1, self.sent + 1);
        if self.next == TIMETABLE.len() {
            (self.start, self.next, self.round) = (self.start + ROUND, 0, round + 1);
        }
        meter.send(due);
        if side > 0 {
            meter.expect(due);
            self.sides[side].click = Some(due);
            return Some((
                side,
                protocol::click(self.sent, round, rand::random_range(0..PICTURES)),
            ));
        }
        let text = self.texts.choose(&mut rand::rng());
        for listener in &mut self.sides[1..] {
            listener.messages.expect(text.clone(), due, meter);
        }
        Some((side, protocol::say(self.sent, round, &text)))
    }

    fn hear(&mut self, side: usize, frame: &str, meter: &mut Meter) -> Result<bool> {
        let (frame, own) = (Frame::parse(frame)?, &mut self.sides[side]);
        if let Some(view) = frame.view.as_ref().filter(|view| view.round > 1 + own.later_rounds) {
            own.later_rounds = view.round - 1;
            self.answer = Some(protocol::loaded(view.round));
        } else if frame.kind == "said" && side > 0 {
            own.messages.receive(&frame.text, meter);
        } else if let Some(due) = own.click.take_if(|_| frame.kind == "ack") {
            meter.arrive(Wait::Click, due);
        }
        hear_deixis(&frame, meter)
    }

    fn answer(&mut self) -> Option<String> {
        self.answer.take()
    }
}

pub fn print_download(crowd: &Crowd) {
    let (players, meter) = (crowd.players() as f64, crowd.meter());
    let rounds = (PLAYERS * meter.sent) as f64 / TIMETABLE.len() as f64;
    let pictures = meter.picture_bytes as f64 / 1e3 / players;
    let frames = meter.frame_bytes as f64 / 1e3 / rounds;
    println!(
        "  each player downloaded {pictures:.1} kB of pictures, and {frames:.1} kB of frames a round"
    );
}
