//! Yes-or-no hints from beyond the window of words.

use super::sentence::Sentence;

/// Pronouns that the translator left in view show a topic's gender, and the register.
const FRENCH: &[&str] = &[
    "il",
    "elle",
    "ils",
    "elles",
    "on",
    "ça",
    "cela",
    "c'",
    "nous",
    "eux",
    "celle",
    "celles",
    "ceux",
    "toutes",
    "tous",
    "gens",
    "personnes",
    "choses",
];
/// These follow an empty *it*, as in *it is hard to say*.
const ENGLISH_AFTER: &[&str] = &["to", "that", "who", "for", "if"];
const FRENCH_AFTER: &[&str] = &["de", "d'", "que", "qu'", "qui", "à"];
const REACH: usize = 7;

pub fn cues(here: &Sentence, previous: Option<&Sentence>, pronoun: usize, gap: usize) -> Vec<bool> {
    let (english_before, english_after) = around(&here.english, pronoun);
    let (french_before, french_after) = around(&here.french, gap);
    let (last_english, last_french) =
        previous.map_or((&[][..], &[][..]), |previous| (&previous.english, &previous.french));
    let searches = [
        (FRENCH, french_before),
        (FRENCH, french_after),
        (FRENCH, last_french),
        (&["it", "they"], english_before),
        (&["it", "they"], last_english),
        (ENGLISH_AFTER, &english_after[..english_after.len().min(REACH)]),
        (FRENCH_AFTER, &french_after[..french_after.len().min(REACH)]),
    ];
    let mut cues = Vec::new();
    for (sought, words) in searches {
        cues.extend(sought.iter().map(|sought| words.iter().any(|word| word == sought)));
    }
    // A gap that hides a verb or a noun tends to be aligned to more than the pronoun.
    cues.push(here.pair.english_for(gap).any(|english| english != pronoun));
    cues.push(here.pair.french_for(pronoun).any(|french| french != gap));
    // Whether the pronoun's neighbours were translated, and beside the gap.
    for neighbour in [-1, 1, 2].map(|step| pronoun.checked_add_signed(step)) {
        let places: Vec<_> =
            neighbour.into_iter().flat_map(|at| here.pair.french_for(at)).collect();
        cues.push(places.is_empty());
        cues.push(places.iter().any(|&at| at < gap && gap - at <= 2));
        cues.push(places.iter().any(|&at| at > gap && at - gap <= 2));
    }
    cues
}

fn around(words: &[String], index: usize) -> (&[String], &[String]) {
    let (before, rest) = words.split_at(index.min(words.len()));
    (before, rest.get(1..).unwrap_or_default())
}
