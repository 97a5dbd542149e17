//! Who gets in: the quota, repeat play, consent and recovery.

use deixis_app::protocol::{Device, Exit, Refusal, Step};
use rand::{Rng, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

use super::{Browser, Intake, Participant, Progress};
use crate::{
    clock::{MINUTE, Millis, SECOND, Time},
    player::{Pseudonym, digest},
    study::PlatformIds,
};

/// How long a visitor who has gone is remembered.
const MEMORY: Millis = 2 * MINUTE;
/// Long enough for a refresh. Any longer, and those who only looked would fill the quota.
const PLACE_KEPT: Millis = 10 * SECOND;
/// No 0, O, 1, I or L, which people confuse.
const CODE_ALPHABET: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";

/// Whether the researcher is letting newcomers in. Those inside always go on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Door {
    #[default]
    Open,
    Paused,
    Closed,
}

pub struct Arrival {
    pub browser: Browser,
    pub identity: String,
    pub ids: PlatformIds,
    /// The server can take no newcomer just now.
    pub crowded_out: bool,
}

pub struct Visitor {
    pub identity: String,
    pub ids: PlatformIds,
    pub gate: Gate,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Gate {
    Paused,
    /// Holds a place in the quota, so that nobody is turned out while reading.
    Consent,
    Recover,
    TurnedAway(Exit),
}

impl Intake {
    /// Whether letting them in would add to those who take part.
    pub fn is_newcomer(&self, Arrival { browser, identity, .. }: &Arrival) -> bool {
        !self.by_browser.contains_key(browser)
            && !self.is_taken(identity)
            && self.visitors.get(browser).is_none_or(|visitor| visitor.gate != Gate::Consent)
    }

    pub fn arrive(&mut self, Arrival { browser, identity, ids, crowded_out }: Arrival, now: Time) {
        self.connected.insert(browser.clone());
        self.changes.touched.insert(browser.clone());
        if let Some(id) = self.by_browser.get(&browser).cloned() {
            return self.meter_wait(&id, now);
        }
        if !self.visitors.contains_key(&browser) && !self.is_taken(&identity) {
            self.count("arrived");
        }
        let visitor = Visitor { identity, ids, gate: Gate::Paused };
        let gate = self.visitors.entry(browser.clone()).or_insert(visitor).gate;
        if crowded_out && gate == Gate::Paused {
            self.count("crowded_out");
            self.set_gate(&browser, Gate::TurnedAway(Exit::StudyFull), now);
        } else if !crowded_out {
            self.review(&browser, now);
        }
    }

    pub fn depart(&mut self, browser: &Browser, now: Time) {
        self.connected.remove(browser);
        if let Some(id) = self.by_browser.get(browser).cloned() {
            self.meter_wait(&id, now);
        } else if let Some(visitor) = self.visitors.get(browser) {
            let kept = if visitor.gate == Gate::Consent { PLACE_KEPT } else { MEMORY };
            self.visitor_limits.set(browser, Some(now + kept));
        }
    }

    pub fn door(&self) -> Door {
        self.door
    }

    pub fn set_door(&mut self, door: Door, now: Time) {
        self.door = door;
        self.changes.door = Some(door);
        let held = |browser: &&Browser| {
            self.connected.contains(*browser) && self.visitors[*browser].gate == Gate::Paused
        };
        for browser in self.visitors.keys().filter(held).cloned().collect::<Vec<_>>() {
            self.review(&browser, now);
        }
    }

    /// Gives a participant a new recovery code; the old one stops working.
    pub fn reissue_code(&mut self, id: &Pseudonym, rng: &mut impl Rng) {
        self.edit(id).recovery_code = recovery_code(rng);
    }

    pub(super) fn visitor_step(
        &mut self,
        browser: &Browser,
        step: Step,
        now: Time,
        rng: &mut impl Rng,
    ) -> Result<(), Refusal> {
        let visitor = self.visitors.get(browser).ok_or(Refusal::WrongStep)?;
        match (visitor.gate, step) {
            // The same id may have consented in another browser meanwhile.
            (Gate::Consent, Step::Consent { .. }) if self.is_taken(&visitor.identity) => {
                self.review(browser, now)
            }
            (Gate::Consent, Step::Consent { device }) => self.enrol(browser, device, now, rng),
            (Gate::Consent, Step::Decline) => {
                self.set_gate(browser, Gate::TurnedAway(Exit::NoConsent), now)
            }
            (Gate::Paused, Step::Decline) => {
                self.set_gate(browser, Gate::TurnedAway(Exit::StudyFull), now)
            }
            (Gate::Recover, Step::Recover { code }) => return self.recover(browser, &code, now),
            _ => return Err(Refusal::WrongStep),
        }
        Ok(())
    }

