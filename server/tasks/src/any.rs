//! A study's task, whichever it is.

use deixis_engine::{
    game::{Played, Task},
    names::{by_name, to_name},
    study::{ChatSeats, CheckScore, Design, Treatment},
};
use deixis_protocol::{Practice, Refusal, Stage, Step, TaskName};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{
    AnyDesign, AnyRecord, Dealer, Listed,
    models::{Modelled, Models},
    study_file::{Reading, Seating, Studied, TaskPart, TaskTemplate},
};

/// Every start that `deixis study new` can print. A task's first is its usual one.
pub fn templates() -> impl Iterator<Item = &'static TaskTemplate> {
    each_task!(T => T::TEMPLATES).into_iter().flatten()
}

pub fn read_study(reading: Reading) -> (AnyDesign, TaskPart) {
    fn read<T: Listed>(reading: Reading) -> (AnyDesign, TaskPart) {
        let (design, part) = T::read(reading);
        (T::any_design(design), part)
    }
    let name = to_name(&reading.task);
    let readers =
        each_task!(T => T::NAMES.contains(&&*name).then_some(read::<T> as fn(Reading) -> _));
    readers.into_iter().flatten().next().expect("every task is listed")(reading)
}

/// A design as it is stored.
#[derive(Serialize, Deserialize)]
struct Named<D> {
    name: TaskName,
    #[serde(flatten)]
    design: D,
}

impl Serialize for AnyDesign {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        with_design!(self, design => Named { name: self.name(), design }.serialize(serializer))
    }
}

impl<'de> Deserialize<'de> for AnyDesign {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Named { name, design } = Named::<serde_json::Value>::deserialize(deserializer)?;
        let name = to_name(&name);
        let read = each_task!(T => T::NAMES.contains(&&*name).then(|| Deserialize::deserialize(&design).map(T::any_design)));
        read.into_iter().flatten().next().expect("every task is listed").map_err(D::Error::custom)
    }
}

impl Design for AnyDesign {
    fn rounds(&self) -> usize {
        with_design!(self, T, design => T::rounds(design))
    }

    fn practice(&self) -> Option<Practice> {
        with_design!(self, T, design => T::practice(design))
    }

    fn check(&self, seed: u64) -> Option<Stage> {
        with_design!(self, T, design => T::check(design, seed))
    }

    fn mark(&self, seed: u64, step: Step) -> Result<CheckScore, Refusal> {
        with_design!(self, T, _ => T::mark(seed, step))
    }
}

/// Each does what the method of the same name in [`Studied`] does.
impl AnyDesign {
    pub fn name(&self) -> TaskName {
        by_name(with_design!(self, T, design => T::design_name(design)))
            .expect("a task has a `TaskName`")
    }

    pub fn background(&self) -> Option<String> {
        with_design!(self, T, design => T::background(design))
    }

    pub fn erases_responses(&self) -> bool {
        with_design!(self, T, _ => T::ERASES_RESPONSES)
    }

    pub fn score_no_messages(&mut self) {
        with_design!(self, T, design => T::score_no_messages(design))
    }

    pub fn describe(&self, treatments: &[Treatment]) -> Vec<String> {
        with_design!(self, T, design => T::describe(design, treatments))
    }
}

impl AnyRecord {
    /// As [`Modelled::equip`].
    pub fn equipped(mut self, instructions: &str, chat: Option<&ChatSeats>) -> Self {
        with_record!(&mut self, record => Modelled::equip(record, instructions, chat));
        self
    }
}

impl Dealer {
    pub async fn deal(
        &mut self,
        design: &AnyDesign,
        seating: Seating,
        treatment: &Treatment,
        models: &dyn Models,
    ) -> anyhow::Result<AnyRecord> {
        with_design!(design, T, design => {
            T::deal(design, seating, treatment, T::memory_in(self), models).await.map(T::any_record)
        })
    }

    /// A game has ended.
    pub fn take_back(&mut self, played: &Played) {
        each_task!(T => T::take_back(T::memory_in(self), played));
    }
}
