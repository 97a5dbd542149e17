//! The rules that take a participant from a study's link to its exit. It knows games, not tasks.
//!
//! Like the game's rules it is pure: time and randomness are arguments, and what has to be stored
//! and shown collects in [`Changes`].

mod door;
mod lobby;
mod participant;
mod ranking;
mod recall;
mod showing;
mod steps;
#[cfg(test)]
mod tests;

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    sync::Arc,
};

use deixis_app::protocol::Exit;
use rand::Rng;

use crate::{
    capacity::Allowance,
    clock::Time,
    game::{Flag, GameId},
    player::Pseudonym,
    study::Study,
};
use door::Visitor;
pub use door::{Arrival, Door};
use lobby::Lobby;
pub use lobby::Match;
pub use participant::{Participant, Progress};
use ranking::Ranking;
pub use recall::Bygones;
pub use showing::Showing;

/// A browser, known by the digest of its token.
pub type Browser = String;

pub struct Intake {
    /// The version that newcomers get.
    current: String,
    versions: HashMap<String, Arc<Study>>,
    door: Door,
    /// People who have not consented. They are never stored.
    visitors: BTreeMap<Browser, Visitor>,
    /// The visitors who hold a place in the quota.
    reading: HashSet<Browser>,
    /// When each is forgotten if gone, or loses their place if still reading.
    visitor_limits: Ranking<Browser, Time>,
    /// Those who are taking part, and for a moment those in `ended`.
    participants: BTreeMap<Pseudonym, Participant>,
    ended: Vec<Pseudonym>,
    by_browser: HashMap<Browser, Pseudonym>,
    /// The latest participant under each platform id's keyed hash.
    by_identity: HashMap<String, Pseudonym>,
    connected: HashSet<Browser>,
    /// When each one's step, wait or call runs out.
    limits: Ranking<Pseudonym, Time>,
    lobby: Lobby,
    completed: usize,
    assigned: HashMap<String, usize>,
    changes: Changes,
}

/// To be committed as one, and only then shown.
#[derive(Default)]
pub struct Changes {
    pub saved: BTreeSet<Pseudonym>,
    /// Those of `saved` who have only just consented.
    pub enrolled: Vec<Pseudonym>,
    pub withdrawn: Vec<Pseudonym>,
    pub door: Option<Door>,
    pub matches: Vec<Match>,
    pub answers: Vec<(Pseudonym, String, String)>,
    pub flags: Vec<(GameId, Pseudonym, Flag)>,
    /// How much of the allowance was used.
    pub games_called: usize,
    /// Anonymous counts, and how far to raise them.
    pub counts: BTreeMap<&'static str, usize>,
    /// Browsers that may have something new to show.
    pub touched: BTreeSet<Browser>,
}

impl Intake {
    /// `participants` are those with no ending. Every limit starts afresh, so an outage costs nobody.
    pub fn resume(
        study: Arc<Study>,
        mut versions: HashMap<String, Arc<Study>>,
        door: Door,
        participants: Vec<Participant>,
        Bygones { completed, assigned }: Bygones,
        now: Time,
    ) -> Self {
        let current = study.version();
        versions.insert(current.clone(), study);
        let mut intake = Self {
            current,
            versions,
            door,
            visitors: BTreeMap::new(),
            reading: HashSet::new(),
            visitor_limits: Ranking::default(),
            participants: BTreeMap::new(),
            ended: Vec::new(),
            by_browser: HashMap::new(),
            by_identity: HashMap::new(),
            connected: HashSet::new(),
            limits: Ranking::default(),
            lobby: Lobby::default(),
            completed,
            assigned,
            changes: Changes::default(),
        };
        for participant in participants {
            let id = participant.id.clone();
            intake.register(participant, now);
            intake.restart_wait(&id, now);
        }
        intake
    }

    pub fn study(&self) -> &Arc<Study> {
        &self.versions[&self.current]
    }

    pub fn terms(&self, id: &Pseudonym) -> &Arc<Study> {
        &self.versions[&self.participants[id].version]
    }

