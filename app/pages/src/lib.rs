//! The players' pages. They run in the browser, as wasm.

#![cfg(target_arch = "wasm32")]
// A view's type nests as deeply as its markup.
#![recursion_limit = "256"]

mod attention;
mod browser;
mod confirm;
mod countdown;
mod json;
mod panel;
mod play;
mod pronouns;
mod reactive;
mod reference;
mod session;
mod status;
mod study;
mod tasks;
mod waiting;
mod words;

use deixis_protocol::Boot;
use leptos::prelude::*;

/// Far less code than the standard allocator.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// Takes over from the first screen, which the server wrote.
#[wasm_bindgen::prelude::wasm_bindgen(start)]
pub fn start() {
    let Some(boot) = json::read::<Boot>(&browser::data("boot")) else { return };
    if let Some(first_screen) = document().get_element_by_id("connecting") {
        first_screen.remove();
    }
    mount_to_body(|| play::page(boot));
}
