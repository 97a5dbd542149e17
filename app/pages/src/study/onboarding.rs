//! The screens that come before the quiz.

use deixis_protocol::{Practice, Role, Step};
use leptos::prelude::*;

use super::{prose, step_button};
use crate::{browser, panel::Panel, session::use_session, tasks::screens, waiting::Dots, words::t};

pub fn consent(text: String) -> AnyView {
    view! {
        <Panel title=t!("consent-title")>
            {prose(&text)}
            <div class="actions">
                {step_button("consent-agree", "primary", || Step::Consent { device: browser::device() })}
                {step_button("consent-decline", "", || Step::Decline)}
            </div>
        </Panel>
    }
    .into_any()
}

pub fn instructions(text: String, practice: Option<Practice>) -> AnyView {
    let session = use_session();
    let roles = vec![Role::Listener, Role::Speaker];
    let practice = practice.unwrap_or(Practice { shapes: false, roles, has_listener: true });
    let way_on = match screens(session.task).practice.filter(|_| !practice.roles.is_empty()) {
        Some(show) => show(practice),
        None => view! { <div class="actions">{step_button("continue", "primary", || Step::Practised)}</div> }.into_any(),
    };
    view! {
        <Panel title=t!("instructions-title")>
            {prose(&text)}
            <p class="callout">{t!("recovery-keep")} " " <code dir="ltr">{move || session.recovery_code.get().unwrap_or_default()}</code></p>
            {way_on}
        </Panel>
    }
    .into_any()
}

pub fn paused() -> AnyView {
    view! {
        <Panel title=t!("paused-title")>
            <p>{t!("paused-detail")}</p>
            <Dots />
            <div class="actions">{step_button("paused-leave", "", || Step::Decline)}</div>
        </Panel>
    }
    .into_any()
}

pub fn recover() -> AnyView {
    let session = use_session();
    let code = RwSignal::new(String::new());
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        session.recover(code.get_untracked());
    };
    view! {
        <Panel title=t!("recover-title")>
            <p>{t!("recover-detail")}</p>
            <form class="field-row" on:submit=submit>
                <input
                    required
                    dir="ltr"
                    autocomplete="off"
                    autocapitalize="characters"
                    spellcheck="false"
                    aria-label=t!("recovery-code")
                    on:input:target=move |event| code.set(event.target().value())
                />
                <button class="primary" aria-busy=session.busy("continue")>{t!("continue")}</button>
            </form>
        </Panel>
    }
    .into_any()
}
