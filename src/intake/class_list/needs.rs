//! The columns that set a student's level, and ask for large print.

use super::grid::Grid;
use super::{cell, entries::Candidate};
use crate::base::{Diagnostic, Result};
use crate::intake::headings::{Role, role, words};
use crate::intake::table::Row;
use crate::record::Level;

const LEVELS: [(Level, &str); 3] = [
    (
        Level::Easy,
        "easy|e|easier|support|foundation|facile|leicht|facil",
    ),
    (
        Level::Standard,
        "standard|s|std|normal|medium|core|moyen|mittel",
    ),
    (
        Level::Hard,
        "hard|h|harder|higher|extension|difficile|schwer|dificil",
    ),
];
const YES: &str = "yes|y|x|1|true|✓|✔|large|large print|oui|ja|si";
const NO: &str = "no|n|0|false|non|nein";

#[derive(Default)]
pub struct Needs {
    pub level: Option<usize>,
    /// A column such as `Level`, in which no cell is a level of ours: it may be a year or a grade.
    pub other_level: Option<usize>,
    pub large_print: Option<usize>,
}

impl Needs {
    pub fn of(grid: &Grid) -> Needs {
        let headed = |wanted| (0..grid.width).find(|&it| role(grid.heading(it)) == Some(wanted));
        let level = headed(Role::Level);
        let is_ours = |&column: &usize| {
            let cells = grid.sample(column);
            cells.is_empty() || cells.iter().any(|cell| level_named(cell).is_some())
        };
        Needs {
            level: level.filter(is_ours),
            other_level: level.filter(|column| !is_ours(column)),
            large_print: headed(Role::LargePrint),
        }
    }

    pub fn fill_in(&self, entry: &mut Candidate, file: &str) -> Result<()> {
        let Candidate { row, student } = entry;
        let unknown = |what: &str, cell: &str, cure: &str| {
            Diagnostic::row(file, row.number, format!("`{cell:.40}` is not {what}")).advice(cure)
        };
        if let Some(cell) = said(row, self.level) {
            let cure = "write easy, standard or hard, or leave it empty";
            let level = level_named(cell).ok_or_else(|| unknown("a level", cell, cure))?;
            student.level = Some(level);
        }
        if let Some(cell) = said(row, self.large_print) {
            student.large_print = is_one_of(cell, YES);
            if !student.large_print && !is_one_of(cell, NO) {
                let cure = "write yes for large print, or leave it empty";
                return Err(unknown("a yes or a no", cell, cure));
            }
        }
        Ok(())
    }
}

/// `None` if the cell says nothing. A tick has no letters, but is no placeholder.
fn said(row: &Row, column: Option<usize>) -> Option<&str> {
    let text = row.cell(column?);
    let says_something = is_one_of(text, YES) || !cell::is_placeholder(text);
    says_something.then_some(text)
}

fn level_named(cell: &str) -> Option<Level> {
    let (level, _) = LEVELS.iter().find(|(_, names)| is_one_of(cell, names))?;
    Some(*level)
}

fn is_one_of(text: &str, list: &str) -> bool {
    let text = words(text).join(" ");
    list.split('|').any(|entry| entry == text)
}
