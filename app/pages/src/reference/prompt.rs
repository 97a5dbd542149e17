//! The line above the referents: what to do now, and how long there is to do it.

use deixis_protocol::{Company, Feedback, Member, Phase, Role, Time, View};
use leptos::prelude::*;

use super::{Rulebook, group};
use crate::{
    countdown::minutes_and_seconds,
    session::{Session, use_session},
    words::t,
};

const LAST_SECONDS: Time = 10;

#[component]
pub fn Prompt(view: Memo<View>, enlarged: RwSignal<bool>) -> impl IntoView {
    let session = use_session();
    // Once there has been a clock its room is kept, so that nothing moves between rounds.
    let is_timed = Memo::new(move |was| view.read().until.is_some() || was == Some(&true));
    view! {
        <div class="prompt" class:timed=move || is_timed.get()>
            {clock(view)}
            <h1 aria-live="polite">{move || view.with(|view| in_group(view, session).unwrap_or_else(|| t!(&prompt(view, session))))}</h1>
            // The focus stays where it is, so that closing the viewer returns to it.
            <button
                class="plain enlarge"
                on:mousedown=|event| event.prevent_default()
                on:click=move |_| enlarged.set(session.shown.get())
            >
                <span>{t!("enlarge")}</span>
            </button>
        </div>
    }
    .into_any()
}

/// Where a pair's words would not do.
fn in_group(view: &View, session: Session) -> Option<String> {
    let (members, is_shown) = (&view.group.as_ref()?.members, session.shown.get());
    Some(match view.phase {
        Phase::Over { role: Role::Speaker, feedback: Some(Feedback { target, .. }), .. } => {
            members.iter().find_map(|member| member.clicked)?;
            // A click counts though its listener has left since.
            let asked =
                |member: &&Member| member.role == Some(Role::Listener) || member.clicked.is_some();
            let (right, count) =
                (group::choosers(view, target?).len(), members.iter().filter(asked).count());
            t!("prompt-tally", right = right, count = count)
        }
        Phase::Over { feedback: None, timed_out: false, .. } => t!("prompt-over-group"),
        Phase::Describing { .. } if is_shown && !session.may_write() => t!("prompt-wait-clicks"),
        Phase::Guessing if is_shown && !session.may_click() => {
            let speaker = members.iter().position(|member| member.role == Some(Role::Speaker))?;
            t!("prompt-wait-for", name = group::name(speaker))
        }
        _ => return None,
    })
}

fn prompt(view: &View, session: Session) -> String {
    let is_shown = session.shown.get();
    match view.phase {
        Phase::Over { timed_out: true, .. } => "prompt-timed-out",
        Phase::Over { feedback: Some(Feedback { target, clicked, .. }), .. } => {
            if clicked.is_some() && clicked == target { "prompt-right" } else { "prompt-wrong" }
        }
        Phase::Over { .. } if view.company() == Company::Partner => "prompt-over",
        Phase::Over { .. } => "prompt-saved",
        Phase::Describing { .. } if is_shown => {
            let is_waiting = view.company() == Company::Partner && !session.may_write();
            match (is_waiting, view.is_single()) {
                (true, _) => "prompt-wait-click",
                (false, true) => return view.worded("prompt-name"),
                (false, false) => return view.worded("prompt-describe"),
            }
        }
        Phase::Guessing if is_shown => match session.is_described() {
            true => return view.worded("prompt-click"),
            false if session.may_click() => return view.worded("prompt-guess"),
            false => "prompt-wait",
        },
        Phase::Chosen { .. } if is_shown => "prompt-chosen",
        _ => "prompt-ready",
    }
    .into()
}

/// Offline, the page cannot know whether the clock still runs.
fn seconds_left(view: Memo<View>, session: Session) -> Option<Time> {
    let until = view.read().until.filter(|_| session.offline.get().is_none())?;
    Some(session.seconds_until(until))
}

pub fn is_nearly_up(view: Memo<View>, session: Session) -> bool {
    seconds_left(view, session).is_some_and(|seconds| seconds <= LAST_SECONDS)
}

pub fn clock(view: Memo<View>) -> AnyView {
    let session = use_session();
    view! {
        <span class="clock countdown" role="timer" aria-live="off" class:late=move || is_nearly_up(view, session) hidden=move || seconds_left(view, session).is_none()>
            {move || minutes_and_seconds(seconds_left(view, session).unwrap_or(0))}
        </span>
    }
    .into_any()
}
