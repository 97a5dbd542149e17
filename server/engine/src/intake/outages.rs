//! Time in which the server was down or frozen counts against nobody, and is paid to nobody.

use super::{Admission, Browser, Completions, Intake, Participant};
use crate::{
    study::{Design, Versions},
    time::{Millis, SECOND, Time},
};

/// How often the server leaves word that it is up, while anybody waits.
const BEAT: Millis = SECOND;
/// How long places are kept for browsers to find the server again.
const TIME_TO_RETURN: Millis = 30 * SECOND;

/// What a study's intake has left in the database.
#[derive(Default)]
pub struct Stored {
    pub admission: Admission,
    /// Those with no ending.
    pub participants: Vec<Participant>,
    pub completions: Completions,
    pub consent_pages: Vec<Browser>,
    /// Absent from a database of release 0.1.0.
    pub alive_at: Option<Time>,
}

impl<D: Design> Intake<D> {
    /// Every limit starts afresh.
    pub fn resume(versions: Versions<D>, stored: Stored, now: Time) -> Self {
        let cohorts = versions.all.iter().map(|(name, study)| (name.clone(), study.cohort()));
        let mut intake = Self {
            cohorts: cohorts.collect(),
            versions,
            admission: stored.admission,
            counts: Default::default(),
            visitors: Default::default(),
            first_browsers: Default::default(),
            places: Default::default(),
            browser_limits: Default::default(),
            participants: Default::default(),
            ended: Default::default(),
            barred: Default::default(),
            by_browser: Default::default(),
            by_identity: Default::default(),
            connected: Default::default(),
            limits: Default::default(),
            waiting_room: Default::default(),
            schedules: Default::default(),
            gathering: Default::default(),
            requeued: Default::default(),
            changes: Default::default(),
        };
        let stopped_at = stored.alive_at.map(|at| now.min(at + BEAT));
        for participant in stored.participants {
            let (id, wait) = (participant.id.clone(), participant.wait());
            intake.browser_limits.set(&participant.browser, Some(now + TIME_TO_RETURN));
            intake.register(participant, now);
            if let Some(wait) = wait {
                let until = now + intake.terms(&id).limits.waiting_ms;
                intake.edit(&id).stop_waiting(stopped_at.unwrap_or(now.min(wait.until)));
                intake.change_wait(&id, |wait| wait.until = until);
            } else if intake.schedules.between.contains(&id) {
                intake.edit(&id).stop_waiting(stopped_at.unwrap_or(now));
            }
        }
        intake.count_afresh(stored.completions);
        for browser in stored.consent_pages {
            intake.expect_reader(&browser);
            intake.browser_limits.set(&browser, Some(now + TIME_TO_RETURN));
        }
        intake.changes.alive_at = Some(now);
        intake
    }

    /// The clock has skipped to `now`, and no limit or pay counts that.
    pub fn excuse(&mut self, skipped: Millis, now: Time) {
        if skipped == 0 {
            return;
        }
        self.limits.rerank(|at| at + skipped);
        self.browser_limits.rerank(|at| at + skipped);
        self.waiting_room.delay(skipped);
        for id in self.those(|participant| participant.wait().is_some()) {
            self.change_wait(&id, |wait| {
                let times = [&mut wait.queued_at, &mut wait.until];
                times.into_iter().chain(&mut wait.paid_since).for_each(|at| *at += skipped);
            });
        }
        for id in self.schedules.between.clone() {
            self.edit(&id).paid_since().into_iter().flatten().for_each(|at| *at += skipped);
        }
        self.changes.alive_at = Some(now);
        self.changes.touched.extend(self.connected.keys().cloned());
    }

    pub(super) fn beat(&mut self, now: Time) {
        if self.waiting_room.beat_at.take_if(|at| *at <= now).is_some() {
            self.changes.alive_at = Some(now);
        }
        if !self.waiting_room.is_empty() || !self.schedules.between.is_empty() {
            self.waiting_room.beat_at.get_or_insert(now + BEAT);
        }
    }
}
