//! Chooses what to say: draws descriptions until one is clear enough to the listener.
//!
//! Taking the first that is clear, and not the clearest of all, keeps speech as varied as people's
//! and as short as the colours allow.

use serde::{Deserialize, Serialize};

use super::{
    Model, ModelError,
    listen::Query,
    sample::{Draw, Sample, Scenes},
};
use crate::{
    Colour, Language,
    text::{Token, Usage, is_word, join},
};

/// How many descriptions are drawn in each wave. Most cues are settled by the first.
const WAVES: [usize; 4] = [3, 5, 12, 12];
/// More waves, ever hotter, for a cue whose likely descriptions have all been said.
const SPARE_WAVES: usize = 8;
const SPARE_DRAWS: usize = 16;
/// The listener's belief in the target at which a description is clear.
const CLEAR: f64 = 0.98;
/// A description's clarity counts in full if it is this likely to be true.
const TRUE_ENOUGH: f64 = 0.5;
/// Below 1, so that clear speech favours the commoner phrasings.
const CLEAR_TEMPERATURE: f32 = 0.8;
/// Keeps a run's tensors in the processor's cache, however large the batch.
const MOST_CUES_A_RUN: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    /// Reasons about the listener.
    #[default]
    Clear,
    /// Samples plainly from the speaker, so is as vague as people are.
    Plain,
}

/// A colour to describe.
#[derive(Clone, Debug, PartialEq)]
pub struct Cue {
    pub language: Language,
    pub colours: [Colour; 3],
    /// An index into `colours`.
    pub target: usize,
    pub style: Style,
    /// What was already said in this round. The new description will differ from each.
    pub said: Vec<String>,
    pub seed: u64,
}

impl Cue {
    /// The distractors in a fixed order, then the target.
    pub(super) fn target_last(&self) -> Result<[Colour; 3], ModelError> {
        let mut colours = self.colours;
        if self.target >= colours.len() {
            return Err(ModelError::Target(self.target));
        }
        colours.swap(self.target, 2);
        colours[..2].sort_by_key(|colour| colour.hsl());
        Ok(colours)
    }
}

/// The search for one cue's description.
struct Search<'a> {
    cue: &'a Cue,
    is_brief: bool,
    flag: usize,
    /// The tokens of what has been said or weighed already.
    seen: Vec<Vec<Token>>,
    /// The clearest description so far, and the listener's belief in the target after it.
    best: Option<(String, f64)>,
}

impl Search<'_> {
    fn is_settled(&self, wave: usize) -> bool {
        self.best.as_ref().is_some_and(|&(_, clarity)| {
            self.cue.style == Style::Plain || clarity >= CLEAR || wave >= WAVES.len()
        })
    }

    fn draws(&self, scene: usize, wave: usize) -> impl Iterator<Item = Draw> + use<> {
        let count = WAVES.get(wave).copied().unwrap_or(SPARE_DRAWS);
        let base = match self.cue.style {
            Style::Clear => CLEAR_TEMPERATURE,
            Style::Plain => 1.0,
        };
        let temperature = base + 0.25 * (wave + 1).saturating_sub(WAVES.len()) as f32;
        let seed = self.cue.seed;
        (0..count)
            .map(move |number| Draw::new(scene, seed, wave * SPARE_DRAWS + number, temperature))
    }

    fn would_take(&self, clarity: f64) -> bool {
        self.best.as_ref().is_none_or(|&(_, best)| best < CLEAR && clarity > best)
    }

    fn offer(&mut self, text: String, clarity: f64) {
        if self.would_take(clarity) {
            self.best = Some((text, clarity));
        }
    }
}

/// A description that the listener has weighed.
struct Candidate {
    scene: usize,
    text: String,
    tokens: Vec<Token>,
    clarity: f64,
}

/// Whether a colour is named twice in close succession, as in `purple purple` or 紫红紫色. That is
/// clear to a listener, so choosing for clarity would favour it.
fn stutters(tokens: &[Token], usage: &Usage) -> bool {
    let again = |(at, token): (usize, &Token)| {
        usage.telling.contains(token) && tokens[at + 1..].iter().take(2).any(|next| next == token)
    };
    tokens.iter().enumerate().any(again)
}

impl Model {
    /// One description for each cue. A cue's description does not depend on the others.
    pub fn speak(&mut self, cues: &[Cue]) -> Result<Vec<String>, ModelError> {
        self.describe(&Vec::from_iter(cues.iter().map(|cue| (cue, false))))
    }

    /// Each cue comes with whether its description must be brief: one phrase, that denies nothing.
    pub(super) fn describe(&mut self, cues: &[(&Cue, bool)]) -> Result<Vec<String>, ModelError> {
        for (cue, _) in cues {
            self.check_speaks(&cue.language)?;
            cue.target_last()?;
        }
        let has_games = |model: &Self, cue: &Cue| model.vocabulary.flag(&cue.language).is_some();
        let drawn = Vec::from_iter(cues.iter().copied().filter(|(cue, _)| has_games(self, cue)));
        let mut descriptions = Vec::with_capacity(cues.len());
        for run in drawn.chunks(MOST_CUES_A_RUN) {
            descriptions.extend(self.search(run)?);
        }
        let mut descriptions = descriptions.into_iter();
        let each = cues.iter().map(|(cue, _)| match has_games(self, cue) {
            true => Ok(descriptions.next().expect("each was searched for")),
            false => self.name(cue),
        });
        each.collect()
    }

