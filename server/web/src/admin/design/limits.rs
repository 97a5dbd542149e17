//! How much a study may hold. `docs/studies.md` lists these.

use deixis_runtime::studies::STUDY_FILE;
use deixis_store::Revision;

use super::paths;

pub const FILES: usize = 5000;
pub const FILE_BYTES: u64 = 32 << 20;
/// Of a revision's files, and so of an upload, packed or unpacked.
pub const BYTES: u64 = 256 << 20;
/// With those of its earlier revisions.
pub const STORED_BYTES: u64 = 1 << 30;
/// The study file has to fit a form, and be quick to compare.
const TEXT_BYTES: usize = 256 << 10;
const TEXT_LINES: usize = 5000;

pub fn check(Revision { text, files, .. }: &Revision) -> Result<(), String> {
    check_text(text)?;
    check_sizes(files.iter().map(|(path, file)| (path.as_str(), file.size)))?;
    paths::check_apart(files.keys().map(String::as_str).chain([STUDY_FILE]))
}

pub fn check_text(text: &str) -> Result<(), String> {
    if text.len() > TEXT_BYTES || text.lines().count() > TEXT_LINES || text.contains('\0') {
        return Err(format!(
            "The study’s text can have {} KiB and {TEXT_LINES} lines, and no NUL character. Upload long lists and texts as files.",
            TEXT_BYTES >> 10
        ));
    }
    Ok(())
}

pub fn check_sizes<'a>(files: impl IntoIterator<Item = (&'a str, u64)>) -> Result<(), String> {
    let mut total = 0;
    for (before, (path, size)) in files.into_iter().enumerate() {
        if size > FILE_BYTES {
            return Err(format!(
                "{path} is larger than {} MiB, the most for one file.",
                FILE_BYTES >> 20
            ));
        }
        total += size;
        if before >= FILES || total > BYTES {
            return Err(too_much());
        }
    }
    Ok(())
}

pub fn too_much() -> String {
    format!(
        "A study can have {FILES} files, of {} MiB in all. Keep to those that it uses, or scale the pictures down.",
        BYTES >> 20
    )
}
