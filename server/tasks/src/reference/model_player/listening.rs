//! What the model does as listener with what it has heard: it clicks, asks, or warns of a guess.

use deixis_model::{Act, Hearing, pictures};
use deixis_protocol::Place;

/// Below this belief in its likeliest referent, a click is a guess.
const SURE: f64 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    Click(Place),
    /// Asks which of two colours is meant.
    Offer([Place; 2]),
    /// Sends this entry of the translation.
    Say(&'static str),
}

/// What the chat rule, the clock and its earlier messages leave it free to send.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leave {
    pub to_ask: bool,
    pub to_warn: bool,
}

/// `can_offer` says whether it could name two colours, and follow the answer.
pub fn next_move(hearing: &Hearing, leave: Leave, can_offer: bool) -> Move {
    let shares = hearing.belief.probabilities;
    let mut places = [0, 1, 2];
    places.sort_by(|&a, &b| shares[b].total_cmp(&shares[a]));
    let is_sure = hearing.described && shares[places[0]] >= SURE;
    match hearing.act {
        Some(Act::Wait) if leave.to_ask => Move::Say("model-waiting"),
        _ if is_sure => Move::Click(places[0]),
        _ if !leave.to_ask && leave.to_warn => Move::Say(GUESSING),
        _ if !leave.to_ask => Move::Click(places[0]),
        Some(Act::Place) => Move::Say("model-places"),
        _ if !hearing.described => Move::Say("model-undescribed"),
        // In the order of the screen, so that the question does not show which it leans to.
        _ if can_offer => Move::Offer([places[0].min(places[1]), places[0].max(places[1])]),
        _ => Move::Say("model-unsure"),
    }
}

/// It asks for words that it has never heard even if only one picture is left, since it learns from the answer.
pub fn next_among_pictures(hearing: &pictures::Hearing, leave: Leave) -> Move {
    let shares = &hearing.probabilities;
    let likeliest = (0..shares.len()).max_by(|&a, &b| shares[a].total_cmp(&shares[b])).unwrap_or(0);
    let is_sure = shares[likeliest] >= SURE;
    match leave {
        _ if is_sure && (hearing.is_familiar || shares.len() == 1) => Move::Click(likeliest),
        Leave { to_ask: true, .. } => Move::Say("model-unsure"),
        Leave { to_warn: true, .. } if !is_sure => Move::Say(GUESSING),
        _ => Move::Click(likeliest),
    }
}

pub const GUESSING: &str = "model-guessing";
