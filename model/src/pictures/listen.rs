//! The listener. Its constants were fitted to the tangram games of Hawkins, Frank and Goodman (2020).

use std::collections::{HashMap, HashSet};

use super::{
    Earlier, Examples, Scene, by,
    features::{Feature, Features},
};
use crate::corpus::Role;

/// Log odds for each unit of likeness to what the pair has called a picture.
const MEMORY: f64 = 10.0;
/// Likeness is a cosine, mixed with this much of the share of the description that the name has.
/// So a few words from a long description still count.
const CONTAINMENT: f64 = 0.4;
/// A description that is less like the name than this tells against the picture.
const USUAL_LIKENESS: f64 = 0.2;
/// What a description counts for, beside the next of the same picture.
const FADING: f64 = 0.7;
const MOST_REMEMBERED: usize = 8;
/// The examples' weight for a picture that the pair has not named, and for one that it has.
const EXAMPLES: [f64; 2] = [0.7, 0.4];
/// How much of what a name would count for its picture counts against it when the name is denied.
const DENIAL: f64 = 0.5;
/// Log odds for a picture whose turn is yet to come, once it is plain that targets take turns.
const TURN: f64 = 3.0;
/// The log odds that they do: at the start, how far they fall at a repeat, and their bound.
const AT_FIRST: f64 = -3.0;
const REPEAT: f64 = 3.0;
const SUREST: f64 = 4.0;
/// With lower log odds than this for every picture, the words have told it nothing.
const SOMETHING: f64 = 0.5;

#[derive(Clone, Debug, PartialEq)]
pub struct Hearing {
    /// In the order of the scene's pictures.
    pub probabilities: Vec<f64>,
    /// Whether the words are like any that it knows for one of the pictures.
    pub is_familiar: bool,
}

pub fn listen(scene: &Scene, examples: &Examples) -> Hearing {
    let messages = Vec::from_iter(by(Role::Speaker, &scene.turns));
    let said = Features::of(messages.iter().copied());
    let mut odds = Listener::new(scene, examples).weigh(&said, &messages);
    let is_familiar = odds.iter().any(|&odds| odds > SOMETHING);
    if !said.0.is_empty() {
        odds.iter_mut().zip(turns(scene)).for_each(|(odds, turn)| *odds += turn);
    }
    Hearing { probabilities: shares(&odds), is_familiar }
}

/// What the words alone say, made ready for many descriptions of one scene.
pub(super) struct Listener<'a> {
    pictures: &'a [String],
    examples: &'a Examples,
    /// For each feature, how many of the pictures have been described with it.
    spread: HashMap<Feature, usize>,
    named: usize,
    /// For each picture, a unit vector of what it has been called. Empty if it has not.
    names: Vec<Vec<(Feature, f64)>>,
}

impl<'a> Listener<'a> {
    pub fn new(scene: &'a Scene, examples: &'a Examples) -> Self {
        let latest = |picture: &String| {
            let own = scene.earlier.iter().rev().filter(|round| round.target == *picture);
            let said = own.map(Earlier::features).filter(|said| !said.0.is_empty());
            Vec::from_iter(said.take(MOST_REMEMBERED))
        };
        let remembered = Vec::from_iter(scene.pictures.iter().map(latest));
        let mut spread = HashMap::new();
        for descriptions in &remembered {
            let mut features = Vec::from_iter(descriptions.iter().flat_map(|said| &said.0));
            features.sort();
            features.dedup();
            features.into_iter().for_each(|&feature| *spread.entry(feature).or_default() += 1);
        }
        let named = remembered.iter().filter(|descriptions| !descriptions.is_empty()).count();
        let mut listener =
            Self { pictures: &scene.pictures, examples, spread, named, names: Vec::new() };
        listener.names = remembered.iter().map(|latest| listener.blend(latest)).collect();
        listener
    }

