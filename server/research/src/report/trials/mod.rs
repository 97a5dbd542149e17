//! The report on any reference game, from its table of trials. Each study has a section.

mod attrition;
mod cell;
mod chart;
mod contrasts;
mod descriptions;
mod doubts;
mod estimate;
mod figures;
mod files;
mod gallery;
mod groups;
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
use cell::{Cell, PARTNER};
use contrasts::Contrast;
use descriptions::{Described, Target};
use figures::{Figures, Gathered};
pub use files::of_files;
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
    /// Present where they are fewer than the games.
    #[serde(skip_serializing_if = "Option::is_none")]
    groups: Option<usize>,
    cells: Vec<InCell<Figures>>,
    /// The accuracy of the live scores in games of pictures, which a table does not hold.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    model: Vec<InCell<Figures>>,
    /// Each treatment and part by the size of its games; empty unless some have several listeners.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sizes: Vec<InCell<Figures>>,
    /// The factors whose levels some of `sizes` put together.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    sizes_pool: BTreeSet<String>,
    /// Whether some cell has games that began at different sizes.
    #[serde(skip)]
    cells_pool_sizes: bool,
    /// Own columns that look like factors, but were not given as such.
    pooled_columns: Vec<String>,
    contrasts: Vec<Contrast>,
    attrition: Vec<InCell<Attrition>>,
    /// Whether the games' endings and pairings were worked out from their trials.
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

impl Study {
    fn add(&mut self, cell: Cell, fate: Fate, pairing: Option<usize>, mut trials: Vec<Trial>) {
        // An imported table may exclude single trials.
        trials.retain(|trial| !trial.excluded);
        for trial in &mut trials {
            trial.factors.extend(pairing.map(|number| (PARTNER.into(), number.to_string())));
        }
        self.attrition.entry(cell).or_default().add_game(fate);
        if fate.counts() && !trials.is_empty() {
            self.games.push(trials);
        }
    }

    /// Divides any treatment whose games of one part were not all played by the same kinds of player.
    fn part_players(&mut self) {
        let players: Vec<_> = self.games.iter().map(|game| cell::players(game)).collect();
        let key = |game: &[Trial]| (game[0].treatment.clone(), game[0].part.clone());
        let mut kinds = BTreeMap::<_, BTreeSet<_>>::new();
        for (game, players) in self.games.iter().zip(&players) {
            kinds.entry(key(game)).or_default().insert(players);
        }
        for (game, players) in self.games.iter_mut().zip(&players) {
            if kinds[&key(game)].len() > 1 {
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
        let (mut cells, mut sizes, mut model) = <(Gathered, Gathered, Gathered)>::default();
        let mut sizes_in = BTreeMap::<Cell, BTreeSet<usize>>::new();
        let (mut described, mut trials) = (Described::default(), 0);
        let sources = groups::sources(&self.games);
        for (&source, game) in sources.iter().zip(&self.games) {
            for part in game.chunk_by(|one, other| one.part == other.part) {
                let size = groups::size(part);
                for listeners in part.chunk_by(|one, other| one.trial == other.trial) {
                    trials += 1;
                    if trials % super::ITEMS_A_STEP == 0 {
                        yield_now().await;
                    }
                    described.add(&listeners[0]);
                    if let Trial { block, model_correct: correct @ Some(_), .. } = listeners[0] {
                        let score = Trial { block, correct, ..Trial::default() };
                        model.add(Cell::of(&listeners[0]), source, &score, true);
                    }
                    for (index, row) in listeners.iter().enumerate() {
                        sizes_in.entry(Cell::of(row)).or_default().insert(size);
                        sizes.add(Cell::of(row).of_size(size), source, row, index == 0);
                        cells.add(Cell::of(row), source, row, index == 0);
                        ensure!(
                            sizes_in.len() <= MOST_CELLS && row.factors.len() <= MOST_FACTORS,
                            "{study} has more than {MOST_CELLS} cells or {MOST_FACTORS} factors; each \
                             column between treatment and part is a factor, so move others to the end"
                        );
                    }
                }
            }
        }
        if sizes_in.values().flatten().all(|&size| size <= 2) {
            (sizes, sizes_in) = Default::default();
        }
        let (parts, (targets, targets_described)) =
            (groups::parts(&self.games), described.targets().await);
        let groups = BTreeSet::from_iter(sources.iter().map(|source| source.group)).len();
        let mut contrasts = Vec::new();
        for part in cells.in_order(&parts).chunk_by(|one, next| one.0.part == next.0.part) {
            contrasts.extend(contrasts::between(part).await);
        }
        let mut attrition =
            Vec::from_iter(self.attrition.into_iter().map(|(cell, of)| InCell { cell, of }));
        attrition.sort_by_key(|row| parts.get(row.cell.part.as_str()));
        Ok(Section {
            study,
            games: self.games.len(),
            trials,
            groups: Some(groups).filter(|&groups| groups < self.games.len()),
            cells: cells.figures(&parts).await,
            model: model.figures(&parts).await,
            sizes: sizes.figures(&parts).await,
            sizes_pool: cell::pooled_by_size(&sizes_in),
            cells_pool_sizes: sizes_in.values().any(|sizes| sizes.len() > 1),
            pooled_columns: doubts::pooled_columns(&self.games).await,
            contrasts,
            attrition,
            attrition_is_inferred: false,
            targets,
            targets_described,
        })
    }
}
