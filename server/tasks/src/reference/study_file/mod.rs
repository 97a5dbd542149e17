//! The reference game's part of a study file: `[game]`, `[model]`, treatments, factors and two limits.

mod contexts;
mod factors;
mod game;
mod instructions;
mod lists;
mod source;
mod templates;
mod treatments;

use deixis_engine::study::{Cell, Treatment, WhenPartnerLost, WhenUnmatched};
use deixis_protocol::{ChatRule, Company, PlayerKind, Practice, Role};

use super::{Design, Roles, Settings, design::Plan};
use crate::{
    markdown,
    study_file::{Fields, Reading, TaskPart, Wording},
};
use factors::Crossing;
use source::{Shelf, Shown};
pub use templates::TEMPLATES;

const SURVEY: &[&str] = &["partner_human", "native", "understood", "partner", "comments"];
const SURVEY_ALONE: &[&str] = &["native", "understood", "comments"];

/// A treatment with a level of each factor, as it has been read.
struct ReadCell {
    treatment: Treatment,
    plan: Plan,
    shown: Shown,
    /// What its levels put in place of the study's instructions, and add to its consent.
    instructions: Option<String>,
    consent: Option<String>,
}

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
    let mut shelf = Shelf::new(reading.task, reading.files);
    let mut cells = cells(&mut reading, &base, &mut shelf);
    let stand_ins = [
        ("when_partner_lost", base.stand_in),
        ("when_unmatched", when_unmatched == WhenUnmatched::Model),
    ];
    for (key, _) in stand_ins.into_iter().filter(|&(_, is_model)| is_model) {
        let pairs = cells.iter().filter(|cell| cell.treatment.people() > 1);
        pairs.for_each(|cell| cell.check_model(reading.limits, key));
    }

    let has_colours = cells.iter().any(|cell| cell.shown.has_colours);
    let checks_colours = reading.quiz.flag("colour_check").unwrap_or(has_colours);
    let has_partner = cells.iter().any(|cell| cell.company() == Company::Partner);
    let is_colour_game =
        cells.iter().all(|cell| cell.shown.is_drawn && cell.company() == Company::Partner);
    let part = TaskPart {
        when_unmatched,
        when_partner_lost,
        quota: 100,
        consent: consent(is_colour_game, has_partner, checks_colours),
        instructions: brief(&mut cells, &reading),
        debrief: reading.words.get(if is_colour_game {
            "study-debrief"
        } else {
            "study-reference-debrief"
        }),
        rules: instructions::quiz(&cells),
        checked: reading.words.clone(),
        survey: if has_partner { SURVEY } else { SURVEY_ALONE },
        treatments: cells.iter().map(|cell| cell.treatment.clone()).collect(),
    };
    let plan = cells[0].plan.clone();
    let design = Design {
        practice: (!is_colour_game).then(|| practice(&cells)),
        skips_colour_check: !checks_colours,
        materials: shelf.materials,
        cells: cells
            .into_iter()
            .filter(|cell| cell.plan != plan)
            .map(|cell| (cell.treatment.name, cell.plan))
            .collect(),
        plan,
    };
    (design, part)
}

/// Never empty.
fn cells(reading: &mut Reading, base: &Settings, shelf: &mut Shelf) -> Vec<ReadCell> {
    let treatments = treatments::read(reading.top);
    let mut cells = Vec::new();
    for Crossing { levels, game, model, text } in factors::cross(reading.top, treatments.len()) {
        let (mut fields, mut text) = (game.fields(), text.fields());
        let (plan, shown) = game::read(&mut fields, &mut model.fields(), base, shelf);
        shelf.check_factors(&plan, &levels, &fields);
        let [instructions, consent, debrief] = ["instructions", "consent", "debrief"]
            .map(|key| reading.files.markdown(&mut text, key));
        if consent.is_some() {
            text.warn("consent", "is a level's, but people consent before their cell is drawn; it is shown before their game, so put all that they must agree to under [text]");
        }
        for (treatment, own) in &treatments {
            let mut treatment = treatment.clone();
            if !levels.is_empty() {
                let named = (treatments.len() > 1).then_some(&treatment.name);
                let name = Vec::from_iter(
                    named.into_iter().chain(levels.iter().map(|(_, level)| level)).cloned(),
                )
                .join(".");
                let (levels, rounds, debrief) = (levels.clone(), plan.rounds(), debrief.clone());
                treatment.cell = Some(Cell {
                    treatment: std::mem::replace(&mut treatment.name, name),
                    levels,
                    rounds,
                    debrief,
                });
            }
            let (instructions, consent) = (instructions.clone(), consent.clone());
            let mut cell = ReadCell { treatment, plan: plan.clone(), shown, instructions, consent };
            cell.fit_seats(own, &fields);
            cells.push(cell);
        }
    }
    cells
}

