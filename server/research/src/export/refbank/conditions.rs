//! A condition is a cell of a study, or one part of it, told in Refbank's terms.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use deixis_engine::{
    names::{DEMO, IMPORTED},
    player::Player,
};
use deixis_model::{Language, trials::Trial};
use deixis_protocol::ChatRule;
use deixis_tasks::reference::{Record, Roles, Stated};

use super::{
    Game,
    groups::{Design, stage_of},
    or_missing,
};
use crate::refbank::CONDITIONS;

#[derive(PartialEq)]
struct Condition {
    study: String,
    label: String,
    /// By column. One that came from Refbank has its citation among them.
    cells: BTreeMap<String, String>,
}

#[derive(Default)]
pub struct Conditions {
    all: Vec<Condition>,
    /// Some are of imported games whose files did not give their rules.
    are_assumed: bool,
}

impl Conditions {
    pub fn id(
        &mut self,
        game: &Game,
        trial: &Trial,
        stated: Option<&Stated>,
        design: Design,
    ) -> usize {
        let mut cells = stated.map(|stated| stated.condition.clone()).unwrap_or_default();
        // It may differ between the trials of one condition.
        cells.remove("order_match");
        if cells.is_empty() {
            cells = described(&game.record, design, game.listing.study == DEMO);
            self.are_assumed |= game.listing.study == IMPORTED;
        }
        let mut names = match &game.listing.assignment {
            Some(assignment) => vec![&assignment.treatment],
            None => {
                let levels = trial.factors.iter().map(|(_, level)| level);
                [&trial.treatment].into_iter().chain(levels).collect()
            }
        };
        // Each part has rules of its own.
        names.extend(stated.and(stage_of(trial)).is_none().then_some(&trial.part));
        let names = names.into_iter().map(String::as_str).filter(|name| !name.is_empty());
        let label = Vec::from_iter(names).join(".");
        let condition = Condition { study: trial.study.clone(), label, cells };
        1 + self.all.iter().position(|known| *known == condition).unwrap_or_else(|| {
            self.all.push(condition);
            self.all.len() - 1
        })
    }

    /// Refbank wants one data set and one citation, and a label for each condition that is its own.
    pub fn rows(&self) -> impl Iterator<Item = Vec<String>> {
        let (studies, mut uses) = (self.studies(), HashMap::<String, usize>::new());
        let (dataset, is_one) = (studies.join("_"), studies.len() == 1);
        (1..).zip(&self.all).map(move |(id, Condition { study, label, cells })| {
            let mut label = match (label.is_empty(), is_one) {
                (true, _) => study.clone(),
                (false, true) => label.clone(),
                (false, false) => format!("{study}: {label}"),
            };
            let count = uses.entry(label.clone()).or_default();
            *count += 1;
            if *count > 1 {
                label += &format!(" ({count})");
            }
            let cell = |&column: &&str| match (column, cells.get(column)) {
                ("condition_id", _) => usize::to_string(&id),
                ("condition_label", _) => label.clone(),
                ("dataset_id", _) => dataset.clone(),
                ("full_cite" | "short_cite", Some(cite)) if is_one => cite.clone(),
                ("full_cite" | "short_cite", _) => format!("{dataset} (unpublished)"),
                (_, cell) => or_missing(cell.cloned().unwrap_or_default()),
            };
            CONDITIONS.columns.iter().map(cell).collect()
        })
    }

    /// What only the researcher can know.
    pub fn advice(&self) -> Option<String> {
        let is_cited = |condition: &Condition| condition.cells.contains_key("full_cite");
        let rules = if self.are_assumed { ", and the rules of the imported games" } else { "" };
        (self.studies().len() > 1 || !self.all.iter().all(is_cited)).then(|| {
            format!(
                "In conditions.csv, fill in the citation, and check population and \
                 prior_relationship{rules}."
            )
        })
    }

    fn studies(&self) -> Vec<&str> {
        Vec::from_iter(BTreeSet::from_iter(self.all.iter().map(|one| one.study.as_str())))
    }
}

fn described(record: &Record, design: Design, may_be_friends: bool) -> BTreeMap<String, String> {
    let (settings, mut tenures) = (&record.settings, record.tenures.iter().flatten());
    let yes = |truth| if truth { "yes" } else { "no" };
    let has_program =
        tenures.any(|tenure| !matches!(tenure.player, Player::Person(_) | Player::Nobody));
    let is_alone = record.tenures.len() == 1;
    let feedback = match (settings.feedback && !is_alone, settings.own_feedback) {
        (false, _) => "none",
        (true, true) => "limited",
        (true, false) => "full",
    };
    let is_heard = !is_alone && record.seat_of(&Player::Recording).is_none();
    let backchannel = match settings.chat.listener {
        ChatRule::Free if is_heard => "full",
        ChatRule::OneMessage | ChatRule::Replies(_) if is_heard => "limited",
        _ => "none",
    };
    let (size, language) =
        (record.tenures.len().max(design.members).to_string(), name(&record.language));
    // A round robin seats each member in both roles.
    let keeps_roles = settings.roles == Roles::Fixed && !design.changes_partners;
    let cells = [
        ("group_size", size.as_str()),
        ("language", language),
        ("prior_relationship", if may_be_friends && !has_program { "mixed" } else { "no" }),
        ("partner_constancy", yes(!design.changes_partners)),
        ("role_constancy", yes(keeps_roles || is_alone)),
        ("population", "adult"),
        ("confederates", yes(has_program)),
        ("modality", "written"),
        ("feedback", feedback),
        ("backchannel", backchannel),
    ];
    cells.into_iter().map(|(column, cell)| (column.into(), cell.into())).collect()
}

/// In English; or its tag, if that is not known.
fn name(language: &Language) -> &str {
    let primary = language.as_str().split('-').next().unwrap_or_default();
    let known = isolang::Language::from_639_1(primary).or(isolang::Language::from_639_3(primary));
    known.map_or(language.as_str(), |known| known.to_name())
}
