//! The settings that the form has, and how one is changed with the rest of the text left as it is.

use deixis_tasks::text_file::Lines;
use toml_edit::{Document, DocumentMut, Item, TableLike, Value};

use Kind::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Line,
    Link,
    Prose,
    Whole,
    Choice(&'static [&'static str]),
    /// A folder that has some.
    Pictures,
    /// A table, or a folder of them.
    Lists,
    /// An uploaded file with this ending.
    File(&'static str),
}

/// Its dotted key, its label, its kind, and the tasks that have it if not all do.
pub struct Setting(pub &'static str, pub &'static str, pub Kind, pub &'static [&'static str]);

const REFERENCE: &[&str] = &["colours", "colors", "reference"];

#[rustfmt::skip]
pub const GROUPS: [(&str, &[Setting]); 5] = [
    ("Who takes part", &[
        Setting("quota", "How many are to complete", Whole, &[]),
        Setting("language", "Language, such as en or zh", Line, &[]),
        Setting("translation", "Translation of your own", File(".ftl"), &[]),
        Setting("limits.waiting_seconds", "Longest wait, in seconds", Whole, &[]),
    ]),
    ("The game", &[
        Setting("game.pictures", "Folder of pictures", Pictures, &["reference"]),
        Setting("game.set", "Pictures in each game", Whole, &["reference"]),
        Setting("game.trials", "Or a list of trials", Lists, &["reference"]),
        Setting("game.rounds", "Rounds, of colours or of a list", Whole, REFERENCE),
        Setting("game.blocks", "Blocks", Whole, REFERENCE),
        Setting("game.roles", "Roles", Choice(&["fixed", "swap", "swap_each_block"]), REFERENCE),
        Setting("game.round_seconds", "A round’s clock, in seconds", Whole, REFERENCE),
        Setting("game.items", "File of items", File(""), &["pronouns"]),
        Setting("game.items_each", "Items for each person", Whole, &["pronouns"]),
        Setting("game.judgements", "Judgements of each item", Whole, &["pronouns"]),
    ]),
    ("Pay", &[
        Setting("pay.currency", "Currency", Line, &[]),
        Setting("pay.base", "For completing", Line, &[]),
        Setting("pay.per_correct_round", "For each correct round", Line, REFERENCE),
        Setting("pay.per_waiting_minute", "For each minute of waiting", Line, REFERENCE),
        Setting("pay.released", "Least if sent away blameless", Line, &[]),
    ]),
    ("Back to the platform", &[
        Setting("exit.completed", "Link for those who complete", Link, &[]),
        Setting("exit.other", "Link for everybody else", Link, &[]),
    ]),
    ("Texts, in Markdown", &[
        Setting("text.consent", "Consent", Prose, &[]),
        Setting("text.instructions", "Instructions", Prose, &[]),
        Setting("text.debrief", "Debrief", Prose, &[]),
    ]),
];

pub fn all() -> impl Iterator<Item = &'static Setting> {
    GROUPS.into_iter().flat_map(|(_, settings)| settings)
}

fn find<'a>(top: &'a Item, key: &str) -> Option<&'a Item> {
    key.split('.').try_fold(top, |table, name| table.get(name))
}

/// As it is typed into the form. Empty if it is left to its default.
pub fn get(file: &DocumentMut, key: &str) -> String {
    match find(file.as_item(), key).and_then(Item::as_value) {
        Some(Value::String(text)) => text.value().trim().into(),
        Some(other) => other.clone().decorated("", "").to_string(),
        None => String::new(),
    }
}

/// With nothing typed, it goes back to its default. What is not of its kind is kept, to be shown as a mistake.
pub fn set(file: &mut DocumentMut, key: &str, kind: Kind, typed: &str) {
    let (table, key): (&mut dyn TableLike, _) = match key.split_once('.') {
        Some((name, key)) => {
            let item = file.entry(name).or_insert(Item::None);
            if !item.is_table_like() {
                *item = toml_edit::table();
            }
            (item.as_table_like_mut().expect("it has just been made one"), key)
        }
        None => (file.as_table_mut(), key),
    };
    let mut value = match typed.parse::<i64>() {
        _ if typed.is_empty() => return drop(table.remove(key)),
        Ok(number) if kind == Whole => Value::from(number),
        _ => Value::from(typed),
    };
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(before) => {
            *value.decor_mut() = before.decor().clone();
            *before = value;
        }
        None => _ = table.insert(key, Item::Value(value)),
    }
}

/// A text that cannot be parsed comes back as it is.
pub fn with_id(text: &str, id: &str) -> String {
    let Ok(mut file) = text.parse::<DocumentMut>() else { return text.into() };
    if get(&file, "id") != id {
        set(&mut file, "id", Line, id);
    }
    file.to_string()
}

pub fn line_of(text: &str, key: &str) -> Option<usize> {
    let file = Document::parse(text).ok()?;
    Some(Lines::of(text).at(find(file.as_item(), key)?.span()?.start))
}

#[test]
fn a_setting_changes_in_any_spelling_and_the_rest_stays() {
    for (before, after) in [
        ("# mine\n[game]\nset = 3 # few\n", "# mine\n[game]\nset = 4 # few\n"),
        ("game = { set = '3' }\n", "game = { set = 4 }\n"),
        ("game.set = 3\n", "game.set = 4\n"),
        ("id = 'a'\n", "id = 'a'\n\n[game]\nset = 4\n"),
    ] {
        let mut file = before.parse().unwrap();
        set(&mut file, "game.set", Whole, "4");
        assert_eq!((&*file.to_string(), &*get(&file, "game.set")), (after, "4"));
        assert_eq!(line_of(after, "game.set"), Some(after.lines().count()));
    }
}