impl ReadCell {
    fn company(&self) -> Company {
        match self.treatment.seats[..] {
            [_] => Company::Nobody,
            [PlayerKind::Recording, ..] => Company::Recording,
            _ => Company::Partner,
        }
    }

    /// Checks that the treatment's seats can play the game, and drops the settings that need a partner.
    fn fit_seats(&mut self, treatment: &Fields, game: &Fields) {
        if self.treatment.show_score && !self.plan.game.scoring {
            treatment.complain(
                "show_score",
                "needs three colours in every trial, and `scoring = true` under [game]",
            );
        }
        let model_seat = self.treatment.seats.iter().position(|&kind| kind == PlayerKind::Model);
        if let Some(seat) = model_seat.filter(|_| self.treatment.agent.is_none()) {
            self.check_model(treatment, ["speaker", "listener"][seat]);
        }
        let (company, settings) = (self.company(), &mut self.plan.game);
        if company != Company::Partner
            && std::mem::replace(&mut settings.roles, Roles::Fixed) != Roles::Fixed
        {
            game.warn("roles", "stay fixed for somebody who plays alone or with a recording");
        }
        if company == Company::Recording {
            (settings.chat.speaker, settings.speak_ms) = (ChatRule::Free, None);
            // Nobody would answer.
            if !game.has("chat") {
                settings.chat.listener = ChatRule::None;
            }
            if !self.shown.is_described {
                treatment.complain("speaker", "is a recording, which says the list's `description`; set `trials` under [game], and fill that column in every row");
            }
        }
    }

    fn check_model(&self, fields: &Fields, key: &str) {
        if !self.shown.is_three_colours {
            fields.complain(key, "is the model, which plays only trials of three colours; keep to people, or seat an outside `agent`");
        } else if matches!(self.plan.game.chat.speaker, ChatRule::Replies(_)) {
            fields.complain(key, "is the model, which cannot keep to a speaker's set replies; free the speaker's `chat`");
        }
    }
}

/// Returns the default instructions that hold in every cell. A cell with more to say gets a briefing.
fn brief(cells: &mut [ReadCell], reading: &Reading) -> String {
    let (common, each) = instructions::write(cells, reading.words);
    for (cell, usual) in cells.iter_mut().zip(each) {
        let usual = Some(usual).filter(|usual| reading.instructions.is_none() && *usual != common);
        let texts: Vec<_> =
            cell.consent.clone().into_iter().chain(cell.instructions.clone().or(usual)).collect();
        cell.plan.game.briefing = (!texts.is_empty()).then(|| markdown::html(&texts.join("\n\n")));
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

fn practice(cells: &[ReadCell]) -> Practice {
    let is_played = |role: &Role| {
        let excluding = if *role == Role::Speaker { Company::Recording } else { Company::Nobody };
        cells.iter().any(|cell| cell.company() != excluding)
    };
    Practice {
        shapes: cells.iter().any(|cell| cell.shown.has_pictures),
        roles: [Role::Listener, Role::Speaker].into_iter().filter(is_played).collect(),
        has_listener: cells.iter().any(|cell| cell.company() == Company::Partner),
    }
}
