//! Who gets in: pauses, repeat play, bars, consent and recovery.

use deixis_protocol::{Device, Exit, Refusal, Step};
use rand::{Rng, seq::IndexedRandom};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::{Browser, Intake, Participant, Progress, TurnedAway};
use crate::{
    player::{Pseudonym, digest},
    study::{Design, PlatformIds},
    time::Time,
};

/// No 0, O, 1, I or L, which people confuse.
const CODE_ALPHABET: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";

/// Whether the researcher is letting newcomers in. Those inside always go on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Admission {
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
    /// The browser under which they are counted.
    pub visit: Browser,
    pub status: VisitorStatus,
    /// They are turned away for having taken part in another study.
    pub is_barred: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum VisitorStatus {
    Paused,
    /// Holds a place in the quota, so that nobody is turned out while reading.
    Consent,
    Recover,
    TurnedAway(Exit),
}

impl<D: Design> Intake<D> {
    /// Whether letting them in would add to those who take part.
    pub fn is_newcomer(&self, Arrival { browser, identity, .. }: &Arrival) -> bool {
        !self.by_browser.contains_key(browser)
            && !self.is_taken(identity)
            && !self.barred.contains(identity)
            && self
                .visitors
                .get(browser)
                .is_none_or(|visitor| visitor.status != VisitorStatus::Consent)
    }

    pub fn arrive(&mut self, Arrival { browser, identity, ids, crowded_out }: Arrival, now: Time) {
        self.changes.touched.insert(browser.clone());
        self.browser_limits.set(&browser, None);
        if let Some(id) = self.by_browser.get(&browser).cloned() {
            let is_theirs = self.participants[&id].identity == identity;
            self.connected.insert(browser, if is_theirs { ids } else { Vec::new() });
            self.review_place(&id);
            return self.meter_wait(&id, now);
        }
        self.connected.insert(browser.clone(), ids.clone());
        let earlier = self.visitors.get(&browser);
        let (is_new, is_barred) = (earlier.is_none(), earlier.is_some_and(|it| it.is_barred));
        let status = earlier.map_or(VisitorStatus::Paused, |visitor| visitor.status);
        let visit = match self.is_taken(&identity) {
            true => browser.clone(),
            false => self.visit_of(&browser, &identity),
        };
        self.visitors.insert(
            browser.clone(),
            Visitor { identity, ids, visit, status, is_barred: is_barred && !crowded_out },
        );
        if is_new {
            self.note_visit(&browser, None);
        }
        if crowded_out && status == VisitorStatus::Paused {
            self.set_status(&browser, VisitorStatus::TurnedAway(Exit::StudyFull), now);
            self.note_visit(&browser, Some(TurnedAway::CrowdedOut));
        } else if !crowded_out {
            self.review(&browser, now);
        }
    }

    /// A browser that was on the consent page when the server stopped. Its id comes when it does.
    pub(super) fn expect_reader(&mut self, browser: &Browser) {
        let (identity, visit, status) = (browser.clone(), browser.clone(), VisitorStatus::Consent);
        let visitor = Visitor { identity, ids: Vec::new(), visit, status, is_barred: false };
        self.places.set(browser, Some(visitor.identity.clone()));
        self.visitors.insert(browser.clone(), visitor);
    }

    pub fn admission(&self) -> Admission {
        self.admission
    }

    pub fn set_admission(&mut self, admission: Admission, now: Time) {
        self.admission = admission;
        self.changes.admission = Some(admission);
        self.review_paused(now);
    }

