//! The pronoun game, one row for each judgement. `judgements.md` explains the columns.

use std::io::Write;

use deixis_model::corpus::Cells;

use super::{Account, Export, Format, Game, Selection};
use crate::{
    game::Seat,
    pronouns::{Pronouns, Round},
    store::to_name,
};

#[rustfmt::skip]
pub const HEADER: [&str; 27] = [
    "study", "game", "participant", "round", "item", "catch", "previous", "english", "french",
    "choice", "also", "translator", "model", "model_choice",
    "p_ce", "p_cela", "p_elle", "p_elles", "p_il", "p_ils", "p_on", "p_ça", "p_OTHER",
    "revealed", "shown_at", "judged_at", "flags",
];

impl Export<'_> {
    pub async fn judgements(&self, out: impl Write, cells: Cells) -> anyhow::Result<Account> {
        let mut selection = Selection::new(self, Format::Judgements).await?;
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(HEADER)?;
        while let Some(game) = selection.next_judged().await? {
            for row in rows(&game) {
                writer.write_record(row.iter().map(|cell| cells.write(cell)))?;
            }
        }
        writer.flush()?;
        Ok(selection.account)
    }
}

pub fn rows(
    Game { listing, record, flags, .. }: &Game<Pronouns>,
) -> impl Iterator<Item = Vec<String>> {
    record.rounds.iter().filter_map(move |Round { number, deal, started_at, responses, .. }| {
        let click = responses.first()?;
        let ([start, pronoun, end], [before, after]) =
            (&deal.passage.english, &deal.passage.french);
        let mut row = vec![
            listing.study.clone(),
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