    fn search(&mut self, cues: &[(&Cue, bool)]) -> Result<Vec<String>, ModelError> {
        let mut searches = Vec::new();
        let mut scenes = Vec::new();
        for &(cue, is_brief) in cues {
            let flag = self.flag(&cue.language)?;
            let seen = cue.said.iter().map(|text| self.vocabulary.encode(&cue.language, &[text]));
            searches.push(Search { cue, is_brief, flag, seen: seen.collect(), best: None });
            scenes.push((flag, cue.target_last()?));
        }
        let scenes = self.look(&scenes)?;
        for wave in 0..WAVES.len() + SPARE_WAVES {
            self.wave(&scenes, &mut searches, wave)?;
        }
        let finish = |Search { cue, best, .. }| {
            // A model with a handful of phrases can run out; repeating itself beats silence.
            let repeated = || cue.said.iter().find(|text| !text.trim().is_empty()).cloned();
            let text = best.map(|(text, _)| text).or_else(repeated);
            text.ok_or_else(|| ModelError::Speechless(cue.language.clone()))
        };
        searches.into_iter().map(finish).collect()
    }

    fn wave(
        &mut self,
        scenes: &Scenes,
        searches: &mut [Search],
        wave: usize,
    ) -> Result<(), ModelError> {
        let open = searches.iter().enumerate().filter(|(_, search)| !search.is_settled(wave));
        let draws = open.flat_map(|(scene, search)| search.draws(scene, wave)).collect();
        let (mut drawn, mut queries) = (Vec::new(), Vec::new());
        let mut samples = self.sample(scenes, draws)?;
        // A clear speaker weighs its most natural phrasing first; a plain one takes them as drawn.
        let rank = |sample: &Sample| match searches[sample.scene].cue.style {
            Style::Clear => -sample.fluency,
            Style::Plain => 0.0,
        };
        samples.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
        for Sample { scene, tokens, .. } in samples {
            let search = &mut searches[scene];
            let usage = &self.vocabulary.usages[search.flag];
            let is_picky = search.cue.style == Style::Clear && wave < WAVES.len();
            if !tokens.iter().any(|token| usage.telling.contains(token))
                || is_picky && stutters(&tokens, usage)
                || search.is_brief
                    && !tokens.iter().all(|&token| is_word(self.vocabulary.spell(token)))
            {
                continue;
            }
            let text = join(tokens.iter().map(|&token| self.vocabulary.spell(token)), usage.spaced);
            let encoded = self.vocabulary.encode(&usage.language, &[&text]);
            if search.seen.contains(&encoded) {
                continue;
            }
            search.seen.push(encoded.clone());
            match search.cue.style {
                Style::Plain => search.offer(text, 1.0),
                Style::Clear => {
                    drawn.push((scene, text));
                    queries.push(Query {
                        flag: search.flag,
                        colours: search.cue.colours,
                        tokens: encoded,
                    });
                }
            }
        }
        let hearings = self.believe(&queries)?;
        let mut candidates = Vec::new();
        for (((scene, text), query), hearing) in drawn.into_iter().zip(queries).zip(hearings) {
            let Search { cue: &Cue { target, .. }, is_brief, .. } = searches[scene];
            // A false description can be clear too, if it is even less true of the others.
            let clarity =
                hearing.belief.probabilities[target].min(TRUE_ENOUGH + hearing.truths[target]);
            if !is_brief || hearing.is_simple {
                candidates.push(Candidate { scene, text, tokens: query.tokens, clarity });
            }
        }
        // The first that is clear, or else the clearest.
        candidates.sort_by(|a, b| b.clarity.min(CLEAR).total_cmp(&a.clarity.min(CLEAR)));
        self.choose(searches, candidates, wave < WAVES.len() + SPARE_WAVES / 2)
    }

    /// Each search takes the first of its candidates that is an improvement, and apt.
    fn choose(
        &mut self,
        searches: &mut [Search],
        mut candidates: Vec<Candidate>,
        can_refuse: bool,
    ) -> Result<(), ModelError> {
        while !candidates.is_empty() {
            let mut doubted = Vec::<Candidate>::new();
            for candidate in std::mem::take(&mut candidates) {
                let search = &mut searches[candidate.scene];
                // With the obvious words ruled out, the next likeliest are often a neighbour's name.
                let is_pressed = search.is_brief || !search.cue.said.is_empty();
                if !(is_pressed && can_refuse && search.would_take(candidate.clarity)) {
                    search.offer(candidate.text, candidate.clarity);
                } else if doubted.iter().any(|other| other.scene == candidate.scene) {
                    candidates.push(candidate);
                } else {
                    doubted.push(candidate);
                }
            }
            let phrases = doubted.iter().map(|one| (searches[one.scene].cue, &one.tokens[..]));
            let verdicts = self.are_apt(&Vec::from_iter(phrases))?;
            for (apt, _) in doubted.into_iter().zip(verdicts).filter(|(_, is_apt)| *is_apt) {
                searches[apt.scene].offer(apt.text, apt.clarity);
            }
        }
        Ok(())
    }
}
