//! What a model needs, beyond a paper's speaker, to follow conversations and read any language.

use std::collections::{BTreeMap, BTreeSet};

use rand::{SeedableRng, rngs::ChaCha8Rng};

use super::{
    Example, TrainingError, TrainingSet, composing::Composer, glossary::Glossary, naming, usable,
    usage, wordings::Wordings,
};
use crate::{
    Language,
    corpus::Round,
    survey::Panel,
    text::{BorrowingFile, LISTENER, MARKERS, Token, Vocabulary, is_word, tally, words},
};

/// The speaker's softmax is most of the cost of scoring, so rarer tokens are only heard.
const MOST_SPOKEN: usize = 500;
/// For each round that people played, and at most.
const COMPOSED: (usize, usize) = (16, 270_000);
const CHECKED: (usize, usize) = (1, 24_000);
/// For each name of each panel.
const NAMED: usize = 130;

impl TrainingSet {
    /// Makes the vocabulary one that hears both players, in any language, with a survey's names.
    pub fn for_a_partner(mut self, panels: Vec<Panel>) -> Self {
        let native = self.vocabulary.repertoire().games;
        let mut file =
            BorrowingFile { native: native.clone(), words: loans(), ..Default::default() };
        let vocabulary = &mut self.vocabulary;
        let frequent = MOST_SPOKEN.min(vocabulary.tokens.entries().len()) as Token;
        let listener = vocabulary.tokens.add(LISTENER);
        for language in &native {
            let texts = Wordings::of(language).map(|wordings| wordings.texts()).unwrap_or_default();
            for word in texts.iter().flat_map(|text| words(language, text)) {
                vocabulary.learn(&word);
            }
        }
        naming::learn_native(&panels, vocabulary, &mut file);
        let sayable = vocabulary.usages.iter().flat_map(|usage| usage.follows.keys().copied());
        file.spoken = BTreeSet::from_iter((0..frequent).chain([listener]).chain(sayable))
            .into_iter()
            .collect();
        lend(vocabulary, &file);
        // The loan of a rare word is a start on its meaning.
        for (token, word) in (0..).zip(vocabulary.tokens.entries()).skip(MARKERS.len()) {
            let loan = vocabulary.borrowing.as_ref().and_then(|borrowing| borrowing.loan(word));
            if let Some(&[like, ..]) = loan.as_deref().filter(|_| token >= frequent) {
                file.like.extend(Some((token, like)).filter(|_| like < frequent));
            }
        }
        if native.contains(&Language::english()) {
            naming::learn_foreign(&panels, vocabulary, &mut file);
        }
        lend(vocabulary, &file);
        Self { panels, composes: true, ..self }
    }

    /// Adds people's games to what a model knows, and changes none of its tokens.
    pub fn continuing(
        mut vocabulary: Vocabulary,
        rounds: Vec<Round>,
    ) -> Result<Self, TrainingError> {
        let played = usable(rounds);
        let mut file = vocabulary.borrowing_file().ok_or(TrainingError::NoStart)?.clone();
        let languages = BTreeSet::from_iter(played.iter().map(|round| round.language.clone()));
        for language in &languages {
            let own = Vec::from_iter(played.iter().filter(|round| round.language == *language));
            let said = own.iter().flat_map(|round| round.descriptions());
            let said = said.flat_map(|text| words(language, text)).filter(|word| is_word(word));
            let is_native = file.native.contains(language);
            let pieces = said.flat_map(|word| match word.starts_with(crate::text::is_han) {
                true => word.chars().map(String::from).collect(),
                false => vec![word],
            });
            for (word, _) in tally(pieces) {
                let tokens = match is_native {
                    false => naming::tag(language, &word, None, &mut vocabulary, &mut file),
                    true => {
                        let (heard, before) =
                            (vocabulary.read(language, &word), vocabulary.tokens.entries().len());
                        let tokens = vocabulary.learn(&word);
                        let new = tokens.iter().filter(|&&token| token as usize >= before);
                        let like = file.like.get(&heard[0]).copied().unwrap_or(heard[0]);
                        file.like.extend(new.map(|&token| (token, like)));
                        tokens
                    }
                };
                let new =
                    Vec::from_iter(tokens.into_iter().filter(|token| !file.spoken.contains(token)));
                file.spoken.extend(new);
            }
            file.names.retain(|names| names.language != *language);
            // It has to be known before its rounds are read, or `pt-br` would be read as `pt`.
            let flag = vocabulary.usages.iter().position(|usage| usage.language == *language);
            let flag = flag.unwrap_or_else(|| {
                vocabulary.usages.push(crate::text::Usage::empty(language.clone()));
                vocabulary.usages.len() - 1
            });
            lend(&mut vocabulary, &file);
            let learnt = usage(language, &own, &own, &vocabulary);
            vocabulary.usages[flag].absorb(learnt);
            if vocabulary.usages[flag].follows.is_empty() {
                return Err(TrainingError::TooFew(language.clone(), own.len()));
            }
        }
        if played.is_empty() {
            return Err(TrainingError::NoRounds);
        }
        Ok(Self { vocabulary, played, translated: Vec::new(), panels: Vec::new(), composes: false })
    }

    pub(super) fn composers(&self) -> Vec<Composer<'_>> {
        let composer = |language| {
            let all = self.played.iter().chain(&self.translated);
            let own = Vec::from_iter(all.filter(|round| &round.language == language));
            Composer::new(language, &own, &self.vocabulary)
        };
        let languages = self.vocabulary.usages.iter().map(|usage| &usage.language);
        languages.filter(|_| self.composes).filter_map(composer).collect()
    }

    pub(super) fn synthetic<'a>(&self, composers: &'a [Composer]) -> Vec<Example<'a>> {
        let rng = &mut ChaCha8Rng::seed_from_u64(0);
        let count =
            |(each, most): (usize, usize)| most.min(each * self.played.len()) / composers.len();
        let mut examples = Vec::new();
        for composer in composers.iter().filter(|composer| !composer.meanings.names.is_empty()) {
            examples.extend((0..count(COMPOSED)).filter_map(|_| composer.round(rng)));
            examples.extend((0..count(CHECKED)).filter_map(|_| composer.check(rng)));
        }
        let named = NAMED * self.panels.iter().map(|panel| panel.names.len()).sum::<usize>();
        let glossary = Some(Glossary::built_in()).filter(|_| !self.translated.is_empty());
        examples.extend(naming::rounds(
            &self.panels,
            named,
            glossary.as_ref(),
            &self.vocabulary,
            rng,
        ));
        examples
    }
}

fn lend(vocabulary: &mut Vocabulary, file: &BorrowingFile) {
    vocabulary.borrow(file.clone()).expect("its tokens are the vocabulary's own");
}

fn loans() -> BTreeMap<String, String> {
    let lines = include_str!("../../words/borrowed.txt").lines();
    let entries = lines.filter_map(|line| line.split_once(" = "));
    let entries = entries.chain([("?", "؟"), (",", "،")]);
    entries.map(|(english, words)| (english.into(), words.into())).collect()
}
