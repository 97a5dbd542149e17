//! One picture, fetched and decoded however many tries that takes.

use std::{cell::Cell, rc::Rc, time::Duration};

use deixis_protocol::Time;
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use web_sys::HtmlImageElement;

use crate::browser;

const FIRST_BACKOFF: Time = 500;
const LONGEST_BACKOFF: Time = 8_000;
/// A first try that has not ended by then has stalled. Each later one gets as much again.
const PATIENCE: Time = 20_000;
/// A hidden tab decodes nothing, and must not hold the game up for that.
const LONGEST_DECODING: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Default, PartialEq)]
enum Progress {
    #[default]
    Fetching,
    Failed,
    Done,
}

pub struct Download {
    pub address: String,
    /// The latest try, and what has come of it.
    latest: Option<(HtmlImageElement, Rc<Cell<Progress>>)>,
    tries: Time,
    tried_at: Time,
}

impl Download {
    pub fn new(address: String) -> Self {
        Self { address, latest: None, tries: 0, tried_at: 0 }
    }

    pub fn has_failed(&self) -> bool {
        self.tries > 1 || self.progress() == Progress::Failed
    }

    /// Starts a try if one is due, and returns whether the picture can be shown.
    pub fn advance(&mut self, on_done: impl Fn() + Copy + 'static) -> bool {
        let wait = match self.progress() {
            Progress::Done => return true,
            Progress::Fetching => PATIENCE * self.tries,
            Progress::Failed => (FIRST_BACKOFF << (self.tries - 1).min(8)).min(LONGEST_BACKOFF),
        };
        if browser::now() - self.tried_at >= wait {
            (self.tries, self.tried_at) = (self.tries + 1, browser::now());
            // Otherwise the new try would only join the stalled one.
            if let Some((stalled, _)) = self.latest.take() {
                stalled.set_src("");
            }
            self.latest = start(&self.address, on_done);
        }
        false
    }

    fn progress(&self) -> Progress {
        self.latest.as_ref().map_or(Progress::Fetching, |(_, progress)| progress.get())
    }
}

fn start(
    address: &str,
    on_done: impl Fn() + Copy + 'static,
) -> Option<(HtmlImageElement, Rc<Cell<Progress>>)> {
    let (image, progress) = (HtmlImageElement::new().ok()?, Rc::<Cell<Progress>>::default());
    let (failed, done) = (progress.clone(), progress.clone());
    let finish = move || {
        if done.replace(Progress::Done) != Progress::Done {
            on_done();
        }
    };
    let loaded = image.clone();
    let on_load = Closure::<dyn Fn()>::new(move || {
        // This handler holds the picture, which could otherwise never be freed.
        loaded.set_onload(None);
        set_timeout(finish.clone(), LONGEST_DECODING);
        // A browser that is short of memory refuses, and decodes it when it is drawn.
        let finish = finish.clone();
        let settled = Closure::<dyn FnMut(JsValue)>::new(move |_| finish());
        _ = loaded.decode().then2(&settled, &settled);
        settled.forget();
    });
    let on_error = Closure::<dyn Fn()>::new(move || failed.set(Progress::Failed));
    image.set_onload(Some(on_load.into_js_value().unchecked_ref()));
    image.set_onerror(Some(on_error.into_js_value().unchecked_ref()));
    image.set_src(address);
    Some((image, progress))
}
