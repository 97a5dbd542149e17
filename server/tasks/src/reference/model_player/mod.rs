//! The model as speaker or listener.

mod intent;
mod listening;

use std::time::Duration;

use deixis_engine::time::{Millis, Time};
use deixis_model::{Colour, Conversation, Cue, Prompt, Style};
use deixis_protocol::{Action, ChatRule, Place, ServerFrame};
use deixis_words::Words;
use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};

use super::{ModelSettings, Pace};
use crate::models::{Answer, ModelPlayer, Models};
use intent::{Intent, Table};
use listening::{GUESSING, Leave, Move, next_move};

pub struct ColourPlayer {
    /// In the game's language.
    words: Words,
    settings: ModelSettings,
    /// Absent until it is seated.
    table: Option<Table>,
}

impl ModelPlayer for ColourPlayer {
    fn see(&mut self, frame: ServerFrame, now: Time) {
        match frame {
            ServerFrame::Seated { view, chat, .. } => {
                self.table = Some(Table::new(view, chat, now))
            }
            frame => self.table.iter_mut().for_each(|table| table.see(&frame, now)),
        }
    }

    fn excuse(&mut self, skipped: Millis) {
        self.table.iter_mut().for_each(|table| table.excuse(skipped));
    }

    fn is_done(&self) -> bool {
        self.table.as_ref().is_some_and(|table| table.view.summary.is_some())
    }

    fn due(&self) -> Option<Time> {
        self.intent(self.table.as_ref()?).map(|(_, due)| due)
    }

    fn choose<'a>(&'a self, models: &'a dyn Models) -> Answer<'a, (Action, Duration)> {
        Box::pin(async move {
            let table = self.table.as_ref()?;
            let (intent, _) = self.intent(table)?;
            let action = self.action(table, intent, models).await?;
            let typing = match (&action, self.settings.pace) {
                (Action::Say { text, .. }, Pace::Human) if intent != Intent::Hurry => {
                    typing_time(text)
                }
                _ => Duration::ZERO,
            };
            Some((action, typing))
        })
    }
}

impl ColourPlayer {
    pub fn new(words: Words, settings: ModelSettings) -> Self {
        Self { words, settings, table: None }
    }

    fn intent(&self, table: &Table) -> Option<(Intent, Time)> {
        table.intent(self.settings.pace, &self.words.get(GUESSING))
    }

    async fn action(&self, table: &Table, intent: Intent, models: &dyn Models) -> Option<Action> {
        let (colours, round) = (table.colours()?, table.view.round);
        // The same id for the same move, so that a retry cannot double it.
        let id = format!("model-{round}-{}", table.own_lines().count());
        let text = match intent {
            Intent::Describe { target } => {
                // Thanks for the last round must not hold up this one's description.
                let turns = table.own_lines().next().map(|_| table.turns()).unwrap_or_default();
                models.speak(Prompt { turns, ..self.cue(table, colours, target).into() }).await?
            }
            Intent::Guess { .. } | Intent::Hurry => {
                let language = self.words.language().clone();
                let speaks = models.repertoire().speaks(&language);
                let hearing =
                    models.listen(Conversation { language, colours, turns: table.turns() }).await?;
                let warning = self.words.get(GUESSING);
                let leave = Leave {
                    to_ask: intent == Intent::Guess { may_ask: true },
                    to_warn: table.may_write()
                        && table.own_lines().all(|line| line.text != warning),
                };
                let question = match next_move(&hearing, leave, speaks && hearing.act.is_some()) {
                    Move::Click(place) => {
                        return Some(Action::Click { id, round, place, trace: None });
                    }
                    Move::Offer(places) => self.offer(table, colours, places, models).await?,
                    Move::Say(entry) => self.words.get(entry),
                };
                // Its one message has to do for the warning too.
                match leave.to_ask && table.rules().listener == ChatRule::OneMessage {
                    true => format!("{question} {}", self.words.get("model-may-guess")),
                    false => question,
                }
            }
        };
        Some(Action::Say { id, round, text, trace: None })
    }

    fn cue(&self, table: &Table, colours: [Colour; 3], target: Place) -> Cue {
        let mut rng = ChaCha8Rng::seed_from_u64(self.settings.seed);
        rng.set_stream((table.view.round << 16 | table.own_lines().count()) as u64);
        let (language, style) = (self.words.language().clone(), self.settings.style);
        Cue { language, colours, target, style, said: Vec::new(), seed: rng.next_u64() }
    }

    /// Asks which of two colours is meant, unless it has no two names for them or has asked so already.
    async fn offer(
        &self,
        table: &Table,
        colours: [Colour; 3],
        places: [Place; 2],
        models: &dyn Models,
    ) -> Option<String> {
        let [first, second] = places.map(|place| {
            let cue = Cue { style: Style::Clear, ..self.cue(table, colours, place) };
            models.speak(Prompt { is_brief: true, ..cue.into() })
        });
        let (first, second) = (first.await?, second.await?);
        let question = self
            .words
            .format("model-torn", &[("first", (&first).into()), ("second", (&second).into())]);
        let is_of_use = first != second && table.own_lines().all(|line| line.text != question);
        Some(if is_of_use { question } else { self.words.get("model-unsure") })
    }
}

/// Counts bytes, as a Chinese character takes about three keystrokes.
fn typing_time(text: &str) -> Duration {
    Duration::from_millis(400 + 110 * text.len() as u64).min(Duration::from_secs(5))
}
