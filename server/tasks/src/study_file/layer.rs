//! Lays a level's settings over the file's own.

use toml::de::{DeTable, DeValue};

use super::{Fields, Notes};

/// A table that is read only once others have been laid over it.
#[derive(Clone)]
pub struct Layer<'a> {
    pub(super) table: DeTable<'a>,
    pub(super) offset: usize,
    pub(super) notes: &'a Notes,
}

impl<'a> Layer<'a> {
    pub fn fields(&self) -> Fields<'a> {
        Fields::new(self.table.clone(), self.offset, self.notes)
    }

    pub fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    pub fn remove(&mut self, key: &str) {
        self.table.remove(key);
    }

    /// Takes the keys of `top` in place of its own. Each keeps its line.
    pub fn cover(&mut self, top: &Self) {
        cover(&mut self.table, &top.table);
    }

    /// Each value's dotted key, with its offset in the file.
    pub fn keys(&self) -> Vec<(String, usize)> {
        dotted(&self.table)
    }

    pub fn complain_at(&self, offset: usize, cure: String) {
        self.notes.mistakes.borrow_mut().push((offset, cure));
    }
}

fn cover<'a>(table: &mut DeTable<'a>, top: &DeTable<'a>) {
    for (key, value) in top {
        let mut value = value.clone();
        let beneath = table.remove(key.get_ref().as_ref()).map(|beneath| beneath.into_inner());
        if let (Some(DeValue::Table(mut beneath)), DeValue::Table(own)) = (beneath, value.get_mut())
        {
            cover(&mut beneath, own);
            *own = beneath;
        }
        table.insert(key.clone(), value);
    }
}

fn dotted(table: &DeTable) -> Vec<(String, usize)> {
    let mut keys = Vec::new();
    for (key, value) in table {
        let name = key.get_ref();
        match value.get_ref().as_table() {
            Some(inner) => keys
                .extend(dotted(inner).into_iter().map(|(own, at)| (format!("{name}.{own}"), at))),
            None => keys.push((name.to_string(), key.span().start)),
        }
    }
    keys
}
