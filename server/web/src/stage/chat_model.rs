//! A chat model as the room's rival. It thinks beside the queue of moves, so that no vote waits for it.

use std::time::Duration;

use deixis_protocol::Referent;
use deixis_runtime::chat::{ChatModels, Failure, Occasion};
use deixis_store::Store;
use deixis_tasks::chat::{Move, Scene, Thing};
use deixis_words::Words;
use futures_util::future::BoxFuture;

use super::{Change, Stage, rules::Round};

/// After a failure, so that a lasting one cannot spin.
const REST: Duration = Duration::from_secs(1);

pub struct Rival {
    pub models: ChatModels,
    pub store: Store,
    pub words: Words,
    pub built_in_speaks: bool,
}

impl Rival {
    /// Its next move, if it owes one: it speaks if the round is its own, and listens to whatever is new.
    pub fn turn(&self, stage: &Stage) -> Option<BoxFuture<'_, Change>> {
        let name = stage.chat_model.clone()?;
        let is_owed = |round: &Round| {
            round.belief.is_none() && (round.speaker.is_none() || !round.messages.is_empty())
        };
        let asked = stage.round.clone().filter(is_owed)?;
        Some(Box::pin(async move {
            let (made, built_in_speaks) = (self.ask(&name, &asked).await, self.built_in_speaks);
            if made.is_err() {
                tokio::time::sleep(REST).await;
            }
            Box::new(move |stage: &mut Stage| {
                let is_same = |round: &&mut Round| {
                    (round.number, &round.messages) == (asked.number, &asked.messages)
                };
                match (made, stage.round.as_mut().filter(is_same)) {
                    (Ok(Move::Say(text)), Some(round)) => round.messages.push(text),
                    (Ok(Move::Choose(choice)), Some(round)) => {
                        round.belief = Some([0, 1, 2].map(|place| f64::from(place == choice)))
                    }
                    (Ok(_), None) | (Err(Failure::NotStored), _) => {}
                    (Err(_), _) => stage.give_way(built_in_speaks),
                }
                Ok(())
            }) as Change
        }))
    }

    async fn ask(&self, name: &str, round: &Round) -> Result<Move, Failure> {
        let service = self.models.get(name).ok_or_else(Failure::unknown)?;
        let colours = round.colours.map(|colour| Referent::Color(colour.hex()));
        let things = Thing::all(&colours, &colours, service.model.sees());
        let target = round.messages.is_empty().then_some(round.target);
        let scene = Scene {
            language: self.words.language().clone(),
            language_name: self.words.get("language-name"),
            instructions: self.words.get("rules"),
            ..Scene::lone(things, target, &round.messages)
        };
        service.ask(&self.store, &Occasion::Stage, &service.model, scene).await
    }
}
