//! Reads the DiscoMT 2015 format: classes, removed words, English, French and alignments.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use deixis_model::typed;

use crate::{
    Class, Item, ItemId, Pair, is_gap,
    rows::{self, Row, rows, unquoted},
};

pub const MOST_BYTES: usize = 128 << 20;
/// The work for a gap grows with its sentence, so these keep the total in proportion to the file.
pub const MOST_TOKENS: usize = 1000;
pub const MOST_LINKS: usize = 4000;
pub const LONGEST_TOKEN: usize = 1000;

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{} is larger than {} MiB; split it", path.display(), MOST_BYTES >> 20)]
    TooLarge { path: PathBuf },
    #[error("{}, {line}", path.display())]
    Malformed { path: PathBuf, line: BadLine },
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("line {number}: {fault}")]
pub struct BadLine {
    pub number: usize,
    pub fault: String,
}

/// Whether to read the first column. The second is never read.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Classes {
    Read,
    Ignore,
}

pub(crate) struct Line {
    pub number: usize,
    /// The second to fifth columns, as written.
    pub rest: String,
    pub sentence: Arc<Pair>,
    pub gaps: Vec<Gap>,
}

pub(crate) struct Gap {
    french: usize,
    english: usize,
    class: Option<Class>,
}

/// Every gap of a file, in order.
pub fn read_items(path: &Path) -> Result<Vec<Item>, ReadError> {
    Ok(items(&read_lines(path, Classes::Read)?))
}

/// As [`read_items`], for a file that is already in memory.
pub fn parse_items(bytes: &[u8]) -> Result<Vec<Item>, BadLine> {
    Ok(items(&parse_lines(bytes, Classes::Read)?))
}

pub(crate) fn read_lines(path: &Path, classes: Classes) -> Result<Vec<Line>, ReadError> {
    read(path, |bytes| parse_lines(bytes, classes))
}

pub(crate) fn read<T>(
    path: &Path,
    parse: impl FnOnce(&[u8]) -> Result<T, BadLine>,
) -> Result<T, ReadError> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| ReadError::Unreadable { path: path.into(), cause })?;
    if bytes.len() > MOST_BYTES {
        return Err(ReadError::TooLarge { path: path.into() });
    }
    parse(&bytes).map_err(|line| ReadError::Malformed { path: path.into(), line })
}

pub(crate) fn items(lines: &[Line]) -> Vec<Item> {
    let mut items = Vec::new();
    let mut previous: Option<&Arc<Pair>> = None;
    for line in lines {
        items.extend(line.gaps.iter().zip(1..).map(|(gap, place)| Item {
            id: ItemId { line: line.number, gap: place },
            sentence: line.sentence.clone(),
            previous: previous.cloned(),
            pronoun: gap.english,
            gap: gap.french,
            gold: gap.class,
        }));
        previous = Some(&line.sentence);
    }
    items
}

fn parse_lines(bytes: &[u8], classes: Classes) -> Result<Vec<Line>, BadLine> {
    let line = |row| {
        let Row { number, text, .. } = row?;
        parse_line(number, text, classes).map_err(|fault| BadLine { number, fault })
    };
    rows(bytes).map(line).collect()
}

fn parse_line(number: usize, text: &str, classes: Classes) -> Result<Line, String> {
    let columns: Vec<_> = text.splitn(6, '\t').collect();
    let (labels, rest) = match columns[..] {
        [labels, a, b, c, d] => (labels, [a, b, c, d]),
        // Spreadsheets leave empty columns at the end.
        [labels, a, b, c, d, extra] if extra.trim().is_empty() => (labels, [a, b, c, d]),
        _ => {
            return Err(format!(
                "it has {} tab-separated columns, not 5: classes, removed words, English, French \
                 and alignments. The first two may be empty, but their tabs must stay",
                text.split('\t').count()
            ));
        }
    };
    let [english, french, links] = [rest[1], rest[2], rest[3]].map(unquoted);
    let (english, french) = (tokens(&english, "English")?, tokens(&french, "French")?);
    let alignments = alignments(&typed::plain(&links), english.len(), french.len())?;
    let sentence = Pair { english, french, alignments };
    let mut gaps = sentence.gaps().map(|at| gap(&sentence, at)).collect::<Result<Vec<_>, _>>()?;
    if classes == Classes::Read {
        label(&mut gaps, rows::classes(labels)?)?;
    }
    Ok(Line { number, rest: rest.join("\t"), sentence: Arc::new(sentence), gaps })
}

fn tokens(column: &str, language: &str) -> Result<Vec<String>, String> {
    let tokens: Vec<_> = column.split_whitespace().take(MOST_TOKENS + 1).collect();
    if tokens.len() > MOST_TOKENS {
        Err(format!("the {language} has more than {MOST_TOKENS} tokens"))
    } else if tokens.iter().any(|token| token.len() > LONGEST_TOKEN) {
        Err(format!("the {language} has a token of more than {LONGEST_TOKEN} bytes"))
    } else {
        Ok(tokens.into_iter().map(token).collect())
    }
}

/// An invisible character must not hide a gap or its pronoun. Other tokens stay as they are.
fn token(text: &str) -> String {
    let plain = typed::plain(text);
    if is_gap(&plain) || is_pronoun(&plain) { plain.into() } else { text.into() }
}

fn is_pronoun(token: &str) -> bool {
    ["it", "they"].iter().any(|pronoun| token.eq_ignore_ascii_case(pronoun))
}

fn alignments(column: &str, english: usize, french: usize) -> Result<Vec<(usize, usize)>, String> {
    if column.split_whitespace().count() > MOST_LINKS {
        return Err(format!("it has more than {MOST_LINKS} alignments"));
    }
    let link = |text: &str| {
        let parsed = text.split_once('-').and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
        match parsed {
            Some((from, to)) if from < english && to < french => Ok((from, to)),
            Some(_) => Err(format!(
                "the alignment `{text:.40}` points outside the {english} English and {french} \
                 French tokens, which count from 0"
            )),
            None => Err(format!("`{text:.40}` is not an alignment such as `3-4`")),
        }
    };
    column.split_whitespace().map(link).collect()
}

fn gap(sentence: &Pair, french: usize) -> Result<Gap, String> {
    let token = &sentence.french[french];
    let is_pronoun = |&at: &usize| sentence.english.get(at).is_some_and(|word| is_pronoun(word));
    let english = match token.strip_prefix("REPLACE_") {
        Some(index) => index.parse().ok().filter(is_pronoun).ok_or_else(|| {
            format!("`{token:.40}` must end in the index, from 0, of an English `it` or `they`")
        })?,
        None => sentence.english_for(french).find(is_pronoun).ok_or(
            "`REPLACE` is aligned to no `it` or `they`; write `REPLACE_n`, with the pronoun's index",
        )?,
    };
    Ok(Gap { french, english, class: None })
}

fn label(gaps: &mut [Gap], classes: Vec<Class>) -> Result<(), String> {
    let count = classes.len();
    gaps.iter_mut().zip(classes).for_each(|(gap, class)| gap.class = Some(class));
    if count != 0 && count != gaps.len() {
        return Err(format!("its classes number {count}, and its gaps {}", gaps.len()));
    }
    Ok(())
}
