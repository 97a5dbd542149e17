//! A table of text, as spreadsheets, pandas and R save one.

mod stream;

use csv::{ReaderBuilder, StringRecord};

use crate::typed::{plain, same_name};
pub(crate) use stream::Stream;

/// How far down a file the header may be, below titles and notes.
const HEADER_WITHIN: usize = 1000;
/// What R and pandas make of a byte-order mark that they did not expect.
const MISREAD_MARKS: [&str; 3] = ["X.U.FEFF.", "ï..", "ï»¿"];

pub struct Table<'a> {
    /// The columns' names.
    pub header: Vec<String>,
    header_line: Line<'a>,
    text: &'a str,
    separator: char,
}

/// A row of cells, which takes up more than one line if a quoted cell does.
pub struct Line<'a> {
    /// Where it starts, counted as an editor does.
    pub number: u64,
    pub cells: StringRecord,
    /// As written.
    pub raw: &'a str,
    /// Whether nothing follows it in the file.
    pub is_last: bool,
}

impl<'a> Table<'a> {
    /// Uses whichever separator reveals a header.
    pub fn find(text: &'a str, is_header: impl Fn(&[String]) -> bool) -> Option<Self> {
        Self::find_in(text, true, is_header)
    }

    /// Unless `is_whole`, the text is a file's start, and its last row may be cut short.
    fn find_in(
        text: &'a str,
        is_whole: bool,
        is_header: impl Fn(&[String]) -> bool,
    ) -> Option<Self> {
        let mut table = ",;\t|".chars().find_map(|separator| {
            let (header, header_line) = lines(text, separator)
                .take(HEADER_WITHIN)
                .map(|line| (Vec::from_iter(line.cells.iter().map(name)), line))
                .find(|(names, _)| is_header(names))?;
            Some(Self { header, header_line, text, separator })
        })?;
        if table.has_row_names(is_whole) {
            table.header.insert(0, String::new());
        }
        Some(table)
    }

    /// Those below the header, apart from blank ones and the headers of files joined end to end.
    pub fn lines(&self) -> impl Iterator<Item = Line<'a>> {
        lines(self.text, self.separator).filter(|line| self.has_row(line))
    }

    fn has_row(&self, Line { number, cells, .. }: &Line) -> bool {
        let header = &self.header_line;
        *number > header.number
            && !cells.iter().all(|cell| plain(cell).is_empty())
            && !(cells.len() == header.cells.len()
                && cells.iter().zip(&header.cells).all(|(cell, name)| same_name(cell, name)))
    }

    /// The line that the header is on.
    pub fn header_number(&self) -> u64 {
        self.header_line.number
    }

    pub fn separator(&self) -> char {
        self.separator
    }

    /// Whether a space follows each separator of the header.
    pub fn is_spaced(&self) -> bool {
        self.header_line.cells.iter().skip(1).all(|cell| cell.starts_with(' '))
    }

    /// Whether a quotation mark in `line` is never closed, or is closed only by a later row's.
    pub fn is_left_open(&self, line: &Line, is_row: impl Fn(&Line) -> bool) -> bool {
        let swallowed = line.raw.split_once(['\r', '\n']);
        swallowed.is_some_and(|(_, rest)| lines(rest, self.separator).any(|line| is_row(&line)))
            || (line.is_last && lines(&format!("{}\nmore", line.raw), self.separator).count() == 1)
    }

    /// R's `write.table` numbers the rows, and gives that column no place in the header.
    fn has_row_names(&self, is_whole: bool) -> bool {
        let width = self.header.len();
        let rows = || self.lines().filter(|line| is_whole || !line.is_last);
        rows().all(|line| line.cells.len() == width + 1 && line.cells[0].parse::<u64>().is_ok())
            && rows().any(|line| !line.cells[width].trim().is_empty())
    }
}

fn name(cell: &str) -> String {
    plain(MISREAD_MARKS.iter().find_map(|mark| cell.strip_prefix(mark)).unwrap_or(cell)).into()
}

fn lines(text: &str, separator: char) -> impl Iterator<Item = Line<'_>> {
    let text = text.trim_start_matches('\u{feff}');
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator as u8).has_headers(false).flexible(true);
    let mut records = builder.from_reader(text.as_bytes()).into_records();
    // The `csv` crate's own count of lines lags after CRLF and blank lines.
    let (mut number, mut counted) = (1, 0);
    std::iter::from_fn(move || {
        let cells = records.next()?.expect("text that is in memory, in rows of any length");
        let [near, end] =
            [cells.position()?, records.reader().position()].map(|at| at.byte() as usize);
        let start = end - text[near..end].trim_start_matches(['\r', '\n']).len();
        number += line_ends(&text.as_bytes()[counted..start]) as u64;
        counted = start;
        let is_last = text[end..].trim_start_matches(['\r', '\n']).is_empty();
        Some(Line { number, cells, raw: text[start..end].trim_end_matches(['\r', '\n']), is_last })
    })
}

/// LF, CRLF and a lone CR each count once.
pub fn line_ends(bytes: &[u8]) -> usize {
    let ends_line = |at: &usize| {
        bytes[*at] == b'\n' || (bytes[*at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
    };
    (0..bytes.len()).filter(ends_line).count()
}
