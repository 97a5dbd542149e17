//! The model beside the game: it scores each description, and may hold a seat.

use deixis_engine::{game::Score, time::Time};
use deixis_model::{Belief, Conversation, Turn};
use deixis_words::Words;

use super::{Deal, Event, Game, Message, Reference, Round, model_player::ColourPlayer};
use crate::models::{Answer, ModelPlayer, Modelled, Models, Scored};

/// A description that still needs its score.
pub struct Unscored {
    round: usize,
    number: usize,
    deal: Deal,
    pub heard: Conversation,
}

impl Modelled for Reference {
    fn model_player(game: &Game, words: &Words) -> Option<Box<dyn ModelPlayer>> {
        Some(Box::new(ColourPlayer::new(words.clone(), game.record().settings.model)))
    }

    fn score(game: &Game, models: &dyn Models) -> Option<Answer<'static, Scored<Self>>> {
        let unscored = unscored(game)
            .filter(|_| super::knowledge(game.record(), models.repertoire()).is_some())?;
        let (model, hearing) = (models.version().into(), models.listen(unscored.heard.clone()));
        Some(Box::pin(async move {
            let belief = hearing.await?.belief;
            Some(Box::new(move |now| unscored.score(model, belief, now)) as Scored<Self>)
        }))
    }
}

/// The oldest description with no score, with the colours as the listener saw them and all that
/// both had written until then.
pub fn unscored(game: &Game) -> Option<Unscored> {
    if !game.record().settings.scoring {
        return None;
    }
    game.record().begun().find_map(|round| {
        let (number, _) =
            descriptions(round).find(|(_, said)| said.score.is_none() && !said.text.is_empty())?;
        let turn = |said: &Message| match said.seat == round.deal.speaker {
            true => Turn::speaker(&said.text),
            false => Turn::listener(&said.text),
        };
        let heard = Conversation {
            language: game.record().language.clone(),
            colours: round.deal.arrange(round.deal.viewer(), round.deal.stimulus.colours()?),
            turns: round.messages[..number].iter().map(turn).collect(),
        };
        Some(Unscored { round: round.number, number, deal: round.deal.clone(), heard })
    })
}

impl Unscored {
    /// `belief` answers [`Self::heard`], so it comes in the listener's order.
    pub fn score(self, model: String, belief: Belief, now: Time) -> Event {
        let Self { round, number, deal, .. } = self;
        let belief = Belief {
            probabilities: deal.gather(deal.viewer(), belief.probabilities),
            speaker_probabilities: deal.gather(deal.viewer(), belief.speaker_probabilities),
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
pub fn belief(round: &Round) -> Option<[f64; 3]> {
    round
        .messages
        .iter()
        .rev()
        .find_map(|message| Some(message.score.as_ref()?.belief.probabilities))
}

/// Whether the model's likeliest colour is the target. A tie is a miss, or being listed first would flatter it.
pub fn model_is_right(round: &Round) -> Option<bool> {
    let target = round.deal.stimulus.target();
    belief(round)
        .map(|belief| (0..3).all(|other| other == target || belief[target] > belief[other]))
}
