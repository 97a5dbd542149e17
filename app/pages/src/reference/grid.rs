//! Any number of referents, in tiles of one size.

use deixis_protocol::{Phase, Place, Referent, Role, View};
use leptos::{ev, html, prelude::*};

use super::{
    Rulebook,
    board::{focus_when_guessing, mark, marked, named},
    group,
    viewer::viewer,
};
use crate::{
    reactive::{effect, live},
    session::use_session,
    words::t,
};

/// What the board's tiles and the viewer's have in common.
#[derive(Clone, Copy)]
pub struct Tiles {
    pub view: Memo<View>,
    /// The tile that Tab reaches, and that the viewer shows.
    pub cursor: RwSignal<Place>,
    pub enlarged: RwSignal<bool>,
}

#[component]
pub fn Grid(view: Memo<View>, open: Memo<bool>, enlarged: RwSignal<bool>) -> impl IntoView {
    let session = use_session();
    let tiles = Tiles { view, cursor: RwSignal::new(0), enlarged };
    let board = NodeRef::<html::Div>::new();
    focus_when_guessing(board, view);

    // Each turn of the round is seen on the board, not behind the viewer.
    let mut last = None;
    effect(move || {
        let (round, phase) = (view.read().round, view.read().phase);
        // A score's arrival is no turn.
        let turn = (round, std::mem::discriminant(&phase));
        if last.replace(turn) != Some(turn) {
            enlarged.set(false);
            match phase {
                Phase::Describing { target, .. } => tiles.cursor.set(target),
                Phase::Chosen { .. } | Phase::Over { .. } => {}
                _ => tiles.cursor.set(0),
            }
        }
    });
    let keys = move |key: ev::KeyboardEvent| {
        if matches!(key.key().as_str(), "+" | "=") && !(key.ctrl_key() || key.meta_key()) {
            tiles.enlarge();
        }
    };
    view! {
        <div
            class="grid"
            node_ref=board
            tabindex="-1"
            class:open=move || open.get()
            class:blank=move || !session.shown.get()
            style=move || tiles.layout()
            on:keydown=keys
        >
            {tiles.all(true)}
        </div>
        {viewer(tiles)}
    }
}

/// The model's belief in a tile, if that is well above chance. Reactive.
fn guess(view: Memo<View>, place: Place) -> Option<String> {
    let belief = view.read().belief()?;
    let (share, least) = (belief[place], (1.5 / belief.len() as f64).min(0.2));
    (share >= least).then(|| format!("{}%", (share * 100.0).round() as u32))
}

impl Tiles {
    /// The columns and rows for a wide window and a narrow one. Its height has no say, so nothing
    /// changes place when a phone's keyboard opens.
    pub fn layout(self) -> String {
        let view = self.view.read();
        let count = view.referents.len().max(1);
        let chosen = view.rules.as_ref().and_then(|rules| rules.columns);
        let (wide, narrow) = match count {
            ..=3 => (count, count),
            4 => (4, 2),
            5 => (5, 3),
            6 => (3, 3),
            7..=8 => (4, 4),
            9 => (5, 3),
            10..=12 => (count.div_ceil(2), 4),
            _ => (count.div_ceil(3), count.div_ceil(4)),
        };
        let [wide, narrow] = [wide, narrow].map(|own| chosen.unwrap_or(own).clamp(1, count));
        let (wide_rows, narrow_rows) = (count.div_ceil(wide), count.div_ceil(narrow));
        format!(
            "--wide:{wide};--wide-rows:{wide_rows};--narrow:{narrow};--narrow-rows:{narrow_rows}"
        )
    }

    /// Only the board's tiles can be chosen.
    pub fn all(self, on_board: bool) -> AnyView {
        let count = Memo::new(move |_| self.view.read().referents.len());
        (move || (0..count.get()).map(|place| self.tile(place, on_board)).collect_view()).into_any()
    }

    fn tile(self, place: Place, on_board: bool) -> AnyView {
        let (session, Self { view, cursor, .. }) = (use_session(), self);
        let name = move || {
            let (key, count) = (view.read().worded("place"), view.read().referents.len());
            let name = named(t!(&key, number = place + 1, count = count), view, place);
            marked(name, guess(view, place))
        };
        let is_speaker = move || view.read().role() == Role::Speaker;
        // A listener's press never enlarges: a description could arrive and make a choice of it.
        let press = move |_| {
            cursor.set(place);
            let is_guessing = view.read().phase == Phase::Guessing;
            if on_board && is_guessing {
                session.click(place);
            } else if is_speaker() {
                self.enlarge();
            }
        };
        let menu = move |click: ev::MouseEvent| {
            click.prevent_default();
            cursor.set(place);
            self.enlarge();
        };
        view! {
            <button
                class="tile"
                class:target=move || view.read().marks(place).0
                class:clicked=move || view.read().marks(place).1
                aria-busy=move || session.is_clicking(place).to_string()
                aria-label=live(name)
                tabindex=move || if cursor.get() == place { "0" } else { "-1" }.to_string()
                on:focus=move |_| cursor.set(place)
                on:click=press
                on:contextmenu=menu
            >
                {self.paint(Some(place))}
                <span class="mark">{move || mark(view, place)}</span>
                <span class="guess" data-share=move || guess(view, place)></span>
                {group::clicks(view, place)}
            </button>
        }
        .into_any()
    }

    /// The referent at a place, or else under the cursor. Nothing of it is drawn before it is due.
    pub fn paint(self, place: Option<Place>) -> AnyView {
        let session = use_session();
        let referent = move || {
            let place = place.unwrap_or_else(|| self.cursor.get());
            self.view.read().referents.get(place).filter(|_| session.shown.get()).cloned()
        };
        let colour = move || match referent() {
            Some(Referent::Color(colour)) => colour,
            _ => String::new(),
        };
        let address = move || match referent() {
            Some(Referent::Picture(address)) => Some(address),
            _ => None,
        };
        view! { <span class="paint" style:background-color=live(colour)><img alt="" decoding="sync" src=live(address) /></span> }.into_any()
    }

    fn enlarge(self) {
        if self.view.read().has_pictures() {
            self.enlarged.set(true);
        }
    }
}
