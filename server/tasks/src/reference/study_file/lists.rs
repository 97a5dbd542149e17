//! Trial lists: a table of `target` and `context`, a folder of them, or one written into the study file.

use std::{
    collections::{HashMap, HashSet},
    fs,
};

use deixis_model::{
    Colour,
    table::{Line, Table},
    trials::{COLUMNS, PAIRING},
    typed::{self, plain, same_name},
};
use deixis_protocol::{MAX_MESSAGE_CHARS, Refusal, tidy_message};

use crate::{
    pictures::Pool,
    reference::{
        Item, Labels, MOST_REFERENTS, Stimulus,
        design::{List, Lists},
        is_colour,
        rules::MAX_MESSAGES_A_ROUND,
    },
    study_file::Folder,
    text_file,
};

/// In all the lists of one setting. Each version of a study stores them.
const MOST_ROWS: usize = 100_000;
const MOST_COLUMNS: usize = 100;
/// More would bury the first, which is usually the cause of the rest.
const MOST_MISTAKES: usize = 20;
const OURS: [&str; 5] = ["target", "context", "block", "item", "description"];
const ENDINGS: [&str; 3] = ["csv", "tsv", "txt"];

/// Each mistake follows the word `trials`. `pictures` is the name of the pool's folder.
pub fn read(
    trials: &str,
    folder: Folder,
    pool: &Pool,
    pictures: Option<&str>,
) -> Result<Lists, Vec<String>> {
    let folded = pool.keys().map(|id| (fold(id), id.as_str())).collect();
    let mut reader = Reader { pool, folded, pictures, rows: 0, mistakes: Vec::new() };
    let mut each = Vec::new();
    if trials.contains('\n') {
        each.push(List {
            name: "in the study file".into(),
            items: reader.list(trials, "has a list"),
        });
    } else {
        for name in
            files(trials, folder).map_err(|cause| vec![format!("names {trials}, {cause}")])?
        {
            let place = format!("names {name}");
            match folder.find(&name).and_then(|path| text_file::read(&path)) {
                _ if reader.has_had_enough() => break,
                Ok(text) => each.push(List { items: reader.list(&text, &place), name }),
                Err(error) => reader.mistakes.push(format!("{place}, which cannot be read ({error}); a list is a table saved as \"CSV UTF-8\"")),
            }
        }
    }
    if !reader.mistakes.is_empty() {
        return Err(reader.mistakes);
    }
    let shown: HashSet<_> = each
        .iter()
        .flat_map(|list| &list.items)
        .flat_map(|item| item.stimulus.pictures())
        .collect();
    let pictures = shown.into_iter().map(|id| (id.clone(), pool[id].clone())).collect();
    Ok(Lists { each, pictures })
}

/// Whether a listener who saw the contexts as listed could learn where to click.
pub fn gives_target_away(lists: &Lists) -> bool {
    let choices: Vec<_> =
        lists.items().map(|item| &item.stimulus).filter(|stimulus| stimulus.size() > 1).collect();
    choices.len() > 3 && choices.iter().all(|stimulus| stimulus.target() == choices[0].target())
}

/// The paths of the lists, from the study file's folder.
fn files(trials: &str, folder: Folder) -> Result<Vec<String>, String> {
    let path = folder.find(trials).map_err(|error| format!("but {error}"))?;
    if path.is_file() {
        return Ok(vec![trials.into()]);
    }
    let entries = fs::read_dir(path).map_err(|error| format!("which cannot be opened ({error}); give the path of a CSV file, or of a folder of them, from the study file's folder"))?;
    let is_list = |name: &String| {
        let is_table = name
            .rsplit_once('.')
            .is_some_and(|(_, ending)| ENDINGS.contains(&&*ending.to_lowercase()));
        // Finder and Excel leave files of their own.
        is_table && !name.starts_with(['.', '~'])
    };
    let mut names: Vec<_> = entries
        .flatten()
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .filter(is_list)
        .collect();
    // A text file beside CSV files is a note.
    if names.iter().any(|name| !name.to_lowercase().ends_with(".txt")) {
        names.retain(|name| !name.to_lowercase().ends_with(".txt"));
    }
    names.sort();
    if names.is_empty() {
        return Err("which holds no CSV file; save each list there as \"CSV UTF-8\"".into());
    }
    Ok(names.into_iter().map(|name| format!("{}/{name}", trials.trim_end_matches('/'))).collect())
}

