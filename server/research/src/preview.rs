//! A participant's path through a study, as the frames that their page would be sent.

use deixis_engine::{
    game::{Game, GameId, Record, Seat, Task},
    intake::Match,
    money::Money,
    player::{Player, Pseudonym},
    study::{Design, InGroup, SurveyQuestion, Treatment},
    time::Time,
};
use deixis_protocol::{Exit, Farewell, Partners, ServerFrame, Stage};
use deixis_tasks::{
    Dealer, Study,
    models::Models,
    study_file::{Seating, stage_html},
    with_record,
};
use rand::{SeedableRng, rngs::ChaCha8Rng};

/// So that a page stays the same when it is looked at again.
const SEED: u64 = 0;

/// Each with its name.
pub type Pages = Vec<(String, ServerFrame)>;

/// For somebody who is assigned to `cell`, and completes. Of each game it has the first round.
pub async fn pages(
    study: &Study,
    cell: &Treatment,
    models: &dyn Models,
    now: Time,
) -> anyhow::Result<Pages> {
    let page = |name: &str, stage: Stage| {
        let (html, recovery_code) = (stage_html(&stage), Some("PREVIEW".into()));
        let recovery_code = recovery_code.filter(|_| !matches!(stage, Stage::Consent { .. }));
        (name.to_owned(), ServerFrame::Stage { now, stage, recovery_code, until: None, html })
    };
    let (instructions, quiz) = (study.instructions.clone(), &study.quiz);
    let questions = quiz.paper(SEED, 1).into_iter().map(|(question, _)| question).collect();
    let mut pages = vec![
        page("Consent", Stage::Consent { text: study.consent.clone() }),
        page(
            "Instructions",
            Stage::Instructions { text: instructions.clone(), practice: study.task.practice() },
        ),
        page("Quiz", Stage::Quiz { instructions, questions, attempt: 1, tries: quiz.tries }),
    ];
    pages.extend(study.task.check(SEED).map(|check| page("Colour check", check)));
    if cell.people() > 1 {
        let (until, missing) =
            (now + study.limits.waiting_ms, (cell.people() > 2).then(|| cell.people() - 1));
        pages.push(page(
            "Waiting room",
            Stage::Waiting { until, missed_call: false, requeued: false, missing },
        ));
    }
    pages.push(page("Call", Stage::Called { until: now + study.limits.ready_ms, answered: false }));
    for one in matches(cell) {
        let players = one.players(cell, models.version(), &mut ChaCha8Rng::seed_from_u64(SEED));
        let Match { game: id, in_group, .. } = one;
        let part = in_group.as_ref().and_then(|it| it.part.clone()).unwrap_or("Game".into());
        let seating =
            Seating { id, language: study.language.clone(), players, now, seed: SEED, in_group };
        let record = Dealer::default().deal(&study.task, seating, cell, models).await?;
        pages.extend(with_record!(record, record => first_round(record, &part, now)));
    }
    if !study.survey.is_empty() {
        let questions = study.survey.iter().map(SurveyQuestion::asked).collect();
        pages.push(page("Survey", Stage::Survey { questions, partner_left: false }));
    }
    pages.push(page("Last page", Stage::Ended(farewell(study, cell))));
    Ok(pages)
}

/// One for each part. A round robin's later pairings look like its first.
fn matches(cell: &Treatment) -> Vec<Match> {
    let game = GameId("preview".into());
    let people = |count: usize| (0..count).map(|number| Pseudonym(number.to_string())).collect();
    if cell.schedule.is_empty() {
        return vec![Match { game, people: people(cell.people()), in_group: None }];
    }
    let legs = cell.schedule.iter().enumerate().filter(|(_, leg)| leg.pairing <= Some(1));
    legs.map(|(index, leg)| Match {
        game: game.clone(),
        people: people(leg.tables[0].len()),
        in_group: Some(InGroup {
            group: game.clone(),
            leg: index,
            legs: cell.schedule.len(),
            part: leg.part.clone(),
            pairing: leg.pairing,
        }),
    })
    .collect()
}

/// Any briefing, and then the round from the first seat and from a listener's, where people have those.
fn first_round<T: Task>(record: Record<T>, part: &str, now: Time) -> Pages {
    let is_person = |seat: &Seat| matches!(record.holder(*seat), Player::Person(_));
    let (first, rest): (Vec<_>, Vec<_>) =
        record.seats().filter(is_person).partition(|seat| seat.0 == 0);
    let frame = |game: &Game<T>, seat| T::frame(game, T::view(game, seat, now), true, now);
    let (mut pages, seats) =
        (Pages::new(), Vec::from_iter(first.into_iter().chain(rest.into_iter().take(1))));

    let mut unready = Game::resume(record.clone(), None, now);
    unready.arrive_unready(seats[0], now);
    if unready.needs_briefing(seats[0]) {
        pages.push((format!("{part}: instructions"), frame(&unready, seats[0])));
    }
    let mut game = Game::resume(record.clone(), None, now);
    record.seats().for_each(|seat| game.arrive(seat, now));
    // The round opens, and then any recording speaks.
    for _ in 0..2 {
        game.due(now).into_iter().for_each(|event| game.apply(event, now));
    }
    for &seat in &seats {
        let role = if seats.len() == 1 {
            ""
        } else if seat.0 == 0 {
            ": speaker"
        } else {
            ": listener"
        };
        pages.push((format!("{part}{role}"), frame(&game, seat)));
    }
    pages
}

fn farewell(study: &Study, cell: &Treatment) -> Farewell {
    let partners = match (cell.people() > 1, cell.model_seats() > 0) {
        (false, false) => None,
        (true, false) => Some(Partners::People),
        (false, true) => Some(Partners::Model),
        (true, true) => Some(Partners::Both),
    };
    let (pay, exit) = (&study.pay, Exit::Completed);
    Farewell {
        exit,
        // Following the real one would complete a submission.
        link: study.exits.contains_key(&exit).then(|| "#".into()),
        pay: (pay.base > Money(0)).then(|| pay.base.in_currency(&pay.currency, &study.language)),
        partners,
        agent: partners.is_some() && cell.has_outside_program(),
        report: None,
        debrief: study.debrief_for(cell, partners),
        may_repeat: study.repeat_play,
        barred: false,
    }
}
