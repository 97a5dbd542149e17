use deixis_protocol::{Line, Phase, PlayerKind, Role, View};
use leptos::{ev, html, prelude::*};
use wasm_bindgen::JsCast;

use crate::{reactive::effect, session::use_session, waiting::Dots, words::t};

/// The round's messages. `children` cover the typing indicator when they have something to say.
#[component]
pub fn Chat(view: Memo<View>, children: Children) -> impl IntoView {
    let session = use_session();
    let partner = move || match &*view.read() {
        View { agent: Some(name), .. } => name.clone(),
        View { partner: Some(PlayerKind::Model), .. } => t!("who-model"),
        _ => t!("who-partner"),
    };
    let lines = move || {
        let line = |line: &Line| {
            let mine = line.role == view.read_untracked().role();
            let who = if mine { t!("who-you") } else { untrack(partner) };
            view! { <p class="line" class:mine=mine><small>{who}</small><bdi>{line.text.clone()}</bdi></p> }
        };
        session.chat.read().iter().map(line).collect_view()
    };
    let unsent = move || {
        let said = session.pending.get().into_iter().filter_map(|pending| pending.said);
        said.map(|text| view! { <p class="line mine unsent"><bdi>{text}</bdi></p> }).collect_view()
    };
    let typing = Memo::new(move |_| session.partner_is_typing());
    view! {
        <div class="chat" role="log" tabindex="0" aria-label=t!("chat")>
            <div>{lines}{unsent}</div>
        </div>
        <div class="footnote">
            <p class="typing" hidden=move || !typing.get()><Dots />{move || t!("typing", who = partner())}</p>
            {children()}
        </div>
    }
}

#[component]
pub fn Composer(view: Memo<View>) -> impl IntoView {
    let session = use_session();
    let field = NodeRef::<html::Input>::new();
    let describing = Memo::new(move |_| matches!(view.read().phase, Phase::Describing { .. }));
    effect(move || {
        _ = field.get().filter(|_| describing.get()).map(|field| field.focus());
    });

    let hint = move || match view.read().role() {
        Role::Speaker => t!("hint-speaker"),
        Role::Listener => t!("hint-listener"),
    };
    // Not a form: its implicit submission would bypass the check on composition.
    view! {
        <div class="field-row composer">
            <input
                node_ref=field
                dir="auto"
                autocomplete="off"
                autocapitalize="none"
                enterkeyhint="send"
                aria-label=t!("message")
                placeholder=hint
                prop:value=move || session.draft.get()
                on:input:target=move |event| session.edit(event.target().value(), is_composing(&event))
                on:paste=move |_| session.note_paste()
                on:drop=move |_| session.note_paste()
                on:keydown=move |event| if sends(&event) { session.say() }
            />
            // Keeping the focus in the field keeps a phone's keyboard open.
            <button class="primary" on:mousedown=|event| event.prevent_default() on:click=move |_| session.say()>
                {t!("send")}
            </button>
        </div>
    }
}

fn is_composing(input: &ev::Event) -> bool {
    input.dyn_ref().is_some_and(web_sys::InputEvent::is_composing)
}

/// Whether a key is an Enter that sends, and not one that confirms Chinese input.
pub fn sends(key: &ev::KeyboardEvent) -> bool {
    // Safari ends composition before keydown, so only the key code tells there.
    key.key() == "Enter" && !key.is_composing() && key.key_code() != 229
}
