use deixis_protocol::{Step, TaskName, Time};
use leptos::prelude::*;

use super::step_button;
use crate::{
    attention, countdown::Countdown, panel::Panel, reactive::live, session::use_session,
    waiting::Dots, words::t,
};

pub fn waiting(until: Time, missed_call: bool, requeued: bool) -> AnyView {
    let session = use_session();
    let missing = move || {
        let count = session.missing.get().filter(|&count| count > 0 && !missed_call)?;
        Some(t!("waiting-missing", count = count))
    };
    // In many reference studies a person plays alone.
    let is_reference = session.task == TaskName::Reference;
    let title = if is_reference { "waiting-title" } else { "queue-title" };
    let (title, detail) = match (missed_call, requeued) {
        (true, _) => ("missed-title", "missed-detail"),
        (false, true) => (title, "waiting-requeued"),
        (false, false) => (title, "waiting-detail"),
    };
    view! {
        <Panel title=t!(title)>
            <p class="callout" aria-live="polite" hidden=move || missing().is_none()>{live(missing)}</p>
            <p>{t!(detail)}</p>
            <p class="headline"><Countdown until /></p>
            <p class="quiet">{t!("waiting-limit")}</p>
            {missed_call.then(|| view! { <div class="actions">{step_button("missed-here", "primary", || Step::Here)}</div> })}
        </Panel>
    }
    .into_any()
}

pub fn called(until: Time, answered: bool) -> AnyView {
    if !answered {
        attention::call(t!("called-title"));
    }
    view! {
        <Panel title=t!("called-title")>
            <p>{t!(if answered { "called-answered" } else { "called-detail" })}</p>
            <p class="headline"><Countdown until /></p>
            {(!answered).then(|| view! { <div class="actions">{step_button("called-start", "primary", || Step::Here)}</div> })}
        </Panel>
    }
    .into_any()
}

/// The next game itself calls back whoever has turned away.
pub fn between(is_new_partner: bool) -> AnyView {
    view! {
        <Panel title=t!("between-title")>
            <p class="callout" hidden=!is_new_partner>{t!("between-new-partner")}</p>
            <p>{t!("between-detail")}</p>
            <Dots />
            <p class="quiet">{t!("between-paid")}</p>
        </Panel>
    }
    .into_any()
}
