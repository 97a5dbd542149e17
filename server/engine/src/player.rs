use std::fmt;

use deixis_protocol::PlayerKind;
use hmac::{Hmac, KeyInit, Mac};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Starts the name of a model that holds a seat meant for a person.
pub const STAND_IN: &str = "stand-in:";
/// Starts the name of a chat model.
pub const CHAT: &str = "chat:";

/// Whoever can hold a seat.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    Person(Pseudonym),
    /// Named by its version or, after [`CHAT`], as its endpoint names it.
    Model(String),
    /// An outside program, by the name that the researcher gave it.
    Agent(String),
    /// Says what the trial list holds.
    Recording,
    /// Holds a seat that a group plays on without.
    Nobody,
}

impl Player {
    pub fn kind(&self) -> Option<PlayerKind> {
        match self {
            Self::Person(_) => Some(PlayerKind::Person),
            Self::Model(_) | Self::Agent(_) => Some(PlayerKind::Model),
            Self::Recording => Some(PlayerKind::Recording),
            Self::Nobody => None,
        }
    }

    pub fn is_person(&self) -> bool {
        matches!(self, Self::Person(_))
    }

    pub fn is_chat_model(&self) -> bool {
        matches!(self, Self::Model(name) if name.starts_with(CHAT))
    }

    pub fn kind_name(&self) -> &'static str {
        match self {
            Self::Person(_) => "person",
            Self::Model(_) => "model",
            Self::Agent(_) => "agent",
            Self::Recording => "recording",
            Self::Nobody => "nobody",
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Person(pseudonym) => &pseudonym.0,
            Self::Model(name) | Self::Agent(name) => name,
            Self::Recording | Self::Nobody => self.kind_name(),
        }
    }
}

/// A person's name in the corpus.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Pseudonym(pub String);

impl Pseudonym {
    /// Fifteen digits: the published corpora number their players, and a spreadsheet keeps no more.
    pub fn from_bits(bits: u64) -> Self {
        const LEAST: u64 = 10_u64.pow(14);
        Self((LEAST + bits % (9 * LEAST)).to_string())
    }

    pub fn of(text: &str) -> Self {
        Self::from_bits(
            Sha256::digest(text).iter().take(8).fold(0, |bits, &byte| bits << 8 | u64::from(byte)),
        )
    }
}

impl fmt::Display for Pseudonym {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A secret that a client made up. It is never stored or logged, so it has no `Debug`.
pub struct Token(String);

impl Token {
    /// Takes only what is long enough to be unguessable.
    pub fn new(secret: String) -> Option<Self> {
        (32..=128).contains(&secret.len()).then_some(Self(secret))
    }

    pub fn pseudonym(&self) -> Pseudonym {
        Pseudonym::of(&self.0)
    }

    pub fn digest(&self) -> String {
        digest(&self.0)
    }
}

/// A public stand-in for a secret: 96 bits of its SHA-256.
pub fn digest(secret: &str) -> String {
    hex::encode(&Sha256::digest(secret)[..12])
}

/// Makes hashes that cannot be reversed by trying every short id.
#[derive(Clone)]
pub struct Key(Hmac<Sha256>);

impl Key {
    pub fn new(secret: &str) -> Self {
        Self(Hmac::new_from_slice(secret.as_bytes()).expect("HMAC takes a key of any length"))
    }

    /// What still tells one platform id from another after it is erased.
    pub fn identity(&self, platform_id: &str) -> String {
        self.sign(&platform_id.trim().to_lowercase())
    }

    pub fn sign(&self, text: &str) -> String {
        hex::encode(&self.0.clone().chain_update(text).finalize().into_bytes()[..16])
    }
}
