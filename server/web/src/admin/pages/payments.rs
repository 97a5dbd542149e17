use std::sync::Arc;

use axum::extract::{Path, State};
use deixis_engine::{intake::Participant, names::to_name};
use deixis_protocol::Exit;
use deixis_store::{BonusFile, Report, Subject};
use deixis_tasks::with_record;

use super::{paging::Paging, *};
use crate::admin::{paying::InTheRight, payments::Payments};

const SIDES: [(InTheRight, &str); 4] = [
    (InTheRight::Reporter, "The reporter"),
    (InTheRight::Partner, "The partner"),
    (InTheRight::Both, "Both"),
    (InTheRight::Neither, "Neither"),
];
/// Whoever reports a group leaves it, and nobody else's pay waits for the ruling.
const GROUP_SIDES: [(InTheRight, &str); 2] =
    [(InTheRight::Reporter, "The reporter"), (InTheRight::Partner, "The group")];

pub async fn page(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(study): Path<String>,
    paging: Paging,
) -> Page {
    check_study(&admin, &study).await?;
    let payments = Payments::read(&admin.store, &study).await?;
    if !payments.credits.is_empty() {
        admin.log(user.did("saw the ids of those to credit", &study, Subject::Nothing)).await?;
    }
    let [owed, exported, paid] = payments.totals();
    let rows = Vec::from_iter(payments.files.iter().rev().map(|file| file_row(&study, file)));
    let is_on_prolific = admin.store.on_prolific(&study).await?.is_some();
    let bonuses = html! {
        (tiles([("Owed", owed), ("Exported or sent, not yet paid", exported), ("Paid", paid)]))
        p.quiet {
            "These are bonuses: everything but the base pay that the platform gives for the "
            "completion link. That includes all pay for early endings."
        }
        @if is_on_prolific && !payments.owed.is_empty() {
            p.callout {
                "Use the Prolific tab first, and make a file only for whoever is left. A file takes everybody who is owed, "
                "even those with no submission, whom Prolific cannot pay. Once downloaded, it cannot be split or discarded."
            }
        }
        form.actions method="post" {
            button.primary[!is_on_prolific] disabled[payments.owed.is_empty() || !payments.unruled.is_empty()] {
                "Put what is owed in a bonus file"
            }
            @if is_on_prolific { a.button.primary href=(study_path(&study, "/prolific")) { "Pay through Prolific" } }
        }
        (section("Bonus files", table(&["File", "Made", "People", "Total", "State"], rows, "None yet.")))
        (ledger::everybody(&study, &payments.ledger, paging)?)
    };
    let content = html! {
        @if !payments.unruled.is_empty() { (rulings(&admin, &study, &payments).await?) }
        @if !payments.credits.is_empty() { (credits(&admin, &study, &payments.credits).await?) }
        @if payments.is_for_credit_alone() {
            (note("This study pays no money. Its exit links grant the credit, and whoever earns it by a ruling is listed here."))
        } @else {
            (bonuses)
        }
    };
    Ok(frame(&user, &study, Some((&study, "/payments")), content))
}

fn file_row(study: &str, file: &BonusFile) -> Vec<Markup> {
    let path = study_path(study, &format!("/payments/{}", file.id));
    let (name, state) = match (file.cost, file.paid_at) {
        (Some(cost), paid_at) => (
            words(&format!("Through Prolific, for {} with fees", cost.in_english(&file.currency))),
            match paid_at {
                Some(at) => text(format!("paid {}", date(at))),
                None => link(study_path(study, "/prolific"), "not yet confirmed"),
            },
        ),
        (None, Some(at)) => {
            let warning = "It can then be downloaded again, without any ids that have been erased. Pasting it a second time pays twice.";
            (
                text(&file.id),
                html! { "paid " (date(at)) (final_action("Mark as not paid", warning, format!("{path}/unpaid"))) },
            )
        }
        (None, None) => {
            let state = html! {
                @if let Some(at) = file.downloaded_at { "downloaded " (date(at)) }
                (final_action("Mark as paid", "Download it and paste it into the platform first. It can then no longer be downloaded.", path.clone()))
                @if file.downloaded_at.is_none() {
                    (final_action("Discard", "Its bonuses are then owed again.", format!("{path}/discard")))
                }
            };
            (link(path, format!("Download {}", file.id)), state)
        }
    };
    vec![
        name,
        text(date(file.made_at)),
        text(file.bonuses.len()),
        text(file.total().in_english(&file.currency)),
        state,
    ]
}

