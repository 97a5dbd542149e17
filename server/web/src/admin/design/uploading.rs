//! Uploads. The page sends each file in pieces, so that no request is large or slow, and then says
//! which pieces make which files. All of those become one revision, or none does.

use std::{
    collections::BTreeMap,
    io::{Read, Seek, Write},
    sync::Arc,
};

use axum::{
    Json,
    body::Bytes,
    extract::{Path, State},
    http::StatusCode,
};
use deixis_research::export::count;
use deixis_runtime::{clock, studies::STUDY_FILE};
use deixis_store::{Keeper, PIECE, Revision, StoredFile};
use deixis_tasks::{
    pictures::{digest, is_digest},
    text_file,
};
use serde::Deserialize;
use tempfile::NamedTempFile;
use zip::ZipArchive;

use super::{check_not_archived, editing::whole_lines, limits, paths, save, saved, settings};
use crate::admin::{Admin, Problem, User, background::Background};

/// Starts each entry of an archive's index.
const ENTRY_MARK: &[u8] = b"PK\x01\x02";
/// Folders and a Mac's litter are entries too.
const MOST_ENTRIES: usize = 4 * limits::FILES;

#[derive(Deserialize)]
pub struct Upload {
    #[serde(default)]
    folder: String,
    files: Vec<Sent>,
}

#[derive(Deserialize)]
struct Sent {
    name: String,
    pieces: Vec<String>,
}

/// Answers with the piece's digest.
pub async fn take_piece(
    State(admin): State<Arc<Admin>>,
    Path(study): Path<String>,
    piece: Bytes,
) -> Result<String, Problem> {
    check_room(&admin, &study).await?;
    if piece.len() > PIECE {
        return Err(Problem::Unfit(format!("A piece can have {PIECE} bytes.")));
    }
    let mut keeper = admin.store.keeper(&study, clock::now());
    keeper.keep(&piece).await?;
    keeper.finish().await?;
    Ok(digest(&piece))
}

pub async fn add(
    State(admin): State<Arc<Admin>>,
    user: User,
    Path(study): Path<String>,
    Json(upload): Json<Upload>,
) -> Result<StatusCode, Problem> {
    check_room(&admin, &study).await?;
    admin.store.forget_unclaimed_pieces(&study, clock::now()).await?;
    let (own, id) = (admin.clone(), study.clone());
    let Taken { text, files } =
        Background::start(async move || take(&own, &id, upload).await).finish().await??;
    let what = match (files.len() + usize::from(text.is_some()), files.keys().next()) {
        (0, _) => return Err(Problem::Refused("That has no files, other than hidden ones.")),
        (1, only) => format!("Uploaded {}", only.map_or(STUDY_FILE, String::as_str)),
        (many, _) => format!("Uploaded {}", count(many, "file")),
    };
    let change = |latest: &mut Revision| {
        latest.files.extend(files.clone());
        text.iter().for_each(|text| latest.text = settings::with_id(text, &study));
        Ok(())
    };
    saved(save(&admin, &user, &study, &what, change).await?)?;
    Ok(StatusCode::NO_CONTENT)
}

async fn check_room(admin: &Admin, study: &str) -> Result<(), Problem> {
    if admin.store.history(study, 0, 1).await?.is_empty() {
        return Err(super::NOT_UPLOADED);
    }
    check_not_archived(admin, study).await?;
    let is_full =
        async || admin.store.uploaded_bytes(study).await.map(|bytes| bytes > limits::STORED_BYTES);
    if is_full().await? {
        admin.store.forget_unclaimed_pieces(study, clock::now()).await?;
        if is_full().await? {
            return Err(Problem::Unfit(format!(
                "This study’s revisions hold {} GiB, which is the most. Go on in a copy, which has only the latest files.",
                limits::STORED_BYTES >> 30
            )));
        }
    }
    Ok(())
}

#[derive(Default)]
struct Taken {
    text: Option<String>,
    files: BTreeMap<String, StoredFile>,
}

struct Taking<'a> {
    taken: Taken,
    keeper: Keeper<'a>,
    /// Of all that has been taken, whether or not a later file replaced it.
    sizes: Vec<(String, u64)>,
}

