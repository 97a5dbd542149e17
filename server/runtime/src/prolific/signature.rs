//! The token in a signed link: an RS256 JWT. The JWT crates would bring a second cryptography library.

use std::{collections::BTreeMap, time::Duration};

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use deixis_engine::time::{MINUTE, Millis, SECOND};
use reqwest::Method;
use ring::signature::{RSA_PKCS1_2048_8192_SHA256, RsaPublicKeyComponents};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;
use tokio::time::{Instant, timeout};

use super::{Fault, Prolific, request::read};
use crate::clock;

const ISSUER: &str = "https://www.prolific.com";
const KEYS: &str = "/.well-known/study/jwks.json";
/// For clocks that differ.
const LEEWAY: Millis = MINUTE;
const FRESH_FOR: Duration = Duration::from_secs(3600);
/// So that made-up tokens cannot turn this server on Prolific.
const BETWEEN_FETCHES: Duration = Duration::from_secs(5);
/// Arrivals wait for it.
const PATIENCE: Duration = Duration::from_secs(8);

#[derive(Default)]
pub struct Keys {
    known: Vec<PublicKey>,
    asked_at: Option<Instant>,
    was_answered: bool,
}

#[derive(Clone, Deserialize)]
struct PublicKey {
    kid: String,
    n: String,
    e: String,
}

#[derive(Deserialize)]
struct Header {
    alg: String,
    kid: String,
}

#[derive(Deserialize)]
pub struct Claims {
    iss: String,
    exp: f64,
    aud: Value,
    prolific: BTreeMap<String, Value>,
}

impl Claims {
    /// The addresses that it is meant for.
    pub fn audience(&self) -> impl Iterator<Item = &str> {
        self.aud.as_array().into_iter().flatten().chain([&self.aud]).filter_map(Value::as_str)
    }

    /// A parameter of the link, or `workspace_id`.
    pub fn value(&self, name: &str) -> Option<&str> {
        self.prolific.get(name)?.as_str()
    }
}

impl Prolific {
    /// Nothing, unless Prolific has signed it and it has not expired. An error if there is no telling.
    pub async fn verify(&self, token: &str) -> Result<Option<Claims>, Fault> {
        let [header, claims, signature] = token.split('.').collect::<Vec<_>>()[..] else {
            return Ok(None);
        };
        let signed = &token[..header.len() + 1 + claims.len()];
        let header = json::<Header>(header).filter(|header| header.alg == "RS256");
        let Some(header) = header else { return Ok(None) };
        let key = self.key(&header.kid).await?;
        let is_signed = key.and_then(|key| key.verify(signed, signature)).is_some();
        let holds = |claims: &Claims| {
            claims.iss == ISSUER && ((clock::now() - LEEWAY) / SECOND) as f64 <= claims.exp
        };
        Ok(json(claims).filter(|claims| is_signed && holds(claims)))
    }

    /// The keys that it last gave still serve while Prolific cannot be asked.
    async fn key(&self, id: &str) -> Result<Option<PublicKey>, Fault> {
        let mut keys = self.keys.lock().await;
        let find = |keys: &Keys| keys.known.iter().find(|key| key.kid == id).cloned();
        let rest = if find(&keys).is_some() { FRESH_FOR } else { BETWEEN_FETCHES };
        if keys.asked_at.is_none_or(|at| at.elapsed() > rest) {
            let url = self.origin.join(KEYS).expect("it is a path");
            let answer = timeout(PATIENCE, self.send(Method::GET, url, None)).await;
            let fresh = answer.ok().and_then(|answer| read(answer.ok()?["keys"].clone()).ok());
            (keys.asked_at, keys.was_answered) = (Some(Instant::now()), fresh.is_some());
            match fresh {
                Some(fresh) => keys.known = fresh,
                None => tracing::warn!(
                    "Prolific did not give the keys by which signed links are checked"
                ),
            }
        }
        match find(&keys) {
            None if !keys.was_answered => Err(Fault::Unreached("for its keys".into())),
            key => Ok(key),
        }
    }
}

impl PublicKey {
    fn verify(&self, signed: &str, signature: &str) -> Option<()> {
        let (n, e) = (bytes(&self.n)?, bytes(&self.e)?);
        // Some writers put a zero before the modulus.
        let key = RsaPublicKeyComponents { n: n.strip_prefix(&[0]).unwrap_or(&n), e: &e[..] };
        key.verify(&RSA_PKCS1_2048_8192_SHA256, signed.as_bytes(), &bytes(signature)?).ok()
    }
}

fn bytes(part: &str) -> Option<Vec<u8>> {
    BASE64_URL_SAFE_NO_PAD.decode(part.trim_end_matches('=')).ok()
}

fn json<T: DeserializeOwned>(part: &str) -> Option<T> {
    serde_json::from_slice(&bytes(part)?).ok()
}
