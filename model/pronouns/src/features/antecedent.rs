//! Finds the nouns that a pronoun may stand for, in its own sentence and the one before.
//!
//! Nouns are found in the French, where Lefff and a determiner tell them apart without a parser.
//! The alignments then give each its English head.

use std::cmp::Reverse;

use super::{lexicon::Tag, sentence::Sentence};

const DEFINITE: &[&str] = &["le", "la", "l'", "les", "du", "au", "aux"];
const INDEFINITE: &[&str] = &["un", "une", "des", "de", "d'"];
/// Lefff lists each as a noun too, and they follow *le*, *la* or *de* far more often as verbs.
const NOT_NOUNS: &[&str] =
    &["a", "est", "être", "avoir", "faire", "dire", "plus", "moins", "tout", "pas", "bien", "fois"];
/// Adjectives that come before their noun, and that Lefff also lists as nouns.
const EARLY: &[&str] = &[
    "autre",
    "beau",
    "bel",
    "belle",
    "bon",
    "bonne",
    "dernier",
    "dernière",
    "deuxième",
    "grand",
    "grande",
    "gros",
    "grosse",
    "jeune",
    "mauvais",
    "mauvaise",
    "meilleur",
    "meilleure",
    "même",
    "nouveau",
    "nouvel",
    "nouvelle",
    "petit",
    "petite",
    "premier",
    "première",
    "seul",
    "seule",
    "vieille",
    "vieux",
    "vrai",
];

pub struct Candidate<'a> {
    pub sentence: &'a Sentence<'a>,
    pub french: usize,
    pub english: usize,
    /// Masculine, feminine, singular and plural, as far as the noun and its determiner allow.
    forms: [bool; 4],
    /// Whether the English head has the pronoun's number.
    pub agrees: bool,
    is_here: bool,
    /// How many candidates stand between it and the gap.
    rank: usize,
    is_first: bool,
    is_subject: bool,
    is_oblique: bool,
    is_definite: bool,
    is_indefinite: bool,
}

impl Candidate<'_> {
    pub fn flags(&self) -> [bool; 16] {
        let [masculine, feminine, singular, plural] = self.forms;
        [
            true,
            masculine,
            feminine,
            singular,
            plural,
            self.agrees,
            self.is_here,
            self.rank == 0,
            self.rank <= 1,
            self.rank <= 3,
            self.is_first,
            self.is_subject,
            self.is_oblique,
            self.is_definite,
            self.is_indefinite,
            self.sentence.tags[self.french].has(Tag::Adjective),
        ]
    }

    /// Pronouns favour what is near, and subjects over the objects of prepositions.
    fn salience(&self) -> i64 {
        let bonuses =
            [(self.agrees, 20), (self.is_here, 1), (self.is_subject, 2), (!self.is_oblique, 2)];
        let bonus: i64 = bonuses.iter().filter(|(holds, _)| *holds).map(|(_, bonus)| bonus).sum();
        bonus - self.rank.min(10) as i64
    }
}

/// The likeliest first. The antecedent is the first, if it agrees.
pub fn candidates<'a>(
    here: &'a Sentence<'a>,
    previous: Option<&'a Sentence<'a>>,
    pronoun: usize,
) -> Vec<Candidate<'a>> {
    let is_plural = here.english_at(Some(pronoun)) == Some("they");
    let mut found = previous.map_or(Vec::new(), |previous| nouns(previous, false, is_plural));
    found.extend(nouns(here, true, is_plural).into_iter().filter(|noun| noun.english < pronoun));
    found.reverse();
    for (rank, candidate) in found.iter_mut().enumerate() {
        candidate.rank = rank;
    }
    found.sort_by_key(|candidate| Reverse(candidate.salience()));
    found
}

fn nouns<'a>(sentence: &'a Sentence<'a>, is_here: bool, is_plural: bool) -> Vec<Candidate<'a>> {
    let mut heads = vec![None; sentence.french.len()];
    for &(english, french) in &sentence.pair.alignments {
        if let Some(head) = heads.get_mut(french) {
            // An English noun phrase ends in its head.
            *head = Some(english).max(*head);
        }
    }
    let mut nouns = Vec::new();
    for (french, head) in heads.into_iter().enumerate() {
        let (Some(english), Some(opener)) = (head, opener(sentence, french)) else { continue };
        let word = sentence.french[opener].as_str();
        let mut forms = sentence.tags[french].noun_forms();
        let allowed = sentence.tags[opener].agreeing_forms();
        if !["de", "d'"].contains(&word) {
            narrow(&mut forms[..2], &allowed[..2]);
            narrow(&mut forms[2..], &allowed[2..]);
        }
        let verb = sentence.tags_at(sentence.verb_after(french));
        let is_oblique = ["de", "d'", "du", "au", "aux"].contains(&word)
            || sentence.tags_at(opener.checked_sub(1)).has(Tag::Preposition);
        nouns.push(Candidate {
            sentence,
            french,
            english,
            forms,
            agrees: sentence.english_at(head).is_some_and(looks_plural) == is_plural,
            is_here,
            rank: 0,
            is_first: nouns.is_empty(),
            is_subject: !is_oblique && (verb.has(Tag::ThirdSingular) || verb.has(Tag::ThirdPlural)),
            is_oblique,
            is_definite: DEFINITE.contains(&word),
            is_indefinite: INDEFINITE.contains(&word),
        });
    }
    nouns
}

/// The determiner or number that makes this word a noun, if it is one.
fn opener(sentence: &Sentence, noun: usize) -> Option<usize> {
    let Sentence { french, tags, .. } = sentence;
    let opens = |at: usize| {
        let word = french[at].as_str();
        tags[at].has(Tag::Determiner)
            || DEFINITE.contains(&word)
            || INDEFINITE.contains(&word)
            || word.bytes().all(|byte| byte.is_ascii_digit())
    };
    let is_early = |at: usize| {
        let word = french[at].as_str();
        let is_listed = EARLY.contains(&word) || EARLY.contains(&word.trim_end_matches(['s', 'x']));
        let is_modifier = tags[at].has(Tag::Adjective) || tags[at].has(Tag::Adverb);
        (is_listed && sentence.tags_at(Some(at + 1)).has(Tag::Noun))
            || (is_modifier && !tags[at].has(Tag::Noun))
            || word == "plus"
    };
    if !tags[noun].has(Tag::Noun)
        || tags[noun].has(Tag::Preposition)
        || NOT_NOUNS.contains(&french[noun].as_str())
        || opens(noun)
        || is_early(noun)
    {
        return None;
    }
    (0..noun).rev().take(3).find(|&at| opens(at) || !is_early(at)).filter(|&at| opens(at))
}

/// Keeps what the determiner allows, unless that is nothing.
fn narrow(forms: &mut [bool], allowed: &[bool]) {
    if forms.iter().zip(allowed).any(|(form, allowed)| form & allowed) {
        forms.iter_mut().zip(allowed).for_each(|(form, allowed)| *form &= allowed);
    }
}

fn looks_plural(noun: &str) -> bool {
    let is_regular =
        noun.ends_with('s') && !["ss", "us", "is", "'s"].iter().any(|end| noun.ends_with(end));
    is_regular
        || ["people", "children", "men", "women", "police", "bacteria", "mice"].contains(&noun)
}
