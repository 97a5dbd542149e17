//! Participants, under their pseudonyms. Platform ids are only ever in payment files.

use std::sync::Arc;

use axum::extract::{Path, State};
use leptos::prelude::*;

use super::{paging::Paging, *};
use crate::intake::{Participant, Progress};

pub async fn list(
    State(admin): State<Arc<Admin>>,
    Path(study): Path<String>,
    paging: Paging,
) -> Page {
    check_study(&admin, &study).await?;
    let mut participants =
        admin.store.some_participants(&study, paging.skip(), Paging::WANTED).await?;
    let pages = paging.turn(&mut participants, "")?;
    let rows = participants.iter().map(|participant| {
        let treatment = participant.treatment.clone().unwrap_or_default();
        vec![
            person_link(&study, &participant.id),
            text(date(participant.consented_at)),
            text(treatment),
            text(whereabouts(participant)),
        ]
    });
    let content = view! {
        <form class="field-row" method="post">
            <input name="value" required autocomplete="off" aria-label="Platform id" placeholder="Find somebody by platform id" />
            <button>"Find"</button>
        </form>
        {pages.around(table(&["Participant", "Consented", "Treatment", "Where"], rows, "Nobody has consented yet."))}
    };
    Ok(frame(&study, Some((&study, "/people")), content.into_any()))
}

pub async fn one(
    State(admin): State<Arc<Admin>>,
    Path((study, person)): Path<(String, Pseudonym)>,
) -> Page {
    let store = &admin.store;
    let participant = store.participant(&study, &person).await?.ok_or(Problem::NotFound)?;
    let (answers, flags, versions) =
        (store.answers(&person).await?, store.flags(&study).await?, store.versions(&study).await?);

    let pay = participant.ending().map_or("–".into(), |(.., pay)| {
        (pay.base + pay.bonus).in_english(&versions[&participant.version].pay.currency)
    });
    let passed =
        participant.check.iter().flatten().map(|(name, passed)| format!("{name} {passed}"));
    let check = participant
        .check
        .as_ref()
        .map_or("not taken".into(), |_| passed.collect::<Vec<_>>().join(", "));
    let device = participant.device;
    let flags: Vec<_> = flags
        .iter()
        .filter(|(_, player, _)| *player == person)
        .map(|(.., flag)| label(flag))
        .collect();
    let facts = [
        (
            "Consented",
            format!("{}, to text {}", date(participant.consented_at), participant.consent_version),
        ),
        ("Device", format!("{}, {} × {}", label(&device.kind), device.width, device.height)),
        ("Quiz attempts", participant.quiz_attempts.to_string()),
        ("Trials passed in the task’s check", check),
        ("Treatment", participant.treatment.clone().unwrap_or("not yet assigned".into())),
        ("Flags", if flags.is_empty() { "none".into() } else { flags.join(", ") }),
    ];
    let playing = if let Progress::Playing { game } = &participant.progress {
        Some(vec![game_link(game), text("in play")])
    } else {
        None
    };
    let games = participant.stints.iter().map(|stint| {
        vec![game_link(&stint.game), text(format!("{} of {} right", stint.won, stint.rounds))]
    });
    let content = vec![
        tiles([
            ("Where", whereabouts(&participant)),
            ("Waited", duration(participant.waited_ms)),
            ("Earned", pay),
        ]),
        table(&["Fact", "Value"], facts.map(|(name, value)| vec![text(name), text(value)]), ""),
        section("Games", table(&["Game", "Result"], games.chain(playing), "None.")),
        section(
            "Survey",
            table(
                &["Question", "Answer"],
                answers.iter().map(|(question, answer)| vec![text(question), words(answer)]),
                "No answers.",
            ),
        ),
        controls(&study, &participant),
    ];
    Ok(frame(&format!("Participant {person}"), Some((&study, "/people")), content.into_any()))
}

fn controls(study: &str, participant: &Participant) -> AnyView {
    if participant.withdrawn {
        return note(
            "Withdrawn: their text and platform ids are erased. An id needed for an unpaid bonus goes when that is marked paid.",
        );
    }
    let action = |name| study_path(study, &format!("/people/{}/{name}", participant.id));
    let warning = "Their messages, answers and platform ids are erased for good, for every time that they took part. They can still be paid, and still cannot repeat the study.";
    let content = view! {
        <p>"Recovery code: "<code>{participant.recovery_code.clone()}</code></p>
        <form method="post" action=action("code")><button>"Issue a new code"</button></form>
        {final_action("Withdraw and erase", warning, action("withdraw"))}
    };
    section("Help or withdraw", content)
}

fn whereabouts(participant: &Participant) -> String {
    let place = match participant.progress {
        Progress::Instructions => "instructions",
        Progress::Quiz => "quiz",
        Progress::Check => "the task’s check",
        Progress::Waiting(_) => "waiting room",
        Progress::Playing { .. } => "playing",
        Progress::Survey { .. } => "survey",
        Progress::Ended { exit, .. } => &label(&exit),
    };
    format!("{place}{}", if participant.withdrawn { ", withdrawn" } else { "" })
}
