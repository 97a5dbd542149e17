//! The workbook. Every cell is text, so a spreadsheet runs nothing and rounds nothing.

use std::io::Write;

use deixis_model::corpus::{HEADER, rows};
use rust_xlsxwriter::{Format, Workbook, XlsxError};

use super::{Account, Export, Selection, judgements};

/// All that a sheet can hold.
const ROWS_A_SHEET: u32 = 1_048_576;

impl Export<'_> {
    pub async fn xlsx(&self, mut out: impl Write + Send) -> anyhow::Result<Account> {
        let mut selection = Selection::new(self, super::Format::Xlsx).await?;
        let mut book = Workbook::new();

        let mut messages = Table::new(&mut book, "Messages", &HEADER)?;
        while let Some(game) = selection.next().await? {
            game.rounds.iter().flat_map(rows).try_for_each(|row| messages.add(&row))?;
        }
        if self.formats().await?.contains(&super::Format::Judgements) {
            let mut table = Table::new(&mut book, "Judgements", &judgements::HEADER)?;
            while let Some(game) = selection.next_judged().await? {
                judgements::rows(&game).try_for_each(|row| table.add(&row))?;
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

        book.save_to_writer(&mut out)?;
        out.flush()?;
        Ok(selection.account)
    }
}

/// Rows under a header, going on to another sheet when one is full.
struct Table<'a> {
    book: &'a mut Workbook,
    name: &'a str,
    header: &'a [&'a str],
    text: Format,
    sheets: usize,
    row: u32,
}

impl<'a> Table<'a> {
    fn new(
        book: &'a mut Workbook,
        name: &'a str,
        header: &'a [&'a str],
    ) -> Result<Self, XlsxError> {
        let mut table =
            Self { book, name, header, text: Format::new().set_num_format("@"), sheets: 0, row: 0 };
        table.add_sheet()?;
        Ok(table)
    }

    fn add_sheet(&mut self) -> Result<(), XlsxError> {
        (self.sheets, self.row) = (self.sheets + 1, 0);
        let name = if self.sheets == 1 {
            self.name.into()
        } else {
            format!("{} {}", self.name, self.sheets)
        };
        self.book.add_worksheet_with_constant_memory()?.set_name(name)?.set_freeze_panes(1, 0)?;
        self.add(self.header)
    }

    fn add(&mut self, cells: &[impl AsRef<str>]) -> Result<(), XlsxError> {
        if self.row == ROWS_A_SHEET {
            self.add_sheet()?;
        }
        let sheet = self.book.worksheets_mut().last_mut().expect("a table starts with a sheet");
        for (column, cell) in (0..).zip(cells) {
            sheet.write_string_with_format(self.row, column, cell.as_ref(), &self.text)?;
        }
        self.row += 1;
        Ok(())
    }
}
