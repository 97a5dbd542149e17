//! One row of a corpus file: a message, the click that ended its round, or both.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{
    Kind, Message, Player, Role, Round, STATUSES,
    columns::{Column, Columns, MessageColumns, Swatch},
    guard,
};
use crate::{Colour, Condition, Context, Language, table::Line, typed};

const CHINESE_ROLES: [(&str, Role); 2] = [("演说者", Role::Speaker), ("倾听者", Role::Listener)];
const ENGLISH_ROLES: [(&str, Role); 2] = [("speaker", Role::Speaker), ("listener", Role::Listener)];

/// The published names, then those of the original game's raw logs.
const CONDITIONS: [(&str, Condition); 6] = [
    ("far", Condition::Far),
    ("split", Condition::Split),
    ("close", Condition::Close),
    ("equal", Condition::Far),
    ("further", Condition::Split),
    ("closer", Condition::Close),
];

/// Why a row cannot be used.
pub type Fault = String;

/// A message, with what its row says of its sender.
#[derive(Serialize, Deserialize)]
pub struct Said {
    message: Message,
    pseudonym: String,
    language: Language,
}

impl Said {
    pub fn add_to(self, round: &mut Round) {
        if round.messages.is_empty() {
            round.language = self.language;
        }
        let sender = match self.message.role {
            Role::Speaker => &mut round.speaker,
            Role::Listener => &mut round.listener,
        };
        if sender.pseudonym.is_empty() {
            sender.pseudonym = self.pseudonym;
        }
        round.messages.push(self.message);
    }
}

pub struct Row<'a> {
    pub line: &'a Line<'a>,
    pub columns: &'a Columns,
}

