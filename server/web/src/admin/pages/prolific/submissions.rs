//! Each submission's state beside our ending.

use deixis_store::Subject;

use super::*;
use crate::admin::prolific::{
    cases::Case,
    review::{PLAIN, TICKED},
};

const HEADER: [&str; 4] = ["Participant", "Here", "On Prolific", "Disagreement"];

/// All that need the researcher, and then a page of the rest.
pub(super) async fn sections(
    it: &Recruitment,
    cases: Vec<Case<'_>>,
    paging: Paging,
) -> Result<Markup, Problem> {
    let (mut open, rest): (Vec<_>, Vec<_>) =
        cases.into_iter().partition(|case| case.awaits_review() || case.disagreement().is_some());
    open.sort_by_key(|case| case.disagreement().is_none());
    let (mut rows, mut shows_ids) = (Vec::new(), false);
    for case in &open {
        let id = id_to_show(it, case).await?;
        shows_ids |= id.is_some();
        let mut row = cells(it, case);
        row.push(html! { (words(case.disagreement().as_deref().unwrap_or("–"))) @if let Some(id) = id { small { (words(&id)) } } });
        rows.push(row);
    }
    if shows_ids {
        it.admin
            .log(it.user.did(
                "saw the ids of submissions that disagree",
                &it.study,
                Subject::Nothing,
            ))
            .await?;
    }
    let [to_approve, to_return] = [Case::is_to_approve, Case::is_to_return]
        .map(|is| open.iter().filter(|case| is(case)).count());
    let (approve, returns) = (action(it, "approve"), action(it, "returns"));
    let review = html! {
        form.sections method="post" action=(approve) {
            @if to_approve + to_return > 0 {
                .actions {
                    @if to_approve > 0 { button.primary name=(PLAIN) value="true" { "Approve the " (to_approve) " who completed…" } }
                    @if to_return > 0 { button name=(PLAIN) value="true" formaction=(returns) { "Ask the " (to_return) " who did not complete to return…" } }
                }
            }
            (table(&HEADER, rows, "Nothing awaits review, and nothing disagrees."))
            @if open.iter().any(Case::awaits_review) {
                .actions {
                    button { "Approve those ticked…" }
                    button formaction=(returns) { "Ask those ticked to return…" }
                }
            }
        }
    };
    let mut rest = Vec::from_iter(rest.into_iter().skip(paging.skip()).take(Paging::WANTED));
    let pages = paging.turn(&mut rest, "")?;
    let rest = table(&HEADER[..3], rest.iter().map(|case| cells(it, case)), "None yet.");
    Ok(joined([
        section("Submissions to review", review),
        section("Other submissions", pages.around(rest)),
    ]))
}

/// A disagreement is settled on Prolific, by their id. One that has been erased here stays so.
async fn id_to_show(it: &Recruitment, case: &Case<'_>) -> sqlx::Result<Option<String>> {
    if case.disagreement().is_none() {
        return Ok(None);
    }
    let theirs = case.theirs.map(|theirs| theirs.participant_id.clone());
    let Some(ours) = case.ours else { return Ok(theirs) };
    let stored = it.admin.store.platform_ids(&ours.participant).await?.into_iter().next();
    Ok(stored.map(|(_, id)| theirs.unwrap_or(id)))
}

fn cells(it: &Recruitment, case: &Case) -> Vec<Markup> {
    let who = case.ours.map_or(text("unknown"), |ours| person_link(&it.study, &ours.participant));
    let tick = html! {
        @if case.awaits_review() {
            input type="checkbox" name=(TICKED) value=(case.handle(&it.admin.key))
                aria-label={ "Tick " (case.ours.map_or("unknown", |ours| ours.participant.0.as_str())) };
        }
    };
    let state = case.theirs.map_or("no submission".into(), |theirs| label(&theirs.status));
    let was_asked = case.awaits_review() && !case.may_be_asked_to_return();
    vec![
        html! { span.tick { (tick) (who) } },
        text(case.ours.map_or("never consented".into(), ledger::ending)),
        html! { (state) @if was_asked { small { (words("asked to return")) } } },
    ]
}
