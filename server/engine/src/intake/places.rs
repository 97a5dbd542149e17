//! The quota: who holds a place in it, and for how long after they have gone.

use deixis_protocol::Exit;

use super::{Browser, Intake, Participant, Progress, admission::VisitorStatus, lines::HalfMade};
use crate::{
    player::Pseudonym,
    study::{Design, WhenUnmatched},
    time::{MINUTE, Millis, SECOND, Time},
};

/// How long a visitor who has gone is remembered.
const MEMORY: Millis = 2 * MINUTE;
/// Long enough for a refresh. Any longer, and those who only looked would fill the quota.
const PLACE_KEPT: Millis = 10 * SECOND;

impl<D: Design> Intake<D> {
    pub fn depart(&mut self, browser: &Browser, now: Time) {
        self.connected.remove(browser);
        if let Some(id) = self.by_browser.get(browser).cloned() {
            self.browser_limits.set(browser, Some(now + PLACE_KEPT));
            self.meter_wait(&id, now);
        } else if let Some(visitor) = self.visitors.get(browser) {
            let kept = if visitor.status == VisitorStatus::Consent { PLACE_KEPT } else { MEMORY };
            self.browser_limits.set(browser, Some(now + kept));
        }
    }

    pub(super) fn expire_browsers(&mut self, now: Time) {
        while let Some(browser) = self.browser_limits.pop_up_to(now) {
            if let Some(id) = self.by_browser.get(&browser) {
                // They may still come back and take it again: nobody inside is turned out.
                let participant = &self.participants[id];
                if participant.is_onboarding() || participant.wait().is_some() {
                    self.places.set(&browser, None);
                }
            } else if self.visitors.contains_key(&browser) && self.connected.contains_key(&browser)
            {
                self.set_status(&browser, VisitorStatus::TurnedAway(Exit::TimedOut), now);
            } else {
                self.dismiss(&browser);
            }
        }
    }

    /// Gives a participant their place, if they may still complete the study by a game that counts.
    pub(super) fn review_place(&mut self, id: &Pseudonym) {
        let participant @ Participant { browser, identity, progress, .. } = &self.participants[id];
        let may_complete = match progress {
            Progress::Playing { .. }
            | Progress::Between { .. }
            | Progress::Survey { exit: Exit::Completed } => !self.counts.excludes(participant),
            Progress::Survey { .. } | Progress::Ended { .. } => false,
            _ => true,
        };
        self.places.set(browser, may_complete.then(|| identity.clone()));
    }

    /// The quota stretches rather than leave a group short of people.
    pub(super) fn has_place_for(&self, identity: &str) -> bool {
        let (taken, quota) = (self.completed() + self.places.groups(), self.study().quota);
        let is_needed = |HalfMade { size, missing }| {
            // With stand-ins, each who came too late could complete and draw in another, for ever.
            let has_stand_ins = self.study().limits.when_unmatched == WhenUnmatched::Model;
            (taken + 1 < quota + size || !has_stand_ins) && self.coming() < missing
        };
        self.places.size(identity) > 0
            || taken < quota
            || self.half_made(&self.versions.current).is_some_and(is_needed)
    }

    /// How many are on their way to the waiting room.
    pub(super) fn coming(&self) -> usize {
        let is_coming = |participant: &&Participant| {
            participant.is_onboarding() && self.places.size(&participant.identity) > 0
        };
        let reading = self.visitors.values().filter(|one| one.status == VisitorStatus::Consent);
        reading.count() + self.participants.values().filter(is_coming).count()
    }
}

impl Participant {
    fn is_onboarding(&self) -> bool {
        matches!(self.progress, Progress::Instructions | Progress::Quiz | Progress::Check)
    }
}
