//! Fits a table into the limits of a workbook's sheets and cells.

use rust_xlsxwriter::{Format, Workbook, XlsxError, utility::row_col_to_cell};

const ROWS_A_SHEET: u32 = 1_048_576;
/// In UTF-16 units, as Excel counts.
const LONGEST_CELL: usize = 32_767;
/// Leaves room to say where the text goes on.
const LONGEST_PIECE: usize = 32_700;

/// Rows under a header, going on to another sheet when one is full.
pub struct Table<'a> {
    book: &'a mut Workbook,
    name: &'a str,
    header: &'a [&'a str],
    text: Format,
    sheets: usize,
    row: u32,
}

impl<'a> Table<'a> {
    pub fn new(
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

    /// Text that is too long for its cell goes on past the end of the row.
    pub fn add(&mut self, cells: &[impl AsRef<str>]) -> Result<(), XlsxError> {
        if self.row == ROWS_A_SHEET {
            self.add_sheet()?;
        }
        let sheet = self.book.worksheets_mut().last_mut().expect("a table starts with a sheet");
        let mut spare = cells.len() as u16;
        for (mut column, mut text) in (0..).zip(cells.iter().map(AsRef::as_ref)) {
            while end_of(text, LONGEST_CELL) < text.len() {
                let (piece, rest) = text.split_at(end_of(text, LONGEST_PIECE));
                let piece = format!("{piece}[continued in {}]", row_col_to_cell(self.row, spare));
                sheet.write_string_with_format(self.row, column, piece, &self.text)?;
                (column, text, spare) = (spare, rest, spare + 1);
            }
            sheet.write_string_with_format(self.row, column, text, &self.text)?;
        }
        self.row += 1;
        Ok(())
    }
}

/// Where the longest start of `text` ends that has no more than so many UTF-16 `units`.
fn end_of(text: &str, units: usize) -> usize {
    let mut taken = 0;
    let first_too_many = text.find(|character: char| {
        taken += character.len_utf16();
        taken > units
    });
    first_too_many.unwrap_or(text.len())
}
