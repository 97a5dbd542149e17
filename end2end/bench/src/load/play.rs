//! Whole play: a round every 10 s, with two descriptions, a click and the pause for feedback.

use std::{collections::VecDeque, rc::Rc, time::Duration};

use anyhow::Result;
use tokio::time::Instant;

use super::{
    meter::{Meter, Wait},
    script::{InFlight, Script, hear_deixis},
};
use crate::{
    protocol::{self, Frame, Role, View},
    texts::Texts,
};

pub const PAUSE_SECONDS: f64 = 3.0;
pub const ROUND: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, PartialEq)]
pub enum Cast {
    /// Side 0 speaks, and side 1 listens.
    People,
    ModelSpeaks,
    ModelListens,
}

#[derive(Clone, Copy)]
enum Move {
    Describe,
    /// The model clicks at once unless it is unsure, and then it asks.
    DescribeIfAsked,
    /// The model answers with its second description.
    Ask,
    Click,
}

impl Cast {
    /// Each move, with its milliseconds after the round's first.
    fn timetable(self) -> &'static [(u64, Move)] {
        match self {
            Self::People => &[(0, Move::Describe), (2500, Move::Describe), (4500, Move::Click)],
            Self::ModelSpeaks => &[(0, Move::Ask), (4500, Move::Click)],
            Self::ModelListens => &[(0, Move::Describe), (2500, Move::DescribeIfAsked)],
        }
    }
}

pub struct Play {
    cast: Cast,
    texts: Rc<Texts>,
    /// When this round's first move is due, and which move is next.
    start: Instant,
    next: usize,
    sent: usize,
    round: usize,
    clicked: bool,
    asked: bool,
    belief: Option<Vec<f64>>,
    messages: InFlight,
    click: Option<Instant>,
    /// Since when each score, or each answer of the model's, has been due.
    from_model: VecDeque<Instant>,
}

impl Play {
    /// By then new games, which begin anywhere in a round's time, are at every point of it.
    pub const WARM_UP: Duration = Duration::from_millis(7500);

    pub fn new(cast: Cast, texts: Rc<Texts>, described: bool, meter: &mut Meter) -> Self {
        let now = Instant::now();
        let mut play = Self {
            cast,
            texts,
            start: now + ROUND.mul_f64(rand::random()),
            next: 0,
            sent: 0,
            round: 1,
            clicked: false,
            asked: false,
            belief: None,
            messages: InFlight::default(),
            click: None,
            from_model: VecDeque::new(),
        };
        if cast == Cast::ModelSpeaks && !described {
            play.await_model(now, meter);
            // A question that came before the first description would share its answer.
            play.start = play.start.max(now + Duration::from_secs(1));
        }
        play
    }

    fn await_model(&mut self, due: Instant, meter: &mut Meter) {
        meter.expect(due);
        self.from_model.push_back(due);
    }

    fn hear_model(&mut self, wait: Wait, meter: &mut Meter) {
        if let Some(due) = self.from_model.pop_front() {
            meter.arrive(wait, due);
        }
    }

    fn say(&mut self, text: Rc<str>, due: Instant, meter: &mut Meter) -> (usize, String) {
        let frame = protocol::say(self.sent, self.round, &text);
        self.messages.send(text, due, meter);
        self.await_model(due, meter);
        (0, frame)
    }

    /// Takes in side 0's view.
    fn see(&mut self, view: &View, meter: &mut Meter) {
        if view.round != self.round {
            (self.round, self.clicked, self.asked, self.belief) = (view.round, false, false, None);
            self.from_model.clear();
            if self.cast == Cast::ModelSpeaks {
                self.await_model(Instant::now(), meter);
            }
        }
        if view.is_clicked() {
            if let Some(due) = self.click.take() {
                meter.arrive(Wait::Click, due);
            }
            if self.cast == Cast::ModelListens && !self.clicked {
                self.hear_model(Wait::Answer, meter);
            }
            self.clicked = true;
        } else if view.phase.belief != self.belief {
            self.belief.clone_from(&view.phase.belief);
            self.hear_model(Wait::Score, meter);
        }
    }
}

impl Script for Play {
    fn due(&self) -> Instant {
        self.start + Duration::from_millis(self.cast.timetable()[self.next].0)
    }

    fn act(&mut self, meter: &mut Meter) -> Option<(usize, String)> {
        let (due, timetable) = (self.due(), self.cast.timetable());
        let (_, action) = timetable[self.next];
        // The last round should have given way seconds ago.
        let is_behind = self.next == 0 && (self.clicked || self.click.take().is_some());
        self.next += 1;
        if is_behind || self.next == timetable.len() {
            (self.start, self.next) = (self.start + ROUND, 0);
        }
        if is_behind {
            meter.fault("a round began seconds late");
            return None;
        }
        self.sent += 1;
        match action {
            Move::DescribeIfAsked if !self.asked || self.clicked => None,
            Move::Describe | Move::DescribeIfAsked => {
                Some(self.say(self.texts.choose(&mut rand::rng()), due, meter))
            }
            Move::Ask => Some(self.say("which one?".into(), due, meter)),
            Move::Click => {
                meter.send(due);
                meter.expect(due);
                self.click = Some(due);
                let frame = protocol::click(self.sent, self.round, rand::random_range(0..3));
                Some((usize::from(self.cast == Cast::People), frame))
            }
        }
    }

    fn hear(&mut self, side: usize, frame: &str, meter: &mut Meter) -> Result<bool> {
        let frame = Frame::parse(frame)?;
        if let (0, Some(view)) = (side, &frame.view) {
            self.see(view, meter);
        }
        if frame.kind == "said" {
            match (self.cast, frame.role) {
                (Cast::ModelSpeaks, Some(Role::Speaker))
                | (Cast::ModelListens, Some(Role::Listener)) => {
                    self.asked = true;
                    self.hear_model(Wait::Answer, meter);
                }
                (Cast::People, _) if side == 0 => {}
                // With the model as the partner, a message has arrived when it is shown back.
                _ => self.messages.receive(&frame.text, meter),
            }
        }
        hear_deixis(&frame, meter)
    }
}
