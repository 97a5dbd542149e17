//! The pages for those who are not signed in. They have only the players' style sheet.

use deixis_store::Account;

use super::{accounts::standing, *};
use crate::admin::{passwords, sign_in::Attempt};

pub fn form(attempt: &Attempt, has_accounts: bool, complaint: Option<&str>) -> Html<String> {
    let next = html! { input type="hidden" name="next" value=(attempt.next); };
    let content = html! {
        @if has_accounts {
            form.questions method="post" action="/admin/sign-in" {
                (next)
                label.free {
                    "Name"
                    input name="name" value=(attempt.name) autocomplete="username" required autofocus;
                }
                (password("Password", "password"))
                .actions { button.primary { "Sign in" } }
            }
            (note("If you have forgotten your password, ask an owner for a new link."))
        }
        p.quiet[has_accounts] {
            (if has_accounts { "Or enter" } else { "Enter" })
            " the secret that the server printed when it first started. "
            "If it is lost, start the server with --admin-secret and one of your own."
        }
        form.field-row method="post" action="/admin/sign-in" {
            (next)
            input type="password" name="secret" aria-label="Secret"
                autocomplete="current-password" required autofocus[!has_accounts];
            @if has_accounts { button { "Use it" } } @else { button.primary { "Sign in" } }
        }
    };
    panel("Dashboard", complaint, content)
}

pub fn invitation(account: &Account, complaint: Option<&str>) -> Html<String> {
    let content = html! {
        p { "Your account on this dashboard: " (standing(account)) ". You sign in with this name." }
        form.questions method="post" {
            (username(account))
            (new_password())
            .actions { button.primary { "Save it and sign in" } }
        }
    };
    panel("Choose a password", complaint, content)
}

pub fn password(label: &str, name: &str) -> Markup {
    html! {
        label.free { (label) input type="password" name=(name) autocomplete="current-password" required; }
    }
}

/// So that a password manager files a new password rightly.
pub fn username(account: &Account) -> Markup {
    html! { label.free { "Name" input value=(account.name) autocomplete="username" readonly; } }
}

pub fn new_password() -> Markup {
    let first = format!("New password, of {} characters or more", passwords::SHORTEST);
    html! {
        @for (label, name) in [(first.as_str(), "password"), ("The same again", "again")] {
            label.free {
                (label)
                input type="password" name=(name) autocomplete="new-password"
                    minlength=(passwords::SHORTEST) required;
            }
        }
    }
}

fn panel(title: &str, complaint: Option<&str>, content: Markup) -> Html<String> {
    let body = html! {
        main.panel {
            h1 { (title) }
            @if let Some(complaint) = complaint { p.callout role="alert" { (complaint) } }
            (content)
        }
    };
    document(title, html! {}, body)
}
