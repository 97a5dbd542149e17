//! Calls a player back to a tab that they are not looking at.

use std::cell::OnceCell;

use leptos::{ev, prelude::*};
use wasm_bindgen::JsValue;
use web_sys::AudioContext;

use crate::browser;

thread_local! {
    static AUDIO: OnceCell<Option<AudioContext>> = const { OnceCell::new() };
}

/// Restores the title whenever the player returns, and readies the sound while they are here.
pub fn watch() {
    let title = document().title();
    window_event_listener(ev::focus, move |_| document().set_title(&title));
    browser::on_gesture(|| _ = audio());
}

pub fn call(reason: String) {
    if document().hidden() || document().has_focus() == Ok(false) {
        document().set_title(&format!("🔔 {reason}"));
        // A browser may refuse sound, and then the title has to do.
        _ = audio().map(chime);
    }
}

/// The page's one context, since Safari plays only from one that was started within a gesture.
fn audio() -> Option<AudioContext> {
    let audio = AUDIO.with(|audio| audio.get_or_init(|| AudioContext::new().ok()).clone())?;
    _ = audio.resume();
    Some(audio)
}

fn chime(audio: AudioContext) -> Result<(), JsValue> {
    let (tone, volume, now) =
        (audio.create_oscillator()?, audio.create_gain()?, audio.current_time());
    tone.frequency().set_value_at_time(660.0, now)?.set_value_at_time(880.0, now + 0.2)?;
    volume
        .gain()
        .set_value_at_time(0.3, now)?
        .exponential_ramp_to_value_at_time(0.001, now + 1.2)?;
    tone.connect_with_audio_node(&volume)?.connect_with_audio_node(&audio.destination())?;
    tone.start()?;
    tone.stop_with_when(now + 1.2)
}
