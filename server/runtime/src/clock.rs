//! The server's time, and the part of it that did not pass for players.

use std::{
    sync::{Mutex, MutexGuard},
    time::{Duration, SystemTime},
};

use deixis_engine::time::{Millis, SECOND, Time};

const READ_EVERY: Duration = Duration::from_millis(200);
/// Between two readings. A longer gap means that the server was frozen, or its clock was stepped.
const LONGEST_GAP: Millis = 2 * SECOND;

static READINGS: Mutex<Readings> = Mutex::new(Readings { last: None, skipped: 0 });

struct Readings {
    /// Absent until [`notice_skips`].
    last: Option<Time>,
    skipped: Millis,
}

impl Readings {
    fn note(&mut self, now: Time) {
        if let Some(last) = &mut self.last {
            let gap = now - std::mem::replace(last, now);
            self.skipped += if (0..=LONGEST_GAP).contains(&gap) { 0 } else { gap };
        }
    }
}

fn read() -> (Time, MutexGuard<'static, Readings>) {
    let mut readings = READINGS.lock().expect("nothing panics under this lock");
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as Time;
    readings.note(now);
    (now, readings)
}

pub fn now() -> Time {
    read().0
}

/// Keeps reading the clock, so that a gap between readings is a skip.
pub fn notice_skips() {
    let (now, mut readings) = read();
    readings.last = Some(now);
    tokio::spawn(async {
        loop {
            tokio::time::sleep(READ_EVERY).await;
            self::now();
        }
    });
}

/// The clock, for whoever holds deadlines.
pub struct Watch {
    skipped: Millis,
}

impl Watch {
    pub fn start() -> Self {
        Self { skipped: read().1.skipped }
    }

    /// The time, and how far it has skipped since the last call. Move every held time by as much.
    pub fn read(&mut self) -> (Time, Millis) {
        let (now, readings) = read();
        (now, readings.skipped - std::mem::replace(&mut self.skipped, readings.skipped))
    }
}

/// Never wakes without a deadline.
pub async fn sleep_until(deadline: Option<Time>) {
    match deadline {
        Some(at) => tokio::time::sleep(Duration::from_millis((at - now()).max(0) as u64)).await,
        None => std::future::pending().await,
    }
}

#[test]
fn only_a_long_or_a_backward_gap_is_a_skip() {
    let mut readings = Readings { last: Some(0), skipped: 0 };
    let skipped = [200, 2200, 14_200, 14_400, 4400].map(|now| {
        readings.note(now);
        readings.skipped
    });
    assert_eq!(skipped, [0, 0, 12_000, 12_000, 2000]);
}
