//! Where a cell's trials come from: drawn colours, a set of pictures, or lists.

use std::collections::HashMap;

use deixis_model::{Language, typed::same_name};
use deixis_protocol::TaskName;

use super::{
    contexts,
    examples::{Coverage, ExampleFiles},
    lists,
};
use crate::{
    pictures::{self, Pool},
    reference::{
        Item, MOST_REFERENTS, Order, Places, Source, Stimulus,
        design::{List, Lists, Materials, Plan},
    },
    study_file::{Fields, Files},
};

pub const MOST_ROUNDS: usize = 1000;
/// The keys that only drawn colours have.
const DRAWING: [&str; 4] = ["conditions", "near", "floor", "contexts"];

/// What a cell's trials are like, as far as its seats and texts depend on that.
#[derive(Clone, Copy)]
pub struct Shown {
    /// Whether they are the colour game's.
    pub is_drawn: bool,
    pub is_three_colours: bool,
    pub has_colours: bool,
    pub has_pictures: bool,
    /// Whether any has more than one referent.
    pub has_choice: bool,
    /// Whether each has a description for a recording to say.
    pub is_described: bool,
    pub has_blocks: bool,
    /// Whether some games are shorter than others.
    pub varies_in_length: bool,
    pub coverage: Coverage,
}

const COLOURS: Shown = Shown {
    is_drawn: true,
    is_three_colours: true,
    has_colours: true,
    has_pictures: false,
    has_choice: true,
    is_described: false,
    has_blocks: false,
    varies_in_length: false,
    coverage: Coverage::All,
};
/// Stands for trials that could not be read, so that no further mistake follows from theirs.
const UNREAD: Shown = Shown { is_described: true, has_blocks: true, ..COLOURS };

/// Holds what has been read, so that cells share it.
pub struct Shelf<'a> {
    task: TaskName,
    files: Files<'a>,
    pub materials: Materials,
    /// By the folder's name; `None` for the built-in figures. A value is absent after a mistake.
    pools: HashMap<Option<String>, Option<usize>>,
    /// By the `trials` setting and the pictures' folder.
    lists: HashMap<(String, Option<String>), Option<usize>>,
    contexts: contexts::Files,
    pub examples: ExampleFiles<'a>,
}

impl<'a> Shelf<'a> {
    pub fn new(task: TaskName, files: Files<'a>, language: Language) -> Self {
        let (materials, pools, lists, contexts) = Default::default();
        let examples = ExampleFiles::new(files.folder, language);
        Self { task, files, materials, pools, lists, contexts, examples }
    }

    /// Completes `plan` with its trials, their blocks and their order.
    pub fn read_source(&mut self, fields: &mut Fields, plan: &mut Plan) -> Shown {
        let has_any = |keys: &[&str]| keys.iter().any(|key| fields.has(key));
        let draws = !has_any(&["trials", "pictures", "set"])
            && (self.task == TaskName::Colours || has_any(&DRAWING));
        let rounds = fields.whole("rounds", 1..=MOST_ROUNDS);
        plan.dealing.blocks = fields.whole("blocks", 1..=MOST_ROUNDS);
        plan.dealing.seed = fields.whole("seed", 0..=i64::MAX as u64);
        let (folder, trials) = (fields.text("pictures"), fields.text("trials"));
        let size = fields.whole("set", 1..=MOST_REFERENTS);
        let is_set = !draws && !fields.has("trials");
        let usual = if is_set || (draws && plan.dealing.blocks.is_some()) {
            Order::Shuffled
        } else {
            Order::Listed
        };
        plan.dealing.order = fields.choice("order").unwrap_or(usual);

        let shown = if draws {
            plan.game.rounds = rounds.unwrap_or(plan.game.rounds);
            self.colours(fields, plan)
        } else {
            DRAWING.into_iter().for_each(|key| {
                fields.forbid(key, "is for drawn colours, not for pictures or lists; remove it")
            });
            if is_set {
                self.set(fields, plan, folder, size)
            } else {
                trials.and_then(|trials| self.lists(fields, plan, (trials, folder), rounds))
            }
        };
        let Some(mut shown) = shown else { return UNREAD };
        if plan.rounds() > MOST_ROUNDS {
            let key = if fields.has("blocks") { "blocks" } else { "trials" };
            fields.complain(key, format!("makes games of {} rounds, and the most is {MOST_ROUNDS}; lower `blocks`, or have `rounds` draw some of a list's", plan.rounds()));
        }
        shown.has_blocks |= plan.dealing.blocks > Some(1);
        shown
    }

    /// A factor's column would hide a list's own.
    pub fn check_factors(&self, plan: &Plan, levels: &[(String, String)], fields: &Fields) {
        let Source::Lists { lists } = plan.dealing.source else { return };
        for List { name, items } in &self.materials.lists[lists].each {
            let mut columns = items[0].labels.iter().flat_map(|labels| &labels.columns);
            if let Some((column, _)) = columns
                .find(|(column, _)| levels.iter().any(|(factor, _)| same_name(factor, column)))
            {
                return fields.complain(
                    "trials",
                    format!("names {name}, whose column `{column}` is also a factor; rename one"),
                );
            }
        }
    }

