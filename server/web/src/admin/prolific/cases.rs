//! Prolific's submissions beside our endings. They meet by the keyed hash of the id, so no id need be held.

use std::{cmp::Reverse, collections::HashSet};

use deixis_engine::{money::Money, player::Key};
use deixis_protocol::Exit;
use deixis_runtime::prolific::{Status, Submission};

use super::Recruitment;
use crate::admin::ledger::{BonusState, Earnings, by_identity};

/// A submission, a participant, or both.
pub struct Case<'a> {
    pub theirs: Option<&'a Submission>,
    pub ours: Option<&'a Earnings>,
    /// Says how Prolific's reward falls short of what they were promised.
    pub shortfall: Option<String>,
}

/// Newest first, and then those with no submission.
pub fn cases<'a>(
    submissions: &'a [Submission],
    ledger: &'a [Earnings],
    it: &Recruitment,
    reward: Money,
) -> Vec<Case<'a>> {
    let mut unmatched = by_identity(ledger);
    // Where an id came more than once, a completion goes with the submission that would pay for it.
    for times in unmatched.values_mut() {
        times.sort_by_key(|earnings| earnings.exit == Some(Exit::Completed));
    }
    let mut cases = Vec::from_iter(submissions.iter().rev().map(|one| Case {
        theirs: Some(one),
        ours: None,
        shortfall: None,
    }));
    let mut in_turn = Vec::from_iter(cases.iter_mut().zip(submissions.iter().rev()));
    in_turn.sort_by_key(|(_, submission)| Reverse(earns_reward(submission.status)));
    for (case, submission) in in_turn {
        let identity = it.admin.key.identity(&submission.participant_id);
        case.ours = unmatched.get_mut(identity.as_str()).and_then(Vec::pop);
        case.shortfall = case.ours.and_then(|ours| shortfall(ours, it, reward));
    }
    let left =
        HashSet::<_>::from_iter(unmatched.into_values().flatten().map(|one| &one.participant));
    let left = ledger.iter().rev().filter(|one| left.contains(&one.participant));
    cases.extend(left.map(|one| Case { theirs: None, ours: Some(one), shortfall: None }));
    cases
}

/// Only a completion earns base pay. Any other ending is paid in full by its bonus.
fn shortfall(
    Earnings { pay, currency, .. }: &Earnings,
    it: &Recruitment,
    reward: Money,
) -> Option<String> {
    let difference = match *currency == it.there.currency {
        true if pay.base > reward => it.money(Money(pay.base.0 - reward.0)),
        false if pay.base > Money(0) => "any difference".into(),
        _ => return None,
    };
    Some(format!(
        "They were promised {}, but the reward is {}. Pay {difference} by hand on Prolific, once: Deixis does not track it.",
        pay.base.in_english(currency),
        it.money(reward)
    ))
}

pub(super) fn earns_reward(status: Status) -> bool {
    matches!(status, Status::AwaitingReview | Status::Approved | Status::PartiallyApproved)
}

impl Case<'_> {
    pub fn awaits_review(&self) -> bool {
        self.theirs.is_some_and(|theirs| theirs.status == Status::AwaitingReview)
    }

    pub fn has_completed(&self) -> bool {
        self.ours.is_some_and(|ours| ours.exit == Some(Exit::Completed))
    }

    /// Whether approval is the plain next step.
    pub fn is_to_approve(&self) -> bool {
        self.awaits_review() && self.has_completed()
    }

    pub fn may_be_asked_to_return(&self) -> bool {
        self.awaits_review() && self.theirs.is_some_and(|theirs| theirs.return_requested.is_none())
    }

    /// Whether asking for a return is.
    pub fn is_to_return(&self) -> bool {
        let is_open =
            |ours: &Earnings| ours.exit.is_none() || ours.state == BonusState::AwaitsRuling;
        self.may_be_asked_to_return() && !self.has_completed() && !self.ours.is_some_and(is_open)
    }

    /// Names the submission in a form. Its own id would tell who a withdrawn participant is.
    pub fn handle(&self, key: &Key) -> String {
        self.theirs
            .map(|theirs| key.sign(&format!("/submission/{}", theirs.id)))
            .unwrap_or_default()
    }

    pub fn disagreement(&self) -> Option<String> {
        let of_states =
            disagreement(self.theirs.map(|theirs| theirs.status), self.ours.map(|ours| ours.exit));
        let all = Vec::from_iter(of_states.into_iter().chain(self.shortfall.as_deref()));
        (!all.is_empty()).then(|| all.join(" "))
    }
}

/// `ours` is absent for somebody who never consented, and holds no exit while they take part.
fn disagreement(theirs: Option<Status>, ours: Option<Option<Exit>>) -> Option<&'static str> {
    Some(match (theirs, ours) {
        (None, _) => "Prolific has no submission for them, so it cannot pay them.",
        (Some(Status::Reserved | Status::Active), _) => return None,
        (Some(Status::Unknown), _) => "Prolific gives a state that Deixis does not know.",
        (Some(Status::AwaitingReview | Status::Approved), Some(Some(Exit::Completed))) => {
            return None;
        }
        (_, Some(Some(Exit::Completed))) => {
            "They completed, but Prolific will not pay their whole reward. Settle it there."
        }
        (_, Some(None)) => "It is over on Prolific, but they are still taking part.",
        (Some(Status::AwaitingReview), _) => {
            "They did not complete. Unless it is returned, Prolific pays in full after 21 days."
        }
        (Some(Status::Approved | Status::PartiallyApproved), _) => {
            "They did not complete, but were approved."
        }
        (
            Some(Status::Rejected),
            Some(Some(Exit::PartnerLeft | Exit::NeverMatched | Exit::TechnicalFailure)),
        ) => "They were rejected, but their ending was no fault of theirs.",
        _ => return None,
    })
}

#[test]
fn only_a_completion_agrees_with_the_reward_and_only_another_ending_with_a_return() {
    let endings = Exit::ALL.map(|exit| Some(Some(exit)));
    for ours in endings.into_iter().chain([None, Some(None)]) {
        let agrees = |status| disagreement(Some(status), ours).is_none();
        let has_completed = ours == Some(Some(Exit::Completed));
        assert_eq!(
            [Status::AwaitingReview, Status::Approved].map(agrees),
            [has_completed; 2],
            "{ours:?}"
        );
        assert_eq!(
            [Status::Returned, Status::TimedOut].map(agrees),
            [!has_completed && ours != Some(None); 2],
            "{ours:?}"
        );
        assert!(agrees(Status::Active) && disagreement(None, ours).is_some());
    }
}
