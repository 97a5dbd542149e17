//! Chooses colours for a composed round, and people's descriptions that are true of them.

use rand::{Rng, RngExt, seq::IndexedRandom};

use super::meanings::{Description, Meanings, Name, contains};
use crate::{Colour, Condition};

/// A description that is no plain name is taken to be false of colours this far from its target.
const FAR: f32 = 35.0;
const LEAST_DISTANCE: f32 = 5.0;
/// How often a colour is called what one player called it, and not by a plain name.
const OWN_WORDS: f64 = 0.25;

/// model/words/conversations.txt says what the rules and the letters stand for.
pub struct Scene<'a> {
    pub rule: &'static str,
    /// The target first.
    pub colours: [Colour; 3],
    pub slots: Vec<(char, &'a str)>,
    /// That of the real round whose colours these are, if any.
    pub game: &'a str,
}

/// A description, and three colours that it may all or none be true of.
pub struct Check<'a> {
    pub text: &'a str,
    pub colours: [Colour; 3],
    pub truths: [Option<bool>; 3],
}

/// A colour, and something that it was called.
struct Called<'a> {
    colour: Colour,
    text: &'a str,
    name: Option<&'a Name>,
}

impl Called<'_> {
    fn rules_out(&self, other: Colour) -> bool {
        match self.name {
            Some(name) => name.is_true_of(other) == Some(false),
            None => self.colour.distance(other) > FAR,
        }
    }
}

impl Meanings<'_> {
    /// `None` if this draw came to nothing.
    pub fn scene(&self, rule: &'static str, rng: &mut impl Rng) -> Option<Scene<'_>> {
        match rule {
            "apart" | "twins" => self.invented(rule, rng),
            _ => self.played(rule, rng),
        }
    }

    fn invented(&self, rule: &'static str, rng: &mut impl Rng) -> Option<Scene<'_>> {
        let (t, a) = (self.called(rng)?, self.called(rng)?);
        let b = match rule {
            "twins" => Called { colour: *a.name?.colours.choose(rng)?, ..a },
            _ => self.called(rng)?,
        };
        let differ = |one: &Called, other: &Called| {
            one.rules_out(other.colour) && other.rules_out(one.colour)
        };
        let are_two = match rule {
            "twins" => a.colour.distance(b.colour) >= LEAST_DISTANCE,
            _ => differ(&a, &b),
        };
        (differ(&t, &a) && differ(&t, &b) && are_two).then(|| Scene {
            rule,
            colours: [t.colour, a.colour, b.colour],
            slots: vec![('t', t.text), ('a', a.text), ('b', b.text)],
            game: "",
        })
    }

    fn played(&self, rule: &'static str, rng: &mut impl Rng) -> Option<Scene<'_>> {
        let said =
            self.descriptions.choose(rng).filter(|said| said.round.condition != Condition::Far)?;
        let [meant, mut near, mut other] = said.round.context.colours();
        if meant.distance(near) > meant.distance(other) {
            std::mem::swap(&mut near, &mut other);
        }
        let shared = self.basic_name(rng, [(meant, true), (near, true)])?;
        let own = self.name(&said.tokens).filter(|name| name.is_basic);
        if own.is_some_and(|name| name.is_true_of(near) == Some(true)) {
            return None;
        }
        let odd = self.basic_name(rng, [(other, true), (meant, false), (near, false)]);
        let (colours, letter) = match rule {
            "swapped" => ([near, meant, odd.and(Some(other))?], 'a'),
            _ => ([meant, near, other], 't'),
        };
        let mut slots = vec![(letter, said.text.as_str()), ('v', &shared.text)];
        slots.extend(odd.map(|name| ('b', name.text.as_str())));
        Some(Scene { rule, colours, slots, game: &said.round.game })
    }

    /// `None` if this draw came to nothing.
    pub fn check(&self, rng: &mut impl Rng) -> Option<Check<'_>> {
        let Description { round, text, tokens, .. } = self.descriptions.choose(rng)?;
        let mut colours = self.descriptions.choose(rng)?.round.context.colours();
        if let Some(name) = self.name(tokens).filter(|name| name.is_basic) {
            for colour in &mut colours {
                if rng.random_bool(0.3) {
                    *colour = *name.colours.choose(rng)?;
                }
            }
            let truths = colours.map(|colour| name.is_true_of(colour));
            return Some(Check { text, colours, truths });
        }
        let name = self.names.iter().find(|name| contains(tokens, &name.tokens))?;
        let is_false = |&colour: &Colour| {
            name.is_true_of(colour) == Some(false) && round.context.target.distance(colour) > FAR
        };
        colours.iter().all(is_false).then_some(Check { text, colours, truths: [Some(false); 3] })
    }

    fn called(&self, rng: &mut impl Rng) -> Option<Called<'_>> {
        if rng.random_bool(OWN_WORDS) {
            let is_absolute =
                |said: &&Description| !said.compares && said.round.condition == Condition::Far;
            let mut draws = (0..20).filter_map(|_| self.descriptions.choose(rng));
            let said = draws.find(is_absolute)?;
            let (colour, name) = (said.round.context.target, self.name(&said.tokens));
            return Some(Called { colour, text: &said.text, name });
        }
        let name =
            self.names.choose_weighted(rng, |name| (name.colours.len() as f32).powf(0.75)).ok()?;
        Some(Called { colour: *name.colours.choose(rng)?, text: &name.text, name: Some(name) })
    }

    /// One that is true or false of each colour, as given.
    fn basic_name<const N: usize>(
        &self,
        rng: &mut impl Rng,
        truths: [(Colour, bool); N],
    ) -> Option<&Name> {
        let fits = |name: &&Name| {
            name.is_basic
                && truths.iter().all(|&(colour, truth)| name.is_true_of(colour) == Some(truth))
        };
        let fitting = Vec::from_iter(self.names.iter().filter(fits));
        fitting.choose_weighted(rng, |name| name.colours.len()).ok().copied()
    }
}
