//! The screens of a study, before and after its game.

mod farewell;
mod onboarding;
mod picture;
mod questions;
mod recovery_code;
mod waiting_room;

use deixis_protocol::{Stage, Step};
use leptos::prelude::*;

use crate::{confirm::Leave, reactive::live, reference::vision, session::use_session, words::t};
pub use recovery_code::RecoveryCode;

#[component]
pub fn Study(stage: Stage) -> impl IntoView {
    let milestone = match stage {
        Stage::Paused | Stage::Recover | Stage::Ended(_) => None,
        Stage::Consent { .. } => Some("step-consent"),
        Stage::Instructions { .. } => Some("step-instructions"),
        Stage::Quiz { .. } => Some("step-quiz"),
        Stage::Vision { .. } => Some("step-vision"),
        Stage::Waiting { .. } | Stage::Called { .. } | Stage::Between { .. } => Some("step-game"),
        Stage::Survey { .. } => Some("step-survey"),
    };
    let screen = match stage {
        Stage::Paused => onboarding::paused(),
        Stage::Recover => onboarding::recover(),
        Stage::Consent { text } => onboarding::consent(text),
        Stage::Instructions { text, practice } => onboarding::instructions(text, practice),
        Stage::Quiz { instructions, questions, attempt, tries } => {
            questions::quiz(instructions, questions, attempt, tries)
        }
        Stage::Vision { trials } => vision::check(trials),
        Stage::Waiting { until, missed_call, requeued, .. } => {
            waiting_room::waiting(until, missed_call, requeued)
        }
        Stage::Called { until, answered } => waiting_room::called(until, answered),
        Stage::Between { is_new_partner } => waiting_room::between(is_new_partner),
        Stage::Survey { questions, partner_left } => questions::survey(questions, partner_left),
        Stage::Ended(ending) => farewell::farewell(ending),
    };
    step_page(milestone, screen)
}

/// A screen under the study's header.
pub fn step_page(milestone: Option<&'static str>, screen: AnyView) -> AnyView {
    window().scroll_to_with_x_and_y(0.0, 0.0);
    view! {
        <div class="study">
            {milestone.map(|milestone| view! { <Progress milestone /> })}
            {screen}
        </div>
    }
    .into_any()
}

#[component]
fn Progress(milestone: &'static str) -> impl IntoView {
    let session = use_session();
    let check = session.has_check.then_some("step-vision");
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
            <div><b>{label}</b><span class="limit" hidden=move || minutes.get() == 0>{live(limit)}</span><RecoveryCode /></div>
            {leave}
            <progress aria-hidden="true" max=steps value=step></progress>
        </header>
    }
}

/// The stage's own text, which is `plain` unless the server has sent it as HTML too.
fn prose(plain: &str) -> AnyView {
    use_session().html.get_untracked().map_or_else(|| paragraphs(plain), markdown)
}

/// HTML that the server has made safe.
pub fn markdown(html: String) -> AnyView {
    view! { <div class="prose markdown" inner_html=html></div> }.into_any()
}

/// A researcher's text: plain, with a blank line between paragraphs. Its line breaks are kept.
fn paragraphs(text: &str) -> AnyView {
    let paragraphs = text.split("\n\n").map(str::trim).filter(|paragraph| !paragraph.is_empty());
    view! { <div class="prose">{paragraphs.map(|paragraph| view! { <p>{paragraph.to_owned()}</p> }).collect_view()}</div> }.into_any()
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
