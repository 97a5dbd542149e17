//! Which edits to a study's file make a new version, and which versions can play together.

use std::{collections::HashMap, sync::Arc};

use serde::Serialize;

use super::{Design, Limits, Study};
use crate::player::digest;

/// A study as it now is, and as it has been.
#[derive(Clone)]
pub struct Versions<D> {
    /// The one that newcomers get.
    pub current: String,
    pub all: HashMap<String, Arc<Study<D>>>,
}

impl<D: Design> Study<D> {
    /// Names the version that this study would start.
    pub fn version(&self) -> String {
        digest_of(self)
    }

    /// The same for versions whose people consented to the same, and play the same game.
    pub fn cohort(&self) -> String {
        // Every field is named, so that a new one has to be placed.
        let Self {
            language,
            task,
            treatments,
            pay,
            consent,
            instructions,
            limits:
                Limits { when_unmatched, when_partner_lost, waiting_ms: _, ready_ms: _, step_ms: _ },
            id: _,
            quota: _,
            repeat_play: _,
            bar: _,
            parameters: _,
            exported: _,
            signed_links: _,
            exits: _,
            debrief: _,
            quiz: _,
            survey: _,
            retention: _,
        } = self;
        let game = (language, task, treatments, instructions, when_unmatched, when_partner_lost);
        digest_of(&(game, pay, consent))
    }
}

impl<D: Design> Versions<D> {
    /// `study` takes the place of a stored version with the same terms, or else starts a new one.
    pub fn with(study: Arc<Study<D>>, mut all: HashMap<String, Arc<Study<D>>>) -> Self {
        let (fresh, cohort) = (study.version(), study.cohort());
        // Stored answers mean nothing without the questions that were asked.
        let alike = all.iter().filter(|(_, stored)| {
            (&stored.quiz, &stored.survey) == (&study.quiz, &study.survey)
                && stored.cohort() == cohort
        });
        let kept = alike.map(|(version, _)| version).min_by_key(|&name| (*name != fresh, name));
        let current = kept.cloned().unwrap_or(fresh);
        // What exports may carry is the researcher's present word, whenever it was recorded.
        for older in all.values_mut().filter(|older| older.exported != study.exported) {
            Arc::make_mut(older).exported = study.exported.clone();
        }
        all.insert(current.clone(), study);
        Self { current, all }
    }
}

fn digest_of(terms: &impl Serialize) -> String {
    digest(&serde_json::to_string(terms).expect("a study is plain data"))
}
