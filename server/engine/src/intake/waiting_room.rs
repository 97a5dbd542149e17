//! The waiting room. A match and a timeout are decided in one place, so nobody gets both.

use std::collections::{BTreeMap, BTreeSet};

use deixis_protocol::{Exit, Refusal};
use rand::Rng;

use super::{
    Allowance, Intake, Match, Progress,
    agents::Supply,
    lines::{HalfMade, Lines, Party, Place},
    participant::Wait,
};
use crate::{
    game::GameId,
    player::Pseudonym,
    study::{Design, Treatment, WhenUnmatched},
    time::{Millis, SECOND, Time},
};

const RETRY: Millis = 100;
/// Once the server has held a game back for this long, newcomers would only lengthen the line.
const LONGEST_HOLD: Millis = 10 * SECOND;

#[derive(Default)]
pub struct WaitingRoom {
    pub lines: Lines,
    calls: BTreeMap<Pseudonym, Call>,
    /// Called people who have done something since their call was last looked at.
    stirred: BTreeSet<Pseudonym>,
    /// Set while a game waits for nothing but the server.
    pub retry_at: Option<Time>,
    /// When some who wait give up the size of their group.
    pub regroup_at: Option<Time>,
    /// When next to leave word that the server is up.
    pub beat_at: Option<Time>,
    pub agents: Supply,
    is_backed_up: bool,
}

impl WaitingRoom {
    pub fn is_empty(&self) -> bool {
        self.calls.is_empty() && self.lines.is_empty()
    }

    /// The people of each call.
    pub fn called(&self) -> impl Iterator<Item = &[Pseudonym]> {
        let once = self.calls.iter().filter(|(id, call)| call.people[0] == **id);
        once.map(|(_, call)| &call.people[..])
    }

    pub fn delay(&mut self, by: Millis) {
        let calls = self.calls.values_mut().map(|call| &mut call.until);
        let chores = [&mut self.retry_at, &mut self.regroup_at, &mut self.beat_at];
        calls.chain(chores.into_iter().flatten()).for_each(|at| *at += by);
    }
}

/// Asks one of `people` whether they are ready.
pub struct Call {
    people: Vec<Pseudonym>,
    pub until: Time,
    pub answered: bool,
}

impl<D: Design> Intake<D> {
    /// Whether the server has long been too busy to start the games that are ready.
    pub fn is_backed_up(&self) -> bool {
        self.waiting_room.is_backed_up
    }

    pub(super) fn queue(&mut self, id: &Pseudonym, now: Time) {
        let until = now + self.terms(id).limits.waiting_ms;
        self.advance(
            id,
            Progress::Waiting(Wait {
                queued_at: now,
                until,
                paid_since: None,
                present_ms: 0,
                missed_call: false,
            }),
            now,
        );
        self.meter_wait(id, now);
    }

    /// Starts or stops the waiting pay, after anything that changes whether they can be paired.
    pub(super) fn meter_wait(&mut self, id: &Pseudonym, now: Time) {
        if self.participants[id].wait().is_some() || self.schedules.between.contains(id) {
            let is_paid = self.is_present(id)
                && self.participants[id].wait().is_none_or(|wait| !wait.missed_call);
            self.edit(id).stop_waiting(now);
            self.edit(id).paid_since().into_iter().for_each(|at| *at = is_paid.then_some(now));
            self.refile(id);
        }
    }

    pub(super) fn change_wait(&mut self, id: &Pseudonym, change: impl FnOnce(&mut Wait)) {
        if let Some(wait) = self.edit(id).wait_mut() {
            change(wait);
        }
        self.refile(id);
    }

    pub(super) fn here(&mut self, id: &Pseudonym, now: Time) -> Result<(), Refusal> {
        if let Some(call) = self.waiting_room.calls.get_mut(id) {
            call.answered = true;
            self.waiting_room.stirred.insert(id.clone());
            self.touch(id);
        } else if self.participants[id].wait().is_some_and(|wait| wait.missed_call) {
            self.set_missed(id, false, now);
        } else {
            return Err(Refusal::WrongStep);
        }
        Ok(())
    }

