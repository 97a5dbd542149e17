//! The platform ids in what a researcher pastes: a list, or any platform's export.

use std::collections::HashSet;

use deixis_model::typed::{plain, same_name};
use deixis_study::platform_id;

/// The most that a table has above its header.
const TITLE_ROWS: usize = 10;
const DELIMITERS: [char; 3] = [',', ';', '\t'];
const HEADINGS: [&str; 6] =
    ["participant id", "prolific pid", "prolific id", "worker id", "survey code", "platform id"];

/// Each once, in their order. What stands in an id's place and cannot be one is kept, to be reported.
pub fn ids(text: &str, is_known: impl Fn(&str) -> bool) -> Vec<String> {
    let text =
        plain(text).trim_matches(['[', ']']).replace("\r\n", "\n").replace(['\r', '、'], "\n");
    let rows = rows(&text);
    let cells: Vec<&str> = match columns(&rows, is_known) {
        Some((first_row, columns)) => {
            let cells = rows[first_row..].iter().flat_map(|row| row.iter().enumerate());
            cells.filter(|(column, _)| columns.contains(column)).map(|(_, cell)| cell).collect()
        }
        None => text.split(|c: char| c.is_whitespace() || DELIMITERS.contains(&c)).collect(),
    };
    let mut seen = HashSet::new();
    let cells = cells.into_iter().filter(|cell| cell.contains(char::is_alphanumeric));
    let ids = cells.map(|cell| platform_id(cell).unwrap_or(cell.into()));
    ids.filter(|id| seen.insert(id.to_lowercase())).collect()
}

fn rows(text: &str) -> Vec<csv::StringRecord> {
    let lines_with =
        |delimiter: &char| text.lines().filter(|line| line.contains(*delimiter)).count();
    // The last of equals, since a comma is the likeliest to stand inside a cell.
    let delimiter = DELIMITERS.into_iter().max_by_key(lines_with).unwrap_or(',');
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(delimiter as u8);
    reader.from_reader(text.as_bytes()).into_records().flatten().collect()
}

/// The row at which the ids start, and their columns. Nothing for a plain list.
fn columns(
    rows: &[csv::StringRecord],
    is_known: impl Fn(&str) -> bool,
) -> Option<(usize, HashSet<usize>)> {
    let mut known = vec![0_usize; rows.iter().map(|row| row.len()).max()?];
    for (column, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        known[column] += usize::from(platform_id(cell).is_some_and(|id| is_known(&id)));
    }
    let most = known.iter().copied().max()?;
    let headings = rows.iter().take(TITLE_ROWS).enumerate().flat_map(|(at, row)| {
        let named = row
            .iter()
            .enumerate()
            .filter(|(_, cell)| HEADINGS.iter().any(|name| same_name(cell, name)));
        named.map(move |(column, _)| (at, column))
    });
    // A heading outweighs a count: one of SONA's short codes can be another column's number too.
    match headings.max_by_key(|&(_, column)| known[column]) {
        Some((at, column)) if known[column] > 0 || most == 0 => Some((at + 1, [column].into())),
        _ if rows.len() == 1 || known.len() == 1 || is_wrapped_list(rows) => None,
        _ if most == 0 => Some((0, [0].into())),
        _ => Some((0, (0..known.len()).filter(|&column| 2 * known[column] >= most).collect())),
    }
}

/// Lines of unequal length, with nothing but ids in them.
fn is_wrapped_list(rows: &[csv::StringRecord]) -> bool {
    rows.iter().any(|row| row.len() != rows[0].len())
        && rows.iter().flatten().all(|cell| cell.is_empty() || platform_id(cell).is_some())
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

    fn ids(text: &str) -> Vec<String> {
        super::ids(text, |id| ["ann", "bo", "4711"].contains(&id.to_lowercase().as_str()))
    }

    #[test]
    fn lists_and_exports_give_the_same_ids() {
        for text in [
            "ann\nzed\nbo",
            " ann, zed;bo ANN",
            "[\"ann\", 'zed', “bo”]",
            "\u{feff}ａｎｎ、zed，bo\u{200b}",
            "ann,\rzed,\r\rbo",
            "ann,zed\nbo",
            "ann,0.10\r\nzed,0.20\r\nbo,1.00\r\n",
            "Participant id\nann\nzed\nbo\n",
            "Submission id,Participant id,Time taken\ns1,ann,4711\ns2,zed,3\n,,\ns3,bo,9",
            "My study\n\nNote\tparticipantId\n\"a, b\nc\"\tann\nd; e\tzed\n\tbo",
            "sep=;\nn;WorkerId;pay\n1;ann;0,10\n2;zed;0,20\n3;bo;1,00",
            "1,ann\n2,zed\n3,bo",
        ] {
            assert_eq!(ids(text), ["ann", "zed", "bo"], "{text:?}");
        }
    }

    #[test]
    fn nothing_in_an_ids_place_is_dropped_in_silence() {
        assert_eq!(ids("Survey code,Name\n4711,A\n=1+1,B"), ["4711", "=1+1"]);
        assert_eq!(ids("Status,Participant id\nRETURNED,zed"), ["zed"]);
        assert_eq!(ids("Nr,Kennung\n1,ann"), ["Kennung", "ann"]);
        assert!(ids(" \n,,\n").is_empty() && ids("Status,Participant id").is_empty());
    }

    #[test]
    fn a_headed_column_is_read_whatever_stands_around_it() {
        let mut rng = StdRng::seed_from_u64(1);
        for _ in 0..300 {
            let delimiter = *b",;\t".choose(&mut rng).unwrap();
            let mut file = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
            let width = rng.random_range(2..6);
            let column = rng.random_range(0..width);
            for (at, id) in ["PROLIFIC_PID", "ann", "zed", "bo"].into_iter().enumerate() {
                let others: &[&str] =
                    if at == 0 { &["Other"] } else { &["", "a,b", "c;d", "\"", "绿", "1.5"] };
                let cell =
                    |place| if place == column { id } else { others.choose(&mut rng).unwrap() };
                file.write_record((0..width).map(cell)).unwrap();
            }
            let text = String::from_utf8(file.into_inner().unwrap()).unwrap();
            assert_eq!(ids(&text), ["ann", "zed", "bo"], "{text:?}");
        }
    }
}
