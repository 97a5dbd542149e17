//! A chat model as the room's rival. It thinks beside the queue of moves, so that no vote waits for it.

use std::time::Duration;

use deixis_runtime::chat::{ChatModels, Failure, Occasion};
use deixis_store::Store;
use deixis_tasks::chat::{Move, Scene, Thing};
use deixis_words::Words;
use futures_util::future::BoxFuture;

use super::{
    Change, Stage,
    rules::{Abilities, Round},
};

/// After a failure, so that a lasting one cannot spin.
const REST: Duration = Duration::from_secs(1);

pub struct Rival {
    pub models: ChatModels,
    pub store: Store,
    pub words: Words,
    pub abilities: Abilities,
}

impl Rival {
    /// Its next move, if it owes one: it speaks if the round is its own, and listens to whatever is new.
    pub fn turn(&self, stage: &Stage) -> Option<BoxFuture<'_, Change>> {
        let name = stage.chat_model.clone()?;
        let is_owed = |round: &&Round| {
            round.belief.is_none() && (round.speaker.is_none() || !stage.said(round).is_empty())
        };
        let asked = stage.round.as_ref().filter(is_owed)?.clone();
        let stage = stage.clone();
        Some(Box::pin(async move {
            let (made, abilities) = (self.ask(&name, &stage, &asked).await, self.abilities);
            if made.is_err() {
                tokio::time::sleep(REST).await;
            }
            Box::new(move |stage: &mut Stage| {
                let is_same =
                    |round: &&mut Round| (round.id, &round.messages) == (asked.id, &asked.messages);
                match (made, stage.round.as_mut().filter(is_same)) {
                    (Ok(Move::Say(text)), Some(round)) => round.messages.push(text),
                    (Ok(Move::Choose(choice)), Some(round)) => {
                        let places = 0..round.referents.size();
                        round.belief = Some(places.map(|it| f64::from(it == choice)).collect())
                    }
                    (Ok(_), None) | (Err(Failure::NotStored), _) => {}
                    (Err(_), _) => stage.give_way(abilities),
                }
                Ok(())
            }) as Change
        }))
    }

    async fn ask(&self, name: &str, stage: &Stage, round: &Round) -> Result<Move, Failure> {
        let service = self.models.get(name).ok_or_else(Failure::unknown)?;
        let (model, now) = (&service.model, round.referents.shown());
        let things = |round: &Round| Thing::all(&round.referents.shown(), &now, model.sees());
        let seen = |(index, round): (usize, &Round)| {
            let mut seen = Scene::lone(things(round), None, stage.said(round)).now;
            (seen.round, seen.target) = (index + 1, Some(seen.referents[round.target].clone()));
            seen
        };
        let played = stage.naming.as_ref().map_or(&[][..], |naming| &naming.played);
        let forgotten = played.len().saturating_sub(model.history.unwrap_or(usize::MAX));
        let target = round.messages.is_empty().then_some(round.target);
        let mut scene = Scene {
            language: self.words.language().clone(),
            language_name: self.words.get("language-name"),
            instructions: self.words.get(round.figure().map_or("rules", |_| "stage-figures-rules")),
            earlier: played.iter().enumerate().skip(forgotten).map(seen).collect(),
            ..Scene::lone(things(round), target, &round.messages)
        };
        scene.now.round = played.len() + 1;
        service.ask(&self.store, &Occasion::Stage, model, scene).await
    }
}
