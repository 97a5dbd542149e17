//! What a researcher has to see to while a study runs.

use std::collections::{BTreeSet, HashMap};

use deixis_engine::{intake::Participant, study::Treatment};
use deixis_research::export::count;
use deixis_runtime::running_study::RunningStudy;
use deixis_tasks::reference::examples::Need;

use super::*;
use crate::admin::payments::Payments;

pub async fn alerts(
    admin: &Admin,
    user: &User,
    study: &str,
    participants: &[Participant],
    counts: &HashMap<String, i64>,
) -> Result<Markup, Problem> {
    let mut alerts = Vec::from_iter(chat_models::alerts(admin, study).iter().map(|it| words(it)));
    if let Some(running) = admin.studies.running(study) {
        alerts.extend(agents(admin, &running, participants).await?.into_iter().map(text));
        alerts.extend(running.rooms.services.inference.unmet_needs().iter().map(lack_of_words));
        alerts.extend(admin.store.idle_bars(&running.study).await?.into_iter().map(text));
    }
    // They end as `study_full`, so a full server could pass for a filled quota.
    alerts.extend(counts.get("crowded_out").map(|count| text(format!(
        "Turned away because the server was at its limit: {count}. They count under “Study full”. Recruit more slowly, or use a larger server."
    ))));
    alerts.extend(counts.get("barred").map(|count| text(format!(
        "Turned away for having taken part in another study: {count}. They count under “Study full”. Keep them from seeing this one on your platform too."
    ))));
    let has_reports = participants.iter().any(|one| one.awaits_ruling() || one.ruling.is_some());
    if has_reports && !user.is_viewer() {
        let Payments { unruled, credits, .. } = Payments::read(&admin.store, study).await?;
        let to_do = [
            (unruled.len(), format!("Rule on {}.", count(unruled.len(), "report"))),
            (credits.len(), format!("Grant credit to {}.", count(credits.len(), "participant"))),
        ];
        let left = to_do.into_iter().filter(|(left, _)| *left > 0);
        alerts.extend(left.map(|(_, label)| link(study_path(study, "/payments"), label)));
    }
    Ok(
        html! { section hidden[alerts.is_empty()] { @for alert in &alerts { p.callout { (alert) } } } },
    )
}

fn lack_of_words(Need { cell, study, pictures }: &Need) -> Markup {
    let some = Vec::from_iter(pictures.iter().take(5).map(String::as_str)).join(", ");
    text(format!(
        "In {cell}, the model has no words for {}, such as {some}. Newcomers are held as if intake were paused. It opens once speakers in two or more games of {study}, in this language, agree on words for each. Or give `examples` a table.",
        count(pictures.len(), "picture")
    ))
}

async fn agents(
    admin: &Admin,
    running: &RunningStudy,
    participants: &[Participant],
) -> anyhow::Result<Vec<String>> {
    let (names, free): (BTreeSet<_>, _) = (running.study.agents().collect(), admin.agents.free());
    let mut alerts = Vec::new();
    for name in names {
        let treatments =
            running.study.treatments.iter().filter(|one| one.agent.as_deref() == Some(name));
        let waits_for_it = |person: &&Participant| {
            let may_get = |cell: &Treatment| match &person.treatment {
                Some(name) => *name == cell.name,
                None => person.size == Some(cell.people()),
            };
            person.wait().is_some() && treatments.clone().any(may_get)
        };
        let held = participants.iter().filter(waits_for_it).count();
        let lacking =
            running.with(|intake, _| intake.lacking_agents().clone()).await?.contains(name);
        let (state, cure) = match free.get(name) {
            None => ("is not connected", "Start it"),
            Some(0) if held > 0 || lacking => ("has no free connection", "Give it more"),
            Some(_) => continue,
        };
        let newcomers = if lacking {
            " A wait for it has run out, so newcomers are held as if intake were paused."
        } else {
            ""
        };
        alerts.push(format!(
            "The agent {name} {state}. It has {} waiting, on paid time.{newcomers} {cure}, and they go on.", count(held, "participant")
        ));
    }
    Ok(alerts)
}
