//! Takes a group through its games. Each table starts as soon as its own members are free.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use deixis_protocol::Exit;
use rand::{Rng, seq::SliceRandom};

use super::{Intake, Match, Progress, participant::Membership};
use crate::{
    game::{Cause, GameId, SeatEnding},
    player::Pseudonym,
    study::{Design, InGroup, Leg},
    time::Time,
};

/// Nothing here is stored: it all follows from the participants.
#[derive(Default)]
pub struct Schedules {
    /// Of each group, those who have a game yet to finish, by their numbers.
    members: HashMap<GameId, BTreeMap<usize, Pseudonym>>,
    pub between: HashSet<Pseudonym>,
    /// Groups in which somebody has moved since they were last looked at.
    stirred: BTreeSet<GameId>,
}

impl Schedules {
    pub fn is_empty(&self) -> bool {
        self.members.is_empty() && self.between.is_empty()
    }
}

impl<D: Design> Intake<D> {
    pub(super) fn form_group(
        &mut self,
        group: GameId,
        mut people: Vec<Pseudonym>,
        now: Time,
        rng: &mut impl Rng,
    ) {
        people.shuffle(rng);
        for (member, id) in people.iter().enumerate() {
            self.edit(id).membership = Some(Membership { group: group.clone(), member, leg: 0 });
            self.await_leg(id, now);
        }
    }

    /// Brings their group up to date, after any change to somebody's progress.
    pub(super) fn refile_member(&mut self, id: &Pseudonym) {
        let participant = &self.participants[id];
        let Some(Membership { group, member, .. }) = &participant.membership else { return };
        let Schedules { members, between, stirred } = &mut self.schedules;
        _ = match participant.progress {
            Progress::Between { .. } => between.insert(id.clone()),
            _ => between.remove(id),
        };
        let those = members.entry(group.clone()).or_default();
        if participant.is_on_schedule() {
            those.insert(*member, id.clone());
        } else if those.remove(member).is_some() {
            self.counts.hear_of_member(group, participant.has_completed_games());
        }
        if those.is_empty() {
            members.remove(group);
        }
        stirred.insert(group.clone());
    }

    /// Whether a member goes on to their next game, after one that ended like this.
    pub(super) fn goes_on(&self, id: &Pseudonym, ending: SeatEnding) -> bool {
        self.leg(id).is_some_and(|leg| match ending {
            SeatEnding::Finished => true,
            // As in any group, a report must not let one player put out another.
            SeatEnding::PartnerLost | SeatEnding::Lost(Cause::Reported) => leg.pairing.is_some(),
            _ => false,
        })
    }

    pub(super) fn pass_leg(&mut self, id: &Pseudonym, now: Time) {
        self.edit(id).membership.iter_mut().for_each(|membership| membership.leg += 1);
        self.await_leg(id, now);
    }

    /// The one that they are playing, or waiting for.
    pub(super) fn leg(&self, id: &Pseudonym) -> Option<&Leg> {
        let leg = self.participants[id].membership.as_ref()?.leg;
        self.treatment(id).schedule.get(leg)
    }

    /// These games start however busy the server is, since their people are already inside.
    pub(super) fn follow_schedules(&mut self, now: Time, rng: &mut impl Rng) {
        while let Some(group) = self.schedules.stirred.pop_first() {
            let members = self.schedules.members.get(&group).cloned().unwrap_or_default();
            for id in members.values() {
                if self.schedules.between.contains(id) {
                    self.move_on(id, now, rng);
                }
            }
        }
    }

    fn await_leg(&mut self, id: &Pseudonym, now: Time) {
        self.advance(id, Progress::Between { paid_since: None }, now);
        self.meter_wait(id, now);
    }

    fn move_on(&mut self, id: &Pseudonym, now: Time, rng: &mut impl Rng) {
        let Some(own) = self.participants[id].membership.clone() else { return };
        let legs = &self.treatment(id).schedule;
        let Some(leg) = legs.get(own.leg) else {
            return self.survey_then(id, self.exit_after_schedule(id), now);
        };
        // A pairing can be skipped. A part cannot, since the later ones build on it.
        if legs[own.leg..]
            .iter()
            .any(|leg| leg.pairing.is_none() && self.table(&own, leg).is_none())
        {
            return self.survey_then(id, Exit::PartnerLeft, now);
        }
        let Some(people) = self.table(&own, leg) else { return self.pass_leg(id, now) };
        let is_ready = |id| {
            let theirs = self.participants[id].membership.as_ref();
            self.schedules.between.contains(id) && theirs.is_some_and(|one| one.leg == own.leg)
        };
        if !people.iter().all(is_ready) {
            return;
        }
        let is_first = own.leg == 0 && leg.tables[0].contains(&own.member);
        let game = if is_first { own.group.clone() } else { GameId::random(rng) };
        let in_group = Some(InGroup {
            group: own.group,
            leg: own.leg,
            legs: legs.len(),
            part: leg.part.clone(),
            pairing: leg.pairing,
        });
        for id in &people {
            self.advance(id, Progress::Playing { game: game.clone() }, now);
        }
        self.changes.matches.push(Match { game, people, in_group });
    }

    /// Who is left of a member's table in a leg. `None` if they are too few to play.
    fn table(&self, own: &Membership, leg: &Leg) -> Option<Vec<Pseudonym>> {
        let table = leg.tables.iter().find(|table| table.contains(&own.member))?;
        let members = &self.schedules.members[&own.group];
        let people = Vec::from_iter(table.iter().filter_map(|one| members.get(one)).cloned());
        (leg.seats.len() - (table.len() - people.len()) >= leg.least_size).then_some(people)
    }

    /// A round robin is completed by finishing any of its pairings.
    fn exit_after_schedule(&self, id: &Pseudonym) -> Exit {
        let legs = &self.treatment(id).schedule;
        let others = legs.iter().filter(|leg| leg.pairing.is_none()).count();
        let summaries = self.participants[id].summaries.iter();
        let finished = summaries.filter(|summary| summary.ending == SeatEnding::Finished).count();
        if finished > others || others == legs.len() { Exit::Completed } else { Exit::PartnerLeft }
    }
}
