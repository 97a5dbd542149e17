//! Where pictures wait to be stored: a file with no name, since a large pool would fill the memory.

use std::{collections::BTreeMap, fs::File, io, ops::Range, os::unix::fs::FileExt};

use super::{Digest, Picture};

#[derive(Default)]
pub struct Shelf {
    file: Option<File>,
    length: u64,
    by_source: BTreeMap<Digest, (Digest, &'static str, Range<u64>)>,
}

impl Shelf {
    pub fn made_from(&self, source: &str) -> Option<Digest> {
        self.by_source.get(source).map(|(digest, ..)| digest.clone())
    }

    pub fn put(&mut self, source: Digest, digest: Digest, picture: Picture) -> io::Result<()> {
        let file = match &self.file {
            Some(file) => file,
            None => self.file.insert(tempfile::tempfile()?),
        };
        let start = self.length;
        file.write_all_at(&picture.bytes, start)?;
        self.length += picture.bytes.len() as u64;
        self.by_source.insert(source, (digest, picture.media_type, start..self.length));
        Ok(())
    }

    pub fn empty(self) -> impl Iterator<Item = io::Result<(Digest, Digest, Picture)>> + Send {
        let Self { file, by_source, .. } = self;
        by_source.into_iter().map(move |(source, (digest, media_type, place))| {
            let mut bytes = vec![0; (place.end - place.start) as usize];
            file.as_ref().expect("`put` made it").read_exact_at(&mut bytes, place.start)?;
            Ok((source, digest, Picture { media_type, bytes }))
        })
    }
}
