//! Refbank's tables, as rounds. Each room of one of its games is a game here.

mod folder;
mod sheet;

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::ensure;
use deixis_engine::{
    game::Seat,
    player::{Player, Pseudonym},
};
use deixis_model::{Language, corpus::Cells, typed};
use deixis_tasks::reference::{Choice, Origin, Stated};

use super::games::{Given, NO_REASON, round};
use crate::refbank::*;
pub use folder::{Folder, Folders, tables_in};
use sheet::{Fault, Row, each_row, plain_id};

/// Cells by their column.
type Told = BTreeMap<String, String>;

#[derive(Default)]
struct Tables {
    conditions: HashMap<String, Condition>,
    players: HashMap<String, Told>,
    trials: Vec<Trial>,
    /// Each `trial_id`'s place in `trials`.
    places: HashMap<String, usize>,
    numbers: HashSet<(String, u32)>,
}

struct Condition {
    dataset: String,
    label: String,
    language: Language,
    cells: Told,
}

struct Trial {
    given: Given,
    /// Each seat's `player_id`.
    ids: Vec<String>,
    messages: Vec<Said>,
}

struct Said {
    number: Option<u32>,
    seat: Seat,
    text: String,
    sent_ms: Option<u64>,
    is_irrelevant: bool,
}

pub fn read(folder: &Folder, language: Option<&Language>) -> anyhow::Result<Vec<Given>> {
    let ([conditions, trials, messages, selections], players) = folder.files()?;
    let mut tables = Tables::default();
    each_row(&conditions, 0, |row| tables.condition(&row, language))?;
    if let Some(players) = players {
        each_row(&players, 4, |row| tables.player(&row))?;
    }
    each_row(&trials, 1, |row| tables.trial(&row))?;
    ensure!(!tables.trials.is_empty(), "{} has no rows, so nothing was imported", trials.display());
    each_row(&messages, 2, |row| tables.message(&row))?;
    each_row(&selections, 3, |row| tables.selection(&row))?;

    let is_first_stage = |trial: &mut Trial| trial.given.seated.stated().part == "1";
    let has_parts = !tables.trials.iter_mut().all(is_first_stage);
    Ok(tables.trials.into_iter().map(|trial| trial.finish(has_parts)).collect())
}

impl Tables {
    fn condition(&mut self, row: &Row, language: Option<&Language>) -> Result<(), Fault> {
        let id = row.id("condition_id")?;
        let condition = Condition {
            dataset: row.id("dataset_id")?,
            label: row.value("condition_label").unwrap_or_else(|| format!("condition {id}")),
            language: language.cloned().unwrap_or_else(|| tag(row.text("language"))),
            cells: told(row, &CONDITIONS.columns[3..], Cells::Verbatim),
        };
        insert_new(&mut self.conditions, id, condition, "condition_id")
    }

    fn player(&mut self, row: &Row) -> Result<(), Fault> {
        let cells = told(row, &PLAYERS.columns[1..], Cells::Guarded);
        insert_new(&mut self.players, row.id("player_id")?, cells, "player_id")
    }

    fn trial(&mut self, row: &Row) -> Result<(), Fault> {
        let Condition { dataset, label, language, cells } = (self.conditions)
            .get(&row.id("condition_id")?)
            .ok_or("its condition_id is not in the table of conditions")?;
        let group = format!("{dataset}-{}", row.id("game_id")?);
        let game = match row.id("room_num") {
            Ok(room) if room != "1" => format!("{group}-room{room}"),
            _ => group.clone(),
        };
        let matchers = row.list("matchers").into_iter().map(|id| plain_id(&id));
        let ids = Vec::from_iter([row.id("describer")?].into_iter().chain(matchers));
        let name = |id: &String| format!("{dataset}-p{id}");
        let players = ids.iter().map(|id| Player::Person(Pseudonym(name(id)))).collect();
        let number = row.count("trial_num")?.ok_or("it has no trial_num")?;
        let block = row.count("round_num")?.ok_or("it has no round_num")?;
        let (options, target) = (row.list("image_options"), row.text("target_image").trim());
        let mut seated = round(number, block, &options, target, players)?;
        let known = ids.iter().filter_map(|id| Some((name(id), self.players.get(id)?.clone())));
        let mut condition = cells.clone();
        condition.extend(told(row, &["order_match"], Cells::Verbatim));
        let reason = row.value("exclusion_reason").unwrap_or(NO_REASON.into());
        *seated.stated() = Stated {
            study: dataset.clone(),
            group,
            origin: Origin { treatment: label.clone(), ..Origin::default() },
            part: row.count("stage_num")?.unwrap_or(1).to_string(),
            exclusion: row.truth("exclude")?.then(|| Cells::Guarded.read(&reason).into()),
            condition,
            players: known.filter(|(_, cells)| !cells.is_empty()).collect(),
            ..Stated::default()
        };
        if self.numbers.contains(&(game.clone(), number)) {
            return Err("an earlier row has its game_id, room_num and trial_num".into());
        }
        insert_new(&mut self.places, row.id("trial_id")?, self.trials.len(), "trial_id")?;
        self.numbers.insert((game.clone(), number));
        let given = Given { game, language: language.clone(), seated };
        self.trials.push(Trial { given, ids, messages: Vec::new() });
        Ok(())
    }

