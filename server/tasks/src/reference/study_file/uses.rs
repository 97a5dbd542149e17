//! What a study's games need of the model, and of a translation.

use deixis_protocol::{ChatRule, Company};

use super::cells::{ReadCell, ReadGame};
use crate::{
    model_use::ModelUse,
    reference::{Roles, Source},
    study_file::Feature,
};

pub fn colour_model(cells: &[ReadCell], stands_in: bool) -> ModelUse {
    model(cells, stands_in, |game| !game.shown.has_pictures)
}

/// It has no language of its own, so all that it needs is a translation.
pub fn picture_model(cells: &[ReadCell], stands_in: bool) -> impl Iterator<Item = Feature> {
    let asked = model(cells, stands_in, |game| game.shown.has_pictures);
    let is_seated = asked.listens || asked.speaks;
    Feature::among([(Feature::Belief, asked.shows_score), (Feature::ModelListener, is_seated)])
}

/// In the games that are `its_own`. A model that `stands_in` may get either seat.
fn model(cells: &[ReadCell], stands_in: bool, its_own: fn(&&ReadGame) -> bool) -> ModelUse {
    let games = || cells.iter().flat_map(|cell| &cell.games).filter(its_own);
    let plans = || games().map(|game| &game.plan.game);
    let stands_in = stands_in && games().next().is_some();
    let shown = cells.iter().filter(|cell| cell.treatment.show_score);
    let may_have = |speaks: bool| {
        let may_get = |cell: &ReadCell, game: &ReadGame| {
            let may_change = game.plan.game.roles != Roles::Fixed || game.seats.len() > 2;
            let mut seats = cell.treatment.built_in_seats(&game.seats);
            seats.any(|seat| (seat == 0) == speaks || may_change)
        };
        stands_in
            || cells
                .iter()
                .any(|cell| cell.games.iter().filter(its_own).any(|game| may_get(cell, game)))
    };
    ModelUse {
        scores: plans().any(|game| game.scoring),
        shows_score: shown.flat_map(|cell| &cell.games).any(|game| its_own(&game)),
        listens: may_have(false),
        speaks: may_have(true),
        any_language: plans().next().is_some() && plans().all(|game| game.any_language),
    }
}

impl ReadGame {
    pub fn features(&self) -> impl Iterator<Item = Feature> {
        let (game, shown, company) = (&self.plan.game, self.shown, self.company());
        let rules = [&game.chat.speaker, &game.chat.listener];
        let is_listed = !shown.is_drawn && matches!(self.plan.dealing.source, Source::Lists { .. });
        Feature::among([
            (Feature::Colours, shown.has_colours),
            (Feature::ColourTiles, shown.has_colours && !shown.is_drawn),
            (Feature::Pictures, shown.has_pictures),
            (Feature::Single, !shown.has_choice || is_listed),
            (Feature::Partner, company == Company::Partner),
            (Feature::Recording, company == Company::Recording),
            (Feature::Alone, company == Company::Nobody),
            (Feature::Group, self.seats.len() > 2),
            (Feature::Briefing, game.briefing.is_some() || self.plan.new_partner.is_some()),
            (Feature::Clock, game.round_ms.or(game.speak_ms).is_some()),
            (
                Feature::NoFeedback,
                !game.feedback || game.own_feedback || company == Company::Nobody,
            ),
            (Feature::OneMessage, rules.contains(&&ChatRule::OneMessage)),
            (Feature::NoChat, rules.contains(&&ChatRule::None)),
            (Feature::Replies, rules.iter().any(|rule| matches!(rule, ChatRule::Replies(_)))),
        ])
    }
}
