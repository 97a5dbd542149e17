//! The analysis of any reference game's trials, the 2018 paper's of colour games, and that of the
//! pronoun game's judgements.
//!
//! It is computed in short steps, so that dropping its future stops the work.

mod agreement;
mod analysis;
mod charts;
mod comparison;
mod lexicon;
pub mod markers;
mod measures;
mod page;
mod pronouns;
mod sources;
pub mod terms;
mod trials;

use std::collections::BTreeMap;

use deixis_model::{Condition, Language, Model, ModelError};
use maud::Markup;
use serde_json::{Value, json};
use tokio::task::yield_now;

use agreement::Agreement;
use analysis::Analysis;
use measures::Measure;
use sources::Pooled;
pub use sources::Sources;
use terms::Chip;
use trials::Section;

const ITEMS_A_STEP: usize = 256;

pub struct Report {
    names: Vec<String>,
    languages: BTreeMap<Language, Analysis>,
    pooled: Vec<Pooled>,
    has_corpus_files: bool,
    pronouns: Vec<Agreement>,
    studies: Vec<Section>,
}

/// Has the model work through `items`, a few in each step.
async fn in_steps<T, U>(
    items: &[T],
    mut step: impl FnMut(&[T]) -> Result<Vec<U>, ModelError>,
) -> Result<Vec<U>, ModelError> {
    let mut results = Vec::with_capacity(items.len());
    for items in items.chunks(ITEMS_A_STEP) {
        yield_now().await;
        results.extend(step(items)?);
    }
    Ok(results)
}

impl Report {
    /// `progress` is told the share that is done.
    pub async fn new(sources: Sources, progress: impl Fn(f64)) -> Self {
        let Sources { colours, pooled, has_corpus_files, judged, designs, studies, names, .. } =
            sources;
        let (count, mut languages) = (colours.len() as f64, BTreeMap::new());
        for (done, (language, gathering)) in colours.into_iter().enumerate() {
            let analysis = gathering.finish(|share| progress((done as f64 + share) / count));
            languages.insert(language, analysis.await);
        }
        Self {
            names,
            languages,
            pooled,
            has_corpus_files,
            pronouns: agreement::by_study(&judged, &designs),
            studies,
        }
    }

    /// A measure that is not available has the value `null`.
    pub fn json(&self) -> Value {
        let mut measures = Vec::new();
        for (language, analysis) in &self.languages {
            for (condition, measure) in Condition::ALL
                .into_iter()
                .flat_map(|condition| Measure::ALL.map(|measure| (condition, measure)))
            {
                let estimate = analysis.estimates.get(condition, measure);
                measures.push(json!({
                    "language": language,
                    "condition": condition,
                    "measure": measure,
                    "value": estimate.map(|estimate| estimate.value),
                    "interval": estimate.and_then(|estimate| estimate.interval),
                    "count": estimate.map_or(0, |estimate| estimate.count),
                }));
            }
        }
        let mut figures = json!({ "measures": measures, "pronouns": self.pronouns });
        if !self.studies.is_empty() {
            figures["studies"] = json!(self.studies);
        }
        if self.pooled.windows(2).any(|pair| pair[0].study == pair[1].study) {
            figures["pooled"] = json!(self.pooled);
        }
        figures
    }

    /// With no `palette`, the term maps cover the game's own colours. Only they need the model,
    /// which takes most of the time, so `progress` is told what share of its work is done.
    pub async fn html(
        &self,
        model: impl FnOnce() -> anyhow::Result<Model>,
        palette: Option<Vec<Chip>>,
        progress: impl Fn(f64),
    ) -> anyhow::Result<String> {
        let mut parts = Vec::new();
        for study in &self.studies {
            yield_now().await;
            parts.push(study.html());
        }
        if !self.languages.is_empty() || (self.studies.is_empty() && self.pronouns.is_empty()) {
            parts.push(self.colours(&mut model()?, palette, progress).await?);
        }
        parts.extend(self.pronouns.iter().map(pronouns::section));
        Ok(page::document(&self.names, &parts))
    }

    async fn colours(
        &self,
        model: &mut Model,
        palette: Option<Vec<Chip>>,
        progress: impl Fn(f64),
    ) -> Result<Markup, ModelError> {
        let chips = palette.unwrap_or_else(|| terms::game_palette(36, 10));
        let (mut comparisons, mut maps) = (Vec::new(), Vec::new());
        let languages = model.languages().to_vec();
        let share = |done: f64| done / languages.len() as f64;
        for (done, language) in languages.iter().cloned().enumerate() {
            progress(share(done as f64));
            if let Some(analysis) = self.languages.get(&language) {
                comparisons.push((
                    language.clone(),
                    comparison::compare(
                        model,
                        &language,
                        &analysis.markers,
                        &analysis.sample,
                        |part| progress(share(done as f64 + 0.6 * part)),
                    )
                    .await?,
                ));
            }
            progress(share(done as f64 + 0.6));
            maps.push((language.clone(), terms::term_map(model, &language, &chips).await?));
        }
        Ok(page::colours(self, model.version(), &comparisons, &chips, &maps))
    }
}