    fn message(&mut self, row: &Row) -> Result<(), Fault> {
        let (trial, seat) = self.seat(row)?;
        let text = Cells::Guarded.read(row.text("text").trim()).replace("\r\n", "\n");
        let (number, sent_ms) = (row.whole("message_num")?, row.milliseconds("time_stamp")?);
        let said =
            Said { number, seat, text, sent_ms, is_irrelevant: row.truth("message_irrelevant")? };
        trial.messages.extend(Some(said).filter(|said| !said.text.is_empty()));
        Ok(())
    }

    fn selection(&mut self, row: &Row) -> Result<(), Fault> {
        let (Trial { given: Given { seated, .. }, .. }, seat) = self.seat(row)?;
        if seat == Seat(0) {
            return Err("its player is the trial's describer".into());
        } else if seated.round.response(seat).is_some() {
            return Err("its player has already selected in that trial".into());
        }
        let (options, image) = (seated.round.deal.stimulus.referents(), row.text("selected_image"));
        let choice = match (options.iter().position(|id| id == image.trim()), image.trim()) {
            (Some(index), _) => Choice::of(index),
            (None, TIMED_OUT) => Choice::TIMED_OUT,
            (None, UNRECORDED) => Choice::UNRECORDED,
            (None, other) => return Err(format!("{other:?} is not among its trial's options")),
        };
        seated.choose(seat, Some(choice), row.milliseconds("time_stamp")?);
        Ok(())
    }

    /// The trial that a message or a selection belongs to, and its player's seat there.
    fn seat(&mut self, row: &Row) -> Result<(&mut Trial, Seat), Fault> {
        let place = self.places.get(&row.id("trial_id")?);
        let trial = &mut self.trials[*place.ok_or("its trial_id is not in the table of trials")?];
        let player = row.id("player_id")?;
        let seat = trial.ids.iter().position(|id| *id == player);
        Ok((trial, Seat(seat.ok_or("its player is neither describer nor matcher in that trial")?)))
    }
}

impl Trial {
    fn finish(mut self, has_parts: bool) -> Given {
        let seated = &mut self.given.seated;
        if !has_parts {
            seated.stated().part.clear();
        }
        self.messages.sort_by_key(|said| said.number);
        for (number, said) in (1..).zip(self.messages) {
            seated.say(said.seat, said.text, said.sent_ms);
            seated.stated().irrelevant.extend(said.is_irrelevant.then_some(number));
        }
        self.given
    }
}

/// Those of `columns` in which the row has a value.
fn told(row: &Row, columns: &[&str], cells: Cells) -> Told {
    let cell = |&column: &&str| {
        let (value, is_number) = (row.value(column)?, ["age", "group_size"].contains(&column));
        Some((column.into(), if is_number { plain_id(&value) } else { cells.read(&value).into() }))
    };
    columns.iter().filter_map(cell).collect()
}

fn insert_new<T>(
    all: &mut HashMap<String, T>,
    id: String,
    value: T,
    column: &str,
) -> Result<(), Fault> {
    if all.contains_key(&id) {
        return Err(format!("an earlier row has its {column}"));
    }
    all.insert(id, value);
    Ok(())
}

/// From a language's name in English. `und` is the tag for one that is not known.
fn tag(name: &str) -> Language {
    let name = typed::plain(name).into_owned();
    let known = isolang::Language::match_names(move |known| typed::same_name(known, &name)).next();
    let tag = known.map_or("und", |known| known.to_639_1().unwrap_or(known.to_639_3()));
    tag.parse().expect("an ISO code is a tag")
}
