//! Sums up the listener's guesses as they come, so that no round need be kept.

use std::{collections::BTreeMap, mem};

use super::{Accuracy, Evaluation, EvaluationError, Figures, statistics::Calibration};
use crate::{
    Belief, Condition, Conversation, Language, Model, ModelError,
    corpus::{Kind, Role, Round},
};

/// Enough for the model to fill its runs with descriptions of one length.
const ROUNDS_A_BATCH: usize = 4096;

#[derive(Default)]
pub struct Scores {
    unheard: Vec<Round>,
    groups: Groups,
    two_way: Groups,
}

/// With no condition, all of them.
type Groups = BTreeMap<(Language, Option<Condition>), Group>;

#[derive(Default)]
struct Group {
    games: Vec<Counts>,
    last_game: Option<String>,
    calibration: Calibration,
}

/// Of one game's rounds.
#[derive(Default)]
struct Counts {
    rounds: u32,
    listener_right: u32,
    speaker_right: u32,
    by_people: u32,
    people_right: u32,
}

impl Scores {
    /// A game's rounds must come together. One in which the speaker said nothing is left out.
    pub fn add(&mut self, model: &mut Model, round: Round) -> Result<(), ModelError> {
        if round.descriptions().next().is_some() {
            self.unheard.push(round);
        }
        if self.unheard.len() == ROUNDS_A_BATCH { self.hear(model) } else { Ok(()) }
    }

    pub fn finish(mut self, model: &mut Model) -> Result<Evaluation, EvaluationError> {
        self.hear(model)?;
        if self.groups.is_empty() {
            return Err(EvaluationError::NoRounds);
        }
        let each = |groups: Groups, whole: &'static str| {
            let figures = groups.into_iter().map(|((language, condition), group)| {
                group.figures(model, language, condition.map_or(whole, Condition::name))
            });
            figures.collect()
        };
        Ok(Evaluation {
            model: model.version().into(),
            results: each(self.groups, "all"),
            two_way: each(self.two_way, "two-way"),
        })
    }

    fn hear(&mut self, model: &mut Model) -> Result<(), ModelError> {
        let rounds = mem::take(&mut self.unheard);
        let hearings = model.hear(&Vec::from_iter(rounds.iter().map(Conversation::from)))?;
        for (round, hearing) in rounds.iter().zip(hearings) {
            let add = |groups: &mut Groups, condition| {
                let group = groups.entry((round.language.clone(), condition)).or_default();
                group.add(round, hearing.belief)
            };
            add(&mut self.groups, None);
            add(&mut self.groups, Some(round.condition));
            if round.messages.iter().any(|message| message.role == Role::Listener) {
                add(&mut self.two_way, None);
            }
        }
        Ok(())
    }
}

impl Group {
    fn add(&mut self, round: &Round, belief: Belief) {
        if self.last_game.as_ref() != Some(&round.game) {
            self.last_game = Some(round.game.clone());
            self.games.push(Counts::default());
        }
        let counts = self.games.last_mut().expect("its game is there");
        let (live, is_person) =
            (guess(round, belief.probabilities), round.listener.kind == Kind::Human);
        counts.rounds += 1;
        counts.listener_right += u32::from(live.1);
        counts.speaker_right += u32::from(guess(round, belief.speaker_probabilities).1);
        counts.by_people += u32::from(is_person);
        counts.people_right += u32::from(is_person && round.succeeded());
        self.calibration.add(live);
    }

    fn figures(&self, model: &Model, language: Language, condition: &'static str) -> Figures {
        let accuracy = |of: fn(&Counts) -> (u32, u32)| {
            Accuracy::of_games(
                self.games.iter().map(of).map(|(all, right)| (all.into(), right.into())),
            )
        };
        Figures {
            knowledge: model.repertoire().knowledge(&language).expect("it has listened"),
            language,
            condition,
            rounds: self.games.iter().map(|game| game.rounds as usize).sum(),
            listener: accuracy(|game| (game.rounds, game.listener_right)).expect("it has a round"),
            speaker: accuracy(|game| (game.rounds, game.speaker_right)).expect("it has a round"),
            human: accuracy(|game| (game.by_people, game.people_right)),
            calibration_error: self.calibration.error(),
        }
    }
}

/// The confidence in the likeliest colour, and whether it is the target. The leftmost wins a tie.
fn guess(round: &Round, probabilities: [f64; 3]) -> (f64, bool) {
    let confidence = probabilities.into_iter().fold(0.0, f64::max);
    let choice = probabilities.iter().position(|&probability| probability == confidence);
    (confidence, choice == Some(round.listener_view().1))
}
