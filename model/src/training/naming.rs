//! Teaches the model a survey's names: gives each a token, and makes rounds of the answers.

use std::collections::BTreeSet;

use rand::{
    Rng, RngExt,
    distr::{Distribution, weighted::WeightedIndex},
    seq::IndexedRandom,
};

use super::{Example, Synthetic, gap, glossary::Glossary, lists::UNSAID};
use crate::{
    Colour, Language, Stance,
    survey::Panel,
    text::{
        BorrowingFile, END, Names, Phrasebook, START, Token, Vocabulary, is_word, tagged, words,
    },
};

/// The share of a panel's answers that a name needs for the model to say it. Rarer ones are often
/// misspelt. In a language with games, where the name joins far more, it needs less.
const SAYABLE_SHARE: f64 = 0.02;
const SAYABLE_BESIDE_GAMES: f64 = 0.0006;
/// The phrasebook's colours, and its words that tell shades apart.
const DULL_COLOURS: [&str; 5] = ["grey", "brown", "black", "white", "olive"];
const SHADES: [&str; 4] = ["dark", "light", "dull", "bright"];
/// How often an English round is turned into a Chinese one, which has no names off the rim.
const TRANSLATED_SHARE: f64 = 0.15;
/// How often a name is denied. The games have no *black* or *white* to compose that from.
const DENIED_SHARE: f64 = 0.1;

/// Gives tokens to the names of the native languages, and lets it say the common ones.
pub fn learn_native(panels: &[Panel], vocabulary: &mut Vocabulary, file: &mut BorrowingFile) {
    for panel in panels.iter().filter(|panel| file.native.contains(&panel.language)) {
        let flag = vocabulary.flag(&panel.language).expect("a native language has games");
        for (name, count) in panel.commonest().into_iter().filter(|(name, _)| name.len() > 1) {
            let words = words(&panel.language, name);
            let tokens = Vec::from_iter(words.iter().flat_map(|word| vocabulary.learn(word)));
            if let [_] = words[..] {
                // An ending, or the 色 of a Chinese name, says nothing by itself.
                file.telling.extend(tokens.first());
            }
            let is_common = f64::from(count) >= SAYABLE_BESIDE_GAMES * f64::from(panel.answers());
            let is_proper = words.iter().all(|word| is_word(word) && !UNSAID.has(word));
            if is_common && is_proper && has_lightnesses(panel) {
                let usage = &mut vocabulary.usages[flag];
                usage.telling.extend(tokens.iter().filter(|token| file.telling.contains(token)));
                for step in [&[START], &tokens[..], &[END]].concat().windows(2) {
                    let next = usage.follows.entry(step[0]).or_default();
                    if !next.contains(&step[1]) {
                        next.push(step[1]);
                    }
                }
            }
        }
    }
}

/// Gives the other languages tagged tokens, each like an English one, and names to say.
/// `vocabulary` can borrow already.
pub fn learn_foreign(panels: &[Panel], vocabulary: &mut Vocabulary, file: &mut BorrowingFile) {
    let english = Language::english();
    let languages = panels.iter().map(|panel| &panel.language);
    let languages =
        BTreeSet::from_iter(languages.filter(|&language| !file.native.contains(language)));
    for language in languages {
        let mut own = Vec::from_iter(panels.iter().filter(|panel| panel.language == *language));
        own.sort_by_key(|panel| std::cmp::Reverse(panel.answers()));
        let phrasebook = Phrasebook::of(language);
        let mut likes = Vec::new();
        for (meaning, phrase) in phrasebook.into_iter().flat_map(Phrasebook::entries) {
            let mut words = words(language, phrase);
            words.retain(|word| is_word(word));
            if let ([word], Some(tokens)) = (&words[..], vocabulary.as_typed(meaning)) {
                likes.push((word.clone(), Some(tokens[0]), vocabulary.is_telling(tokens[0])));
            }
        }
        for panel in &own {
            let models =
                panels.iter().find(|other| other.language == english && other.set == panel.set);
            let models = models.map(|panel| centres(panel, vocabulary)).unwrap_or_default();
            let mut names = panel.commonest();
            // Names of one word go first, since their colours say the most about that word.
            names.sort_by_key(|(name, _)| name.contains(' '));
            for (name, _) in names {
                let here = centre(panel, name);
                let nearest =
                    models.iter().min_by(|a, b| gap(a.1, here).total_cmp(&gap(b.1, here)));
                // A name that borrows no colour word is like the English name nearest in colour.
                let is_opaque = !vocabulary.describes(language, name);
                let words = words(language, name).into_iter().filter(|word| is_word(word));
                for (at, word) in words.enumerate() {
                    let leads = is_opaque && at == 0;
                    likes.push((word, nearest.filter(|_| leads).map(|model| model.0), leads));
                }
            }
        }
        for (word, like, tells) in likes {
            for token in tag(language, &word, like, vocabulary, file) {
                file.telling.extend(tells.then_some(token));
            }
        }
        file.names.push(sayable(own[0], phrasebook));
    }
}

