//! A study at a glance, while it runs.

use std::{
    collections::{BTreeMap, HashMap},
    slice,
    sync::Arc,
};

use axum::extract::{Path, Query, State};
use deixis_engine::{
    game::Flag,
    intake::{Participant, Progress},
    names::{DEMO, IMPORTED, PILOT},
};
use deixis_runtime::{clock, studies::Served};
use deixis_store::{Report, Which};
use deixis_study::{entry_path, warnings};
use deixis_tasks::{AnyDesign, Study, model_use};
use serde::Deserialize;

use super::{
    alerts::alerts,
    cells::cells,
    games::{accuracy, game_table},
    intake::intake,
    paging::Paging,
    *,
};
use crate::admin::{
    figures,
    game_row::{self, GameRow},
};

// The most that the live page lists.
const IN_PLAY: usize = 100;
const FINISHED: usize = 25;
const WAITING: usize = 100;

#[derive(Deserialize)]
pub struct Params {
    #[serde(default)]
    all_games: bool,
}

pub async fn page(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(study): Path<String>,
    Query(params): Query<Params>,
    paging: Paging,
) -> Page {
    check_study(&admin, &study).await?;
    if params.all_games {
        return all_games(&admin, &user, &study, paging).await;
    }
    let live = live(&admin, &user, &study).await?;
    let served = admin.studies.get(&study).filter(|_| !user.is_viewer() && !study.ends_with(PILOT));
    let controls = served.map(|served| controls(&admin, &served));
    let controls = design::standing(&admin, &user, &study).await?.or(controls);
    let content = joined(
        controls.into_iter().chain([live_part(&format!("study={}", encoded(&study)), live)]),
    );
    Ok(frame(&user, &study, Some((&study, "")), content))
}

async fn all_games(Admin { store, .. }: &Admin, user: &User, study: &str, paging: Paging) -> Page {
    let mut listings =
        store.some_listings(study, Which::All, paging.skip(), Paging::WANTED).await?;
    let pages = paging.turn(&mut listings, "all_games=true&")?;
    let flags = store.flags(study).await?;
    let games = game_table(&GameRow::read(store, listings).await?, &flags, "None.");
    Ok(frame(user, study, Some((study, "")), section("All games", pages.around(games))))
}

fn controls(admin: &Admin, served: &Served) -> Markup {
    let study = &served.study;
    html! {
        section {
            h2 { "Link to paste into the platform" }
            (whole_link(admin, &entry_path(study)))
            @for warning in warnings(study) { p.callout { (warning.text) } }
            @if let Some(note) = &served.model_note { p.callout { (note) } }
        }
    }
}

pub async fn live(admin: &Admin, user: &User, study: &str) -> Result<Markup, Problem> {
    let store = &admin.store;
    let (tallies, (in_play, finished)) =
        (store.tallies(study).await?, store.game_counts(study).await?);
    let newest = async |which, most| {
        GameRow::read(store, store.some_listings(study, which, 0, most).await?).await
    };
    // In this order, a game that ends meanwhile is not in both.
    let (ended, playing) =
        (newest(Which::Ended, FINISHED).await?, newest(Which::InPlay, IN_PLAY).await?);
    let (flags, mut reports) = (store.flags(study).await?, store.reports(study).await?);
    for report in &mut reports {
        user.mask(store, slice::from_ref(&report.game)).await?.apply(&mut report.text);
    }
    let (participants, counts) = (store.participants(study).await?, store.counts(study).await?);
    let running = admin.studies.running(study);
    let versions = store.versions(study).await?;

    let caveat = match &running {
        Some(running) => match &running.study.task {
            // The model for pictures lacks no language.
            AnyDesign::Reference(design) if design.is_all_pictures() => None,
            _ => model_use::lack(&admin.repertoire, &running.study.language),
        },
        // The demo's figures pool its languages.
        None => (study == DEMO).then(|| model_use::overview(&admin.repertoire)),
    };

    let all =
        || link(study_path(study, "?all_games=true"), format!("All {} games", in_play + finished));
    let mut sections = Vec::new();
    if ![DEMO, IMPORTED].contains(&study) {
        sections.extend([
            intake(admin, user, study).await?,
            alerts(admin, user, study, &participants, &counts).await?,
            headline(user, &participants, in_play, &versions),
            funnel(&participants, &counts),
            cells(admin, study).await?,
            waiting(study, &participants),
            between(study, &participants),
        ]);
    }
    sections.extend([
        chat_models::standing(admin, study).await?,
        section(
            "Games in play",
            html! { (game_table(&playing, &flags, "None just now.")) @if in_play > IN_PLAY { (all()) } },
        ),
        accuracy(&game_row::accuracy(tallies, playing.iter().chain(&ended)), in_play > IN_PLAY, caveat),
        concerns(study, &flags, &reports),
        section(
            "Finished games",
            html! { (game_table(&ended, &flags, "None yet.")) @if finished > FINISHED { (all()) } },
        ),
    ]);
    Ok(joined(sections))
}

