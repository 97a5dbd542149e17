use leptos::{html, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::CanvasRenderingContext2d;

use crate::{reactive::effect, words::t};

/// In canvas pixels, which are drawn at half size to stay sharp.
const WIDTH: u32 = 640;
const LINE: u32 = 56;
const MARGIN: u32 = 24;

/// Text that can be read but not selected, copied or translated by the browser.
#[component]
pub fn Picture(lines: Vec<String>) -> impl IntoView {
    let canvas = NodeRef::<html::Canvas>::new();
    let height = LINE * lines.len() as u32 + MARGIN;
    let start = if t!("direction") == "rtl" { WIDTH - MARGIN } else { MARGIN };
    effect(move || {
        let Some(Ok(Some(pen))) = canvas.get().map(|canvas| canvas.get_context("2d")) else {
            return;
        };
        let pen: CanvasRenderingContext2d = pen.unchecked_into();
        pen.set_font("32px system-ui, sans-serif");
        for (row, line) in (1..).zip(&lines) {
            _ = pen.fill_text_with_max_width(
                line,
                start.into(),
                (row * LINE - 4).into(),
                (WIDTH - 2 * MARGIN).into(),
            );
        }
    });
    view! { <canvas node_ref=canvas width=WIDTH height=height role="img" aria-label=t!("quiz-picture")></canvas> }
}
