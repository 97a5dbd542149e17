//! The players of a group: their names and marks, which go by seat.

use deixis_protocol::{Place, Role, View};
use leptos::prelude::*;

use super::Rulebook;
use crate::{reactive::live, words::t};

pub fn name(seat: usize) -> String {
    t!(&format!("seat-{}", seat + 1))
}

/// The style sheet gives each seat its shape.
pub fn badge(seat: usize) -> AnyView {
    view! { <i class=format!("badge seat-{}", seat + 1)></i> }.into_any()
}

/// Everybody keeps their place and their size in it, whatever becomes of them.
pub fn roster(view: Memo<View>) -> Option<AnyView> {
    let (you, seats) =
        view.read_untracked().group.as_ref().map(|group| (group.you, group.members.len()))?;
    let member = |seat: usize| {
        let state = move || match view.read().members().get(seat).and_then(|member| member.role) {
            Some(Role::Speaker) => "member-speaks",
            Some(Role::Listener) => "member-listens",
            None => "member-left",
        };
        let label = if seat == you { t!("member-you", name = name(seat)) } else { name(seat) };
        view! {
            <li class=move || format!("{}{}", state(), if seat == you { " you" } else { "" })>
                {badge(seat)}
                <span>{label}</span>
                <span class="unseen">{move || format!(" {}", t!(state()))}</span>
            </li>
        }
        .into_any()
    };
    let members = Vec::from_iter((0..seats).map(member));
    Some(view! { <ul class="roster" aria-label=t!("roster") aria-live="polite" aria-atomic="false">{members}</ul> }.into_any())
}

/// The seats whose click the feedback puts on a place.
pub fn choosers(view: &View, place: Place) -> Vec<usize> {
    let members = view.members();
    (0..members.len()).filter(|&seat| members[seat].clicked == Some(place)).collect()
}

/// Their marks, on the referent.
pub fn clicks(view: Memo<View>, place: Place) -> AnyView {
    let badges = move || Vec::from_iter(choosers(&view.read(), place).into_iter().map(badge));
    view! { <span class="clicks">{live(badges)}</span> }.into_any()
}