fn fold(id: &str) -> String {
    plain(id).to_lowercase()
}

struct Reader<'a> {
    pool: &'a Pool,
    folded: HashMap<String, &'a str>,
    pictures: Option<&'a str>,
    rows: usize,
    mistakes: Vec<String>,
}

/// Where a list has each of [`OURS`], and its own columns.
struct Columns {
    ours: [Option<usize>; 5],
    own: Vec<(String, usize)>,
    width: usize,
}

impl Reader<'_> {
    fn has_had_enough(&self) -> bool {
        self.mistakes.len() >= MOST_MISTAKES || self.rows > MOST_ROWS
    }

    fn list(&mut self, text: &str, place: &str) -> Vec<Item> {
        let has = |names: &[String], ours: &str| names.iter().any(|name| same_name(name, ours));
        let Some(table) = Table::find(text, |names| OURS[..2].iter().all(|ours| has(names, ours)))
        else {
            self.mistakes.push(format!("{place}, which has no header with `target` and `context`; name those two columns so"));
            return Vec::new();
        };
        let columns = match Columns::find(&table.header) {
            Ok(columns) => columns,
            Err(cause) => {
                self.mistakes
                    .push(format!("{place}, whose line {} {cause}", table.header_number()));
                return Vec::new();
            }
        };
        let (mut items, rows_before) = (Vec::new(), self.rows);
        for line in table.lines() {
            self.rows += 1;
            let item = if self.rows > MOST_ROWS {
                Err(format!("is past the limit of {MOST_ROWS} rows in all; remove some"))
            } else if table.is_left_open(&line, |later| self.stimulus(later, &columns).is_ok()) {
                Err("opens a quotation mark and does not close it; close it or remove it".into())
            } else {
                self.item(&line, &columns)
            };
            match item {
                Ok(item) => items.push(item),
                Err(cause) => {
                    self.mistakes.push(format!("{place}, whose line {} {cause}", line.number))
                }
            }
            if self.has_had_enough() {
                break;
            }
        }
        if self.rows == rows_before {
            self.mistakes.push(format!("{place}, which has no trials; add a row for each"));
        }
        items
    }

    fn item(&self, line: &Line, columns: &Columns) -> Result<Item, String> {
        if line.cells.iter().skip(columns.width).any(|cell| !plain(cell).is_empty()) {
            return Err("has more cells than the header; put quotation marks around any cell that holds the file's separator".into());
        }
        let [_, _, block, item, description] = columns.cells(line);
        let block = match plain(block) {
            _ if columns.ours[2].is_none() => None,
            block => Some(
                typed::whole(&block)
                    .ok_or(format!("has \"{block}\" as its block; give a whole number"))?,
            ),
        };
        let own = columns
            .own
            .iter()
            .map(|(name, index)| (name.clone(), line.cells.get(*index).unwrap_or_default().into()));
        let labels = Labels {
            item: item.trim().into(),
            description: messages(description)?,
            columns: own.collect(),
            stated: None,
        };
        let labels = (labels != Labels::default()).then(|| labels.into());
        Ok(Item { stimulus: self.stimulus(line, columns)?, block, labels, places: None })
    }

    fn stimulus(&self, line: &Line, columns: &Columns) -> Result<Stimulus, String> {
        let [target, context, ..] = columns.cells(line).map(plain);
        let names: Vec<_> =
            context.split(';').map(str::trim).filter(|name| !name.is_empty()).collect();
        if !(1..=MOST_REFERENTS).contains(&names.len()) {
            return Err(format!(
                "has {} referents in its context; give from 1 to {MOST_REFERENTS}, joined by ;",
                names.len()
            ));
        } else if target.is_empty() {
            return Err("has no target; name one of its context".into());
        }
        let referents =
            names.into_iter().map(|name| self.referent(name)).collect::<Result<Vec<_>, _>>()?;
        if let Some((_, twice)) =
            referents.iter().enumerate().find(|(index, one)| referents[..*index].contains(one))
        {
            return Err(format!("has {twice} twice in its context; remove one"));
        }
        let at = self
            .referent(&target)
            .ok()
            .and_then(|target| referents.iter().position(|one| *one == target));
        let target = at.ok_or(format!("has the target {target}, which is not in its context ({context}); add it there, or correct it"))?;
        Ok(Stimulus::Listed { referents, target })
    }

    fn referent(&self, name: &str) -> Result<String, String> {
        if is_colour(name) {
            let is_whole = name.len() == "#rrggbb".len() && Colour::from_hex(name).is_some();
            return is_whole
                .then(|| name.to_lowercase())
                .ok_or(format!("has {name}, which is no colour; write it as #rrggbb"));
        } else if self.pool.contains_key(name) {
            return Ok(name.into());
        }
        // People also write a file's whole name.
        let stem = name.rsplit_once('.').map(|(stem, _)| stem);
        let id = [name].into_iter().chain(stem).find_map(|id| self.folded.get(&fold(id)));
        id.map(|&id| id.into()).ok_or_else(|| match self.pictures {
            _ if name.contains([',', '|']) => format!("has \"{name}\" as one id; join a context's ids by ;"),
            Some(folder) => format!("has {name}, but {folder} holds no such picture; add its file, or correct the id"),
            None => format!("has {name}, which is no built-in figure; name your folder as `pictures`, or correct the id"),
        })
    }
}

