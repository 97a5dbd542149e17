//! The quota: who holds a place in it, and for how long after they have gone.

use deixis_protocol::Exit;

use super::{Browser, Intake, Participant, Progress, admission::VisitorStatus};
use crate::{
    player::Pseudonym,
    study::Design,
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

    /// Gives a participant their place, if they may still complete the study.
    pub(super) fn review_place(&mut self, id: &Pseudonym) {
        let Participant { browser, identity, progress, .. } = &self.participants[id];
        let may_complete = match progress {
            Progress::Survey { exit } => *exit == Exit::Completed,
            Progress::Ended { .. } => false,
            _ => true,
        };
        self.places.set(browser, may_complete.then_some(identity));
    }

    /// The quota stretches by one rather than leave its last participant without a partner.
    pub(super) fn has_place_for(&self, identity: &str) -> bool {
        let (taken, quota) = (self.completed() + self.places.groups(), self.study().quota);
        let is_coming = |participant: &Participant| {
            participant.is_onboarding() && self.places.size(&participant.identity) > 0
        };
        let stranded = || {
            self.short_of_a_partner(&self.versions.current).is_some()
                && self.visitors.values().all(|visitor| visitor.status != VisitorStatus::Consent)
                && !self.participants.values().any(is_coming)
        };
        self.places.size(identity) > 0 || taken < quota || (taken == quota && stranded())
    }
}

impl Participant {
    fn is_onboarding(&self) -> bool {
        matches!(self.progress, Progress::Instructions | Progress::Quiz | Progress::Check)
    }
}
