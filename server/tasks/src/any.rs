//! A study's task, whichever it is.

use deixis_engine::{
    game::Played,
    study::{CheckScore, Design, Treatment},
};
use deixis_protocol::{Refusal, Stage, Step, TaskName};

use crate::{
    AnyDesign, AnyRecord, Dealer, Listed,
    models::Models,
    study_file::{Reading, Seating, Studied, TaskPart, TaskTemplate},
};

pub fn template(task: TaskName) -> TaskTemplate {
    let templates = each_task!(T => (T::LISTED_AS == task).then_some(T::TEMPLATE));
    templates.into_iter().flatten().next().expect("every task is listed")
}

pub fn read_study(task: TaskName, reading: Reading) -> (AnyDesign, TaskPart) {
    fn read<T: Listed>(reading: Reading) -> (AnyDesign, TaskPart) {
        let (design, part) = T::read(reading);
        (T::any_design(design), part)
    }
    let readers = each_task!(T => (T::LISTED_AS == task).then_some(read::<T> as fn(Reading) -> _));
    readers.into_iter().flatten().next().expect("every task is listed")(reading)
}

impl Design for AnyDesign {
    fn rounds(&self) -> usize {
        with_design!(self, T, design => T::rounds(design))
    }

    fn check(&self, seed: u64) -> Option<Stage> {
        with_design!(self, T, _ => T::check(seed))
    }

    fn mark(&self, seed: u64, step: Step) -> Result<CheckScore, Refusal> {
        with_design!(self, T, _ => T::mark(seed, step))
    }
}

/// Each does what the method of the same name in [`Studied`] does.
impl AnyDesign {
    pub fn name(&self) -> TaskName {
        with_design!(self, T, _ => T::LISTED_AS)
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
