//! Corpus files of any length, a game at a time. A game's rows need not be adjacent: the Chinese
//! corpus interleaves games, and some straddle two files.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    env,
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{
    Corpus, ReadError, Round, Skipped, Unreadable,
    columns::Columns,
    logs::{Logs, NO_CLICKS, NO_MESSAGES},
    read::check_size,
    row::{Fault, Row, Said},
};
use crate::{
    Language,
    spool::Spool,
    table::{Line, Stream},
};

/// Where a row is. In this order, rounds are as the files have them, with those of logs last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place {
    is_logged: bool,
    pub(super) file: usize,
    pub(super) line: u64,
}

/// A round, after the place of its first row.
pub type Placed = (Place, Round);

/// What a row holds.
#[derive(Serialize, Deserialize)]
enum Held {
    Both(Round, Said),
    Click(Round),
    /// With its round's number.
    Message(u32, Said),
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Rounds,
    Clicks,
    Messages,
}

/// What one file holds. All logs count as one file, which comes last.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    pub path: PathBuf,
    pub rounds: usize,
    /// Whether any is not a whole million of milliseconds, as all are once a spreadsheet has rounded them.
    pub has_exact_click_time: bool,
    pub has_exact_message_time: bool,
    /// The file's number, or `None` for the logs.
    file: Option<usize>,
}

/// Files that have been read through and found usable.
#[derive(Default)]
pub struct Games {
    rows: Spool<(Place, Held)>,
    contents: Vec<Contents>,
}

/// What was passed over in each file.
#[derive(Default)]
struct Notes {
    skipped: BTreeMap<usize, Vec<Skipped>>,
    logs: Logs,
}

impl Games {
    /// Writes a line to `warnings` for each broken row, and tells `progress` what share is done.
    /// Logs of clicks among the files are joined with logs of messages.
    pub fn read(
        paths: &[PathBuf],
        language: Option<&Language>,
        mut warnings: impl Write,
        progress: impl Fn(f64),
    ) -> Result<Self, ReadError> {
        let (mut games, mut notes, mut layouts) = (Self::default(), Notes::default(), Vec::new());
        let size = |path| fs::metadata(path).map_or(0, |file| file.len());
        let (total, mut done) = (paths.iter().map(size).sum::<u64>(), 0);
        for (file, path) in paths.iter().enumerate() {
            let advance = |bytes| {
                done += bytes;
                // A pipe has no size.
                progress(done.min(total) as f64 / total.max(1) as f64)
            };
            let read = open(path)
                .and_then(|input| games.add(file, input, language, &mut notes, advance))
                .map_err(|problem| ReadError { path: path.into(), problem })?;
            layouts.push(read);
        }
        let first = |wanted| layouts.iter().position(|&layout| layout == wanted);
        let corpora = (0..paths.len()).filter(|&file| layouts[file] == Layout::Rounds).map(Some);
        for file in corpora.chain(first(Layout::Clicks).map(|_| None)) {
            let path =
                paths[file.or(first(Layout::Clicks)).expect("it is one or the other")].clone();
            games.contents.push(Contents { path, file, ..Contents::default() });
        }
        games.survey(&mut notes)?;

        // A closed stream of warnings is no reason to stop the work.
        let mut warn =
            |path: &Path, text| _ = writeln!(warnings, "warning: {}: {text}", path.display());
        for (&file, skipped) in &mut notes.skipped {
            skipped.sort_by_key(|row| row.line);
            skipped.iter().for_each(|row| warn(&paths[file], row.to_string()));
        }
        notes.logs.judge(paths, [Layout::Clicks, Layout::Messages].map(first), warn)?;
        Ok(games)
    }

    pub fn contents(&self) -> &[Contents] {
        &self.contents
    }

