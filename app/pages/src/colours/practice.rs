//! The colour game's practice: a round in each role. Nothing typed here leaves the browser.

use deixis_protocol::Step;
use leptos::prelude::*;

use super::chat::sends;
use crate::{session::use_session, words::t};

/// They differ in lightness as well as hue, so that colour blindness cannot trap anybody here.
const COLOURS: [&str; 3] = ["hsl(55, 90%, 50%)", "hsl(230, 80%, 50%)", "hsl(0, 0%, 50%)"];
const BLUE: usize = 1;
const YELLOW: usize = 0;

pub fn practice() -> AnyView {
    let session = use_session();
    let (clicked, said) = (RwSignal::new(None), RwSignal::new(None::<String>));
    let found = Memo::new(move |_| clicked.get() == Some(BLUE));
    let verdict = move || match clicked.get() {
        None => t!("practice-listen"),
        Some(BLUE) => t!("prompt-right"),
        Some(_) => t!("practice-again"),
    };
    view! {
        <section class="practice">
            <h2>{t!("practice-as-listener")}</h2>
            <p aria-live="polite">{verdict}</p>
            <div class="board" class:open=move || !found.get()>
                {[0, 1, 2].map(|place| {
                    swatch(place, place, Memo::new(move |_| found.get() && place == BLUE), Some(clicked))
                })}
            </div>
            <p class="line"><small>{t!("who-partner")}</small>{t!("practice-description")}</p>
        </section>
        <Speaking said found />
        <p class="quiet" hidden=move || said.read().is_some()>{t!("practice-first")}</p>
        <div class="actions">
            <button class="primary" disabled=move || said.read().is_none() aria-busy=session.busy("continue") on:click=move |_| session.step("continue", Step::Practised)>
                {t!("continue")}
            </button>
        </div>
    }
    .into_any()
}

#[component]
fn Speaking(said: RwSignal<Option<String>>, found: Memo<bool>) -> impl IntoView {
    let draft = RwSignal::new(String::new());
    let send = move || {
        if !draft.read().trim().is_empty() {
            said.set(Some(draft.get()));
            draft.set(String::new());
        }
    };
    view! {
        <section class="practice" hidden=move || !found.get()>
            <h2>{t!("practice-as-speaker")}</h2>
            <p aria-live="polite">{move || t!(if said.read().is_some() { "practice-done" } else { "practice-speak" })}</p>
            <div class="board" inert>
                {[(0, 2), (1, BLUE), (2, YELLOW)].map(|(place, colour)| swatch(place, colour, Memo::new(move |_| colour == YELLOW), None))}
            </div>
            {move || said.get().map(|text| view! { <p class="line mine"><bdi>{text}</bdi></p> })}
            <div class="field-row">
                <input
                    dir="auto"
                    aria-label=t!("message")
                    placeholder=t!("hint-speaker")
                    prop:value=move || draft.get()
                    on:input:target=move |event| draft.set(event.target().value())
                    on:keydown=move |event| if sends(&event) { send() }
                />
                <button on:click=move |_| send()>{t!("send")}</button>
            </div>
        </section>
    }
}

fn swatch(
    place: usize,
    colour: usize,
    target: Memo<bool>,
    clicked: Option<RwSignal<Option<usize>>>,
) -> impl IntoView {
    let name = move || super::board::place_name(place, target.get().then(|| t!("mark-target")));
    let click = move |_| {
        if let Some(clicked) = clicked.filter(|clicked| clicked.get() != Some(BLUE)) {
            clicked.set(Some(place));
        }
    };
    view! {
        <button class="swatch" class:target=move || target.get() aria-label=name on:click=click>
            <span class="paint" style:background-color=COLOURS[colour]></span>
            <span class="mark">{move || target.get().then(|| t!("mark-target"))}</span>
        </button>
    }
}
