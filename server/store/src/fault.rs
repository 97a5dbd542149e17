//! Says what is really wrong when a database fails.

use std::{fmt::Display, io};

use anyhow::anyhow;

const FULL: &str = "the disk is full, so free some space";
const DISK: &str = "the disk is full or failing, so check it";
const DAMAGED: &str = "the database is damaged, so restore it from a backup";
const NOT_A_DATABASE: &str =
    "the file is damaged or is no database, so restore it from a backup or give --database another";
const MEMORY: &str = "there is not enough memory, so free some or raise the limit";
const LOCKED: &str = "another program has locked the database, so let it finish";
const CROWDED: &str = "the database takes no more connections, so raise its limit";

#[derive(Debug, thiserror::Error)]
#[error(
    "the database is from a newer version of Deixis, and was left untouched; upgrade, or give --database another"
)]
pub struct Newer;

/// Damage that SQLite itself raised no error for.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Damaged(pub String);

/// One line: what `failed`, the cause and its cure. `otherwise` is the cure for an ordinary cause.
pub fn explain(failed: impl Display, error: anyhow::Error, otherwise: &str) -> anyhow::Error {
    if error.is::<Newer>() {
        return error;
    }
    let cure = error.chain().find_map(cure).unwrap_or(otherwise);
    anyhow!("{failed} ({}); {cure}", error.root_cause())
}

fn cure(cause: &(dyn std::error::Error + 'static)) -> Option<&'static str> {
    if cause.is::<Damaged>() {
        return Some(DAMAGED);
    }
    if let Some(error) = cause.downcast_ref::<io::Error>() {
        use io::ErrorKind::*;
        return match error.kind() {
            StorageFull | QuotaExceeded | FileTooLarge => Some(FULL),
            // The second is how a thread fails to start.
            OutOfMemory | WouldBlock => Some(MEMORY),
            _ => None,
        };
    }
    match Code::of(cause.downcast_ref()?)? {
        Code::Postgres(code) => match code.as_str() {
            "53100" => Some(FULL),
            "53200" => Some(MEMORY),
            "53300" => Some(CROWDED),
            "58030" => Some(DISK),
            "XX001" | "XX002" => Some(DAMAGED),
            _ => None,
        },
        Code::Sqlite(code) => match code {
            sqlite::BUSY => Some(LOCKED),
            sqlite::NOMEM => Some(MEMORY),
            sqlite::IOERR => Some(DISK),
            sqlite::CORRUPT => Some(DAMAGED),
            sqlite::FULL => Some(FULL),
            sqlite::NOTADB => Some(NOT_A_DATABASE),
            _ => None,
        },
    }
}

/// Whether the database refused these values in particular, and would still take others.
pub fn is_about_the_values(error: &sqlx::Error) -> bool {
    match Code::of(error) {
        // The classes for bad data, broken constraints and values past a limit.
        Some(Code::Postgres(code)) => ["22", "23", "54"].contains(&&code[..2]),
        Some(Code::Sqlite(code)) => code == sqlite::CONSTRAINT,
        None => false,
    }
}

enum Code {
    Postgres(String),
    /// The primary code, which is the low byte of the extended one.
    Sqlite(u8),
}

impl Code {
    fn of(error: &sqlx::Error) -> Option<Self> {
        let code = error.as_database_error()?.code()?;
        match code.len() {
            5 => Some(Self::Postgres(code.into())),
            _ => Some(Self::Sqlite(code.parse::<u32>().ok()? as u8)),
        }
    }
}

mod sqlite {
    pub const BUSY: u8 = 5;
    pub const NOMEM: u8 = 7;
    pub const IOERR: u8 = 10;
    pub const CORRUPT: u8 = 11;
    pub const FULL: u8 = 13;
    pub const CONSTRAINT: u8 = 19;
    pub const NOTADB: u8 = 26;
}
