//! The reference game, in the exports and the dashboard.

use std::collections::BTreeSet;

use deixis_engine::game::Seat;
use deixis_model::{Condition, corpus, trials::Trial};
use maud::Markup;
use serde_json::{Value, json};

use super::{
    Deal, Message, Record, Reference, Round, Stimulus,
    corpus::to_corpus,
    replay::replay,
    trials::{Filing, trials},
};
use crate::{
    results::{Results, Rows, leg_name},
    study_file::InGroup,
};

const NOT_COUNTED: usize = 99;

impl Results for Reference {
    const ROWS: Rows = Rows::Messages;
    const LEGEND: &str = include_str!("columns.md");
    const COLUMNS: &[&str] = &[
        "Far",
        "Split",
        "Close",
        "No block",
        "Block 1",
        "Block 2",
        "Block 3",
        "Block 4",
        "Block 5",
        "Block 6 on",
    ];
    const JUDGE: &str = "the listener";

    fn json(record: &Record, round: &Round) -> Value {
        let players: Vec<_> =
            round.deal.seats().map(|seat| record.holder_in(seat, round.number).name()).collect();
        let message = |(number, message): (usize, &Message)| {
            let score = message.score.as_ref().map(|score| {
                json!({ "model": score.model, "scored_at": score.scored_at, "probabilities": score.belief.probabilities, "speaker_probabilities": score.belief.speaker_probabilities })
            });
            json!({
                "number": number,
                "seat": message.seat,
                "role": round.deal.role(message.seat),
                "text": message.text,
                "after_click": message.after_click,
                "sent_at": message.sent_at,
                "trace": message.trace,
                "score": score,
            })
        };
        // In a group, no one click is the round's.
        let (deal, response) =
            (&round.deal, round.responses.first().filter(|_| !record.is_group()));
        let click = response.filter(|click| click.choice.clicked.is_some());
        let mut json = json!({
            "number": round.number,
            "started_at": round.started_at,
            "players": players,
            "speaker": deal.speaker,
            "places": deal.places,
            "messages": (1..).zip(&round.messages).filter(|(_, message)| !message.text.is_empty()).map(message).collect::<Vec<_>>(),
            "click": click.map(|click| json!({ "clicked": click.choice.clicked, "made_at": click.made_at, "trace": click.trace })),
        });
        let shown = match &deal.stimulus {
            Stimulus::Colours { condition, context } => {
                [("condition", json!(condition)), ("colors", json!(context.colours()))]
            }
            Stimulus::Listed { referents, target } => {
                [("referents", json!(referents)), ("target", json!(target))]
            }
        };
        let timed_out_at = response.filter(|it| it.choice.is_timed_out()).map(|it| it.made_at);
        let choices = round.responses.iter().map(
            |it| json!({ "seat": it.seat, "choice": it.choice, "made_at": it.made_at, "trace": it.trace }),
        );
        // An imported round may have a choice that is not known.
        let has_choices = record.is_group() || deal.stated().is_some();
        let optional = [
            ("block", json!(deal.block)),
            ("labels", json!(deal.labels)),
            ("timed_out_at", json!(timed_out_at)),
            ("choices", json!(has_choices.then(|| Vec::from_iter(choices)))),
            ("absent", json!(record.is_group().then_some(&deal.absent))),
        ];
        for (key, value) in shown.into_iter().chain(optional).filter(|(_, value)| !value.is_null())
        {
            json[key] = value;
        }
        json
    }

    fn corpus(record: &Record, stand_in: bool) -> Vec<corpus::Round> {
        to_corpus(record, stand_in)
    }

    fn trials(record: &Record, filing: Filing) -> Vec<Trial> {
        trials(record, filing)
    }

    fn in_group(record: &Record) -> Option<&InGroup> {
        record.settings.in_group.as_ref()
    }

    fn replay(record: &Record, round: &Round, who: &dyn Fn(Seat) -> Markup) -> Markup {
        replay(record, round, who)
    }
}

/// Who played a round, in words, which are stored. They keep sizes, parts and pairings apart.
pub fn players(record: &Record, round: &Round) -> String {
    let who = |seat| record.holder_in(seat, round.number).kind_name();
    let kinds = Vec::from_iter(BTreeSet::from_iter(round.deal.listeners().map(who))).join(" and ");
    let listeners = if kinds.is_empty() { "nobody" } else { &kinds };
    let size = record.is_group().then(|| format!("group of {}", record.tenures.len()));
    let leg = record.settings.in_group.as_ref().map(leg_name).filter(|name| !name.is_empty());
    let seats = format!("{} to {listeners}", who(round.deal.speaker));
    Vec::from_iter([seats].into_iter().chain(size).chain(leg)).join(", ")
}

/// A round's place among the `COLUMNS`, which is stored. It is past them where nobody chooses.
pub fn kind(deal: &Deal) -> usize {
    match (deal.stimulus.condition(), deal.block) {
        _ if deal.listener().is_none() => NOT_COUNTED,
        (Some(condition), _) => condition as usize,
        (None, block) => Condition::ALL.len() + block.map_or(0, |block| block.clamp(1, 6)),
    }
}
