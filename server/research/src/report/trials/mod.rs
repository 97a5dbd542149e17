//! The report on any reference game, from its table of trials. Each study has a section.

mod attrition;
mod cell;
mod chart;
mod contrasts;
mod descriptions;
mod doubts;
mod estimate;
mod files;
mod gallery;
mod losses;
mod measure;
mod page;
mod stored;
mod tables;
mod thumbnail;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::ensure;
use deixis_model::trials::Trial;
use serde::Serialize;
use tokio::task::yield_now;

use attrition::{Attrition, Fate};
use cell::Cell;
use contrasts::Contrast;
use descriptions::{Described, Target};
pub use files::of_files;
use measure::{Estimates, Samples};
pub use stored::of_store;

/// More than this means that a column of something else was taken for a factor.
const MOST_CELLS: usize = 1000;
const MOST_FACTORS: usize = 20;

/// What is known of a study before it is analysed.
#[derive(Default)]
struct Study {
    /// The trials of each game that counts, in order.
    games: Vec<Vec<Trial>>,
    attrition: BTreeMap<Cell, Attrition>,
}

#[derive(Serialize)]
pub struct Section {
    study: String,
    games: usize,
    trials: usize,
    cells: Vec<InCell<Figures>>,
    /// Own columns that look like factors, but were not given as such.
    pooled_columns: Vec<String>,
    contrasts: Vec<Contrast>,
    attrition: Vec<InCell<Attrition>>,
    /// Whether the games' endings were worked out from their trials.
    attrition_is_inferred: bool,
    targets: Vec<Target>,
    targets_described: usize,
}

#[derive(Serialize)]
struct InCell<T> {
    #[serde(flatten)]
    cell: Cell,
    #[serde(flatten)]
    of: T,
}

#[derive(Serialize)]
struct Figures {
    #[serde(flatten)]
    means: Estimates,
    blocks: Vec<Block>,
}

#[derive(Serialize)]
struct Block {
    block: u32,
    #[serde(flatten)]
    means: Estimates,
}

impl Study {
    fn add(&mut self, cell: Cell, fate: Fate, mut trials: Vec<Trial>) {
        // An imported table may exclude single trials.
        trials.retain(|trial| !trial.excluded);
        self.attrition.entry(cell).or_default().add_game(fate);
        if fate.counts() && !trials.is_empty() {
            self.games.push(trials);
        }
    }

    /// Divides any treatment whose games were not all played by the same kinds of player.
    fn part_players(&mut self) {
        let players: Vec<_> = self.games.iter().map(|game| cell::players(game)).collect();
        let mut kinds = BTreeMap::<String, BTreeSet<_>>::new();
        for (game, players) in self.games.iter().zip(&players) {
            kinds.entry(game[0].treatment.clone()).or_default().insert(players);
        }
        for (game, players) in self.games.iter_mut().zip(&players) {
            if kinds[&game[0].treatment].len() > 1 {
                for Trial { treatment, .. } in game {
                    *treatment = match treatment.as_str() {
                        "" => players.clone(),
                        name => format!("{name} ({players})"),
                    };
                }
            }
        }
    }

    async fn analyse(mut self, study: String) -> anyhow::Result<Section> {
        self.part_players();
        let mut samples = BTreeMap::<Cell, (Samples, BTreeMap<u32, Samples>)>::new();
        let (mut described, mut trials) = (Described::default(), 0);
        for (game, rows) in self.games.iter().enumerate() {
            for listeners in rows.chunk_by(|one, other| one.trial == other.trial) {
                trials += 1;
                if trials % super::ITEMS_A_STEP == 0 {
                    yield_now().await;
                }
                described.add(&listeners[0]);
                for (index, row) in listeners.iter().enumerate() {
                    let (whole, blocks) = samples.entry(Cell::of(row)).or_default();
                    whole.add(game, row, index == 0);
                    blocks.entry(row.block).or_default().add(game, row, index == 0);
                    ensure!(
                        samples.len() <= MOST_CELLS && row.factors.len() <= MOST_FACTORS,
                        "{study} has more than {MOST_CELLS} cells or {MOST_FACTORS} factors; each \
                         column between treatment and part is a factor, so move others to the end"
                    );
                }
            }
        }
        let mut cells = Vec::new();
        for (cell, (whole, by_block)) in &samples {
            let mut blocks = Vec::new();
            for (&block, samples) in by_block {
                yield_now().await;
                blocks.push(Block { block, means: samples.means() });
            }
            cells.push(InCell { cell: cell.clone(), of: Figures { means: whole.means(), blocks } });
        }
        let wholes: Vec<_> = samples.iter().map(|(cell, (whole, _))| (cell, whole)).collect();
        let (targets, targets_described) = described.targets().await;
        Ok(Section {
            study,
            games: self.games.len(),
            trials,
            cells,
            pooled_columns: doubts::pooled_columns(&self.games).await,
            contrasts: contrasts::between(&wholes).await,
            attrition: self.attrition.into_iter().map(|(cell, of)| InCell { cell, of }).collect(),
            attrition_is_inferred: false,
            targets,
            targets_described,
        })
    }
}
