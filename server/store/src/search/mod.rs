//! Finding messages by their words.

mod sieve;

use deixis_engine::game::GameId;
use sqlx::{AssertSqlSafe, query, query_as, query_scalar};

use super::{Ids, Store};
use sieve::Sieve;

/// Few, so that a search gives way to other reads, and stops soon after it is dropped.
const GAMES_A_SEARCH: usize = 32;
/// Reading up to this many is quicker than sifting the texts of every study.
const FEW_GAMES: usize = 200;
/// Keyboards put in their own.
const QUOTES: [char; 9] = ['"', '“', '”', '„', '«', '»', '＂', '「', '」'];

/// Words and quoted phrases, all of which a message must contain, in any order and letter case.
pub struct Search {
    terms: Vec<String>,
    /// As in an export. What is masked cannot be found either.
    masked: bool,
}

pub struct Hit {
    pub game: GameId,
    pub round: i64,
    pub text: String,
}

impl Search {
    /// A phrase that is not closed runs to the end.
    pub fn new(typed: &str, masked: bool) -> Self {
        let mut terms = Vec::new();
        for (number, part) in typed.split(QUOTES).map(plain).enumerate() {
            match number % 2 {
                0 => terms.extend(part.split(' ').map(String::from)),
                _ => terms.push(part),
            }
        }
        terms.retain(|term| !term.is_empty());
        Self { terms, masked }
    }

    /// Not in SQL, as SQLite knows the case of ASCII letters only.
    fn finds(&self, text: &str) -> bool {
        let text = plain(text);
        !text.is_empty() && self.terms.iter().all(|term| text.contains(term))
    }
}

fn plain(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ").to_lowercase()
}

impl Store {
    /// Some of a study's messages that match, from the newest game on, and how many there are in all.
    pub async fn search(
        &self,
        study: &str,
        search: &Search,
        skip: usize,
        most: usize,
    ) -> sqlx::Result<(Vec<Hit>, usize)> {
        let (mut hits, mut total) = (Vec::new(), 0);
        for games in self.games_to_search(study, search).await?.chunks(GAMES_A_SEARCH) {
            let mut found = self.texts_of(games).await?;
            found.retain(|hit| search.finds(&hit.text));
            if search.masked {
                self.mask_hits(&mut found).await?;
                found.retain(|hit| search.finds(&hit.text));
            }
            let passed = skip.saturating_sub(total);
            total += found.len();
            hits.extend(found.into_iter().skip(passed).take(most - hits.len()));
        }
        Ok((hits, total))
    }

    /// Newest first.
    async fn games_to_search(&self, study: &str, search: &Search) -> sqlx::Result<Vec<String>> {
        let beyond_few = query("SELECT 1 FROM game_list WHERE study = $1 LIMIT 1 OFFSET $2");
        let beyond_few = beyond_few.bind(study).bind(FEW_GAMES as i64).fetch_optional(&self.pool);
        let sieve = beyond_few.await?.and_then(|_| Sieve::new(&self.database, &search.terms));
        let (condition, patterns) =
            sieve.map_or_else(Default::default, |Sieve { sql, patterns }| {
                (
                    format!("AND stored_as IN (SELECT game_id FROM message_texts WHERE {sql})"),
                    patterns,
                )
            });
        let sql = format!(
            "SELECT id FROM game_list WHERE study = $1 {condition} ORDER BY created_at DESC, id DESC"
        );
        let games = query_scalar(AssertSqlSafe(sql)).bind(study);
        patterns.iter().fold(games, |games, it| games.bind(it)).fetch_all(&self.pool).await
    }

    async fn mask_hits(&self, hits: &mut [Hit]) -> sqlx::Result<()> {
        let (mut game, mut ids) = (None, Ids::default());
        for hit in hits {
            if game.as_ref() != Some(&hit.game) {
                (game, ids) = (Some(hit.game.clone()), self.ids_in(&hit.game).await?);
            }
            hit.text = ids.mask_all(&hit.text);
        }
        Ok(())
    }

    /// The newest game's first.
    async fn texts_of(&self, games: &[String]) -> sqlx::Result<Vec<Hit>> {
        let list: Vec<_> = (1..=games.len()).map(|number| format!("${number}")).collect();
        // A subquery, so that no planner reads through all the texts to join them.
        let sql = format!(
            "SELECT id, round, (
                 SELECT text FROM message_texts AS texts
                 WHERE (texts.sent_at, texts.game_id, texts.round, texts.number)
                     = (messages.sent_at, messages.game_id, messages.round, messages.number))
             FROM game_list JOIN messages ON game_id = stored_as
             WHERE id IN ({}) ORDER BY created_at DESC, id DESC, round, number",
            list.join(", ")
        );
        let rows = query_as::<_, (String, i64, Option<String>)>(AssertSqlSafe(sql));
        let rows = games.iter().fold(rows, |rows, id| rows.bind(id)).fetch_all(&self.pool).await?;
        let hit = |(game, round, text): (_, _, Option<_>)| {
            Some(Hit { game: GameId(game), round, text: text? })
        };
        Ok(rows.into_iter().filter_map(hit).collect())
    }
}

#[test]
fn quotes_make_a_phrase_whichever_keyboard_typed_them() {
    let finds = |typed| Search::new(typed, false).finds("Not the  DULL green, 暗 绿色");
    for typed in
        ["green dull", r#""dull green" not"#, "“the dull”", "「暗 绿」", r#""the dull"#, r#""""#]
    {
        assert!(finds(typed), "{typed}");
    }
    for typed in [r#""green dull""#, "« not dull »", r#"blue "dull green""#] {
        assert!(!finds(typed), "{typed}");
    }
}
