//! The waiting room. A match and a timeout are decided in one place, so nobody gets both.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use deixis_app::protocol::{Exit, Refusal};
use rand::{Rng, seq::IndexedRandom};

use super::{Intake, Progress, Ranking, participant::Wait};
use crate::{
    capacity::Allowance,
    clock::{Millis, SECOND, Time},
    game::GameId,
    player::Pseudonym,
    study::WhenUnmatched,
};

const RETRY: Millis = 100;
/// Once the server has held a game back for this long, newcomers would only lengthen the line.
const LONGEST_HOLD: Millis = 10 * SECOND;

/// The requeued first, then by time of queueing.
type Place = (bool, Time);

#[derive(Default)]
pub struct Lobby {
    /// Those who can be called, for each version and treatment.
    lines: BTreeMap<(String, String), Ranking<Pseudonym, Place>>,
    calls: HashMap<Pseudonym, Call>,
    /// Called people who have done something since their call was last looked at.
    stirred: BTreeSet<Pseudonym>,
    /// Set while a game waits for nothing but the server.
    pub retry_at: Option<Time>,
    is_backed_up: bool,
}

/// Asks one of `people` whether they are ready.
pub struct Call {
    people: Vec<Pseudonym>,
    pub until: Time,
    pub answered: bool,
}

/// A game to start. If it has fewer people than its treatment, the model is standing in.
pub struct Match {
    pub game: GameId,
    pub people: Vec<Pseudonym>,
}

impl Intake {
    /// Whether the server has long been too busy to start the games that are ready.
    pub fn is_backed_up(&self) -> bool {
        self.lobby.is_backed_up
    }

    /// Completes a pair where one is half made; otherwise draws among the least used treatments.
    pub(super) fn assign(&mut self, id: &Pseudonym, rng: &mut impl Rng) {
        let treatment =
            self.short_of_a_partner(&self.participants[id].version).unwrap_or_else(|| {
                let names = self.terms(id).treatments.iter().map(|treatment| &treatment.name);
                let uses = |name: &&String| self.assigned.get(*name).copied().unwrap_or(0);
                let fewest = names.clone().map(|name| uses(&name)).min();
                let least_used: Vec<_> = names.filter(|name| Some(uses(name)) == fewest).collect();
                least_used.choose(rng).expect("a study has a treatment").to_string()
            });
        *self.assigned.entry(treatment.clone()).or_default() += 1;
        self.edit(id).treatment = Some(treatment);
    }

    pub(super) fn queue(&mut self, id: &Pseudonym, now: Time) {
        let until = now + self.terms(id).limits.waiting_ms;
        self.advance(
            id,
            Progress::Waiting(Wait { queued_at: now, until, paid_since: None, missed_call: false }),
            now,
        );
        self.meter_wait(id, now);
    }

    /// After a restart: they keep their place, and are paid as if they had waited through the outage.
    pub(super) fn restart_wait(&mut self, id: &Pseudonym, now: Time) {
        let Some(wait) = self.participants[id].wait() else { return };
        let until = now + self.terms(id).limits.waiting_ms;
        self.edit(id).stop_waiting(now.min(wait.until));
        self.edit(id).progress = Progress::Waiting(Wait { until, paid_since: None, ..wait });
        self.refile(id);
    }

    /// Starts or stops the waiting pay, after anything that changes whether they can be paired.
    pub(super) fn meter_wait(&mut self, id: &Pseudonym, now: Time) {
        let Some(wait) = self.participants[id].wait() else { return };
        let paid_since = self.is_available(id).then_some(now);
        self.edit(id).stop_waiting(now);
        self.edit(id).progress = Progress::Waiting(Wait { paid_since, ..wait });
        self.refile(id);
    }

    pub(super) fn here(&mut self, id: &Pseudonym, now: Time) -> Result<(), Refusal> {
        if let Some(call) = self.lobby.calls.get_mut(id) {
            call.answered = true;
            self.lobby.stirred.insert(id.clone());
            self.touch(id);
        } else if self.participants[id].wait().is_some_and(|wait| wait.missed_call) {
            self.set_missed(id, false, now);
        } else {
            return Err(Refusal::WrongStep);
        }
        Ok(())
    }

    pub(super) fn call_of(&self, id: &Pseudonym) -> Option<&Call> {
        self.lobby.calls.get(id)
    }

