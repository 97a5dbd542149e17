//! From platform ids to pseudonyms, endings and pay.

use std::{collections::HashSet, iter, sync::Arc};

use axum::{
    Form,
    extract::{Path, State},
    response::{IntoResponse, Response},
};
use deixis_research::export::count;
use deixis_store::Subject;
use deixis_study::platform_id;
use serde::Deserialize;

use super::{
    Admin, Problem, User,
    actions::to_participant,
    downloads,
    ledger::{COLUMNS, Earnings, by_identity},
    pages, pasted,
    payments::Payments,
};

const MOST_IDS: usize = 20_000;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Search {
    value: String,
    as_file: bool,
}

/// An id has a row for each time that it took part, or one with nobody.
pub type Row<'a> = (&'a str, Option<&'a Earnings>);

/// A POST, so that the ids stay out of addresses and their logs. One id leads to its participant.
pub async fn find(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(study): Path<String>,
    Form(Search { value, as_file }): Form<Search>,
) -> Result<Response, Problem> {
    pages::check_study(&admin, &study).await?;
    if let Some(id) = platform_id(&value).filter(|_| !as_file)
        && let Some(found) = admin.store.latest_under(&study, &admin.key.identity(&id)).await?
    {
        admin.log(user.did("looked up an id", &study, Subject::Person(found.clone()))).await?;
        return Ok(to_participant(&study, &found).into_response());
    }
    let Payments { ledger, .. } = Payments::read(&admin.store, &study).await?;
    let known = HashSet::<_>::from_iter(ledger.iter().map(|one| one.identity.clone()));
    let (key, text) = (admin.key.clone(), value.clone());
    let read = move || {
        let ids = pasted::ids(&text, |id| known.contains(&key.identity(id)));
        let identified = |id: String| (key.identity(&id), id);
        (ids.len() <= MOST_IDS).then(|| Vec::from_iter(ids.into_iter().map(identified)))
    };
    let ids = tokio::task::spawn_blocking(read).await?;
    let ids = ids.ok_or(Problem::Refused(
        "That is more than 20,000 ids. Go back, and paste fewer at a time.",
    ))?;

    let (ours, mut rows, mut found) = (by_identity(&ledger), Vec::<Row>::new(), 0);
    for (identity, id) in &ids {
        match ours.get(identity.as_str()) {
            Some(times) => {
                found += 1;
                rows.extend(times.iter().map(|&earnings| (id.as_str(), Some(earnings))));
            }
            None => rows.push((id, None)),
        }
    }
    let outcome = format!("found {found} of {}", count(ids.len(), "id"));
    let act = match ids.len() {
        _ if as_file => "downloaded a look-up of ids",
        1 => "looked up an id",
        _ => "looked up ids",
    };
    admin.log(user.did(act, &study, Subject::Name(outcome))).await?;
    if !as_file {
        return Ok(
            pages::ledger::found(&user, &study, &value, &rows, [found, ids.len()]).into_response()
        );
    }
    let header = Vec::from_iter(iter::once("platform_id").chain(COLUMNS));
    let nobody =
        COLUMNS.map(|column| if column == "ending" { "not_found".into() } else { String::new() });
    let cells = |&(id, earnings): &Row| {
        iter::once(id.to_owned()).chain(earnings.map_or(nobody.clone(), Earnings::cells)).collect()
    };
    downloads::table(&format!("{study}-ids.csv"), &header, rows.iter().map(cells))
}
