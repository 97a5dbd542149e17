//! Whether the speaker would say a phrase of a target, and not just of other colours.
//!
//! The listener cannot tell: beside green and blue, it lets *orange* pass for red.

use std::collections::HashMap;

use super::{Cue, Model, ModelError, likelihood::Chance};
use crate::{
    Colour, Context,
    text::{END, START, Token},
};

/// The colours that a word may suit: this many hues, at each of these saturations.
const HUES: u16 = 18;
const SATURATIONS: [u16; 3] = [5, 40, 90];
const BLACK_AND_WHITE: [u16; 2] = [4, 97];
/// A target is compared with the few of them that suit each word of the phrase best.
const RIVALS_A_WORD: usize = 3;
/// As a share of a phrase's chance for the colour that it suits best.
const LEAST_APT: f64 = 0.15;

/// By flag and word, indices into [`wheel`]. They depend on no game, so they are found once.
pub type Rivals = HashMap<(usize, Token), [usize; RIVALS_A_WORD]>;

fn wheel(lightness: u16) -> Vec<Colour> {
    let hues = (0..HUES).map(|step| step * 360 / HUES);
    let shades =
        hues.flat_map(|hue| SATURATIONS.map(|saturation| Colour::new(hue, saturation, lightness)));
    shades.chain(BLACK_AND_WHITE.map(|lightness| Colour::new(0, 0, lightness))).flatten().collect()
}

impl Model {
    pub(super) fn are_apt(
        &mut self,
        phrases: &[(&Cue, &[Token])],
    ) -> Result<Vec<bool>, ModelError> {
        let (mut asked, mut spans) = (Vec::new(), Vec::new());
        for &(cue, phrase) in phrases {
            let ([first, second, target], flag) = (cue.target_last()?, self.voice(&cue.language)?);
            let (wheel, from) = (wheel(target.hsl()[2]), asked.len());
            let rivals = self.rivals(flag, phrase)?.into_iter().map(|index| wheel[index]);
            asked.extend([target].into_iter().chain(rivals).map(|target| Chance {
                flag,
                context: Context { target, distractors: [first, second] },
                phrases: vec![phrase],
            }));
            spans.push(from..asked.len());
        }
        let chances = self.chances(&asked, 0.0)?.concat();
        let is_apt = |row: &[f64]| row.iter().all(|chance| row[0] >= LEAST_APT * chance);
        Ok(spans.into_iter().map(|span| is_apt(&chances[span])).collect())
    }

    /// Those of the words that tell of a colour, or of all if none does.
    fn rivals(&mut self, flag: usize, phrase: &[Token]) -> Result<Vec<usize>, ModelError> {
        let mut words = phrase[1..phrase.len() - 1].to_vec();
        if words.iter().any(|&word| self.vocabulary.is_telling(word)) {
            words.retain(|&word| self.vocabulary.is_telling(word));
        }
        let mut rivals = Vec::new();
        for word in words {
            if !self.rivals.contains_key(&(flag, word)) {
                let found = self.best_suited(flag, word)?;
                self.rivals.insert((flag, word), found);
            }
            rivals.extend(self.rivals[&(flag, word)]);
        }
        rivals.sort();
        rivals.dedup();
        Ok(rivals)
    }

    fn best_suited(
        &mut self,
        flag: usize,
        word: Token,
    ) -> Result<[usize; RIVALS_A_WORD], ModelError> {
        let phrase = [START, word, END];
        let among_others = |target: Colour| {
            let turned = |by: u16| Colour::new((target.hsl()[0] + by) % 360, 50, 50);
            let distractors = [120, 240].map(|by| turned(by).expect("in range"));
            Chance { flag, context: Context { target, distractors }, phrases: vec![&phrase] }
        };
        let asked = Vec::from_iter(wheel(50).into_iter().map(among_others));
        let chances = self.chances(&asked, 0.0)?.concat();
        let mut order = Vec::from_iter(0..chances.len());
        order.sort_by(|&a, &b| chances[b].total_cmp(&chances[a]));
        Ok(std::array::from_fn(|rank| order[rank]))
    }
}
