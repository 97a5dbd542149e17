//! Finds the plain names among a language's descriptions, and the colours that each is true of.

use std::collections::{BTreeMap, HashSet};

use super::wordings::Wordings;
use crate::{
    Colour, Language,
    corpus::Round,
    text::{Token, Vocabulary, folded},
};

const HUES: u16 = 36;
const SATURATIONS: u16 = 10;
/// A name is judged at each colour by the rounds with the nearest targets: this many for whether
/// it is true there, and three times as many for whether it is false.
const NEIGHBOURS: usize = 80;
/// As shares of the name's use at the colour where it is used most.
const TRUE_FROM: f32 = 0.35;
const FALSE_TO: f32 = 0.04;
/// A plain name is false of this share of colours at least. *Dull* is false of few.
const LEAST_FALSE: f32 = 0.48;
const LEAST_WHOLE_USES: usize = 5;
const LEAST_USES: usize = 25;
const LONGEST: usize = 9;

/// All that was said in a round that the listener got right, if it denies and asks nothing.
pub struct Description<'a> {
    pub round: &'a Round,
    pub text: String,
    pub tokens: Vec<Token>,
    /// Whether it is true only beside the other colours, as *darker* is.
    pub compares: bool,
}

pub struct Name {
    pub text: String,
    pub tokens: Vec<Token>,
    /// Whether it is a single colour word, so means the same whatever else is on the screen.
    pub is_basic: bool,
    /// The targets that it was said of, and is true of.
    pub colours: Vec<Colour>,
    truths: Vec<Option<bool>>,
}

impl Name {
    /// `None` near the name's borders.
    pub fn is_true_of(&self, colour: Colour) -> Option<bool> {
        let [hue, saturation, lightness] = colour.hsl();
        let cell = hue * HUES / 360 * SATURATIONS + saturation.min(99) * SATURATIONS / 100;
        self.truths[usize::from(cell)].filter(|_| lightness == Colour::GAME_LIGHTNESS)
    }
}

pub struct Meanings<'a> {
    pub descriptions: Vec<Description<'a>>,
    pub names: Vec<Name>,
    denying: HashSet<Token>,
}

impl<'a> Meanings<'a> {
    pub fn new(
        language: &Language,
        rounds: &[&'a Round],
        wordings: &Wordings,
        vocabulary: &Vocabulary,
    ) -> Self {
        let [denying, comparing] = ["denying", "comparing"].map(|list| {
            let token = |word| vocabulary.tokens.id(&folded(language, word));
            HashSet::<_>::from_iter(wordings.list(list).filter_map(token))
        });
        let describe = |&round: &&'a Round| {
            let [message] = &round.messages[..] else { return None };
            let tokens = vocabulary.phrase(language, &message.text);
            let has = |list: &HashSet<Token>| tokens.iter().any(|token| list.contains(token));
            let is_fit =
                round.succeeded() && !has(&denying) && (1..=LONGEST).contains(&tokens.len());
            let text = message.text.trim_end_matches(['.', '。', '!', '！', ' ']).into();
            is_fit.then_some(Description { round, text, compares: has(&comparing), tokens })
        };
        let descriptions = Vec::from_iter(rounds.iter().filter_map(describe));
        Self { names: names(&descriptions, vocabulary), descriptions, denying }
    }

    pub fn denies(&self, tokens: &[Token]) -> bool {
        tokens.iter().any(|token| self.denying.contains(token))
    }

    pub fn name(&self, tokens: &[Token]) -> Option<&Name> {
        self.names.iter().find(|name| name.tokens == tokens)
    }
}

pub fn contains(tokens: &[Token], part: &[Token]) -> bool {
    tokens.windows(part.len()).any(|window| window == part)
}

fn names(descriptions: &[Description], vocabulary: &Vocabulary) -> Vec<Name> {
    let mut alike = BTreeMap::<&[Token], Vec<&Description>>::new();
    for description in descriptions.iter().filter(|description| !description.compares) {
        alike.entry(&description.tokens).or_default().push(description);
    }
    alike.retain(|_, uses| uses.len() >= LEAST_WHOLE_USES);
    let near = neighbourhoods(descriptions);
    let name = |(tokens, uses): (&[Token], Vec<&Description>)| {
        let holds = Vec::from_iter(descriptions.iter().map(|said| contains(&said.tokens, tokens)));
        let share = |rounds: &[usize]| {
            rounds.iter().filter(|&&round| holds[round]).count() as f32 / rounds.len() as f32
        };
        let closely = |rounds: &[usize]| share(&rounds[..rounds.len().div_ceil(3)]);
        let peak = near.iter().map(|rounds| closely(rounds)).fold(0.0, f32::max);
        let truth = |rounds: &Vec<usize>| match closely(rounds) >= TRUE_FROM * peak {
            true => Some(true),
            false => (share(rounds) <= FALSE_TO * peak).then_some(false),
        };
        let telling = tokens.iter().filter(|&&token| vocabulary.is_telling(token)).count();
        let mut name = Name {
            text: uses[0].text.clone(),
            tokens: tokens.into(),
            is_basic: telling == 1,
            colours: Vec::new(),
            truths: near.iter().map(truth).collect(),
        };
        let targets = uses.iter().map(|said| said.round.context.target);
        name.colours = targets.filter(|&target| name.is_true_of(target) == Some(true)).collect();
        let falsehoods = name.truths.iter().filter(|&&truth| truth == Some(false)).count();
        let is_plain = falsehoods as f32 >= LEAST_FALSE * near.len() as f32
            && holds.iter().filter(|&&holds| holds).count() >= LEAST_USES;
        (is_plain && telling > 0 && !name.colours.is_empty()).then_some(name)
    };
    alike.into_iter().filter_map(name).collect()
}

/// For each cell of hue and saturation, the descriptions whose targets are nearest, in order.
fn neighbourhoods(descriptions: &[Description]) -> Vec<Vec<usize>> {
    let targets =
        Vec::from_iter(descriptions.iter().map(|said| said.round.context.target.coordinates()));
    let count = 3 * NEIGHBOURS.min(descriptions.len().div_ceil(60));
    let nearest = |cell: u16| {
        let hue = (2 * (cell / SATURATIONS) + 1) * 180 / HUES;
        let saturation = (2 * (cell % SATURATIONS) + 1) * 50 / SATURATIONS;
        let centre = Colour::new(hue, saturation, Colour::GAME_LIGHTNESS).expect("in range");
        let (centre, mut order) = (centre.coordinates(), Vec::from_iter(0..targets.len()));
        order.sort_by_cached_key(|&index| super::gap(centre, targets[index]).to_bits());
        order.truncate(count);
        order
    };
    (0..HUES * SATURATIONS).map(nearest).collect()
}