async fn rulings(admin: &Admin, study: &str, payments: &Payments) -> sqlx::Result<Markup> {
    let mut forms = Vec::new();
    for (game, people) in &payments.unruled {
        let game = GameId(game.clone());
        let (record, reports) =
            (admin.store.any_game(&game).await?, admin.store.reports_in(&game).await?);
        if with_record!(&record, record => record.is_group()) {
            forms.extend(people.iter().map(|Participant { id, .. }| {
                let own = reports.iter().filter(|report| report.reporter == *id);
                let case = html! {
                    input type="hidden" name="reporter" value=(id);
                    @for report in own { (told(study, report, text("their group"))) }
                };
                ruling(&game, case, &GROUP_SIDES)
            }));
        } else {
            let case = reports.iter().map(|report| {
                let partner = people.iter().find(|person| person.id != report.reporter);
                let partner = partner.map(|partner| person_link(study, &partner.id));
                told(study, report, partner.unwrap_or(text("their partner")))
            });
            forms.push(ruling(&game, joined(case), &SIDES));
        }
    }
    let content = html! {
        p.callout {
            "A ruling is final. "
            @if payments.gives_credit {
                "Whoever was in the right earns the credit, and anybody else gets none. "
            }
            @if !payments.is_for_credit_alone() {
                "Whoever was in the right gets the ending and the pay of somebody whose partner left, and "
                "anybody else stays paid by the round. A bonus file can be made once each report has a ruling."
            }
        }
        (joined(forms))
    };
    Ok(section("Reports to rule on", content))
}

fn told(study: &str, report: &Report, reported: Markup) -> Markup {
    html! {
        p {
            (person_link(study, &report.reporter)) " reported " (reported)
            " in game " (game_link(&report.game)) ": "
            @if report.text.is_empty() { "no reason was given, or it has been erased" } @else { (words(&report.text)) }
        }
    }
}

fn ruling(game: &GameId, case: Markup, sides: &[(InTheRight, &str)]) -> Markup {
    let sides = html! {
        @for (right, name) in sides {
            label { input type="radio" name="value" value=(to_name(right)) required; (name) }
        }
    };
    html! {
        form.questions.ruling method="post" action={ (game_path(game)) "/ruling" } {
            (case)
            (choices("Who was in the right?", sides))
            .actions { button.primary { "Give this ruling" } }
        }
    }
}

async fn credits(admin: &Admin, study: &str, people: &[Participant]) -> sqlx::Result<Markup> {
    let (running, mut rows) = (admin.studies.running(study), Vec::new());
    for Participant { id, .. } in people {
        let ids = admin.store.platform_ids(id).await?;
        let grant =
            running.as_ref().and_then(|running| running.study.exit_link(Exit::Completed, &ids));
        rows.push(vec![
            person_link(study, id),
            words(ids.first().map_or("", |(_, code)| code)),
            html! {
                @if let Some(href) = grant {
                    a href=(href) target="_blank" rel="noreferrer" { "Open their credit link" }
                }
            },
            final_action(
                "Mark as credited",
                "They then leave this list.",
                study_path(study, &format!("/people/{id}/credited")),
            ),
        ]);
    }
    let lead = note("You ruled in their favour after they had left without their credit.");
    let listed = table(&["Participant", "Survey code", "Grant it", "State"], rows, "");
    Ok(section("Credit to grant", joined([lead, listed])))
}
