//! From a round's messages to a belief about its target.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::{
    Model, ModelError, flatten,
    graph::{Input, Signature},
    reader::Reading,
    runs,
};
use crate::{Act, Colour, Conversation, Language, Stance, Turn, corpus::Role, text::Token};

pub const SIGNATURE: Signature = Signature {
    inputs: &["colours", "language", "tokens", "stances"],
    outputs: &["probabilities", "speaker_probabilities", "truths"],
};
/// Of format 1.
pub const FIRST_SIGNATURE: Signature = Signature {
    inputs: &["colours", "language", "tokens"],
    outputs: &["probabilities", "speaker_probabilities"],
};

/// What the speaker has said so far in a round.
#[derive(Clone, Debug, PartialEq)]
pub struct Heard {
    pub language: Language,
    pub colours: [Colour; 3],
    pub messages: Vec<String>,
}

impl From<&Heard> for Conversation {
    fn from(heard: &Heard) -> Self {
        let turns = heard.messages.iter().map(Turn::speaker).collect();
        Self { language: heard.language.clone(), colours: heard.colours, turns }
    }
}

/// All that the model makes of a conversation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hearing {
    pub belief: Belief,
    /// Whether anything about a colour has been said or denied, and not taken back.
    pub described: bool,
    /// What the last message does. `None` from a model that hears only the speaker.
    pub act: Option<Act>,
    /// How likely it is that what was said is true of each colour, whichever is the target.
    pub(super) truths: [f64; 3],
    /// Whether it has nothing but words that stand as they were said.
    pub(super) is_simple: bool,
}

/// How likely each colour is to be the target, in the order in which the colours were given.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Belief {
    /// The live listener's.
    pub probabilities: [f64; 3],
    /// By Bayes' rule on the speaker alone.
    pub speaker_probabilities: [f64; 3],
}

impl Belief {
    const UNINFORMED: Self =
        Self { probabilities: [1.0 / 3.0; 3], speaker_probabilities: [1.0 / 3.0; 3] };
}

/// What was heard lately. The scorer and the model in a seat hear the same conversation, and a
/// description has been weighed before it is said.
pub type Lately = HashMap<Query, Hearing>;
const MOST_KEPT: usize = 8192;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Query {
    pub flag: usize,
    pub colours: [Colour; 3],
    pub tokens: Vec<Token>,
}

impl Query {
    /// The graph always sees the colours in this order, so no model can depend on the caller's.
    fn order(&self) -> [usize; 3] {
        let mut order = [0, 1, 2];
        order.sort_by_key(|&index| self.colours[index].hsl());
        order
    }

    fn sorted(&self) -> Self {
        Self { colours: self.order().map(|index| self.colours[index]), ..self.clone() }
    }

    /// From the graph's order to the caller's.
    fn restored(&self, sorted: [f64; 3]) -> [f64; 3] {
        let mut restored = [0.0; 3];
        for (index, value) in self.order().into_iter().zip(sorted) {
            restored[index] = value;
        }
        restored
    }
}

fn distribution(shares: [f64; 3]) -> Option<[f64; 3]> {
    let sum: f64 = shares.iter().sum();
    let is_one = shares.iter().all(|&share| share >= 0.0) && (sum - 1.0).abs() < 1e-3;
    is_one.then(|| shares.map(|share| share / sum))
}

impl Model {
    /// One belief for each round. Any text gives one; no text at all gives a third each.
    pub fn listen(&mut self, rounds: &[Heard]) -> Result<Vec<Belief>, ModelError> {
        let hearings = self.hear(&Vec::from_iter(rounds.iter().map(Conversation::from)))?;
        Ok(hearings.iter().map(|hearing| hearing.belief).collect())
    }

    /// As [`Self::listen`], with both players' messages.
    pub fn hear(&mut self, conversations: &[Conversation]) -> Result<Vec<Hearing>, ModelError> {
        let query = |Conversation { language, colours, turns }: &Conversation| {
            let has_spoken = turns.iter().any(|turn| turn.role == Role::Speaker);
            let tokens = self.vocabulary.transcript(language, if has_spoken { turns } else { &[] });
            Ok(Query { flag: self.voice(language)?, colours: *colours, tokens })
        };
        let queries = conversations.iter().map(query).collect::<Result<Vec<_>, _>>()?;
        self.believe(&queries)
    }

