use deixis_protocol::{ChatRule, Company, Line, Phase, PlayerKind, View};
use leptos::prelude::*;

use super::{Rulebook, group, prompt::is_nearly_up};
use crate::{
    browser,
    reactive::live,
    session::use_session,
    waiting::Dots,
    words::{Caveat, t},
};

/// The round's messages. `children` cover the note on the rules, and the typing indicator,
/// when they have something to say.
#[component]
pub fn Chat(view: Memo<View>, children: Children) -> impl IntoView {
    let session = use_session();
    let partner = move || match &*view.read() {
        view if view.company() == Company::Recording => t!("who-recording"),
        View { group: Some(_), .. } => t!("who-somebody"),
        View { agent: Some(name), .. } => name.clone(),
        View { partner: Some(PlayerKind::Model), .. } => t!("who-model"),
        _ => t!("who-partner"),
    };
    let lines = move || {
        let line = |line: &Line| {
            let mine = view.read_untracked().is_own(line);
            let who = match line.seat {
                _ if mine => t!("who-you"),
                Some(seat) => group::name(seat),
                None => untrack(partner),
            };
            let is_removed = line.text.is_empty();
            let text = if is_removed { t!("message-removed") } else { line.text.clone() };
            view! { <p class="line" class:mine=mine class:removed=is_removed><small>{line.seat.map(group::badge)}{who}</small><bdi>{text}</bdi></p> }
        };
        session.chat.read().iter().map(line).collect_view()
    };
    let unsent = move || {
        let said = session.pending.get().into_iter().filter_map(|pending| pending.said);
        said.map(|text| view! { <p class="line mine unsent"><bdi>{text}</bdi></p> }).collect_view()
    };
    // The demo has no consent page, and an invitation leads past the front page.
    let stored = (!session.in_study()).then(|| {
        view! { <p class="stored" hidden=move || view.read().round != 1>{t!("home-stored")}</p> }
    });
    let is_late = Memo::new(move |_| is_nearly_up(view, session));
    let typing = Memo::new(move |_| session.partner_is_typing() && !is_late.get());
    let Caveat(caveat) = expect_context();
    // In a narrow window, a second line would take the last message's room.
    let names_keys = !browser::is_touched() && browser::device().width >= 640;
    let note = move || {
        let is_late = is_late.get();
        let view = view.read();
        Some(t!(match (view.company(), view.chat_rule(view.role())) {
            _ if is_late => "note-late",
            (Company::Recording, _) => "note-recording",
            (Company::Nobody, _) => "note-alone",
            (_, ChatRule::OneMessage) => "note-one-message",
            (_, ChatRule::None) => "note-no-chat",
            _ if view.colors.is_none() && view.belief().is_some() => "belief-tiles",
            _ if caveat.is_some() && (view.shows_belief || view.agent.is_some()) => {
                return caveat.clone();
            }
            _ if view.phase == Phase::Guessing && view.round <= 2 && names_keys => {
                "note-keys"
            }
            _ => return None,
        }))
    };
    view! {
        <div class="chat" role="log" tabindex="0" aria-label=t!("chat")>
            <div>{stored}{live(lines)}{live(unsent)}</div>
        </div>
        <div class="footnote">
            <p class="note" aria-live="polite" class:late=move || is_late.get() hidden=move || typing.get()>{live(note)}</p>
            <p class="typing" hidden=move || !typing.get()><Dots />{move || t!("typing", who = partner())}</p>
            {children()}
        </div>
    }
}
