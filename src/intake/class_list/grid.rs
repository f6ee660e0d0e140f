//! A table parted into its header, what stands above that, and the rows below.

use super::choices::{Choices, HeaderRow};
use super::{cell, titles};
use crate::base::words::some_of;
use crate::base::{Diagnostic, Hint, Result};
use crate::intake::headings::{self, Role};
use crate::intake::names::tidy;
use crate::intake::table::{Row, Table};
use itertools::Itertools;
use rust_xlsxwriter::utility::column_number_to_name;

const ROWS_ABOVE_HEADER: usize = 30;
/// Enough rows to tell what a column holds.
const SAMPLE: usize = 300;
/// Further down, a lone word is more likely a student than a heading.
const MOST_TITLES: usize = 3;

pub struct Grid<'a> {
    pub file: &'a str,
    pub separator: Option<char>,
    pub titles: &'a [Row],
    pub header: Option<&'a Row>,
    pub is_header_chosen: bool,
    pub rows: &'a [Row],
    pub width: usize,
}

impl<'a> Grid<'a> {
    pub fn of(table: &'a Table, file: &'a str, choices: &Choices) -> Result<Grid<'a>> {
        let all = &table.rows[..];
        let header = match choices.header {
            Some(HeaderRow::Absent) => None,
            Some(HeaderRow::At(number)) => Some(numbered(all, number, file)?),
            None => with_chosen_heading(all, choices)
                .or_else(|| known_header(all))
                .or_else(|| unknown_header(all)),
        };
        let (titles, rows) = match header {
            Some(index) => (&all[..index], &all[index + 1..]),
            None if choices.header.is_some() => (&all[..0], all),
            None => titles::split_titles(all),
        };
        let widths = all[titles.len()..].iter().map(|row| row.cells.len());
        Ok(Grid {
            file,
            separator: table.separator,
            titles,
            header: header.map(|index| &all[index]),
            is_header_chosen: choices.header.is_some(),
            rows,
            width: widths.max().unwrap_or(0),
        })
    }

    pub fn heading(&self, column: usize) -> &'a str {
        self.header.map_or("", |header| header.cell(column))
    }

    /// The heading, or else the letter.
    pub fn label(&self, column: usize) -> String {
        match self.heading(column) {
            "" => format!("column {}", letter(column)),
            heading => tidy(heading),
        }
    }

    /// The first cells of a column that say something.
    pub fn sample(&self, column: usize) -> Vec<&'a str> {
        let cells = self.rows.iter().take(SAMPLE).map(|row| row.cell(column));
        let is_filled = |it: &&str| !it.is_empty() && !cell::is_placeholder(it);
        cells.filter(is_filled).collect()
    }

    pub fn is_mostly(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        let sample = self.sample(column);
        let passes = sample.iter().filter(|cell| test(cell)).count();
        passes > 0 && 2 * passes >= sample.len()
    }

    /// Each by its heading, its letter or its number, in that order.
    pub fn find_all(&self, wanted: &[String]) -> Result<Vec<usize>> {
        wanted.iter().map(|it| self.find(it)).collect()
    }

    fn find(&self, wanted: &str) -> Result<usize> {
        let columns = || 0..self.width;
        let headed = columns().filter(|&column| is_same(self.heading(column), wanted));
        match headed.collect_vec()[..] {
            [column] => return Ok(column),
            [] => {}
            _ => {
                let twice = format!("has several columns headed {wanted}");
                return Err(Diagnostic::file(self.file, twice).advice("give the column's letter"));
            }
        }
        let is_at = |&column: &usize| {
            letter(column).eq_ignore_ascii_case(wanted) || wanted.parse() == Ok(column + 1)
        };
        columns().find(is_at).ok_or_else(|| {
            let missing = format!("has no column `{wanted}`");
            Diagnostic::file(self.file, missing).advice(format!("it has {}", self.overview()))
        })
    }

    pub fn unclear_names(&self) -> Diagnostic {
        let columns = self.overview();
        let message = format!("it is not clear which column holds the names, of {columns}");
        let first = self.header.or(self.rows.first());
        let row = first.map_or(1, |row| row.number);
        Diagnostic::row(self.file, row, message).hint(Hint::ChooseNameColumn)
    }

    fn overview(&self) -> String {
        let mut columns = Vec::new();
        if let Some(top) = self.header.or(self.rows.first()) {
            for (column, cell) in top.cells().enumerate() {
                if !cell.is_empty() {
                    columns.push(format!("{} ({:.30})", letter(column), tidy(cell)));
                }
            }
        }
        some_of(&columns)
    }
}

