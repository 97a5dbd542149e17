//! The one place that decides what a participant's browser is told, and so when it gets an exit link.

use deixis_protocol::{Exit, Farewell, Partners, PlayerKind, ReportState, Stage};

use super::{Browser, Intake, Participant, Progress, Ruling, admission::VisitorStatus};
use crate::{
    game::{GameId, SeatEnding},
    money::Money,
    player::Pseudonym,
    study::{Design, PlatformIds, Study, SurveyQuestion, Treatment},
    time::Time,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Showing {
    Stage {
        stage: Stage,
        recovery_code: Option<String>,
        /// When the time for this page runs out.
        until: Option<Time>,
    },
    Game(GameId, Pseudonym),
    /// The participant has moved to another browser.
    Nothing,
}

impl<D: Design> Intake<D> {
    pub fn showing(&self, browser: &Browser) -> Showing {
        if let Some(id) = self.by_browser.get(browser) {
            return self.progress(&self.participants[id]);
        }
        let Some(visitor) = self.visitors.get(browser) else { return Showing::Nothing };
        let stage = match visitor.status {
            VisitorStatus::Paused => Stage::Paused,
            VisitorStatus::Recover => Stage::Recover,
            VisitorStatus::Consent => Stage::Consent { text: self.study().consent.clone() },
            VisitorStatus::TurnedAway(exit) => {
                let barred = visitor.is_barred;
                Stage::Ended(Farewell { barred, ..farewell(self.study(), exit, &visitor.ids) })
            }
        };
        Showing::Stage { stage, recovery_code: None, until: self.browser_limits.rank(browser) }
    }

    fn progress(&self, participant: &Participant) -> Showing {
        let (id, terms) = (&participant.id, self.terms(&participant.id));
        let stage = match participant.progress {
            Progress::Instructions => Stage::Instructions {
                text: terms.instructions.clone(),
                practice: terms.task.practice(),
            },
            Progress::Quiz => {
                let attempt = participant.quiz_attempts + 1;
                let questions = terms
                    .quiz
                    .paper(participant.seed, attempt)
                    .into_iter()
                    .map(|(question, _)| question)
                    .collect();
                Stage::Quiz {
                    instructions: terms.instructions.clone(),
                    questions,
                    attempt,
                    tries: terms.quiz.tries,
                }
            }
            Progress::Check => terms
                .task
                .check(participant.seed)
                .expect("the quiz leads here only if there is one"),
            Progress::Waiting(wait) => match self.call_of(id) {
                Some(call) => Stage::Called { until: call.until, answered: call.answered },
                None => Stage::Waiting {
                    until: wait.until,
                    missed_call: wait.missed_call,
                    requeued: !participant.summaries.is_empty(),
                    missing: self.missing(id).filter(|_| self.size(id) > 2),
                },
            },
            Progress::Playing { ref game } => return Showing::Game(game.clone(), id.clone()),
            Progress::Between { .. } => Stage::Between {
                is_new_partner: self.leg(id).is_some_and(|leg| leg.pairing > Some(1)),
            },
            Progress::Survey { exit } => Stage::Survey {
                questions: terms.survey.iter().map(SurveyQuestion::asked).collect(),
                partner_left: exit == Exit::PartnerLeft,
            },
            Progress::Ended { exit, pay, .. } => {
                let (total, partners) = (pay.base + pay.bonus, partners(participant));
                Stage::Ended(Farewell {
                    pay: (total > Money(0))
                        .then(|| total.in_currency(&terms.pay.currency, &terms.language)),
                    debrief: if participant.summaries.is_empty() {
                        String::new()
                    } else {
                        terms.debrief_for(self.treatment(id), partners)
                    },
                    partners,
                    may_repeat: self.study().repeat_play,
                    barred: false,
                    agent: partners.is_some() && self.treatment(id).has_outside_program(),
                    report: report(participant),
                    link: self.exit_link(participant, exit),
                    exit,
                })
            }
        };
        let until = self.limits.rank(id).filter(|_| participant.wait().is_none());
        Showing::Stage { stage, recovery_code: Some(participant.recovery_code.clone()), until }
    }

    /// The file's present link, so that mending one helps those who have begun too.
    fn exit_link(&self, participant: &Participant, exit: Exit) -> Option<String> {
        // Once their id is erased, only the link that they come by has it.
        let brought =
            self.connected.get(&participant.browser).filter(|_| participant.ids.is_empty());
        let ids = brought.unwrap_or(&participant.ids);
        self.study()
            .exit_link(exit, ids)
            .or_else(|| self.terms(&participant.id).exit_link(exit, ids))
    }
}

fn farewell(study: &Study<impl Design>, exit: Exit, ids: &PlatformIds) -> Farewell {
    Farewell {
        exit,
        link: study.exit_link(exit, ids),
        pay: None,
        partners: None,
        agent: false,
        report: None,
        debrief: String::new(),
        may_repeat: false,
        barred: false,
    }
}

impl Treatment {
    pub fn has_outside_program(&self) -> bool {
        self.agent.is_some() || self.chat.is_some()
    }
}

impl<D> Study<D> {
    pub fn debrief_for(&self, cell: &Treatment, partners: Option<Partners>) -> String {
        let own = cell.cell.as_ref().and_then(|cell| cell.debrief.as_ref());
        let text = own.unwrap_or(&self.debrief);
        match (&cell.chat, partners) {
            (Some(chat), Some(Partners::Model | Partners::Both)) => {
                format!("{}\n\n{text}", chat.debrief)
            }
            _ => text.clone(),
        }
    }
}

fn report(participant: &Participant) -> Option<ReportState> {
    match (participant.ruling, participant.summaries.last().map(|summary| summary.ending)) {
        (Some(Ruling::InTheRight), _) => Some(ReportState::Upheld),
        (Some(Ruling::AtFault), _) => Some(ReportState::Ruled),
        _ if !participant.awaits_ruling() => None,
        (None, Some(SeatEnding::Reporting)) => Some(ReportState::Made),
        (None, _) => Some(ReportState::Received),
    }
}

fn partners(participant: &Participant) -> Option<Partners> {
    let met = |kind| participant.summaries.iter().any(|summary| summary.partners.contains(&kind));
    match (met(PlayerKind::Person), met(PlayerKind::Model)) {
        (false, false) => None,
        (true, false) => Some(Partners::People),
        (false, true) => Some(Partners::Model),
        (true, true) => Some(Partners::Both),
    }
}
