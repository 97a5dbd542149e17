//! The reference game as a study sets it.

use std::collections::BTreeMap;

use deixis_engine::{
    game::{GameId, Played},
    names::to_name,
    player::{Player, digest},
    study::{CheckScore, Leg, Treatment},
};
use deixis_model::{Condition, Context, Knowledge, Repertoire};
use deixis_protocol::{PlayerKind, Practice, Refusal, Stage, Step};
use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};
use serde::{Deserialize, Serialize};

use super::{
    Background, COLOURS, Dealing, Item, Origin, REFERENCE, Record, Reference, Roles, Settings,
    Source, dealing::sample, list_uses::ListUses, settings::is_default, study_file,
    vision::VisionCheck,
};
use crate::{
    models::{Modelled, Models},
    pictures::Pool,
    study_file::{Reading, Seating, Studied, TaskPart, TaskTemplate},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Design {
    /// The first treatment's, and that of any which `cells` lacks. A part's is there as `CELL/PART`.
    #[serde(flatten)]
    pub plan: Plan,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cells: BTreeMap<String, Plan>,
    #[serde(flatten)]
    pub materials: Materials,
    /// Absent where it is the colour game's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub practice: Option<Practice>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub skips_colour_check: bool,
    /// The most rounds that one person plays, where that is in several games.
    #[serde(default, skip_serializing_if = "is_default")]
    pub length: Option<usize>,
}

/// How one cell's games are played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// Its `rounds` are those of one time through the trials; with lists, the most that one gives.
    pub game: Settings,
    pub background: Background,
    /// The same for every game, where the file gives a seed or lists them.
    pub contexts: Option<Vec<(Condition, Context)>>,
    /// Absent where each game gets a seed of its own.
    pub model_seed: Option<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub dealing: Dealing,
    /// Takes the place of the briefing after a round robin's first pairing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub new_partner: Option<String>,
}

/// What the cells deal from, each held once.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Materials {
    #[serde(default, skip_serializing_if = "is_default")]
    pub pools: Vec<Pool>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lists: Vec<Lists>,
}

/// All that one `trials` setting names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lists {
    pub each: Vec<List>,
    /// Those that they show.
    pub pictures: Pool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct List {
    pub name: String,
    pub items: Vec<Item>,
}

impl Materials {
    /// The pictures that a plan deals from, and the ids of its targets. `None` if it has no pictures.
    pub fn pictures_of(&self, plan: &Plan) -> Option<(&Pool, Vec<String>)> {
        match plan.dealing.source {
            Source::Set { pool, .. } => {
                Some((&self.pools[pool], self.pools[pool].keys().cloned().collect()))
            }
            Source::Lists { lists } if !self.lists[lists].pictures.is_empty() => {
                let targets = self.lists[lists].items().map(|item| item.stimulus.target_name());
                Some((&self.lists[lists].pictures, targets.collect()))
            }
            _ => None,
        }
    }
}

impl Lists {
    pub fn items(&self) -> impl Iterator<Item = &Item> + Clone {
        self.each.iter().flat_map(|list| &list.items)
    }
}

impl Plan {
    /// Its name among a design's.
    pub fn key(cell: &str, part: Option<&str>) -> String {
        part.map_or(cell.into(), |part| format!("{cell}/{part}"))
    }

    /// Of a whole game.
    pub fn rounds(&self) -> usize {
        self.game.rounds * self.dealing.blocks.unwrap_or(1)
    }

    /// Whether a listener is shown every target with its description before they have to speak.
    pub fn listens_first(&self) -> bool {
        let (game, is_set) = (&self.game, matches!(self.dealing.source, Source::Set { .. }));
        match game.roles {
            Roles::Fixed => true,
            Roles::Swap => false,
            Roles::SwapEachBlock => is_set && game.feedback && !game.own_feedback,
        }
    }
}

impl Design {
    pub fn plans(&self) -> impl Iterator<Item = &Plan> {
        [&self.plan].into_iter().chain(self.cells.values())
    }

    fn plan_of(&self, cell: &Treatment, part: Option<&str>) -> &Plan {
        self.cells.get(&Plan::key(&cell.name, part)).unwrap_or(&self.plan)
    }

