//! Studies of which nothing is known but their trials.

use std::collections::{BTreeMap, HashMap};

use deixis_model::trials::Trial;
use tokio::task::yield_now;

use super::{Section, Study, attrition, groups};

/// By study.
#[derive(Default)]
pub struct Tables(BTreeMap<String, Games>);

#[derive(Default)]
struct Games {
    /// Each game's, in the order of the tables.
    rows: Vec<Vec<Trial>>,
    places: HashMap<String, usize>,
}

impl Tables {
    /// Rows that name no study are put under their `source`.
    pub fn add(&mut self, source: &str, rows: Vec<Trial>) {
        if rows.is_empty() {
            self.0.entry(source.into()).or_default();
        }
        for row in rows {
            let study = if row.study.is_empty() { source } else { &row.study };
            let Games { rows, places } = self.0.entry(study.into()).or_default();
            let place = *places.entry(row.game.clone()).or_insert(rows.len());
            rows.resize_with(places.len(), Vec::new);
            rows[place].push(row);
        }
    }

    /// A row that is given twice counts once.
    pub async fn analyse(self) -> anyhow::Result<Vec<Section>> {
        let mut sections = Vec::new();
        for (name, games) in self.0 {
            let (mut games, mut study) = (games.rows, Study::default());
            for game in &mut games {
                yield_now().await;
                game.sort_by(|one, other| place(one).cmp(&place(other)));
                game.dedup_by(|one, other| place(one) == place(other));
            }
            let inferred = attrition::infer(&games).into_iter().zip(groups::pairings(&games));
            for (((cell, fate), pairing), game) in inferred.zip(games) {
                study.add(cell, fate, pairing, game);
            }
            sections.push(Section { attrition_is_inferred: true, ..study.analyse(name).await? });
        }
        Ok(sections)
    }
}

fn place(row: &Trial) -> (u32, &str) {
    (row.trial, &row.listener)
}
