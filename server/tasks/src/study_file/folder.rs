//! The one way from a path in a study file to a file.

use std::{
    collections::BTreeSet,
    io,
    path::{Component, Path, PathBuf},
    sync::{Mutex, MutexGuard},
};

use deixis_engine::names::PILOT;

/// Where a text's paths start from.
#[derive(Clone, Copy)]
pub struct Folder<'a> {
    pub path: &'a Path,
    /// A file that the host serves has none.
    pub bounds: Option<&'a Bounds>,
}

/// All that an uploaded study may name. Its folder holds no links, so a path's words say where it leads.
pub struct Bounds {
    root: PathBuf,
    /// Those whose games it may take as examples; absent for any.
    studies: Option<BTreeSet<String>>,
    named: Mutex<BTreeSet<PathBuf>>,
}

impl<'a> Folder<'a> {
    pub fn at(path: &'a Path) -> Self {
        Self { path, bounds: None }
    }

    /// It need not exist.
    pub fn find(self, name: &str) -> io::Result<PathBuf> {
        let path = self.path.join(name);
        if let Some(bounds) = self.bounds {
            let inside = path.strip_prefix(&bounds.root).ok().and_then(without_dots);
            let inside = inside.filter(|_| Path::new(name).is_relative());
            let outside = || io::Error::other("it is outside the study's own files");
            let inside = inside.ok_or_else(outside)?;
            bounds.lock().insert(inside);
        }
        Ok(path)
    }

    pub fn may_read_study(self, id: &str) -> bool {
        let allowed = self.bounds.and_then(|bounds| bounds.studies.as_ref());
        allowed.is_none_or(|studies| studies.contains(id.trim_end_matches(PILOT)))
    }
}

impl Bounds {
    pub fn new(root: &Path, studies: Option<BTreeSet<String>>) -> Self {
        Self { root: root.into(), studies, named: Mutex::default() }
    }

    /// Each path that has been looked for, from the root.
    pub fn named(&self) -> BTreeSet<PathBuf> {
        self.lock().clone()
    }

    fn lock(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        self.named.lock().expect("nothing panics under this lock")
    }
}

/// `None` if it ever climbs above its start.
fn without_dots(path: &Path) -> Option<PathBuf> {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => plain.push(name),
            Component::CurDir => {}
            Component::ParentDir if plain.pop() => {}
            _ => return None,
        }
    }
    Some(plain)
}
