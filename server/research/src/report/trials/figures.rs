//! Each cell's means, over all its trials and by block.

use std::collections::{BTreeMap, HashMap};

use deixis_model::trials::Trial;
use serde::Serialize;
use tokio::task::yield_now;

use super::{
    InCell,
    cell::Cell,
    estimate::Source,
    measure::{Estimates, Samples},
};

#[derive(Serialize)]
pub struct Figures {
    #[serde(flatten)]
    pub means: Estimates,
    pub blocks: Vec<Block>,
}

#[derive(Serialize)]
pub struct Block {
    pub block: u32,
    #[serde(flatten)]
    pub means: Estimates,
}

#[derive(Default)]
pub struct Gathered(BTreeMap<Cell, (Samples, BTreeMap<u32, Samples>)>);

impl Gathered {
    pub fn add(&mut self, cell: Cell, source: Source, row: &Trial, is_first_row: bool) {
        let (whole, blocks) = self.0.entry(cell).or_default();
        whole.add(source, row, is_first_row);
        blocks.entry(row.block).or_default().add(source, row, is_first_row);
    }

    /// By the places of their `parts`, and then by name.
    pub fn in_order(&self, parts: &HashMap<&str, usize>) -> Vec<(&Cell, &Samples)> {
        let mut cells = Vec::from_iter(self.0.iter().map(|(cell, (whole, _))| (cell, whole)));
        cells.sort_by_key(|(cell, _)| parts[cell.part.as_str()]);
        cells
    }

    pub(super) async fn figures(&self, parts: &HashMap<&str, usize>) -> Vec<InCell<Figures>> {
        let mut cells = Vec::new();
        for (cell, whole) in self.in_order(parts) {
            let mut blocks = Vec::new();
            for (&block, samples) in &self.0[cell].1 {
                yield_now().await;
                blocks.push(Block { block, means: samples.means() });
            }
            cells.push(InCell { cell: cell.clone(), of: Figures { means: whole.means(), blocks } });
        }
        cells
    }
}
