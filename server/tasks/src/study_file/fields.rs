//! Reads a TOML table key by key, so that one pass finds every mistake and its line.

use std::{cell::RefCell, collections::HashSet, fmt::Display, ops::RangeInclusive};

use deixis_engine::{
    money::Money,
    names::{by_name, is_plain_name},
};
use deixis_model::typed::is_invisible;
use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::de::{DeTable, DeValue};

use super::Layer;

const PLAIN_NAME: &str = "must be at most 64 letters, digits, hyphens and underscores";

/// Each note has its offset in the file, and its cure.
#[derive(Default)]
pub struct Notes {
    pub mistakes: RefCell<Vec<(usize, String)>>,
    pub warnings: RefCell<Vec<(usize, String)>>,
}

/// Dropping it reports the keys that nobody asked for.
pub struct Fields<'a> {
    table: DeTable<'a>,
    offset: usize,
    asked: Vec<&'static str>,
    notes: &'a Notes,
}

impl<'a> Fields<'a> {
    pub fn new(table: DeTable<'a>, offset: usize, notes: &'a Notes) -> Self {
        Self { table, offset, asked: Vec::new(), notes }
    }

    /// A table that sets nothing.
    pub fn empty(&self) -> Self {
        Self::new(DeTable::default(), self.offset, self.notes)
    }

    pub fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    /// Whether the key holds a value of this type.
    pub fn holds<T: DeserializeOwned>(&self, key: &str) -> bool {
        self.table
            .get(key)
            .is_some_and(|value| T::deserialize(value.clone().into_deserializer()).is_ok())
    }

    /// Notes a mistake if the key is there.
    pub fn forbid(&mut self, key: &'static str, cure: impl Display) {
        if self.has(key) {
            self.asked.push(key);
            self.complain(key, cure);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.table.is_empty()
    }

    /// Notes a mistake on the key's line or, if the key is absent, on the table's.
    pub fn complain(&self, key: &str, cure: impl Display) {
        self.notes.mistakes.borrow_mut().push((self.offset_of(key), format!("`{key}` {cure}")));
    }

    /// As [`Self::complain`], for what does not keep the study from running.
    pub fn warn(&self, key: &str, cure: impl Display) {
        self.notes.warnings.borrow_mut().push((self.offset_of(key), format!("`{key}` {cure}")));
    }

    fn offset_of(&self, key: &str) -> usize {
        self.table.get_key_value(key).map_or(self.offset, |(key, _)| key.span().start)
    }

    /// `None` if the key is absent, or if it is wrong and `cure` has been noted.
    pub fn get<T: DeserializeOwned, U>(
        &mut self,
        key: &'static str,
        cure: &str,
        check: impl FnOnce(T) -> Option<U>,
    ) -> Option<U> {
        self.asked.push(key);
        let value =
            T::deserialize(self.table.get(key)?.clone().into_deserializer()).ok().and_then(check);
        if value.is_none() {
            self.complain(key, cure);
        }
        value
    }

    pub fn flag(&mut self, key: &'static str) -> Option<bool> {
        self.get(key, "must be true or false, without quotes", Some)
    }

    pub fn number<T: DeserializeOwned + PartialOrd + Display>(
        &mut self,
        key: &'static str,
        range: RangeInclusive<T>,
    ) -> Option<T> {
        let cure =
            format!("must be a number from {} to {}, without quotes", range.start(), range.end());
        self.get(key, &cure, |number| range.contains(&number).then_some(number))
    }

    pub fn whole<T: DeserializeOwned + Ord + Display>(
        &mut self,
        key: &'static str,
        range: RangeInclusive<T>,
    ) -> Option<T> {
        let cure = format!(
            "must be a whole number from {} to {}, without quotes",
            range.start(),
            range.end()
        );
        self.get(key, &cure, |number| range.contains(&number).then_some(number))
    }

    pub fn text(&mut self, key: &'static str) -> Option<String> {
        self.get(key, "must be some text in quotes", tidy)
    }

    pub fn required_text(&mut self, key: &'static str) -> String {
        if !self.has(key) {
            self.complain(key, format!("is missing; add {key} = \"…\""));
        }
        self.text(key).unwrap_or_default()
    }

    pub fn name(&mut self, key: &'static str) -> String {
        let name = self.required_text(key);
        if !is_plain_name(&name) {
            self.complain(key, PLAIN_NAME);
        }
        name
    }

    pub fn texts(&mut self, key: &'static str) -> Option<Vec<String>> {
        let mut texts: Vec<_> =
            self.get(key, r#"must be a list such as ["a", "b"]"#, |texts: Vec<String>| {
                texts.into_iter().map(tidy).collect()
            })?;
        let (mut seen, mut repeated) = (HashSet::new(), None);
        texts.retain(|text| {
            let is_new = seen.insert(text.clone());
            if !is_new {
                repeated.get_or_insert_with(|| text.clone());
            }
            is_new
        });
        if let Some(text) = repeated {
            self.complain(key, format!("lists \"{text}\" twice; remove one"));
        }
        Some(texts)
    }

