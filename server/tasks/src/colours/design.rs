//! The colour game as a study sets it.

use deixis_engine::{
    names::to_name,
    study::{CheckScore, Treatment},
};
use deixis_model::{Condition, Context};
use deixis_protocol::{Refusal, Stage, Step};
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{Colours, Deal, Record, Settings, study_file, vision::VisionCheck};
use crate::{
    models::Models,
    study_file::{Reading, Seating, Studied, TaskPart, TaskTemplate},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Design {
    pub game: Settings,
    pub background: Background,
    /// The same for every game, where the file gives a seed or lists them.
    pub contexts: Option<Vec<(Condition, Context)>>,
    /// Absent where each game gets a seed of its own.
    pub model_seed: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Background {
    Black,
    #[serde(alias = "gray")]
    Grey,
    White,
}

impl Studied for Colours {
    type Design = Design;
    type Memory = ();

    const TEMPLATE: TaskTemplate = study_file::TEMPLATE;
    /// A click is the outcome of the partner's words.
    const ERASES_RESPONSES: bool = false;

    fn read(reading: Reading) -> (Design, TaskPart) {
        study_file::read(reading)
    }

    fn rounds(design: &Design) -> usize {
        design.game.rounds
    }

    fn describe(design: &Design, treatments: &[Treatment]) -> Vec<String> {
        let treatments = treatments.iter().map(|Treatment { name, seats, show_score, .. }| {
            let (speaker, listener) = (to_name(&seats[0]), to_name(&seats[1]));
            let score = if *show_score { "shown" } else { "hidden" };
            format!("{name} ({speaker} speaks, {listener} listens, live score {score})")
        });
        let contexts = if design.contexts.is_some() {
            "the same in every game"
        } else {
            "drawn afresh for each game"
        };
        vec![
            format!("Background: {}", to_name(&design.background)),
            format!("Treatments: {}", treatments.collect::<Vec<_>>().join("; ")),
            format!("Contexts: {contexts}"),
            format!("Game: `{}`", serde_json::json!(design.game)),
        ]
    }

    async fn deal(
        design: &Design,
        seating: Seating,
        treatment: &Treatment,
        (): &mut (),
        _: &dyn Models,
    ) -> anyhow::Result<Record> {
        let rng = &mut rand::rng();
        let mut settings = Settings { show_belief: treatment.show_score, ..design.game.clone() };
        settings.model.seed = design.model_seed.unwrap_or_else(|| rng.next_u32().into());
        let drawn =
            || settings.draw(rng).expect("the thresholds were tried when the file was read");
        let contexts = design.contexts.clone().unwrap_or_else(drawn);
        let deals = Deal::all(&contexts, settings.roles, rng);
        Ok(seating.begin(settings, deals))
    }

    fn background(design: &Design) -> Option<String> {
        Some(to_name(&design.background))
    }

    fn check(seed: u64) -> Option<Stage> {
        Some(Stage::Vision { trials: VisionCheck::new(seed).trials() })
    }

    fn mark(seed: u64, step: Step) -> Result<CheckScore, Refusal> {
        let Step::Vision { choices } = step else { return Err(Refusal::WrongStep) };
        Ok(VisionCheck::new(seed).score(&choices).ok_or(Refusal::Malformed)?.into())
    }

    fn score_no_messages(design: &mut Design) {
        design.game.scoring = false;
    }
}