impl Row<'_> {
    /// Its game's id, and its round's number.
    pub fn id(&self) -> Result<(String, u32), Fault> {
        let Columns { game, number, .. } = self.columns;
        let id = self.given(game).ok_or_else(|| self.fault(game, "a game's id"))?;
        Ok((id.into(), self.whole(number)?))
    }

    /// Tells a row, even a damaged one, from a line of somebody's message.
    pub fn is_plausible(&self) -> bool {
        let Columns { click, message, .. } = self.columns;
        self.id().is_ok()
            && (click.as_ref().is_some_and(|click| self.status(&click.swatches[0]).is_ok())
                || message.as_ref().is_some_and(|message| self.role(message).is_ok()))
    }

    /// `language` overrides the row's own.
    pub fn said(&self, language: Option<&Language>) -> Result<Said, Fault> {
        let columns = self.columns.message.as_ref().expect("asked only of a file with messages");
        let text = self.text(&columns.text)?;
        let (role, spoken) = self.role(columns)?;
        if text.trim().is_empty() {
            return Err("its message is empty".into());
        }
        Ok(Said {
            message: Message { role, text, sent_at: self.whole(&columns.time)? },
            pseudonym: columns
                .pseudonym
                .as_ref()
                .and_then(|c| self.pseudonym(c))
                .unwrap_or_default(),
            language: match language {
                Some(language) => language.clone(),
                None => self.language(columns)?.unwrap_or(spoken),
            },
        })
    }

    /// The round, as yet without messages or the language and pseudonyms that come with them.
    pub fn click(&self) -> Result<Round, Fault> {
        let columns = self.columns.click.as_ref().expect("asked only of a file with clicks");
        self.fits()?;
        let [clicked, first, second] = columns.swatches.each_ref().map(|s| self.status(s));
        let statuses = [clicked?, first?, second?];
        let with_status = |status: usize| {
            let found = statuses.iter().position(|&other| other == status);
            let missing = || format!("none of its colours is the {}", STATUSES[status]);
            found.map(|index| &columns.swatches[index]).ok_or_else(missing)
        };
        let swatches = [with_status(0)?, with_status(1)?, with_status(2)?];
        let [target, first, second] = swatches.map(|swatch| self.colour(swatch));
        let player = |kind: &Option<Column>, places: [&Column; 3]| {
            let (kind, places) = (self.kind(kind.as_ref())?, self.places(places)?);
            Ok::<_, Fault>(Player { kind, pseudonym: String::new(), places })
        };
        let (game, number) = self.id()?;
        Ok(Round {
            game,
            number,
            language: Language::english(),
            condition: self.one_of(&columns.condition, &CONDITIONS, "far, split or close")?,
            context: Context { target: target?, distractors: [first?, second?] },
            speaker: player(&columns.speaker_kind, swatches.map(|s| &s.speaker_place))?,
            listener: player(&columns.listener_kind, swatches.map(|s| &s.listener_place))?,
            clicked: statuses[0],
            clicked_at: self.whole(&columns.time)?,
            messages: Vec::new(),
        })
    }

    fn fits(&self) -> Result<(), Fault> {
        if self.line.cells.iter().skip(self.columns.width).any(|cell| !cell.trim().is_empty()) {
            return Err("it has more cells than the header".into());
        }
        Ok(())
    }

    fn cell(&self, column: &Column) -> Cow<'_, str> {
        typed::plain(self.line.cells.get(column.index).unwrap_or_default())
    }

    fn given(&self, column: &Column) -> Option<Cow<'_, str>> {
        Some(self.cell(column)).filter(|cell| !typed::is_missing(cell))
    }

    fn fault(&self, column: &Column, expected: &str) -> Fault {
        let shown: String = self.cell(column).chars().take(30).collect();
        format!("{} is {shown:?}, not {expected}", column.name)
    }

    fn one_of<T: Copy>(
        &self,
        column: &Column,
        names: &[(&str, T)],
        expected: &str,
    ) -> Result<T, Fault> {
        let cell = self.cell(column);
        let found = names.iter().find(|(name, _)| name.eq_ignore_ascii_case(&cell));
        found.map(|&(_, value)| value).ok_or_else(|| self.fault(column, expected))
    }

    fn whole<T: TryFrom<i64>>(&self, column: &Column) -> Result<T, Fault> {
        typed::whole(&self.cell(column))
            .ok_or_else(|| self.fault(column, "a whole number in range"))
    }

    /// With the language that it is named in.
    fn role(
        &self,
        MessageColumns { roles, .. }: &MessageColumns,
    ) -> Result<(Role, Language), Fault> {
        let column = roles.iter().find(|column| self.given(column).is_some()).unwrap_or(&roles[0]);
        let among = |names| self.one_of(column, names, "speaker or listener");
        let english = among(&ENGLISH_ROLES).map(|role| (role, Language::english()));
        english.or_else(|_| Ok((among(&CHINESE_ROLES)?, Language::chinese())))
    }

    fn language(&self, columns: &MessageColumns) -> Result<Option<Language>, Fault> {
        // In lower case, these two are the tags of Nauruan and Min Nan.
        let is_tagged = |column: &&Column| {
            self.given(column).is_some() || ["na", "nan"].contains(&&*self.cell(column))
        };
        let Some(column) = columns.language.as_ref().filter(is_tagged) else { return Ok(None) };
        self.cell(column).parse().map(Some).map_err(|_| self.fault(column, "a language tag"))
    }

    /// Where a column has gaps, pandas writes 619 as `619.0`. R writes 100000 as `1e+05`.
    fn pseudonym(&self, column: &Column) -> Option<String> {
        let cell = self.given(column)?;
        let is_rewritten = cell.ends_with(".0") || cell.contains('+');
        let number = typed::whole::<u64>(&cell).filter(|_| is_rewritten);
        Some(number.map_or(cell.into(), |number| number.to_string()))
    }

    fn kind(&self, column: Option<&Column>) -> Result<Kind, Fault> {
        let Some(column) = column.filter(|column| self.given(column).is_some()) else {
            return Ok(Kind::Human);
        };
        self.cell(column).parse().map_err(|_| self.fault(column, "human, model or agent"))
    }

    fn text(&self, column: &Column) -> Result<String, Fault> {
        let text = match self.unescaped_text(column) {
            Some(text) => text,
            None => {
                self.fits()?;
                self.line.cells.get(column.index).ok_or("it ends before its message")?
            }
        };
        let text = text.strip_prefix(' ').filter(|_| self.columns.is_spaced).unwrap_or(text);
        // Only our own export is guarded; an apostrophe in a published file was typed.
        let kind = self.columns.click.as_ref().and_then(|click| click.speaker_kind.as_ref());
        let is_guarded = kind.is_some_and(|kind| self.given(kind).is_some());
        Ok(if is_guarded { guard::remove(text) } else { text }.into())
    }

    /// The original logger ends a line with the message, and escapes neither its quotes nor its commas.
    fn unescaped_text(&self, column: &Column) -> Option<&str> {
        let Columns { click: None, width, separator, .. } = self.columns else { return None };
        let rest = self.line.raw.splitn(*width, *separator).nth(column.index)?;
        let quoted = rest.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        match quoted {
            _ if column.index + 1 < *width => None,
            Some(text) if text.replace("\"\"", "").contains('"') => Some(text),
            _ => self.fits().is_err().then_some(rest),
        }
    }

    fn status(&self, swatch: &Swatch) -> Result<usize, Fault> {
        let names = [0, 1, 2].map(|index| (STATUSES[index], index));
        self.one_of(&swatch.status, &names, "target, distr1 or distr2")
    }

    fn colour(&self, swatch: &Swatch) -> Result<Colour, Fault> {
        let [hue, saturation, lightness] = swatch.hsl.each_ref().map(|column| self.whole(column));
        Colour::new(hue?, saturation?, lightness?).map_err(|error| error.to_string())
    }

    fn places(&self, columns: [&Column; 3]) -> Result<[usize; 3], Fault> {
        let [first, second, third] = columns.map(|column| self.whole::<usize>(column));
        let places = [first?, second?, third?];
        if (1..=3).all(|place| places.contains(&place)) {
            Ok(places.map(|place| place - 1))
        } else {
            Err(format!("a player's places are {places:?}, not 1, 2 and 3 in some order"))
        }
    }
}
