//! Passwords, hashed with Argon2id at the library's recommended cost.

use anyhow::anyhow;
use argon2::{Argon2, PasswordHasher, PasswordVerifier};
use tokio::{sync::Mutex, task::spawn_blocking};

pub const SHORTEST: usize = 12;
const LONGEST: usize = 1000;

/// Each takes 19 MiB and a whole core, which the games need.
static ONE_AT_A_TIME: Mutex<()> = Mutex::const_new(());

/// What is wrong with a new password, typed twice.
pub fn fault(password: &str, again: &str) -> Option<&'static str> {
    match password.chars().count() {
        ..SHORTEST => Some("A password has at least 12 characters. A few words will do."),
        length if length > LONGEST => Some("A password has at most 1,000 characters."),
        _ => (password != again).then_some("The two passwords differ. Type them again."),
    }
}

pub async fn hash(password: String) -> anyhow::Result<String> {
    let salt: [u8; 16] = rand::random();
    let _turn = ONE_AT_A_TIME.lock().await;
    let hashing = move || Argon2::default().hash_password_with_salt(password.as_bytes(), &salt);
    let hash = spawn_blocking(hashing).await?;
    Ok(hash.map_err(|error| anyhow!("could not hash a password: {error}"))?.to_string())
}

/// With nothing `stored` it takes as long, so that its time does not tell who has an account.
pub async fn matches(password: String, stored: Option<String>) -> anyhow::Result<bool> {
    let Some(stored) = stored else { return hash(password).await.map(|_| false) };
    let _turn = ONE_AT_A_TIME.lock().await;
    let checking = move || Argon2::default().verify_password(password.as_bytes(), stored.as_str());
    Ok(spawn_blocking(checking).await?.is_ok())
}
