//! The rules that take a participant from a study's link to its exit. It knows games, not tasks.
//!
//! Like the game's rules it is pure: time and randomness are arguments, and what has to be stored
//! and shown collects in [`Changes`].

mod admission;
mod agents;
mod balance;
mod group_counts;
mod lines;
mod outages;
mod participant;
mod places;
mod ranking;
mod recall;
mod regrouping;
mod replacement;
mod rulings;
mod schedules;
mod seating;
mod showing;
mod steps;
mod visits;
mod waiting_room;
mod withdrawal;

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    sync::Arc,
};

use deixis_protocol::Exit;
use rand::Rng;

use crate::{
    game::{Flag, GameId},
    player::Pseudonym,
    study::{Design, PlatformIds, Study, Versions},
    time::Time,
};
use admission::Visitor;
pub use admission::{Admission, Arrival};
use group_counts::GroupCounts;
pub use outages::Stored;
pub use participant::{Membership, Participant, Pay, Progress, Ruling};
use ranking::Ranking;
use replacement::Counts;
pub use replacement::{CellGame, Completions, Standing};
use schedules::Schedules;
pub use seating::Match;
pub use showing::Showing;
pub use visits::TurnedAway;
use waiting_room::WaitingRoom;

/// A browser, known by the digest of its token.
pub type Browser = String;

pub struct Intake<D> {
    versions: Versions<D>,
    /// Each version's.
    cohorts: HashMap<String, String>,
    admission: Admission,
    /// People who have not consented. Nothing about them is stored.
    visitors: BTreeMap<Browser, Visitor>,
    /// By identity, the browser that each recent visitor first came in.
    first_browsers: HashMap<String, Browser>,
    /// Who holds a place in the quota, by identity, so that one id holds one.
    places: GroupCounts<Browser>,
    /// When each is given up if gone, or is turned away if still on the consent page.
    browser_limits: Ranking<Browser, Time>,
    /// Those who are taking part, and for a moment those in `ended`.
    participants: BTreeMap<Pseudonym, Participant>,
    ended: Vec<Pseudonym>,
    /// For that moment too, the identities that another study bars.
    barred: HashSet<String>,
    by_browser: HashMap<Browser, Pseudonym>,
    /// The latest participant under each platform id's keyed hash.
    by_identity: HashMap<String, Pseudonym>,
    /// With the ids of the link that each came by.
    connected: HashMap<Browser, PlatformIds>,
    /// When each one's step, wait or call runs out.
    limits: Ranking<Pseudonym, Time>,
    waiting_room: WaitingRoom,
    schedules: Schedules,
    counts: Counts,
    /// By the size of their game, those who are waiting and can be called, or have been.
    gathering: GroupCounts<Pseudonym, usize>,
    /// By the cell that they keep, those who wait for a second game.
    requeued: GroupCounts<Pseudonym>,
    changes: Changes,
}

/// What the server can take just now.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// How many may start.
    pub games: usize,
    /// The server has been near its limit for some seconds.
    pub is_full: bool,
}

/// To be committed as one, and only then shown.
#[derive(Default)]
pub struct Changes {
    pub saved: BTreeSet<Pseudonym>,
    /// Those of `saved` who have only just consented.
    pub enrolled: Vec<Pseudonym>,
    /// Whose data to erase, or to erase more of.
    pub withdrawn: Vec<Pseudonym>,
    /// Who may have named a withdrawn partner since the withdrawal.
    pub to_mask: Vec<Pseudonym>,
    /// Browsers that have reached the consent page, or left it.
    pub consent_pages: BTreeMap<Browser, bool>,
    /// Waiting can be paid up to here, whatever becomes of the server.
    pub alive_at: Option<Time>,
    pub admission: Option<Admission>,
    pub matches: Vec<Match>,
    /// With no reason, the game is taken back in.
    pub exclusions: Vec<(GameId, Option<String>)>,
    pub answers: Vec<(Pseudonym, String, String)>,
    pub flags: Vec<(GameId, Pseudonym, Flag)>,
    /// How much of the allowance was used.
    pub games_called: usize,
    /// What has now come of a visit, by the browser that it began in.
    pub visits: BTreeMap<Browser, Option<TurnedAway>>,
    /// Browsers that may have something new to show.
    pub touched: BTreeSet<Browser>,
}