    pub(super) fn expire_visitors(&mut self, now: Time) {
        while let Some(browser) = self.visitor_limits.pop_up_to(now) {
            if !self.connected.contains(&browser) {
                self.dismiss(&browser);
            } else if self.reading.contains(&browser) {
                self.set_gate(&browser, Gate::TurnedAway(Exit::TimedOut), now);
            }
        }
    }

    /// Decides where a connected visitor stands.
    fn review(&mut self, browser: &Browser, now: Time) {
        let visitor = &self.visitors[browser];
        let gate = match (visitor.gate, self.door) {
            // Somebody who found the study full may try again.
            (gate @ Gate::TurnedAway(exit), _) if exit != Exit::StudyFull => gate,
            _ if self.is_taken(&visitor.identity) => Gate::Recover,
            (Gate::Consent, _) => Gate::Consent,
            (_, Door::Paused) => Gate::Paused,
            (_, Door::Open) if self.has_room() => Gate::Consent,
            _ => Gate::TurnedAway(Exit::StudyFull),
        };
        self.set_gate(browser, gate, now);
    }

    fn set_gate(&mut self, browser: &Browser, gate: Gate, now: Time) {
        let visitor = self.visitors.get_mut(browser).expect("the caller has just seen them");
        let before = std::mem::replace(&mut visitor.gate, gate);
        if let (Gate::TurnedAway(exit), true) = (gate, gate != before) {
            self.count(exit.name());
        }
        let reads = gate == Gate::Consent;
        if reads {
            self.reading.insert(browser.clone());
        } else {
            self.reading.remove(browser);
        }
        self.visitor_limits.set(browser, reads.then(|| now + self.study().limits.step_ms));
        self.changes.touched.insert(browser.clone());
    }

    /// They are a visitor no longer.
    fn dismiss(&mut self, browser: &Browser) -> Visitor {
        self.reading.remove(browser);
        self.visitor_limits.set(browser, None);
        self.visitors.remove(browser).expect("the caller has just seen them")
    }

    fn is_taken(&self, identity: &str) -> bool {
        let earlier = self.by_identity.get(identity);
        earlier
            .is_some_and(|id| !self.study().repeat_play || self.participants[id].exit().is_none())
    }

    /// The quota stretches by one rather than leave its last participant without a partner.
    fn has_room(&self) -> bool {
        let taking_part = self.participants.len() - self.ended.len();
        let (taken, quota) =
            (self.completed + taking_part + self.reading.len(), self.study().quota);
        let is_onboarding = |participant: &Participant| {
            matches!(
                participant.progress,
                Progress::Instructions | Progress::Quiz | Progress::Check
            )
        };
        let stranded = || {
            self.reading.is_empty()
                && self.short_of_a_partner(&self.current).is_some()
                && !self.participants.values().any(is_onboarding)
        };
        taken < quota || (taken == quota && stranded())
    }

    fn enrol(&mut self, browser: &Browser, device: Device, now: Time, rng: &mut impl Rng) {
        let Visitor { identity, ids, .. } = self.dismiss(browser);
        let id = Pseudonym::from_bits(rng.next_u64());
        let participant = Participant {
            id: id.clone(),
            version: self.current.clone(),
            identity,
            ids,
            browser: browser.clone(),
            recovery_code: recovery_code(rng),
            consent_version: digest(&self.study().consent),
            consented_at: now,
            device,
            seed: rng.next_u32().into(),
            quiz_attempts: 0,
            check: None,
            treatment: None,
            waited_ms: 0,
            stints: Vec::new(),
            progress: Progress::Instructions,
            withdrawn: false,
        };
        self.register(participant, now);
        self.edit(&id);
        self.changes.enrolled.push(id);
    }

    /// Moves a participant to this browser. The one that they had loses its claim.
    fn recover(&mut self, browser: &Browser, code: &str, now: Time) -> Result<(), Refusal> {
        let id = self.by_identity[&self.visitors[browser].identity].clone();
        let plain = |code: &str| {
            digest(&code.replace(|c: char| !c.is_ascii_alphanumeric(), "").to_ascii_uppercase())
        };
        if plain(code) != plain(&self.participants[&id].recovery_code) {
            return Err(Refusal::WrongCode);
        }
        self.dismiss(browser);
        let older = std::mem::replace(&mut self.edit(&id).browser, browser.clone());
        self.by_browser.remove(&older);
        self.by_browser.insert(browser.clone(), id.clone());
        self.changes.touched.insert(browser.clone());
        self.meter_wait(&id, now);
        Ok(())
    }
}

/// 59 bits, which is far past guessing over a socket.
fn recovery_code(rng: &mut impl Rng) -> String {
    let mut group = || {
        (0..4)
            .map(|_| char::from(*CODE_ALPHABET.choose(rng).expect("not empty")))
            .collect::<String>()
    };
    [group(), group(), group()].join("-")
}
