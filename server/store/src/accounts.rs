//! The people who use the dashboard, and their sessions.

use std::collections::BTreeSet;

use deixis_engine::{names::to_name, time::Time};
use serde::{Deserialize, Serialize};
use sqlx::{AnyConnection, AssertSqlSafe, Row, query, query_scalar};

use super::{Store, from_name};

/// Stands among an account's studies for all of them, later ones too. No study can have this id.
pub const EVERY_STUDY: &str = "*";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Owner,
    Researcher,
    Viewer,
}

#[derive(Clone)]
pub struct Account {
    pub id: String,
    pub name: String,
    pub role: Role,
    pub studies: BTreeSet<String>,
    /// A hash, once they have chosen one.
    pub password: Option<String>,
    /// The digest of their link for choosing a password, and when that expires.
    pub link: Option<(String, Time)>,
}

pub enum AccountWrite {
    /// Adds or changes an account, and leaves it with no studies.
    Save {
        id: String,
        name: String,
        role: Role,
    },
    Grant {
        id: String,
        study: String,
    },
    /// Takes the place of any earlier link.
    Link {
        id: String,
        digest: String,
        expires_at: Time,
    },
    /// Spends the link and ends every session. It does nothing unless `proof` is still the
    /// digest of their link, or the hash of their password.
    Password {
        id: String,
        proof: String,
        hash: String,
    },
    Remove {
        id: String,
    },
    /// `account` is an id with the hash that was checked. If that has changed since, no session opens.
    SignIn {
        digest: String,
        account: Option<(String, String)>,
        expires_at: Time,
    },
    SignOut {
        digest: String,
    },
    ForgetExpired(Time),
}

impl AccountWrite {
    pub(super) async fn execute(&self, db: &mut AnyConnection) -> sqlx::Result<()> {
        let statement = match self {
            Self::Save { id, name, role } => {
                let sql = "INSERT INTO accounts (id, name, login, role) VALUES ($1, $2, $3, $4)
                           ON CONFLICT (id) DO UPDATE
                           SET name = excluded.name, login = excluded.login, role = excluded.role";
                let save = query(sql).bind(id).bind(name).bind(name.to_lowercase());
                save.bind(to_name(role)).execute(&mut *db).await?;
                query("DELETE FROM grants WHERE account = $1").bind(id)
            }
            Self::Grant { id, study } => {
                let sql =
                    "INSERT INTO grants (account, study) VALUES ($1, $2) ON CONFLICT DO NOTHING";
                query(sql).bind(id).bind(study)
            }
            Self::Link { id, digest, expires_at } => {
                let sql = "UPDATE accounts SET link = $2, link_expires_at = $3 WHERE id = $1";
                query(sql).bind(id).bind(digest).bind(expires_at)
            }
            Self::Password { id, proof, hash } => {
                let sql = "UPDATE accounts SET password = $3, link = NULL, link_expires_at = NULL
                           WHERE id = $1 AND $2 IN (link, password)";
                let changed = query(sql).bind(id).bind(proof).bind(hash).execute(&mut *db).await?;
                if changed.rows_affected() == 0 {
                    return Ok(());
                }
                query("DELETE FROM sessions WHERE account = $1").bind(id)
            }
            Self::Remove { id } => query("DELETE FROM accounts WHERE id = $1").bind(id),
            Self::SignIn { digest, account: Some((id, hash)), expires_at } => {
                let sql = "INSERT INTO sessions (digest, account, expires_at)
                           SELECT $1, id, $2 FROM accounts WHERE id = $3 AND password = $4";
                query(sql).bind(digest).bind(expires_at).bind(id).bind(hash)
            }
            Self::SignIn { digest, account: None, expires_at } => {
                let sql = "INSERT INTO sessions (digest, expires_at) VALUES ($1, $2)";
                query(sql).bind(digest).bind(expires_at)
            }
            Self::SignOut { digest } => {
                query("DELETE FROM sessions WHERE digest = $1").bind(digest)
            }
            Self::ForgetExpired(now) => {
                query("DELETE FROM sessions WHERE expires_at <= $1").bind(now)
            }
        };
        statement.execute(db).await.map(drop)
    }
}

impl Store {
    /// In order of name.
    pub async fn accounts(&self) -> sqlx::Result<Vec<Account>> {
        self.accounts_where("id <> $1", "").await
    }

    pub async fn account(&self, id: &str) -> sqlx::Result<Option<Account>> {
        Ok(self.accounts_where("id = $1", id).await?.pop())
    }

    /// In any letter case.
    pub async fn account_named(&self, name: &str) -> sqlx::Result<Option<Account>> {
        Ok(self.accounts_where("login = $1", &name.to_lowercase()).await?.pop())
    }

    pub async fn account_linked(&self, digest: &str, now: Time) -> sqlx::Result<Option<Account>> {
        let found = self.accounts_where("link = $1", digest).await?.pop();
        Ok(found.filter(|account| account.link.as_ref().is_some_and(|&(_, end)| now < end)))
    }

    /// The open session under either digest, with its account's id if it has one.
    pub async fn session(
        &self,
        [one, other]: [String; 2],
        now: Time,
    ) -> sqlx::Result<Option<Option<String>>> {
        let sql = "SELECT account FROM sessions WHERE digest IN ($1, $2) AND expires_at > $3";
        query_scalar(sql).bind(one).bind(other).bind(now).fetch_optional(&self.pool).await
    }

    async fn accounts_where(&self, test: &'static str, value: &str) -> sqlx::Result<Vec<Account>> {
        let sql = format!(
            "SELECT id, name, role, password, link, link_expires_at, study
             FROM accounts LEFT JOIN grants ON account = id WHERE {test} ORDER BY login"
        );
        let mut accounts: Vec<Account> = Vec::new();
        for row in query(AssertSqlSafe(sql)).bind(value).fetch_all(&self.pool).await? {
            let (id, study): (String, Option<String>) = (row.try_get("id")?, row.try_get("study")?);
            match accounts.last_mut().filter(|last| last.id == id) {
                Some(account) => account.studies.extend(study),
                None => accounts.push(Account {
                    id,
                    name: row.try_get("name")?,
                    role: from_name(&row.try_get::<String, _>("role")?)?,
                    studies: study.into_iter().collect(),
                    password: row.try_get("password")?,
                    link: Option::zip(row.try_get("link")?, row.try_get("link_expires_at")?),
                }),
            }
        }
        Ok(accounts)
    }
}
