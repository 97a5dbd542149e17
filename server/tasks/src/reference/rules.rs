//! Saying and clicking.

use deixis_engine::{
    game::{Response, Seat},
    time::Time,
};
use deixis_protocol::{Action, ChatRule, Place, Refusal, Role, Trace, tidy_message};

use super::{Choice, Event, Game, Message, Round, descriptions};

/// For each player. The longest exchanges in the published corpora are a tenth of this.
pub const MAX_MESSAGES_A_ROUND: usize = 200;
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
    let (rule, sent) = rule_and_sent(game, seat);
    let is_unlisted = matches!(rule, ChatRule::Replies(_)) && !offers(rule, &text);
    let has_named = game.round().deal.listener().is_none() && sent > 0;
    if !rule.allows_more(sent) || is_unlisted || has_named {
        return Err(Refusal::NotAllowed);
    } else if sent >= MAX_MESSAGES_A_ROUND {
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
    } else if game.round().is_over() || game.round().response(seat).is_some() {
        Err(Refusal::AlreadyClicked)
    } else if descriptions(game.round()).next().is_none() {
        Err(Refusal::NotDescribed)
    } else {
        let response =
            Response { seat, action_id, choice: Choice::of(clicked), made_at: now, trace };
        Ok(Event::Responded { round, response })
    }
}

pub(super) fn may_type(game: &Game, seat: Seat) -> bool {
    let (rule, sent) = rule_and_sent(game, seat);
    rule.allows_more(sent) && !matches!(rule, ChatRule::Replies(_))
}

fn rule_and_sent(game: &Game, seat: Seat) -> (&ChatRule, usize) {
    let sent = game.round().messages.iter().filter(|message| message.seat == seat).count();
    (game.record().settings.chat.of(game.round().deal.role(seat)), sent)
}

/// Whether `text` is one of a rule's set replies.
pub(super) fn offers(rule: &ChatRule, text: &str) -> bool {
    matches!(rule, ChatRule::Replies(replies) if replies.iter().any(|reply| reply == text))
}

/// The next line of the list's description.
pub(super) fn recorded(round: &Round) -> Option<Action> {
    let said = descriptions(round).count();
    let text = round.deal.labels.as_ref()?.description.lines().nth(said)?.into();
    let id = format!("recording-{}-{said}", round.number);
    Some(Action::Say { id, round: round.number, text, trace: None })
}

/// Whether guessing among so many referents in each round would win as often more than one time in twenty.
pub fn is_chance_level(won: usize, sizes: &[usize]) -> bool {
    // The chance of each count of wins that is below `won`.
    let mut fewer: Vec<_> = (0..won).map(|wins| f64::from(wins == 0)).collect();
    for hit in sizes.iter().map(|&size| 1.0 / size as f64) {
        let mut one_less = 0.0;
        for chance in &mut fewer {
            (*chance, one_less) = (*chance * (1.0 - hit) + one_less * hit, *chance);
        }
    }
    sizes.len() >= FEWEST_ROUNDS_TO_JUDGE && 1.0 - fewer.iter().sum::<f64>() > 0.05
}

#[test]
fn chance_level_is_a_one_sided_test_against_guessing() {
    let among = |size, (won, of)| is_chance_level(won, &vec![size; of]);
    assert_eq!(
        [(22, 50), (23, 50), (6, 10), (7, 10), (0, 9)].map(|game| among(3, game)),
        [true, false, true, false, false]
    );
    assert_eq!([(10, 72), (11, 72)].map(|game| among(12, game)), [true, false]);
}
