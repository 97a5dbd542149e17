//! The reference game as a study sets it.

use std::collections::BTreeMap;

use deixis_engine::{
    game::Played,
    names::to_name,
    study::{CheckScore, Treatment},
};
use deixis_model::{Condition, Context};
use deixis_protocol::{Practice, Refusal, Stage, Step};
use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};
use serde::{Deserialize, Serialize};

use super::{
    Background, COLOURS, Dealing, Item, Origin, REFERENCE, Record, Reference, Settings, Source,
    dealing::sample, list_uses::ListUses, settings::is_default, study_file, vision::VisionCheck,
};
use crate::{
    models::Models,
    pictures::Pool,
    study_file::{Reading, Seating, Studied, TaskPart, TaskTemplate},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Design {
    /// The first treatment's, and that of any which `cells` lacks.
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

impl Lists {
    pub fn items(&self) -> impl Iterator<Item = &Item> + Clone {
        self.each.iter().flat_map(|list| &list.items)
    }
}

impl Plan {
    /// Of a whole game.
    pub fn rounds(&self) -> usize {
        self.game.rounds * self.dealing.blocks.unwrap_or(1)
    }
}

impl Design {
    pub fn plans(&self) -> impl Iterator<Item = &Plan> {
        [&self.plan].into_iter().chain(self.cells.values())
    }

    fn deal(&self, seating: Seating, treatment: &Treatment, uses: &mut ListUses) -> Record {
        let plan = self.cells.get(&treatment.name).unwrap_or(&self.plan);
        let rng = &mut ChaCha8Rng::seed_from_u64(seating.seed);
        let mut settings = Settings { show_belief: treatment.show_score, ..plan.game.clone() };
        settings.model.seed = plan.model_seed.unwrap_or_else(|| rng.next_u32().into());
        settings.background = Some(plan.background).filter(|&own| own != self.plan.background);
        let (name, levels) = (treatment.base_name().into(), treatment.levels().into());
        let mut origin = Origin { treatment: name, levels, list: None };

        let trials = &mut ChaCha8Rng::seed_from_u64(plan.dealing.seed.unwrap_or(rng.next_u64()));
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
                let list = uses.neediest(&lists.each, &origin, rng);
                origin.list = Some(list.name.clone());
                (sample(&list.items, settings.rounds, trials), &lists.pictures)
            }
        };
        let items = plan.dealing.sequence(items, rng);
        let deals = plan.dealing.deal(items, settings.roles, seating.players.len(), rng);
        settings.show(&deals, pool);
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
        if design.plans().all(is_drawn) { COLOURS } else { REFERENCE }
    }

    fn rounds(design: &Design) -> usize {
        design.plans().map(Plan::rounds).max().unwrap_or_default()
    }

    fn describe(design: &Design, treatments: &[Treatment]) -> Vec<String> {
        let treatments = treatments.iter().map(|Treatment { name, seats, show_score, .. }| {
            let (speaker, listener) =
                (to_name(&seats[0]), seats.get(1).map_or("nobody".into(), to_name));
            let score = if *show_score { "shown" } else { "hidden" };
            format!("{name} ({speaker} speaks, {listener} listens, live score {score})")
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
        _: &dyn Models,
    ) -> anyhow::Result<Record> {
        Ok(design.deal(seating, treatment, uses))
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

    fn score_no_messages(design: &mut Design) {
        design.plan.game.scoring = false;
        design.cells.values_mut().for_each(|plan| plan.game.scoring = false);
    }
}
