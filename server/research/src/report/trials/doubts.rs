//! Signs that a table's cells are not what its maker meant.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use deixis_model::{trials::Trial, typed::plain};
use tokio::task::yield_now;

use super::cell::Cell;

/// Names that would be one but for their case, width or a full stop. Each pair is given once.
pub fn lookalikes(rows: &[Trial]) -> BTreeSet<[&str; 3]> {
    let (mut firsts, mut pairs) = (HashMap::new(), BTreeSet::new());
    for row in rows {
        let levels = row.factors.iter().map(|(factor, level)| (factor.as_str(), level));
        for (column, name) in levels.chain([("study", &row.study), ("treatment", &row.treatment)]) {
            let key = (column, plain(name).trim_end_matches('.').to_lowercase());
            let first = *firsts.entry(key).or_insert(name);
            if first != name {
                pairs.insert([column, first, name]);
            }
        }
    }
    pairs
}

/// Those own columns that behave as factors do: they never change within a game, and yet differ
/// between the games of a cell.
pub async fn pooled_columns(games: &[Vec<Trial>]) -> Vec<String> {
    let mut values = BTreeMap::<Cell, HashMap<&String, &String>>::new();
    let (mut between, mut within) = (BTreeSet::new(), BTreeSet::new());
    for game in games {
        yield_now().await;
        let in_cell = values.entry(Cell::of(&game[0])).or_default();
        for (name, value) in &game[0].own {
            if *in_cell.entry(name).or_insert(value) != value {
                between.insert(name);
            }
        }
        let pairs = game.iter().flat_map(|row| row.own.iter().zip(&game[0].own));
        within.extend(pairs.filter(|(own, first)| own != first).map(|((name, _), _)| name));
    }
    between.difference(&within).map(|&name| name.clone()).collect()
}
