use deixis_protocol::{Device, Exit};
use serde::{Deserialize, Serialize};

use super::Browser;
use crate::{
    game::{GameId, GameSummary, WHOLE_WIN},
    money::Money,
    player::Pseudonym,
    study::{CheckScore, Design, PlatformIds, Study},
    time::{MINUTE, Millis, Time},
};

/// Somebody who has consented.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Participant {
    pub id: Pseudonym,
    /// The version of the study that they agreed to, and are held to.
    pub version: String,
    /// The keyed hash of their platform id.
    pub identity: String,
    /// Stored in rows of their own, to be erasable.
    #[serde(skip)]
    pub ids: PlatformIds,
    pub browser: Browser,
    pub recovery_code: String,
    /// The digest of the text that they agreed to.
    pub consent_version: String,
    pub consented_at: Time,
    /// Absent once erased.
    pub device: Option<Device>,
    /// Draws their language check and the task's own.
    pub seed: u64,
    pub quiz_attempts: usize,
    /// How they did in the task's own check, if it has one.
    pub check: Option<CheckScore>,
    /// Their cell: from the start of their game, or of their wait if no other has its size.
    pub treatment: Option<String>,
    /// How many people their game needs, where that leaves several cells.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<usize>,
    /// Present from the start of their first game, where they play several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub membership: Option<Membership>,
    pub waited_ms: Millis,
    #[serde(rename = "stints")]
    pub summaries: Vec<GameSummary>,
    pub progress: Progress,
    /// The researcher's word on the report that ended their game.
    pub ruling: Option<Ruling>,
    /// They were given by hand the course credit that a ruling earned them.
    #[serde(default)]
    pub credited: bool,
    /// Their data has been erased.
    pub withdrawn: bool,
    /// A partner withdrew while they could still write, and so might yet be named.
    #[serde(default)]
    pub partner_withdrew: bool,
}

/// Somebody's place in a group with a schedule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Membership {
    pub group: GameId,
    /// As the schedule's tables number them.
    pub member: usize,
    /// An index into the schedule: the leg that they are playing, or waiting for.
    pub leg: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ruling {
    InTheRight,
    AtFault,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "snake_case")]
