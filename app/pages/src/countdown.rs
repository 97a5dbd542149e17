use deixis_protocol::Time;
use leptos::prelude::*;

use crate::session::use_session;

/// Minutes and seconds until a time on the server's clock.
#[component]
pub fn Countdown(until: Time) -> impl IntoView {
    let session = use_session();
    let seconds = Memo::new(move |_| session.seconds_until(until));
    view! {
        <span class="countdown" role="timer" aria-live="off">
            {move || minutes_and_seconds(seconds.get())}
        </span>
    }
}

pub fn minutes_and_seconds(seconds: Time) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
