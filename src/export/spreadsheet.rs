//! CSV and xlsx in which text stays text.

use crate::base::pattern::pattern;
use crate::base::{Diagnostic, Result};
use crate::intake::table::FORMULA_MARKS;
use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, FormatAlign, Workbook, XlsxError};

const LONGEST_CELL: usize = 32_000;
const WIDEST_COLUMN: usize = 40;

pub type Row = Vec<String>;

/// The first row is the header.
pub struct Spreadsheet {
    /// The name of a workbook's tab, unless any will do.
    pub tab: Option<String>,
    pub rows: Vec<Row>,
    /// One for each column.
    pub columns: Vec<ColumnFormat>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ColumnFormat {
    /// Formatted as text, so that typing `3 5` makes no date.
    Text,
    Number,
    /// Text that wraps.
    Prose,
    /// Text for the teacher to type, on a tint.
    Entry {
        width: u8,
    },
    /// Text that is there for the program.
    Faint,
}

impl Spreadsheet {
    pub(super) fn new(rows: Vec<Row>, columns: Vec<ColumnFormat>) -> Spreadsheet {
        let tab = None;
        Spreadsheet { tab, rows, columns }
    }

    /// With a byte-order mark, without which Excel misreads accents.
    pub fn csv(&self) -> Result<Vec<u8>> {
        Ok(["\u{feff}".into(), csv_to_import(&self.rows)?].concat())
    }

    pub fn xlsx(&self) -> Result<Vec<u8>> {
        self.workbook().map_err(failed)
    }

    fn workbook(&self) -> Result<Vec<u8>, XlsxError> {
        let mut workbook = Workbook::new();
        // A fixed date keeps the bytes the same from run to run.
        let date = ExcelDateTime::from_ymd(2000, 1, 1)?;
        workbook.set_properties(&DocProperties::new().set_creation_datetime(&date));
        let tab = workbook.add_worksheet();
        if let Some(name) = &self.tab {
            tab.set_name(name)?;
        }
        tab.set_freeze_panes(1, 2)?;
        let heading = ColumnFormat::Text.format().set_bold();
        let formats: Vec<Format> = self.columns.iter().map(|it| it.format()).collect();
        for (index, format) in (0..).zip(&formats) {
            tab.set_column_width(index, self.width(index.into()) as f64)?;
            tab.set_column_format(index, format)?;
        }
        for (row, cells) in (0..).zip(&self.rows) {
            for (column, cell) in (0..).zip(cells) {
                let index = usize::from(column);
                if row == 0 {
                    tab.write_string_with_format(row, column, printable(cell), &heading)?;
                } else if self.columns[index] == ColumnFormat::Number
                    && let Ok(number) = cell.parse::<f64>()
                {
                    tab.write_number(row, column, number)?;
                } else if !cell.is_empty() {
                    tab.write_string_with_format(row, column, printable(cell), &formats[index])?;
                }
            }
        }
        workbook.save_to_buffer()
    }

    fn width(&self, column: usize) -> usize {
        let cells = self.rows.iter().filter_map(|row| row.get(column));
        let widest = cells.map(|cell| cell.chars().count()).max().unwrap_or(0);
        match self.columns[column] {
            ColumnFormat::Entry { width } => width.into(),
            _ => widest.clamp(5, WIDEST_COLUMN) + 3,
        }
    }
}

impl ColumnFormat {
    fn format(self) -> Format {
        let text = Format::new()
            .set_num_format("@")
            .set_align(FormatAlign::Top);
        match self {
            ColumnFormat::Text => text,
            ColumnFormat::Number => Format::new(),
            ColumnFormat::Prose => text.set_text_wrap(),
            ColumnFormat::Entry { .. } => text.set_text_wrap().set_background_color(0xfff8e1),
            ColumnFormat::Faint => text.set_font_color(0x767676),
        }
    }
}

/// For a program, which may take a byte-order mark for part of the first heading.
pub fn csv_to_import(rows: &[Row]) -> Result<Vec<u8>> {
    let mut builder = csv::WriterBuilder::new();
    let mut writer = builder.flexible(true).from_writer(Vec::new());
    for row in rows {
        let cells = row.iter().map(|cell| defused(&printable(cell)));
        writer.write_record(cells).map_err(failed)?;
    }
    writer.into_inner().map_err(failed)
}

pub fn owned(cells: &[&str]) -> Row {
    cells.iter().map(|&cell| cell.to_owned()).collect()
}

fn failed(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format!("cannot make a spreadsheet: {error}"))
}

/// No longer than a cell may be, and without the characters that would make it no text.
pub fn printable(cell: &str) -> String {
    let cell = &cell[..cell.floor_char_boundary(LONGEST_CELL)];
    let is_unprintable = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
    cell.replace(is_unprintable, " ")
}

/// An apostrophe stops a spreadsheet from running a cell as a formula. One that splits at
/// semicolons or tabs also finds cells inside this one.
fn defused(cell: &str) -> String {
    let inner_start = pattern!(r#"([;\t\n][\s"]*)([=+@-])"#);
    let text = inner_start.replace_all(cell, "$1'$2");
    if cell.trim_start().starts_with(FORMULA_MARKS) && cell.parse::<i64>().is_err() && cell != "-" {
        format!("'{text}")
    } else {
        text.into_owned()
    }
}
