//! The games of a group that plays several, with changing partners or in parts.

use deixis_engine::game::GameId;
use sqlx::query_scalar;

use super::{Listing, Store};

impl Listing {
    /// Present where its players play several games.
    pub fn group(&self) -> Option<&GameId> {
        self.assignment.as_ref()?.group.as_ref()
    }
}

impl Store {
    /// In order of creation.
    pub async fn listings_in_group(&self, group: &GameId) -> sqlx::Result<Vec<Listing>> {
        let sql = "SELECT id FROM study_games JOIN games ON id = game_id WHERE group_id = $1
                   ORDER BY created_at, id";
        let mut listings = Vec::new();
        for id in query_scalar(sql).bind(&group.0).fetch_all(&self.pool).await? {
            listings.extend(self.listing(&GameId(id)).await?);
        }
        Ok(listings)
    }
}
