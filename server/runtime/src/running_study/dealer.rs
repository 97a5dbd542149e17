use deixis_engine::intake::{CellGame, Completions};
use deixis_store::Store;
use deixis_tasks::{Dealer, Listed, Study, with_design};

/// A dealer that has been shown the study's stored games, if its task wants that.
/// What an excluded game was dealt is wanted again.
pub async fn dealer(study: &Study, stored: &Completions, store: &Store) -> sqlx::Result<Dealer> {
    with_design!(&study.task, T, design => remembering::<T>(design, &study.id, stored, store).await)
}

async fn remembering<T: Listed>(
    design: &T::Design,
    study: &str,
    stored: &Completions,
    store: &Store,
) -> sqlx::Result<Dealer> {
    let mut dealer = Dealer::default();
    let Some(mut memory) = T::memory(design) else { return Ok(dealer) };
    let excluded = CellGame::excluded(&stored.games);
    for listing in store.listings_of(study).await? {
        if T::NAMES.contains(&&*listing.task) && !excluded.contains(&listing.id) {
            T::remember(&mut memory, store.game(&listing.id).await?);
        }
    }
    *T::memory_in(&mut dealer) = memory;
    Ok(dealer)
}
