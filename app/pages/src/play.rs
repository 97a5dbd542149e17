//! The page: whichever screen the server's frames call for.

use std::sync::Arc;

use deixis_protocol::{Boot, Closure};
use leptos::prelude::*;

use crate::{
    attention, browser,
    panel::{Panel, home_link, template},
    reactive::{afresh, effect},
    session::{Screen, Session, use_session},
    study::Study,
    tasks::screens,
    waiting::Waiting,
    words::{Caveat, t},
};

pub fn page(boot: Boot) -> impl IntoView {
    let session = Session::new(&boot);
    provide_context(Arc::new(boot.phrasebook));
    provide_context(Caveat(boot.caveat));
    provide_context(session);
    effect(move || {
        untrack(|| session.start());
        browser::follow_keyboard();
        attention::watch();
    });

    afresh(Memo::new(move |_| session.screen.get()), show)
}

/// As the server writes it, but for the state of the line.
fn connecting() -> AnyView {
    let session = use_session();
    view! {
        <main class="panel">
            <h1>{t!("connecting")}</h1>
            <p>{t!(&session.task.key("rules"))}</p>
            <p class="status" role="status">{move || session.offline.get().map(|why| t!(why))}</p>
        </main>
    }
    .into_any()
}

fn show(screen: Screen) -> AnyView {
    match screen {
        Screen::Connecting => connecting(),
        Screen::Waiting { model_at } => view! { <Waiting model_at /> }.into_any(),
        Screen::Study(stage) => view! { <Study stage /> }.into_any(),
        Screen::Game => (screens(use_session().task).game)(),
        Screen::Closed(reason) => view! { <Closed reason /> }.into_any(),
    }
}

#[component]
fn Closed(reason: Closure) -> impl IntoView {
    let reload =
        |key| view! { <button class="primary" on:click=|_| browser::reload()>{t!(key)}</button> };
    let way_on = match reason {
        Closure::Replaced => reload("play-here").into_any(),
        Closure::BadHello | Closure::WrongProtocol => reload("reload").into_any(),
        Closure::Full => reload("try-again").into_any(),
        Closure::Taken => (template("taken"), home_link()).into_any(),
        Closure::NotOffered => home_link().into_any(),
    };
    view! {
        <Panel title=t!(reason.key())>
            <p>{t!(&format!("{}-detail", reason.key()))}</p>
            <div class="actions">{way_on}</div>
        </Panel>
    }
}
