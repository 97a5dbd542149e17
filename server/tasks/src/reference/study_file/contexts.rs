//! Drawn colours: their conditions and thresholds, and the files that fix their contexts.

use std::{collections::HashMap, fs, path::Path};

use anyhow::{Context as _, anyhow, ensure};
use deixis_model::{
    Colour, Condition, Context, Thresholds,
    corpus::{Corpus, HEADER, Unreadable},
    table::Table,
    trials::{COLUMNS, PAIRING},
    typed::{self, same_name},
};
use deixis_protocol::Place;
use rand::{SeedableRng, rngs::ChaCha8Rng};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::{
    reference::{Item, Labels, Settings, Stimulus, design::Plan},
    study_file::{Fields, Folder},
    text_file,
};

/// A condition must turn up this often in this many random contexts. Rarer ones would stall a deal.
const FEWEST_HITS: usize = 20;
const TRIAL_DRAWS: usize = 100_000;
/// What other layouts of the corpus call columns of [`HEADER`].
const OTHER_NAMES: [&str; 5] = ["sender", "epochTime", "time", "time_x", "time_y"];

/// Those that have been read, by name and thresholds, with a warning if rows were skipped.
pub type Files = HashMap<String, Result<(Vec<Item>, Option<String>), String>>;

/// Sets how `plan` draws its colours. Returns the name and contexts of a file that fixes them.
pub fn read(
    fields: &mut Fields,
    plan: &mut Plan,
    folder: Folder,
    files: &mut Files,
) -> Option<(String, Vec<Item>)> {
    let (settings, seed) = (&mut plan.game, plan.dealing.seed.take());
    read_drawing(fields, settings);
    if let Some(file) = fields.text("contexts") {
        if seed.is_some() {
            fields.complain("seed", "and `contexts` both fix the contexts; remove one");
        }
        let read = || {
            let path = folder.find(&file).map_err(|error| error.to_string())?;
            listed(&path, settings.thresholds).map_err(|error| format!("{error:#}"))
        };
        let read = files.entry(format!("{file} {:?}", settings.thresholds)).or_insert_with(read);
        let complain =
            |cause: &&String| fields.complain("contexts", format!("names {file}: {cause}"));
        let (all, skipped) = (*read).as_ref().inspect_err(complain).ok()?;
        skipped
            .iter()
            .for_each(|skipped| fields.warn("contexts", format!("names {file}, whose {skipped}")));
        let is_wanted = |item: &&Item| {
            item.stimulus.condition().is_some_and(|own| settings.conditions.contains(&own))
        };
        let items: Vec<_> = all.iter().filter(is_wanted).take(settings.rounds).cloned().collect();
        if items.len() < settings.rounds {
            complain(&&format!(
                "it has {} contexts in these conditions; add more, or lower `rounds`",
                items.len()
            ));
            return None;
        }
        return Some((file, items));
    }
    if let Some(condition) =
        settings.conditions.iter().find(|&&condition| !can_be_met(condition, settings.thresholds))
    {
        let Thresholds { floor, near } = settings.thresholds;
        let cure = format!(
            "thresholds (floor {floor}, near {near}) leave next to no \"{}\" contexts; move them towards 5 and 20, or drop that condition",
            condition.name()
        );
        fields.complain(if fields.has("near") { "near" } else { "floor" }, cure);
        return None;
    }
    plan.contexts = settings.draw(&mut ChaCha8Rng::seed_from_u64(seed?)).ok();
    None
}

fn read_drawing(fields: &mut Fields, settings: &mut Settings) {
    if let Some(names) = fields.texts("conditions") {
        if names.is_empty() {
            fields.complain("conditions", "needs at least one of \"far\", \"split\" and \"close\"");
        }
        let conditions: Vec<_> =
            names.iter().filter_map(|name| fields.choose("conditions", name)).collect();
        if !conditions.is_empty() {
            settings.conditions = conditions;
        }
    }
    settings.thresholds = Thresholds {
        near: fields.number("near", 0.0..=200.0).unwrap_or(settings.thresholds.near),
        floor: fields.number("floor", 1.0..=200.0).unwrap_or(settings.thresholds.floor),
    };
}

fn can_be_met(condition: Condition, thresholds: Thresholds) -> bool {
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    let random = |_| Context {
        target: Colour::random(rng),
        distractors: [Colour::random(rng), Colour::random(rng)],
    };
    (0..TRIAL_DRAWS)
        .map(random)
        .filter(|context| context.condition(thresholds) == Some(condition))
        .nth(FEWEST_HITS - 1)
        .is_some()
}

