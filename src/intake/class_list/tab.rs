//! Which tab of a workbook holds the class list.

use super::choices::Choices;
use super::grid;
use crate::base::words::suggestion;
use crate::base::{Diagnostic, Hint, Result};
use crate::intake::table::Table;
use itertools::Itertools;

pub const ONE_NAME_A_LINE: &str = "put one name on each line";

pub fn chosen_table<'a>(tables: &'a [Table], file: &str, choices: &Choices) -> Result<&'a Table> {
    match &choices.tab {
        Some(tab) => named_tab(tables, file, tab),
        None => only_list(tables, file),
    }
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