    pub(super) fn call_of(&self, id: &Pseudonym) -> Option<&Call> {
        self.waiting_room.calls.get(id)
    }

    /// Brings somebody's place in line and their limit up to date, after any change to their wait.
    pub(super) fn refile(&mut self, id: &Pseudonym) {
        let participant = &self.participants[id];
        if !participant.has_queued() {
            return;
        }
        let (wait, is_new) = (participant.wait(), participant.summaries.is_empty());
        let called_until = self.call_of(id).map(|call| call.until);
        let in_line = wait.filter(|_| called_until.is_none() && self.is_available(id));
        let (line, place) = (self.line(id), in_line.map(|wait| (is_new, wait.queued_at)));
        self.set_place(line, id, place);
        if let Some(wait) = wait {
            self.limits.set(id, Some(called_until.unwrap_or(wait.until)));
        }
        if called_until.is_some() {
            self.waiting_room.stirred.insert(id.clone());
        }
        self.recount(id);
    }

    /// With no place, they are taken out of the line.
    pub(super) fn set_place(
        &mut self,
        line: (String, usize),
        id: &Pseudonym,
        place: Option<Place>,
    ) {
        self.waiting_room.lines.set(line.clone(), self.participants[id].kept_cell(), id, place);
        if line.1 > 2 {
            // They are shown how many are missing.
            let front = self.waiting_room.lines.front(&line);
            self.changes.touched.extend(front.map(|id| self.participants[id].browser.clone()));
        }
    }

    /// How many more people the game of somebody in line needs.
    pub(super) fn missing(&self, id: &Pseudonym) -> Option<usize> {
        let kept_cell = self.participants[id].kept_cell();
        let missing = self.waiting_room.lines.missing(&self.line(id), kept_cell);
        (missing > 0 && self.is_available(id)).then_some(missing)
    }

    /// A group in a version's cohort that is short of people.
    pub(super) fn half_made(&self, version: &str) -> Option<HalfMade> {
        self.waiting_room.lines.half_made(&self.cohorts[version])
    }

    /// Starts the games whose people are all ready, and drops the calls that somebody has left.
    pub(super) fn follow_up_calls(&mut self, now: Time, rng: &mut impl Rng) {
        while let Some(id) = self.waiting_room.stirred.pop_first() {
            let Some(people) = self.call_of(&id).map(|call| call.people.clone()) else { continue };
            let is_broken = people.iter().any(|id| self.participants[id].wait().is_none());
            let is_ready = |id| self.waiting_room.calls[id].answered && self.is_present(id);
            if !is_broken && !people.iter().all(is_ready) {
                continue;
            }
            match (!is_broken).then(|| self.draw(&people, rng)).flatten() {
                Some(cell) => self.start(people, cell, now, rng),
                None => self.drop_call(&people, false, now),
            }
        }
    }

    fn start(&mut self, people: Vec<Pseudonym>, cell: String, now: Time, rng: &mut impl Rng) {
        let game = GameId::random(rng);
        for id in &people {
            self.waiting_room.calls.remove(id);
            self.edit(id).treatment = Some(cell.clone());
        }
        if people.len() == self.size(&people[0]) {
            self.counts.begin(game.clone(), cell, people.len());
        }
        if !self.treatment(&people[0]).schedule.is_empty() {
            return self.form_group(game, people, now, rng);
        }
        for id in &people {
            self.advance(id, Progress::Playing { game: game.clone() }, now);
        }
        self.changes.matches.push(Match { game, people, in_group: None });
    }

