//! Finds the layout's columns in a header, whatever their order, case and spacing.

use super::Unreadable;
use crate::{table::Table, typed::same_name};

/// A column's published name and its place in this file.
#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    pub index: usize,
}

/// The six columns that describe one colour.
pub struct Swatch {
    pub status: Column,
    pub hsl: [Column; 3],
    pub speaker_place: Column,
    pub listener_place: Column,
}

pub struct ClickColumns {
    pub condition: Column,
    /// The clicked colour comes first.
    pub swatches: [Swatch; 3],
    pub time: Column,
    pub speaker_kind: Option<Column>,
    pub listener_kind: Option<Column>,
}

pub struct MessageColumns {
    pub time: Column,
    /// The two published corpora name it differently, so a table that stacks them has both.
    pub roles: Vec<Column>,
    pub text: Column,
    pub pseudonym: Option<Column>,
    pub language: Option<Column>,
}

/// A corpus has both a click and a message in each row. The original game's logs each have one.
pub struct Columns {
    pub game: Column,
    pub number: Column,
    pub click: Option<ClickColumns>,
    pub message: Option<MessageColumns>,
    /// How many cells the header has.
    pub width: usize,
    pub separator: char,
    pub is_spaced: bool,
}

impl Columns {
    /// Tells a header from a title or a row of data, even when it lacks a column.
    pub fn is_header(names: &[String]) -> bool {
        let landmarks = ["gameid", "roundNum", "contents", "clickStatus"];
        landmarks.iter().filter(|mark| names.iter().any(|name| same_name(name, mark))).count() >= 2
    }

    pub fn find(table: &Table) -> Result<Self, Unreadable> {
        let header = Header(table.header.iter().flat_map(|name| parted(name)).collect());
        let place = |name| header.places(name).next();
        let first_place = |names: [_; 3]| names.into_iter().find_map(place);
        let click_at = first_place(["clickStatus", "alt1Status", "clkTime"]);
        let message_at = first_place(["contents", "msgTime", "epochTime"]);
        // Merging the logs in pandas or R marks the `time` of whichever comes first with x.
        let [clicked, sent] =
            if click_at < message_at { ["time_x", "time_y"] } else { ["time_y", "time_x"] };
        let has_message = message_at.is_some() || click_at.is_none();
        let columns = Self {
            game: header.required(&["gameid"])?,
            number: header.required(&["roundNum"])?,
            click: click_at.map(|_| header.click(clicked)).transpose()?,
            message: has_message.then(|| header.message(sent)).transpose()?,
            width: header.0.len(),
            separator: table.separator(),
            is_spaced: table.is_spaced(),
        };
        match (&columns.click, &columns.message) {
            (Some(click), Some(message)) if click.time.index == message.time.index => {
                Err(Unreadable::MissingColumn("msgTime".into()))
            }
            _ => Ok(columns),
        }
    }
}

/// Some versions of the original logger leave out the comma after each `LocL`.
fn parted(name: &str) -> Vec<&str> {
    match name.split_inclusive("LocL").collect::<Vec<_>>()[..] {
        [first, next @ ("alt1Status" | "alt2Status" | "targetD1Diff")] => vec![first, next],
        _ => vec![name],
    }
}

struct Header<'a>(Vec<&'a str>);

impl Header<'_> {
    fn click(&self, merged_time: &str) -> Result<ClickColumns, Unreadable> {
        let swatch = |prefix: &str| {
            let part = |suffix: &str| self.required(&[&format!("{prefix}{suffix}")]);
            Ok(Swatch {
                status: part("Status")?,
                hsl: [part("ColH")?, part("ColS")?, part("ColL")?],
                speaker_place: part("LocS")?,
                listener_place: part("LocL")?,
            })
        };
        Ok(ClickColumns {
            condition: self.required(&["condition"])?,
            swatches: [swatch("click")?, swatch("alt1")?, swatch("alt2")?],
            time: self.required(&["clkTime", merged_time, "time"])?,
            speaker_kind: self.optional("speakerKind")?,
            listener_kind: self.optional("listenerKind")?,
        })
    }

    fn message(&self, merged_time: &str) -> Result<MessageColumns, Unreadable> {
        self.required(&["role", "sender"])?;
        Ok(MessageColumns {
            time: self.required(&["msgTime", "epochTime", merged_time, "time"])?,
            roles: self.optional("sender")?.into_iter().chain(self.optional("role")?).collect(),
            text: self.required(&["contents"])?,
            pseudonym: self.optional("workerid_uniq")?,
            language: self.optional("language")?,
        })
    }

    fn places(&self, name: &str) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(move |&index| same_name(self.0[index], name))
    }

    fn optional(&self, name: &str) -> Result<Option<Column>, Unreadable> {
        match self.places(name).collect::<Vec<_>>()[..] {
            [] => Ok(None),
            [index] => Ok(Some(Column { name: name.into(), index })),
            _ => Err(Unreadable::RepeatedColumn(name.into())),
        }
    }

    /// The first of `names` that the file has. They start with the published one.
    fn required(&self, names: &[&str]) -> Result<Column, Unreadable> {
        let found = names.iter().find_map(|name| self.optional(name).transpose());
        found.unwrap_or_else(|| Err(Unreadable::MissingColumn(names[0].into())))
    }
}