pub enum Progress {
    Instructions,
    Quiz,
    Check,
    Waiting(Wait),
    Playing {
        game: GameId,
    },
    /// Waiting for the others of their next game, which is paid while they are there.
    Between {
        paid_since: Option<Time>,
    },
    Survey {
        exit: Exit,
    },
    Ended {
        exit: Exit,
        at: Time,
        pay: Pay,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wait {
    pub queued_at: Time,
    pub until: Time,
    /// Waiting is paid while somebody is there to be paired.
    pub paid_since: Option<Time>,
    /// How long that has been so, before `paid_since`.
    #[serde(default)]
    pub present_ms: Millis,
    pub missed_call: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pay {
    /// What the platform pays for the completion link.
    pub base: Money,
    /// The rest, which the researcher pays as a bonus.
    pub bonus: Money,
}

impl Participant {
    pub fn exit(&self) -> Option<Exit> {
        self.ending().map(|(exit, ..)| exit)
    }

    pub fn ending(&self) -> Option<(Exit, Time, Pay)> {
        if let Progress::Ended { exit, at, pay } = self.progress {
            Some((exit, at, pay))
        } else {
            None
        }
    }

    pub fn wait(&self) -> Option<Wait> {
        if let Progress::Waiting(wait) = self.progress { Some(wait) } else { None }
    }

    /// Whether they got as far as the waiting room.
    pub fn has_queued(&self) -> bool {
        self.treatment.is_some() || self.size.is_some()
    }

    /// Somebody who has seen a cell's game would spoil any other's.
    pub fn kept_cell(&self) -> Option<&str> {
        self.treatment.as_deref().filter(|_| !self.summaries.is_empty())
    }

    pub fn awaits_ruling(&self) -> bool {
        self.exit() == Some(Exit::Reported) && self.ruling.is_none()
    }

    /// They left by a link that gave no credit, and have been found to deserve it.
    pub fn awaits_credit(&self, terms: &Study<impl Design>) -> bool {
        self.ruling == Some(Ruling::InTheRight) && terms.gives_credit() && !self.credited
    }

    /// The games that they sat or sit in.
    pub fn games(&self) -> impl Iterator<Item = &GameId> {
        let playing =
            if let Progress::Playing { game } = &self.progress { Some(game) } else { None };
        self.summaries.iter().map(|summary| &summary.game).chain(playing)
    }

    /// The game, or the group, by which they count for their cell and the quota.
    pub fn counted_game(&self) -> Option<&GameId> {
        self.membership.as_ref().map(|membership| &membership.group).or(self.games().last())
    }

    /// Whether they have a game yet to finish, in a group with a schedule.
    pub fn is_on_schedule(&self) -> bool {
        self.membership.is_some()
            && matches!(self.progress, Progress::Playing { .. } | Progress::Between { .. })
    }

    /// Whether they have completed the study, but perhaps for its survey.
    pub fn has_completed_games(&self) -> bool {
        self.exit() == Some(Exit::Completed)
            || self.progress == Progress::Survey { exit: Exit::Completed }
    }

    /// Drops all that is about the person, and not needed to pay them.
    pub fn erase(&mut self) {
        (self.withdrawn, self.ids, self.device, self.check) = (true, Vec::new(), None, None);
    }

    pub(super) fn wait_mut(&mut self) -> Option<&mut Wait> {
        if let Progress::Waiting(wait) = &mut self.progress { Some(wait) } else { None }
    }

    /// When the paid part of a wait began. `None` unless they wait, for their first game or their next.
    pub(super) fn paid_since(&mut self) -> Option<&mut Option<Time>> {
        match &mut self.progress {
            Progress::Waiting(Wait { paid_since, .. }) | Progress::Between { paid_since } => {
                Some(paid_since)
            }
            _ => None,
        }
    }

    /// Banks the paid part of a wait so far.
    pub(super) fn stop_waiting(&mut self, now: Time) {
        let since = self.paid_since().and_then(Option::take);
        let more = since.map_or(0, |since| (now - since).max(0));
        self.wait_mut().into_iter().for_each(|wait| wait.present_ms += more);
        self.waited_ms += more;
    }

    /// The rounds of a whole game in their cell, or of its whole schedule.
    pub(super) fn game_length(&self, terms: &Study<impl Design>) -> usize {
        let treatment = self.treatment.as_deref().map(|name| terms.treatment(name));
        treatment
            .and_then(|treatment| treatment.cell.as_ref())
            .map_or(terms.task.rounds(), |cell| cell.rounds)
    }

    pub(super) fn pay(&self, exit: Exit, terms: &Study<impl Design>) -> Pay {
        let rates = &terms.pay;
        let completed = exit == Exit::Completed;
        // The base covers the completed game or schedule; any other game is paid by the round.
        let covered = match (completed, &self.membership) {
            (false, _) => 0,
            (true, None) => 1,
            (true, Some(_)) => self.summaries.len(),
        };
        let unfinished = &self.summaries[..self.summaries.len() - covered];
        let rounds: usize = unfinished.iter().map(|summary| summary.rounds).sum();
        let blameless =
            matches!(exit, Exit::PartnerLeft | Exit::NeverMatched | Exit::TechnicalFailure);
        let least = if blameless { rates.released } else { Money(0) };
        let won: usize =
            self.summaries.iter().map(|summary| WHOLE_WIN * summary.won + summary.part_won).sum();
        let base = if completed { rates.base } else { Money(0) };
        let bonus = rates.base.times(rounds as u64, self.game_length(terms) as u64).max(least)
            + rates.per_correct_round.times(won as u64, WHOLE_WIN as u64)
            + rates.per_waiting_minute.times(self.waited_ms as u64, MINUTE as u64);
        let [base, bonus] = [base, bonus].map(|amount| amount.rounded_for(&rates.currency));
        Pay { base, bonus }
    }
}
