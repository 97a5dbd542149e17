//! People against the model, in the same rounds.

use deixis_model::{
    Conversation, Cue, Language, Model, ModelError, Style,
    corpus::{Kind, Round},
};

use super::{
    in_steps,
    markers::Markers,
    measures::{Estimates, Measure, Tally},
};

/// Enough contexts for intervals of a point or two, and few enough to speak in seconds.
pub const MOST_SPOKEN: usize = 3000;

pub struct Comparison {
    /// The speakers' first messages, then the model's plain and clear speech.
    pub speech: [Estimates; 3],
    pub spoken: usize,
    /// The human listeners, then the model.
    pub listening: [Estimates; 2],
    pub trained_on: usize,
}

/// `progress` is told the share that is done.
pub async fn compare(
    model: &mut Model,
    language: &Language,
    markers: &Markers,
    rounds: &[Round],
    progress: impl Fn(f64),
) -> Result<Comparison, ModelError> {
    let between_people =
        |round: &&Round| round.speaker.kind == Kind::Human && round.listener.kind == Kind::Human;
    let described: Vec<_> = rounds
        .iter()
        .filter(between_people)
        .filter(|round| round.descriptions().next().is_some())
        .collect();

    let sample: Vec<_> =
        described.iter().step_by(described.len().div_ceil(MOST_SPOKEN).max(1)).collect();
    let mut speak = async |style| {
        let cue = |(seed, round): (u64, &&&Round)| Cue {
            language: language.clone(),
            colours: round.context.colours(),
            target: 0,
            style,
            said: Vec::new(),
            seed,
        };
        in_steps(&(0..).zip(&sample).map(cue).collect::<Vec<_>>(), |cues| model.speak(cues)).await
    };
    let by_people =
        sample.iter().filter_map(|round| round.descriptions().next().map(String::from)).collect();
    let measure = async |messages: Vec<String>| {
        let mut tally = Tally::default();
        sample.iter().zip(messages).for_each(|(round, message)| {
            tally.add_message(&round.game, round.condition, language, markers, &message)
        });
        tally.estimates().await
    };
    let plain = measure(speak(Style::Plain).await?).await;
    progress(0.2);
    let speech = [measure(by_people).await, plain, measure(speak(Style::Clear).await?).await];
    progress(0.6);

    let (seen, unseen): (Vec<&Round>, Vec<_>) =
        described.iter().partition(|round| model.was_trained_on(&round.game));
    let heard = |&round: &&Round| Conversation::from(round);
    let mut listening = [Tally::default(), Tally::default()];
    let listen = |rounds: &[&Round]| model.hear(&rounds.iter().map(heard).collect::<Vec<_>>());
    for (round, hearing) in unseen.iter().zip(in_steps(&unseen, listen).await?) {
        let (shares, target) = (hearing.belief.probabilities, round.listener_view().1);
        let is_right = (0..3).all(|place| place == target || shares[place] < shares[target]);
        listening[0].add(&round.game, round.condition, Measure::Success, round.succeeded());
        listening[1].add(&round.game, round.condition, Measure::Success, is_right);
    }
    let listening = [listening[0].estimates().await, listening[1].estimates().await];
    Ok(Comparison { speech, spoken: sample.len(), listening, trained_on: seen.len() })
}
