//! Speaks in a language that the model has only names for, by trying each on its own listener.

use rand::{SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

use super::{Cue, Model, ModelError, Style, listen::Query};
use crate::text::folded;

/// A plain name is kept to if the listener believes it this much. Names are few and broad, so
/// this is less than a description of the model's own needs.
const CLEAR: f64 = 0.9;
/// How many of the truest names are tried in their shades.
const SHADED: usize = 2;

struct Weighed {
    text: String,
    truth: f64,
    clarity: f64,
}

impl Model {
    pub(super) fn name(&mut self, cue: &Cue) -> Result<String, ModelError> {
        let language = self.vocabulary.nearest(&cue.language);
        let mut all = self.vocabulary.borrowing_file().into_iter().flat_map(|file| &file.names);
        let names = all.find(|names| names.language == *language).cloned();
        let names = names.ok_or_else(|| ModelError::Speechless(cue.language.clone()))?;
        let is_new = |name: &&Weighed| {
            cue.said
                .iter()
                .all(|said| folded(&cue.language, said) != folded(&cue.language, &name.text))
        };

        let mut weighed = self.try_names(cue, names.plain)?;
        let truest = weighed.iter().map(|name| name.truth).fold(0.0, f64::max);
        weighed.retain(|name| name.truth >= truest.min(0.5).max(0.6 * truest));
        let fresh = Vec::from_iter(weighed.iter().filter(is_new));
        let chosen = match cue.style {
            Style::Plain => fresh.choose(&mut ChaCha8Rng::seed_from_u64(cue.seed)),
            Style::Clear => fresh.iter().find(|name| name.clarity >= CLEAR),
        };
        if let Some(name) = chosen {
            return Ok(name.text.clone());
        }

        let is_bare = |name: &&Weighed| {
            let has = |shade: &String| name.text.contains(shade.trim_matches(['~', ' ', '-']));
            !name.text.contains(' ') && !names.shades.iter().any(has)
        };
        let bare = weighed.iter().filter(is_bare).take(SHADED);
        let shaded =
            bare.flat_map(|name| names.shades.iter().map(|shade| shade.replace('~', &name.text)));
        weighed.extend(self.try_names(cue, shaded.collect())?);
        let clearer = |a: &&Weighed, b: &&Weighed| a.clarity.total_cmp(&b.clarity);
        // Saying a name again beats saying one that misleads.
        let best = weighed.iter().filter(is_new).max_by(clearer).filter(|name| name.clarity > 0.5);
        let best = best.or(weighed.iter().max_by(clearer));
        best.map(|name| name.text.clone())
            .ok_or_else(|| ModelError::Speechless(cue.language.clone()))
    }

    fn try_names(&mut self, cue: &Cue, texts: Vec<String>) -> Result<Vec<Weighed>, ModelError> {
        let flag = self.voice(&cue.language)?;
        let query = |text: &String| Query {
            flag,
            colours: cue.colours,
            tokens: self.vocabulary.encode(&cue.language, &[text]),
        };
        let hearings = self.believe(&Vec::from_iter(texts.iter().map(query)))?;
        let weighed = texts.into_iter().zip(hearings).map(|(text, hearing)| Weighed {
            text,
            truth: hearing.truths[cue.target],
            clarity: hearing.belief.probabilities[cue.target],
        });
        Ok(weighed.collect())
    }
}
