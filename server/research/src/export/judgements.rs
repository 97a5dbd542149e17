//! The pronoun game, as a CSV.

use std::io::Write;

use deixis_model::corpus::Cells;
use deixis_tasks::pronouns::{
    Pronouns,
    rows::{HEADER, rows},
};

use super::{Account, Export, Format, Selection};

impl Export<'_> {
    pub async fn judgements(&self, out: impl Write, cells: Cells) -> anyhow::Result<Account> {
        let mut selection = Selection::new(self, Format::Judgements).await?;
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(HEADER)?;
        while let Some(game) = selection.next::<Pronouns>().await? {
            for row in rows(&game.listing.study, &game.record, &game.flags) {
                writer.write_record(row.iter().map(|cell| cells.write(cell)))?;
            }
        }
        writer.flush()?;
        Ok(selection.account)
    }
}
