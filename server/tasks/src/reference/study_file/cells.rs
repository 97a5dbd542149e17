//! Reads each treatment under each crossing of levels, with its game in each part.

use deixis_engine::study::{Cell, Treatment};
use deixis_protocol::{ChatRule, Company, PlayerKind};

use super::{
    chat_seats,
    examples::Coverage,
    factors::{self, Crossing},
    game, parts,
    source::{Shelf, Shown},
    treatments::{self, ReadTreatment},
};
use crate::{
    reference::{Roles, Settings, design::Plan},
    study_file::{Fields, Reading},
};

pub struct ReadCell {
    pub treatment: Treatment,
    /// One for each part.
    pub games: Vec<ReadGame>,
}

#[derive(Clone)]
pub struct ReadGame {
    pub part: Option<String>,
    pub seats: Vec<PlayerKind>,
    pub plan: Plan,
    pub shown: Shown,
    /// What its levels or its part put in place of the study's instructions, and add to its consent.
    pub instructions: Option<String>,
    pub consent: Option<String>,
}

/// Never empty.
pub fn read(reading: &mut Reading, base: &Settings, shelf: &mut Shelf) -> Vec<ReadCell> {
    let (treatments, parts) = (treatments::read(reading), parts::read(reading.top));
    let (has_partners, mut partners_table) =
        (reading.top.has("partners"), reading.top.table("partners"));
    let partners = parts::partners(&mut partners_table, has_partners);
    let mut cells = Vec::new();
    for crossing in factors::cross(reading.top, treatments.len()) {
        let (mut debrief, mut unseated) = (None, Vec::new());
        for part in &parts {
            let Crossing { levels, game, model, text } = crossing.clone().under(&part.sets);
            let (mut fields, mut text) = (game.fields(), text.fields());
            let (plan, shown, listeners) =
                game::read(&mut fields, &mut model.fields(), base, shelf);
            shelf.check_factors(&plan, &levels, &fields);
            let [instructions, consent, own_debrief] = ["instructions", "consent", "debrief"]
                .map(|key| reading.files.markdown(&mut text, key));
            if consent.is_some() {
                text.warn("consent", "comes too late here, since people consent before their cell is drawn; it is shown before their game, so put all that they must agree to under [text]");
            }
            debrief = own_debrief.or(debrief);
            let game = ReadGame {
                part: part.name.clone(),
                seats: Vec::new(),
                plan,
                shown,
                instructions,
                consent,
            };
            unseated.push((game, listeners, fields));
        }
        for ReadTreatment { treatment, sitters, fields: own } in &treatments {
            let seated = unseated.iter().zip(&parts).map(|((game, listeners, fields), part)| {
                let (sitters, stated) = if part.sitters.is_stated() {
                    (&part.sitters, &part.fields)
                } else {
                    (sitters, own)
                };
                // Models alone can be rehearsed, but a schedule is made of its people.
                let needs_person =
                    part.name.is_some() || !(reading.with_models || treatment.chat.is_some());
                let seats = sitters.seats(*listeners, needs_person, stated);
                let mut game = ReadGame { seats, ..game.clone() };
                game.fit_seats(treatment, stated, fields);
                game
            });
            let games: Vec<_> = seated.collect();
            let mut treatment = Treatment { seats: games[0].seats.clone(), ..treatment.clone() };
            if partners.is_some() || games[0].part.is_some() {
                let (members, schedule) =
                    parts::schedule(&games, &parts, partners, &partners_table);
                (treatment.seats, treatment.schedule) =
                    (vec![PlayerKind::Person; members], schedule);
            }
            chat_seats::fit(&mut treatment, &games, own);
            if treatment.agent.is_some() && treatment.model_seats() == 0 {
                own.complain(
                    "agent",
                    "takes the model's seat, so make `speaker` or `listener` the \"model\"",
                );
            }
            if treatment.show_score && games.iter().all(|game| !game.plan.game.scoring) {
                own.complain(
                    "show_score",
                    "needs pictures, or three colours in every trial, and `scoring = true` under [game]",
                );
            }
            let mut cell = ReadCell { treatment, games };
            cell.name(&crossing.levels, treatments.len() > 1, debrief.clone());
            cells.push(cell);
        }
    }
    cells
}

impl ReadCell {
    /// All that one person plays.
    pub fn rounds(&self) -> usize {
        match &self.treatment.schedule[..] {
            [] => self.games[0].plan.rounds(),
            legs => legs.iter().map(|leg| leg.rounds).sum(),
        }
    }

    fn name(&mut self, levels: &[(String, String)], with_treatment: bool, debrief: Option<String>) {
        if levels.is_empty() && debrief.is_none() {
            return;
        }
        let (treatment, rounds) = (self.treatment.name.clone(), self.rounds());
        let named = (with_treatment || levels.is_empty()).then_some(&treatment);
        let names = named.into_iter().chain(levels.iter().map(|(_, level)| level));
        self.treatment.name = Vec::from_iter(names.cloned()).join(".");
        self.treatment.cell = Some(Cell { treatment, levels: levels.into(), rounds, debrief });
    }
}

impl ReadGame {
    pub fn company(&self) -> Company {
        match self.seats[..] {
            [_] => Company::Nobody,
            [PlayerKind::Recording, ..] => Company::Recording,
            _ => Company::Partner,
        }
    }

    pub fn people(&self) -> usize {
        self.seats.iter().filter(|&&kind| kind == PlayerKind::Person).count()
    }

    /// Checks that the seats can play the game, and drops the settings that need a partner.
    fn fit_seats(&mut self, treatment: &Treatment, seats: &Fields, game: &Fields) {
        if let Some(seat) = treatment.built_in_seats(&self.seats).next() {
            self.check_model(seats, if seat == 0 { "speaker" } else { "listener" });
        }
        let (company, is_part, settings) =
            (self.company(), self.part.is_some(), &mut self.plan.game);
        settings.least_size.take_if(|_| self.seats.len() <= 2);
        if company != Company::Partner
            && std::mem::replace(&mut settings.roles, Roles::Fixed) != Roles::Fixed
            && !is_part
        {
            game.warn("roles", "stay fixed for somebody who plays alone or with a recording");
        }
        if company == Company::Recording {
            (settings.chat.speaker, settings.speak_ms) = (ChatRule::Free, None);
            // Nobody would answer.
            if !game.has("chat") && self.seats.len() == 2 {
                settings.chat.listener = ChatRule::None;
            }
            if !self.shown.is_described {
                seats.complain("speaker", "is a recording, which says the list's `description`; set `trials` under [game], and fill that column in every row");
            }
        }
    }

    pub fn check_model(&self, fields: &Fields, key: &str) {
        if !self.shown.is_three_colours && !self.shown.has_pictures {
            fields.complain(key, "is the model, which plays only pictures, or trials of three colours; keep to people, or seat an outside `agent`");
        } else if matches!(self.plan.game.chat.speaker, ChatRule::Replies(_)) {
            fields.complain(key, "is the model, which cannot keep to a speaker's set replies; free the speaker's `chat`");
        } else if self.shown.coverage == Coverage::None && key != "listener" {
            fields.complain(key, "is the model, which does not see pictures and has no words for these; set `examples` under [model], or let it listen first, with `roles = \"swap_each_block\"`");
        } else if self.shown.coverage != Coverage::All
            && (key != "listener" || !self.plan.listens_first())
        {
            fields.warn(key, "is the model, which may have to describe a picture that it has no words for, and then says so; set `examples` under [model] that describe every target");
        }
    }
}
