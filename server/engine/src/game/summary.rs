//! What one person's time in a game came to: all that a study needs to know of it.

use std::collections::HashMap;

use deixis_protocol::PlayerKind;
use serde::{Deserialize, Serialize};

use super::{Cause, Ending, GameId, Record, Round, Task, Tenure, WHOLE_WIN};
use crate::player::{Player, Pseudonym};

/// The papers' rule: a game in which one identical message was sent this often.
const SPAM: usize = 25;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameSummary {
    pub game: GameId,
    #[serde(rename = "parting")]
    pub ending: SeatEnding,
    /// Rounds played to their end, and those won: by their own response, if they gave one.
    pub rounds: usize,
    pub won: usize,
    /// The part of one more win that the speaker of a group has, out of [`WHOLE_WIN`].
    #[serde(default, skip_serializing_if = "is_zero")]
    pub part_won: usize,
    pub partners: Vec<PlayerKind>,
    /// They are out of it, and their group plays on.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub plays_on: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SeatEnding {
    Finished,
    PartnerLost,
    Lost(Cause),
    /// They reported their partner.
    Reporting,
    Stopped,
}

/// A reason to look at somebody's data. None of them rejects anybody.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Flag {
    Spam,
    Confused,
    NotNative,
    Pasted,
    LostFocus,
    ChanceLevel,
    FailedCatch,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

/// A summary, and the flags that its player raised.
pub type Played = (GameSummary, Vec<Flag>);

impl<T: Task> Record<T> {
    /// `None` while the person is still playing.
    pub fn summary(&self, person: &Pseudonym) -> Option<Played> {
        let player = Player::Person(person.clone());
        let seat = self.seats().find(|seat| self.tenures[seat.0][0].player == player)?;
        let ending = match (self.tenures[seat.0].get(1), self.ending) {
            (Some(successor), _) => SeatEnding::Lost(successor.cause?),
            (None, None) => return None,
            (None, Some((Ending::Finished, _))) => SeatEnding::Finished,
            (None, Some((Ending::Stopped { .. }, _))) => SeatEnding::Stopped,
            (None, Some((Ending::Lost { seat: lost, cause }, _))) if lost == seat => {
                SeatEnding::Lost(cause)
            }
            (None, Some((Ending::Lost { cause: Cause::Reported, .. }, _))) => SeatEnding::Reporting,
            // A stand-in starts with the next round, and here there was none.
            (None, Some(_))
                if T::timing(&self.settings).stand_in && self.reached() == self.length() =>
            {
                SeatEnding::Finished
            }
            (None, Some((Ending::Lost { .. }, _))) => SeatEnding::PartnerLost,
        };
        let ending = if ending == SeatEnding::Lost(Cause::Reporting) {
            SeatEnding::Reporting
        } else {
            ending
        };
        let played = self.begun().filter(|round| *self.holder_in(seat, round.number) == player);
        // A round that they left a group in is the group's, not theirs.
        let left_at = self.tenures[seat.0].get(1).filter(|next| next.player == Player::Nobody);
        let stayed_for = |round: &&Round<T>| {
            let was_over = |left: &Tenure| {
                round.responses.iter().all(|response| response.made_at <= left.started_at)
            };
            T::takes_part(&round.deal, seat)
                && (round.response(seat).is_some() || left_at.is_none_or(was_over))
        };
        let answered: Vec<_> =
            played.clone().filter(|round| round.is_over()).filter(stayed_for).collect();
        let winnings: usize = answered.iter().map(|round| round.winnings(seat)).sum();
        let partners = self.seats().filter(|&other| other != seat);
        let summary = GameSummary {
            game: self.id.clone(),
            ending,
            rounds: answered.len(),
            won: winnings / WHOLE_WIN,
            part_won: winnings % WHOLE_WIN,
            plays_on: left_at.is_some(),
            partners: partners
                .flat_map(|other| &self.tenures[other.0])
                .filter_map(|tenure| tenure.player.kind())
                .collect(),
        };
        let own_messages =
            played.clone().flat_map(|round| &round.messages).filter(|message| message.seat == seat);
        let own_responses = played.filter_map(|round| round.response(seat));
        let traces: Vec<_> = own_messages
            .clone()
            .map(|message| message.trace)
            .chain(own_responses.map(|response| response.trace))
            .flatten()
            .collect();
        let spam = spam(self.texts_by_people());
        let flags = [
            (
                Flag::Spam,
                own_messages.into_iter().any(|message| spam.contains(&message.text.as_str())),
            ),
            (Flag::Pasted, traces.iter().any(|trace| trace.pasted)),
            (Flag::LostFocus, traces.iter().any(|trace| trace.lost_focus)),
        ];
        let raised = flags.into_iter().filter_map(|(flag, raised)| raised.then_some(flag));
        Some((summary, raised.chain(T::flag(&answered, seat)).collect()))
    }

    pub fn is_spam(&self) -> bool {
        !spam(self.texts_by_people()).is_empty()
    }

    fn texts_by_people(&self) -> impl Iterator<Item = &str> {
        let messages = self
            .begun()
            .flat_map(|round| round.messages.iter().map(|message| (round.number, message)));
        let by_people =
            messages.filter(|(number, message)| self.holder_in(message.seat, *number).is_person());
        let texts = by_people.map(|(_, message)| message.text.as_str());
        texts.filter(|text| !text.is_empty() && !T::is_set_reply(&self.settings, text))
    }
}

/// The texts that a game repeats too often.
fn spam<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut counts = HashMap::<_, usize>::new();
    texts.for_each(|text| *counts.entry(text).or_default() += 1);
    counts.into_iter().filter_map(|(text, count)| (count >= SPAM).then_some(text)).collect()
}

#[cfg(test)]
mod tests {
    use std::iter::repeat_n;

    use super::*;

    #[test]
    fn spam_is_one_message_twenty_five_times_and_not_twenty_five_repeats_in_all() {
        assert_eq!(spam(repeat_n("a", 25).chain(repeat_n("b", 24))), ["a"]);
        assert!(spam(repeat_n("a", 24).chain(repeat_n("b", 24))).is_empty());
    }
}
