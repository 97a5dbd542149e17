use std::sync::Arc;

use axum::extract::{Path, State};
use deixis_app::protocol::Exit;
use leptos::prelude::*;

use super::*;
use crate::{
    admin::{ledger::Ledger, paying::InTheRight},
    intake::Participant,
    store::{BonusFile, to_name},
};

pub async fn page(State(admin): State<Arc<Admin>>, Path(study): Path<String>) -> Page {
    check_study(&admin, &study).await?;
    let ledger = Ledger::read(&admin.store, &study).await?;
    let [owed, exported, paid] = ledger.totals();
    let row = |file: &BonusFile| {
        let path = study_path(&study, &format!("/payments/{}", file.id));
        let (download, state) = match file.paid_at {
            Some(at) => (text(&file.id), text(format!("paid {}", date(at)))),
            None => (
                link(path.clone(), format!("Download {}", file.id)),
                final_action("Mark as paid", "The file can then no longer be downloaded.", path),
            ),
        };
        vec![
            download,
            text(date(file.made_at)),
            text(file.bonuses.len()),
            text(file.total().in_english(&file.currency)),
            state,
        ]
    };
    let (rulings, credits) =
        (rulings(&admin, &study, &ledger).await?, credits(&admin, &study, &ledger.credits).await?);
    let content = view! {
        {rulings}
        {tiles([("Owed", owed), ("Exported, not yet paid", exported), ("Paid", paid)])}
        {note("These are bonuses: everything but the base pay that the platform gives for the completion link. That includes all pay for early endings.")}
        <form method="post"><button class="primary" disabled=ledger.owed.is_empty() || !ledger.unruled.is_empty()>"Put what is owed in a bonus file"</button></form>
        {section("Bonus files", table(&["File", "Made", "People", "Total", "State"], ledger.files.iter().rev().map(row), "None yet."))}
        {credits}
    };
    Ok(frame(&study, Some((&study, "/payments")), content.into_any()))
}

async fn rulings(admin: &Admin, study: &str, ledger: &Ledger) -> sqlx::Result<Option<AnyView>> {
    let mut cases = Vec::new();
    for (game, people) in &ledger.unruled {
        let game = GameId(game.clone());
        let reports = admin.store.reports_in(&game).await?.into_iter().map(|report| {
            let partner = people.iter().find(|person| person.id != report.reporter);
            let partner = partner.map_or_else(|| text("their partner"), |one| person_link(study, &one.id));
            let reason = if report.text.is_empty() { text("no reason is on record") } else { words(&report.text) };
            view! { <p>{person_link(study, &report.reporter)}" reported "{partner}" in game "{game_link(&game)}": "{reason}</p> }
        });
        let choices = [
            (InTheRight::Reporter, "The reporter"),
            (InTheRight::Partner, "The partner"),
            (InTheRight::Both, "Both"),
            (InTheRight::Neither, "Neither"),
        ]
        .map(|(right, name)| view! { <label><input type="radio" name="value" value=to_name(&right) required />{name}</label> });
        cases.push(view! {
            <form class="questions" method="post" action=format!("{}/ruling", game_path(&game))>
                {reports.collect_view()}
                <fieldset><legend>"Who was in the right?"</legend><div class="choices">{choices}</div></fieldset>
                <div class="actions"><button class="primary">"Give this ruling"</button></div>
            </form>
        });
    }
    let lead = view! { <p class="callout">"A bonus file can be made once each of these has a ruling, which is final. Whoever was in the right gets the ending and the pay of somebody whose partner left. Anybody else stays paid by the round."</p> };
    Ok((!cases.is_empty()).then(|| section("Reports to rule on", (lead, cases))))
}

async fn credits(
    admin: &Admin,
    study: &str,
    people: &[Participant],
) -> sqlx::Result<Option<AnyView>> {
    let (desk, mut rows) = (admin.studies.desk(study), Vec::new());
    for Participant { id, .. } in people {
        let ids = admin.store.platform_ids(id).await?;
        let grant = desk.as_ref().and_then(|desk| desk.study.exit_link(Exit::Completed, &ids));
        rows.push(vec![
            person_link(study, id),
            words(ids.first().map_or("", |(_, code)| code)),
            grant.map(|href| view! { <a href=href target="_blank" rel="noreferrer">"Open their credit link"</a> }).into_any(),
            final_action("Mark as credited", "They then leave this list.", study_path(study, &format!("/people/{id}/credited"))),
        ]);
    }
    let lead = note("You ruled in their favour after they had left without their credit.");
    let listed = table(&["Participant", "Survey code", "Grant it", "State"], rows, "");
    Ok((!people.is_empty()).then(|| section("Credit to grant", (lead, listed))))
}
