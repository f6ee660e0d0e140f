//! How a list was read, for the teacher to check.

use crate::base::words::counted;
use crate::intake::names::tidy;
use crate::intake::table::Row;
use itertools::Itertools;
use std::fmt::{self, Display};

const LONGEST_EXCERPT: usize = 40;
const MOST_EXCERPTS: usize = 6;

pub struct Summary {
    pub file: String,
    /// Empty for a text file.
    pub tab: String,
    pub students: usize,
    pub header_row: Option<usize>,
    /// The first student, who may be a heading if no header was found.
    pub first: Excerpt,
    /// The columns that were read, by heading or letter.
    pub names: Vec<String>,
    pub ids: Vec<String>,
    pub levels: Option<String>,
    pub large_print: Option<String>,
    /// A column that is headed like one of levels, but is not used.
    pub other_levels: Option<String>,
}

/// Why a row gets no sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reason {
    Heading,
    Hidden,
    ErrorCell,
    NoName,
    NotAPerson,
    Staff,
    Gone,
    Repeat,
}

/// Why a row that gets a sheet deserves a look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Concern {
    NoName,
    MayBeNoStudent,
    SharedName,
    SharedId,
}

/// Enough of a row to know it by.
#[derive(Clone, Debug, PartialEq)]
pub struct Excerpt {
    pub row: usize,
    pub text: String,
}

impl Excerpt {
    pub(super) fn of(row: &Row) -> Excerpt {
        let whole = tidy(&row.filled().join(" "));
        Excerpt {
            row: row.number,
            text: whole.chars().take(LONGEST_EXCERPT).collect(),
        }
    }
}

impl Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        if !self.tab.is_empty() {
            write!(f, ", tab {}", self.tab)?;
        }
        write!(f, ": {}", counted(self.students, "student"))?;
        match self.header_row {
            Some(row) => write!(f, " under the headings in row {row}")?,
            None => write!(f, " and no header, so the first is {}", self.first)?,
        }
        write!(f, "; names from {}", self.names.join(" + "))?;
        if self.ids.is_empty() {
            write!(f, "; no ids or emails")?;
        } else {
            write!(f, "; ids from {}", self.ids.join(", "))?;
        }
        if let Some(column) = &self.levels {
            write!(f, "; levels from {column}")?;
        }
        if let Some(column) = &self.other_levels {
            write!(
                f,
                "; {column} is not used, since it has no easy, standard or hard"
            )?;
        }
        if let Some(column) = &self.large_print {
            write!(f, "; large print from {column}")?;
        }
        Ok(())
    }
}

impl Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Reason::Heading => "titles and headings",
            Reason::Hidden => "hidden rows",
            Reason::ErrorCell => "errors in place of names",
            Reason::NoName => "rows with no name",
            Reason::NotAPerson => "what is not a student",
            Reason::Staff => "teachers and other adults",
            Reason::Gone => "those marked as not in the class",
            Reason::Repeat => "repeats of a student, with the same id or email",
        })
    }
}

impl Display for Concern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Concern::NoName => "these have no name, so their sheets have a blank line for one",
            Concern::MayBeNoStudent => "these get sheets, but check that they are students",
            Concern::SharedName => "these share a name, and get a sheet each",
            Concern::SharedId => "these share an id or email but not a name, and get a sheet each",
        })
    }
}

impl Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {} ({})", self.row, self.text)
    }
}

/// The first few in words, and all the rest by number.
pub(super) fn listed(rows: &[Excerpt]) -> String {
    let (shown, rest) = rows.split_at(rows.len().min(MOST_EXCERPTS));
    let shown = shown.iter().join(", ");
    if rest.is_empty() {
        return shown;
    }
    let runs = rest.chunk_by(|one, next| next.row == one.row + 1);
    let mut runs = runs.map(|run| match run {
        [first, .., last] => format!("{}-{}", first.row, last.row),
        _ => run[0].row.to_string(),
    });
    format!("{shown}, and also {}", runs.join(", "))
}
