//! Participants, under their pseudonyms. The id that names one is shown only to pay them.

use std::{slice, sync::Arc};

use axum::extract::{Path, State};
use deixis_engine::intake::{Participant, Progress, Ruling};
use deixis_research::export::wins;

use super::{paging::Paging, *};
use crate::admin::ledger::Filed;

pub async fn list(
    State(admin): State<Arc<Admin>>,
    user: User,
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
    let listed = table(
        &["Participant", "Consented", "Treatment", "Where"],
        rows,
        "Nobody has consented yet.",
    );
    let content = html! {
        @if !user.is_viewer() { (ledger::search("")) }
        (pages.around(listed))
    };
    Ok(frame(&user, &study, Some((&study, "/people")), content))
}

pub async fn one(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path((study, person)): Path<(String, Pseudonym)>,
) -> Page {
    let store = &admin.store;
    let participant = store.participant(&study, &person).await?.ok_or(Problem::NotFound)?;
    let (mut answers, flags, versions) =
        (store.answers(&person).await?, store.flags(&study).await?, store.versions(&study).await?);
    let games = Vec::from_iter(participant.games().cloned());
    let mask = user.mask(store, &games).await?;
    answers.iter_mut().for_each(|(_, answer)| mask.apply(answer));

    let pay = participant.ending().map_or("–".into(), |(.., pay)| {
        (pay.base + pay.bonus).in_english(&versions[&participant.version].pay.currency)
    });
    let files = store.bonus_files(&study).await?;
    let earnings = Filed::new(&files).earnings(&participant, &versions[&participant.version]);
    let bonus = format!(
        "{}: {}",
        earnings.pay.bonus.in_english(&earnings.currency),
        ledger::state(&earnings)
    );
    let bonus = (!user.is_viewer()).then_some(("Bonus", bonus));
    let passed =
        participant.check.iter().flatten().map(|(name, passed)| format!("{name} {passed}"));
    let check = participant
        .check
        .as_ref()
        .map_or(if participant.withdrawn { "erased" } else { "not taken" }.into(), |_| {
            passed.collect::<Vec<_>>().join(", ")
        });
    let device = participant.device.map_or("erased".into(), |device| {
        format!("{}, {} × {}", label(&device.kind), device.width, device.height)
    });
    let recorded =
        store.platform_ids(&person).await?.into_iter().skip(1).filter(|_| !user.is_viewer());
    let recorded =
        recorded.map(|(name, value)| vec![text(format!("In their link: {name}")), words(&value)]);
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
        ("Device", device),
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
    let games = participant.summaries.iter().map(|summary| {
        vec![
            game_link(&summary.game),
            text(format!("{} of {} right", wins(slice::from_ref(summary)), summary.rounds)),
        ]
    });
    let figures =
        [("Where", whereabouts(&participant)), ("Waited", duration(participant.waited_ms))];
    let content = [
        tiles(figures.into_iter().chain((!user.is_viewer()).then_some(("Earned", pay)))),
        table(
            &["Fact", "Value"],
            facts
                .into_iter()
                .chain(bonus)
                .map(|(name, value)| vec![text(name), text(value)])
                .chain(recorded),
            "",
        ),
        section("Games", table(&["Game", "Result"], games.chain(playing), "None.")),
        section(
            "Survey",
            table(
                &["Question", "Answer"],
                answers.iter().map(|(question, answer)| vec![text(question), words(answer)]),
                "No answers.",
            ),
        ),
        match participant.withdrawn {
            _ if user.is_viewer() => html! {},
            true => erasure(&admin),
            false => controls(&study, &participant),
        },
    ];
    Ok(frame(&user, &format!("Participant {person}"), Some((&study, "/people")), joined(content)))
}

fn erasure(admin: &Admin) -> Markup {
    let content = html! {
        @if admin.scrubber.is_pending() {
            p.callout role="status" {
                "Withdrawn, and erasure is pending. Their data is out of the dashboard and of "
                "exports, but it is still on disk, as when another program is reading the database. "
                "The server keeps trying. Close any such program, and reload this page."
            }
        } @else {
            p.quiet {
                "Withdrawn: their data is erased. "
                "An id that is needed to pay or credit them goes when you mark that as done."
            }
        }
        @if admin.store.keeps_traces() {
            p.quiet {
                "PostgreSQL can keep traces that this server cannot reach: in its write-ahead log, "
                "replicas and backups, and in freed space until that is reused. To clear the last, "
                "have your host run VACUUM FULL while no study is running."
            }
        }
    };
    section("Withdrawal", content)
}

fn controls(study: &str, participant: &Participant) -> Markup {
    let action = |name| study_path(study, &format!("/people/{}/{name}", participant.id));
    let warning = "Their messages, answers, judgements, flags, device and platform ids are erased for good, for every time that they took part. They can still be paid, and still cannot repeat the study.";
    let content = html! {
        p { "Recovery code: " code { (participant.recovery_code) } }
        form method="post" action=(action("code")) { button { "Issue a new code" } }
        (final_action("Withdraw and erase", warning, action("withdraw")))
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
        Progress::Between { .. } => "between games",
        Progress::Survey { .. } => "survey",
        Progress::Ended { exit, .. } => &label(&exit),
    };
    let ruling = match participant.ruling {
        None if participant.awaits_ruling() => ", awaiting your ruling",
        None => "",
        Some(Ruling::InTheRight) => ", by your ruling",
        Some(Ruling::AtFault) => ", ruled at fault",
    };
    format!("{place}{ruling}{}", if participant.withdrawn { ", withdrawn" } else { "" })
}
