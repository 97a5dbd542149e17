//! The demo's wait for a friend or a stranger.

use deixis_protocol::{ClientFrame, Time};
use leptos::prelude::*;

use crate::{
    panel::{Panel, template},
    session::use_session,
    words::t,
};

#[component]
pub fn Waiting(model_at: Option<Time>) -> impl IntoView {
    let session = use_session();
    let is_invited = session.is_invited;
    let offered = Memo::new(move |_| model_at.is_some_and(|at| session.seconds_until(at) == 0));
    view! {
        <Panel title=t!(if is_invited { "invite-title" } else { "queue-title" })>
            <p aria-live="polite" hidden=is_invited>{move || t!(if offered.get() { "queue-offer" } else { "queue-detail" })}</p>
            {template("waiting")}
            <div class="actions" hidden=move || !offered.get()>
                <button class="primary" aria-busy=session.busy("queue-take-model") on:click=move |_| session.reply("queue-take-model", &ClientFrame::TakeModel)>
                    {t!("queue-take-model")}
                </button>
            </div>
        </Panel>
    }
}

#[component]
pub fn Dots() -> impl IntoView {
    view! { <span class="dots" aria-hidden="true"><i></i><i></i><i></i></span> }
}
