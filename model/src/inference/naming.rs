//! Speaks in a language that the model has only names for, by trying each on its own listener.

use rand::{SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

use super::{Cue, Model, ModelError, Style, likelihood::Chance, listen::Query};
use crate::{Context, text::folded};

/// A plain name is kept to if the listener believes it this much. Names are few and broad, so
/// this is less than a description of the model's own needs.
const CLEAR: f64 = 0.9;
/// As a share of the likeliest name's chance.
const LEAST_LIKELY: f64 = 0.12;
/// How many of the likeliest names are tried in their shades.
const SHADED: usize = 2;

struct Weighed {
    text: String,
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

        let likeliest = self.likeliest_names(cue, names.plain)?;
        let mut weighed = self.try_names(cue, likeliest)?;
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

    /// Those that the speaker might say of the target, the likeliest first.
    fn likeliest_names(
        &mut self,
        cue: &Cue,
        names: Vec<String>,
    ) -> Result<Vec<String>, ModelError> {
        let [first, second, target] = cue.target_last()?;
        let encode = |name: &String| self.vocabulary.encode(&cue.language, &[name]);
        let phrases = Vec::from_iter(names.iter().map(encode));
        let context = Context { target, distractors: [first, second] };
        let phrases = phrases.iter().map(Vec::as_slice).collect();
        let chances =
            self.chances(&[Chance { flag: self.voice(&cue.language)?, context, phrases }], 0.0)?;
        // Synonyms share an English stand-in, so only their order says which is the commoner.
        let ranked = chances.concat().into_iter().zip(3..);
        let chances = ranked.map(|(chance, rank)| chance / f64::from(rank));
        let mut names = Vec::from_iter(names.into_iter().zip(chances));
        names.sort_by(|a, b| b.1.total_cmp(&a.1));
        let least = LEAST_LIKELY * names.first().map_or(0.0, |name| name.1);
        Ok(names.into_iter().filter(|name| name.1 >= least).map(|name| name.0).collect())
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
            clarity: hearing.belief.probabilities[cue.target],
        });
        Ok(weighed.collect())
    }
}
