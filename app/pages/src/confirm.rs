use leptos::{ev::MouseEvent, html, prelude::*};

use crate::{session::use_session, words::t};

/// A button for something that cannot be undone. Its wording is `name`, `name-title`,
/// `name-detail` and `name-confirm`. Preventing the click's default keeps the dialog open.
#[component]
pub fn Confirm(
    name: &'static str,
    /// Takes the place of `name` in the dialog's keys.
    #[prop(optional)]
    wording: Option<&'static str>,
    on_confirm: Box<dyn Fn(MouseEvent)>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let session = use_session();
    let dialog = NodeRef::<html::Dialog>::new();
    let part = |part: &str| t!(&format!("{}-{part}", wording.unwrap_or(name)));
    view! {
        <button class="plain" aria-busy=session.busy(name) on:click=move |_| _ = dialog.get().map(|dialog| dialog.show_modal())>{t!(name)}</button>
        <dialog node_ref=dialog aria-label=part("title")>
            <form method="dialog">
                <h2>{part("title")}</h2>
                <p>{part("detail")}</p>
                {children.map(|children| children())}
                <div class="actions">
                    <button class="primary">{t!("stay")}</button>
                    <button on:click=on_confirm>{part("confirm")}</button>
                </div>
            </form>
        </dialog>
    }
}

/// The way out of a game, or of a study.
#[component]
pub fn Leave() -> impl IntoView {
    let session = use_session();
    let name = if session.in_study() { "quit" } else { "leave" };
    view! { <Confirm name on_confirm=Box::new(move |_| session.leave(name)) /> }
}
