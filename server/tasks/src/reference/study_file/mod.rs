//! The reference game's part of a study file: its game, seats, factors and parts, and two limits.

mod cells;
mod chat_seats;
mod contexts;
mod examples;
mod factors;
mod game;
mod instructions;
mod lists;
mod parts;
mod source;
mod templates;
mod treatments;
mod uses;

use deixis_engine::study::{WhenPartnerLost, WhenUnmatched};
use deixis_protocol::{Company, Practice, Role};

use super::{Design, Settings, design::Plan};
use crate::{
    markdown,
    study_file::{Fields, Reading, TaskPart, Wording},
};
use cells::{ReadCell, ReadGame};
use source::Shelf;
pub use templates::TEMPLATES;

const SURVEY: &[&str] = &["partner_human", "native", "understood", "partner", "comments"];
const SURVEY_ALONE: &[&str] = &["native", "understood", "comments"];

pub fn read(mut reading: Reading) -> (Design, TaskPart) {
    let when_partner_lost =
        reading.limits.choice("when_partner_lost").unwrap_or(WhenPartnerLost::Release);
    let when_unmatched = reading.limits.choice("when_unmatched").unwrap_or(WhenUnmatched::Release);
    let base = Settings {
        away_limit_ms: reading.away_limit_ms,
        idle_limit_ms: Some(reading.idle_limit_ms),
        stand_in: when_partner_lost == WhenPartnerLost::Model,
        ..Settings::default()
    };
    let mut shelf = Shelf::new(reading.task, reading.files, reading.words.language().clone());
    let mut cells = cells::read(&mut reading, &base, &mut shelf);
    check_fallbacks(&cells, when_unmatched, when_partner_lost, reading.limits);
    let instructions = brief(&mut cells, &reading);

    let games: Vec<_> = cells.iter().flat_map(|cell| &cell.games).collect();
    let has_colours = games.iter().any(|game| game.shown.has_colours);
    let checks_colours = reading.quiz.flag("colour_check").unwrap_or(has_colours);
    let has_partner = games.iter().any(|game| game.company() == Company::Partner);
    let has_groups = cells.iter().any(|cell| cell.treatment.has_groups());
    let is_colour_game = !has_groups
        && games.iter().all(|game| game.shown.is_drawn && game.company() == Company::Partner);
    let stands_in =
        when_unmatched == WhenUnmatched::Model || when_partner_lost == WhenPartnerLost::Model;
    let features = games.iter().flat_map(|game| game.features());
    let part = TaskPart {
        when_unmatched,
        when_partner_lost,
        quota: 100,
        consent: consent(is_colour_game, has_partner, checks_colours),
        instructions,
        debrief: reading.words.get(if is_colour_game {
            "study-debrief"
        } else {
            "study-reference-debrief"
        }),
        rules: instructions::quiz(&games),
        checked: reading.words.clone(),
        survey: if has_partner { SURVEY } else { SURVEY_ALONE },
        treatments: cells.iter().map(|cell| cell.treatment.clone()).collect(),
        features: features.chain(uses::picture_model(&cells, stands_in)).collect(),
        model: uses::colour_model(&cells, stands_in),
    };
    let plan = games[0].plan.clone();
    let plans = cells.iter().flat_map(|cell| {
        let own = cell.games.iter().filter(|game| game.plan != plan);
        own.map(|game| (Plan::key(&cell.treatment.name, game.part.as_deref()), game.plan.clone()))
    });
    let is_scheduled = cells.iter().any(|cell| !cell.treatment.schedule.is_empty());
    let design = Design {
        practice: (!is_colour_game).then(|| practice(&games)),
        skips_colour_check: !checks_colours,
        length: cells.iter().map(ReadCell::rounds).max().filter(|_| is_scheduled),
        materials: shelf.materials,
        cells: plans.collect(),
        plan,
    };
    (design, part)
}

fn check_fallbacks(
    cells: &[ReadCell],
    unmatched: WhenUnmatched,
    lost: WhenPartnerLost,
    limits: &Fields,
) {
    let fallbacks = [
        ("when_unmatched", unmatched != WhenUnmatched::Release, unmatched == WhenUnmatched::Model),
        ("when_partner_lost", lost != WhenPartnerLost::Release, lost == WhenPartnerLost::Model),
    ];
    for (key, _, is_model) in fallbacks.into_iter().filter(|&(_, is_set, _)| is_set) {
        for cell in cells.iter().filter(|cell| cell.treatment.people() > 1) {
            if !cell.treatment.schedule.is_empty() {
                limits.complain(
                    key,
                    "must be \"release\" in a study with parts or changing partners",
                );
            } else if is_model {
                cell.games[0].check_model(limits, key);
            }
        }
    }
}

/// Returns the default instructions that hold in every game. A game with more to say gets a briefing.
fn brief(cells: &mut [ReadCell], reading: &Reading) -> String {
    let (mut common, each) = instructions::write(
        &Vec::from_iter(cells.iter().flat_map(|cell| &cell.games)),
        reading.words,
    );
    let mut each = each.into_iter();
    for cell in &mut *cells {
        let has_partners = cell.treatment.schedule.iter().any(|leg| leg.pairing.is_some());
        for (game, usual) in cell.games.iter_mut().zip(&mut each) {
            // A part always says that it has begun.
            let is_needed =
                game.part.is_some() || (reading.instructions.is_none() && usual != common);
            let own = game.instructions.clone().or(is_needed.then_some(usual));
            let html = |first: Option<String>| {
                let texts: Vec<_> = first.into_iter().chain(own.clone()).collect();
                (!texts.is_empty()).then(|| markdown::html(&texts.join("\n\n")))
            };
            game.plan.game.briefing = html(game.consent.clone());
            if has_partners && game.people() > 1 {
                game.plan.new_partner = html(Some(reading.words.get("study-say-new-partner")));
            }
        }
    }
    if let Some(overview) = instructions::overview(cells, reading.words) {
        common = format!("{overview}\n\n{common}");
    }
    common
}

const fn consent(is_colour_game: bool, has_partner: bool, checks_colours: bool) -> Wording {
    if is_colour_game && checks_colours {
        return Wording::plain("study-consent");
    }
    let company = if has_partner { "partner" } else { "alone" };
    let check = if checks_colours { "colours" } else { "none" };
    Wording { key: "study-reference-consent", variants: [("company", company), ("check", check)] }
}

fn practice(games: &[&ReadGame]) -> Practice {
    let is_played = |role: &Role| {
        let excluding = if *role == Role::Speaker { Company::Recording } else { Company::Nobody };
        games.iter().any(|game| game.company() != excluding)
    };
    Practice {
        shapes: games.iter().any(|game| game.shown.has_pictures),
        roles: [Role::Listener, Role::Speaker].into_iter().filter(is_played).collect(),
        has_listener: games.iter().any(|game| game.company() == Company::Partner),
    }
}