    pub(super) fn review_paused(&mut self, now: Time) {
        let held = |browser: &&Browser| {
            self.connected.contains_key(*browser)
                && self.visitors[*browser].status == VisitorStatus::Paused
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
        match (visitor.status, step) {
            // The same id may have consented in another browser meanwhile, or to another study.
            (VisitorStatus::Consent, Step::Consent { .. })
                if self.is_taken(&visitor.identity) || self.barred.contains(&visitor.identity) =>
            {
                self.review(browser, now)
            }
            (VisitorStatus::Consent, Step::Consent { device }) => {
                self.enrol(browser, device, now, rng)
            }
            (VisitorStatus::Consent, Step::Decline) => {
                self.set_status(browser, VisitorStatus::TurnedAway(Exit::NoConsent), now)
            }
            (VisitorStatus::TurnedAway(Exit::NoConsent), Step::Reconsider) => {
                self.set_status(browser, VisitorStatus::Paused, now);
                self.review(browser, now);
            }
            (VisitorStatus::Paused, Step::Decline) => {
                self.set_status(browser, VisitorStatus::TurnedAway(Exit::StudyFull), now)
            }
            (VisitorStatus::Recover, Step::Recover { code }) => {
                return self.recover(browser, &code, now);
            }
            _ => return Err(Refusal::WrongStep),
        }
        Ok(())
    }

    /// Decides where a connected visitor stands.
    fn review(&mut self, browser: &Browser, now: Time) {
        let visitor = &self.visitors[browser];
        let is_barred =
            self.barred.contains(&visitor.identity) && !self.is_taken(&visitor.identity);
        let status = match (visitor.status, self.admission) {
            _ if is_barred => VisitorStatus::TurnedAway(Exit::StudyFull),
            // Somebody who found the study full may try again.
            (status @ VisitorStatus::TurnedAway(exit), _) if exit != Exit::StudyFull => status,
            _ if self.is_taken(&visitor.identity) => VisitorStatus::Recover,
            (VisitorStatus::Consent, _) => VisitorStatus::Consent,
            (_, Admission::Paused) => VisitorStatus::Paused,
            (_, Admission::Open) if self.has_place_for(&visitor.identity) => {
                if self.lacks_program() { VisitorStatus::Paused } else { VisitorStatus::Consent }
            }
            _ => VisitorStatus::TurnedAway(Exit::StudyFull),
        };
        self.visitors.entry(browser.clone()).and_modify(|visitor| visitor.is_barred = is_barred);
        self.set_status(browser, status, now);
    }

    pub(super) fn set_status(&mut self, browser: &Browser, status: VisitorStatus, now: Time) {
        let visitor = self.visitors.get_mut(browser).expect("the caller has just seen them");
        let (before, reads) =
            (std::mem::replace(&mut visitor.status, status), status == VisitorStatus::Consent);
        self.places.set(browser, reads.then(|| visitor.identity.clone()));
        if reads != (before == VisitorStatus::Consent) {
            self.changes.consent_pages.insert(browser.clone(), reads);
        }
        if status != before {
            let outcome = match status {
                VisitorStatus::TurnedAway(_) if visitor.is_barred => Some(TurnedAway::Barred),
                VisitorStatus::TurnedAway(exit) => Some(TurnedAway::With(exit)),
                _ => None,
            };
            self.note_visit(browser, outcome);
        }
        self.browser_limits.set(browser, reads.then(|| now + self.study().limits.step_ms));
        self.changes.touched.insert(browser.clone());
    }

    /// They are a visitor no longer.
    pub(super) fn dismiss(&mut self, browser: &Browser) -> Option<Visitor> {
        let visitor = self.visitors.remove(browser)?;
        self.places.set(browser, None);
        self.browser_limits.set(browser, None);
        if visitor.status == VisitorStatus::Consent {
            self.changes.consent_pages.insert(browser.clone(), false);
        }
        Some(visitor)
    }

    pub(super) fn is_taken(&self, identity: &str) -> bool {
        let earlier = self.by_identity.get(identity);
        earlier
            .is_some_and(|id| !self.study().repeat_play || self.participants[id].exit().is_none())
    }

    fn enrol(&mut self, browser: &Browser, device: Device, now: Time, rng: &mut impl Rng) {
        // They may have refused in another browser meanwhile.
        self.note_visit(browser, None);
        let Visitor { identity, ids, .. } =
            self.dismiss(browser).expect("the caller has just seen them");
        self.first_browsers.remove(&identity);
        let id = Pseudonym::from_bits(rng.next_u64());
        let participant = Participant {
            id: id.clone(),
            version: self.versions.current.clone(),
            identity,
            ids,
            browser: browser.clone(),
            recovery_code: recovery_code(rng),
            consent_version: digest(&self.study().consent),
            consented_at: now,
            device: Some(device),
            seed: rng.next_u32().into(),
            quiz_attempts: 0,
            check: None,
            treatment: None,
            size: None,
            membership: None,
            waited_ms: 0,
            summaries: Vec::new(),
            progress: Progress::Instructions,
            ruling: None,
            credited: false,
            withdrawn: false,
            partner_withdrew: false,
        };
        self.register(participant, now);
        self.edit(&id);
        self.changes.enrolled.push(id);
    }

    /// Moves a participant to this browser. The one that they had loses its claim.
    fn recover(&mut self, browser: &Browser, code: &str, now: Time) -> Result<(), Refusal> {
        let id = self.by_identity[&self.visitors[browser].identity].clone();
        let plain = |code: &str| {
            // A Chinese or Japanese keyboard types it in full-width characters.
            let typed: String = code.nfkc().filter(char::is_ascii_alphanumeric).collect();
            digest(&typed.to_ascii_uppercase())
        };
        if plain(code) != plain(&self.participants[&id].recovery_code) {
            return Err(Refusal::WrongCode);
        }
        self.dismiss(browser);
        let older = std::mem::replace(&mut self.edit(&id).browser, browser.clone());
        self.by_browser.remove(&older);
        self.places.set(&older, None);
        self.by_browser.insert(browser.clone(), id.clone());
        self.changes.touched.insert(browser.clone());
        self.review_place(&id);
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
