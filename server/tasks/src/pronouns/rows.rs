//! One row for each judgement. `columns.md` explains the columns.

use deixis_engine::{
    game::{Flag, Seat},
    names::to_name,
    player::Pseudonym,
};

use super::{Record, Round};

#[rustfmt::skip]
pub const HEADER: [&str; 27] = [
    "study", "game", "participant", "round", "item", "catch", "previous", "english", "french",
    "choice", "also", "translator", "model", "model_choice",
    "p_ce", "p_cela", "p_elle", "p_elles", "p_il", "p_ils", "p_on", "p_ça", "p_OTHER",
    "revealed", "shown_at", "judged_at", "flags",
];

pub fn rows<'a>(
    study: &'a str,
    record: &'a Record,
    flags: &'a [(Pseudonym, Flag)],
) -> impl Iterator<Item = Vec<String>> {
    record.rounds.iter().filter_map(move |Round { number, deal, started_at, responses, .. }| {
        let click = responses.first()?;
        let ([start, pronoun, end], [before, after]) =
            (&deal.passage.english, &deal.passage.french);
        let mut row = vec![
            study.into(),
            record.id.0.clone(),
            record.holder(Seat(0)).name().into(),
            number.to_string(),
            deal.item.clone(),
            deal.catch.to_string(),
            deal.passage.previous.clone(),
            format!("{start}[{pronoun}]{end}"),
            format!("{before}[?]{after}"),
            click.choice.choice.to_string(),
            click.choice.also.iter().map(|class| class.as_str()).collect::<Vec<_>>().join(" "),
            deal.translator.to_string(),
            deal.model.clone(),
            deal.likeliest().to_string(),
        ];
        row.extend(deal.distribution.map(|share| format!("{share:.4}")));
        row.extend([
            record.settings.reveal.to_string(),
            (*started_at)?.to_string(),
            click.made_at.to_string(),
            flags.iter().map(|(_, flag)| to_name(flag)).collect::<Vec<_>>().join(" "),
        ]);
        Some(row)
    })
}
