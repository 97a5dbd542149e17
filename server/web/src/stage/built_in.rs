//! The built-in models as the room's rival. They are quick, so they move with the move that they answer.

use deixis_model::{
    Cue, Heard, Style, Turn,
    pictures::{self, Earlier, Scene},
};
use deixis_tasks::{models::Models, reference::ExampleSource};

use super::{
    Stage,
    rules::{Referents, Round, Verdict},
};

/// It speaks if the round is its own, and listens to whatever is new. `None` if it fails.
pub async fn let_move(stage: &mut Stage, models: &dyn Models) -> Option<()> {
    let is_owed = |round: &&Round| stage.chat_model.is_none() && round.belief.is_none();
    let Some(mut round) = stage.round.as_ref().filter(is_owed).cloned() else { return Some(()) };
    if round.speaker.is_none() && round.messages.is_empty() {
        let text = speak(stage, &round, models).await?;
        round.messages.push(text);
    }
    round.belief = Some(listen(stage, &round, models).await?);
    stage.round = Some(round);
    Some(())
}

async fn speak(stage: &Stage, round: &Round, models: &dyn Models) -> Option<String> {
    let (target, style, seed) = (round.target, Style::Clear, rand::random());
    match &round.referents {
        &Referents::Colours(colours) => {
            let language = stage.language.clone();
            models
                .speak(Cue { language, colours, target, style, said: Vec::new(), seed }.into())
                .await
        }
        Referents::Figures(ids) => {
            let cue = pictures::Cue { scene: scene(stage, round, ids), target, style, seed };
            models.describe_picture(cue, &ExampleSource::Figures).await?
        }
    }
}

async fn listen(stage: &Stage, round: &Round, models: &dyn Models) -> Option<Vec<f64>> {
    match &round.referents {
        &Referents::Colours(colours) => {
            let (language, messages) = (stage.language.clone(), round.messages.clone());
            let hearing = models.listen((&Heard { language, colours, messages }).into()).await?;
            Some(hearing.belief.probabilities.into())
        }
        Referents::Figures(ids) => {
            // It knows its own words, but has to learn the room's.
            let examples = match round.speaker {
                Some(_) => ExampleSource::Nothing,
                None => ExampleSource::Figures,
            };
            Some(
                models.listen_to_pictures(scene(stage, round, ids), &examples).await?.probabilities,
            )
        }
    }
}

fn scene(stage: &Stage, round: &Round, ids: &[String]) -> Scene {
    let turns = |round: &Round| stage.said(round).iter().map(Turn::speaker).collect();
    let earlier = |round: &Round| {
        let verdict = Verdict::of_votes(round.votes.as_ref()?, round.target);
        Some(Earlier::new(round.figure()?.clone(), turns(round), Some(verdict == Verdict::Point)))
    };
    Scene {
        language: stage.language.clone(),
        pictures: ids.into(),
        turns: turns(round),
        earlier: stage.naming.iter().flat_map(|it| &it.played).filter_map(earlier).collect(),
    }
}
