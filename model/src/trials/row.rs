//! One row of a table of trials.

use unicode_normalization::UnicodeNormalization;

use super::{BETWEEN_IDS, Kind, Trial, columns::Columns, words};
use crate::{corpus::guard, table::Line, typed};

/// How programs write a gap. `none` and `unknown` are not among them, since levels are so named.
const GAPS: [&str; 9] = ["", "NA", "NaN", "nan", "<NA>", "#N/A", "N/A", "NULL", r"\N"];
/// With what spreadsheets write in French, German and Spanish.
const TRUE: [&str; 8] = ["true", "t", "yes", "y", "vrai", "wahr", "verdadero", "真"];
const FALSE: [&str; 8] = ["false", "f", "no", "n", "faux", "falsch", "falso", "假"];

/// Why a row cannot be used.
type Fault = String;

/// A trial, less what only the other rows of its game can tell.
pub struct Partial {
    pub trial: Trial,
    pub block: Option<u32>,
    pub repetition: Option<u32>,
}

pub struct Row<'a> {
    pub line: &'a Line<'a>,
    pub columns: &'a Columns,
}

impl Row<'_> {
    /// Tells a row from a line of somebody's description.
    pub fn is_plausible(&self) -> bool {
        matches!(self.whole::<u32>("trial"), Ok(Some(_)))
            && matches!(self.referent("target", &self.context()), Ok(Some(_)))
    }

    pub fn read(&self) -> Result<Partial, Fault> {
        let Columns { fixed, factors, own, width } = self.columns;
        if self.line.cells.iter().skip(*width).any(|cell| !cell.trim().is_empty()) {
            return Err("it has more cells than the header; put its text in quotes".into());
        }
        if self.line.cells.len() <= fixed["description"] {
            return Err("it ends before its description".into());
        }
        let game = Some(self.id("game")).filter(|game| !game.is_empty());
        let game = game.ok_or_else(|| self.fault("game", "a game's id"))?;
        let trial = self.whole("trial")?.ok_or_else(|| self.fault("trial", "a whole number"))?;
        let context = self.context();
        let target = self.referent("target", &context)?.ok_or("it has no target")?;
        let choice = self.referent("choice", &context)?;
        let (timed_out, stated) = (self.truth("timed_out")? == Some(true), self.truth("correct")?);
        let chosen = choice.as_ref().map(|choice| *choice == target);
        if stated.zip(chosen).is_some_and(|(stated, chosen)| stated != chosen) {
            return Err(self.fault("correct", "what its choice and target give"));
        }
        let listener_kind = self.kind("listener_kind", stated.or(chosen).is_some())?;
        let ran_out = (timed_out && listener_kind != Kind::Nobody).then_some(false);
        let (counted_words, messages) = (self.whole("words")?, self.whole("messages")?);
        let description = self.description(counted_words.or(messages).is_some_and(|n| n > 0));
        let lines = description.lines().filter(|line| !line.trim().is_empty());
        let levels = factors.iter().map(|(name, index)| (name.clone(), id(self.at(*index))));
        let trial = Trial {
            study: self.id("study"),
            game,
            group: self.id("group"),
            treatment: self.id("treatment"),
            factors: levels.filter(|(_, level)| !level.is_empty()).collect(),
            part: self.id("part"),
            block: 0,
            trial,
            repetition: 0,
            item: self.id("item"),
            context,
            target,
            speaker: self.id("speaker"),
            listener: self.id("listener"),
            speaker_kind: self.kind("speaker_kind", !description.is_empty())?,
            listener_kind,
            words: counted_words.unwrap_or_else(|| words(&description)),
            messages: messages.unwrap_or_else(|| lines.count()),
            description,
            choice,
            correct: stated.or(chosen).or(ran_out),
            timed_out,
            first_key_ms: self.milliseconds("first_key_ms")?,
            click_ms: self.milliseconds("click_ms")?,
            excluded: self.truth("excluded")? == Some(true),
            model_correct: None,
            own: own.iter().map(|(name, index)| (name.clone(), self.at(*index).into())).collect(),
        };
        Ok(Partial { trial, block: self.whole("block")?, repetition: self.whole("repetition")? })
    }

    fn at(&self, index: usize) -> &str {
        self.line.cells.get(index).unwrap_or_default()
    }

    /// Empty if the file lacks the column.
    fn cell(&self, column: &str) -> &str {
        self.columns.fixed.get(column).map_or("", |&index| self.at(index))
    }

    fn id(&self, column: &str) -> String {
        id(self.cell(column))
    }

    fn fault(&self, column: &str, expected: &str) -> Fault {
        let shown: String = self.cell(column).chars().take(30).collect();
        format!("{column} is {shown:?}, not {expected}")
    }

    /// `None` for a gap.
    fn parsed<T>(
        &self,
        column: &str,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, Fault> {
        let cell = typed::plain(self.cell(column));
        match parse(&cell) {
            None if !typed::is_missing(&cell) => Err(self.fault(column, expected)),
            value => Ok(value),
        }
    }

    fn whole<T: TryFrom<i64>>(&self, column: &str) -> Result<Option<T>, Fault> {
        self.refuse_thousands(column)?;
        self.parsed(column, "a whole number", typed::whole)
    }

    /// Browsers' clocks give fractions.
    fn milliseconds(&self, column: &str) -> Result<Option<u64>, Fault> {
        self.refuse_thousands(column)?;
        self.parsed(column, "a number of milliseconds", |cell| {
            typed::exact(cell.replace(',', ".").parse::<f64>().ok()?.round())
        })
    }

    /// `2,500` is two numbers, a thousand times apart, in different countries.
    fn refuse_thousands(&self, column: &str) -> Result<(), Fault> {
        match typed::plain(self.cell(column)).split_once([',', '.']) {
            Some((before, after)) if before.len() <= 3 && after.len() == 3 && before != "0" => {
                Err(self.fault(column, "a plain number; save it with no separator of thousands"))
            }
            _ => Ok(()),
        }
    }

    fn truth(&self, column: &str) -> Result<Option<bool>, Fault> {
        self.parsed(column, "true or false", truth)
    }

    /// Where the file does not say, a seat that `acted` was a person's.
    fn kind(&self, column: &str, acted: bool) -> Result<Kind, Fault> {
        let kind = self.parsed(column, "person, model, agent or recording", |cell| {
            match cell.split(':').next()?.to_lowercase().as_str() {
                "" => None,
                "human" => Some(Kind::Person),
                "nobody" => Some(Kind::Nobody),
                name => Kind::ALL.into_iter().find(|kind| kind.name() == name),
            }
        })?;
        let is_person = acted || !self.columns.fixed.contains_key(column);
        Ok(kind.unwrap_or(if is_person { Kind::Person } else { Kind::Nobody }))
    }

    fn context(&self) -> Vec<String> {
        let ids = self.cell("context").replace('；', BETWEEN_IDS);
        ids.split(BETWEEN_IDS).map(visible).filter(|id| !id.is_empty()).collect()
    }

    /// As the context spells it: alone in a cell, `007` comes back as `7` and `T` as `TRUE`.
    fn referent(&self, column: &str, context: &[String]) -> Result<Option<String>, Fault> {
        let cell = visible(self.cell(column));
        if context.contains(&cell) {
            return Ok(Some(cell));
        }
        let value = |id: &str| match typed::plain(id).to_lowercase() {
            id if id == "true" || id == "false" => id[..1].to_owned(),
            id => id.parse::<f64>().map_or(id, |number| number.to_string()),
        };
        match context.iter().filter(|id| value(id) == value(&cell)).collect::<Vec<_>>()[..] {
            [id] => Ok(Some(id.clone())),
            _ if typed::is_missing(&cell) && cell.is_ascii() => Ok(None),
            _ => Err(self.fault(column, "one of its context, whose ids are joined by `;`")),
        }
    }

    /// `has_words` tells a speaker who typed `NA` from R's mark for one who typed nothing.
    fn description(&self, has_words: bool) -> String {
        let text = self.cell("description");
        if !has_words && GAPS.contains(&text.trim()) {
            return String::new();
        }
        // Only our own export is guarded; an apostrophe in anybody else's table was typed.
        let is_guarded = !self.id("speaker_kind").is_empty();
        if is_guarded { guard::remove(text) } else { text }.replace("\r\n", "\n")
    }
}

fn visible(cell: &str) -> String {
    cell.replace(typed::is_invisible, "").trim().nfc().collect()
}

/// As programs and spreadsheets write it.
pub fn truth(cell: &str) -> Option<bool> {
    let is_among = |names: [&str; 8]| names.iter().any(|n| n.eq_ignore_ascii_case(cell));
    match typed::whole::<u8>(cell) {
        Some(number @ (0 | 1)) => Some(number == 1),
        _ => is_among(TRUE).then_some(true).or(is_among(FALSE).then_some(false)),
    }
}

/// A name without its padding; empty for a gap.
pub fn id(cell: &str) -> String {
    let id = visible(cell);
    if GAPS.contains(&id.as_str()) { String::new() } else { id }
}