    fn colours(&mut self, fields: &mut Fields, plan: &mut Plan) -> Option<Shown> {
        let Some((name, mut items)) =
            contexts::read(fields, plan, self.files.folder, &mut self.contexts)
        else {
            return Some(COLOURS);
        };
        let has_blocks = items.iter().any(|item| item.block != items[0].block);
        if plan.dealing.places != Places::Listed {
            items.iter_mut().for_each(|item| item.places = None);
        }
        let bare = |item: &Item| match item.stimulus {
            Stimulus::Colours { condition, context } if *item == item.stimulus.clone().into() => {
                Some((condition, context))
            }
            _ => None,
        };
        plan.contexts = items.iter().map(bare).collect();
        if plan.contexts.is_none() {
            let lists = Lists { each: vec![List { name, items }], pictures: Pool::new() };
            plan.dealing.source = Source::Lists { lists: shelve(&mut self.materials.lists, lists) };
        }
        Some(Shown { has_blocks, ..COLOURS })
    }

    fn set(
        &mut self,
        fields: &mut Fields,
        plan: &mut Plan,
        folder: Option<String>,
        size: Option<usize>,
    ) -> Option<Shown> {
        fields.forbid("rounds", "follows from `set` and `blocks`; remove it");
        let is_built_in = folder.is_none();
        if !self.pools.contains_key(&folder) {
            let pool = self
                .pool(fields, folder.as_deref())
                .map(|pool| shelve(&mut self.materials.pools, pool));
            self.pools.insert(folder.clone(), pool);
        }
        let pool = self.pools[&folder]?;
        let count = self.materials.pools[pool].len();
        let size = size.unwrap_or(if is_built_in { count.min(MOST_REFERENTS) } else { count });
        if size > count {
            fields.complain(
                "set",
                format!("is more than the {count} pictures that there are; lower it"),
            );
        } else if size > MOST_REFERENTS && !fields.has("set") {
            fields.complain("pictures", format!("holds {count}, and a trial shows at most {MOST_REFERENTS}; say how many each game draws, as in set = 12"));
            return None;
        }
        (plan.dealing.source, plan.game.rounds) = (Source::Set { pool, size }, size);
        plan.dealing.blocks.get_or_insert(1);
        Some(Shown {
            is_drawn: false,
            is_three_colours: false,
            has_colours: false,
            has_pictures: true,
            has_choice: size > 1,
            ..COLOURS
        })
    }

    fn lists(
        &mut self,
        fields: &mut Fields,
        plan: &mut Plan,
        key: (String, Option<String>),
        rounds: Option<usize>,
    ) -> Option<Shown> {
        fields.forbid("set", "and `trials` both say what is shown; remove one");
        if !self.lists.contains_key(&key) {
            let read = self.pool(fields, key.1.as_deref()).and_then(|pool| {
                let lists = lists::read(&key.0, self.files.folder, &pool, key.1.as_deref());
                lists
                    .inspect_err(|mistakes| {
                        mistakes.iter().for_each(|mistake| fields.complain("trials", mistake))
                    })
                    .ok()
            });
            let index = read.map(|lists| shelve(&mut self.materials.lists, lists));
            self.lists.insert(key.clone(), index);
        }
        let index = self.lists[&key]?;
        let lists = &self.materials.lists[index];
        let lengths = lists.each.iter().map(|list| list.items.len());
        let (shortest, longest) = (lengths.clone().min()?, lengths.max()?);
        if rounds.is_some_and(|rounds| rounds > shortest) {
            fields.complain(
                "rounds",
                format!(
                    "is more than the {shortest} trials of the shortest list; lower or remove it"
                ),
            );
        }
        let has_blocks = lists.items().any(|item| item.block.is_some());
        if has_blocks {
            fields.forbid("blocks", "and the list's `block` column both make blocks; remove one");
        }
        if plan.dealing.places == Places::Listed && lists::gives_target_away(lists) {
            fields.warn("places", "shows each context as listed, and the target is always in the same place there; vary it, or shuffle the places");
        }
        (plan.dealing.source, plan.game.rounds) =
            (Source::Lists { lists: index }, rounds.unwrap_or(longest));
        let mut stimuli = lists.items().map(|item| &item.stimulus);
        Some(Shown {
            is_drawn: false,
            is_three_colours: stimuli.clone().all(|stimulus| stimulus.colours().is_some()),
            has_colours: stimuli
                .clone()
                .any(|stimulus| stimulus.pictures().count() < stimulus.size()),
            has_pictures: !lists.pictures.is_empty(),
            has_choice: stimuli.any(|stimulus| stimulus.size() > 1),
            is_described: lists.items().all(|item| {
                item.labels.as_ref().is_some_and(|labels| !labels.description.is_empty())
            }),
            has_blocks,
            varies_in_length: rounds.is_none() && shortest < longest,
            coverage: Coverage::All,
        })
    }

    fn pool(&self, fields: &Fields, folder: Option<&str>) -> Option<Pool> {
        let Some(folder) = folder else { return Some(pictures::figures().clone()) };
        let complain = |mistakes: &Vec<String>| {
            mistakes.iter().for_each(|mistake| {
                fields.complain("pictures", format!("names {folder}: {mistake}"))
            })
        };
        let path = self.files.folder.find(folder).map_err(|error| vec![error.to_string()]);
        let path = path.inspect_err(complain).ok()?;
        if let Some(nested) = pictures::nested(&path) {
            fields.warn(
                "pictures",
                format!(
                    "leaves out those in {}; move up any that the study uses",
                    nested.display()
                ),
            );
        }
        self.files.pictures.folder(&path).inspect_err(complain).ok()
    }
}

/// Its index, once it is there.
fn shelve<T: PartialEq>(all: &mut Vec<T>, one: T) -> usize {
    all.iter().position(|other| *other == one).unwrap_or_else(|| {
        all.push(one);
        all.len() - 1
    })
}
