//! A study as Prolific has it, read afresh on each visit.

mod confirming;
pub mod draft;
mod submissions;

use std::sync::Arc;

use axum::extract::{Path, State};
use deixis_engine::names::{DEMO, IMPORTED, PILOT};
use deixis_research::export::count;
use deixis_runtime::{
    clock,
    prolific::{Fault, Posting, Stage, Submission},
};

use super::{paging::Paging, *};
use crate::admin::{
    payments::Payments,
    prolific::{
        Recruitment,
        bonuses::{ARRIVES_WITHIN, Payee, Unsettled},
        cases::cases,
        draft::{DraftForm, MOST_PLACES, differences},
    },
};
pub use confirming::{confirmation, reason};

pub async fn page(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(study): Path<String>,
    paging: Paging,
) -> Page {
    check_study(&admin, &study).await?;
    if study.ends_with(PILOT) || [DEMO, IMPORTED].contains(&study.as_str()) {
        return Ok(tab(&user, &study, note("Nobody is recruited or paid for these games.")));
    }
    if !admin.prolific.has_token() {
        let text = "To publish, approve and pay from here, have this server’s host set PROLIFIC_TOKEN to an API token of the lab’s Prolific account. Without it, paste the link from Live into Prolific, and pay by bonus file.";
        return Ok(tab(&user, &study, html! { p.callout { (text) } }));
    }
    let closed = super::design::standing(&admin, &user, &study).await?;
    let Some(it) = Recruitment::of(&admin, &user, &study).await? else {
        if let Some(closed) = closed {
            let next =
                note("Open it under Design first. You can then make its draft on Prolific here.");
            return Ok(tab(&user, &study, joined([closed, next])));
        }
        let (terms, projects) = (admin.running(&study)?.study, admin.prolific.projects().await?);
        let form = DraftForm { places: terms.quota.to_string(), ..DraftForm::default() };
        return Ok(draft::page(&admin, &user, &terms, &projects, &form, None));
    };
    let content = match it.admin.prolific.posting(&it.there.id).await {
        Err(fault) if fault.is_not_found() => html! {
            p.callout role="alert" { "Prolific has no study " code { (it.there.id) } ". It was deleted there, or this server’s token is another account’s." }
            (final_action("Forget it", "You can then make a new draft.", action(&it, "discard")))
        },
        posting => standing(&it, &posting?, paging).await?,
    };
    Ok(tab(&user, &study, joined(closed.into_iter().chain([content]))))
}

async fn standing(it: &Recruitment, posting: &Posting, paging: Paging) -> Result<Markup, Problem> {
    let Recruitment { admin, study, there, .. } = it;
    let differences = admin
        .studies
        .running(study)
        .map(|running| differences(&running.study, posting, &there.currency));
    let figures = [
        ("On Prolific", label(&posting.stage)),
        ("Places", posting.places.to_string()),
        ("Reward", it.money(posting.reward)),
    ];
    let head = html! {
        @for difference in differences.iter().flatten() { p.callout role="alert" { (difference) } }
        (tiles(figures))
        section { h2 { (words(&posting.name)) } (controls(it, posting)) }
    };
    if posting.stage == Stage::Unpublished {
        return Ok(head);
    }
    // Whatever goes wrong with those, the study can still be paused.
    let trouble = match people(it, posting, paging).await {
        Ok(people) => return Ok(joined([head, people])),
        Err(Problem::Refused(text)) => text.into(),
        Err(Problem::Failed(error)) if error.is::<Fault>() => {
            format!("The submissions cannot be read. {error}")
        }
        Err(problem) => return Err(problem),
    };
    Ok(html! { (head) p.callout role="alert" { (words(&trouble)) } })
}

