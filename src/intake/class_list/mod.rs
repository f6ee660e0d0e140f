//! Class lists, with or without a header. Remarks say what was understood and what was passed over.
//!
//! The `grid` finds the header. Then `entries` reads a name and ids from each row, and
//! `sift` says which of those are students.

mod cell;
mod choices;
mod entries;
mod grid;
mod needs;
mod outline;

mod remark;
mod sift;
mod status_column;
mod tab;
mod titles;

pub use choices::{Choices, HeaderRow};
pub use outline::Outline;

use super::table::Table;

use crate::base::{Diagnostic, Hint, Result};
use crate::record::Student;
use entries::Candidate;
use grid::Grid;
use needs::Needs;
use remark::{Excerpt, Summary};
use sift::Sifted;
use status_column::StatusColumn;
use tab::{ONE_NAME_A_LINE, chosen_table};

const LONGEST_NAME: usize = 120;

pub struct Roster {
    pub students: Vec<Student>,
    /// How it was read, and what was passed over or deserves a look.
    pub summary: Diagnostic,
    pub remarks: Vec<String>,
    /// The columns that the names were joined from, in order, and those of the ids.
    pub name_columns: Vec<usize>,
    pub id_columns: Vec<usize>,
}

pub fn read(tables: &[Table], file: &str, choices: &Choices) -> Result<Roster> {
    let table = chosen_table(tables, file, choices)?;
    let grid = Grid::of(table, file, choices)?;
    let statuses = StatusColumn::find_all(&grid);
    let names = grid.find_all(&choices.names)?;
    let listing = entries::read(&grid, names, grid.find_all(&choices.ids)?, &statuses)?;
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
        id_columns: listing.ids,
    })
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

fn check_name_lengths(entries: &[Candidate], file: &str) -> Result<()> {
    for Candidate { row, student } in entries {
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
