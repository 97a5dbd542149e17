//! Which of other pairs' words the speaker may pass on.
//!
//! No list can hold every name or insult, so the main guard is agreement: what several strangers
//! each said of one picture is about the picture.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::{
    Example, Provenance,
    clause::{Class, Clause, join},
};
use crate::Language;

/// With fewer speakers than this for a picture, two are enough to agree on a word. Otherwise three are.
const MANY: usize = 10;
/// A table with fewer speakers than this may well be the researcher's own wording.
const FEW: usize = 4;
const MOST_PHRASES: usize = 200;
const MOST_WORDS: usize = 24;

/// For each picture.
pub fn sayable(examples: &[Example], provenance: Provenance) -> HashMap<String, Vec<String>> {
    let mut by_picture = HashMap::<_, Vec<_>>::new();
    for example in examples {
        by_picture.entry(&example.picture).or_default().push(example);
    }
    let each = by_picture.into_iter();
    each.map(|(picture, examples)| (picture.clone(), of_picture(&examples, provenance))).collect()
}

fn of_picture(examples: &[&Example], provenance: Provenance) -> Vec<String> {
    if provenance == Provenance::BuiltIn {
        return examples.iter().map(|example| example.text.clone()).collect();
    }
    let clean = Vec::from_iter(examples.iter().map(|&example| (example, clean(&example.text))));
    // Partners take up each other's words, and one person may play many games. Neither is agreement.
    let mut users = BTreeMap::<&str, [HashSet<&str>; 2]>::new();
    for (example, clauses) in &clean {
        for word in clauses.iter().flat_map(Clause::content) {
            let [games, speakers] = users.entry(word).or_default();
            games.insert(&example.game);
            speakers.insert(speaker(example));
        }
    }
    let speakers = BTreeSet::from_iter(examples.iter().map(|example| speaker(example))).len();
    let least = if speakers < MANY { 2 } else { 3 };
    let is_agreed = |word: &str| users[word].iter().all(|users| users.len() >= least);
    let those = |is_kept: &dyn Fn(&Clause) -> bool| {
        let worked = clean.iter().filter(|(example, _)| !example.failed);
        let kept = worked.map(|(_, clauses)| {
            join(clauses.iter().filter(|it| it.has_content() && is_kept(it)).map(|it| &*it.text))
        });
        let mut seen = HashSet::new();
        let new = kept.filter(|text| !text.is_empty() && seen.insert(text.clone()));
        Vec::from_iter(new.take(MOST_PHRASES))
    };
    let agreed = those(&|clause| clause.content().all(is_agreed));
    if !agreed.is_empty() {
        agreed
    } else if provenance == Provenance::Table && speakers < FEW {
        those(&|clause| !clause.has_capital)
    } else {
        let words = users.keys().filter(|word| is_agreed(word));
        words.take(MOST_PHRASES).map(|&word| word.into()).collect()
    }
}

/// What a table calls a speaker may be only their seat, as `1` or `director`, so a short name
/// stands for nobody beyond its game.
fn speaker(example: &Example) -> &str {
    if example.speaker.len() > "director".len() { &example.speaker } else { &example.game }
}

/// Its clauses, up to the first that strays from the picture: what follows may go on from that.
fn clean(text: &str) -> Vec<Clause> {
    let (mut clauses, mut words) = (Clause::all(&Language::english(), text), 0);
    let strays = clauses.iter().position(|clause| {
        words += clause.len();
        words > MOST_WORDS || clause.is_private() || clause.has(Class::Talk)
    });
    clauses.truncate(strays.unwrap_or(clauses.len()));
    clauses
}
