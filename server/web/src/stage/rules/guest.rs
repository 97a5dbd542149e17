//! What a guest can do. Each move is safe to send again, if it names its round's `id`.

use deixis_protocol::{Place, Refusal, tidy_message};
use serde::{Deserialize, Serialize};

use super::{Guest, Objection, Round, Stage};

pub const MOST_GUESTS: usize = 200;
pub const LONGEST_NAME: usize = 20;
const MOST_MESSAGES: usize = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum GuestMove {
    Join {
        text: String,
    },
    Vote {
        round: usize,
        place: Place,
        round_id: Option<usize>,
    },
    Volunteer {
        wants: bool,
    },
    Say {
        text: String,
        round_id: Option<usize>,
        /// How many messages the speaker's screen showed. The same text after those is a repeat.
        after: Option<usize>,
    },
}

impl Stage {
    pub fn guest_moves(&mut self, browser: &str, action: GuestMove) -> Result<(), Objection> {
        let number = self.guests.iter().position(|guest| guest.browser == browser);
        match (action, number) {
            (_, Some(number)) if self.guests[number].removed => Err("stage-removed"),
            (GuestMove::Join { text }, _) => self.join(browser, number, &text),
            (_, None) => Err("stage-join-first"),
            (GuestMove::Volunteer { wants }, Some(number)) => {
                if wants && !self.guests[number].volunteers {
                    self.queue_up(number);
                }
                self.guests[number].volunteers = wants;
                Ok(())
            }
            (GuestMove::Vote { round, place, round_id }, Some(number)) => {
                let is_meant =
                    |it: &Round| it.number == round && round_id.is_none_or(|id| id == it.id);
                self.vote(number, place, is_meant)
            }
            (GuestMove::Say { text, round_id, after }, Some(number)) => {
                self.say(number, &text, round_id, after)
            }
        }
    }

    fn join(&mut self, browser: &str, number: Option<usize>, name: &str) -> Result<(), Objection> {
        let name = tidy_message(name)
            .ok()
            .filter(|name| name.chars().count() <= LONGEST_NAME)
            .ok_or("stage-bad-name")?;
        if let Some(number) = number {
            return (self.guests[number].name == name).then_some(()).ok_or("stage-already-in");
        }
        if self.present().count() >= MOST_GUESTS {
            return Err("stage-full");
        }
        // A removed guest's name stays taken, since the removal can be undone.
        if self.guests.iter().any(|guest| guest.name.to_lowercase() == name.to_lowercase()) {
            return Err("stage-name-taken");
        }
        self.guests.push(Guest { browser: browser.into(), name, ..Guest::default() });
        Ok(())
    }

    fn vote(
        &mut self,
        number: usize,
        place: Place,
        is_meant: impl Fn(&Round) -> bool,
    ) -> Result<(), Objection> {
        let round = self.round.as_ref().ok_or("stage-no-round")?;
        if is_meant(round) && self.guests[number].vote == Some(place) {
            return Ok(());
        }
        let objections = [
            (self.finished, "stage-over"),
            (!is_meant(round) || round.revealed, "stage-too-late"),
            (round.speaker == Some(number), "stage-speaker-votes"),
            (self.said(round).is_empty(), "stage-not-described"),
            (place >= round.referents.size(), "stage-no-such-place"),
            (round.bound.contains(&number), "stage-vote-stands"),
        ];
        first_of(objections)?;
        self.guests[number].vote = Some(place);
        Ok(())
    }

    fn say(
        &mut self,
        number: usize,
        text: &str,
        round_id: Option<usize>,
        after: Option<usize>,
    ) -> Result<(), Objection> {
        let round = self.round.as_mut().ok_or("stage-no-round")?;
        first_of([
            (round_id.is_some_and(|id| id != round.id), "unsent-message"),
            (round.speaker != Some(number), "stage-not-speaker"),
        ])?;
        let text = tidy_message(text).map_err(Refusal::key)?;
        if after.and_then(|after| round.messages.get(after..)).is_some_and(|it| it.contains(&text))
        {
            return Ok(());
        }
        first_of([
            (self.finished, "stage-over"),
            (round.revealed, "unsent-message"),
            (round.messages.len() >= MOST_MESSAGES, Refusal::TooMany.key()),
        ])?;
        round.messages.push(text);
        round.belief = None;
        Ok(())
    }
}

/// The first objection that holds.
pub(super) fn first_of<const N: usize>(all: [(bool, Objection); N]) -> Result<(), Objection> {
    all.into_iter().find(|(holds, _)| *holds).map_or(Ok(()), |(_, objection)| Err(objection))
}
