//! The workbook. Every cell is text, so a spreadsheet runs nothing and rounds nothing.

use std::io::Write;

use deixis_model::corpus::{Cells, HEADER, rows};
use deixis_tasks::{
    pronouns::{self, Pronouns},
    reference::Reference,
};
use rust_xlsxwriter::Workbook;

use super::{Account, Export, Selection, participants::Roster, sheets::Table};

impl Export<'_> {
    pub async fn xlsx(&self, mut out: impl Write + Send) -> anyhow::Result<Account> {
        let mut selection = Selection::new(self, super::Format::Xlsx).await?;
        if self.has_more_than_colours().await? {
            let note = "The sheet Messages has only pairs with drawn colours; Trials has them all.";
            selection.account.notes.push(note.into());
        }
        let mut book = Workbook::new();

        let mut messages = Table::new(&mut book, "Messages", &HEADER)?;
        while let Some(game) = selection.next::<Reference>().await? {
            game.rounds.iter().flat_map(rows).try_for_each(|row| messages.add(&row))?;
        }
        if self.formats().await?.contains(&super::Format::Judgements) {
            let mut table = Table::new(&mut book, "Judgements", &pronouns::rows::HEADER)?;
            while let Some(game) = selection.next::<Pronouns>().await? {
                pronouns::rows::rows(&game.listing.study, &game.record, &game.flags)
                    .try_for_each(|row| table.add(&row))?;
            }
        }
        let mut survey =
            Table::new(&mut book, "Survey", &["study", "participant", "question", "answer"])?;
        let mut recorded = Vec::new();
        for study in &selection.studies {
            let mut people = selection.people(study).await?;
            while let Some(person) = people.next().await? {
                let row =
                    |(name, value)| [study.clone(), person.participant.id.0.clone(), name, value];
                person.answers.into_iter().try_for_each(|answer| survey.add(&row(answer)))?;
                recorded.extend(person.recorded.into_iter().map(row));
            }
        }
        if !recorded.is_empty() {
            let mut table =
                Table::new(&mut book, "Recorded", &["study", "participant", "parameter", "value"])?;
            recorded.iter().try_for_each(|row| table.add(row))?;
        }
        let mut card = Table::new(&mut book, "Data card", &["Data card"])?;
        selection.card().await?.lines().skip(1).try_for_each(|line| card.add(&[line]))?;

        if self.formats().await?.contains(&super::Format::Trials) {
            let layout = self.layout().await?;
            let header = layout.header();
            let mut table = Table::new(&mut book, "Trials", &header)?;
            self.each_trial(&layout, |trial| Ok(table.add(&layout.row(trial, Cells::Verbatim))?))
                .await?;
        }
        let roster = Roster::read(self).await?;
        let header = roster.header();
        let mut table = Table::new(&mut book, "Participants", &header)?;
        roster.each_row(Cells::Verbatim, |row| Ok(table.add(row)?)).await?;

        book.save_to_writer(&mut out)?;
        out.flush()?;
        Ok(selection.account)
    }
}