    /// Of all that [`Self::each`] gives, and of any whose rows are all broken.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = &str> {
        self.rows.names()
    }

    /// Each game's rounds in the files' order, by the games' ids. A round that is in two files comes twice.
    pub fn each(&mut self) -> impl Iterator<Item = Result<Vec<Placed>, ReadError>> {
        let games = self.rows.groups().map(|rows| match rows {
            Ok(rows) => Ok(gather(rows, &mut Notes::default())),
            Err(error) => Err(ReadError { path: env::temp_dir(), problem: no_room(error) }),
        });
        games.filter(|game| !game.as_ref().is_ok_and(Vec::is_empty))
    }

    /// The rounds of one file, which is no log.
    pub(super) fn whole(
        input: impl Read,
        language: Option<&Language>,
    ) -> Result<Corpus, Unreadable> {
        let (mut games, mut notes, mut rounds) = (Self::default(), Notes::default(), Vec::new());
        match games.add(0, input, language, &mut notes, |_| {})? {
            Layout::Clicks => return Err(Unreadable::because(NO_MESSAGES)),
            Layout::Messages => return Err(Unreadable::because(NO_CLICKS)),
            Layout::Rounds => {}
        }
        for rows in games.rows.groups() {
            rounds.extend(gather(rows.map_err(no_room)?, &mut notes));
        }
        let mut skipped = notes.skipped.remove(&0).unwrap_or_default();
        skipped.sort_by_key(|row| row.line);
        rounds.sort_by_key(|(place, _)| *place);
        Ok(Corpus { rounds: rounds.into_iter().map(|(_, round)| round).collect(), skipped })
    }

    fn add(
        &mut self,
        file: usize,
        input: impl Read,
        language: Option<&Language>,
        notes: &mut Notes,
        progress: impl FnMut(u64),
    ) -> Result<Layout, Unreadable> {
        let mut stream = Stream::new(input)?;
        let (table, rows) = stream.table(Columns::is_header)?.ok_or(Unreadable::NoHeader)?;
        let columns = &Columns::find(&table)?;
        let layout = match (&columns.click, &columns.message) {
            (Some(_), Some(_)) => Layout::Rounds,
            (Some(_), None) => Layout::Clicks,
            (None, _) => Layout::Messages,
        };
        let take = |line: &Line| {
            if table.is_left_open(line, |line| Row { line, columns }.is_plausible()) {
                return Err(Unreadable::left_open(line.number));
            }
            let place = Place { is_logged: layout != Layout::Rounds, file, line: line.number };
            match layout.read(Row { line, columns }, language) {
                Ok((game, held)) => self.rows.push(game, &(place, held)).map_err(no_room)?,
                Err(reason) => notes.skip(place, reason),
            }
            Ok(())
        };
        rows.each(&table, progress, take)?;
        Ok(layout)
    }

    /// Finds what only a game's rows together can tell.
    fn survey(&mut self, notes: &mut Notes) -> Result<(), ReadError> {
        let is_exact = |time: i64| time <= 1 << 40 || time % 1_000_000 != 0;
        for rows in self.rows.groups() {
            let rows =
                rows.map_err(|error| ReadError { path: env::temp_dir(), problem: no_room(error) })?;
            for (place, round) in gather(rows, notes) {
                let at = place.among(&self.contents);
                let contents = &mut self.contents[at];
                contents.rounds += 1;
                contents.has_exact_click_time |= is_exact(round.clicked_at);
                contents.has_exact_message_time |=
                    round.messages.iter().any(|message| is_exact(message.sent_at));
            }
        }
        Ok(())
    }
}

impl Place {
    /// Its file's index in [`Games::contents`].
    fn among(self, contents: &[Contents]) -> usize {
        contents
            .partition_point(|one| one.file.is_some_and(|file| self.is_logged || file < self.file))
    }
}

impl Layout {
    /// With its game's id.
    fn read(self, row: Row, language: Option<&Language>) -> Result<(String, Held), Fault> {
        Ok(match self {
            Self::Clicks => (row.id()?.0, Held::Click(row.click()?)),
            Self::Messages => {
                let (game, number) = row.id()?;
                (game, Held::Message(number, row.said(language)?))
            }
            Self::Rounds => {
                let (said, click) = (row.said(language)?, row.click()?);
                (click.game.clone(), Held::Both(click, said))
            }
        })
    }
}

impl Notes {
    fn skip(&mut self, Place { file, line, .. }: Place, reason: Fault) {
        self.skipped.entry(file).or_default().push(Skipped { line, reason });
    }
}

/// One game's rows, as its rounds.
fn gather(rows: Vec<(Place, Held)>, notes: &mut Notes) -> Vec<Placed> {
    let (mut rounds, mut indices) = (Vec::<Placed>::new(), BTreeMap::new());
    let (mut clicks, mut messages) = (Vec::new(), Vec::new());
    for (place, held) in rows {
        match held {
            Held::Click(click) => clicks.push((place, click)),
            Held::Message(number, said) => messages.push((place, number, said)),
            Held::Both(mut click, said) => match indices.entry((place.file, click.number)) {
                Entry::Vacant(index) => {
                    index.insert(rounds.len());
                    said.add_to(&mut click);
                    rounds.push((place, click));
                }
                Entry::Occupied(index) => match &mut rounds[*index.get()].1 {
                    round if (round.context, round.clicked) == (click.context, click.clicked) => {
                        said.add_to(round)
                    }
                    _ => notes.skip(
                        place,
                        "its colours or click differ from an earlier row of its round".into(),
                    ),
                },
            },
        }
    }
    rounds.iter_mut().for_each(|(_, round)| round.messages.sort_by_key(|said| said.sent_at));
    rounds.extend(notes.logs.join(clicks, messages));
    rounds
}

pub(super) fn open(path: &Path) -> Result<File, Unreadable> {
    check_size(path)?;
    File::open(path).map_err(Unreadable::Io)
}

fn no_room(error: io::Error) -> Unreadable {
    Unreadable::because(&format!(
        "cannot sort its rows in a temporary file ({error}); set TMPDIR to a folder with room for them"
    ))
}
