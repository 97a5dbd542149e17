use deixis_protocol::{MAX_ANSWER_CHARS, MAX_MESSAGE_CHARS, Notice, Refusal, Role, Time};
use leptos::prelude::*;

use crate::{
    attention,
    countdown::Countdown,
    reactive::{effect, live},
    reference::Rulebook,
    session::use_session,
    words::t,
};

/// A page's time limit is counted down only over its last seconds.
const LAST_SECONDS: Time = 120;

/// Whatever stands in the player's way and, on a line of its own, any time that is running out.
#[component]
pub fn Status(in_round: bool) -> impl IntoView {
    let session = use_session();
    let trouble = move || {
        // A demo's summary has nothing to put right.
        let problem = session.problem.get().filter(|_| in_round || session.in_study());
        let limit = if in_round { MAX_MESSAGE_CHARS } else { MAX_ANSWER_CHARS };
        let mut text = String::new();
        let obstacle = session.offline.get().or_else(|| session.awaited());
        for key in [obstacle, problem, session.delay()].into_iter().flatten() {
            let key = match &*session.view.read_untracked() {
                Some(view) if key == Refusal::AlreadyClicked.key() => view.worded(key),
                _ => key.into(),
            };
            text = format!("{text} {}", t!(&key, limit = limit));
        }
        text
    };

    let notice = Memo::new(move |_| {
        let page_limit =
            session.until.get().filter(|&at| session.seconds_until(at) <= LAST_SECONDS);
        let notice = session.notice().or(page_limit.map(|until| Notice::YouIdle { until }));
        // Offline, the page cannot know whether it still holds.
        notice.filter(|_| session.offline.get().is_none())
    });
    effect(move || {
        if let Some(Notice::YouIdle { .. }) = notice.get() {
            attention::call(t!("missed-title"));
        }
    });
    let warning = move || {
        let notice = notice.get()?;
        let (turn, you_idle) = match &*session.view.read() {
            Some(view) => match view.role() {
                Role::Speaker if view.is_single() => ("describe", "notice-you-idle-single"),
                Role::Speaker => ("describe", "notice-you-idle"),
                Role::Listener if view.has_pictures() => ("click", "notice-you-idle-picture"),
                Role::Listener => ("click", "notice-you-idle"),
            },
            None => ("confirm", "notice-you-idle"),
        };
        // Of a group's last two, neither plays on without the other.
        let may_go_on = session.view.read().as_ref().is_some_and(|view| view.players_left() > 2);
        let (key, until) = match notice {
            Notice::PartnerAway { until } if may_go_on => ("notice-member-away", until),
            Notice::PartnerIdle { until } if may_go_on => ("notice-member-idle", until),
            Notice::PartnerAway { until } => ("notice-partner-away", until),
            Notice::PartnerIdle { until } => ("notice-partner-idle", until),
            Notice::YouIdle { until } if in_round => (you_idle, until),
            Notice::YouIdle { until } => ("time-limit-near", until),
        };
        Some(view! { <span>{t!(key, turn = turn)} " " <Countdown until /></span> })
    };
    view! { <p class="status" role="status"><span hidden=move || trouble().is_empty()>{live(trouble)}</span>{live(warning)}</p> }
}