fn letter(column: usize) -> String {
    u16::try_from(column).map_or_else(|_| (column + 1).to_string(), column_number_to_name)
}

fn is_same(heading: &str, wanted: &str) -> bool {
    !heading.is_empty() && tidy(heading).to_lowercase() == tidy(wanted).to_lowercase()
}

fn numbered(rows: &[Row], number: usize, file: &str) -> Result<usize> {
    let index = rows.iter().position(|row| row.number == number);
    index.ok_or_else(|| {
        Diagnostic::row(file, number, "there are no headings here").hint(Hint::ChooseHeaderRow)
    })
}

/// `B` and `2` name a place, and may well stand in a student's row too.
fn with_chosen_heading(rows: &[Row], choices: &Choices) -> Option<usize> {
    let is_a_place = |it: &str| it.len() == 1 || !cell::has_letters(it);
    let chosen = choices.names.iter().chain(&choices.ids);
    let headings = chosen.filter(|it| !is_a_place(it)).collect_vec();
    if headings.is_empty() {
        return None;
    }
    let has = |row: &Row, wanted: &str| row.filled().any(|cell| is_same(cell, wanted));
    let mut top = rows.iter().take(ROWS_ABOVE_HEADER);
    top.position(|row| headings.iter().all(|wanted| has(row, wanted)))
}

/// The index of the row with the most headings, if one of them is for names.
pub fn known_header(rows: &[Row]) -> Option<usize> {
    let mut best: Option<usize> = None;
    let mut most_headings = 0;
    for (index, row) in rows.iter().enumerate().take(ROWS_ABOVE_HEADER) {
        let held = headings_in(row, rows);
        if !held.iter().any(|role| role.is_a_name()) {
            continue;
        }
        let is_better = match best {
            None => may_be_header(index, row),
            // A title such as "Students" loses to a header just below it.
            Some(above) if index == above + 1 && rows[above].filled().count() == 1 => true,
            Some(_) => held.len() > most_headings,
        };
        if is_better {
            best = Some(index);
            most_headings = held.len();
        }
    }
    best
}

/// "Student" is no heading beside an email, or in a column of roles.
fn headings_in(row: &Row, rows: &[Row]) -> Vec<Role> {
    let mut held = Vec::new();
    if row.filled().any(cell::is_email) {
        return held;
    }
    for (column, cell) in row.cells().enumerate() {
        let Some(heading) = headings::meaning(cell) else {
            continue;
        };
        let is_a_value = |other: &Row| other.cell(column) == cell && other.cell(0) != row.cell(0);
        if !rows.iter().take(SAMPLE).any(is_a_value) {
            held.push(heading.role);
        }
    }
    held
}

/// Guards a plain list against a student who is called, say, Child.
fn may_be_header(rows_above: usize, row: &Row) -> bool {
    rows_above <= MOST_TITLES || row.filled().count() > 1 || row.filled().any(says_name)
}

fn says_name(cell: &str) -> bool {
    headings::has_any(&headings::words(cell), "name names surname")
}

/// A first full row that is plainly no student, though it has no known heading for names.
fn unknown_header(rows: &[Row]) -> Option<usize> {
    let top = &rows[..rows.len().min(SAMPLE)];
    let widest = top.iter().map(|row| row.filled().count()).max()?;
    let is_full = |row: &Row| row.filled().count() >= widest.min(2);
    let index = top.iter().position(is_full)?;
    let row = &top[index];
    let below = &top[index + 1..];
    if below.is_empty() || !row.filled().all(cell::is_name) {
        return None;
    }
    let words_over_ids = row.cells().enumerate().any(|(column, cell)| {
        let is_an_id = |row: &Row| !cell::is_name(row.cell(column));
        let ids = below.iter().filter(|row| is_an_id(row)).count();
        !cell::is_placeholder(cell) && 2 * ids > below.len()
    });
    let has_headings = !headings_in(row, rows).is_empty();
    let is_header = has_headings || (widest > 1 && (words_over_ids || row.filled().any(says_name)));
    is_header.then_some(index)
}
