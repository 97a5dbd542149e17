//! What a task can ask of the models, and how a model takes part in its games.

use std::{pin::Pin, time::Duration};

use deixis_engine::{
    game::{Event, Game, Record, Seat, Task},
    study::ChatSeats,
    time::{Millis, Time},
};
use deixis_model::{Conversation, Hearing, Prompt, Repertoire, pictures};
use deixis_pronouns::Item;
use deixis_protocol::{Action, ServerFrame};
use deixis_words::Words;

use crate::{chat::Asker, reference::ExampleSource};

/// It comes to nothing if the model fails, and the cause is then in the log.
pub type Answer<'a, T> = Pin<Box<dyn Future<Output = Option<T>> + Send + 'a>>;

/// The server's models, wherever they run.
pub trait Models: Send + Sync {
    /// The colour model's.
    fn version(&self) -> &str;

    fn repertoire(&self) -> &Repertoire;

    fn listen(&self, heard: Conversation) -> Answer<'static, Hearing>;

    fn speak(&self, prompt: Prompt) -> Answer<'static, String>;

    fn picture_version(&self) -> &str;

    fn listen_to_pictures(
        &self,
        scene: pictures::Scene,
        examples: &ExampleSource,
    ) -> Answer<'static, pictures::Hearing>;

    /// The inner `None` is for a picture that it has no words for.
    fn describe_picture(
        &self,
        cue: pictures::Cue,
        examples: &ExampleSource,
    ) -> Answer<'static, Option<String>>;

    fn predict(&self, items: Vec<Item>) -> Answer<'static, Prediction>;
}

pub struct Prediction {
    /// The pronoun model's version.
    pub model: String,
    pub distributions: Vec<[f64; 9]>,
}

/// The event that stores a score, given the time at which it came.
pub type Scored<T> = Box<dyn FnOnce(Time) -> Event<T> + Send>;

/// It can stay empty, unless a model takes a seat or scores messages while people play.
pub trait Modelled: Task {
    /// `words` are in the game's language.
    fn model_player(_game: &Game<Self>, _words: &Words) -> Option<Box<dyn ModelPlayer>> {
        None
    }

    /// That of the model which would sit in this game.
    fn model_version<'a>(_record: &Record<Self>, models: &'a dyn Models) -> &'a str {
        models.version()
    }

    /// Gives a game that has just been dealt what its agents and chat models need.
    fn equip(_record: &mut Record<Self>, _instructions: &str, _chat: Option<&ChatSeats>) {}

    /// All that a person in the game has read of its rules, for a program in a seat.
    fn instructions(_record: &Record<Self>) -> Option<String> {
        None
    }

    /// `None` unless the seat is a chat model's.
    fn chat_player(
        _game: &Game<Self>,
        _seat: Seat,
        _words: &Words,
        _asker: Box<dyn Asker>,
    ) -> Option<Box<dyn ModelPlayer>> {
        None
    }

    /// Asks for the oldest score that the game lacks.
    fn score(_game: &Game<Self>, _models: &dyn Models) -> Option<Answer<'static, Scored<Self>>> {
        None
    }
}

/// A model in a seat. It sees that seat's frames, and chooses the actions that a browser sends.
pub trait ModelPlayer: Send + Sync {
    fn see(&mut self, frame: ServerFrame, now: Time);

    /// The clock has skipped.
    fn excuse(&mut self, skipped: Millis);

    fn is_done(&self) -> bool;

    /// When it will move, if nothing happens first.
    fn due(&self) -> Option<Time>;

    /// Its move, and for how long to be seen typing first.
    fn choose<'a>(&'a self, models: &'a dyn Models) -> Answer<'a, (Action, Duration)>;
}

/// The first frame of a program's seat, which adds what a person has from the pages.
pub fn seated_program<T: Modelled>(game: &Game<T>, view: T::View, now: Time) -> ServerFrame {
    let mut frame = T::frame(game, view, true, now);
    if let ServerFrame::Seated { language, instructions, .. } = &mut frame {
        *language = Some(game.record().language.clone());
        *instructions = T::instructions(game.record());
    }
    frame
}
