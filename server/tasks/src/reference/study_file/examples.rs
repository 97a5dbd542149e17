//! `examples` under `[model]`: what the model for pictures knows before a game.

use std::{collections::HashMap, sync::Arc};

use deixis_engine::{
    names::{PILOT, is_plain_name},
    player::digest,
};
use deixis_model::{
    Language,
    pictures::{Example, Examples, Provenance},
};

use crate::{
    pictures::figures,
    reference::{
        ExampleSource,
        design::{Materials, Plan},
    },
    study_file::{Fields, Folder},
};

const KEY: &str = "examples";

/// How many of a game's targets the model can describe before its partner has.
#[derive(Clone, Copy, PartialEq)]
pub enum Coverage {
    None,
    Some,
    All,
}

struct Table {
    source: ExampleSource,
    examples: Arc<Examples>,
}

/// Reads each table once, however many cells name it.
pub struct ExampleFiles<'a> {
    folder: Folder<'a>,
    language: Language,
    /// A value is absent after a mistake.
    tables: HashMap<String, Option<Table>>,
}

impl<'a> ExampleFiles<'a> {
    pub fn new(folder: Folder<'a>, language: Language) -> Self {
        Self { folder, language, tables: HashMap::new() }
    }

    /// Completes a plan that shows pictures. Any other stays the colour model's.
    pub fn read(&mut self, model: &mut Fields, plan: &mut Plan, materials: &Materials) -> Coverage {
        let is_off = model.holds::<bool>(KEY);
        if is_off {
            let cure = "must be false, a table's path or a study's id";
            model.get(KEY, cure, |is_on: bool| (!is_on).then_some(()));
        }
        let named = if is_off { None } else { model.text(KEY) };
        let Some((pool, targets)) = materials.pictures_of(plan) else {
            if named.is_some() {
                model.warn(KEY, "does nothing in a game that has no pictures");
            }
            return Coverage::All;
        };
        let are_figures = pool.iter().all(|(id, digest)| figures().get(id) == Some(digest));
        let figures = || Examples::of_figures(&self.language).filter(|_| are_figures && !is_off);
        let mut known = Vec::from_iter(figures());
        let source = match named {
            None if known.is_empty() => ExampleSource::Nothing,
            None => ExampleSource::Figures,
            Some(id) if self.is_study(&id) => {
                if !self.folder.may_read_study(&id) {
                    let cure =
                        "which is neither one of this study's files nor a study that you may see";
                    model.complain(KEY, format!("names {id}, {cure}"));
                }
                // Only the server can tell what that holds.
                plan.game.examples = Some(ExampleSource::Study(id));
                return Coverage::All;
            }
            Some(file) => {
                let Some(Table { source, examples }) = self.table(model, file) else {
                    return Coverage::All;
                };
                if !targets.iter().any(|target| examples.knows(target)) {
                    let cure = format!(
                        "describes none of this game's pictures; its `target` column needs their ids, such as {}",
                        targets[0]
                    );
                    model.complain(KEY, cure);
                }
                known.push(examples.clone());
                source.clone()
            }
        };
        plan.game.examples = Some(source);
        let is_covered = |target: &&String| known.iter().any(|known| known.can_describe(target));
        match targets.iter().filter(is_covered).count() {
            0 => Coverage::None,
            covered if covered < targets.len() => Coverage::Some,
            _ => Coverage::All,
        }
    }

    fn is_study(&self, name: &str) -> bool {
        is_plain_name(name.trim_end_matches(PILOT))
            && !self.folder.find(name).is_ok_and(|path| path.is_file())
    }

    fn table(&mut self, model: &Fields, file: String) -> Option<&Table> {
        let outside =
            |error: &std::io::Error| model.complain(KEY, format!("names {file}, but {error}"));
        let path = self.folder.find(&file).inspect_err(outside).ok()?;
        let language = &self.language;
        let read = |file: &String| {
            let mut skipped = Vec::new();
            let complain = |error: &_| model.complain(KEY, format!("cannot be used: {error}"));
            let mut all = Example::read(&path, &mut skipped).inspect_err(complain).ok()?;
            let had = all.len();
            all.retain(|example| example.suits(language));
            if all.is_empty() && had > 0 {
                model.complain(KEY, format!("has no row whose `language` is {language}"));
                return None;
            }
            if let Some(first) = String::from_utf8_lossy(&skipped).lines().next() {
                let first = first.trim_start_matches("warning: ");
                model.warn(KEY, format!("has rows that are left out, such as {first}"));
            }
            let rows =
                all.iter().map(|it| (&it.game, &it.speaker, &it.picture, &it.text, it.failed));
            let digest = digest(&serde_json::json!(Vec::from_iter(rows)).to_string());
            let source = ExampleSource::Table { file: file.clone(), digest };
            Some(Table { source, examples: Examples::new(&all, Provenance::Table).into() })
        };
        self.tables.entry(file).or_insert_with_key(read).as_ref()
    }
}
