//! Referents as PNG, for programs.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard},
};

use anyhow::Context;
use deixis_protocol::Referent;
use deixis_store::Store;
use deixis_tasks::pictures::{address, figure};
use tokio::{sync::Semaphore, task::spawn_blocking};

/// Pixels. Services charge by the area, and a page shows a referent smaller still.
const SIDE: u32 = 512;
const MOST_HELD_BYTES: usize = 32 << 20;

/// By address or colour. Every round asks for the same few.
static RECENT: Mutex<BTreeMap<String, Arc<[u8]>>> = Mutex::new(BTreeMap::new());
/// Drawing never takes more than one core from the games.
static EASEL: Semaphore = Semaphore::const_new(1);

/// `None` if there is no such picture.
pub async fn png(store: &Store, referent: &Referent) -> anyhow::Result<Option<Arc<[u8]>>> {
    let (Referent::Picture(name) | Referent::Color(name)) = referent;
    if let Some(png) = recent().get(name) {
        return Ok(Some(png.clone()));
    }
    let _turn = EASEL.acquire().await?;
    let drawn = match referent {
        Referent::Color(hex) => {
            let rgb = u32::from_str_radix(hex.trim_start_matches('#'), 16);
            let [_, rgb @ ..] = rgb.context("it is not a colour")?.to_be_bytes();
            spawn_blocking(move || deixis_imaging::swatch(rgb))
        }
        Referent::Picture(path) => {
            let digest = path.trim_start_matches(&address(""));
            let served = match figure(digest) {
                Some(svg) => Some(svg.into()),
                None => store.picture(digest).await?.map(|(_, bytes)| bytes),
            };
            let Some(served) = served else { return Ok(None) };
            spawn_blocking(move || deixis_imaging::flatten(&served, SIDE))
        }
    };
    let png = Arc::<[u8]>::from(drawn.await??);
    let mut recent = recent();
    if recent.values().map(|png| png.len()).sum::<usize>() > MOST_HELD_BYTES {
        recent.clear();
    }
    recent.insert(name.clone(), png.clone());
    Ok(Some(png))
}

fn recent() -> MutexGuard<'static, BTreeMap<String, Arc<[u8]>>> {
    RECENT.lock().expect("nothing panics under this lock")
}