    /// How likely the words of `text` make the picture at `place`.
    pub fn belief(&self, text: &str, place: usize) -> f64 {
        shares(&self.weigh(&Features::of([text].into_iter()), &[text]))[place]
    }

    /// The log odds of what the `messages` have `said`, less those of what they deny.
    fn weigh(&self, said: &Features, messages: &[&str]) -> Vec<f64> {
        let against = self.log_odds(&Features::denied(messages.iter().copied()));
        let each = self.log_odds(said).into_iter().zip(against);
        each.map(|(odds, against)| odds - DENIAL * against.max(0.0)).collect()
    }

    fn log_odds(&self, said: &Features) -> Vec<f64> {
        if said.0.is_empty() {
            return vec![0.0; self.pictures.len()];
        }
        let vector = self.vector(said);
        let each = self.pictures.iter().zip(&self.names).map(|(picture, name)| {
            let evidence = self.examples.evidence(picture, said);
            if name.is_empty() {
                return EXAMPLES[0] * evidence;
            }
            let shared = vector.iter().filter_map(|(feature, weight)| {
                let own = name[name.binary_search_by_key(feature, |own| own.0).ok()?].1;
                Some(weight * ((1.0 - CONTAINMENT) * own + CONTAINMENT * weight))
            });
            MEMORY * (shared.sum::<f64>() - USUAL_LIKENESS) + EXAMPLES[1] * evidence
        });
        each.collect()
    }

    /// TF-IDF, with a picture for a document.
    fn vector(&self, said: &Features) -> Vec<(Feature, f64)> {
        let weighed = said.0.iter().map(|&feature| {
            let spread = self.spread.get(&feature).copied().unwrap_or(0);
            let rarity = 1.0 + ((1 + self.named) as f64 / (1 + spread) as f64).ln();
            (feature, feature.weight() * rarity)
        });
        unit(weighed.collect())
    }

    fn blend(&self, latest_first: &[&Features]) -> Vec<(Feature, f64)> {
        let (mut all, mut share) = (Vec::new(), 1.0);
        for said in latest_first {
            all.extend(self.vector(said).into_iter().map(|(feature, own)| (feature, share * own)));
            share *= FADING;
        }
        all.sort_by_key(|&(feature, _)| feature);
        let alike = all.chunk_by(|one, next| one.0 == next.0);
        unit(alike.map(|alike| (alike[0].0, alike.iter().map(|own| own.1).sum())).collect())
    }
}

/// Log odds from the order of play. In most games each picture is the target once a block. Nobody
/// tells the listener so: it counts on that as far as this game has borne it out.
fn turns(scene: &Scene) -> impl Iterator<Item = f64> {
    let (size, mut had, mut odds) = (scene.pictures.len(), HashSet::new(), AT_FIRST);
    for round in scene.earlier.iter().filter(|round| scene.pictures.contains(&round.target)) {
        if had.contains(&round.target) {
            odds -= REPEAT;
            had.clear();
        } else {
            odds += (size as f64 / (size - had.len()) as f64).ln();
        }
        odds = odds.clamp(-SUREST, SUREST);
        had.insert(&round.target);
        if had.len() == size {
            had.clear();
        }
    }
    let due = TURN / (1.0 + (-odds).exp());
    scene.pictures.iter().map(move |picture| if had.contains(picture) { 0.0 } else { due })
}

fn unit(mut vector: Vec<(Feature, f64)>) -> Vec<(Feature, f64)> {
    let length = vector.iter().map(|(_, weight)| weight * weight).sum::<f64>().sqrt();
    vector.iter_mut().for_each(|(_, weight)| *weight /= length);
    vector
}

fn shares(log_odds: &[f64]) -> Vec<f64> {
    let most = log_odds.iter().copied().fold(f64::MIN, f64::max);
    let odds = log_odds.iter().map(|own| (own - most).exp());
    let total: f64 = odds.clone().sum();
    odds.map(|own| own / total).collect()
}
