//! A chat model as speaker or listener. It keeps the built-in model's timing.

mod memory;

use std::time::Duration;

use deixis_engine::{
    game::Seat,
    player::Player,
    study::{ChatModel, ChatSeats},
    time::{Millis, SECOND, Time},
};
use deixis_protocol::{Action, ChatRule, Company, Role, ServerFrame};
use deixis_words::Words;

use super::{
    intent::{Intent, Table},
    typing_time,
};
use crate::{
    chat::{Asker, Move, Moves, Scene},
    markdown,
    models::{Answer, ModelPlayer, Models},
    reference::{Game, Pace, Record},
};
use memory::Memory;

/// With no more of a round's clock left than this, it chooses at once.
const TIME_FOR_A_CALL: Millis = 10 * SECOND;
const MOST_QUESTIONS: usize = 2;

pub struct ChatPlayer {
    model: ChatModel,
    asker: Box<dyn Asker>,
    words: Words,
    pace: Pace,
    instructions: String,
    memory: Memory,
    /// Absent until it is seated.
    table: Option<Table>,
    /// When it last saw a frame.
    now: Time,
}

pub fn equip(record: &mut Record, instructions: &str, seats: Option<&ChatSeats>) {
    let model = |seat: Seat| seats?.in_seat(seat.0).filter(|_| record.holder(seat).is_chat_model());
    let models = Vec::from_iter(record.seats().map(|seat| model(seat).cloned()));
    if models.iter().any(Option::is_some) {
        record.settings.chat_models = models;
    } else if !record.seats().any(|seat| matches!(record.holder(seat), Player::Agent(_))) {
        return;
    }
    record.settings.instructions = Some(instructions.into());
}

pub fn instructions(record: &Record) -> Option<String> {
    let common = record.settings.instructions.clone()?;
    Some(match &record.settings.briefing {
        Some(own) => format!("{common}\n\n{}", markdown::words_in(own)),
        None => common,
    })
}

impl ModelPlayer for ChatPlayer {
    fn see(&mut self, frame: ServerFrame, now: Time) {
        self.now = now;
        self.memory.see(&frame);
        match frame {
            ServerFrame::Seated { view, chat, instructions, .. } => {
                self.instructions = instructions.unwrap_or_default();
                self.table = Some(Table::new(view, chat, now));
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
        self.next(self.table.as_ref()?).map(|(_, due)| due)
    }

    fn choose<'a>(&'a self, _: &'a dyn Models) -> Answer<'a, (Action, Duration)> {
        Box::pin(async move {
            let table = self.table.as_ref()?;
            let (now, earlier) = self.memory.recall(&self.model)?;
            let scene = Scene {
                language: self.words.language().clone(),
                language_name: self.words.get("language-name"),
                instructions: self.instructions.clone(),
                rounds: Some(table.view.rounds),
                now,
                earlier,
                moves: self.next(table)?.0,
            };
            let round = table.view.round;
            // The same id for the same move, so that a retry cannot double it.
            let id = format!("chat-{round}-{}", table.own_lines().count());
            Some(match self.asker.ask(&self.model, scene).await? {
                (Move::Choose(place), _) => {
                    self.memory.note_click(round, place);
                    (Action::Click { id, round, place, trace: None }, Duration::ZERO)
                }
                (Move::Say(text), took) => {
                    let typing = match self.pace {
                        Pace::Human => typing_time(&text).saturating_sub(took),
                        Pace::Instant => Duration::ZERO,
                    };
                    (Action::Say { id, round, text, trace: None }, typing)
                }
            })
        })
    }
}

impl ChatPlayer {
    pub fn new(game: &Game, seat: Seat, words: &Words, asker: Box<dyn Asker>) -> Option<Self> {
        let settings = &game.record().settings;
        Some(Self {
            model: settings.chat_models.get(seat.0)?.clone()?,
            asker,
            words: words.clone(),
            pace: settings.model.pace,
            instructions: String::new(),
            memory: Memory::of(game, seat),
            table: None,
            now: 0,
        })
    }

    /// What it will be free to do, and when, if nothing happens first.
    fn next(&self, table: &Table) -> Option<(Moves, Time)> {
        // No message is empty, so it has given no warning.
        let (intent, due) = table.intent(self.pace, "").filter(|_| !self.is_done())?;
        let (role, rules, has_last_word) =
            (table.view.role(), table.rules(), self.memory.has_last_word());
        let replies = match rules.of(role) {
            ChatRule::Replies(replies) => replies.clone(),
            _ => Vec::new(),
        };
        if role == Role::Speaker {
            // Words that nobody asked for would count as the model's own choice to say more.
            return (!has_last_word).then(|| (Moves::new(Some(replies), None), due));
        }
        let latest = table.view.until.map_or(Time::MAX, |until| until - TIME_FOR_A_CALL);
        let (asked, company) =
            (table.own_lines().count(), table.view.rules.as_ref().map(|rules| rules.company));
        // A question is of use only if it can be answered.
        let may_ask = intent != Intent::Hurry
            && !has_last_word
            && due.max(self.now) < latest
            && asked < MOST_QUESTIONS
            && rules.listener.allows_more(asked)
            && rules.speaker != ChatRule::OneMessage
            && company != Some(Company::Recording);
        let places = memory::referents(&table.view).len();
        Some((Moves::new(may_ask.then_some(replies), Some(places)), due.min(latest)))
    }
}