    pub fn participants(&self) -> &BTreeMap<Pseudonym, Participant> {
        &self.participants
    }

    pub fn completed(&self) -> usize {
        self.completed
    }

    /// Ends somebody's part and has their data erased, for every time that they took part.
    /// False if they are in a game, which must end first.
    pub fn withdraw(&mut self, id: &Pseudonym, now: Time) -> bool {
        let identity = self.participants[id].identity.clone();
        let latest = self.by_identity[&identity].clone();
        match self.participants[&latest].progress {
            Progress::Playing { .. } => return false,
            Progress::Ended { .. } => {}
            Progress::Survey { exit } => self.end(&latest, exit, now),
            _ => self.end(&latest, Exit::LeftEarly, now),
        }
        let theirs = self
            .participants
            .values()
            .filter(|other| other.identity == identity && !other.withdrawn);
        for id in theirs.map(|other| other.id.clone()).collect::<Vec<_>>() {
            let participant = self.edit(&id);
            (participant.withdrawn, participant.ids) = (true, Vec::new());
            self.changes.withdrawn.push(id);
        }
        true
    }

    /// Lets time pass and pairs whoever can be paired. Call it after any input.
    pub fn settle(&mut self, now: Time, allowance: Allowance, rng: &mut impl Rng) -> Changes {
        self.expire_visitors(now);
        self.follow_up_calls(now, rng);
        while let Some(id) = self.limits.pop_up_to(now) {
            match self.participants[&id].progress {
                Progress::Waiting(_) => self.end_wait(&id, allowance, now),
                // Skipping the survey does not undo the game.
                Progress::Survey { exit } => self.end(&id, exit, now),
                _ => self.end(&id, Exit::TimedOut, now),
            }
        }
        self.pair(allowance, now);
        std::mem::take(&mut self.changes)
    }

    /// When [`Self::settle`] next has work to do.
    pub fn deadline(&self) -> Option<Time> {
        [self.visitor_limits.lowest(), self.limits.lowest(), self.lobby.retry_at]
            .into_iter()
            .flatten()
            .min()
    }

    fn register(&mut self, participant: Participant, now: Time) {
        let id = participant.id.clone();
        self.by_browser.insert(participant.browser.clone(), id.clone());
        self.by_identity.insert(participant.identity.clone(), id.clone());
        if let Some(treatment) = &participant.treatment {
            *self.assigned.entry(treatment.clone()).or_default() += 1;
        }
        self.participants.insert(id.clone(), participant);
        self.begin_step(&id, now);
    }

    /// The only way to change a participant, so that no change goes unsaved or unshown.
    fn edit(&mut self, id: &Pseudonym) -> &mut Participant {
        let participant = self.participants.get_mut(id).expect("the caller has just seen them");
        self.changes.saved.insert(id.clone());
        self.changes.touched.insert(participant.browser.clone());
        participant
    }

    fn advance(&mut self, id: &Pseudonym, progress: Progress, now: Time) {
        self.edit(id).stop_waiting(now);
        self.edit(id).progress = progress;
        self.begin_step(id, now);
    }

    fn begin_step(&mut self, id: &Pseudonym, now: Time) {
        let is_timed = matches!(
            self.participants[id].progress,
            Progress::Instructions | Progress::Quiz | Progress::Check | Progress::Survey { .. }
        );
        self.limits.set(id, is_timed.then(|| now + self.terms(id).limits.step_ms));
        self.refile(id);
    }

    fn end(&mut self, id: &Pseudonym, exit: Exit, now: Time) {
        let terms = self.terms(id).clone();
        let participant = self.edit(id);
        participant.stop_waiting(now);
        participant.progress =
            Progress::Ended { exit, at: now, pay: participant.pay(exit, &terms) };
        self.completed += usize::from(exit == Exit::Completed);
        self.ended.push(id.clone());
        self.begin_step(id, now);
    }

    fn count(&mut self, name: &'static str) {
        *self.changes.counts.entry(name).or_default() += 1;
    }

    fn is_present(&self, id: &Pseudonym) -> bool {
        self.connected.contains(&self.participants[id].browser)
    }
}
