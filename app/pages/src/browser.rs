//! The few browser facilities that the pages use. Call these only from effects and handlers.

use deixis_protocol::{Device, DeviceKind, Time};
use leptos::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::{JsCast, closure::Closure};

/// Steady while the page lives, whatever happens to the system's clock.
pub fn now() -> Time {
    window().performance().map_or(0.0, |clock| clock.time_origin() + clock.now()) as Time
}

/// 128 random bits, in hexadecimal.
pub fn random_id() -> String {
    let mut bytes = [0; 16];
    let crypto =
        window().crypto().and_then(|crypto| crypto.get_random_values_with_u8_array(&mut bytes));
    assert!(crypto.is_ok(), "every browser with wasm has getRandomValues");
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The whole address of one of the server's paths.
pub fn link(path: &str) -> String {
    window().location().origin().unwrap_or_default() + &at(path)
}

/// One of the server's paths, under any base path.
pub fn at(path: &str) -> String {
    let home = document().query_selector("link[rel=home]").ok().flatten();
    let home = home.and_then(|home| home.get_attribute("href")).unwrap_or_default();
    format!("{}{path}", home.trim_end_matches('/'))
}

/// The JSON that the server wrote into the page under this id.
pub fn data(id: &str) -> String {
    document().get_element_by_id(id).and_then(|script| script.text_content()).unwrap_or_default()
}

pub fn path() -> String {
    window().location().pathname().unwrap_or_default()
}

/// Whether a finger is the usual pointer, so that there is likely no keyboard.
pub fn is_touched() -> bool {
    window().match_media("(pointer: coarse)").ok().flatten().is_some_and(|media| media.matches())
}

pub fn device() -> Device {
    let pixels = |size: Result<wasm_bindgen::JsValue, _>| {
        size.ok().and_then(|size| size.as_f64()).unwrap_or(0.0) as u32
    };
    let (width, height) = (pixels(window().inner_width()), pixels(window().inner_height()));
    let kind = match (is_touched(), width.min(height)) {
        (false, _) => DeviceKind::Computer,
        (true, ..600) => DeviceKind::Phone,
        (true, _) => DeviceKind::Tablet,
    };
    Device { kind, width, height }
}

pub fn reload() {
    _ = window().location().reload();
}

pub fn recall<T: DeserializeOwned>(key: &str) -> Option<T> {
    let stored = window().local_storage().ok()??.get_item(key).ok()??;
    crate::json::read(&stored)
}

/// Does nothing where storage is blocked: play goes on, but will not outlive the page.
pub fn remember(key: &str, value: &impl Serialize) {
    if let (Ok(Some(storage)), Ok(value)) = (window().local_storage(), serde_json::to_string(value))
    {
        _ = storage.set_item(key, &value);
    }
}

/// Runs `act` within each click, tap and key press. Safari has no click for a tap on plain text.
pub fn on_gesture(act: impl Fn() + 'static) {
    let act = Closure::<dyn Fn()>::new(act).into_js_value();
    for event in ["click", "keydown", "pointerup"] {
        _ = window().add_event_listener_with_callback(event, act.unchecked_ref());
    }
}

/// Keeps `--viewport` at the height that the keyboard leaves, which Safari's `dvh` ignores.
pub fn follow_keyboard() {
    let Some(viewport) = window().visual_viewport() else { return };
    let measured = viewport.clone();
    let resize = Closure::<dyn Fn()>::new(move || {
        let Some(body) = document().body() else { return };
        let height = (measured.height() * measured.scale()).round() as i32;
        _ = web_sys::HtmlElement::style(&body).set_property("--viewport", &format!("{height}px"));
    });
    viewport.set_onresize(Some(resize.into_js_value().unchecked_ref()));
}
