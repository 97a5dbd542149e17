use deixis_protocol::{Phase, Place, Shares, View, css};
use leptos::{html, prelude::*};

use super::{Rulebook, composer::starts_in_field, group};
use crate::{
    reactive::{effect, live},
    session::use_session,
    words::t,
};

/// The keys of the swatches' names, from the left.
pub const PLACES: [&str; 3] = ["place-left", "place-middle", "place-right"];
/// `keyboard.js` works them.
pub const SHORTCUTS: [&str; 3] = ["Alt+1", "Alt+2", "Alt+3"];

/// The colour game's three swatches, with the model's belief under them.
#[component]
pub fn Board(view: Memo<View>, open: Memo<bool>) -> impl IntoView {
    let session = use_session();
    let guessing = Memo::new(move |_| view.read().phase == Phase::Guessing);

    let board = NodeRef::<html::Div>::new();
    focus_when_guessing(board, view);

    let belief = Memo::new(move |_| view.read().belief());
    let caption = move || t!(if guessing.get() { "belief-later" } else { "belief" });
    view! {
        <div class="board" node_ref=board tabindex="-1" class:open=move || open.get() class:blank=move || !session.shown.get()>
            {[0, 1, 2].map(|place| view! { <Swatch view place guessing /> })}
        </div>
        <section class="belief" aria-label=t!("belief") hidden=move || !view.read().shows_belief>
            {[0, 1, 2].map(|place| view! { <Share belief place /> })}
            <p>{live(caption)}</p>
        </section>
    }
}

#[component]
fn Swatch(view: Memo<View>, place: Place, guessing: Memo<bool>) -> impl IntoView {
    let session = use_session();
    let name = move || named(t!(PLACES[place]), view, place);
    let colour = move || {
        let colours = view.read().colors.filter(|_| session.shown.get());
        colours.map_or(String::new(), |colours| css(colours[place]))
    };
    view! {
        <button
            class="swatch"
            class:target=move || view.read().marks(place).0
            class:clicked=move || view.read().marks(place).1
            aria-busy=move || session.is_clicking(place).to_string()
            aria-label=live(name)
            aria-keyshortcuts=SHORTCUTS[place]
            aria-disabled=move || (!guessing.get()).to_string()
            tabindex=move || if guessing.get() { "0" } else { "-1" }.to_string()
            on:click=move |_| session.click(place)
        >
            <span class="paint" style:background-color=live(colour)></span>
            <span class="mark">{move || mark(view, place)}</span>
            {group::clicks(view, place)}
        </button>
    }
}

#[component]
fn Share(belief: Memo<Option<Shares>>, place: Place) -> impl IntoView {
    let percent = move || Some(format!("{}%", (belief.get()?[place] * 100.0).round() as u32));
    view! {
        <div class="share">
            <span class="bar"><i style:width=move || percent().unwrap_or("0".into())></i></span>
            <span class="figure">{move || percent().unwrap_or("–".into())}</span>
        </div>
    }
}

/// Takes the focus off the last round's choice as a round opens, unless the chat's field takes it.
pub fn focus_when_guessing(board: NodeRef<html::Div>, view: Memo<View>) {
    let session = use_session();
    let round = Memo::new(move |_| {
        let view = view.read();
        (view.phase == Phase::Guessing && !starts_in_field(&view)).then_some(view.round)
    });
    effect(move || {
        let is_due = round.get().is_some() && session.draft.read_untracked().is_empty();
        _ = board.get().filter(|_| is_due).map(|board| board.focus());
    });
}

/// The words under a referent. Reactive.
pub fn mark(view: Memo<View>, place: Place) -> Option<String> {
    let session = use_session();
    let marks = view.read().marks(place);
    Some(t!(match marks {
        (true, true) => "mark-found",
        (true, false) => "mark-target",
        (false, true) if matches!(view.read().phase, Phase::Chosen { .. }) => "mark-chosen",
        (false, true) => "mark-missed",
        _ if session.is_clicking(place) && session.delay().is_some() => "mark-pending",
        _ => return None,
    }))
}

/// A referent's accessible name gives its place and its mark, never what it shows.
pub fn marked(place: String, mark: Option<String>) -> String {
    mark.map_or(place.clone(), |mark| t!("place-marked", place = place, mark = mark))
}

/// In a group, it also says who chose it.
pub fn named(name: String, view: Memo<View>, place: Place) -> String {
    let name = marked(name, mark(view, place));
    let choosers = group::choosers(&view.read(), place).into_iter().map(group::name);
    match choosers.reduce(|names, name| t!("names", names = names, name = name)) {
        Some(names) => t!("place-chosen-by", place = name, names = names),
        None => name,
    }
}