/// Gives a word tokens of its language's own. A new one is like `like`, or else like its loan.
pub fn tag(
    language: &Language,
    word: &str,
    like: Option<Token>,
    vocabulary: &mut Vocabulary,
    file: &mut BorrowingFile,
) -> Vec<Token> {
    let entries = tagged(language, word);
    let like = like.filter(|_| entries.len() == 1);
    let add = |entry: &String| {
        vocabulary.tokens.id(entry).unwrap_or_else(|| {
            let (_, part) = entry.split_once(':').expect("it is tagged");
            let loan = vocabulary.read(language, part);
            let telling = loan.iter().copied().rfind(|&token| vocabulary.is_telling(token));
            let (like, token) = (like.or(telling).unwrap_or(loan[0]), vocabulary.tokens.add(entry));
            file.like.insert(token, file.like.get(&like).copied().unwrap_or(like));
            file.telling.extend(vocabulary.is_telling(like).then_some(token));
            token
        })
    };
    entries.iter().map(add).collect()
}

fn sayable(panel: &Panel, phrasebook: Option<Phrasebook>) -> Names {
    let least = SAYABLE_SHARE * f64::from(panel.answers());
    let common = panel.commonest().into_iter().enumerate();
    let common = common.take_while(|&(rank, (_, count))| rank == 0 || f64::from(count) >= least);
    let mut plain = Vec::from_iter(common.map(|(_, (name, _))| name));
    let phrase = |english| phrasebook?.get(english);
    for name in DULL_COLOURS.into_iter().filter_map(phrase) {
        if !plain.contains(&name) {
            plain.push(name);
        }
    }
    Names {
        language: panel.language.clone(),
        plain: plain.into_iter().map(String::from).collect(),
        shades: SHADES.into_iter().filter_map(phrase).map(String::from).collect(),
    }
}

/// The English names that are one token and well learnt, each with the centre of its colours.
fn centres(panel: &Panel, vocabulary: &Vocabulary) -> Vec<(Token, [f32; 3])> {
    let usage = vocabulary.flag(&panel.language).map(|flag| &vocabulary.usages[flag]);
    let centred = |name: &String| {
        let token = vocabulary
            .tokens
            .id(name)
            .filter(|token| usage.is_some_and(|usage| usage.follows.contains_key(token)))?;
        Some((token, centre(panel, name)))
    };
    panel.names.keys().filter_map(centred).collect()
}

fn centre(panel: &Panel, name: &str) -> [f32; 3] {
    let named = panel.named(name);
    let total: f32 = named.iter().map(|&(_, count)| count as f32).sum();
    let weighted = |axis: usize| {
        named.iter().map(move |&(colour, count)| colour.coordinates()[axis] * count as f32)
    };
    [0, 1, 2].map(|axis| weighted(axis).sum::<f32>() / total)
}

fn has_lightnesses(panel: &Panel) -> bool {
    panel.colours.iter().any(|(colour, _)| colour.hsl()[2] != Colour::GAME_LIGHTNESS)
}

/// Rounds of an answer, its colour, and two colours that hardly anybody gave that name.
pub fn rounds<'a, R: Rng>(
    panels: &[Panel],
    count: usize,
    glossary: Option<&Glossary>,
    vocabulary: &Vocabulary,
    rng: &mut R,
) -> Vec<Example<'a>> {
    // Small languages and rare names get more than their share of the answers.
    let mut names = Vec::new();
    for panel in panels {
        let own = Vec::from_iter(
            panel.commonest().into_iter().map(|(name, count)| (name, f64::from(count).powf(0.7))),
        );
        let share = (own.len() as f64).powf(0.85) / own.iter().map(|name| name.1).sum::<f64>();
        names.extend(
            own.into_iter().map(|(name, weight)| (panel, name, panel.named(name), weight * share)),
        );
    }
    let Ok(weights) = WeightedIndex::new(names.iter().map(|name| name.3)) else {
        return Vec::new();
    };
    let round = |_| {
        let (panel, name, named, _) = &names[weights.sample(rng)];
        let colour = |rng: &mut R| Some(named.choose_weighted(rng, |&(_, count)| count).ok()?.0);
        let target = colour(rng)?;
        let [first, second] = panel.distractors(name, rng)?;
        let translates = panel.language == Language::english() && rng.random_bool(TRANSLATED_SHARE);
        let chinese =
            glossary.filter(|_| translates).and_then(|glossary| glossary.translate(name, rng));
        let language = if chinese.is_some() { &Language::chinese() } else { &panel.language };
        let name = vocabulary.phrase(language, chinese.as_deref().unwrap_or(name));
        let (mut colours, mut said) = ([target, first, second], vec![(START, Stance::Said)]);
        let mut stance = Stance::Said;
        // Other languages may put their word for it after the name.
        if vocabulary.borrowing_for(language).is_none() && rng.random_bool(DENIED_SHARE) {
            let not = vocabulary.phrase(language, Phrasebook::of(language)?.get("not")?);
            said.extend(not.into_iter().map(|token| (token, Stance::Aside)));
            (colours, stance) = ([first, target, colour(rng)?], Stance::Denied);
        }
        said.extend(name.into_iter().map(|token| (token, stance)).chain([(END, Stance::Said)]));
        let (tokens, stances) =
            said.into_iter().map(|(token, stance)| (token, Some(stance))).unzip();
        let round =
            Example::synthetic(Synthetic::Named, vocabulary.voice(language)?, colours, tokens);
        Some(Example { stances, truths: [true, false, false].map(Some), ..round })
    };
    (0..count).filter_map(round).collect()
}
