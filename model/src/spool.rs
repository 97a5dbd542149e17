//! Sorts more rows than memory holds into their groups, by way of a temporary file.

use std::{
    collections::BTreeMap,
    io::{self, Read, Seek, SeekFrom, Write},
    marker::PhantomData,
    ops::Range,
};

use serde::{Serialize, de::DeserializeOwned};
use tempfile::SpooledTempFile;

/// Less than this needs no file.
const IN_MEMORY: usize = 4 << 20;
const BYTES_A_WRITE: usize = 64 << 10;

/// Its file has no name, so not even a kill leaves it behind.
pub struct Spool<T> {
    file: SpooledTempFile,
    written: u64,
    unwritten: Vec<u8>,
    /// Where each group's rows are. Neighbours share a stretch.
    groups: BTreeMap<String, Vec<Range<u64>>>,
    rows: PhantomData<T>,
}

impl<T> Default for Spool<T> {
    fn default() -> Self {
        let (written, unwritten, groups, rows) = Default::default();
        Self { file: SpooledTempFile::new(IN_MEMORY), written, unwritten, groups, rows }
    }
}

impl<T: Serialize + DeserializeOwned> Spool<T> {
    pub fn push(&mut self, group: String, row: &T) -> io::Result<()> {
        let start = self.length();
        postcard::to_io(row, &mut self.unwritten).map_err(io::Error::other)?;
        let end = self.length();
        let stretches = self.groups.entry(group).or_insert_with(|| Vec::with_capacity(1));
        match stretches.last_mut() {
            Some(last) if last.end == start => last.end = end,
            _ => stretches.push(start..end),
        }
        if self.unwritten.len() >= BYTES_A_WRITE { self.flush() } else { Ok(()) }
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.groups.keys().map(String::as_str)
    }

    /// By their names, each with its rows in the order in which they came.
    pub fn groups(&mut self) -> impl Iterator<Item = io::Result<Vec<T>>> {
        let failure = self.flush().err().map(Err);
        let Self { file, groups, .. } = self;
        failure.into_iter().chain(groups.values().map(|stretches| read(file, stretches)))
    }

    fn length(&self) -> u64 {
        self.written + self.unwritten.len() as u64
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(self.written))?;
        self.file.write_all(&self.unwritten)?;
        self.written = self.length();
        self.unwritten.clear();
        Ok(())
    }
}

fn read<T: DeserializeOwned>(
    file: &mut SpooledTempFile,
    stretches: &[Range<u64>],
) -> io::Result<Vec<T>> {
    let (mut rows, mut bytes) = (Vec::new(), Vec::new());
    for stretch in stretches {
        bytes.resize((stretch.end - stretch.start) as usize, 0);
        file.seek(SeekFrom::Start(stretch.start))?;
        file.read_exact(&mut bytes)?;
        let mut left = &bytes[..];
        while !left.is_empty() {
            let (row, rest) = postcard::take_from_bytes(left).map_err(io::Error::other)?;
            rows.push(row);
            left = rest;
        }
    }
    Ok(rows)
}
