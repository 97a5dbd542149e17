use std::sync::Arc;

use axum::extract::{Path, State};
use leptos::prelude::*;

use super::*;
use crate::{admin::ledger::Ledger, store::BonusFile};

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
    let content = view! {
        {tiles([("Owed", owed), ("Exported, not yet paid", exported), ("Paid", paid)])}
        {note("These are bonuses: everything but the base pay that the platform gives for the completion link. That includes all pay for early endings.")}
        <form method="post"><button class="primary" disabled=ledger.owed.is_empty()>"Put what is owed in a bonus file"</button></form>
        {section("Bonus files", table(&["File", "Made", "People", "Total", "State"], ledger.files.iter().rev().map(row), "None yet."))}
    };
    Ok(frame(&study, Some((&study, "/payments")), content.into_any()))
}
