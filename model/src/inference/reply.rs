//! The speaker's answer to what the listener has just written.

use super::{Cue, Hearing, Model, ModelError, listen::Query, reader::Reading};
use crate::{
    Act, Turn,
    corpus::Role,
    text::{END, Phrasebook, START, Token, is_han, join},
};

/// An answer needs no description after it if it leaves the listener this sure.
const ENOUGH: f64 = 0.9;
const MOST_OPTIONS: usize = 6;
const TRUE_FROM: f64 = 0.5;
/// Between this and [`TRUE_FROM`], the best of several options is neither taken nor refused.
const FALSE_TO: f64 = 0.2;

/// A colour to describe, in the course of a conversation.
#[derive(Clone, Debug, PartialEq)]
pub struct Prompt {
    pub cue: Cue,
    /// The speaker's own count as said, like those of the cue.
    pub turns: Vec<Turn>,
    /// Asks for one phrase that denies nothing, as fits into a question.
    pub is_brief: bool,
}

impl From<Cue> for Prompt {
    fn from(cue: Cue) -> Self {
        Self { cue, turns: Vec::new(), is_brief: false }
    }
}

#[derive(Default)]
struct Answer {
    opening: Option<String>,
    /// Whether it does without a description.
    is_whole: bool,
}

impl Model {
    /// The speaker's next message for each prompt: an answer, a description, or one and then the other.
    pub fn reply(&mut self, prompts: &[Prompt]) -> Result<Vec<String>, ModelError> {
        let (mut answers, mut cues) = (Vec::new(), Vec::new());
        let transcript = |Prompt { cue, turns, .. }: &Prompt| {
            let is_asked = turns.last().is_some_and(|turn| turn.role == Role::Listener);
            self.vocabulary.transcript(&cue.language, if is_asked { turns } else { &[] })
        };
        let transcripts = Vec::from_iter(prompts.iter().map(transcript));
        let readings = self.follow(&Vec::from_iter(transcripts.iter().map(Vec::as_slice)))?;
        for (prompt, reading) in prompts.iter().zip(readings) {
            self.check_speaks(&prompt.cue.language)?;
            prompt.cue.target_last()?;
            let answer = self.answer(prompt, reading)?;
            if !answer.is_whole {
                let own = prompt.turns.iter().filter(|turn| turn.role == Role::Speaker);
                let mut cue = prompt.cue.clone();
                // After "no", the plainest name is the best, even if it has been said.
                cue.said
                    .extend(own.filter(|_| answer.opening.is_none()).map(|turn| turn.text.clone()));
                cues.push((cue, prompt.is_brief));
            }
            answers.push(answer);
        }
        let cues = Vec::from_iter(cues.iter().map(|(cue, is_brief)| (cue, *is_brief)));
        let mut descriptions = self.describe(&cues)?.into_iter();
        let message = |Answer { opening, is_whole }| match (
            opening,
            if is_whole { None } else { descriptions.next() },
        ) {
            (Some(opening), Some(description)) => {
                format!("{opening}{}{description}", separator(&opening))
            }
            (opening, description) => {
                opening.or(description).expect("an answer has one or the other")
            }
        };
        Ok(answers.into_iter().map(message).collect())
    }

