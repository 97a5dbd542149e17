use leptos::prelude::*;

use crate::{reactive::live, session::use_session, words::t};

/// The code that brings a participant back in another browser, once they have one.
#[component]
pub fn RecoveryCode() -> impl IntoView {
    let session = use_session();
    let code = move || session.recovery_code.get().unwrap_or_default();
    view! {
        <span class="recovery" hidden=move || code().is_empty()>{t!("recovery-code")} " " <code dir="ltr">{live(code)}</code></span>
    }
}
