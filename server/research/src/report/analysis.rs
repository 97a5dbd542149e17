//! One language's colour games, measured as they pass. Of their rounds, only a sample is kept.

use std::collections::HashMap;

use deixis_model::corpus::{Place, Round};

use super::{
    markers::Markers,
    measures::{Estimates, Measure, Tally},
};

/// For the model to hear. Half as many still give intervals of about a point.
const MOST_KEPT: usize = 32_000;

/// An analysis under way.
#[derive(Default)]
pub struct Gathering {
    markers: Markers,
    tally: Tally,
    /// The rounds that files have given, by game.
    in_files: HashMap<String, Vec<u32>>,
    rounds: usize,
    /// Evenly spaced. Those of a database have no place.
    kept: Vec<(Option<Place>, Round)>,
    /// How often they have been thinned to half.
    halvings: u32,
}

pub struct Analysis {
    pub rounds: usize,
    pub games: usize,
    /// All the rounds, unless they are very many. Those of files come first, in their order.
    pub sample: Vec<Round>,
    pub markers: Markers,
    pub estimates: Estimates,
}

impl Gathering {
    pub fn new(markers: Markers) -> Self {
        Self { markers, ..Self::default() }
    }

    /// A round that is given twice counts once. Files must come before a database.
    pub fn add(&mut self, place: Option<Place>, round: Round) {
        if place.is_some() {
            let numbers = self.in_files.entry(round.game.clone()).or_default();
            let Err(at) = numbers.binary_search(&round.number) else { return };
            numbers.insert(at, round.number);
        } else if let Some(numbers) = self.in_files.get(&round.game)
            && numbers.binary_search(&round.number).is_ok()
        {
            return;
        }
        let Round { game, condition, language, .. } = &round;
        self.tally.add(game, *condition, Measure::Success, round.succeeded());
        for message in &round.messages {
            self.tally.add_message(game, *condition, language, &self.markers, &message.text);
        }
        self.keep(place, round);
    }

    fn keep(&mut self, place: Option<Place>, round: Round) {
        if self.rounds.is_multiple_of(1 << self.halvings) {
            self.kept.push((place, round));
        }
        self.rounds += 1;
        if self.kept.len() > MOST_KEPT {
            let mut stays = false;
            self.kept.retain(|_| {
                stays = !stays;
                stays
            });
            self.halvings += 1;
        }
    }

    /// `progress` is told the share that is done.
    pub async fn finish(mut self, progress: impl Fn(f64)) -> Analysis {
        self.kept.sort_by_key(|(place, _)| (place.is_none(), *place));
        Analysis {
            rounds: self.rounds,
            games: self.tally.games(),
            sample: self.kept.into_iter().map(|(_, round)| round).collect(),
            estimates: self.tally.estimates_with(progress).await,
            markers: self.markers,
        }
    }
}

#[tokio::test]
async fn past_the_most_that_are_kept_the_sample_is_even_and_the_measures_have_every_round() {
    use deixis_model::{Colour, Condition, Context, Language, corpus};

    let colour = Colour::new(0, 0, 0).unwrap();
    let player =
        corpus::Player { kind: corpus::Kind::Human, pseudonym: String::new(), places: [0, 1, 2] };
    let round = |number| Round {
        game: "g".into(),
        number,
        language: Language::english(),
        condition: Condition::Far,
        context: Context { target: colour, distractors: [colour; 2] },
        speaker: player.clone(),
        listener: player.clone(),
        clicked: number as usize % 2,
        clicked_at: 0,
        messages: Vec::new(),
    };
    for (rounds, step) in [(MOST_KEPT, 1), (MOST_KEPT + 2, 2), (3 * MOST_KEPT, 4)] {
        let mut gathering = Gathering::default();
        (0..rounds as u32).for_each(|number| gathering.add(None, round(number)));
        let Analysis { sample, estimates, .. } = gathering.finish(|_| {}).await;
        assert!(sample.iter().map(|round| round.number).eq((0..rounds as u32).step_by(step)));
        let success = estimates.get(Condition::Far, Measure::Success).unwrap();
        assert_eq!((success.value, success.count), (0.5, rounds));
    }
}
