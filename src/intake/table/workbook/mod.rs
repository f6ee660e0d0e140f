//! xlsx, ods and xls.

mod display;
mod limits;

use super::{Row, Table, check_length};
use crate::base::Result;
use calamine::{Data, ExcelDateTime, Reader, Sheet, SheetType, SheetVisible, Sheets, Xlsx};
use csv::StringRecord;
use display::Display;
use limits::{Bytes, unreadable};
use ssfmt::{FormatOptions, NumberFormat};
use std::io::Cursor;
use std::mem;

pub fn read(bytes: &[u8], name: &str) -> Result<Vec<Table>> {
    limits::check(bytes, name)?;
    let mut workbook =
        calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| unreadable(name))?;
    let tabs: Vec<String> = workbook
        .sheets_metadata()
        .iter()
        .filter(|tab| is_a_visible_table(tab))
        .map(|tab| tab.name.clone())
        .collect();
    let mut tables = Vec::new();
    for tab in tabs {
        let display = Display::of(bytes, &tab).unwrap_or_default();
        let mut rows = match &mut workbook {
            Sheets::Xlsx(workbook) => read_cell_by_cell(workbook, &tab, name)?,
            workbook => read_range(workbook, &tab, &display, name)?,
        };
        for row in &mut rows {
            row.hidden = display.hides(row.number - 1);
        }
        tables.push(Table {
            tab,
            separator: None,
            guessed_encoding: None,
            rows,
        });
    }
    Ok(tables)
}

fn is_a_visible_table(tab: &Sheet) -> bool {
    tab.visible == SheetVisible::Visible && tab.typ == SheetType::WorkSheet
}

/// One stray value far away would make a whole range vast.
fn read_cell_by_cell(workbook: &mut Xlsx<Bytes>, tab: &str, name: &str) -> Result<Vec<Row>> {
    let mut cells = workbook
        .worksheet_cells_reader(tab)
        .map_err(|_| unreadable(name))?;
    let mut rows = Rows::new(name);
    let formats: Vec<_> = cells.styles().iter().map(number_format).collect();
    while let Some((cell, style)) = cells
        .next_cell_with_style_id()
        .map_err(|_| unreadable(name))?
    {
        let (row, column) = cell.get_position();
        let data = Data::from(cell.get_value().clone());
        if data != Data::Empty {
            let format = formats.get(style).and_then(Option::as_ref);
            let shown = format.and_then(|format| formatted(&data, format));
            rows.add(row as usize, column as usize, &data, shown)?;
        }
    }
    Ok(rows.finish())
}

/// The general format would round a long id.
fn number_format(style: &calamine::Style) -> Option<NumberFormat> {
    let code = &style.number_format.as_ref()?.format_code;
    if !code.contains(['0', '#']) {
        return None;
    }
    NumberFormat::parse(code).ok()
}

fn formatted(data: &Data, format: &NumberFormat) -> Option<String> {
    match data {
        Data::Float(number) => format.try_format(*number, &FormatOptions::default()).ok(),
        _ => None,
    }
}

fn read_range(
    workbook: &mut Sheets<Bytes>,
    tab: &str,
    display: &Display,
    name: &str,
) -> Result<Vec<Row>> {
    let range = workbook
        .worksheet_range(tab)
        .map_err(|_| unreadable(name))?;
    let (top, left) = range.start().unwrap_or_default();
    let mut rows = Rows::new(name);
    for (row, column, data) in range.used_cells() {
        let row = top as usize + row;
        let column = left as usize + column;
        rows.add(row, column, data, display.number(row, column))?;
    }
    Ok(rows.finish())
}

/// Gathers cells, which come in reading order, into rows.
struct Rows<'a> {
    file: &'a str,
    finished: Vec<Row>,
    current: StringRecord,
    formatted: Vec<(usize, String)>,
    /// From 0.
    current_index: usize,
    /// The cells so far, with the empty ones between them. A long text counts as many.
    size: usize,
}

impl Rows<'_> {
    fn new(file: &str) -> Rows<'_> {
        Rows {
            file,
            finished: Vec::new(),
            current: StringRecord::new(),
            formatted: Vec::new(),
            current_index: 0,
            size: 0,
        }
    }

    fn add(&mut self, row: usize, column: usize, data: &Data, shown: Option<String>) -> Result<()> {
        if row != self.current_index {
            self.end_row();
            self.current_index = row;
        }
        let text = text(data);
        // `1.2E+11` is what a narrow column shows, and no id.
        if let Some(shown) = shown.filter(|shown| *shown != text && !shown.contains("E+")) {
            self.size += shown.len() / 8;
            self.formatted.push((column, shown));
        }
        let empty_before = column.saturating_sub(self.current.len());
        self.size += empty_before + 1 + text.len() / 8;
        limits::check_cells(self.size, self.file)?;
        for _ in 0..empty_before {
            self.current.push_field("");
        }
        self.current.push_field(&text);
        check_length(&self.finished, self.file)
    }

    fn end_row(&mut self) {
        let formatted = mem::take(&mut self.formatted);
        if let Some(row) = Row::new(self.current_index + 1, &self.current) {
            self.finished.push(Row { formatted, ..row });
        }
        self.current.clear();
    }

    fn finish(mut self) -> Vec<Row> {
        self.end_row();
        self.finished
    }
}

/// A date stays recognisable as one, so that it is never marked as a number.
fn text(data: &Data) -> String {
    match data {
        Data::DateTime(date) => date_text(date),
        other => other.to_string(),
    }
}

/// `2026-10-02 09:30:00`, with milliseconds if there are any.
fn date_text(date: &ExcelDateTime) -> String {
    let (year, month, day, hour, minute, second, milli) = date.to_ymd_hms_milli();
    let text = format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}");
    if milli == 0 {
        text
    } else {
        format!("{text}.{milli:03}")
    }
}
