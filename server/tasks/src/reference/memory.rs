//! What a seat has been shown of a game's earlier rounds, for a model that was not there to see them.

use deixis_engine::game::Seat;
use deixis_model::{Turn, pictures::Earlier};

use super::{Message, Record, Round};

/// Of the rounds up to number `last`, those that are over and whose target the seat was shown.
pub fn recalled(record: &Record, seat: Seat, last: usize) -> Vec<Earlier> {
    let (feedback, own_feedback) = (record.settings.feedback, record.settings.own_feedback);
    let recall = |round: &Round| {
        let speaks = round.deal.speaker == seat;
        let is_right = round.response(seat).is_some_and(|own| round.is_right(own));
        let said = round.messages.iter().filter(|message| !message.after_click);
        let turns = said.map(|message| turn(round, message)).collect();
        // Its own miss as listener is no fault in the partner's words.
        let correct = (speaks && feedback).then(|| round.is_won());
        (speaks || (feedback && (is_right || !own_feedback)))
            .then(|| Earlier::new(round.deal.stimulus.target_name(), turns, correct))
    };
    let rounds = record.begun().take_while(|round| round.number <= last);
    rounds.filter(|round| round.is_over()).filter_map(recall).collect()
}

pub fn turn(round: &Round, message: &Message) -> Turn {
    match message.seat == round.deal.speaker {
        true => Turn::speaker(&message.text),
        false => Turn::listener(&message.text),
    }
}
