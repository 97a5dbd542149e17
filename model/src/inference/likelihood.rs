//! How likely the speaker is to say a given phrase.

use super::{Cue, Model, ModelError, flatten, graph::Input};
use crate::{Colour, Context, Language, text::Token};

/// Keeps a run's tensors small.
const MOST_ROWS: usize = 256;
/// The colours that a target is compared with: this many hues, at each of these saturations.
const HUES: u16 = 18;
const SATURATIONS: [u16; 3] = [5, 40, 90];
const BLACK_AND_WHITE: [u16; 2] = [4, 97];
/// As a share of a phrase's chance for the colour that it suits best.
const LEAST_APT: f64 = 0.15;

/// One context, part of the way through the phrases that share their first tokens.
struct Reading {
    context: usize,
    phrases: Vec<usize>,
    chance: f64,
    state: Vec<f32>,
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
        let phrases: Vec<_> =
            phrases.iter().map(|phrase| self.vocabulary.encode(language, &[phrase])).collect();
        self.chances(flag, contexts, &phrases, floor)
    }

    /// Whether the speaker would say each phrase of the cue's target, and not just of other colours.
    /// The listener cannot tell: beside green and blue, it lets *orange* pass for red.
    pub(super) fn are_apt(
        &mut self,
        cue: &Cue,
        phrases: &[Vec<Token>],
    ) -> Result<Vec<bool>, ModelError> {
        let [first, second, target] = cue.target_last()?;
        let hues = (0..HUES).map(|step| step * 360 / HUES);
        let others = hues.flat_map(|hue| {
            SATURATIONS.map(|saturation| Colour::new(hue, saturation, target.hsl()[2]))
        });
        let ends = BLACK_AND_WHITE.map(|lightness| Colour::new(0, 0, lightness));
        let targets = [target].into_iter().chain(others.chain(ends).flatten());
        let contexts =
            Vec::from_iter(targets.map(|target| Context { target, distractors: [first, second] }));
        let chances = self.chances(self.voice(&cue.language)?, &contexts, phrases, 0.0)?;
        let highest = |at: usize| chances.iter().map(|row| row[at]).fold(0.0, f64::max);
        Ok((0..phrases.len()).map(|at| chances[0][at] >= LEAST_APT * highest(at)).collect())
    }

    pub(super) fn chances(
        &mut self,
        flag: usize,
        contexts: &[Context],
        phrases: &[Vec<Token>],
        floor: f64,
    ) -> Result<Vec<Vec<f64>>, ModelError> {
        let mut chances = vec![vec![0.0; phrases.len()]; contexts.len()];
        for (contexts, chances) in contexts.chunks(MOST_ROWS).zip(chances.chunks_mut(MOST_ROWS)) {
            let rows = contexts.len();
            let colours = contexts.iter().flat_map(|context| {
                [context.distractors[0], context.distractors[1], context.target]
            });
            let inputs = vec![
                Input::Floats(vec![rows, 3, 3], flatten(colours).collect()),
                Input::Ids(vec![rows], vec![flag as i64; rows]),
            ];
            let [encoded, states] = self.encoder.run(rows, inputs)?;
            let start = |context| Reading {
                context,
                phrases: (0..phrases.len()).collect(),
                chance: 1.0,
                state: states.row(context).into(),
            };
            let mut readings: Vec<_> =
                (0..rows).map(start).filter(|reading| !reading.phrases.is_empty()).collect();

            let mut step = 0;
            while !readings.is_empty() {
                let rows = readings.len();
                let [logits, next] = self.decoder.run(
                    rows,
                    vec![
                        Input::Floats(
                            vec![rows, encoded.width],
                            readings
                                .iter()
                                .flat_map(|reading| encoded.row(reading.context))
                                .copied()
                                .collect(),
                        ),
                        Input::Floats(
                            vec![rows, states.width],
                            readings.iter().flat_map(|reading| &reading.state).copied().collect(),
                        ),
                        Input::Ids(
                            vec![rows],
                            readings
                                .iter()
                                .map(|reading| phrases[reading.phrases[0]][step].into())
                                .collect(),
                        ),
                    ],
                )?;
                step += 1;
                for (row, mut reading) in std::mem::take(&mut readings).into_iter().enumerate() {
                    let chance_of = softmax(logits.row(row));
                    reading.phrases.sort_by_key(|&phrase| phrases[phrase][step]);
                    for alike in
                        reading.phrases.chunk_by(|&a, &b| phrases[a][step] == phrases[b][step])
                    {
                        let tokens = &phrases[alike[0]];
                        let chance =
                            reading.chance * chance_of(self.vocabulary.logit(tokens[step]));
                        if step + 1 == tokens.len() {
                            alike
                                .iter()
                                .for_each(|&phrase| chances[reading.context][phrase] = chance);
                        } else if chance >= floor {
                            readings.push(Reading {
                                context: reading.context,
                                phrases: alike.into(),
                                chance,
                                state: next.row(row).into(),
                            });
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
