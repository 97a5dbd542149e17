use leptos::{ev, html, prelude::*};

use super::{Rulebook, grid::Tiles, prompt::clock};
use crate::{
    reactive::{effect, live},
    words::t,
};

/// One picture at full size, with the others to turn to. Nothing in it is a choice.
pub fn viewer(tiles: Tiles) -> AnyView {
    let Tiles { view, enlarged, .. } = tiles;
    let dialog = NodeRef::<html::Dialog>::new();
    let is_open = Memo::new(move |_| enlarged.get());
    effect(move || match (dialog.get(), is_open.get()) {
        (Some(dialog), true) => _ = dialog.show_modal(),
        (Some(dialog), false) => dialog.close(),
        (None, _) => {}
    });
    let contents = move || {
        match is_open.get() {
        true => view! {
            {clock(view)}
            {tiles.paint(None)}
            <div class="grid" style=move || tiles.layout() hidden=move || view.read().is_single()>{tiles.all(false)}</div>
        }
        .into_any(),
        false => ().into_any(),
    }
    };
    view! {
        <dialog
            class="viewer"
            node_ref=dialog
            aria-label=t!("enlarged")
            on:close=move |_: ev::Event| enlarged.set(false)
        >
            <button on:click=move |_| enlarged.set(false)>{t!("enlarged-close")}</button>
            {live(contents)}
        </dialog>
    }
    .into_any()
}