    pub fn choice<T: DeserializeOwned>(&mut self, key: &'static str) -> Option<T> {
        let name = self.text(key)?;
        self.choose(key, &name)
    }

    pub fn choose<T: DeserializeOwned>(&self, key: &str, name: &str) -> Option<T> {
        by_name(&name.to_lowercase())
            .inspect_err(|error| {
                self.complain(key, error.to_string().replace("unknown variant", "cannot be"))
            })
            .ok()
    }

    /// Read from the digits as typed, so that an amount never passes through a float.
    pub fn money(&mut self, key: &'static str) -> Option<Money> {
        self.asked.push(key);
        let digits = match self.table.get(key)?.get_ref() {
            DeValue::String(text) => text,
            DeValue::Float(number) => number.as_str(),
            DeValue::Integer(number) if number.radix() == 10 => number.as_str(),
            _ => "",
        };
        digits.parse().inspect_err(|()| self.complain(key, r#"must be an amount such as "2.50": a point, at most two decimals and no sign"#)).ok()
    }

    /// An absent table reads as an empty one.
    pub fn table(&mut self, key: &'static str) -> Self {
        self.asked.push(key);
        match self.table.get(key).map(|value| (value.get_ref(), value.span().start)) {
            Some((DeValue::Table(table), offset)) => {
                return Self::new(table.clone(), offset, self.notes);
            }
            Some(_) => {
                self.complain(key, format!("must be a table; write [{key}] on a line of its own"))
            }
            None => {}
        }
        self.empty()
    }

    /// As [`Self::table`], to be read later.
    pub fn layer(&mut self, key: &'static str) -> Layer<'a> {
        let mut fields = self.table(key);
        Layer { table: std::mem::take(&mut fields.table), offset: fields.offset, notes: self.notes }
    }

    /// Takes some keys out, to be read as those of another table.
    pub fn take_where(&mut self, is_taken: impl Fn(&str) -> bool) -> Layer<'a> {
        let all = std::mem::take(&mut self.table).into_iter();
        let (table, kept): (Vec<_>, Vec<_>) = all.partition(|(key, _)| is_taken(key.get_ref()));
        self.table = kept.into_iter().collect();
        Layer { table: table.into_iter().collect(), offset: self.offset, notes: self.notes }
    }

    pub fn take_unasked(&mut self) -> Layer<'a> {
        let asked = self.asked.clone();
        self.take_where(|key| !asked.contains(&key))
    }

    /// Every key as the name of a table, in the file's order. `example` shows how one is written.
    pub fn named_tables(mut self, example: &str) -> Vec<(String, Self)> {
        let mut tables = Vec::new();
        for (key, value) in &self.table {
            let name: &str = key.get_ref();
            match value.get_ref().as_table() {
                _ if name.is_empty() || !is_plain_name(name) => self.complain(name, PLAIN_NAME),
                Some(table) => tables.push((
                    name.to_owned(),
                    Self::new(table.clone(), key.span().start, self.notes),
                )),
                None => self.complain(name, format!("must be a table, such as {example}")),
            }
        }
        self.table.clear();
        tables.sort_by_key(|(_, fields)| fields.offset);
        tables
    }

    pub fn tables(&mut self, key: &'static str) -> Vec<Self> {
        self.asked.push(key);
        let Some(value) = self.table.get(key) else { return Vec::new() };
        let tables = value.get_ref().as_array().and_then(|items| {
            items
                .iter()
                .map(|item| {
                    Some(Self::new(
                        item.get_ref().as_table()?.clone(),
                        item.span().start,
                        self.notes,
                    ))
                })
                .collect()
        });
        tables.unwrap_or_else(|| {
            self.complain(key, "can be repeated, so its heading needs double brackets: [[…]]");
            Vec::new()
        })
    }
}

impl Drop for Fields<'_> {
    fn drop(&mut self) {
        for key in self
            .table
            .keys()
            .map(|key| key.get_ref().as_ref())
            .filter(|key| !self.asked.contains(key))
        {
            let likeness = |known: &str| strsim::jaro_winkler(&key.to_lowercase(), known);
            let nearest = self.asked.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
            match nearest.filter(|nearest| likeness(nearest) > 0.85) {
                Some(nearest) => {
                    self.complain(key, format!("is not a setting; did you mean `{nearest}`?"))
                }
                None => self.complain(
                    key,
                    format!(
                        "is not a setting here; move or remove it (this table has {})",
                        self.asked.join(", ")
                    ),
                ),
            }
        }
    }
}

fn tidy(text: String) -> Option<String> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c));
    Some(text.replace("\r\n", "\n")).filter(|text| !text.is_empty())
}
