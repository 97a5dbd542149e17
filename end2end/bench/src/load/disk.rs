//! The least that any commit must wait for.

use std::{
    fs::File,
    io::Write,
    thread,
    time::{Duration, Instant},
};

use anyhow::Result;

use crate::{deixis::Setup, percentiles::Percentiles};

const SYNCS: usize = 25;
/// About as far apart as a quiet study's commits.
const APART: Duration = Duration::from_millis(40);

/// The median time to add a page to a log and sync it, where the servers keep their files.
pub fn sync_time(setup: &Setup) -> Result<Duration> {
    let folder = setup.folder()?;
    let mut log = File::create(folder.path().join("log"))?;
    let sync = |_| {
        thread::sleep(APART);
        let began = Instant::now();
        log.write_all(&[1; 4096])?;
        log.sync_all()?;
        Ok(began.elapsed())
    };
    Ok(Percentiles::new((0..SYNCS).map(sync).collect::<Result<_>>()?).at(50))
}
