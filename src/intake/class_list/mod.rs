//! Class lists, with or without a header. Remarks say what was understood and what was passed over.
//!
//! The `grid` finds the header. Then `headed` or `plain` reads a name and ids from each row, and
//! `sift` says which of those are students.

mod cell;
mod grid;
mod headed;
mod headings;
mod needs;
mod outline;
mod plain;
mod remark;
mod sift;
mod status_column;

pub use outline::Outline;

use super::table::{Row, Table};
use crate::base::words::suggestion;
use crate::base::{Diagnostic, Hint, Result};
use crate::record::Student;
use grid::Grid;
use indexmap::IndexSet;
use itertools::Itertools;
use needs::Needs;
use remark::{Excerpt, Summary};
use sift::Sifted;
use status_column::StatusColumn;

const LONGEST_NAME: usize = 120;
const ONE_NAME_A_LINE: &str = "put one name on each line";

/// What the teacher says of a list. Whatever is left out is worked out from the list itself.
#[derive(Default)]
pub struct Choices {
    pub tab: Option<String>,
    pub header: Option<HeaderRow>,
    /// Columns, each by its heading, letter or number. Their cells are joined in this order.
    pub names: Vec<String>,
    /// Columns of ids or emails.
    pub ids: Vec<String>,
}

#[derive(Clone, Copy)]
pub enum HeaderRow {
    Absent,
    /// As a spreadsheet or an editor numbers it.
    At(usize),
}

pub struct Roster {
    pub students: Vec<Student>,
    /// How it was read, and what was passed over or deserves a look.
    pub summary: Diagnostic,
    pub remarks: Vec<String>,
    /// The columns that the names were joined from, in order, and those of the ids.
    pub name_columns: Vec<usize>,
    pub id_columns: Vec<usize>,
}

/// Who may be a student, and the row that says so.
struct Entry<'a> {
    row: &'a Row,
    student: Student,
}

/// An entry for each row, and the columns that gave them.
#[derive(Default)]
struct Listing<'a> {
    entries: Vec<Entry<'a>>,
    names: IndexSet<usize>,
    ids: IndexSet<usize>,
}

pub fn read(tables: &[Table], file: &str, choices: &Choices) -> Result<Roster> {
    let table = chosen_table(tables, file, choices)?;
    let grid = Grid::of(table, file, choices)?;
    let mut names = grid.find_all(&choices.names)?;
    if names.is_empty() && choices.header.is_some() && grid.width == 1 {
        names.push(0);
    }
    let ids = grid.find_all(&choices.ids)?;
    let statuses = StatusColumn::find_all(&grid);
    let listing = if grid.header.is_some() || !names.is_empty() {
        headed::read(&grid, &names, &ids)?
    } else {
        plain::read(&grid, &ids, &statuses).ok_or_else(|| grid.unclear_names())?
    };
    let mut sifted = sift::sift(listing.entries, &grid, &statuses)?;
    let needs = Needs::of(&grid);
    for entry in &mut sifted.students {
        needs.fill_in(entry, file)?;
    }
    check_name_lengths(&sifted.students, file)?;
    let Some(first) = sifted.students.first() else {
        return Err(no_students(&sifted, file));
    };
    if listing.names.is_empty() {
        return Err(grid.unclear_names());
    }

    let summary = Summary {
        file: file.to_owned(),
        tab: table.tab.clone(),
        students: sifted.students.len(),
        header_row: grid.header.map(|header| header.number),
        first: Excerpt::of(first.row),
        names: listing.names.iter().map(|&it| grid.label(it)).collect(),
        ids: listing.ids.iter().map(|&it| grid.label(it)).collect(),
        levels: needs.level.map(|it| grid.label(it)),
        other_levels: needs.other_level.map(|it| grid.label(it)),
        large_print: needs.large_print.map(|it| grid.label(it)),
    };
    let students = sifted.students.iter().map(|it| it.student.clone());
    Ok(Roster {
        students: students.collect(),
        summary: Diagnostic {
            hint: grid.header.is_none().then_some(Hint::SayItIsAHeader),
            ..Diagnostic::new(summary)
        },
        remarks: remarks(file, &sifted, table),
        name_columns: listing.names.into_iter().collect(),
        id_columns: listing.ids.into_iter().collect(),
    })
}

fn chosen_table<'a>(tables: &'a [Table], file: &str, choices: &Choices) -> Result<&'a Table> {
    match &choices.tab {
        Some(tab) => named_tab(tables, file, tab),
        None => only_list(tables, file),
    }
}

fn remarks(file: &str, sifted: &Sifted, table: &Table) -> Vec<String> {
    let mut remarks = Vec::new();
    for (reason, rows) in &sifted.passed_over {
        remarks.push(format!(
            "{file}: passed over {reason}: {}",
            remark::listed(rows)
        ));
    }
    for (concern, rows) in &sifted.concerns {
        remarks.push(format!("{file}: {concern}: {}", remark::listed(rows)));
    }
    if let Some(encoding) = table.guessed_encoding {
        remarks.push(format!(
            "{file} was read as {encoding}; if accents look wrong, save it as CSV UTF-8"
        ));
    }
    remarks
}

fn check_name_lengths(entries: &[Entry], file: &str) -> Result<()> {
    for Entry { row, student } in entries {
        if student.name.chars().count() > LONGEST_NAME {
            let message = "this is too long for a name";
            return Err(Diagnostic::row(file, row.number, message).advice(ONE_NAME_A_LINE));
        }
    }
    Ok(())
}

fn no_students(sifted: &Sifted, file: &str) -> Diagnostic {
    let mut message = "has no students in it".to_owned();
    for (reason, rows) in &sifted.passed_over {
        message += &format!("; passed over {reason}: {}", remark::listed(rows));
    }
    Diagnostic::file(file, message).advice(ONE_NAME_A_LINE)
}

fn named_tab<'a>(tables: &'a [Table], file: &str, wanted: &str) -> Result<&'a Table> {
    let is_wanted = |table: &&Table| table.tab.eq_ignore_ascii_case(wanted);
    if let Some(table) = tables.iter().find(is_wanted) {
        return Ok(table);
    }
    let tabs = tables
        .iter()
        .map(|table| &table.tab)
        .filter(|tab| !tab.is_empty());
    Err(Diagnostic::file(file, format!("has no tab `{wanted}`")).advice(suggestion(wanted, tabs)))
}

/// The one tab that has a header or, if none has, the one that is not empty.
fn only_list<'a>(tables: &'a [Table], file: &str) -> Result<&'a Table> {
    let has_header = |table: &&Table| grid::known_header(&table.rows).is_some();
    let mut lists: Vec<&Table> = tables.iter().filter(has_header).collect();
    if lists.is_empty() {
        lists.extend(tables.iter().filter(|table| !table.rows.is_empty()));
    }
    match lists[..] {
        [] => Err(Diagnostic::file(file, "is empty").advice(ONE_NAME_A_LINE)),
        [table] => Ok(table),
        _ => {
            let tabs = lists.iter().map(|table| &table.tab).join(", ");
            let several = format!("has lists on several tabs ({tabs})");
            Err(Diagnostic::file(file, several).hint(Hint::ChooseTab))
        }
    }
}
