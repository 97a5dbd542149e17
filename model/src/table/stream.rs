//! Reads a table a piece at a time, so that its length costs no memory.

use std::io::Read;

use super::{Line, Table, lines};
use crate::corpus::{self, Unreadable};

/// The header must be in the first.
const PIECE: usize = 1 << 20;

/// A file whose start has been read.
pub struct Stream<R> {
    input: R,
    start: Vec<u8>,
}

impl<R: Read> Stream<R> {
    pub fn new(mut input: R) -> Result<Self, Unreadable> {
        let mut start = Vec::new();
        input.by_ref().take(PIECE as u64).read_to_end(&mut start).map_err(Unreadable::Io)?;
        Ok(Self { input, start })
    }

    /// As [`Table::find`]. The table has only the first rows; [`Rows::each`] gives them all.
    pub fn table(
        &mut self,
        is_header: impl Fn(&[String]) -> bool,
    ) -> Result<Option<(Table<'_>, Rows<'_, R>)>, Unreadable> {
        let is_whole = self.start.len() < PIECE;
        let table = Table::find_in(text(&self.start, is_whole, 0)?, is_whole, is_header);
        let rows = Rows { input: &mut self.input, unread: self.start.clone(), is_whole };
        Ok(table.map(|table| (table, rows)))
    }
}

pub struct Rows<'a, R> {
    input: &'a mut R,
    unread: Vec<u8>,
    /// Whether the file ends with `unread`.
    is_whole: bool,
}

impl<R: Read> Rows<'_, R> {
    /// Gives `take` what [`Table::lines`] would, and tells `progress` how many more bytes are done.
    pub fn each(
        mut self,
        table: &Table,
        mut progress: impl FnMut(u64),
        mut take: impl FnMut(&Line) -> Result<(), Unreadable>,
    ) -> Result<(), Unreadable> {
        let mut lines_before = 0;
        loop {
            let (text, mut done) = (text(&self.unread, self.is_whole, lines_before)?, 0);
            for mut line in lines(text, table.separator) {
                line.number += lines_before;
                if line.is_last && !self.is_whole {
                    // It may go on in the next piece.
                    done = line.raw.as_ptr().addr() - text.as_ptr().addr();
                    lines_before = line.number - 1;
                    break;
                } else if table.has_row(&line) {
                    take(&line)?;
                }
            }
            if self.is_whole {
                progress(self.unread.len() as u64);
                return Ok(());
            }
            progress(done as u64);
            self.unread.drain(..done);
            // Doubling keeps a very long row from being read over and over.
            let wanted = PIECE.max(self.unread.len());
            let more = self.input.by_ref().take(wanted as u64).read_to_end(&mut self.unread);
            self.is_whole = more.map_err(Unreadable::Io)? < wanted;
        }
    }
}

/// Without any character that the end of a piece has cut in two.
fn text(bytes: &[u8], is_whole: bool, lines_before: u64) -> Result<&str, Unreadable> {
    let end = match str::from_utf8(bytes) {
        Ok(text) => return Ok(text),
        Err(error) if !is_whole && error.error_len().is_none() => error.valid_up_to(),
        Err(_) => bytes.len(),
    };
    corpus::text(&bytes[..end]).map_err(|problem| match problem {
        Unreadable::Encoding(line) => Unreadable::Encoding(line + lines_before as usize),
        other => other,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn streamed(bytes: &[u8]) -> Result<Vec<(u64, String, bool)>, Unreadable> {
        let (mut stream, mut all) = (Stream::new(bytes)?, Vec::new());
        let (table, rows) = stream.table(|names| names == ["a", "b"])?.unwrap();
        let take = |line: &Line| {
            all.push((line.number, line.raw.to_owned(), line.is_last));
            Ok(())
        };
        rows.each(&table, |_| {}, take)?;
        Ok(all)
    }

    #[test]
    fn a_piece_may_end_at_any_byte_of_a_row() {
        let rows = "1,\"绿\r\n\"\"色\"\r\n\r\na,b\r\n2,é\r3,x\n";
        for shift in 0..=rows.len() {
            let text = format!("title\na,b\n0,{}\n{rows}", "x".repeat(PIECE - 13 - shift));
            let table = Table::find(&text, |names| names == ["a", "b"]).unwrap();
            let whole = table.lines().map(|line| (line.number, line.raw.to_owned(), line.is_last));
            assert!(streamed(text.as_bytes()).unwrap() == Vec::from_iter(whole), "{shift}");
        }
    }

    #[test]
    fn a_row_may_be_longer_than_a_piece_and_a_bad_byte_is_named_by_its_line() {
        let text = format!("a,b\n1,\"{}\"\n2,x\n", "long\n".repeat(PIECE));
        let lines = streamed(text.as_bytes()).unwrap();
        assert_eq!((lines.len(), lines[1].0), (2, PIECE as u64 + 3));
        let damaged = streamed(&[text.as_bytes(), b"3,\xe7\xbb"].concat());
        assert!(matches!(damaged, Err(Unreadable::Encoding(line)) if line == PIECE + 4));
    }
}
