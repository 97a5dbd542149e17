//! Tables of trials in files, with their pictures in a folder.

use std::{
    collections::HashMap,
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow};
use deixis_imaging::MOST_BYTES;
use deixis_model::{reading::explain, trials::Trials, typed::plain};
use deixis_tasks::reference::is_colour;
use tokio::task::yield_now;

use super::{Section, doubts::lookalikes, tables::Tables, thumbnail::thumbnail};

/// A folder's files by their names, less the ending and in lower case.
type Folder = HashMap<String, Vec<PathBuf>>;

pub async fn of_files(
    paths: &[PathBuf],
    pictures: Option<&Path>,
    mut warnings: impl Write,
) -> anyhow::Result<Vec<Section>> {
    // A closed stream of warnings is no reason to stop the work.
    let mut warn = |text: String| _ = writeln!(warnings, "warning: {text}");
    let (folder, mut tables) = (pictures.map(files_by_id).transpose()?, Tables::default());
    for path in paths {
        let (Trials { rows, skipped }, file) = (Trials::read(path)?, path.display());
        skipped.iter().for_each(|row| warn(format!("{file}: {row}")));
        for [column, one, other] in lookalikes(&rows) {
            warn(format!("{file}: {column} has {one:?} and {other:?}, which are kept apart"));
        }
        // A page that is passed on should not name the researcher's folders, unless it must.
        let is_namesake = |other: &PathBuf| other != path && other.file_name() == path.file_name();
        let name = path.file_name().filter(|_| !paths.iter().any(is_namesake));
        tables.add(&name.unwrap_or(path.as_os_str()).to_string_lossy(), rows);
    }
    let mut sections = tables.analyse().await?;
    let Some(folder) = folder else { return Ok(sections) };
    let targets = sections.iter_mut().flat_map(|section| &mut section.targets);
    for target in targets.filter(|target| !is_colour(&target.target)) {
        yield_now().await;
        match picture(&folder, &target.target) {
            Ok(picture) => target.picture = picture,
            Err(error) => warn(format!("the picture {} is left out: {error}", target.target)),
        }
    }
    Ok(sections)
}

/// Unlike a study's folder, it is only listed. So a large pool costs no more than a small one, and
/// a bad picture costs only itself.
fn files_by_id(folder: &Path) -> anyhow::Result<Folder> {
    let listed = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let entries = listed.map_err(|cause| {
        anyhow!("{}: {}", folder.display(), explain(&cause, "name a folder of pictures"))
    })?;
    let mut files = Folder::new();
    for path in entries.iter().map(|entry| entry.path()).filter(|path| path.is_file()) {
        let id = plain(&path.file_stem().unwrap_or_default().to_string_lossy()).to_lowercase();
        files.entry(id).or_default().push(path);
    }
    Ok(files)
}

/// Notes may lie beside a picture under its name, so each file of that name is tried.
fn picture(folder: &Folder, id: &str) -> anyhow::Result<Option<String>> {
    let read = |path: &PathBuf| {
        let mut file = Vec::new();
        File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut file)?;
        thumbnail(&file).map_err(|fault| anyhow!("{} {fault}", path.display()))
    };
    let files = folder.get(&plain(id).to_lowercase()).into_iter().flatten();
    files.map(read).reduce(Result::or).context("the folder has no such file")?
}
