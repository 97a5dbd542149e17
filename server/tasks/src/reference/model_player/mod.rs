//! The model as speaker or listener.

mod intent;

use std::time::Duration;

use deixis_engine::time::{Millis, Time};
use deixis_model::{Cue, Heard};
use deixis_protocol::{Action, Place, ServerFrame};
use deixis_words::Words;
use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};

use super::{ModelSettings, Pace};
use crate::models::{Answer, Hearing, ModelPlayer, Models};
use intent::{Intent, Table};

/// Below this belief in its likeliest colour, the model asks before it clicks.
const SURE: f64 = 0.6;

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
        self.table.as_ref()?.intent(self.settings.pace).map(|(_, due)| due)
    }

    fn choose<'a>(&'a self, models: &'a dyn Models) -> Answer<'a, (Action, Duration)> {
        Box::pin(async move {
            let table = self.table.as_ref()?;
            let (intent, _) = table.intent(self.settings.pace)?;
            let action = self.action(table, intent, models).await?;
            let typing = match (&action, self.settings.pace) {
                (Action::Say { text, .. }, Pace::Human) => typing_time(text),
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

    async fn action(&self, table: &Table, intent: Intent, models: &dyn Models) -> Option<Action> {
        let (language, colours, round) =
            (self.words.language().clone(), table.colours()?, table.view.round);
        // The same id for the same move, so that a retry cannot double it.
        let id = format!("model-{round}-{}", table.own_lines().count());
        let say = |text| Action::Say { id: id.clone(), round, text, trace: None };
        match intent {
            Intent::Describe { target } => {
                let said: Vec<_> = table.descriptions().collect();
                let mut rng = ChaCha8Rng::seed_from_u64(self.settings.seed);
                rng.set_stream((round << 16 | said.len()) as u64);
                let cue = Cue {
                    language,
                    colours,
                    target,
                    style: self.settings.style,
                    said,
                    seed: rng.next_u64(),
                };
                models.speak(cue).await.map(say)
            }
            Intent::Guess { may_ask } => {
                let heard = Heard { language, colours, messages: table.descriptions().collect() };
                let Hearing { belief, described } = models.listen(heard).await?;
                let (place, share) = likeliest(belief.probabilities);
                Some(match (may_ask, described) {
                    (true, false) => say(self.words.get("model-undescribed")),
                    (true, true) if share < SURE => say(self.words.get("model-unsure")),
                    _ => Action::Click { id: id.clone(), round, place, trace: None },
                })
            }
        }
    }
}

fn likeliest(shares: [f64; 3]) -> (Place, f64) {
    shares.into_iter().enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).expect("there are three")
}

/// Counts bytes, as a Chinese character takes about three keystrokes.
fn typing_time(text: &str) -> Duration {
    Duration::from_millis(400 + 110 * text.len() as u64).min(Duration::from_secs(5))
}
