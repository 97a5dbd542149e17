//! Those who have ended are kept only in the database, so that memory does not grow with a study.
//!
//! Before an input, recall whoever has ended under the browser or the identity that it concerns.
//! Once its changes are stored and shown, forget them again.

use super::{Arrival, Browser, Intake, Participant};
use crate::study::Design;

impl<D: Design> Intake<D> {
    /// The browser and identities to recall under, before an arrival.
    pub fn keys_for_arrival(&self, Arrival { browser, identity, .. }: &Arrival) -> Vec<String> {
        [browser.clone(), identity.clone()].into_iter().chain(self.key_for_step(browser)).collect()
    }

    /// The identity to recall under, before a step.
    pub fn key_for_step(&self, browser: &Browser) -> Option<String> {
        self.visitors.get(browser).map(|visitor| visitor.identity.clone())
    }

    /// `ended` come in order of consent.
    pub fn recall(&mut self, ended: Vec<Participant>) {
        for participant in ended.into_iter().rev() {
            let id = participant.id.clone();
            if !self.participants.contains_key(&id) {
                self.by_browser.insert(participant.browser.clone(), id.clone());
                self.by_identity.entry(participant.identity.clone()).or_insert(id.clone());
                self.ended.push(id.clone());
                self.participants.insert(id, participant);
            }
        }
    }

    /// Those of the same keys that have taken part in a study which this one bars.
    pub fn recall_barred(&mut self, identities: Vec<String>) {
        self.barred.extend(identities);
    }

    pub fn forget_ended(&mut self) {
        self.barred.clear();
        for id in std::mem::take(&mut self.ended) {
            let participant = self.participants.remove(&id).expect("each is listed once");
            self.by_browser.remove(&participant.browser);
            if self.by_identity.get(&participant.identity) == Some(&id) {
                self.by_identity.remove(&participant.identity);
            }
        }
    }
}