    /// Each of a cell's games, with who sits in it.
    pub fn games_of<'a>(&'a self, cell: &'a Treatment) -> Vec<(&'a Plan, &'a [PlayerKind])> {
        let legs = cell.schedule.iter().map(|leg| (leg.part.as_deref(), &leg.seats[..]));
        let only = cell.schedule.is_empty().then_some((None, &cell.seats[..]));
        legs.chain(only).map(|(part, seats)| (self.plan_of(cell, part), seats)).collect()
    }

    pub fn deal(&self, seating: Seating, treatment: &Treatment, uses: &mut ListUses) -> Record {
        let group = seating.in_group.clone();
        let part = group.as_ref().and_then(|group| group.part.as_deref());
        let plan = self.plan_of(treatment, part);
        let rng = &mut ChaCha8Rng::seed_from_u64(seating.seed);
        let mut settings = Settings { show_belief: treatment.show_score, ..plan.game.clone() };
        settings.model.seed = plan.model_seed.unwrap_or_else(|| rng.next_u32().into());
        settings.background = Some(plan.background).filter(|&own| own != self.plan.background);
        let (name, levels) = (treatment.base_name().into(), treatment.levels().into());
        let mut origin = Origin { treatment: name, levels, list: None };

        if group.as_ref().is_some_and(|group| group.pairing > Some(1)) {
            settings.briefing = plan.new_partner.clone();
        }

        // Drawn colours are new in every game, as they are in every round.
        let shared = group.as_ref().filter(|_| plan.dealing.source != Source::Colours);
        let seed = plan.dealing.seed.or(shared.map(|group| seed_of(&group.group)));
        let trials = &mut ChaCha8Rng::seed_from_u64(seed.unwrap_or(rng.next_u64()));
        let (items, pool) = match plan.dealing.source {
            Source::Colours => {
                let drawn = || settings.draw(trials).expect("the thresholds were tried on reading");
                (Item::colours(&plan.contexts.clone().unwrap_or_else(drawn)), &Pool::new())
            }
            Source::Set { pool, size } => {
                let pool = &self.materials.pools[pool];
                (Item::set(pool, size, trials), pool)
            }
            Source::Lists { lists } => {
                let lists = &self.materials.lists[lists];
                let list = uses.neediest(
                    &lists.each,
                    &origin,
                    group.as_ref().map(|group| &group.group),
                    rng,
                );
                origin.list = Some(list.name.clone());
                (sample(&list.items, settings.rounds, trials), &lists.pictures)
            }
        };
        let items = plan.dealing.sequence(items, rng);
        let deals = plan.dealing.deal(items, settings.roles, seating.players.len(), rng);
        settings.show(&deals, pool);
        settings.in_group = group;
        settings.origin =
            Some(origin).filter(|origin| origin.list.is_some() || !origin.levels.is_empty());
        let record = seating.begin(settings, deals);
        uses.count(&record);
        record
    }

    fn describe_trials(&self, plan: &Plan) -> String {
        match plan.dealing.source {
            Source::Colours if plan.contexts.is_some() => "the same in every game".into(),
            Source::Colours => "drawn afresh for each game".into(),
            Source::Set { pool, size } => {
                format!("a set of {size} from {} pictures", self.materials.pools[pool].len())
            }
            Source::Lists { lists } => match &self.materials.lists[lists].each[..] {
                [list] => format!("from the list {}", list.name),
                lists => format!("from {} lists, dealt in balance", lists.len()),
            },
        }
    }

    fn describe_plan(&self, plan: &Plan) -> Vec<String> {
        let Dealing { blocks, order, places, .. } = &plan.dealing;
        let blocks = blocks.map(|blocks| format!("{blocks} blocks, ")).unwrap_or_default();
        let dealing =
            format!("Dealing: {blocks}order {}, places {}", to_name(order), to_name(places));
        let game = format!(
            "Game: `{}`",
            serde_json::json!(Settings { briefing: None, ..plan.game.clone() })
        );
        let contexts = format!("Contexts: {}", self.describe_trials(plan));
        let dealing = Some(dealing).filter(|_| !is_default(&plan.dealing));
        [Some(contexts), dealing, Some(game)].into_iter().flatten().collect()
    }
}

fn seed_of(group: &GameId) -> u64 {
    u64::from_str_radix(&digest(&group.0)[..16], 16).expect("a digest is hexadecimal")
}

impl Studied for Reference {
    type Design = Design;
    type Memory = ListUses;

    const TEMPLATES: &[TaskTemplate] = study_file::TEMPLATES;
    /// A click is the outcome of the partner's words.
    const ERASES_RESPONSES: bool = false;

    fn read(reading: Reading) -> (Design, TaskPart) {
        study_file::read(reading)
    }

