//! Platform ids that people have typed.

use deixis_engine::{
    game::GameId,
    player::{Key, Pseudonym},
};
use sqlx::{AnyConnection, query, query_as, query_scalar};

use crate::{Store, mask::Ids};

/// The hash of each one's id if they have withdrawn, and any value that is still held for them.
type IdRow = (Option<String>, Option<i64>, Option<String>);

/// A query in which `near` is some games, with the other games of their groups. What is said to one
/// partner can be passed on to the next.
macro_rules! near {
    (game, $query:literal) => {
        near!("SELECT id AS game_id FROM games WHERE id = $1", $query)
    };
    (player, $query:literal) => {
        near!("SELECT game_id FROM tenures WHERE player = $1", $query)
    };
    ($own:literal, $query:literal) => {
        concat!(
            "WITH own AS (",
            $own,
            "), near AS (
                 SELECT game_id FROM own UNION
                 SELECT other.game_id FROM own JOIN study_games AS its USING (game_id)
                 JOIN study_games AS other ON other.group_id = its.group_id) ",
            $query
        )
    };
}

const IDS_IN_GAME: &str = near!(
    game,
    "SELECT CASE WHEN made_at IS NOT NULL THEN identity END, position, value FROM participants
     LEFT JOIN withdrawals ON withdrawals.participant = id
     LEFT JOIN platform_ids ON platform_ids.participant = id
     WHERE id IN (SELECT player FROM tenures WHERE game_id IN (SELECT game_id FROM near))"
);

const WITHDRAWN_NEARBY: &str = near!(
    player,
    "SELECT identity, position, value FROM participants
     JOIN withdrawals ON withdrawals.participant = id
     LEFT JOIN platform_ids ON platform_ids.participant = id
     WHERE id IN (SELECT player FROM tenures WHERE game_id IN (SELECT game_id FROM near))"
);

/// The text of a participant's games and partners, in which an id may stand: how to find it, and how to rewrite it.
pub(super) const NEARBY_TEXT: [(&str, &str); 4] = [
    (
        near!(
            player,
            "SELECT game_id, text FROM messages JOIN message_texts USING (sent_at, game_id, round, number)
             WHERE game_id IN (SELECT game_id FROM near)"
        ),
        "UPDATE message_texts SET text = $3 WHERE text = $2 AND (sent_at, game_id, round, number) IN (
             SELECT sent_at, game_id, round, number FROM messages WHERE game_id = $1)",
    ),
    (
        near!(player, "SELECT game_id, text FROM reports WHERE game_id IN (SELECT game_id FROM near)"),
        "UPDATE reports SET text = $3 WHERE game_id = $1 AND text = $2",
    ),
    (
        near!(player, "SELECT game_id, reason FROM exclusions WHERE game_id IN (SELECT game_id FROM near)"),
        "UPDATE exclusions SET reason = $3 WHERE game_id = $1 AND reason = $2",
    ),
    (
        near!(
            player,
            "SELECT participant, answer FROM answers WHERE participant IN (
                 SELECT player FROM tenures WHERE game_id IN (SELECT game_id FROM near))"
        ),
        "UPDATE answers SET answer = $3 WHERE participant = $1 AND answer = $2",
    ),
];

/// In the text around a participant, masks whoever has withdrawn of them and their partners.
pub(crate) async fn mask_withdrawn(db: &mut AnyConnection, id: &Pseudonym) -> sqlx::Result<()> {
    mask_nearby(db, id, WITHDRAWN_NEARBY).await
}

/// The same for their own ids, which an export could not know once they are erased.
pub(super) async fn mask_own(db: &mut AnyConnection, id: &Pseudonym) -> sqlx::Result<()> {
    let own = "SELECT CAST(NULL AS TEXT), position, value FROM platform_ids WHERE participant = $1";
    mask_nearby(db, id, own).await
}

async fn mask_nearby(
    db: &mut AnyConnection,
    id: &Pseudonym,
    whose: &'static str,
) -> sqlx::Result<()> {
    let ids = read(db, whose, &id.0).await?;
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
    /// Those of whoever sat in a game, or in another of its group's.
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