    /// Drops what it heard lately, so that a benchmark or a test has it worked out anew.
    pub fn forget(&mut self) {
        self.lately.clear();
    }

    pub(super) fn believe(&mut self, queries: &[Query]) -> Result<Vec<Hearing>, ModelError> {
        if self.lately.len() > MOST_KEPT {
            self.forget();
        }
        let sorted = Vec::from_iter(queries.iter().map(Query::sorted));
        let mut met = HashSet::new();
        let unheard = sorted.iter().filter(|&query| !self.lately.contains_key(query));
        let new = Vec::from_iter(unheard.filter(|&query| met.insert(query)).cloned());
        let readings = self.follow(&Vec::from_iter(new.iter().map(|query| &query.tokens[..])))?;
        let hearings = self.weigh(&new, readings)?;
        self.lately.extend(new.into_iter().zip(hearings));
        let hearing = |(query, sorted): (&Query, &Query)| {
            let known = self.lately[sorted];
            let belief = Belief {
                probabilities: query.restored(known.belief.probabilities),
                speaker_probabilities: query.restored(known.belief.speaker_probabilities),
            };
            Hearing { belief, truths: query.restored(known.truths), ..known }
        };
        Ok(queries.iter().zip(&sorted).map(hearing).collect())
    }

    /// Sets each reading against its query's colours.
    pub(super) fn weigh(
        &mut self,
        queries: &[Query],
        mut readings: Vec<Reading>,
    ) -> Result<Vec<Hearing>, ModelError> {
        for reading in &mut readings {
            reading.words.retain(|&(_, stance)| stance != Stance::Skipped);
        }
        let mut hearings =
            Vec::from_iter(readings.iter().map(|reading| self.before_colours(reading)));
        for (length, run) in runs(readings.iter().map(|reading| reading.words.len())) {
            let batch =
                Vec::from_iter(run.iter().map(|&index| (&queries[index], &readings[index])));
            let outputs = self.listener.run_all(run.len(), inputs(&batch, length))?;
            for (row, &index) in run.iter().enumerate() {
                let restore = |output: usize| {
                    let values = <[f32; 3]>::try_from(outputs.get(output)?.row(row)).ok()?;
                    Some(queries[index].restored(values.map(f64::from)))
                };
                let probabilities = |output| {
                    restore(output).and_then(distribution).ok_or_else(|| {
                        let row = outputs[output].row(row);
                        self.listener.unfit(format!("{row:?} are not three probabilities"))
                    })
                };
                let hearing = &mut hearings[index];
                hearing.belief = Belief {
                    probabilities: probabilities(0)?,
                    speaker_probabilities: probabilities(1)?,
                };
                hearing.truths = restore(2).unwrap_or(hearing.belief.probabilities);
            }
        }
        Ok(hearings)
    }

    fn before_colours(&self, reading: &Reading) -> Hearing {
        let tells = |&(token, stance): &(Token, Stance)| {
            matches!(stance, Stance::Said | Stance::Denied) && self.vocabulary.is_telling(token)
        };
        let stands =
            |&(_, stance): &(Token, Stance)| matches!(stance, Stance::Said | Stance::Aside);
        Hearing {
            belief: Belief::UNINFORMED,
            described: reading.words.iter().any(tells),
            act: reading.act,
            truths: [0.0; 3],
            is_simple: reading.words.iter().all(stands),
        }
    }
}

fn inputs(batch: &[(&Query, &Reading)], length: usize) -> Vec<Input> {
    let rows = batch.len();
    let colours =
        batch.iter().flat_map(|(query, _)| query.order().map(|index| query.colours[index]));
    let words = || batch.iter().flat_map(|(_, reading)| &reading.words);
    vec![
        Input::Floats(vec![rows, 3, 3], flatten(colours).collect()),
        Input::Ids(vec![rows], batch.iter().map(|(query, _)| query.flag as i64).collect()),
        Input::Ids(vec![rows, length], words().map(|&(token, _)| token.into()).collect()),
        Input::Ids(vec![rows, length], words().map(|&(_, stance)| stance as i64).collect()),
    ]
}
