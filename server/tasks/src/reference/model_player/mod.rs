//! The model as speaker or listener.

pub mod chat;
mod intent;
mod listening;
mod naming;

use std::time::Duration;

use deixis_engine::time::{Millis, Time};
use deixis_model::{Colour, Conversation, Cue, Prompt, Style, pictures};
use deixis_protocol::{Action, ChatRule, Place, ServerFrame};
use deixis_words::Words;
use futures_util::future::join;
use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};

use super::{Game, ModelSettings, Pace};
use crate::models::{Answer, ModelPlayer, Models};
use intent::{Intent, Table};
use listening::{GUESSING, Leave, Move, next_among_pictures, next_move};
use naming::Names;

pub struct BuiltInPlayer {
    /// In the game's language.
    words: Words,
    settings: ModelSettings,
    /// Absent until it is seated.
    table: Option<Table>,
    /// Present in a game of pictures.
    names: Option<Names>,
}

impl ModelPlayer for BuiltInPlayer {
    fn see(&mut self, frame: ServerFrame, now: Time) {
        match frame {
            ServerFrame::Seated { view, chat, .. } => {
                self.table = Some(Table::new(view, chat, now))
            }
            frame => self.table.iter_mut().for_each(|table| table.see(&frame, now)),
        }
        if let Some((names, table)) = self.names.as_mut().zip(self.table.as_ref()) {
            names.follow(table);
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
                    typing_time(text).min(Duration::from_millis(table.spare() as u64))
                }
                _ => Duration::ZERO,
            };
            Some((action, typing))
        })
    }
}

impl BuiltInPlayer {
    pub fn new(words: Words, game: &Game) -> Self {
        Self { words, settings: game.record().settings.model, table: None, names: Names::of(game) }
    }

    fn intent(&self, table: &Table) -> Option<(Intent, Time)> {
        table.intent(self.settings.pace, &self.words.get(GUESSING))
    }

    async fn action(&self, table: &Table, intent: Intent, models: &dyn Models) -> Option<Action> {
        let round = table.view.round;
        // The same id for the same move, so that a retry cannot double it.
        let id = format!("model-{round}-{}", table.own_lines().count());
        let text = match intent {
            Intent::Describe { target } => self.describe(table, target, models).await?,
            Intent::Guess { .. } | Intent::Hurry => {
                let warning = self.words.get(GUESSING);
                let leave = Leave {
                    to_ask: intent == Intent::Guess { may_ask: true },
                    to_warn: table.may_write()
                        && table.own_lines().all(|line| line.text != warning),
                };
                let question = match self.listen(table, leave, models).await? {
                    Move::Click(place) => {
                        return Some(Action::Click { id, round, place, trace: None });
                    }
                    Move::Offer(places) => {
                        self.offer(table, table.colours()?, places, models).await?
                    }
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

    async fn describe(&self, table: &Table, target: Place, models: &dyn Models) -> Option<String> {
        // Thanks for the last round must not hold up this one's description.
        let turns = table.own_lines().next().map(|_| table.turns()).unwrap_or_default();
        let Some(names) = &self.names else {
            let cue = self.cue(table, table.colours()?, target);
            return models.speak(Prompt { turns, ..cue.into() }).await;
        };
        let (scene, style) = (names.scene(table, turns, &self.words), self.settings.style);
        let cue = pictures::Cue { scene, target, style, seed: self.seed(table) };
        Some(names.describe(cue, models).await?.unwrap_or_else(|| self.words.get(naming::NO_WORDS)))
    }

    async fn listen(&self, table: &Table, leave: Leave, models: &dyn Models) -> Option<Move> {
        if let Some(names) = &self.names {
            let scene = names.scene(table, table.turns(), &self.words);
            let hearing = models.listen_to_pictures(scene, &names.examples).await?;
            // Where a picture is new to it, a second answer would help no more than the first.
            let to_ask = leave.to_ask && table.own_lines().next().is_none();
            return Some(next_among_pictures(&hearing, Leave { to_ask, ..leave }));
        }
        let (language, colours) = (self.words.language().clone(), table.colours()?);
        let speaks = models.repertoire().speaks(&language);
        let hearing =
            models.listen(Conversation { language, colours, turns: table.heard() }).await?;
        Some(next_move(&hearing, leave, speaks && hearing.act.is_some()))
    }

    fn seed(&self, table: &Table) -> u64 {
        let mut rng = ChaCha8Rng::seed_from_u64(self.settings.seed);
        rng.set_stream((table.view.round << 16 | table.own_lines().count()) as u64);
        rng.next_u64()
    }

    fn cue(&self, table: &Table, colours: [Colour; 3], target: Place) -> Cue {
        let (language, style) = (self.words.language().clone(), self.settings.style);
        Cue { language, colours, target, style, said: Vec::new(), seed: self.seed(table) }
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
        let (first, second) = join(first, second).await;
        let (first, second) = (first?, second?);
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
