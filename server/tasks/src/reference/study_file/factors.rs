//! `[factor.NAME]`: levels that change settings, crossed with each other.

use std::collections::HashMap;

use deixis_model::{
    trials::{COLUMNS, PAIRING},
    typed::same_name,
};

use crate::study_file::{Fields, Layer};

const MOST_CELLS: usize = 256;
const TABLES: [&str; 3] = ["game", "model", "text"];

/// The file's tables under one level of each factor.
#[derive(Clone)]
pub struct Crossing<'a> {
    /// Each factor's name with its level's.
    pub levels: Vec<(String, String)>,
    pub game: Layer<'a>,
    pub model: Layer<'a>,
    /// Only what the levels set.
    pub text: Layer<'a>,
}

struct Factor<'a> {
    name: String,
    /// With what each sets in each of [`TABLES`].
    levels: Vec<(String, [Layer<'a>; 3])>,
}

/// One for each combination of levels, with the first factor's changing slowest. Never empty.
pub fn cross<'a>(top: &mut Fields<'a>, treatments: usize) -> Vec<Crossing<'a>> {
    let (game, model, text) = (top.layer("game"), top.layer("model"), top.empty().layer("text"));
    let mut crossings = vec![Crossing { levels: Vec::new(), game, model, text }];
    let factors = read(top.table("factor"));
    let cells =
        factors.iter().fold(treatments, |cells, factor| cells.saturating_mul(factor.levels.len()));
    if cells > MOST_CELLS && !factors.is_empty() {
        top.complain("factor", format!("makes more than {MOST_CELLS} cells, with the treatments; remove levels, or vary them within a trial list"));
        return crossings;
    }
    for factor in &factors {
        let with_each = |crossing: &Crossing<'a>| {
            Vec::from_iter(
                factor
                    .levels
                    .iter()
                    .map(|(level, sets)| crossing.clone().with(&factor.name, level, sets)),
            )
        };
        crossings = crossings.iter().flat_map(with_each).collect();
    }
    crossings
}

fn read(table: Fields) -> Vec<Factor> {
    let (mut factors, mut setters) = (Vec::<Factor>::new(), HashMap::new());
    for (name, fields) in table.named_tables("[factor.feedback]") {
        let taken = COLUMNS
            .into_iter()
            .chain([PAIRING])
            .chain(factors.iter().map(|factor| factor.name.as_str()));
        if let Some(column) = taken.into_iter().find(|column| same_name(column, &name)) {
            fields.complain(&name, format!("would share its name with the column `{column}` of the table of trials; rename the factor"));
        }
        if fields.is_empty() {
            fields.complain(
                &name,
                "has no levels; add a line for each, such as none = { game.feedback = false }",
            );
        }
        let levels = fields.named_tables("none = { game.feedback = false }").into_iter();
        let levels: Vec<_> = levels
            .map(|(level, mut sets)| (level, TABLES.map(|table| sets.layer(table))))
            .collect();
        for (table, layer) in levels.iter().flat_map(|(_, layers)| TABLES.iter().zip(layers)) {
            for (key, offset) in layer.keys() {
                let setter = setters.entry(format!("{table}.{key}")).or_insert(name.clone());
                if *setter != name {
                    layer.complain_at(offset, format!("`{table}.{key}` is also set by the factor `{setter}`; leave it to one of them"));
                }
            }
        }
        factors.extend((!levels.is_empty()).then_some(Factor { name, levels }));
    }
    factors
}

impl<'a> Crossing<'a> {
    fn with(self, factor: &str, level: &str, sets: &[Layer<'a>; 3]) -> Self {
        let mut crossing = self.under(sets);
        crossing.levels.push((factor.into(), level.into()));
        crossing
    }

    /// With what a level or a part sets in each of [`TABLES`].
    pub fn under(mut self, [game, model, text]: &[Layer<'a>; 3]) -> Self {
        // Lists and sets take each other's place.
        if game.has("trials") && !self.game.has("trials") {
            ["set", "blocks"].into_iter().for_each(|key| self.game.remove(key));
        } else if game.has("set") {
            self.game.remove("trials");
        }
        self.game.cover(game);
        self.model.cover(model);
        self.text.cover(text);
        self
    }
}
