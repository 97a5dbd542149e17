//! What scripted players do, and how long they take. Each is quicker where a limit asks for that.

use deixis_engine::{
    intake::Showing,
    time::{MINUTE, Millis, SECOND},
};
use deixis_protocol::{Device, Stage, Step};
use deixis_tasks::Intake;

pub const BETWEEN_ARRIVALS: Millis = 5 * SECOND;
/// For each page outside the game, and for a game's own instructions.
pub const A_PAGE: Millis = MINUTE;
pub const TO_ANSWER_A_CALL: Millis = 2 * SECOND;
pub const TO_DESCRIBE: Millis = 10 * SECOND;
pub const TO_CLICK: Millis = 4 * SECOND;
/// The share of clicks that are on the target, where there is a choice.
pub const ACCURACY: f64 = 0.85;

/// What a browser's page asks of a willing and able participant, and how long that takes.
pub fn next_step(intake: &Intake, browser: &String) -> Option<(Step, Millis)> {
    let Showing::Stage { stage, .. } = intake.showing(browser) else { return None };
    let study = intake.study();
    let step = match stage {
        Stage::Consent { .. } => Step::Consent { device: Device::default() },
        Stage::Instructions { .. } => Step::Practised,
        Stage::Quiz { attempt, .. } => {
            let paper = study.quiz.paper(intake.participant_at(browser)?.seed, attempt);
            Step::Quiz { attempt, choices: paper.into_iter().map(|(_, right)| right).collect() }
        }
        Stage::Vision { trials } => Step::Vision { choices: vec![0; trials.len()] },
        Stage::Called { answered: false, .. } => {
            return Some((Step::Here, TO_ANSWER_A_CALL.min(study.limits.ready_ms / 2)));
        }
        Stage::Survey { questions, .. } => {
            let answers = questions.into_iter().map(|asked| asked.choices.into_iter().next());
            Step::Survey { answers: answers.map(Option::unwrap_or_default).collect() }
        }
        _ => return None,
    };
    Some((step, A_PAGE.min(study.limits.step_ms / 2)))
}
