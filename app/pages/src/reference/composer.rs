//! Where a player writes, as far as their role's chat rule lets them.

use deixis_protocol::{ChatRule, Phase, Role, View};
use leptos::{ev, html, prelude::*};
use wasm_bindgen::JsCast;

use super::Rulebook;
use crate::{
    browser,
    reactive::{effect, live},
    session::use_session,
    words::t,
};

#[component]
pub fn Composer(view: Memo<View>) -> impl IntoView {
    let session = use_session();
    let rule = move || view.with(|view| view.chat_rule(view.role()).clone());
    let field = NodeRef::<html::Input>::new();
    let round = Memo::new(move |_| starts_in_field(&view.read()).then(|| view.read().round));
    effect(move || {
        _ = field.get().filter(|_| round.get().is_some()).map(|field| field.focus());
    });

    let hint = move || {
        let role = view.read().role();
        t!(match role {
            _ if !session.may_write() && session.has_written() => "hint-sent",
            Role::Speaker if view.read().is_single() => "hint-single",
            Role::Speaker if view.read().has_pictures() => "hint-speaker-picture",
            Role::Speaker => "hint-speaker",
            Role::Listener => "hint-listener",
        })
    };
    // A field that was disabled or read-only would put a phone's keyboard away until the next tap.
    let is_closed = move || (!session.may_write()).to_string();
    let edit = move |field: web_sys::HtmlInputElement, composing| match session.may_write() {
        true => session.edit(field.value(), composing),
        false => field.set_value(&session.draft.get()),
    };
    // Not a form: its implicit submission would bypass the check on composition.
    view! {
        <div class="field-row composer" hidden=move || !matches!(rule(), ChatRule::Free | ChatRule::OneMessage)>
            <input
                node_ref=field
                dir="auto"
                autocomplete="off"
                autocapitalize="none"
                enterkeyhint="send"
                aria-label=t!("message")
                aria-disabled=live(is_closed)
                placeholder=live(hint)
                prop:value=move || session.draft.get()
                on:input:target=move |event| edit(event.target(), is_composing(&event))
                on:paste=move |_| session.note_paste()
                on:drop=move |_| session.note_paste()
                on:keydown=move |event| if sends(&event) { session.say() }
            />
            // Keeping the focus in the field keeps a phone's keyboard open.
            <button class="primary" aria-disabled=live(is_closed) on:mousedown=|event| event.prevent_default() on:click=move |_| session.say()>
                {t!("send")}
            </button>
        </div>
        {replies(view)}
    }
}

/// An input method starts only in a field. But a listener's phone would raise its keyboard unasked.
pub fn starts_in_field(view: &View) -> bool {
    let writes = matches!(view.chat_rule(Role::Listener), ChatRule::Free | ChatRule::OneMessage);
    match view.phase {
        Phase::Describing { .. } => true,
        Phase::Guessing => writes && !browser::is_touched(),
        _ => false,
    }
}

fn replies(view: Memo<View>) -> AnyView {
    let session = use_session();
    // A game's rules never change, so the buttons are made anew only when the role does.
    let speaks = Memo::new(move |_| view.read().role() == Role::Speaker);
    let button = move |reply: &String| {
        let text = reply.clone();
        view! { <button on:click=move |_| session.say_reply(text.clone())>{reply.clone()}</button> }
    };
    let buttons = move || {
        let role = if speaks.get() { Role::Speaker } else { Role::Listener };
        match view.read_untracked().chat_rule(role) {
            ChatRule::Replies(replies) => {
                view! { <div class="replies" role="group" aria-label=t!("replies")>{replies.iter().map(button).collect_view()}</div> }.into_any()
            }
            _ => ().into_any(),
        }
    };
    buttons.into_any()
}

fn is_composing(input: &ev::Event) -> bool {
    input.dyn_ref().is_some_and(web_sys::InputEvent::is_composing)
}

/// Whether a key is an Enter that sends, and not one that confirms Chinese input.
pub fn sends(key: &ev::KeyboardEvent) -> bool {
    // Safari ends composition before keydown, so only the key code tells there.
    key.key() == "Enter" && !key.is_composing() && key.key_code() != 229
}
