//! How likely the speaker is to say a given phrase.

use super::{Model, ModelError, sample::Step};
use crate::{Context, Language, text::Token};

/// Keeps a run's tensors small.
const MOST_ROWS: usize = 256;

/// Asks for the chance that the speaker's whole description of a target is each phrase.
pub struct Chance<'a> {
    pub flag: usize,
    pub context: Context,
    pub phrases: Vec<&'a [Token]>,
}

/// One context, part of the way through the phrases that share their first tokens.
struct Reading {
    step: Step,
    phrases: Vec<usize>,
    chance: f64,
}

impl Model {
    /// For each context, the chance that the speaker's whole description of its target is each phrase.
    ///
    /// A chance below `floor` may be given as 0, which saves most of the work with many phrases.
    pub fn likelihoods(
        &mut self,
        language: &Language,
        contexts: &[Context],
        phrases: &[String],
        floor: f64,
    ) -> Result<Vec<Vec<f64>>, ModelError> {
        let flag = self.flag(language)?;
        let encode = |phrase| self.vocabulary.encode(language, &[phrase]);
        let encoded = Vec::from_iter(phrases.iter().map(encode));
        let ask = |&context| Chance {
            flag,
            context,
            phrases: encoded.iter().map(Vec::as_slice).collect(),
        };
        let mut chances = Vec::new();
        for contexts in contexts.chunks(MOST_ROWS) {
            chances.extend(self.chances(&Vec::from_iter(contexts.iter().map(ask)), floor)?);
        }
        Ok(chances)
    }

    pub(super) fn chances(
        &mut self,
        asked: &[Chance],
        floor: f64,
    ) -> Result<Vec<Vec<f64>>, ModelError> {
        let mut chances = Vec::from_iter(asked.iter().map(|ask| vec![0.0; ask.phrases.len()]));
        for (asked, chances) in asked.chunks(MOST_ROWS).zip(chances.chunks_mut(MOST_ROWS)) {
            let scene =
                |&Chance { flag, context: Context { target, distractors }, .. }: &Chance| {
                    (flag, [distractors[0], distractors[1], target])
                };
            let scenes = self.look(&Vec::from_iter(asked.iter().map(scene)))?;
            let start = |(scene, ask): (usize, &Chance)| Reading {
                step: Step::first(scene),
                phrases: (0..ask.phrases.len()).collect(),
                chance: 1.0,
            };
            let mut readings = Vec::from_iter(asked.iter().enumerate().map(start));
            readings.retain(|reading| !reading.phrases.is_empty());

            let (mut at, mut latest) = (0, None);
            while !readings.is_empty() {
                let steps = Vec::from_iter(readings.iter().map(|reading| reading.step));
                let [logits, states] = self.step(&scenes, latest.as_ref(), &steps)?;
                (at, latest) = (at + 1, Some(states));
                for (row, mut reading) in std::mem::take(&mut readings).into_iter().enumerate() {
                    let (scene, chance_of) = (reading.step.scene, softmax(logits.row(row)));
                    let phrases = &asked[scene].phrases;
                    reading.phrases.sort_by_key(|&phrase| phrases[phrase][at]);
                    for alike in reading.phrases.chunk_by(|&a, &b| phrases[a][at] == phrases[b][at])
                    {
                        let (token, is_last) =
                            (phrases[alike[0]][at], phrases[alike[0]].len() == at + 1);
                        let chance = reading.chance * chance_of(self.vocabulary.logit(token));
                        if is_last {
                            alike.iter().for_each(|&phrase| chances[scene][phrase] = chance);
                        } else if chance >= floor {
                            let step = Step { scene, row, token };
                            readings.push(Reading { step, phrases: alike.into(), chance });
                        }
                    }
                }
            }
        }
        Ok(chances)
    }
}

fn softmax(logits: &[f32]) -> impl Fn(usize) -> f64 {
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    let total: f32 = logits.iter().map(|logit| (logit - top).exp()).sum();
    move |token| f64::from((logits[token] - top).exp() / total)
}
