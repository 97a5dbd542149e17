//! The screens of a study, before and after its game.

mod farewell;
mod onboarding;
mod picture;
mod questions;
mod recovery_code;
mod waiting_room;

use deixis_protocol::{Stage, Step};
use leptos::prelude::*;

use crate::{colours::vision, confirm::Leave, session::use_session, tasks::screens, words::t};
pub use recovery_code::RecoveryCode;

#[component]
pub fn Study(stage: Stage) -> impl IntoView {
    let milestone = match stage {
        Stage::Paused | Stage::Recover | Stage::Ended(_) => None,
        Stage::Consent { .. } => Some("step-consent"),
        Stage::Instructions { .. } => Some("step-instructions"),
        Stage::Quiz { .. } => Some("step-quiz"),
        Stage::Vision { .. } => Some("step-vision"),
        Stage::Waiting { .. } | Stage::Called { .. } => Some("step-game"),
        Stage::Survey { .. } => Some("step-survey"),
    };
    let screen = match stage {
        Stage::Paused => onboarding::paused(),
        Stage::Recover => onboarding::recover(),
        Stage::Consent { text } => onboarding::consent(text),
        Stage::Instructions { text } => onboarding::instructions(text),
        Stage::Quiz { instructions, questions, attempt, tries } => {
            questions::quiz(instructions, questions, attempt, tries)
        }
        Stage::Vision { trials } => vision::check(trials),
        Stage::Waiting { until, missed_call, requeued } => {
            waiting_room::waiting(until, missed_call, requeued)
        }
        Stage::Called { until, answered } => waiting_room::called(until, answered),
        Stage::Survey { questions, partner_left } => questions::survey(questions, partner_left),
        Stage::Ended(ending) => farewell::farewell(ending),
    };
    window().scroll_to_with_x_and_y(0.0, 0.0);
    view! {
        <div class="study">
            {milestone.map(|milestone| view! { <Progress milestone /> })}
            {screen}
        </div>
    }
}

#[component]
fn Progress(milestone: &'static str) -> impl IntoView {
    let session = use_session();
    let check = screens(session.task).check;
    let milestones = ["step-consent", "step-instructions", "step-quiz"].into_iter().chain(check);
    let milestones = milestones.chain(["step-game", "step-survey"]);
    let steps = milestones.clone().count();
    let step = 1 + milestones.take_while(|&earlier| earlier != milestone).count();
    let label = t!("step-of", step = step, steps = steps, name = t!(milestone));
    let minutes = Memo::new(move |_| {
        session.until.get().map_or(0, |until| (session.seconds_until(until) as usize).div_ceil(60))
    });
    let limit = move || t!("time-limit", minutes = minutes.get());
    let leave = session.screen.read_untracked().may_be_left().then(|| view! { <Leave /> });
    view! {
        <header>
            <div><b>{label}</b><span class="limit" hidden=move || minutes.get() == 0>{limit}</span><RecoveryCode /></div>
            {leave}
            <progress aria-hidden="true" max=steps value=step></progress>
        </header>
    }
}

/// A researcher's text: plain, with a blank line between paragraphs. Its line breaks are kept.
fn paragraphs(text: &str) -> impl IntoView + use<> {
    let paragraphs = text.split("\n\n").map(str::trim).filter(|paragraph| !paragraph.is_empty());
    view! { <div class="prose">{paragraphs.map(|paragraph| view! { <p>{paragraph.to_owned()}</p> }).collect_view()}</div> }
}

pub fn step_button(
    key: &'static str,
    class: &'static str,
    step: impl Fn() -> Step + 'static,
) -> AnyView {
    let session = use_session();
    view! { <button class=class aria-busy=session.busy(key) on:click=move |_| session.step(key, step())>{t!(key)}</button> }
        .into_any()
}
