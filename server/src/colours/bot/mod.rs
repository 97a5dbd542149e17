//! The model as a player. It sees its seat's frames and sends the actions that a browser sends.

mod intent;

use std::time::Duration;

use deixis_model::{Cue, Heard};
use deixis_protocol::{Action, Place, Refusal, ServerFrame};
use deixis_words::Words;
use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};

use crate::{
    clock::{self, Millis, SECOND, Time, Watch},
    colours::{Manner, Pace},
    inference::{Failed, Hearing, Inference},
    link::{Delivery, Inbox, Link},
    player::Player,
    room::{Room, Seated},
};
use intent::{Intent, Table};

/// Below this belief in its likeliest colour, the model asks before it clicks.
const SURE: f64 = 0.6;
const RETRY: Millis = 2 * SECOND;
const TYPING_EVERY: Duration = Duration::from_secs(2);

pub struct Bot {
    pub inference: Inference,
    /// In the game's language.
    pub words: Words,
    pub manner: Manner,
}

impl Bot {
    /// Plays until the game is over, retaking its seat if its link is cut.
    pub async fn play(self, room: Room) {
        loop {
            let (link, inbox) = Link::new();
            let Some(seated) =
                room.join(Player::Model(self.inference.version().into()), link).await
            else {
                return;
            };
            tokio::select! {
                () = seated.room_closed() => return,
                finished = self.sit(&seated, inbox) => if finished { return },
            }
        }
    }

    /// Returns whether there is nothing left to play.
    async fn sit(&self, seated: &Seated, mut inbox: Inbox) -> bool {
        let mut table: Option<Table> = None;
        // Set while an action is unanswered, or after a failure.
        let (mut hold_until, mut watch): (Time, _) = (0, Watch::start());
        loop {
            let (_, skipped) = watch.read();
            hold_until += skipped;
            table.iter_mut().for_each(|table| table.excuse(skipped));
            let next = table.as_ref().and_then(|table| table.intent(self.manner.pace));
            let due = next.map(|(_, due)| due.max(hold_until));
            tokio::select! {
                biased;
                delivery = inbox.next() => {
                    let Some(Delivery::Frame(frame)) = delivery else { return false };
                    match *frame {
                        ServerFrame::Seated { view, chat, .. } => table = Some(Table::new(view, chat, clock::now())),
                        ServerFrame::Closed { .. } => return true,
                        ServerFrame::Ack { .. } | ServerFrame::Refused { reason: Refusal::WrongRound, .. } => hold_until = 0,
                        frame => table.iter_mut().for_each(|table| table.see(&frame, clock::now())),
                    }
                }
                () = clock::sleep_until(due) => {
                    if let (Some(table), Some((intent, _))) = (&table, next) {
                        if let Ok(action) = self.choose(table, intent).await {
                            self.perform(seated, action).await;
                        }
                        hold_until = clock::now() + RETRY;
                    }
                }
            }
            if table.as_ref().is_some_and(|table| table.view.summary.is_some()) {
                return true;
            }
        }
    }

    async fn choose(&self, table: &Table, intent: Intent) -> Result<Action, Failed> {
        let (language, colours, round) =
            (self.words.language().clone(), table.view.colors, table.view.round);
        // The same id for the same move, so that a retry cannot double it.
        let id = format!("model-{round}-{}", table.own_lines().count());
        let say = |text| Action::Say { id: id.clone(), round, text, trace: None };
        match intent {
            Intent::Describe { target } => {
                let said: Vec<_> = table.descriptions().collect();
                let mut rng = ChaCha8Rng::seed_from_u64(self.manner.seed);
                rng.set_stream((round << 16 | said.len()) as u64);
                let cue = Cue {
                    language,
                    colours,
                    target,
                    style: self.manner.style,
                    said,
                    seed: rng.next_u64(),
                };
                self.inference.speak(cue).await.map(say)
            }
            Intent::Guess { may_ask } => {
                let heard = Heard { language, colours, messages: table.descriptions().collect() };
                let Hearing { belief, described } = self.inference.listen(heard).await?;
                let (place, share) = likeliest(belief.probabilities);
                Ok(match (may_ask, described) {
                    (true, false) => say(self.words.get("model-undescribed")),
                    (true, true) if share < SURE => say(self.words.get("model-unsure")),
                    _ => Action::Click { id: id.clone(), round, place, trace: None },
                })
            }
        }
    }

    async fn perform(&self, seated: &Seated, action: Action) {
        if let (Action::Say { text, .. }, Pace::Human) = (&action, self.manner.pace) {
            let mut left = typing_time(text);
            while !left.is_zero() {
                seated.act(Action::Typing).await;
                tokio::time::sleep(left.min(TYPING_EVERY)).await;
                left = left.saturating_sub(TYPING_EVERY);
            }
        }
        seated.act(action).await;
    }
}

fn likeliest(shares: [f64; 3]) -> (Place, f64) {
    shares.into_iter().enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).expect("there are three")
}

/// Counts bytes, as a Chinese character takes about three keystrokes.
fn typing_time(text: &str) -> Duration {
    Duration::from_millis(400 + 110 * text.len() as u64).min(Duration::from_secs(5))
}
