//! The pronoun game as a study sets it.

use deixis_engine::{game::Played, study::Treatment};
use deixis_pronouns::{Item, catch_items};
use rand::seq::{IndexedRandom, SliceRandom};
use serde::{Deserialize, Serialize};

use super::{Pronouns, Record, Settings, coverage::Coverage, deal::deal, study_file};
use crate::{
    models::Models,
    study_file::{Reading, Seating, Studied, TaskPart, TaskTemplate},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Design {
    pub game: Settings,
    pub items: Vec<Item>,
    /// Wanted for each item.
    pub judgements: usize,
    pub items_each: usize,
    pub catch_items: usize,
}

impl Studied for Pronouns {
    type Design = Design;
    type Memory = Coverage;

    const TEMPLATES: &[TaskTemplate] = &[study_file::TEMPLATE];
    const ERASES_RESPONSES: bool = true;

    fn read(reading: Reading) -> (Design, TaskPart) {
        study_file::read(reading)
    }

    fn rounds(design: &Design) -> usize {
        design.items_each + design.catch_items
    }

    fn describe(design: &Design, _: &[Treatment]) -> Vec<String> {
        vec![
            format!(
                "Items: {}, with {} judgements wanted for each",
                design.items.len(),
                design.judgements
            ),
            format!(
                "Each participant: {} items and {} model-written catch items",
                design.items_each, design.catch_items
            ),
            format!("Game: `{}`", serde_json::json!(design.game)),
        ]
    }

    async fn deal(
        design: &Design,
        seating: Seating,
        _: &Treatment,
        coverage: &mut Coverage,
        models: &dyn Models,
    ) -> anyhow::Result<Record> {
        let catches = catch_items().sample(&mut rand::rng(), design.catch_items).cloned().collect();
        let items = coverage.neediest(&design.items, design.items_each, &mut rand::rng());
        let mut deals = deal(items, false, models).await?;
        deals.extend(deal(catches, true, models).await?);
        deals.shuffle(&mut rand::rng());
        let record = seating.begin(design.game.clone(), deals);
        coverage.count(&record);
        Ok(record)
    }

    fn memory(design: &Design) -> Option<Coverage> {
        Some(Coverage::of(&design.items))
    }

    fn remember(coverage: &mut Coverage, stored: Record) {
        coverage.count_stored(stored);
    }

    fn take_back(coverage: &mut Coverage, played: &Played) {
        coverage.take_back(played);
    }
}