async fn take(
    admin: &Admin,
    study: &str,
    Upload { folder, files }: Upload,
) -> Result<Taken, Problem> {
    if files.len() > MOST_ENTRIES {
        return Err(Problem::Unfit(limits::too_much()));
    }
    let (archives, loose): (Vec<_>, Vec<_>) = files.iter().partition(|sent| {
        let name = sent.name.to_lowercase();
        name.ends_with(".zip") && !name.contains('/')
    });
    let places = paths::place(&Vec::from_iter(loose.iter().map(|sent| &*sent.name)), &folder)
        .map_err(Problem::Unfit)?;
    let mut taking = Taking {
        taken: Taken::default(),
        keeper: admin.store.keeper(study, clock::now()),
        sizes: Vec::new(),
    };
    let mut room = limits::BYTES;
    for (sent, path) in loose.into_iter().zip(places) {
        let Some(path) = path else { continue };
        let mut whole = assemble(admin, study, sent, &mut room).await?;
        let size = whole.as_file().metadata()?.len();
        taking.expect([(path.clone(), size)])?;
        taking.keep(path, &mut whole, size).await?;
    }
    for sent in archives {
        taking.unzip(&sent.name, assemble(admin, study, sent, &mut room).await?, &folder).await?;
    }
    taking.keeper.finish().await?;
    Ok(taking.taken)
}

async fn assemble(
    admin: &Admin,
    study: &str,
    sent: &Sent,
    room: &mut u64,
) -> Result<NamedTempFile, Problem> {
    let (mut whole, mut entries) = (NamedTempFile::new()?, 0);
    for digest in &sent.pieces {
        let piece = if is_digest(digest) { admin.store.piece(study, digest).await? } else { None };
        let piece =
            piece.ok_or(Problem::Refused("Part of the upload did not arrive. Send it again."))?;
        // An archive's index is read whole into memory, so it is counted first.
        entries += piece.windows(ENTRY_MARK.len()).filter(|bytes| *bytes == ENTRY_MARK).count();
        let left = room.checked_sub(piece.len() as u64).filter(|_| entries <= MOST_ENTRIES);
        *room = left.ok_or_else(|| Problem::Unfit(limits::too_much()))?;
        whole.write_all(&piece)?;
    }
    whole.rewind()?;
    Ok(whole)
}

impl Taking<'_> {
    /// Refuses files by the sizes that they claim, before any is read.
    fn expect(&mut self, files: impl IntoIterator<Item = (String, u64)>) -> Result<(), Problem> {
        self.sizes.extend(files);
        limits::check_sizes(self.sizes.iter().map(|(path, size)| (path.as_str(), *size)))
            .map_err(Problem::Unfit)
    }

    /// It reads no further than `size`, whatever an archive really holds.
    async fn keep(&mut self, path: String, file: impl Read, size: u64) -> Result<(), Problem> {
        let unfit = |cause: String| Problem::Unfit(format!("{path} cannot be read: {cause}."));
        let mut bytes = Vec::new();
        file.take(size + 1).read_to_end(&mut bytes).map_err(|error| unfit(error.to_string()))?;
        if bytes.len() as u64 != size {
            return Err(unfit("it does not have the size that its archive gives".into()));
        }
        if path == STUDY_FILE {
            let text = text_file::decode(&bytes).map_err(|error| unfit(error.to_string()))?;
            limits::check_text(&text).map_err(Problem::Unfit)?;
            self.taken.text = Some(whole_lines(&text));
        } else if self.taken.files.insert(path.clone(), self.keeper.keep(&bytes).await?).is_some() {
            return Err(Problem::Unfit(format!(
                "The upload has {path} twice. Rename or leave out one."
            )));
        }
        Ok(())
    }

    /// An archive within it stays a file.
    async fn unzip(
        &mut self,
        name: &str,
        file: NamedTempFile,
        folder: &str,
    ) -> Result<(), Problem> {
        let unfit = |error| {
            Problem::Unfit(format!(
                "{name} cannot be unpacked ({error}). Zip it again, with no password, or upload its folder."
            ))
        };
        let mut archive = ZipArchive::new(file).map_err(unfit)?;
        let mut entries = Vec::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(unfit)?;
            let own = entry.name().map_err(unfit)?.into_owned();
            if entry.is_symlink() {
                return Err(Problem::Unfit(format!(
                    "{own} in {name} is a link. Zip the file itself."
                )));
            }
            entries.extend((!entry.is_dir()).then(|| (index, own, entry.size())));
        }
        let places =
            paths::place(&Vec::from_iter(entries.iter().map(|(_, own, _)| &**own)), folder)
                .map_err(Problem::Unfit)?;
        let placed = entries
            .iter()
            .zip(places)
            .filter_map(|(&(index, _, size), path)| Some((index, path?, size)));
        let placed = Vec::from_iter(placed);
        self.expect(placed.iter().map(|(_, path, size)| (path.clone(), *size)))?;
        for (index, path, size) in placed {
            self.keep(path, archive.by_index(index).map_err(unfit)?, size).await?;
        }
        Ok(())
    }
}
