//! The speaker. It starts from the examples, and then goes by what the pair has said.

use std::{collections::HashSet, ops::Range};

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use super::{
    Earlier, Examples, Scene, by,
    clause::{Class, Clause, is_listed, join},
    listen::Listener,
};
use crate::{Language, Style, Turn, corpus::Role, text::Phrasebook};

/// In words: the length that it likes a new description to have, and the least.
const FULL: usize = 10;
const LEAST_OPENING: usize = 7;
/// What a description that worked is cut to, at most.
const KEPT_SHARE: f64 = 0.6;
const LONGEST_CUT: usize = 8;
/// A name this short is cut only where that is not awkward.
const SHORT: usize = 3;
/// Past this length, a description that failed loses its end to make room for something new.
const LONG: usize = 30;
const LONGEST_PROPOSAL: usize = 4;
/// Bytes, well within a message.
const LONGEST: usize = 400;
/// Its own listener's belief in the target, beyond which more is no better, and below which it will not cut.
const CLEAR: f64 = 0.9;
const CLEAR_ENOUGH: f64 = 0.5;

/// A picture to describe.
#[derive(Clone, Debug)]
pub struct Cue {
    /// Any of the speaker's turns in it are the model's own.
    pub scene: Scene,
    /// Its place among the scene's pictures.
    pub target: usize,
    pub style: Style,
    pub seed: u64,
}

/// The speaker's next message. `None` if it knows no words for the target.
pub fn speak(cue: &Cue, examples: &Examples) -> Option<String> {
    let Scene { language, pictures, turns, earlier } = &cue.scene;
    let picture = pictures.get(cue.target)?;
    let own = earlier.iter().filter(|round| round.target == *picture);
    let history = own.map(|round| (round, usable(language, by(Role::Speaker, &round.turns))));
    let speaker = Speaker {
        cue,
        listener: Listener::new(&cue.scene, examples),
        phrases: examples.phrases(picture),
        history: history.filter(|(_, said)| !said.is_empty()).collect(),
    };
    let said = Vec::from_iter(by(Role::Speaker, turns).flat_map(|it| Clause::all(language, it)));
    let text = match speaker.history.last() {
        _ if !said.is_empty() => speaker.answer(&said),
        None => speaker.open(),
        Some((round, last)) if round.correct == Some(false) => speaker.expand(last),
        Some((round, last)) => speaker.shorten(round, last),
    };
    Some(text).filter(|text| !text.is_empty())
}

struct Speaker<'a> {
    cue: &'a Cue,
    listener: Listener<'a>,
    phrases: &'a [String],
    /// The target's rounds, each with what of its description can be said again.
    history: Vec<(&'a Earlier, Vec<Clause>)>,
}

impl Speaker<'_> {
    fn open(&self) -> String {
        let mut said = Vec::new();
        while length(&said) < LEAST_OPENING
            && let Some(more) = self.more(&said)
        {
            said.extend(more);
        }
        text(&said)
    }

    /// After a miss, it says what it said before and something new.
    fn expand(&self, last: &[Clause]) -> String {
        let more = self.more(last).unwrap_or_default();
        let mut kept = last.to_vec();
        kept.retain(|clause| !is_covered(clause, &more));
        while length(&kept) > LONG && kept.len() > 1 && !more.is_empty() {
            kept.pop();
        }
        text(&[kept, more].concat())
    }

    /// To a listener who has written back, or hesitates.
    fn answer(&self, said: &[Clause]) -> String {
        let Scene { language, turns, .. } = &self.cue.scene;
        let is_right = (turns.last().and_then(|turn| proposal(language, turn)))
            .is_some_and(|proposed| self.belief(&proposed) > CLEAR);
        let yes = Phrasebook::of(language).and_then(|book| book.get("yes")).filter(|_| is_right);
        let again = || self.history.last().map_or_else(|| self.open(), |(_, last)| text(last));
        yes.map(String::from).or_else(|| Some(text(&self.more(said)?))).unwrap_or_else(again)
    }

    /// The best description that adds to `said`, less what that has.
    fn more(&self, said: &[Clause]) -> Option<Vec<Clause>> {
        let rng = &mut ChaCha8Rng::seed_from_u64(self.cue.seed);
        let language = &self.cue.scene.language;
        let own = self.history.iter().filter(|(round, _)| round.correct != Some(false));
        let others = self.phrases.iter().map(|phrase| Clause::all(language, phrase));
        // The pair's own words come first.
        let all = own.map(|(_, said)| (said.clone(), 1.0)).chain(others.map(|it| (it, 0.0)));
        let rated = all.filter_map(|(mut clauses, bonus)| {
            clauses.retain(|clause| !is_covered(clause, said));
            let clarity = match self.cue.style {
                Style::Clear => self.clarity(&text(&clauses)),
                Style::Plain => 0.0,
            };
            let misfit = length(&clauses).abs_diff(FULL) as f64;
            let rating = bonus + clarity - 0.1 * misfit + rng.random_range(0.0..0.7);
            (!clauses.is_empty()).then_some((rating, clauses))
        });
        best(rated)
    }

    /// After a success, it keeps the stretch that tells most, or the name that the listener gave.
    fn shorten(&self, round: &Earlier, last: &[Clause]) -> String {
        let language = &self.cue.scene.language;
        let is_apt = |name: &String| {
            let places = 0..self.cue.scene.pictures.len();
            let mut others = places.filter(|&place| place != self.cue.target);
            others.all(|other| self.listener.belief(name, other) < CLEAR_ENOUGH)
                || self.belief(name) >= CLEAR_ENOUGH
        };
        // A question that drew anything but a yes may have been a wrong guess.
        let asked = round.turns.iter().rposition(|turn| turn.role == Role::Listener);
        let answers = |asked: usize| usable(language, by(Role::Speaker, &round.turns[asked..]));
        let is_denied = |asked: usize| {
            let mut after = by(Role::Speaker, &round.turns[asked..]);
            after.any(|it| Clause::all(language, it).iter().any(|it| it.has(Class::Negation)))
        };
        let proposed = asked
            .filter(|&asked| !is_denied(asked) && answers(asked).is_empty())
            .and_then(|asked| proposal(language, &round.turns[asked]));
        if let Some(name) = proposed.filter(is_apt) {
            return name;
        }
        let had = length(last);
        let most = ((had as f64 * KEPT_SHARE) as usize).clamp(SHORT, LONGEST_CUT).min(had - 1);
        let whole = text(last);
        let least = self.belief(&whole).min(CLEAR_ENOUGH);
        let rated = last.iter().enumerate().flat_map(|(number, clause)| {
            cuts(clause, most).filter_map(move |(words, awkwardness)| {
                let cut = clause.span(words.clone());
                let lateness = if number == 0 { 0.0 } else { 1.0 };
                let aside = if clause.has(Class::Talk) { 1.5 } else { 0.0 };
                let rating =
                    self.clarity(cut) - awkwardness - lateness - aside + 0.1 * words.len() as f64;
                let is_fit = self.belief(cut) >= least && (had > SHORT || awkwardness < 0.5);
                is_fit.then_some((rating, cut))
            })
        });
        best(rated).map_or(whole.clone(), String::from)
    }

    fn belief(&self, text: &str) -> f64 {
        self.listener.belief(text, self.cue.target)
    }

    fn clarity(&self, text: &str) -> f64 {
        2.0 * self.belief(text).min(CLEAR).ln()
    }
}

