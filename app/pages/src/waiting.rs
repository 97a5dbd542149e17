//! The demo's wait for a friend or a stranger.

use deixis_protocol::{ClientFrame, Entry, Time};
use leptos::{html, prelude::*};

use crate::{
    browser,
    panel::{Panel, home_link},
    session::use_session,
    words::t,
};

#[component]
pub fn Waiting(model_at: Option<Time>) -> impl IntoView {
    match use_session().entry.get_value() {
        Entry::Friend { language, part, invitation, figures } => {
            let part = part.opposite().name();
            let game = if figures { "&figures=true" } else { "" };
            let link =
                browser::link(&format!("/join/{invitation}?lang={language}&part={part}{game}"));
            view! { <Invitation link /> }.into_any()
        }
        _ => view! { <Queue model_at /> }.into_any(),
    }
}

#[component]
fn Invitation(link: String) -> impl IntoView {
    let field = NodeRef::<html::Input>::new();
    let copied = RwSignal::new(false);
    let is_local = ["//127.", "//localhost", "//[::1]"].iter().any(|host| link.contains(host));
    let copy = move |_| {
        let Some(field) = field.get() else { return };
        field.select();
        // Over plain HTTP there is no clipboard, and the selection has to do.
        if window().is_secure_context() {
            _ = window().navigator().clipboard().write_text(&field.value());
            copied.set(true);
        }
    };
    view! {
        <Panel title=t!("invite-title")>
            <p>{t!("invite-detail")}</p>
            <div class="field-row">
                <input node_ref=field readonly dir="ltr" value=link aria-label=t!("invite-link") />
                <button class="primary" on:click=copy>
                    {move || t!(if copied.get() { "invite-copied" } else { "invite-copy" })}
                </button>
            </div>
            <p class="quiet" hidden=!is_local>{t!("invite-local")}</p>
            <Dots />
            <div class="actions">{home_link()}</div>
        </Panel>
    }
}

#[component]
fn Queue(model_at: Option<Time>) -> impl IntoView {
    let session = use_session();
    let offered = Memo::new(move |_| model_at.is_some_and(|at| session.seconds_until(at) == 0));
    view! {
        <Panel title=t!("queue-title")>
            <p aria-live="polite">{move || t!(if offered.get() { "queue-offer" } else { "queue-detail" })}</p>
            <Dots />
            <div class="actions">
                <button class="primary" hidden=move || !offered.get() aria-busy=session.busy("queue-take-model") on:click=move |_| session.reply("queue-take-model", &ClientFrame::TakeModel)>
                    {t!("queue-take-model")}
                </button>
                {home_link()}
            </div>
        </Panel>
    }
}

#[component]
pub fn Dots() -> impl IntoView {
    view! { <span class="dots" aria-hidden="true"><i></i><i></i><i></i></span> }
}
