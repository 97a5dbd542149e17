//! Follows a conversation, without its colours: what still stands, what was denied, what is asked.

use std::collections::HashMap;

use super::{
    Model, ModelError,
    graph::{Graph, Input, Signature},
    runs,
};
use crate::{Act, Stance, text::Token};

pub const SIGNATURE: Signature = Signature { inputs: &["tokens"], outputs: &["stances", "acts"] };

/// Most rounds are one of a few hundred short descriptions, so their readings are kept. The
/// length has `<start>` and `<end>` in it.
const LONGEST_KEPT: usize = 6;
const MOST_KEPT: usize = 20_000;

/// In logits. A smiley in answer to a plea is worse than a description in answer to *ok*.
const PLEASANTRY_MARGIN: f32 = 2.4;

pub struct Reader {
    graph: Graph,
    kept: HashMap<Vec<Token>, Reading>,
}

impl Reader {
    pub fn new(graph: Graph) -> Self {
        Self { graph, kept: HashMap::new() }
    }
}

#[derive(Clone)]
pub struct Reading {
    pub words: Vec<(Token, Stance)>,
    /// Where the last message starts.
    pub last: usize,
    /// What it does. A model with no reader cannot tell.
    pub act: Option<Act>,
}

impl Reading {
    /// Takes every token as said.
    pub fn literal(tokens: &[Token]) -> Self {
        Self {
            words: tokens.iter().map(|&token| (token, Stance::Said)).collect(),
            last: 0,
            act: None,
        }
    }

    /// The descriptions that the last message asks about.
    pub fn asked(&self) -> Vec<Vec<Token>> {
        let stretches = self.words[self.last + 1..].split(|&(_, stance)| stance != Stance::Asked);
        let tokens = |words: &[(Token, Stance)]| words.iter().map(|&(token, _)| token).collect();
        stretches.filter(|words| !words.is_empty()).map(tokens).collect()
    }
}

impl Model {
    pub(super) fn follow(&mut self, transcripts: &[&[Token]]) -> Result<Vec<Reading>, ModelError> {
        let mut readings =
            Vec::from_iter(transcripts.iter().map(|tokens| Reading::literal(tokens)));
        let Some(Reader { graph: reader, kept }) = &mut self.reader else { return Ok(readings) };
        let unread = transcripts.iter().zip(&mut readings).map(|(&tokens, reading)| {
            match kept.get(tokens) {
                Some(known) => {
                    reading.clone_from(known);
                    0
                }
                None => tokens.len(),
            }
        });
        for (length, run) in runs(unread) {
            let tokens =
                run.iter().flat_map(|&index| transcripts[index]).map(|&token| token.into());
            let tokens = Input::Ids(vec![run.len(), length], tokens.collect());
            let [stances, acts] = reader.run(run.len(), vec![tokens])?;
            if [stances.width, acts.width]
                != [Stance::ALL.len(), Act::ALL.len()].map(|n| n * length)
            {
                return Err(reader.unfit("it must score every stance and act at every token"));
            }
            for (row, &index) in run.iter().enumerate() {
                let reading = &mut readings[index];
                // `<start>` and `<end>` stay as they are.
                for at in 1..length - 1 {
                    reading.words[at].1 = likeliest(Stance::ALL, stances.row(row), at);
                }
                let starts = |&token: &Token| self.vocabulary.starts_a_message(token);
                reading.last = transcripts[index].iter().rposition(starts).unwrap_or(0);
                let mut logits = acts.row(row)[reading.last * Act::ALL.len()..].to_vec();
                logits[Act::Pleasantry as usize] -= PLEASANTRY_MARGIN;
                reading.act = Some(likeliest(Act::ALL, &logits, 0));
                if length <= LONGEST_KEPT && kept.len() < MOST_KEPT {
                    kept.insert(transcripts[index].into(), reading.clone());
                }
            }
        }
        Ok(readings)
    }
}

fn likeliest<T: Copy, const N: usize>(classes: [T; N], logits: &[f32], at: usize) -> T {
    let scored = classes.into_iter().zip(&logits[at * N..]);
    scored.max_by(|a, b| a.1.total_cmp(b.1)).expect("there are classes").0
}