    fn answer(
        &mut self,
        Prompt { cue, turns, .. }: &Prompt,
        reading: Reading,
    ) -> Result<Answer, ModelError> {
        let is_asked = turns.last().is_some_and(|turn| turn.role == Role::Listener);
        let Some(phrasebook) = Phrasebook::of(&cue.language).filter(|_| is_asked) else {
            return Ok(Answer::default());
        };
        let say = |english, is_whole| Answer {
            opening: phrasebook.get(english).map(String::from),
            is_whole,
        };
        let mut options = reading.asked();
        // *Light* tells little by itself, but *lighter* can be answered.
        let is_ending = |token| self.vocabulary.spell(token).starts_with("+e");
        let tells = |&token: &Token| self.vocabulary.is_telling(token) || is_ending(token);
        options.retain(|option| option.iter().any(tells));
        options.truncate(MOST_OPTIONS);
        let mut act = reading.act;
        // The reader knows no other language's grammar, so there a lone name is taken for a question.
        if self.vocabulary.borrowing_for(&cue.language).is_some() {
            let mut names = Vec::from_iter(reading.words[reading.last..].iter().map(|word| word.0));
            names.retain(|&token| self.vocabulary.is_telling(token));
            options = Vec::from_iter((names.len() == 1).then_some(names));
            act = if options.is_empty() { act } else { Some(Act::Check) };
        }
        let best = self.truest(cue, options)?;
        let truth = best.as_ref().map(|(_, hearing)| hearing.truths[cue.target]);
        let settles = |hearing: &Hearing| hearing.belief.probabilities[cue.target] >= ENOUGH;
        Ok(match (act, best) {
            (Some(Act::Thanks), _) => say("you're welcome", true),
            (Some(Act::Pleasantry), _) => Answer { opening: Some(":)".into()), is_whole: true },
            (Some(Act::Place), _) => say("places differ", false),
            (Some(Act::Check), Some((_, hearing))) if truth >= Some(TRUE_FROM) => {
                say("yes", settles(&hearing))
            }
            (Some(Act::Check), Some(_)) => say("no", false),
            (Some(Act::Choice), Some((option, hearing)))
                if truth >= Some(TRUE_FROM) && settles(&hearing) =>
            {
                let opening = self.echo(cue, &option);
                Answer { is_whole: opening.is_some(), opening }
            }
            (Some(Act::Choice), Some(_)) if truth < Some(FALSE_TO) => say("neither", false),
            _ => Answer::default(),
        })
    }

    /// The option that is truest of the target, heard as if the speaker had said it.
    fn truest(
        &mut self,
        cue: &Cue,
        options: Vec<Vec<Token>>,
    ) -> Result<Option<(Vec<Token>, Hearing)>, ModelError> {
        if options.is_empty() {
            return Ok(None);
        }
        let flag = self.voice(&cue.language)?;
        let query = |option: &Vec<Token>| Query {
            flag,
            colours: cue.colours,
            tokens: [&[START], &option[..], &[END]].concat(),
        };
        let queries = Vec::from_iter(options.iter().map(query));
        let readings = queries.iter().map(|query| Reading::literal(&query.tokens)).collect();
        let mut hearings = self.weigh(&queries, readings)?;
        let phrases = Vec::from_iter(queries.iter().map(|query| (cue, &query.tokens[..])));
        for (hearing, is_apt) in hearings.iter_mut().zip(self.are_apt(&phrases)?) {
            if !is_apt {
                hearing.truths[cue.target] = 0.0;
            }
        }
        let heard = options.into_iter().zip(hearings);
        // Of two that are true, the one that picks the target out is the better answer.
        let merit = |hearing: &Hearing| {
            hearing.truths[cue.target] + 0.3 * hearing.belief.probabilities[cue.target]
        };
        Ok(heard.max_by(|a, b| merit(&a.1).total_cmp(&merit(&b.1))))
    }

    /// The listener's own words, if the model may say every one of them.
    fn echo(&self, cue: &Cue, option: &[Token]) -> Option<String> {
        let usage = &self.vocabulary.usages[self.vocabulary.flag(&cue.language)?];
        let is_sayable = option.iter().all(|token| usage.follows.contains_key(token));
        is_sayable
            .then(|| join(option.iter().map(|&token| self.vocabulary.spell(token)), usage.spaced))
    }
}

/// What goes between an answer and a description: a comma, unless the answer has one.
fn separator(before: &str) -> &'static str {
    let has_comma = before.contains([',', '，', '،']);
    match crate::text::script(before) {
        _ if before.ends_with(is_han) && has_comma => "：",
        _ if before.ends_with(is_han) => "，",
        _ if has_comma => ": ",
        Some(unicode_script::Script::Arabic) => "، ",
        _ => ", ",
    }
}
