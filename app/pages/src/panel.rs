use leptos::{html, prelude::*};

use crate::{
    browser,
    reactive::effect,
    session::Session,
    status::Status,
    words::{page_words, t},
};

/// The frame of every screen that is not a round.
#[component]
pub fn Panel(title: String, children: Children) -> impl IntoView {
    // Focus follows the screen, so that keyboards and screen readers start at its top.
    let heading = NodeRef::<html::H1>::new();
    effect(move || _ = heading.get().map(|heading| heading.focus()));
    let status = use_context::<Session>().map(|_| view! { <Status in_round=false /> });
    view! {
        <main class="panel">
            <h1 node_ref=heading tabindex="-1">{title}</h1>
            {children()}
            {status}
        </main>
    }
}

pub fn home_link() -> impl IntoView {
    let home = browser::at(&format!("/?lang={}", page_words().language));
    view! { <a class="button" href=home>{t!("back-home")}</a> }
}

/// A part of the demo's screens that the server wrote into the page.
pub fn template(id: &str) -> AnyView {
    let html = document().get_element_by_id(id).map(|template| template.inner_html());
    view! { <div class="template" inner_html=html.unwrap_or_default()></div> }.into_any()
}
