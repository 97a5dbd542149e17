//! A folder of pictures, as people keep one.

use std::{
    collections::HashMap,
    fs, io,
    path::{Path, PathBuf},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
};

use deixis_model::typed::plain;

use super::{Pictures, Pool, named};

const MOST_PICTURES: usize = 20_000;
/// Pixels: several times a place on the board, so that it can be enlarged.
pub const SIDE: u32 = 768;
const MOST_MISTAKES: usize = 20;
/// Each may hold a whole photograph in memory.
const MOST_THREADS: usize = 8;

const ENDINGS: [&str; 7] = ["png", "jpg", "jpeg", "jpe", "jfif", "webp", "svg"];
/// To pass these over, as other files are, would shrink the pool unnoticed.
const OTHER_PICTURES: [&str; 9] =
    ["avif", "bmp", "gif", "heic", "heif", "jxl", "svgz", "tif", "tiff"];

/// What is quick to find is reported before anything is decoded.
pub fn read(pictures: &Pictures, folder: &Path) -> Result<Pool, Vec<String>> {
    let files = list(folder).map_err(|mistake| vec![named(folder, mistake)])?;
    let mut by_id = HashMap::new();
    let ids = Vec::from_iter(files.iter().map(|file| {
        let id = id(file).map_err(|mistake| named(file, mistake))?;
        let Some(other) = by_id.insert(id.to_lowercase(), file) else { return Ok(id) };
        let (other, file) = (other.display(), file.display());
        Err(format!("{other} and {file} both have the id {id}; rename or remove one"))
    }));
    let headers = side_by_side(&files, |file| {
        deixis_imaging::check(&super::read(file)?).map_err(|fault| named(file, fault))
    });
    let ids =
        all(ids.into_iter().zip(headers).map(|(id, header)| id.and_then(|id| header.and(Ok(id)))))?;
    let digests = all(side_by_side(&files, |file| pictures.take(file, SIDE)))?;
    Ok(ids.into_iter().zip(digests).collect())
}

fn list(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let unreadable = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => {
            "does not exist; name a folder of pictures, by its path from the study file".into()
        }
        io::ErrorKind::NotADirectory => {
            "is a file; name the folder that holds the pictures, unpacked".into()
        }
        _ => format!("cannot be read ({error}); check its permissions"),
    };
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let (path, is_hidden) =
            (entry.path(), entry.file_name().to_string_lossy().starts_with('.'));
        if !is_hidden && is_picture(&path) && !path.is_dir() {
            files.push(path);
        }
        if files.len() > MOST_PICTURES {
            return Err(format!(
                "has more than {MOST_PICTURES} pictures; keep those that the study uses"
            ));
        }
    }
    if files.is_empty() {
        return Err("has no PNG, JPEG, WebP or SVG file; put the pictures directly in it, not in folders within it".into());
    }
    files.sort();
    Ok(files)
}

/// A folder within this one whose pictures are passed over.
pub fn nested(folder: &Path) -> Option<PathBuf> {
    let entries = fs::read_dir(folder).ok()?.flatten();
    let shown = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    shown.map(|entry| entry.path()).filter(|path| path.is_dir() && list(path).is_ok()).min()
}

/// By its name, and whether or not its format can be used.
pub fn is_picture(file: &Path) -> bool {
    ends(file, &ENDINGS) || ends(file, &OTHER_PICTURES)
}

fn ends(file: &Path, endings: &[&str]) -> bool {
    let own = file.extension().unwrap_or_default().to_string_lossy();
    endings.iter().any(|ending| own.trim().eq_ignore_ascii_case(ending))
}

/// In the form that a trial list's cells are read in, whichever system wrote the name.
fn id(file: &Path) -> Result<String, &'static str> {
    let stem = file.file_stem().and_then(|stem| stem.to_str());
    match plain(stem.ok_or("has a name that is not UTF-8; rename it")?) {
        _ if ends(file, &OTHER_PICTURES) => Err(
            "is not a PNG, JPEG, WebP or SVG file; save it as one, or move it out of the folder",
        ),
        id if id.is_empty() => Err("has no name before its ending; rename it"),
        id if id.contains(';') => Err("has a ; in its name, which separates ids; rename it"),
        id if id.starts_with('#') => {
            Err("has a name that starts with #, as a colour does; rename it")
        }
        id => Ok(id.into()),
    }
}

fn all<T>(outcomes: impl IntoIterator<Item = Result<T, String>>) -> Result<Vec<T>, Vec<String>> {
    let mut mistakes = Vec::new();
    let good = outcomes.into_iter().filter_map(|one| one.map_err(|bad| mistakes.push(bad)).ok());
    let good = good.collect();
    if mistakes.len() > MOST_MISTAKES {
        let more = mistakes.drain(MOST_MISTAKES..).count();
        mistakes.push(format!("the folder has {more} more such files; mend these and check again"));
    }
    if mistakes.is_empty() { Ok(good) } else { Err(mistakes) }
}

/// The results are in the files' order.
fn side_by_side<T: Send>(files: &[PathBuf], work: impl Fn(&Path) -> T + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let share = || {
        let places = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        Vec::from_iter(places.map_while(|place| Some((place, work(files.get(place)?)))))
    };
    let threads = thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
    let mut done = thread::scope(|scope| {
        let shares = Vec::from_iter((0..threads).map(|_| scope.spawn(share)));
        Vec::from_iter(
            shares.into_iter().flat_map(|share| share.join().expect("it does not panic")),
        )
    });
    done.sort_by_key(|(place, _)| *place);
    done.into_iter().map(|(_, result)| result).collect()
}