    /// Brings somebody's place in line and their limit up to date, after any change to their wait.
    pub(super) fn refile(&mut self, id: &Pseudonym) {
        let participant = &self.participants[id];
        let Some(treatment) = &participant.treatment else { return };
        let called_until = self.call_of(id).map(|call| call.until);
        let in_line =
            participant.wait().filter(|_| called_until.is_none() && self.is_available(id));
        let line = self.lobby.lines.entry((participant.version.clone(), treatment.clone()));
        line.or_default()
            .set(id, in_line.map(|wait| (participant.stints.is_empty(), wait.queued_at)));
        if let Some(wait) = participant.wait() {
            self.limits.set(id, Some(called_until.unwrap_or(wait.until)));
        }
        if called_until.is_some() {
            self.lobby.stirred.insert(id.clone());
        }
    }

    /// A treatment in which somebody is waiting with nobody to pair them with.
    pub(super) fn short_of_a_partner(&self, version: &str) -> Option<String> {
        let mut lines = self.lobby.lines.iter();
        let uneven = lines.find(|((of, treatment), line)| {
            of == version && line.len() % self.versions[of].treatment(treatment).people() != 0
        });
        uneven.map(|((_, treatment), _)| treatment.clone())
    }

    /// Starts the games whose people are all ready, and drops the calls that somebody has left.
    pub(super) fn follow_up_calls(&mut self, now: Time, rng: &mut impl Rng) {
        while let Some(id) = self.lobby.stirred.pop_first() {
            let Some(people) = self.call_of(&id).map(|call| call.people.clone()) else { continue };
            if people.iter().any(|id| self.participants[id].wait().is_none()) {
                self.drop_call(&people, false, now);
            } else if people.iter().all(|id| self.lobby.calls[id].answered && self.is_present(id)) {
                let game = GameId::random(rng);
                for id in &people {
                    self.lobby.calls.remove(id);
                    self.advance(id, Progress::Playing { game: game.clone() }, now);
                }
                self.changes.matches.push(Match { game, people });
            }
        }
    }

    /// Somebody's call or their whole wait has run out.
    pub(super) fn end_wait(&mut self, id: &Pseudonym, allowance: Allowance, now: Time) {
        if let Some(call) = self.call_of(id) {
            return self.drop_call(&call.people.clone(), true, now);
        }
        let may_play_alone = self.people_needed(id) == 1
            || self.terms(id).limits.when_unmatched != WhenUnmatched::Release;
        if !self.is_available(id) {
            self.end(id, Exit::TimedOut, now)
        } else if may_play_alone && !allowance.is_full {
            self.call(std::slice::from_ref(id), now)
        } else {
            self.end(id, Exit::NeverMatched, now)
        }
    }

    /// Calls as many games as the server can take.
    pub(super) fn pair(&mut self, allowance: Allowance, now: Time) {
        (self.lobby.retry_at, self.lobby.is_backed_up) = (None, false);
        while let Some(((_, ready_since), people)) = self.next_game() {
            if self.changes.games_called >= allowance.games {
                self.lobby.retry_at = Some(now + RETRY);
                self.lobby.is_backed_up = now - ready_since >= LONGEST_HOLD;
                return;
            }
            self.call(&people, now);
        }
    }

    /// The people who have been ready for longest, whatever their treatment, and the last one's place.
    fn next_game(&self) -> Option<(Place, Vec<Pseudonym>)> {
        let games = self.lobby.lines.iter().filter_map(|((version, treatment), line)| {
            let needed = self.versions[version].treatment(treatment).people();
            let &(place, _) = line.iter().nth(needed - 1)?;
            Some((place, line.iter().take(needed).map(|(_, id)| id.clone()).collect()))
        });
        games.min()
    }

    fn call(&mut self, people: &[Pseudonym], now: Time) {
        let until = now + self.terms(&people[0]).limits.ready_ms;
        for id in people {
            self.lobby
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
            let answered = self.lobby.calls.remove(id).is_some_and(|call| call.answered);
            self.set_missed(id, ran_out && !answered, now);
        }
    }

    fn set_missed(&mut self, id: &Pseudonym, missed_call: bool, now: Time) {
        if let Some(wait) = self.participants[id].wait() {
            self.edit(id).progress = Progress::Waiting(Wait { missed_call, ..wait });
            self.meter_wait(id, now);
        }
    }

    fn touch(&mut self, id: &Pseudonym) {
        self.changes.touched.insert(self.participants[id].browser.clone());
    }

    fn people_needed(&self, id: &Pseudonym) -> usize {
        self.terms(id)
            .treatment(self.participants[id].treatment.as_deref().unwrap_or_default())
            .people()
    }

    fn is_available(&self, id: &Pseudonym) -> bool {
        self.is_present(id) && self.participants[id].wait().is_some_and(|wait| !wait.missed_call)
    }
}
