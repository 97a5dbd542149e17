//! The practice: a round in each role that the study has. Nothing typed here leaves the browser.

use deixis_protocol::{Practice, Role, Step};
use leptos::prelude::*;

use super::{
    board::{PLACES, SHORTCUTS, marked},
    composer::sends,
};
use crate::{reactive::live, session::use_session, words::t};

/// They differ in lightness as well as hue, so that colour blindness cannot trap anybody here.
const COLOURS: [&str; 3] = ["hsl(55, 90%, 50%)", "hsl(230, 80%, 50%)", "hsl(0, 0%, 50%)"];
const SHAPES: [&str; 3] = ["paint shape circle", "paint shape triangle", "paint shape square"];
/// The blue, or the triangle.
const DESCRIBED: usize = 1;
/// The yellow, or the circle.
const TO_DESCRIBE: usize = 0;

/// One role's part of the practice.
#[derive(Clone, Copy)]
struct Exercise {
    shapes: bool,
    number: usize,
    /// How many of the exercises have been done.
    done: RwSignal<usize>,
}

pub fn practice(Practice { shapes, roles, has_listener }: Practice) -> AnyView {
    let session = use_session();
    let (done, count) = (RwSignal::new(0), roles.len());
    let exercise = |(number, role): (usize, &Role)| match role {
        Role::Listener => Exercise { shapes, number, done }.listening(count > 1),
        Role::Speaker => Exercise { shapes, number, done }.speaking(has_listener),
    };
    let is_usual = roles == [Role::Listener, Role::Speaker];
    view! {
        {roles.iter().enumerate().map(exercise).collect_view()}
        <p class="quiet" hidden=move || done.get() == count>{t!(if is_usual { "practice-first" } else { "practice-needed" })}</p>
        <div class="actions">
            <button class="primary" disabled=move || done.get() != count aria-busy=session.busy("continue") on:click=move |_| session.step("continue", Step::Practised)>
                {t!("continue")}
            </button>
        </div>
    }
    .into_any()
}

impl Exercise {
    fn is_done(self) -> bool {
        self.done.get() > self.number
    }

    fn finish(self) {
        self.done.set(self.done.get().max(self.number + 1));
    }

    /// Somebody who only listens may have a recording in place of a partner.
    fn listening(self, has_partner: bool) -> AnyView {
        let missed = RwSignal::new(false);
        let (task, description) = match self.shapes {
            true => ("practice-listen-picture", "practice-description-picture"),
            false => ("practice-listen", "practice-description"),
        };
        let verdict = move || match (self.is_done(), missed.get()) {
            (true, _) => t!("prompt-right"),
            (false, true) => t!("practice-again"),
            (false, false) => t!(task),
        };
        view! {
            <section class="practice" hidden=move || self.done.get() < self.number>
                <h2>{t!("practice-as-listener")}</h2>
                <p aria-live="polite">{live(verdict)}</p>
                <div class="board" class:open=move || !self.is_done()>
                    {[0, 1, 2].map(|place| self.swatch(place, place, Some(missed)))}
                </div>
                <p class="line">{has_partner.then(|| view! { <small>{t!("who-partner")}</small> })}{t!(description)}</p>
            </section>
        }
        .into_any()
    }

    fn speaking(self, has_listener: bool) -> AnyView {
        let (draft, said) = (RwSignal::new(String::new()), RwSignal::new(None::<String>));
        let send = move || {
            if !draft.read().trim().is_empty() {
                said.set(Some(draft.get()));
                draft.set(String::new());
                self.finish();
            }
        };
        let done = if has_listener { "practice-done" } else { "practice-done-alone" };
        view! {
            <section class="practice" hidden=move || self.done.get() < self.number>
                <h2>{t!("practice-as-speaker")}</h2>
                <p aria-live="polite">{move || t!(if self.is_done() { done } else { "practice-speak" })}</p>
                <div class="board" inert>
                    {[(0, 2), (1, DESCRIBED), (2, TO_DESCRIBE)].map(|(place, referent)| self.swatch(place, referent, None))}
                </div>
                {move || said.get().map(|text| view! { <p class="line mine"><bdi>{text}</bdi></p> })}
                <div class="field-row">
                    <input
                        dir="auto"
                        aria-label=t!("message")
                        placeholder=t!(if self.shapes { "hint-speaker-picture" } else { "hint-speaker" })
                        prop:value=move || draft.get()
                        on:input:target=move |event| draft.set(event.target().value())
                        on:keydown=move |event| if sends(&event) { send() }
                    />
                    <button on:click=move |_| send()>{t!("send")}</button>
                </div>
            </section>
        }
        .into_any()
    }

    /// The listener's swatches are those that can be `missed`.
    fn swatch(self, place: usize, referent: usize, missed: Option<RwSignal<bool>>) -> AnyView {
        let is_target = move || match missed {
            Some(_) => referent == DESCRIBED && self.is_done(),
            None => referent == TO_DESCRIBE,
        };
        let mark = move || is_target().then(|| t!("mark-target"));
        let name = move || {
            let key = if self.shapes { "place-picture" } else { PLACES[place] };
            marked(t!(key, number = place + 1, count = SHAPES.len()), mark())
        };
        let click = move |_| match missed {
            Some(_) if referent == DESCRIBED => self.finish(),
            Some(missed) => missed.set(true),
            None => {}
        };
        let (class, colour) =
            if self.shapes { (SHAPES[referent], "") } else { ("paint", COLOURS[referent]) };
        view! {
            <button class="swatch" class:target=live(is_target) aria-label=live(name) aria-keyshortcuts=SHORTCUTS[place] on:click=click>
                <span class=class style:background-color=colour></span>
                <span class="mark">{live(mark)}</span>
            </button>
        }
        .into_any()
    }
}
