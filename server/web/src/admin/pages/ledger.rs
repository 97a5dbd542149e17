//! Who is paid what: everybody, or those whose ids were pasted.

use std::iter;

use deixis_research::export::count;

use super::{paging::Paging, *};
use crate::admin::{
    ledger::{BonusState, Earnings},
    lookup::Row,
};

const HEADER: [&str; 5] = ["Participant", "Ending", "Base", "Bonus", "State of the bonus"];

pub(super) fn everybody(
    study: &str,
    ledger: &[Earnings],
    paging: Paging,
) -> Result<Markup, Problem> {
    let mut shown = Vec::from_iter(ledger.iter().rev().skip(paging.skip()).take(Paging::WANTED));
    let pages = paging.turn(&mut shown, "")?;
    let rows = shown.into_iter().map(|earnings| cells(study, earnings));
    let content = html! {
        (pages.around(table(&HEADER, rows, "Nobody has consented yet.")))
        .actions { a.button href=(study_path(study, "/ledger")) { "Save as a file" } }
    };
    Ok(section("Who is paid what", content))
}

/// It keeps what was `pasted`, so that the same can be had as a file.
pub(super) fn search(pasted: &str) -> Markup {
    html! {
        form.lookup method="post" {
            textarea name="value" rows="2" required autocomplete="off" spellcheck="false"
                aria-label="Platform ids" placeholder="A platform id, a list of them, or the platform’s export" { (pasted) }
            .actions {
                button { "Find" }
                button name="as_file" value="true" { "Find, as a file" }
            }
        }
    }
}

pub fn found(
    user: &User,
    study: &str,
    pasted: &str,
    rows: &[Row],
    [found, asked]: [usize; 2],
) -> Html<String> {
    let row = |&(id, earnings): &Row| {
        let nobody = || ["–", "not found", "–", "–", "–"].map(text).into();
        iter::once(text(id)).chain(earnings.map_or_else(nobody, |one| cells(study, one))).collect()
    };
    let header = Vec::from_iter(iter::once("Platform id").chain(HEADER));
    let content = html! {
        (search(pasted))
        p.callout role="status" {
            "Found " (found) " of " (count(asked, "id")) "."
            @if found < asked {
                " An id is stored only on consent, so one that is not found may have declined, found the "
                "study full, or never arrived. A pilot’s ids are under the pilot."
            }
        }
        (table(&header, rows.iter().map(row), "There is no id in that."))
    };
    frame(user, study, Some((study, "/people")), content)
}

fn cells(study: &str, earnings: &Earnings) -> Vec<Markup> {
    let Earnings { participant, currency, pay, .. } = earnings;
    vec![
        person_link(study, participant),
        text(ending(earnings)),
        text(pay.base.in_english(currency)),
        text(pay.bonus.in_english(currency)),
        words(&state(earnings)),
    ]
}

pub(super) fn ending(earnings: &Earnings) -> String {
    earnings.ending().replace('_', " ")
}

pub(super) fn state(Earnings { state, file, paid_at, .. }: &Earnings) -> String {
    let (file, paid) = (file.as_deref().unwrap_or_default(), paid_at.map(date).unwrap_or_default());
    match state {
        BonusState::NothingOwed | BonusState::Owed => label(state),
        BonusState::AwaitsRuling => "awaits your ruling".into(),
        BonusState::InAFile => format!("in file {file}, not yet paid"),
        BonusState::Unsettled => "sent to Prolific, not yet confirmed".into(),
        BonusState::PaidByFile => format!("paid {paid}, in file {file}"),
        BonusState::PaidByApi => format!("paid {paid}, through Prolific"),
    }
}
