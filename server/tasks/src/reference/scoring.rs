//! The model beside the game: it scores each description, and may hold a seat.

use deixis_engine::{
    game::{Score, Seat},
    study::ChatSeats,
    time::Time,
};
use deixis_model::{Conversation, Turn, pictures::Scene};
use deixis_words::Words;
use serde::{Deserialize, Serialize};

use super::{
    Deal, Event, ExampleSource, Game, Message, Record, Reference, Round,
    memory::{recalled, turn},
    model_player::{BuiltInPlayer, chat},
};
use crate::{
    chat::Asker,
    models::{Answer, ModelPlayer, Modelled, Models, Scored},
};

/// How likely each referent is to be the target, in the stimulus's order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Belief {
    pub probabilities: Vec<f64>,
    /// By Bayes' rule on the speaker alone, which only the colour model has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speaker_probabilities: Option<[f64; 3]>,
}

/// A description of a colour that still needs its score.
pub struct Unscored {
    round: usize,
    number: usize,
    deal: Deal,
    pub heard: Conversation,
}

impl Modelled for Reference {
    fn model_player(game: &Game, words: &Words) -> Option<Box<dyn ModelPlayer>> {
        Some(Box::new(BuiltInPlayer::new(words.clone(), game)))
    }

    fn model_version<'a>(record: &Record, models: &'a dyn Models) -> &'a str {
        match record.settings.examples {
            Some(_) => models.picture_version(),
            None => models.version(),
        }
    }

    fn equip(record: &mut Record, instructions: &str, seats: Option<&ChatSeats>) {
        chat::equip(record, instructions, seats)
    }

    fn instructions(record: &Record) -> Option<String> {
        chat::instructions(record)
    }

    fn chat_player(
        game: &Game,
        seat: Seat,
        words: &Words,
        asker: Box<dyn Asker>,
    ) -> Option<Box<dyn ModelPlayer>> {
        Some(Box::new(chat::ChatPlayer::new(game, seat, words, asker)?))
    }

    fn score(game: &Game, models: &dyn Models) -> Option<Answer<'static, Scored<Self>>> {
        if let Some(examples) = &game.record().settings.examples {
            return score_picture(game.record(), examples, models);
        }
        let unscored = unscored(game)
            .filter(|_| super::knowledge(game.record(), models.repertoire()).is_some())?;
        let (model, hearing) = (models.version().into(), models.listen(unscored.heard.clone()));
        Some(Box::pin(async move {
            let belief = hearing.await?.belief;
            Some(Box::new(move |now| unscored.score(model, belief, now)) as Scored<Self>)
        }))
    }
}

/// The oldest description with no score: its round, its number, and all that was written until then.
fn oldest(record: &Record) -> Option<(&Round, usize, Vec<Turn>)> {
    if !record.settings.scoring {
        return None;
    }
    record.begun().find_map(|round| {
        let (number, _) =
            descriptions(round).find(|(_, said)| said.score.is_none() && !said.text.is_empty())?;
        let turns = round.messages[..number].iter().map(|said| turn(round, said));
        Some((round, number, turns.collect()))
    })
}

/// With the colours as the listener saw them.
pub fn unscored(game: &Game) -> Option<Unscored> {
    let (Round { deal, number: round, .. }, number, turns) = oldest(game.record())?;
    let colours = deal.arrange(deal.viewer(), deal.stimulus.colours()?);
    let heard = Conversation { language: game.record().language.clone(), colours, turns };
    Some(Unscored { round: *round, number, deal: deal.clone(), heard })
}

/// The score knows of earlier rounds what the listener does, so it is what the model would do in that seat.
fn score_picture(
    record: &Record,
    examples: &ExampleSource,
    models: &dyn Models,
) -> Option<Answer<'static, Scored<Reference>>> {
    let (&Round { ref deal, number: round, .. }, number, turns) = oldest(record)?;
    let (language, pictures) = (record.language.clone(), deal.stimulus.referents());
    let earlier = recalled(record, deal.viewer(), round - 1);
    let hearing = models.listen_to_pictures(Scene { language, pictures, turns, earlier }, examples);
    let model = models.picture_version().into();
    Some(Box::pin(async move {
        let belief =
            Belief { probabilities: hearing.await?.probabilities, speaker_probabilities: None };
        let scored = move |scored_at| Event::Scored {
            round,
            number,
            score: Score { model, belief, scored_at },
        };
        Some(Box::new(scored) as Scored<Reference>)
    }))
}

impl Unscored {
    /// `belief` answers [`Self::heard`], so it comes in the listener's order.
    pub fn score(self, model: String, belief: deixis_model::Belief, now: Time) -> Event {
        let Self { round, number, deal, .. } = self;
        let belief = Belief {
            probabilities: deal.gather(deal.viewer(), belief.probabilities).into(),
            speaker_probabilities: Some(deal.gather(deal.viewer(), belief.speaker_probabilities)),
        };
        Event::Scored { round, number, score: Score { model, belief, scored_at: now } }
    }
}

/// The speaker's messages before the click, with their numbers. Only these are scored.
pub fn descriptions(round: &Round) -> impl Iterator<Item = (usize, &Message)> {
    (1..)
        .zip(&round.messages)
        .filter(|(_, message)| message.seat == round.deal.speaker && !message.after_click)
}

/// The model's latest belief, in the order of the referents.
pub fn belief(round: &Round) -> Option<&[f64]> {
    let mut scores = round.messages.iter().filter_map(|message| message.score.as_ref());
    scores.next_back().map(|score| &score.belief.probabilities[..])
}

/// Whether the model's likeliest referent is the target. A tie is a miss, or being listed first would flatter it.
pub fn model_is_right(round: &Round) -> Option<bool> {
    let (target, belief) = (round.deal.stimulus.target(), belief(round)?);
    Some((0..belief.len()).all(|other| other == target || belief[target] > belief[other]))
}
