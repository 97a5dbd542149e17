//! Pictures, as they are served. A player's page knows one only by its digest, never by its id.

mod figures;
mod folder;
mod shelf;
mod text;

use std::{
    collections::{BTreeMap, HashMap},
    fs, io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard},
};

use deixis_imaging::{Fault, MOST_BYTES};
pub use deixis_imaging::{Picture, SVG};
pub use figures::{figure, figures};
pub use folder::{is_picture, nested};
use sha2::{Digest as _, Sha256};
use shelf::Shelf;

use crate::study_file::Folder;

/// The SHA-256 of the bytes as served, in hex.
pub type Digest = String;
/// By id: a file's name less its ending.
pub type Pool = BTreeMap<String, Digest>;
/// What each file became, by a digest of the file and of the size that it was scaled to.
pub type Sources = HashMap<Digest, Digest>;

const PATH: &str = "/pictures/";

pub fn address(digest: &str) -> String {
    format!("{PATH}{digest}")
}

pub fn is_digest(text: &str) -> bool {
    text.len() == 64 && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}

pub(crate) fn is_address(text: &str) -> bool {
    text.strip_prefix(PATH).is_some_and(is_digest)
}

/// All that one study file names, as they will be served.
#[derive(Default)]
pub struct Pictures {
    stored: Sources,
    folders: Mutex<HashMap<PathBuf, Result<Pool, Vec<String>>>>,
    shelf: Mutex<Shelf>,
}

impl Pictures {
    /// A file that is `stored` is not decoded again. So a restart is quick, and a newer encoder
    /// does not change a running study's pictures.
    pub fn beside(stored: Sources) -> Self {
        Self { stored, ..Self::default() }
    }

    /// Each mistake is a sentence that names the file and its cure. A folder is read only once.
    pub fn folder(&self, path: &Path) -> Result<Pool, Vec<String>> {
        let key = path.canonicalize().unwrap_or(path.into());
        lock(&self.folders).entry(key).or_insert_with(|| folder::read(self, path)).clone()
    }

    /// Markdown, with the pictures that it names by paths from `folder` taken in, and their
    /// addresses put in place. Text with none comes back unchanged.
    pub fn text(&self, markdown: &str, folder: Folder) -> Result<String, Vec<String>> {
        text::read(self, markdown, folder)
    }

    /// Those that are not stored yet, each after its source and its digest.
    pub fn into_new(self) -> impl Iterator<Item = io::Result<(Digest, Digest, Picture)>> + Send {
        self.shelf.into_inner().expect("nothing panics under this lock").empty()
    }

    fn take(&self, path: &Path, side: u32) -> Result<Digest, String> {
        let file = read(path)?;
        let source = source(&digest(&file), side);
        let known = self.stored.get(&source).cloned();
        if let Some(digest) = known.or_else(|| lock(&self.shelf).made_from(&source)) {
            return Ok(digest);
        }
        let picture = deixis_imaging::prepare(&file, side).map_err(|fault| named(path, fault))?;
        let digest = digest(&picture.bytes);
        lock(&self.shelf).put(source, digest.clone(), picture).map_err(|error| {
            named(path, format!("cannot be set aside ({error}); make room in TMPDIR"))
        })?;
        Ok(digest)
    }
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    let unreadable = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => named(path, "does not exist; check its name and letter case"),
        _ => named(path, format!("cannot be read ({error}); check its permissions")),
    };
    match fs::metadata(path).map_err(unreadable)? {
        found if !found.is_file() => Err(named(path, "is not a file; name a picture")),
        found if found.len() > MOST_BYTES => Err(named(path, Fault::Bytes)),
        _ => fs::read(path).map_err(unreadable),
    }
}

fn named(path: &Path, fault: impl std::fmt::Display) -> String {
    format!("{} {fault}", path.display())
}

/// The keys of [`Sources`] that the file with this digest can have.
pub fn sources_of(file: &str) -> [Digest; 2] {
    [folder::SIDE, text::SIDE].map(|side| source(file, side))
}

fn source(file: &str, side: u32) -> Digest {
    digest(format!("{side} {file}").as_bytes())
}

pub fn digest(bytes: &[u8]) -> Digest {
    hex::encode(Sha256::digest(bytes))
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("nothing panics under this lock")
}
