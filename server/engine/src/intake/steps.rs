//! From consent to the waiting room, and from the game to the exit.

use deixis_protocol::{Exit, MAX_ANSWER_CHARS, Refusal, Step};
use rand::Rng;

use super::{Browser, Intake, Progress};
use crate::{
    game::{Cause, Flag, GameSummary, SeatEnding},
    player::Pseudonym,
    study::{Design, WhenPartnerLost},
    time::Time,
};

impl<D: Design> Intake<D> {
    pub fn step(
        &mut self,
        browser: &Browser,
        step: Step,
        now: Time,
        rng: &mut impl Rng,
    ) -> Result<(), Refusal> {
        let Some(id) = &self.by_browser.get(browser).cloned() else {
            return self.visitor_step(browser, step, now, rng);
        };
        let participant = &self.participants[id];
        match (&participant.progress, step) {
            (Progress::Instructions, Step::Practised) => self.advance(id, Progress::Quiz, now),
            (Progress::Quiz, Step::Quiz { attempt, choices })
                if attempt == participant.quiz_attempts + 1 =>
            {
                self.mark_quiz(id, attempt, &choices, now, rng)?
            }
            (Progress::Waiting(_), Step::Here) => self.here(id, now)?,
            (&Progress::Survey { exit }, Step::Survey { answers }) => {
                self.take_survey(id, answers)?;
                self.end(id, exit, now);
            }
            (
                Progress::Instructions
                | Progress::Quiz
                | Progress::Check
                | Progress::Waiting(_)
                | Progress::Between { .. },
                Step::Leave,
            ) => self.end(id, Exit::LeftEarly, now),
            (Progress::Check, step) => {
                let score = self.terms(id).task.mark(participant.seed, step)?;
                self.edit(id).check = Some(score);
                self.admit(id, now, rng);
            }
            _ => return Err(Refusal::WrongStep),
        }
        Ok(())
    }

    /// A participant's game is over, or goes on without them.
    pub fn played(&mut self, id: &Pseudonym, summary: GameSummary, flags: Vec<Flag>, now: Time) {
        let playing = Progress::Playing { game: summary.game.clone() };
        if self.participants.get(id).is_none_or(|participant| participant.progress != playing) {
            return;
        }
        self.changes
            .flags
            .extend(flags.into_iter().map(|flag| (summary.game.clone(), id.clone(), flag)));
        let terms = self.terms(id);
        // Only once, and only early on: nobody should play two whole games for one.
        let requeue = terms.limits.when_partner_lost == WhenPartnerLost::Requeue
            && self.participants[id].summaries.is_empty()
            && 2 * summary.rounds < self.participants[id].game_length(terms);
        let ending = summary.ending;
        if self.participants[id].membership.is_none() {
            self.counts.hear(&summary);
        }
        self.edit(id).summaries.push(summary);
        match ending {
            _ if self.goes_on(id, ending) => self.pass_leg(id, now),
            SeatEnding::Finished => self.survey_then(id, Exit::Completed, now),
            SeatEnding::PartnerLost if requeue => self.queue(id, now),
            SeatEnding::PartnerLost => self.survey_then(id, Exit::PartnerLeft, now),
            SeatEnding::Lost(Cause::Left) => self.end(id, Exit::LeftEarly, now),
            SeatEnding::Lost(Cause::Away | Cause::Idle) => self.end(id, Exit::TimedOut, now),
            SeatEnding::Lost(Cause::Reported | Cause::Reporting) | SeatEnding::Reporting => {
                self.end(id, Exit::Reported, now)
            }
            SeatEnding::Lost(Cause::ModelChanged | Cause::Unloaded) | SeatEnding::Stopped => {
                self.end(id, Exit::TechnicalFailure, now)
            }
        }
    }

    fn mark_quiz(
        &mut self,
        id: &Pseudonym,
        attempt: usize,
        choices: &[usize],
        now: Time,
        rng: &mut impl Rng,
    ) -> Result<(), Refusal> {
        let terms = self.terms(id).clone();
        let paper = terms.quiz.paper(self.participants[id].seed, attempt);
        if choices.len() != paper.len() {
            return Err(Refusal::Malformed);
        }
        self.edit(id).quiz_attempts = attempt;
        if paper.iter().map(|(_, right)| right).eq(choices) {
            match terms.task.check(self.participants[id].seed) {
                Some(_) => self.advance(id, Progress::Check, now),
                None => self.admit(id, now, rng),
            }
        } else if attempt < terms.quiz.tries {
            self.advance(id, Progress::Quiz, now);
        } else {
            self.end(id, Exit::FailedQuiz, now);
        }
        Ok(())
    }

    fn admit(&mut self, id: &Pseudonym, now: Time, rng: &mut impl Rng) {
        self.assign(id, rng);
        self.queue(id, now);
    }

    pub(super) fn survey_then(&mut self, id: &Pseudonym, exit: Exit, now: Time) {
        if self.terms(id).survey.is_empty() {
            self.end(id, exit, now)
        } else {
            self.advance(id, Progress::Survey { exit }, now)
        }
    }

    fn take_survey(&mut self, id: &Pseudonym, answers: Vec<String>) -> Result<(), Refusal> {
        let terms = self.terms(id).clone();
        let offered =
            terms.survey.iter().zip(&answers).all(|(question, answer)| question.takes(answer));
        if answers.len() != terms.survey.len() || !offered {
            return Err(Refusal::Malformed);
        }
        if answers.iter().any(|answer| answer.chars().count() > MAX_ANSWER_CHARS) {
            return Err(Refusal::TooLong);
        }
        for (question, answer) in
            terms.survey.iter().zip(answers).filter(|(_, answer)| !answer.trim().is_empty())
        {
            if let Some(flag) = question.flag_for(&answer, &terms.language) {
                let games = self.participants[id].summaries.iter();
                self.changes
                    .flags
                    .extend(games.map(|summary| (summary.game.clone(), id.clone(), flag)));
            }
            self.changes.answers.push((
                id.clone(),
                question.id.clone(),
                answer.trim().replace('\0', " "),
            ));
        }
        Ok(())
    }
}