    /// Somebody's call or their whole wait has run out.
    pub(super) fn end_wait(&mut self, id: &Pseudonym, allowance: Allowance, now: Time) {
        if let Some(call) = self.call_of(id) {
            return self.drop_call(&call.people.clone(), true, now);
        }
        let may_play_alone =
            self.size(id) == 1 || self.terms(id).limits.when_unmatched != WhenUnmatched::Release;
        if self.participants[id].wait().is_some_and(|wait| wait.missed_call) {
            self.end(id, Exit::TimedOut, now)
        } else if may_play_alone
            && !allowance.is_full
            && self.cells_missed_by(std::slice::from_ref(id)).is_empty()
            && self.has_stayed(id)
        {
            self.call(std::slice::from_ref(id), now)
        } else {
            self.release(id, now)
        }
    }

    /// Ends a wait that brought no game.
    fn release(&mut self, id: &Pseudonym, now: Time) {
        self.edit(id).stop_waiting(now);
        if self.has_stayed(id) {
            self.note_lack_of_agent(id);
            self.end(id, Exit::NeverMatched, now)
        } else {
            self.end(id, Exit::TimedOut, now)
        }
    }

    /// Whether they are here at the end of their wait, or were for half of it.
    fn has_stayed(&self, id: &Pseudonym) -> bool {
        let present_ms = self.participants[id].wait().map_or(0, |wait| wait.present_ms);
        self.is_present(id) || 2 * present_ms >= self.terms(id).limits.waiting_ms
    }

    /// Calls as many games as the server can take.
    pub(super) fn pair(&mut self, allowance: Allowance, now: Time) {
        (self.waiting_room.retry_at, self.waiting_room.is_backed_up) = (None, false);
        while let Some(Party { last: (_, ready_since), people, .. }) = self.next_game() {
            if self.changes.games_called >= allowance.games {
                self.waiting_room.retry_at = Some(now + RETRY);
                self.waiting_room.is_backed_up = now - ready_since >= LONGEST_HOLD;
                return;
            }
            self.call(&people, now);
        }
    }

    /// The people who have been ready for longest, whatever the size of their game.
    fn next_game(&self) -> Option<Party> {
        let parties = self.waiting_room.lines.parties();
        parties.filter(|party| self.cells_missed_by(&party.people).is_empty()).min()
    }

    fn call(&mut self, people: &[Pseudonym], now: Time) {
        let until = now + self.terms(&people[0]).limits.ready_ms;
        for id in people {
            self.waiting_room
                .calls
                .insert(id.clone(), Call { people: people.into(), until, answered: false });
            self.touch(id);
            self.refile(id);
        }
        self.changes.games_called += 1;
    }

    /// Whoever did answer keeps their time of queueing, and so goes back to the front.
    fn drop_call(&mut self, people: &[Pseudonym], ran_out: bool, now: Time) {
        for id in people {
            let answered = self.waiting_room.calls.remove(id).is_some_and(|call| call.answered);
            let failed = ran_out && (!answered || !self.is_present(id));
            // A last call leaves no time to say "I am here", so missing it is nobody's fault.
            if failed && self.participants[id].wait().is_some_and(|wait| wait.until <= now) {
                self.release(id, now);
            } else {
                self.set_missed(id, ran_out && !answered, now);
            }
        }
    }

    fn set_missed(&mut self, id: &Pseudonym, missed_call: bool, now: Time) {
        self.change_wait(id, |wait| wait.missed_call = missed_call);
        self.meter_wait(id, now);
    }

    fn touch(&mut self, id: &Pseudonym) {
        self.changes.touched.insert(self.participants[id].browser.clone());
    }

    /// Their cohort, and the size of their game.
    pub(super) fn line(&self, id: &Pseudonym) -> (String, usize) {
        (self.cohorts[&self.participants[id].version].clone(), self.size(id))
    }

    /// Their cell, which anybody has who has played.
    pub fn treatment(&self, id: &Pseudonym) -> &Treatment {
        self.terms(id).treatment(self.participants[id].treatment.as_deref().unwrap_or_default())
    }

    pub(super) fn is_available(&self, id: &Pseudonym) -> bool {
        self.is_present(id) && self.participants[id].wait().is_some_and(|wait| !wait.missed_call)
    }
}
