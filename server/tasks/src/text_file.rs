//! Files of settings, as editors save them.

use std::{fs::File, io, io::Read, path::Path};

use deixis_model::{table::line_ends, typed::is_invisible};

/// A thousand times the size of a study file or a translation.
const LARGEST: u64 = 16 << 20;

/// Reads one with plain line ends, and without the mark that Windows puts at its start.
pub fn read(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    if File::open(path)?.take(LARGEST + 1).read_to_end(&mut bytes)? as u64 > LARGEST {
        return Err(io::Error::other(format!("it is larger than {} MiB", LARGEST >> 20)));
    }
    decode(&bytes)
}

/// As [`read`], for a file that is in memory.
pub fn decode(bytes: &[u8]) -> io::Result<String> {
    let text = str::from_utf8(bytes).map_err(|error| {
        let line = 1 + line_ends(&bytes[..error.valid_up_to()]);
        io::Error::other(format!("line {line} is not UTF-8 text; save the file as UTF-8"))
    })?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// Where a text's lines end, so that it is not counted through again for each mistake.
pub struct Lines(Vec<usize>);

impl Lines {
    pub fn of(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(offset, _)| offset).collect())
    }

    /// Counts from 1.
    pub fn at(&self, offset: usize) -> usize {
        1 + self.0.partition_point(|&end| end < offset)
    }
}

/// Explains a syntax error at `offset`, if a character on its line only looks like the right one.
pub fn pasted(text: &str, offset: usize) -> Option<String> {
    let (before, after) = text.split_at(text.floor_char_boundary(offset));
    let (before, after) = (before.rsplit('\n').next()?, after.split('\n').next()?);
    after.chars().chain(before.chars().rev()).find_map(lookalike)
}

/// Names a character that web pages, word processors and input methods put for a plain one.
pub fn lookalike(character: char) -> Option<String> {
    let (name, cure) = match character {
        '“' | '”' | '„' | '‘' | '’' => {
            ("a curly quotation mark", "put text between straight ones")
        }
        '！'..='～' => ("a full-width character", "type the plain one"),
        _ if character.is_ascii() => return None,
        _ if character.is_whitespace() => ("a no-break or wide space", "type plain spaces"),
        _ if is_invisible(character) => ("an invisible character", "type the line afresh"),
        _ => return None,
    };
    Some(format!("it has {name} (U+{:04X}), as pasted text often does; {cure}", character as u32))
}