fn listed(path: &Path, thresholds: Thresholds) -> anyhow::Result<(Vec<Item>, Option<String>)> {
    ensure!(path.is_file(), "there is no such file; give its path from the study file's folder");
    if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("jsonl")) {
        let text = text_file::read(path)?;
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !typed::plain(line).is_empty());
        let items = lines.map(|(number, line)| {
            from_line(line, thresholds).with_context(|| format!("its line {number}"))
        });
        return Ok((items.collect::<anyhow::Result<_>>()?, None));
    }
    let Corpus { rounds, skipped } =
        Corpus::read(path, None).map_err(|error| match error.problem {
            Unreadable::NoHeader => {
                anyhow!("{}, or JSON Lines in a file that ends in .jsonl", error.problem)
            }
            problem => problem.into(),
        })?;
    let mut added = added_columns(&fs::read_to_string(path)?).unwrap_or_default();
    let items = rounds.into_iter().map(|round| {
        let columns = added.remove(&(round.game, round.number)).unwrap_or_default();
        item(round.condition, round.context, round.listener.places, columns)
    });
    let count = skipped.len();
    let warning = skipped.first().map(|first| {
        format!(
            "{first}; mend its broken rows ({count} in all), or later contexts take their place"
        )
    });
    Ok((items.collect(), warning))
}

type Added = Vec<(String, String)>;

/// The cells of the columns that no corpus has, from the first row of each game's round.
fn added_columns(text: &str) -> Option<HashMap<(String, u32), Added>> {
    let place = |names: &[String], ours: &str| names.iter().position(|name| same_name(name, ours));
    let table =
        Table::find(text, |names| place(names, "gameid").and(place(names, "roundNum")).is_some())?;
    let (game, number) = (place(&table.header, "gameid")?, place(&table.header, "roundNum")?);
    let is_added = |(name, _): &(&String, usize)| {
        !name.is_empty() && !HEADER.iter().chain(&OTHER_NAMES).any(|ours| same_name(name, ours))
    };
    let columns: Vec<_> = table.header.iter().zip(0..).filter(is_added).collect();
    let mut added = HashMap::new();
    for line in table.lines().take_while(|_| !columns.is_empty()) {
        let cell = |index| line.cells.get(index).unwrap_or_default();
        if let Some(number) = typed::whole(&typed::plain(cell(number))) {
            let cells = columns.iter().map(|&(name, index)| (name.clone(), cell(index).into()));
            added
                .entry((typed::plain(cell(game)).into(), number))
                .or_insert_with(|| cells.collect());
        }
    }
    Some(added)
}

/// Reads a line as `deixis speak` takes it.
fn from_line(line: &str, thresholds: Thresholds) -> anyhow::Result<Item> {
    #[derive(Deserialize)]
    struct Line {
        #[serde(alias = "colours")]
        colors: [[f64; 3]; 3],
        target: f64,
        #[serde(flatten)]
        added: Map<String, Value>,
    }
    // What only looks like a space or a quote is mended, unless it is part of an added column's text.
    let line: Line = serde_json::from_str(line)
        .or_else(|_| serde_json::from_str(&typed::plain(line).replace(['“', '”'], "\"")))
        .context(r#"write each context on a line of its own, as {"colors":[[h,s,l],[h,s,l],[h,s,l]],"target":0}"#)?;
    let colors = line.colors.map(Colour::from_floats).into_iter().collect::<Result<Vec<_>, _>>()?;
    let target = typed::exact(line.target).filter(|&target: &usize| target < 3);
    let target =
        target.with_context(|| format!("`target` is {}; make it 0, 1 or 2", line.target))?;
    let [first, second] = [1, 2].map(|step| (target + step) % 3);
    let met = [[target, first, second], [target, second, first]].into_iter().find_map(|places| {
        let [target, first, second] = places.map(|place| colors[place]);
        let context = Context { target, distractors: [first, second] };
        Some((context.condition(thresholds)?, context, places))
    });
    let (condition, context, places) = met.context(
        "those colours are neither far, split nor close; change them, or `near` and `floor`",
    )?;
    let cell = |value: Value| match value {
        Value::String(text) => text,
        Value::Null => String::new(),
        other => other.to_string(),
    };
    Ok(item(
        condition,
        context,
        places,
        line.added.into_iter().map(|(name, value)| (name, cell(value))).collect(),
    ))
}

/// Files that were once accepted must stay so, so a column with one of our names is renamed, not refused.
fn item(condition: Condition, context: Context, places: [Place; 3], added: Added) -> Item {
    let (mut labels, mut block) = (Labels::default(), None);
    for (name, value) in added {
        match typed::whole(&value) {
            Some(number) if same_name(&name, "block") => block = Some(number),
            _ if same_name(&name, "item") => labels.item = value,
            _ if COLUMNS.iter().chain([&PAIRING]).any(|ours| same_name(&name, ours)) => {
                labels.columns.push((format!("list_{name}"), value))
            }
            _ => labels.columns.push((name, value)),
        }
    }
    let labels = (labels != Labels::default()).then(|| labels.into());
    Item { stimulus: Stimulus::Colours { condition, context }, block, labels, places: Some(places) }
}
