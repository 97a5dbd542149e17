use deixis_protocol::{Phase, Place, View, css};
use leptos::{ev, html, prelude::*};
use wasm_bindgen::JsCast;

use crate::{
    reactive::effect,
    session::{PLACES, use_session},
    words::t,
};

/// The three swatches, with the model's belief under them.
#[component]
pub fn Board(view: Memo<View>, described: Memo<bool>) -> impl IntoView {
    let session = use_session();
    let guessing = Memo::new(move |_| view.read().phase == Phase::Guessing);

    let board = NodeRef::<html::Div>::new();
    effect(move || {
        if let Some(board) =
            board.get().filter(|_| guessing.get() && session.draft.read_untracked().is_empty())
        {
            _ = board.focus();
        }
    });
    let shortcut = window_event_listener(ev::keydown, move |event| {
        let in_text = event.target().is_some_and(|target| {
            target
                .dyn_ref::<web_sys::Element>()
                .is_some_and(|at| matches!(at.closest("input, dialog"), Ok(Some(_))))
        });
        let plain =
            !(in_text || event.repeat() || event.ctrl_key() || event.meta_key() || event.alt_key());
        let place = ["1", "2", "3"].iter().position(|key| *key == event.key());
        if let Some(place) = place.filter(|_| plain && guessing.get_untracked()) {
            session.click(place);
        }
    });
    on_cleanup(move || shortcut.remove());

    let belief = Memo::new(move |_| match view.read().phase {
        Phase::Describing { belief, .. } => belief,
        Phase::Over { feedback, .. } => feedback?.belief,
        Phase::Guessing => None,
    });
    let caption = move || t!(if guessing.get() { "belief-later" } else { "belief" });
    view! {
        <div class="board" node_ref=board tabindex="-1" class:open=move || guessing.get() && described.get()>
            {[0, 1, 2].map(|place| view! { <Swatch view place guessing /> })}
        </div>
        <section class="belief" aria-label=t!("belief") hidden=move || !view.read().shows_belief>
            {[0, 1, 2].map(|place| view! { <Share belief place /> })}
            <p>{caption}</p>
        </section>
    }
}

#[component]
fn Swatch(view: Memo<View>, place: Place, guessing: Memo<bool>) -> impl IntoView {
    let session = use_session();
    let marks = Memo::new(move |_| match view.read().phase {
        Phase::Describing { target, .. } => (target == place, false),
        Phase::Over { feedback: Some(feedback), .. } => {
            (feedback.target == place, feedback.clicked == place)
        }
        _ => (false, false),
    });
    let is_pending = move || session.awaits(PLACES[place]) && session.delay().is_some();
    let mark = move || match marks.get() {
        (true, true) => Some(t!("mark-found")),
        (true, false) => Some(t!("mark-target")),
        (false, true) => Some(t!("mark-missed")),
        (false, false) => is_pending().then(|| t!("mark-pending")),
    };
    let name = move || place_name(place, mark());
    view! {
        <button
            class="swatch"
            class:target=move || marks.get().0
            class:clicked=move || marks.get().1
            aria-busy=session.busy(PLACES[place])
            aria-label=name
            aria-keyshortcuts=place + 1
            aria-disabled=move || (!guessing.get()).to_string()
            tabindex=move || if guessing.get() { "0" } else { "-1" }.to_string()
            on:click=move |_| session.click(place)
        >
            <span class="paint" style:background-color=move || css(view.read().colors[place])></span>
            <span class="mark">{mark}</span>
        </button>
    }
}

#[component]
fn Share(belief: Memo<Option<[f64; 3]>>, place: Place) -> impl IntoView {
    let percent = move || Some(format!("{}%", (belief.get()?[place] * 100.0).round() as u32));
    view! {
        <div class="share">
            <span class="bar"><i style:width=move || percent().unwrap_or("0".into())></i></span>
            <span class="figure">{move || percent().unwrap_or("–".into())}</span>
        </div>
    }
}

/// A swatch's accessible name gives its place, never its colour.
pub fn place_name(place: Place, mark: Option<String>) -> String {
    let place = t!(PLACES[place]);
    mark.map_or(place.clone(), |mark| t!("place-marked", place = place, mark = mark))
}
