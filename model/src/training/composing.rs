//! Composes rounds in which people's descriptions are denied, corrected, listed and asked about.

use rand::{Rng, RngExt, seq::IndexedRandom};

use super::{
    Example, Synthetic,
    meanings::Meanings,
    scenes::{Check, Scene},
    wordings::{Message, Part, Wordings},
};
use crate::{
    Language, Stance,
    corpus::{Role, Round},
    text::{END, START, Token, Vocabulary, is_word},
};

const RULES: [(&str, u32); 4] = [("apart", 24), ("twins", 7), ("near", 8), ("swapped", 2)];
/// A scene is drawn again this often before its rule is given up for the round.
const MOST_DRAWS: usize = 60;
const LONGEST_CHAT: usize = 14;
const LONGEST_ROUND: usize = 48;
const UNPUNCTUATED: f64 = 0.15;

pub struct Composer<'a> {
    pub language: &'a Language,
    pub flag: usize,
    vocabulary: &'a Vocabulary,
    pub wordings: Wordings,
    pub meanings: Meanings<'a>,
    /// What speakers and listeners wrote that describes nothing.
    chat: Vec<(Role, Vec<Token>)>,
}

impl<'a> Composer<'a> {
    /// `None` for a language that has no wordings.
    pub fn new(
        language: &'a Language,
        rounds: &[&'a Round],
        vocabulary: &'a Vocabulary,
    ) -> Option<Self> {
        let wordings = Wordings::of(language)?;
        let meanings = Meanings::new(language, rounds, &wordings, vocabulary);
        let mut chat = Vec::new();
        for round in rounds.iter().filter(|round| round.messages.len() > 1) {
            let said = round
                .messages
                .iter()
                .map(|said| (said.role, vocabulary.phrase(language, &said.text)));
            // What comes later may be an answer, or a rare way to describe.
            let tells = |tokens: &[Token]| tokens.iter().any(|&token| vocabulary.is_telling(token));
            let said = Vec::from_iter(said);
            let opening = said.iter().position(|(_, tokens)| tells(tokens)).unwrap_or(0);
            // Alone, a word such as *no* would read as an answer.
            let is_chat = |(_, tokens): &&(Role, Vec<Token>)| {
                tokens.len() <= LONGEST_CHAT && (tokens.len() > 1 || !meanings.denies(tokens))
            };
            chat.extend(said[..opening].iter().filter(is_chat).cloned());
        }
        Some(Self {
            language,
            flag: vocabulary.flag(language)?,
            vocabulary,
            wordings,
            meanings,
            chat,
        })
    }

    /// `None` if this draw came to nothing.
    pub fn round(&self, rng: &mut impl Rng) -> Option<Example<'_>> {
        let &(rule, _) = RULES.choose_weighted(rng, |rule| rule.1).ok()?;
        let scene = (0..MOST_DRAWS).find_map(|_| self.meanings.scene(rule, rng))?;
        let mut said = vec![(START, Stance::Said, None)];
        for message in self.wordings.draw(scene.rule, rng) {
            let words = self.worded(&message, &scene, rng)?;
            let describes = words.iter().any(|&(_, stance)| stance != Stance::Skipped);
            let stance = match message.role {
                Role::Speaker => Stance::Said,
                Role::Listener if describes => Stance::Aside,
                Role::Listener => Stance::Skipped,
            };
            // Real chat may be thanks, a question or anything else.
            let is_chat = message.parts.iter().any(|part| matches!(part, Part::Chat));
            let act = Some(message.act).filter(|_| !is_chat);
            match (message.role, &mut said[..]) {
                (Role::Speaker, [start]) => start.2 = act,
                (role, _) => said.push((self.vocabulary.marker(role)?, stance, act)),
            }
            said.extend(words.into_iter().map(|(token, stance)| (token, stance, None)));
        }
        said.push((END, Stance::Said, None));
        let (tokens, stances, acts): (Vec<_>, Vec<_>, Vec<_>) = said.into_iter().collect();
        (tokens.len() <= LONGEST_ROUND).then(|| Example {
            game: scene.game,
            stances: stances.into_iter().map(Some).collect(),
            acts,
            ..Example::synthetic(Synthetic::Composed, self.flag, scene.colours, tokens)
        })
    }

    /// Teaches what a description is true of, and nothing about which colour is the target.
    pub fn check(&self, rng: &mut impl Rng) -> Option<Example<'_>> {
        let Check { text, colours, truths } =
            (0..MOST_DRAWS).find_map(|_| self.meanings.check(rng))?;
        let tokens = self.vocabulary.encode(self.language, &[text]);
        Some(Example {
            truths,
            ..Example::synthetic(Synthetic::Checked, self.flag, colours, tokens)
        })
    }

    fn worded(
        &self,
        message: &Message,
        scene: &Scene,
        rng: &mut impl Rng,
    ) -> Option<Vec<(Token, Stance)>> {
        let aside = if message.role == Role::Speaker { Stance::Aside } else { Stance::Skipped };
        let read = |text: &str| self.vocabulary.phrase(self.language, text);
        let mut words = Vec::new();
        for part in &message.parts {
            let (stance, tokens) = match part {
                Part::Frame(text) => (aside, read(text)),
                Part::Words(stance, text) => (*stance, read(text)),
                Part::Slot(stance, letter, ending) => {
                    let (_, text) = scene.slots.iter().find(|(own, _)| own == letter)?;
                    (*stance, read(&format!("{text}{ending}")))
                }
                Part::Chat => {
                    let mut draws = (0..MOST_DRAWS).filter_map(|_| self.chat.choose(rng));
                    (aside, draws.find(|(role, _)| *role == message.role)?.1.clone())
                }
            };
            words.extend(tokens.into_iter().map(|token| (token, stance)));
        }
        let is_spelt = |&(token, _): &(Token, Stance)| is_word(self.vocabulary.spell(token));
        if rng.random_bool(UNPUNCTUATED) && words.iter().any(is_spelt) {
            words.retain(is_spelt);
        }
        Some(words).filter(|words| !words.is_empty())
    }
}
