//! Draws descriptions from the speaker, token by token, many at a time.

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use super::{
    Model, ModelError, flatten,
    graph::{Input, Rows, Signature},
};
use crate::{
    Colour,
    text::{END, START, Token, Vocabulary},
};

pub const ENCODER: Signature =
    Signature { inputs: &["colours", "language"], outputs: &["context", "state"] };
pub const DECODER: Signature =
    Signature { inputs: &["context", "state", "token"], outputs: &["logits", "next_state"] };

/// A draw that runs longer than this is rambling, and is dropped.
const MOST_TOKENS: usize = 14;

/// What the speaker makes of the colours. It is computed once, and shared by every draw.
pub struct Scenes {
    flags: Vec<usize>,
    pub contexts: Rows,
    pub states: Rows,
}

/// The speaker reads a token, on from a row of the latest states.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step {
    pub scene: usize,
    pub row: usize,
    pub token: Token,
}

impl Step {
    pub fn first(scene: usize) -> Self {
        Self { scene, row: scene, token: START }
    }
}

/// One description to draw.
pub struct Draw {
    pub scene: usize,
    /// Each draw has randomness of its own, so the rest of the batch cannot change it.
    pub rng: ChaCha8Rng,
    pub temperature: f32,
}

impl Draw {
    pub fn new(scene: usize, seed: u64, number: usize, temperature: f32) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(number as u64);
        Self { scene, rng, temperature }
    }

    /// A token and its log-probability. Loading the vocabulary made sure that `allowed` has one.
    fn pick(&mut self, logits: &[f32], allowed: &[Token], vocabulary: &Vocabulary) -> (Token, f32) {
        let logit = |token: &Token| logits[vocabulary.logit(*token)] / self.temperature;
        let highest = allowed.iter().map(logit).fold(f32::MIN, f32::max);
        let weights: Vec<f32> =
            allowed.iter().map(|token| (logit(token) - highest).exp()).collect();
        let total: f32 = weights.iter().sum();
        let mut left = self.rng.random::<f32>() * total;
        let reached = weights.iter().position(|weight| {
            left -= weight;
            left < 0.0
        });
        let picked = reached.unwrap_or(allowed.len() - 1);
        (allowed[picked], (weights[picked] / total).ln())
    }
}

pub struct Sample {
    pub scene: usize,
    pub tokens: Vec<Token>,
    /// The mean log-probability of a token, which does not punish length.
    pub fluency: f32,
}

/// A description that is still being drawn.
struct Draft {
    draw: Draw,
    tokens: Vec<Token>,
    likelihood: f32,
    /// Its row in the latest states.
    row: usize,
}

impl Draft {
    fn last(&self) -> Token {
        self.tokens.last().copied().unwrap_or(START)
    }

    fn step(&self) -> Step {
        Step { scene: self.draw.scene, row: self.row, token: self.last() }
    }
}

impl Model {
    /// Each scene is a language's flag, and three colours with the target last.
    pub(super) fn look(&mut self, scenes: &[(usize, [Colour; 3])]) -> Result<Scenes, ModelError> {
        let rows = scenes.len();
        let flags: Vec<_> = scenes.iter().map(|&(flag, _)| flag).collect();
        let colours = flatten(scenes.iter().flat_map(|&(_, colours)| colours));
        let inputs = vec![
            Input::Floats(vec![rows, 3, 3], colours.collect()),
            Input::Ids(vec![rows], flags.iter().map(|&flag| flag as i64).collect()),
        ];
        let [contexts, states] = self.encoder.run(rows, inputs)?;
        Ok(Scenes { flags, contexts, states })
    }

    /// Each draw that came to an end, in the order of `draws`.
    pub(super) fn sample(
        &mut self,
        scenes: &Scenes,
        draws: Vec<Draw>,
    ) -> Result<Vec<Sample>, ModelError> {
        let start =
            |draw: Draw| Draft { row: draw.scene, draw, tokens: Vec::new(), likelihood: 0.0 };
        let mut drafts: Vec<_> = draws.into_iter().map(start).collect();
        let mut latest = None;
        for _ in 0..=MOST_TOKENS {
            let mut open: Vec<_> = drafts.iter_mut().filter(|draft| draft.last() != END).collect();
            if open.is_empty() {
                break;
            }
            // Drafts that have come the same way share a row.
            let mut steps = Vec::from_iter(open.iter().map(|draft| draft.step()));
            steps.sort();
            steps.dedup();
            let [logits, states] = self.step(scenes, latest.as_ref(), &steps)?;
            for draft in &mut open {
                let row = steps.binary_search(&draft.step()).expect("each draft's step was taken");
                let usage = &self.vocabulary.usages[scenes.flags[draft.draw.scene]];
                let allowed = &usage.follows[&draft.last()];
                let (token, likelihood) =
                    draft.draw.pick(logits.row(row), allowed, &self.vocabulary);
                draft.tokens.push(token);
                draft.likelihood += likelihood;
                draft.row = row;
            }
            latest = Some(states);
        }
        let finish = |mut draft: Draft| {
            let fluency = draft.likelihood / draft.tokens.len() as f32;
            draft.tokens.pop_if(|&mut last| last == END)?;
            Some(Sample { scene: draft.draw.scene, tokens: draft.tokens, fluency })
        };
        Ok(drafts.into_iter().filter_map(finish).collect())
    }

    /// The logits and the state after each step. The first steps have no `latest` states.
    pub(super) fn step(
        &mut self,
        scenes: &Scenes,
        latest: Option<&Rows>,
        steps: &[Step],
    ) -> Result<[Rows; 2], ModelError> {
        let gather = |from: &Rows, row: fn(&Step) -> usize| {
            let rows: Vec<_> = steps.iter().map(|step| from.row(row(step))).collect();
            Input::Floats(vec![steps.len(), from.width], rows.concat())
        };
        let inputs = vec![
            gather(&scenes.contexts, |step| step.scene),
            gather(latest.unwrap_or(&scenes.states), |step| step.row),
            Input::Ids(vec![steps.len()], steps.iter().map(|step| step.token.into()).collect()),
        ];
        let outputs = self.decoder.run(steps.len(), inputs)?;
        let (given, known) = (outputs[0].width, self.vocabulary.logit_count());
        if given != known {
            return Err(self.decoder.unfit(format!(
                "it gives {given} logits, but the vocabulary has {known} tokens to say"
            )));
        }
        Ok(outputs)
    }
}
