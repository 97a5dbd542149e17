//! The colour game's screens.

mod board;
mod chat;
mod practice;
mod summary;
pub mod vision;
mod ways_out;

use deixis_protocol::{Phase, Role, View};
use leptos::prelude::*;

use crate::{
    attention, session::use_session, status::Status, study::RecoveryCode, tasks::Screens, words::t,
};
use board::Board;
use chat::{Chat, Composer};
use summary::Recap;
use ways_out::WaysOut;

pub const SCREENS: Screens = Screens {
    game: || view! { <Game /> }.into_any(),
    practice: Some(practice::practice),
    check: Some("step-vision"),
};

#[component]
fn Game() -> impl IntoView {
    let session = use_session();
    let view = Memo::new(move |last: Option<&View>| {
        session.view.get().or(last.cloned()).expect("a game is shown only once it has a view")
    });
    attention::call(t!("called-title"));
    // In a study the next stage follows at once, in place of a summary.
    let summary = Memo::new(move |_| view.read().summary.clone().filter(|_| !session.in_study()));
    move || match summary.get() {
        Some(summary) => view! { <Recap summary /> }.into_any(),
        None => view! { <Round view /> }.into_any(),
    }
}

#[component]
fn Round(view: Memo<View>) -> impl IntoView {
    let session = use_session();
    let described = Memo::new(move |_| session.is_described());
    let prompt = move || match view.read().phase {
        Phase::Describing { .. } => "prompt-describe",
        Phase::Guessing if described.get() => "prompt-click",
        Phase::Guessing => "prompt-wait",
        Phase::Over { feedback: None, .. } => "prompt-over",
        Phase::Over { feedback: Some(feedback), .. } if feedback.clicked == feedback.target => {
            "prompt-right"
        }
        Phase::Over { .. } => "prompt-wrong",
    };
    let role = move || match view.read().role() {
        Role::Speaker => t!("you-speak"),
        Role::Listener => t!("you-listen"),
    };
    view! {
        <main class="round">
            <header>
                <span class="progress">
                    {move || t!("round-of", round = view.read().round, rounds = view.read().rounds)}
                </span>
                <span class="role">{role}</span>
                <span class="score">{move || view.read().score.map(|score| t!("score", score = score))}</span>
                <WaysOut />
                <RecoveryCode />
            </header>
            <progress aria-hidden="true" max=view.read_untracked().rounds value=move || view.read().round.to_string()></progress>
            <h1 aria-live="polite">{move || t!(prompt())}</h1>
            <Board view described />
            <Chat view><Status in_round=true /></Chat>
            <Composer view />
        </main>
    }
}
