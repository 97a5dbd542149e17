//! The pronoun game: one player fills a gap in the French, against the model.

mod coverage;
mod deal;
mod design;
mod results;
pub mod rows;
mod study_file;

use deixis_engine::{
    game::{self, Ending, Event, Flag, Response, Seat, Task, Timing, Verdict},
    time::{Millis, Time},
};
use deixis_pronouns::Class;
use deixis_protocol::{Action, ItemView, Outcome, Refusal, Reveal, ServerFrame};
use serde::{Deserialize, Serialize};

use crate::models::Modelled;
pub use deal::{Deal, demo, passage};
pub use design::Design;

#[derive(Clone, Debug, PartialEq)]
pub struct Pronouns;

type Game = game::Game<Pronouns>;
pub type Record = game::Record<Pronouns>;
pub type Round = game::Round<Pronouns>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// Whether the translator's and the model's answers are shown after each judgement.
    pub reveal: bool,
    /// How long a reveal stays up, unless the player goes on sooner.
    pub pause_ms: Millis,
    pub away_limit_ms: Millis,
    pub idle_limit_ms: Option<Millis>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    pub choice: Class,
    /// In order, and without `choice`.
    pub also: Vec<Class>,
}

impl Judgement {
    fn read(choice: &str, also: &[String]) -> Option<Self> {
        let choice = choice.parse().ok()?;
        let ticked: Vec<Class> =
            also.iter().map(|name| name.parse().ok()).collect::<Option<_>>()?;
        let also =
            Class::ALL.into_iter().filter(|class| *class != choice && ticked.contains(class));
        Some(Self { choice, also: also.collect() })
    }

    pub fn accepts(&self, class: Class) -> bool {
        self.choice == class || self.also.contains(&class)
    }
}

pub fn judgement(round: &Round) -> Option<&Judgement> {
    round.responses.first().map(|click| &click.choice)
}

pub fn failed_a_catch(record: &Record) -> bool {
    record.rounds.iter().any(is_failed_catch)
}

fn is_failed_catch(round: &Round) -> bool {
    round.deal.catch && round.is_over() && !round.is_won()
}

impl Modelled for Pronouns {}

impl Task for Pronouns {
    const NAMES: &[&str] = &["pronouns"];

    type Settings = Settings;
    type Deal = Deal;
    type Choice = Judgement;
    type Belief = ();
    type View = ItemView;

    fn timing(&Settings { pause_ms, away_limit_ms, idle_limit_ms, .. }: &Settings) -> Timing {
        Timing { pause_ms, away_limit_ms, idle_limit_ms, ..Timing::default() }
    }

    fn responders(_: &Deal) -> impl Iterator<Item = Seat> {
        [Seat(0)].into_iter()
    }

    fn decide(game: &Game, seat: Seat, action: Action, now: Time) -> Result<Event<Self>, Refusal> {
        match (action, game.round().is_over()) {
            (Action::Judge { id, round, choice, also, trace }, false) => {
                let choice = Judgement::read(&choice, &also).ok_or(Refusal::Malformed)?;
                let response = Response { seat, action_id: id, choice, made_at: now, trace };
                Ok(Event::Responded { round, response })
            }
            (Action::Judge { .. }, true) => Err(Refusal::AlreadyClicked),
            (Action::Next { .. }, true) => Ok(game.advance(now)),
            _ => Err(Refusal::Malformed),
        }
    }

    fn is_right(deal: &Deal, judgement: &Judgement) -> bool {
        judgement.choice == deal.translator
    }

    fn verdict(_: &Record, round: &Round) -> Verdict {
        let is_they = round.deal.passage.english[1].eq_ignore_ascii_case("they");
        Verdict {
            players: "person, against the translator".into(),
            kind: if round.deal.catch { 2 } else { is_they.into() },
            model_is_right: Some(round.deal.model_is_right()),
        }
    }

    fn flag(rounds: &[&Round], _: Seat) -> Option<Flag> {
        rounds.iter().copied().any(is_failed_catch).then_some(Flag::FailedCatch)
    }

    /// The one place that decides what the player may know.
    fn view(game: &Game, seat: Seat, now: Time) -> ItemView {
        let (record, round) = (game.record(), game.round());
        let judged = record.begun().filter(|round| round.is_over());
        let points = [
            judged.clone().filter(|round| round.is_won()).count(),
            judged.filter(|round| round.deal.model_is_right()).count(),
        ];
        let reveal = judgement(round).map(|judgement| Reveal {
            choice: judgement.choice.to_string(),
            also: judgement.also.iter().map(Class::to_string).collect(),
            translator: round.deal.translator.to_string(),
            model: round.deal.distribution,
        });
        ItemView {
            round: round.number,
            rounds: record.rounds.len(),
            score: record.settings.reveal.then_some(points),
            passage: round.deal.passage.clone(),
            answered: round.is_over(),
            reveal: reveal.filter(|_| record.settings.reveal),
            notice: game.notice(seat, now),
            outcome: record.ending.map(|(ending, _)| match ending {
                Ending::Finished => Outcome::Finished,
                Ending::Lost { .. } => Outcome::YouLeft,
                Ending::Stopped { .. } => Outcome::Stopped,
            }),
        }
    }

    fn frame(_: &Game, view: ItemView, seated: bool, now: Time) -> ServerFrame {
        ServerFrame::Item { now, view, seated }
    }
}

#[test]
fn the_page_offers_the_classes_in_the_models_order() {
    assert_eq!(deixis_protocol::PRONOUNS, Class::ALL.map(Class::as_str));
}
