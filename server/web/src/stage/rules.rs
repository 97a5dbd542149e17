//! A room against the model. Pure, like the game's rules.

use deixis_model::{Colour, Condition, Context, Language, Thresholds};
use deixis_protocol::{Place, Refusal, tidy_message};
use rand::Rng;
use serde::{Deserialize, Serialize};

pub const MOST_GUESTS: usize = 200;
pub const LONGEST_NAME: usize = 20;
const MOST_MESSAGES: usize = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stage {
    pub language: Language,
    /// A guest's number is their position here, so removed ones stay.
    pub guests: Vec<Guest>,
    pub round: Option<Round>,
    /// Rounds won by the room, and by the model.
    pub score: [usize; 2],
    pub finished: bool,
    /// It plays in the built-in model's place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chat_model: Option<String>,
    /// There was one, and it failed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub gave_way: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Guest {
    /// The digest of their token.
    pub browser: String,
    pub name: String,
    pub removed: bool,
    pub volunteers: bool,
    pub vote: Option<Place>,
    pub wins: usize,
}

/// Everybody sees the colours in one order, since they share the projector.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Round {
    pub number: usize,
    pub colours: [Colour; 3],
    pub target: Place,
    /// A guest's number; with none, the model speaks.
    pub speaker: Option<usize>,
    pub messages: Vec<String>,
    pub belief: Option<[f64; 3]>,
    pub revealed: bool,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum GuestMove {
    Join { text: String },
    Vote { round: usize, place: Place },
    Volunteer { wants: bool },
    Say { text: String },
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum PresenterMove {
    /// Naming the round keeps a double click from skipping one.
    Begin {
        round: usize,
        speaker: Option<usize>,
    },
    Reveal,
    Remove {
        guest: usize,
    },
    Finish,
}

/// The key of the message that says why nothing changed.
pub type Objection = &'static str;

const NOT_NOW: Objection = "stage-not-now";

impl Stage {
    pub fn new(language: Language) -> Self {
        Self {
            language,
            guests: Vec::new(),
            round: None,
            score: [0; 2],
            finished: false,
            chat_model: None,
            gave_way: false,
        }
    }

    /// The show goes on with the built-in model. A round that it cannot describe is left for the next.
    pub fn give_way(&mut self, built_in_speaks: bool) {
        (self.chat_model, self.gave_way) = (None, true);
        if let Some(round) = self.round.as_mut().filter(|round| round.messages.is_empty()) {
            round.belief = (!built_in_speaks).then(Default::default);
        }
    }

    pub fn present(&self) -> impl Iterator<Item = (usize, &Guest)> {
        self.guests.iter().enumerate().filter(|(_, guest)| !guest.removed)
    }

    pub fn votes(&self) -> [usize; 3] {
        [0, 1, 2].map(|place| self.present().filter(|(_, guest)| guest.vote == Some(place)).count())
    }

    pub fn guest_moves(&mut self, browser: &str, action: GuestMove) -> Result<(), Objection> {
        let number = self.guests.iter().position(|guest| guest.browser == browser);
        let open = self.round.as_mut().filter(|round| !round.revealed);
        match (action, number, open) {
            _ if self.finished || number.is_some_and(|number| self.guests[number].removed) => {
                return Err(NOT_NOW);
            }
            (GuestMove::Join { text }, None, _) => self.join(browser, &text)?,
            (GuestMove::Volunteer { wants }, Some(number), _) => {
                self.guests[number].volunteers = wants
            }
            (GuestMove::Vote { round, place: place @ 0..3 }, Some(number), Some(open))
                if open.number == round
                    && !open.messages.is_empty()
                    && open.speaker != Some(number) =>
            {
                self.guests[number].vote = Some(place)
            }
            (GuestMove::Say { text }, Some(number), Some(open)) if open.speaker == Some(number) => {
                if open.messages.len() == MOST_MESSAGES {
                    return Err(Refusal::TooMany.key());
                }
                open.messages.push(tidy_message(&text).map_err(Refusal::key)?);
                open.belief = None;
            }
            _ => return Err(NOT_NOW),
        }
        Ok(())
    }

    pub fn presenter_moves(
        &mut self,
        action: PresenterMove,
        rng: &mut impl Rng,
    ) -> Result<(), Objection> {
        let is_here = |number: usize| self.guests.get(number).is_some_and(|guest| !guest.removed);
        let next = self.round.as_ref().map_or(1, |round| round.number + 1);
        match action {
            PresenterMove::Begin { round, speaker }
                if round == next && speaker.is_none_or(is_here) =>
            {
                self.begin(round, speaker, rng)
            }
            PresenterMove::Begin { .. } => return Err(NOT_NOW),
            PresenterMove::Reveal => self.reveal()?,
            PresenterMove::Remove { guest } => {
                let removed = self.guests.get_mut(guest).ok_or(NOT_NOW)?;
                *removed =
                    Guest { browser: removed.browser.clone(), removed: true, ..Guest::default() };
                // Whatever got them removed should leave the projector too.
                self.round
                    .iter_mut()
                    .filter(|round| round.speaker == Some(guest))
                    .for_each(|round| round.messages.clear());
            }
            PresenterMove::Finish => self.finished = true,
        }
        Ok(())
    }

    fn join(&mut self, browser: &str, name: &str) -> Result<(), Objection> {
        let name = tidy_message(name)
            .ok()
            .filter(|name| name.chars().count() <= LONGEST_NAME)
            .ok_or("stage-bad-name")?;
        if self.present().count() >= MOST_GUESTS {
            return Err("stage-full");
        }
        if self.present().any(|(_, guest)| guest.name.to_lowercase() == name.to_lowercase()) {
            return Err("stage-name-taken");
        }
        self.guests.push(Guest { browser: browser.into(), name, ..Guest::default() });
        Ok(())
    }

    /// The conditions take turns, from easy to hard.
    fn begin(&mut self, number: usize, speaker: Option<usize>, rng: &mut impl Rng) {
        let context = Context::draw(Condition::ALL[(number - 1) % 3], Thresholds::default(), rng)
            .expect("the published thresholds can be met");
        let (colours, target) = context.shuffled(rng);
        self.guests.iter_mut().for_each(|guest| guest.vote = None);
        speaker.into_iter().for_each(|guest| self.guests[guest].volunteers = false);
        self.round = Some(Round {
            number,
            colours,
            target,
            speaker,
            messages: Vec::new(),
            belief: None,
            revealed: false,
        });
        self.finished = false;
    }

    /// The room wins a round when the target has more votes than either other colour.
    fn reveal(&mut self) -> Result<(), Objection> {
        let votes = self.votes().map(|votes| votes as f64);
        let round = self
            .round
            .as_mut()
            .filter(|round| !round.revealed && !round.messages.is_empty())
            // A chat model may still be thinking.
            .filter(|round| round.belief.is_some())
            .ok_or(NOT_NOW)?;
        round.revealed = true;
        for (score, shares) in self.score.iter_mut().zip([votes, round.belief.unwrap_or_default()])
        {
            *score += usize::from(
                (0..3).all(|place| place == round.target || shares[place] < shares[round.target]),
            );
        }
        self.guests
            .iter_mut()
            .filter(|guest| guest.vote == Some(round.target))
            .for_each(|guest| guest.wins += 1);
        Ok(())
    }
}