impl Changes {
    /// Whether they change which of the stored games count.
    pub fn upset_counts(&self) -> bool {
        let missed_a_catch = self.flags.iter().any(|(.., flag)| *flag == Flag::FailedCatch);
        !self.withdrawn.is_empty() || !self.exclusions.is_empty() || missed_a_catch
    }
}

impl<D: Design> Intake<D> {
    pub fn study(&self) -> &Arc<Study<D>> {
        &self.versions.all[&self.versions.current]
    }

    pub fn terms(&self, id: &Pseudonym) -> &Arc<Study<D>> {
        &self.versions.all[&self.participants[id].version]
    }

    pub fn participants(&self) -> &BTreeMap<Pseudonym, Participant> {
        &self.participants
    }

    pub fn participant_at(&self, browser: &Browser) -> Option<&Participant> {
        self.by_browser.get(browser).map(|id| &self.participants[id])
    }

    /// Whether nothing of any participant is in memory.
    pub fn is_empty(&self) -> bool {
        let indices = [self.by_browser.len(), self.by_identity.len(), self.limits.len()];
        self.participants.is_empty()
            && self.schedules.is_empty()
            && indices == [0; 3]
            && self.places.groups() + self.gathering.groups() + self.requeued.groups() == 0
    }

    /// Lets time pass and pairs whoever can be paired. Call it after any input.
    pub fn settle(&mut self, now: Time, allowance: Allowance, rng: &mut impl Rng) -> Changes {
        self.expire_browsers(now);
        self.follow_up_calls(now, rng);
        while let Some(id) = self.limits.pop_up_to(now) {
            match self.participants[&id].progress {
                Progress::Waiting(_) => self.end_wait(&id, allowance, now),
                // Skipping the survey does not undo the game.
                Progress::Survey { exit } => self.end(&id, exit, now),
                _ => self.end(&id, Exit::TimedOut, now),
            }
        }
        self.follow_schedules(now, rng);
        self.regroup(now);
        self.pair(allowance, now);
        self.beat(now);
        std::mem::take(&mut self.changes)
    }

    /// When [`Self::settle`] next has work to do.
    pub fn deadline(&self) -> Option<Time> {
        let limits = [self.browser_limits.lowest(), self.limits.lowest()];
        let WaitingRoom { retry_at, regroup_at, beat_at, .. } = self.waiting_room;
        let chores = [retry_at, regroup_at, beat_at, self.changes.alive_at];
        limits.into_iter().chain(chores).flatten().min()
    }

    fn register(&mut self, participant: Participant, now: Time) {
        let id = participant.id.clone();
        self.by_browser.insert(participant.browser.clone(), id.clone());
        self.by_identity.insert(participant.identity.clone(), id.clone());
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
        self.review_place(id);
        self.refile(id);
        self.refile_member(id);
    }

    fn end(&mut self, id: &Pseudonym, exit: Exit, now: Time) {
        let terms = self.terms(id).clone();
        let participant = self.edit(id);
        // A second game is an offer, and declining it costs nothing.
        let is_requeued = participant.wait().is_some() && !participant.summaries.is_empty();
        let declines = is_requeued && matches!(exit, Exit::LeftEarly | Exit::TimedOut);
        let exit = if declines { Exit::PartnerLeft } else { exit };
        participant.stop_waiting(now);
        participant.progress =
            Progress::Ended { exit, at: now, pay: participant.pay(exit, &terms) };
        let participant = &self.participants[id];
        if exit == Exit::Completed && !self.counts.excludes(participant) {
            self.counts.completed += 1;
        }
        self.changes.to_mask.extend(participant.partner_withdrew.then(|| id.clone()));
        self.ended.push(id.clone());
        self.begin_step(id, now);
    }

    fn those(&self, wanted: impl Fn(&Participant) -> bool) -> Vec<Pseudonym> {
        let those = self.participants.values().filter(|participant| wanted(participant));
        those.map(|participant| participant.id.clone()).collect()
    }

    fn is_present(&self, id: &Pseudonym) -> bool {
        self.connected.contains_key(&self.participants[id].browser)
    }
}
