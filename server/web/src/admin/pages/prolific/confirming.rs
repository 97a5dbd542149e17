//! The step before money is spent, or participants are written to. Each form goes back to its own address.

use deixis_engine::money::Money;

use super::*;
use crate::admin::prolific::{Quote, review::REASON};

pub fn confirmation(it: &Recruitment, quote: &Quote, balance: Money) -> Html<String> {
    let Quote { act, what, amount, cost, cautions, fields } = quote;
    let figures = [
        ("To participants", *amount),
        ("Fees and VAT", Money((cost.0 - amount.0).max(0))),
        ("Total", *cost),
        ("Your balance now", Money(balance.0.max(0))),
    ];
    let content = html! {
        p { (what) }
        (tiles(figures.map(|(name, amount)| (name, it.money(amount)))))
        @for caution in cautions { p.callout { (caution) } }
        form method="post" { (decision(it, fields, &format!("{act} for {}", it.money(*cost)))) }
    };
    tab(&it.user, &it.study, section(&format!("{act}?"), content))
}

/// `ticked` has a field for each submission.
pub fn reason(
    it: &Recruitment,
    ticked: &[(&'static str, String)],
    completed: usize,
) -> Html<String> {
    let content = html! {
        p { "Prolific sends a message to " (count(ticked.len(), "participant")) ". Whether they return it is up to them, and any bonus stays owed." }
        @if completed > 0 { p.callout { (completed) " of them completed, and would lose the reward." } }
        form.questions.account method="post" {
            label.free { "The reason, which they read" textarea name="reason" rows="3" required { (REASON) } }
            (decision(it, ticked, "Ask for returns"))
        }
    };
    tab(&it.user, &it.study, section("Ask for returns?", content))
}

fn decision(it: &Recruitment, fields: &[(&'static str, String)], button: &str) -> Markup {
    html! {
        @for (name, value) in fields { input type="hidden" name=(name) value=(value); }
        .actions {
            button.primary { (button) }
            a.button href=(study_path(&it.study, "/prolific")) { "Cancel" }
        }
    }
}