impl Columns {
    fn find(header: &[String]) -> Result<Self, String> {
        let named: Vec<_> =
            header.iter().cloned().zip(0..).filter(|(name, _)| !name.is_empty()).collect();
        if named.len() > MOST_COLUMNS {
            return Err(format!("has more than {MOST_COLUMNS} columns; remove some"));
        }
        let mut columns = Self { ours: [None; 5], own: Vec::new(), width: header.len() };
        let mut seen = HashSet::new();
        for (name, index) in named {
            let ours = OURS.iter().position(|ours| same_name(&name, ours));
            if !seen.insert(ours.map_or(name.to_lowercase(), |ours| OURS[ours].into())) {
                return Err(format!("has two columns named `{name}`; rename one"));
            } else if let Some(ours) = ours {
                columns.ours[ours] = Some(index);
            } else if COLUMNS.iter().chain([&PAIRING]).any(|ours| same_name(&name, ours)) {
                return Err(format!(
                    "has the column `{name}`, which the table of trials has too; rename it, as `list_{name}` perhaps"
                ));
            } else {
                columns.own.push((name, index));
            }
        }
        Ok(columns)
    }

    fn cells<'a>(&self, line: &'a Line) -> [&'a str; 5] {
        self.ours.map(|index| index.and_then(|index| line.cells.get(index)).unwrap_or_default())
    }
}

/// A description with a message on each line, as the chat takes them.
fn messages(description: &str) -> Result<String, String> {
    let lines = description.lines().map(tidy_message).filter(|line| *line != Err(Refusal::Empty));
    let lines = lines
        .collect::<Result<Vec<_>, _>>()
        .ok()
        .filter(|lines| lines.len() <= MAX_MESSAGES_A_ROUND);
    lines.map(|lines| lines.join("\n")).ok_or_else(|| {
        format!("has too long a description; break it into at most {MAX_MESSAGES_A_ROUND} lines of {MAX_MESSAGE_CHARS} characters")
    })
}
