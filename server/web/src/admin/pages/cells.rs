//! The table of a study's cells, and what has come of their games.

use std::collections::{BTreeMap, HashMap, HashSet};

use deixis_engine::{
    intake::{CellGame, Standing},
    study::Treatment,
};

use super::*;

const COLUMNS: [(Standing, &str); 5] = [
    (Standing::Finished, "Finished"),
    (Standing::InPlay, "In play"),
    (Standing::Lost, "Lost"),
    (Standing::Excluded, "Excluded"),
    (Standing::StoodIn, "With a stand-in"),
];

pub async fn cells(admin: &Admin, study: &str) -> Result<Markup, Problem> {
    let mut games = admin.store.cell_games(study).await?;
    games.retain(CellGame::is_counted);
    let mut counts = HashMap::<_, usize>::new();
    games.iter().for_each(|game| *counts.entry((&*game.cell, game.standing)).or_default() += 1);
    let cells = listed(admin, study, counts.keys().map(|&(cell, _)| cell).collect()).await?;

    let mut factors = Vec::new();
    for (factor, _) in cells.iter().flat_map(Treatment::levels) {
        if !factors.contains(&factor.as_str()) {
            factors.push(factor.as_str());
        }
    }
    let has_stand_ins = games.iter().any(|game| game.standing == Standing::StoodIn);
    let columns = &COLUMNS[..COLUMNS.len() - usize::from(!has_stand_ins)];
    let names = columns.iter().map(|&(_, name)| name);
    let header: Vec<_> = ["Treatment"].into_iter().chain(factors.clone()).chain(names).collect();
    let rows = cells.iter().map(|cell| {
        let levels = factors.iter().map(|factor| {
            let level = cell.levels().iter().find(|(of, _)| of == factor);
            text(level.map_or("–", |(_, level)| level))
        });
        let games = columns
            .iter()
            .map(|&(standing, _)| text(counts.get(&(&*cell.name, standing)).unwrap_or(&0)));
        [text(cell.base_name())].into_iter().chain(levels).chain(games).collect()
    });
    let has_schedules = cells.iter().any(|cell| !cell.schedule.is_empty());
    let unit = if has_schedules { "groups, with all their games" } else { "games" };
    let remark = &format!(
        "Each figure counts {unit}. Only those finished or in play fill a cell; any other is played again. A withdrawal excludes its games, and so does a missed catch item."
    );
    Ok(section("Cells", joined([table(&header, rows, "None."), note(remark)])))
}

/// The file's cells, then those of earlier versions that have been played.
async fn listed(
    admin: &Admin,
    study: &str,
    mut played: HashSet<&str>,
) -> sqlx::Result<Vec<Treatment>> {
    let served = admin.studies.get(study);
    let mut cells = served.map_or(Vec::new(), |served| served.study.treatments.clone());
    cells.iter().for_each(|cell| _ = played.remove(&*cell.name));
    // A version can be large, and this page is made every second.
    if !played.is_empty() {
        let versions = BTreeMap::from_iter(admin.store.versions(study).await?);
        let stored = versions.values().flat_map(|terms| &terms.treatments);
        cells.extend(stored.filter(|cell| played.remove(&*cell.name)).cloned());
    }
    Ok(cells)
}
