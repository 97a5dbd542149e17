//! The one list of tasks. Platform code that must work for any of them goes through here.

use std::collections::BTreeMap;

use deixis_model::Language;
use deixis_protocol::{Refusal, Stage, Step, TaskName};
use serde::{Deserialize, Serialize};

use crate::{
    clock,
    colours::{self, Colours, VisionCheck},
    game::{GameId, Played, Record, Task},
    player::Player,
    pronouns::{self, Demand, Oracle, Pronouns},
    room::Rooms,
    store::{Store, to_name},
    study::{
        Study, Treatment,
        file::{Reading, TaskPart},
        template::TaskTemplate,
    },
};

/// A game of any task.
pub enum AnyRecord {
    Colours(colours::Record),
    Pronouns(pronouns::Record),
}

/// Evaluates `$body`, which is generic over tasks, on the record inside an [`AnyRecord`].
macro_rules! with_record {
    ($any:expr, $record:ident => $body:expr) => {
        match $any {
            $crate::tasks::AnyRecord::Colours($record) => $body,
            $crate::tasks::AnyRecord::Pronouns($record) => $body,
        }
    };
}
pub(crate) use with_record;

impl AnyRecord {
    pub async fn load(store: &Store, id: &GameId) -> sqlx::Result<Self> {
        let stored = store.stored_game(id).await?;
        match stored.task()?.as_str() {
            Colours::NAME => stored.read().map(Self::Colours),
            Pronouns::NAME => stored.read().map(Self::Pronouns),
            other => Err(sqlx::Error::Decode(format!("unknown task `{other}`").into())),
        }
    }
}

pub fn template(task: TaskName) -> TaskTemplate {
    match task {
        TaskName::Colours => colours::study_file::TEMPLATE,
        TaskName::Pronouns => pronouns::study_file::TEMPLATE,
    }
}

pub fn read_study(task: TaskName, reading: Reading) -> TaskPart {
    match task {
        TaskName::Colours => colours::study_file::read(reading),
        TaskName::Pronouns => pronouns::study_file::read(reading),
    }
}

/// A study's task, with its settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "snake_case")]
pub enum Design {
    Colours(colours::Design),
    Pronouns(pronouns::Design),
}

/// Trials passed, by what they test.
pub type CheckScore = BTreeMap<String, u8>;

impl Design {
    pub fn name(&self) -> TaskName {
        match self {
            Self::Colours(_) => TaskName::Colours,
            Self::Pronouns(_) => TaskName::Pronouns,
        }
    }

    pub fn rounds(&self) -> usize {
        match self {
            Self::Colours(design) => design.game.rounds,
            Self::Pronouns(design) => design.rounds(),
        }
    }

    /// The shade of the pages, where it matters.
    pub fn background(&self) -> Option<String> {
        let Self::Colours(design) = self else { return None };
        Some(to_name(&design.background))
    }

    /// The task's own check, which follows the quiz. It is recorded, and turns nobody away.
    pub fn check(&self, seed: u64) -> Option<Stage> {
        let Self::Colours(_) = self else { return None };
        Some(Stage::Vision { trials: VisionCheck::new(seed).trials() })
    }

    pub fn mark(&self, seed: u64, step: Step) -> Result<CheckScore, Refusal> {
        let (Self::Colours(_), Step::Vision { choices }) = (self, step) else {
            return Err(Refusal::WrongStep);
        };
        Ok(VisionCheck::new(seed).score(&choices).ok_or(Refusal::Malformed)?.into())
    }

    /// Whether a player's responses are their own contribution, and so go when they withdraw.
    /// A click in the colour game stays, as the outcome of the partner's words.
    pub fn erases_responses(&self) -> bool {
        matches!(self, Self::Pronouns(_))
    }

    /// For a language that the model does not know.
    pub fn score_no_messages(&mut self) {
        if let Self::Colours(design) = self {
            design.game.scoring = false;
        }
    }

    /// Lines for the data card.
    pub fn describe(&self, treatments: &[Treatment]) -> Vec<String> {
        match self {
            Self::Colours(design) => design.describe(treatments),
            Self::Pronouns(design) => design.describe(),
        }
    }
}

/// Who is about to play.
pub struct Seating {
    pub id: GameId,
    pub language: Language,
    pub players: Vec<Player>,
}

impl Seating {
    pub fn begin<T: Task>(self, settings: T::Settings, deals: Vec<T::Deal>) -> Record<T> {
        Record::new(self.id, self.language, settings, self.players, deals, clock::now())
    }
}

/// Deals one study's games, and remembers what a task needs to know of the earlier ones.
pub struct Dealer {
    oracle: Oracle,
    demand: Demand,
}

impl Dealer {
    pub async fn open(study: &Study, rooms: &Rooms) -> sqlx::Result<Self> {
        let demand = match &study.task {
            Design::Pronouns(design) => {
                Demand::read(&rooms.store, &study.id, &design.items).await?
            }
            Design::Colours(_) => Demand::default(),
        };
        Ok(Self { oracle: rooms.services.oracle.clone(), demand })
    }

    pub fn deal(
        &mut self,
        design: &Design,
        seating: Seating,
        treatment: &Treatment,
    ) -> anyhow::Result<AnyRecord> {
        let rng = &mut rand::rng();
        Ok(match design {
            Design::Colours(design) => AnyRecord::Colours(design.deal(seating, treatment, rng)),
            Design::Pronouns(design) => {
                AnyRecord::Pronouns(design.deal(seating, &mut self.demand, &self.oracle, rng)?)
            }
        })
    }

    /// A game has ended.
    pub fn take_back(&mut self, played: &Played) {
        self.demand.take_back(played);
    }
}
