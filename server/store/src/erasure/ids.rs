//! Platform ids that people have typed.

use deixis_engine::{
    game::GameId,
    player::{Key, Pseudonym},
};
use sqlx::{AnyConnection, query, query_as, query_scalar};

use crate::{Store, mask::Ids};

/// The hash of each one's id if they have withdrawn, and any value that is still held for them.
type IdRow = (Option<String>, Option<i64>, Option<String>);

const IDS_IN_GAME: &str = "
    SELECT CASE WHEN made_at IS NOT NULL THEN identity END, position, value
    FROM tenures JOIN participants ON id = player
    LEFT JOIN withdrawals ON withdrawals.participant = id
    LEFT JOIN platform_ids ON platform_ids.participant = id WHERE game_id = $1";

const WITHDRAWN_NEARBY: &str = "
    SELECT identity, position, value
    FROM tenures AS own JOIN tenures AS other USING (game_id)
    JOIN withdrawals ON withdrawals.participant = other.player
    JOIN participants ON id = other.player
    LEFT JOIN platform_ids ON platform_ids.participant = id WHERE own.player = $1";

/// The text of a participant's games and partners, in which an id may stand: how to find it, and how to rewrite it.
pub(super) const NEARBY_TEXT: [(&str, &str); 4] = [
    (
        "SELECT game_id, text FROM messages JOIN message_texts USING (sent_at, game_id, round, number)
         JOIN tenures USING (game_id) WHERE player = $1",
        "UPDATE message_texts SET text = $3 WHERE text = $2 AND (sent_at, game_id, round, number) IN (
             SELECT sent_at, game_id, round, number FROM messages WHERE game_id = $1)",
    ),
    (
        "SELECT game_id, text FROM reports JOIN tenures USING (game_id) WHERE player = $1",
        "UPDATE reports SET text = $3 WHERE game_id = $1 AND text = $2",
    ),
    (
        "SELECT game_id, reason FROM exclusions JOIN tenures USING (game_id) WHERE player = $1",
        "UPDATE exclusions SET reason = $3 WHERE game_id = $1 AND reason = $2",
    ),
    (
        "SELECT participant, answer FROM tenures AS own JOIN tenures AS other USING (game_id)
         JOIN answers ON participant = other.player WHERE own.player = $1",
        "UPDATE answers SET answer = $3 WHERE participant = $1 AND answer = $2",
    ),
];

/// In the text around a participant, masks whoever has withdrawn of them and their partners.
pub(crate) async fn mask_withdrawn(db: &mut AnyConnection, id: &Pseudonym) -> sqlx::Result<()> {
    let ids = read(db, WITHDRAWN_NEARBY, &id.0).await?;
    for (find, rewrite) in NEARBY_TEXT {
        for (owner, text) in
            query_as::<_, (String, String)>(find).bind(&id.0).fetch_all(&mut *db).await?
        {
            let masked = ids.mask(&text);
            if masked != text {
                query(rewrite).bind(owner).bind(text).bind(masked).execute(&mut *db).await?;
            }
        }
    }
    Ok(())
}

impl Store {
    /// Those of whoever sat in a game.
    pub async fn ids_in(&self, game: &GameId) -> sqlx::Result<Ids> {
        read(&mut *self.pool.acquire().await?, IDS_IN_GAME, &game.0).await
    }
}

async fn read(db: &mut AnyConnection, sql: &'static str, key: &str) -> sqlx::Result<Ids> {
    let mut ids = Ids::default();
    for (erased, position, value) in query_as::<_, IdRow>(sql).bind(key).fetch_all(&mut *db).await?
    {
        if let Some(value) = value {
            ids.add(value, position == Some(0));
        }
        if let Some(identity) = erased {
            let secret =
                query_scalar::<_, String>("SELECT value FROM secrets WHERE name = 'identity'");
            ids.add_erased(identity, Key::new(&secret.fetch_one(&mut *db).await?));
        }
    }
    Ok(ids)
}