async fn people(it: &Recruitment, posting: &Posting, paging: Paging) -> Result<Markup, Problem> {
    let Recruitment { admin, study, there, .. } = it;
    let mut payments = Payments::read(&admin.store, study).await?;
    let submissions = admin.prolific.submissions(&there.id).await?;
    let unsettled = it.settle(&payments, &submissions).await?;
    if unsettled.is_none() && payments.files.iter().any(|file| file.is_unsettled()) {
        payments = Payments::read(&admin.store, study).await?;
    }
    let bonuses = match unsettled {
        Some(unsettled) => unconfirmed(it, &unsettled),
        None => bonuses(it, &payments, &submissions),
    };
    let cases = cases(&submissions, &payments.ledger, it, posting.reward);
    let listed = submissions::sections(it, cases, paging).await?;
    Ok(joined([section("Bonuses", bonuses), listed]))
}

fn controls(it: &Recruitment, posting: &Posting) -> Markup {
    let press = |name: &str, to: &str| html! { form method="post" action=(action(it, to)) { button.primary { (name) } } };
    html! {
        @if posting.stage == Stage::Unpublished {
            code.link { (posting.external_study_url) }
            (note("It is a draft, which nobody sees. Add any prescreeners and limits on devices on Prolific before you publish."))
            (press("Publish…", "publish"))
            (final_action("Discard the draft", "It is deleted on Prolific, and you can make another.", action(it, "discard")))
        } @else {
            .actions {
                @match posting.stage {
                    Stage::Active => { (press("Pause", "pause")) }
                    Stage::Paused | Stage::AwaitingReview => { (press("Resume…", "resume")) }
                    _ => {}
                }
                form.actions.places method="post" action=(action(it, "places")) {
                    label for="places" { "Places in all" }
                    input #places type="number" name="places" required min=(posting.places + 1) max=(MOST_PLACES);
                    button { "Add places…" }
                }
            }
            (note("Pausing stops Prolific from sending newcomers, and those inside finish. This page shows Prolific as it was when the page loaded."))
        }
    }
}

fn bonuses(it: &Recruitment, payments: &Payments, submissions: &[Submission]) -> Markup {
    let payees = it.owed(payments, submissions);
    let payable: usize = payees.iter().map(|payee| payee.bonuses.len()).sum();
    let others = payments.owed.values().map(Vec::len).sum::<usize>() - payable;
    let (to_payments, [.., paid]) = (study_path(&it.study, "/payments"), payments.totals());
    html! {
        p {
            @if payees.is_empty() { "Nothing is owed that Prolific can pay." } @else {
                (it.money(payees.iter().map(Payee::amount).sum())) " is owed to " (count(payees.len(), "participant")) "."
            }
            " Paid so far: " (link(to_payments.clone(), paid)) "."
        }
        @if others > 0 {
            p.callout { "Also owed, but with no submission or in another currency: " (count(others, "participant")) ". Pay the rest here first, and then put those in a bonus file." }
        }
        @if !payments.unruled.is_empty() {
            p.callout { (link(to_payments, "Rule on each report first.")) }
        } @else if !payees.is_empty() {
            form method="post" action=(action(it, "bonuses")) { button.primary { "Pay bonuses…" } }
        }
    }
}

fn unconfirmed(it: &Recruitment, Unsettled { file, missing }: &Unsettled) -> Markup {
    let (sent, until) = (file.bonuses.len(), file.made_at + ARRIVES_WITHIN);
    let warning = "Look at one of these submissions on Prolific first. Whoever has had no bonus is then owed it again, and you can pay them anew.";
    html! {
        p.callout role="status" {
            "Prolific has not confirmed the payment of " (it.money(file.total())) " from " (date(file.made_at)) ". "
            "Its submissions show " (sent - missing.len()) " of " (sent) " as paid so far, and it can take some minutes. "
            "It is never sent again, so do not pay these people by hand."
        }
        .actions { a.button href=(study_path(&it.study, "/prolific")) { "Check again" } }
        @if clock::now() < until {
            (note(format!("From {}, you can count any that have not arrived as owed again.", date(until))))
        } @else {
            (final_action("Count the rest as owed", warning, action(it, "bonuses/owed")))
        }
    }
}

fn tab(user: &User, study: &str, content: Markup) -> Html<String> {
    frame(user, study, Some((study, "/prolific")), content)
}

fn action(it: &Recruitment, name: &str) -> String {
    study_path(&it.study, &format!("/prolific/{name}"))
}