    fn design_name(design: &Design) -> &'static str {
        let is_drawn = |plan: &Plan| match plan.dealing.source {
            Source::Colours => true,
            Source::Set { .. } => false,
            Source::Lists { lists } => {
                design.materials.lists[lists].each[0].items[0].stimulus.condition().is_some()
            }
        };
        let is_for_two = |plan: &Plan| plan.game.least_size.is_none();
        if design.plans().all(|plan| is_drawn(plan) && is_for_two(plan)) {
            COLOURS
        } else {
            REFERENCE
        }
    }

    fn rounds(design: &Design) -> usize {
        design.length.or(design.plans().map(Plan::rounds).max()).unwrap_or_default()
    }

    fn describe(design: &Design, treatments: &[Treatment]) -> Vec<String> {
        let who = |seats: &[PlayerKind]| {
            let listeners = Vec::from_iter(seats[1..].iter().map(to_name)).join(" and ");
            let listeners = if listeners.is_empty() { "nobody" } else { &listeners };
            format!("{} speaks, {listeners} listens", to_name(&seats[0]))
        };
        let treatments =
            treatments.iter().map(|Treatment { name, seats, show_score, schedule, .. }| {
                let leg = |Leg { part, pairing, seats, .. }: &Leg| {
                    let pairing = pairing.map(|number| format!("partner {number}"));
                    format!(
                        "{}: {}",
                        Vec::from_iter(part.clone().into_iter().chain(pairing)).join(", "),
                        who(seats)
                    )
                };
                let games = if schedule.is_empty() {
                    who(seats)
                } else {
                    Vec::from_iter(schedule.iter().map(leg)).join(", then ")
                };
                format!(
                    "{name} ({games}, live score {})",
                    if *show_score { "shown" } else { "hidden" }
                )
            });
        let mut lines = vec![
            format!("Background: {}", to_name(&design.plan.background)),
            format!("Treatments: {}", treatments.collect::<Vec<_>>().join("; ")),
        ];
        let first = design.describe_plan(&design.plan);
        lines.extend(first.iter().cloned());
        for (name, plan) in &design.cells {
            let own = design.describe_plan(plan).into_iter().filter(|line| !first.contains(line));
            lines.extend(own.map(|line| format!("In {name}: {line}")));
        }
        lines
    }

    async fn deal(
        design: &Design,
        seating: Seating,
        treatment: &Treatment,
        uses: &mut ListUses,
        models: &dyn Models,
    ) -> anyhow::Result<Record> {
        let mut record = design.deal(seating, treatment, uses);
        // Which model plays is known only now.
        let model = Player::Model(Self::model_version(&record, models).into());
        let holders = record.tenures.iter_mut().flatten().map(|tenure| &mut tenure.player);
        let is_built_in = |it: &&mut Player| matches!(it, Player::Model(_)) && !it.is_chat_model();
        holders.filter(is_built_in).for_each(|it| *it = model.clone());
        Ok(record)
    }

    fn memory(design: &Design) -> Option<ListUses> {
        design.materials.lists.iter().any(|lists| lists.each.len() > 1).then(ListUses::default)
    }

    fn remember(uses: &mut ListUses, stored: Record) {
        uses.count(&stored);
    }

    fn take_back(uses: &mut ListUses, played: &Played) {
        uses.take_back(played);
    }

    fn background(design: &Design) -> Option<String> {
        Some(to_name(&design.plan.background))
    }

    fn practice(design: &Design) -> Option<Practice> {
        design.practice.clone()
    }

    fn check(design: &Design, seed: u64) -> Option<Stage> {
        (!design.skips_colour_check)
            .then(|| Stage::Vision { trials: VisionCheck::new(seed).trials() })
    }

    fn mark(seed: u64, step: Step) -> Result<CheckScore, Refusal> {
        let Step::Vision { choices } = step else { return Err(Refusal::WrongStep) };
        Ok(VisionCheck::new(seed).score(&choices).ok_or(Refusal::Malformed)?.into())
    }

    fn seats_model(record: &Record, repertoire: &Repertoire) -> bool {
        // A stand-in, or a member of a group, may inherit the speaker's seat.
        let may_speak = record.settings.stand_in
            || record.is_group()
            || (record.rounds.iter())
                .any(|round| matches!(record.holder(round.deal.speaker), Player::Model(_)));
        let least = if may_speak { Knowledge::Names } else { Knowledge::Nothing };
        record.settings.examples.is_some() || super::knowledge(record, repertoire) >= Some(least)
    }

    fn score_no_messages(design: &mut Design) {
        // The model for pictures has no language of its own.
        for Plan { game, .. } in [&mut design.plan].into_iter().chain(design.cells.values_mut()) {
            game.scoring &= game.examples.is_some();
        }
    }
}
