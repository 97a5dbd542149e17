//! The 2018 paper's analysis of any corpus, and that of the pronoun game's judgements.
//!
//! It is computed in short steps, so that dropping its future stops the work.

mod agreement;
mod charts;
mod comparison;
mod lexicon;
pub mod markers;
mod measures;
mod page;
mod pronouns;
pub mod terms;

use std::collections::{BTreeMap, HashMap, HashSet};

use deixis_model::{Condition, Language, Model, ModelError, corpus::Round};
use serde_json::{Value, json};
use tokio::task::yield_now;

use agreement::Agreement;
use markers::Markers;
use measures::{Estimates, Measure, Tally};
use terms::Chip;

const ITEMS_A_STEP: usize = 256;

pub struct Report {
    languages: BTreeMap<Language, Analysis>,
    pronouns: Vec<Agreement>,
}

#[derive(Default)]
struct Analysis {
    rounds: Vec<Round>,
    games: usize,
    markers: Markers,
    estimates: Estimates,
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
    /// A round that is given twice counts once.
    pub async fn new(
        mut rounds: Vec<Round>,
        judged: Vec<(String, deixis_tasks::pronouns::Record)>,
        mut markers: HashMap<Language, Markers>,
    ) -> Self {
        let mut seen = HashSet::new();
        rounds.retain(|round| {
            seen.insert((round.language.clone(), round.game.clone(), round.number))
        });
        let mut languages = BTreeMap::<_, Analysis>::new();
        rounds.into_iter().for_each(|round| {
            languages.entry(round.language.clone()).or_default().rounds.push(round)
        });
        for (language, analysis) in &mut languages {
            analysis.markers = markers.remove(language).unwrap_or_default();
            analysis.games =
                analysis.rounds.iter().map(|round| &round.game).collect::<HashSet<_>>().len();
            let mut tally = Tally::default();
            for round in &analysis.rounds {
                yield_now().await;
                tally.add(&round.game, round.condition, Measure::Success, round.succeeded());
                for message in &round.messages {
                    tally.add_message(
                        &round.game,
                        round.condition,
                        language,
                        &analysis.markers,
                        &message.text,
                    );
                }
            }
            analysis.estimates = tally.estimates().await;
        }
        Self { languages, pronouns: agreement::by_study(&judged) }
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
        json!({ "measures": measures, "pronouns": self.pronouns })
    }

    /// With no `palette`, the term maps cover the game's own colours.
    pub async fn html(
        &self,
        model: &mut Model,
        palette: Option<Vec<Chip>>,
    ) -> Result<String, ModelError> {
        let pronouns = self.pronouns.iter().map(pronouns::section).collect();
        if self.languages.is_empty() && !self.pronouns.is_empty() {
            return Ok(page::document(None, pronouns));
        }
        let chips = palette.unwrap_or_else(|| terms::game_palette(36, 10));
        let (mut comparisons, mut maps) = (Vec::new(), Vec::new());
        for language in model.languages().to_vec() {
            if let Some(analysis) = self.languages.get(&language) {
                comparisons.push((
                    language.clone(),
                    comparison::compare(model, &language, &analysis.markers, &analysis.rounds)
                        .await?,
                ));
            }
            maps.push((language.clone(), terms::term_map(model, &language, &chips).await?));
        }
        Ok(page::document(
            Some(page::colours(self, model.version(), &comparisons, &chips, &maps)),
            pronouns,
        ))
    }
}