/// The stretches of at most so many words that can stand alone, each with how awkward it is.
fn cuts(clause: &Clause, most: usize) -> impl Iterator<Item = (Range<usize>, f64)> {
    let class = move |place: usize| clause.words.get(place).map(|&(_, class)| class);
    let first = (0..clause.len()).find(|&place| class(place) == Some(Class::Content));
    let all = (0..clause.len()).flat_map(move |start| {
        (start + 1..=clause.len().min(start + most)).map(move |end| start..end)
    });
    all.filter_map(move |words| {
        let (before, after) = (words.start.checked_sub(1).and_then(class), class(words.end));
        let is_denied = (0..words.start).any(|place| class(place) == Some(Class::Negation));
        // What a picture is not is no name for it.
        let stands = class(words.start) == Some(Class::Content)
            && class(words.end - 1) == Some(Class::Content)
            && !is_denied
            && !clause.is_vague(words.clone());
        let faults = [
            (Some(words.start) != first, 0.8),
            (before == Some(Class::Content), 0.6),
            // The phrase goes on: *taking* is cut off from *a step*.
            (matches!(after, Some(Class::Content | Class::Filler)), 1.6),
        ];
        stands.then(|| (words, faults.iter().filter(|it| it.0).map(|it| it.1).sum()))
    })
}

/// The name in a listener's *the skater?* or *looks like a skater*.
fn proposal(language: &Language, turn: &Turn) -> Option<String> {
    let is_put = ["?", "？", "吗", "like", "像"].iter().any(|sign| turn.text.contains(sign));
    if turn.role != Role::Listener || !is_put || !is_listed(language) {
        return None;
    }
    let [clause] = &usable(language, [&*turn.text].into_iter())[..] else { return None };
    let is_content = |(_, class): &(_, Class)| *class == Class::Content;
    let words =
        clause.words.iter().position(is_content)?..clause.words.iter().rposition(is_content)? + 1;
    let is_choice = [" or ", "还是", "或"].iter().any(|or| clause.text.contains(or));
    let is_name = words.len() <= LONGEST_PROPOSAL && !is_choice && !clause.has(Class::Negation);
    (is_name && !clause.has(Class::Talk)).then(|| clause.span(words).into())
}

/// What of this game's messages may be said again.
fn usable<'a>(language: &Language, messages: impl Iterator<Item = &'a str>) -> Vec<Clause> {
    let clauses = messages.flat_map(|message| Clause::all(language, message));
    clauses.filter(|clause| clause.has_content() && !clause.is_private()).take(12).collect()
}

fn is_covered(clause: &Clause, by: &[Clause]) -> bool {
    let said: HashSet<_> = by.iter().flat_map(Clause::content).collect();
    clause.content().all(|word| said.contains(word))
}

fn length(clauses: &[Clause]) -> usize {
    clauses.iter().map(Clause::len).sum()
}

fn text(clauses: &[Clause]) -> String {
    let mut text = join(clauses.iter().map(|clause| &*clause.text));
    text.truncate(text.floor_char_boundary(LONGEST));
    text
}

/// The first of the highest rated.
fn best<T>(rated: impl Iterator<Item = (f64, T)>) -> Option<T> {
    rated.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, best)| best)
}
