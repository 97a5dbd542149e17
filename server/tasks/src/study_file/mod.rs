//! What a task supplies so that a study can set it.

mod feature;
mod fields;
mod folder;
mod layer;
mod texts;

pub use deixis_engine::study::InGroup;
use deixis_engine::{
    game::{Data, GameId, Played, Record, Task},
    player::Player,
    study::{ChatModel, CheckScore, Treatment, WhenPartnerLost, WhenUnmatched},
    time::{Millis, Time},
};
use deixis_model::{Language, Repertoire};
use deixis_protocol::{Practice, Refusal, Stage, Step, TaskName};
use deixis_words::Words;

use crate::{model_use::ModelUse, models::Models};
pub use feature::Feature;
pub use fields::{Fields, Notes};
pub use folder::{Bounds, Folder};
pub use layer::Layer;
pub use texts::{Files, Wording, stage_html};

pub trait Studied: Task {
    /// The task as one study sets it. Each version of the study stores it.
    type Design: Data;
    /// What dealing a game needs to know of the study's earlier ones; `()` if nothing.
    type Memory: Default + Send;

    const TEMPLATES: &[TaskTemplate];
    /// Whether a player's responses are their own contribution, and so go when they withdraw.
    const ERASES_RESPONSES: bool;

    fn read(reading: Reading) -> (Self::Design, TaskPart);

    /// The one of [`Task::NAMES`] that this study has.
    fn design_name(_design: &Self::Design) -> &'static str {
        Self::NAMES[0]
    }

    /// Those of its longest game.
    fn rounds(design: &Self::Design) -> usize;

    /// Lines for the data card.
    fn describe(design: &Self::Design, treatments: &[Treatment]) -> Vec<String>;

    fn deal(
        design: &Self::Design,
        seating: Seating,
        treatment: &Treatment,
        memory: &mut Self::Memory,
        models: &dyn Models,
    ) -> impl Future<Output = anyhow::Result<Record<Self>>> + Send;

    /// An empty memory, if the task wants to be shown the study's stored games.
    fn memory(_design: &Self::Design) -> Option<Self::Memory> {
        None
    }

    fn remember(_memory: &mut Self::Memory, _stored: Record<Self>) {}

    /// A game has ended.
    fn take_back(_memory: &mut Self::Memory, _played: &Played) {}

    /// The shade of the pages, where it matters.
    fn background(_design: &Self::Design) -> Option<String> {
        None
    }

    /// Absent where it is the task's usual one.
    fn practice(_design: &Self::Design) -> Option<Practice> {
        None
    }

    /// The task's own check, which follows the quiz.
    fn check(_design: &Self::Design, _seed: u64) -> Option<Stage> {
        None
    }

    fn mark(_seed: u64, _step: Step) -> Result<CheckScore, Refusal> {
        Err(Refusal::WrongStep)
    }

    /// Whether a model that knows this much may hold a seat in the game, or take one over.
    fn seats_model(_record: &Record<Self>, _repertoire: &Repertoire) -> bool {
        false
    }

    /// For a language in which the model is not to take part.
    fn score_no_messages(_design: &mut Self::Design) {}
}

/// What a task gets to read its part of the file with. It takes its own keys from each table.
pub struct Reading<'a, 'b> {
    pub task: TaskName,
    pub top: &'a mut Fields<'b>,
    pub limits: &'a mut Fields<'b>,
    pub quiz: &'a mut Fields<'b>,
    /// The file's own, if it has any.
    pub instructions: Option<&'a str>,
    pub away_limit_ms: Millis,
    pub idle_limit_ms: Millis,
    /// Those that a treatment can name.
    pub chat_models: &'a [ChatModel],
    /// It is read for a rehearsal with the real models, which needs no person in a game.
    pub with_models: bool,
    pub files: Files<'a>,
    /// In the study's language.
    pub words: &'a Words,
    /// The texts of any language that the server has.
    pub words_in: &'a dyn Fn(&Language) -> Option<Words>,
}

/// What a task makes of its part besides its design, and its defaults for the rest.
pub struct TaskPart {
    pub treatments: Vec<Treatment>,
    pub when_unmatched: WhenUnmatched,
    pub when_partner_lost: WhenPartnerLost,
    pub quota: usize,
    pub consent: Wording,
    pub instructions: String,
    pub debrief: String,
    /// The quiz's statements, by their keys after `study-quiz-`, and whether each is true.
    pub rules: Vec<(&'static str, bool)>,
    /// The language that the quiz checks.
    pub checked: Words,
    pub survey: &'static [&'static str],
    /// What its games can show.
    pub features: Vec<Feature>,
    pub model: ModelUse,
}

/// A task's part of the printed file.
pub struct TaskTemplate {
    /// What `--design` calls it.
    pub name: &'static str,
    pub task: TaskName,
    pub tables: &'static str,
    /// The lines under `[pay]`, on a platform that pays cash.
    pub pay: &'static str,
    pub consent: Wording,
    pub survey: &'static [&'static str],
}

/// Who is about to play, and when.
pub struct Seating {
    pub id: GameId,
    pub language: Language,
    pub players: Vec<Player>,
    pub now: Time,
    /// With the same seed, the reference game deals the same.
    pub seed: u64,
    pub in_group: Option<InGroup>,
}

impl Seating {
    pub fn begin<T: Task>(self, settings: T::Settings, deals: Vec<T::Deal>) -> Record<T> {
        Record::new(self.id, self.language, settings, self.players, deals, self.now)
    }
}
