//! Saying and clicking.

use deixis_engine::{
    game::{Response, Seat},
    time::Time,
};
use deixis_protocol::{Place, Refusal, Role, Trace, tidy_message};

use super::{Choice, Event, Game, Message, descriptions};

/// For each player. The longest exchanges in the published corpora are a tenth of this.
const MAX_MESSAGES_A_ROUND: usize = 200;
/// Over fewer rounds, good play cannot be told from guessing.
const FEWEST_ROUNDS_TO_JUDGE: usize = 10;

pub(super) fn say(
    game: &Game,
    seat: Seat,
    action_id: String,
    text: &str,
    trace: Option<Trace>,
    now: Time,
) -> Result<Event, Refusal> {
    let round = game.round().number;
    let text = tidy_message(text)?;
    let messages = &game.round().messages;
    if messages.iter().filter(|message| message.seat == seat).count() >= MAX_MESSAGES_A_ROUND {
        return Err(Refusal::TooMany);
    }
    let after_click = game.round().is_over();
    let message = Message { seat, action_id, text, after_click, sent_at: now, trace, score: None };
    Ok(Event::Said { round, number: messages.len() + 1, message })
}

pub(super) fn click(
    game: &Game,
    seat: Seat,
    action_id: String,
    place: Place,
    trace: Option<Trace>,
    now: Time,
) -> Result<Event, Refusal> {
    let round = game.round().number;
    let clicked = game.round().deal.places[seat.0]
        .iter()
        .position(|&at| at == place)
        .ok_or(Refusal::Malformed)?;
    if game.round().deal.role(seat) != Role::Listener {
        Err(Refusal::NotListener)
    } else if game.round().is_over() {
        Err(Refusal::AlreadyClicked)
    } else if descriptions(game.round()).next().is_none() {
        Err(Refusal::NotDescribed)
    } else {
        let response =
            Response { seat, action_id, choice: Choice { clicked }, made_at: now, trace };
        Ok(Event::Responded { round, response })
    }
}

/// Whether guessing among three would do at least this well more than one time in twenty.
pub fn is_chance_level(won: usize, rounds: usize) -> bool {
    let mut chance = (2.0_f64 / 3.0).powi(rounds as i32);
    let mut fewer = 0.0;
    for wins in 0..won {
        fewer += chance;
        chance *= (rounds - wins) as f64 / (2 * (wins + 1)) as f64;
    }
    rounds >= FEWEST_ROUNDS_TO_JUDGE && 1.0 - fewer > 0.05
}

#[test]
fn chance_level_is_a_one_sided_binomial_test() {
    assert_eq!(
        [(22, 50), (23, 50), (6, 10), (7, 10), (0, 9)].map(|(won, of)| is_chance_level(won, of)),
        [true, false, true, false, false]
    );
}
