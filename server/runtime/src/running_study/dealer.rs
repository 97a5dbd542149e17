use deixis_store::Store;
use deixis_tasks::{Dealer, Listed, Study, with_design};

/// A dealer that has been shown the study's stored games, if its task wants that.
pub async fn dealer(study: &Study, store: &Store) -> sqlx::Result<Dealer> {
    with_design!(&study.task, T, design => remembering::<T>(design, &study.id, store).await)
}

async fn remembering<T: Listed>(
    design: &T::Design,
    study: &str,
    store: &Store,
) -> sqlx::Result<Dealer> {
    let mut dealer = Dealer::default();
    let Some(mut memory) = T::memory(design) else { return Ok(dealer) };
    for listing in store.listings_of(study).await? {
        if listing.task == T::NAME && listing.exclusion.is_none() {
            T::remember(&mut memory, store.game(&listing.id).await?);
        }
    }
    *T::memory_in(&mut dealer) = memory;
    Ok(dealer)
}