fn headline(
    user: &User,
    participants: &[Participant],
    playing: usize,
    versions: &HashMap<String, Arc<Study>>,
) -> Markup {
    let time = figures::median_time(participants).map_or("–".into(), duration);
    let hourly = figures::hourly_pay(participants, versions);
    let [base, total] = [0, 1].map(|kind| {
        let rates = hourly.iter().map(|(currency, rates)| rates[kind].in_english(currency));
        rates.reduce(|rates, rate| format!("{rates}; {rate}")).unwrap_or("–".into())
    });
    let present = participants.iter().filter(|participant| participant.exit().is_none()).count();
    let counts = [
        ("Taking part now", present.to_string()),
        ("Games in play", playing.to_string()),
        ("Median time", time),
    ];
    let pay = [("Base pay an hour", base), ("With bonuses", total)];
    tiles(counts.into_iter().chain(pay.into_iter().filter(|_| !user.is_viewer())))
}

fn funnel(participants: &[Participant], counts: &HashMap<String, i64>) -> Markup {
    let steps = figures::funnel(participants, counts);
    let most = steps.iter().map(|&(_, count)| count).max().unwrap_or(0).max(1);
    let row = |name: &str, count: usize| {
        html! {
            li {
                span { (name) }
                span.bar { i style={ "width:" (100 * count / most) "%" } {} }
                b.figure { (count) }
            }
        }
    };
    let endings =
        figures::endings(participants, counts).map(|(exit, count)| row(&label(&exit), count));
    html! {
        .pair {
            (section("From arrival", html! { ul.funnel { @for (name, count) in steps { (row(name, count)) } } }))
            (section("Endings", html! { ul.funnel { (joined(endings)) } }))
        }
    }
}

fn waiting(study: &str, participants: &[Participant]) -> Markup {
    let mut waiting =
        participants.iter().filter_map(|participant| Some((participant, participant.wait()?)));
    let rows = waiting.by_ref().take(WAITING).map(|(participant, wait)| {
        let state = match (wait.missed_call, wait.paid_since) {
            (true, _) => "missed a call",
            (false, None) => "disconnected",
            (false, Some(_)) => "here",
        };
        let treatment = participant.treatment.clone().unwrap_or_else(|| match participant.size {
            Some(size @ 2..) => format!("any for {size} people"),
            _ => "any for one person".into(),
        });
        vec![
            person_link(study, &participant.id),
            text(treatment),
            text(duration((clock::now() - wait.queued_at).max(0))),
            text(state),
        ]
    });
    let listed = table(&["Participant", "Treatment", "For", "State"], rows, "Nobody.");
    section("Waiting", and_more(listed, waiting.count()))
}

/// Those who are ahead of their next partner. It is hidden unless the study has had such a group.
fn between(study: &str, participants: &[Participant]) -> Markup {
    let mut rows = participants.iter().filter_map(|participant| {
        let Progress::Between { paid_since } = participant.progress else { return None };
        let membership = participant.membership.as_ref()?;
        Some(vec![
            person_link(study, &participant.id),
            game_link(&membership.group),
            text(membership.leg + 1),
            text(paid_since.map_or("disconnected".into(), |since| {
                format!("here for {}", duration((clock::now() - since).max(0)))
            })),
        ])
    });
    let header = ["Participant", "Group", "Next game", "State"];
    let listed = table(&header, rows.by_ref().take(WAITING), "Nobody.");
    let has_groups = participants.iter().any(|participant| participant.membership.is_some());
    html! { section hidden[!has_groups] { h2 { "Between games" } (and_more(listed, rows.count())) } }
}

fn and_more(listed: Markup, more: usize) -> Markup {
    html! { (listed) @if more > 0 { p.quiet { "And " (more) " more." } } }
}

fn concerns(study: &str, flags: &[(GameId, Pseudonym, Flag)], reports: &[Report]) -> Markup {
    let mut raised = BTreeMap::<_, usize>::new();
    flags.iter().for_each(|(.., flag)| *raised.entry(flag).or_default() += 1);
    let flags = raised.into_iter().map(|(flag, count)| vec![text(label(flag)), text(count)]);
    let reports = reports.iter().map(|report| {
        vec![game_link(&report.game), person_link(study, &report.reporter), words(&report.text)]
    });
    html! {
        .pair {
            (section("Flags", table(&["Flag", "Players"], flags, "None.")))
            (section("Reports", table(&["Game", "By", "Reason"], reports, "None.")))
        }
    }
}
