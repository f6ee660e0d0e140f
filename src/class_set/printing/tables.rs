//! The teacher's spreadsheets: the key, and empty tables to type answers into.

use crate::base::Result;
use crate::base::store::name_of;
use crate::class_set::folder::{Folder, numbered};
use crate::export::{Spreadsheet, answers};
use crate::intake::Register;
use crate::intake::table::{self, Row};
use crate::record::{Record, code};
use std::collections::HashSet;

type Encode = fn(&Spreadsheet) -> Result<Vec<u8>>;

/// Returns the xlsx table that has the newest students.
pub fn write(record: &Record, folder: &Folder) -> Result<String> {
    let key = answers::key(record, &record.current_sheets());
    folder.write("teacher/key.csv", key.csv()?)?;
    write_empty(record, "csv", Spreadsheet::csv, folder)?;
    write_empty(record, "xlsx", Spreadsheet::xlsx, folder)
}

/// A table that has been typed into is never touched: late joiners go into `answers-2` and so on.
fn write_empty(record: &Record, kind: &str, encode: Encode, folder: &Folder) -> Result<String> {
    let table = |index| numbered("teacher/answers", index, kind);
    let mut waiting = record.current_sheets();
    let mut index = 0;
    while !waiting.is_empty() {
        let name = table(index);
        if let Some(listed) = codes_if_typed_into(&name, record, folder) {
            waiting.retain(|sheet| !listed.contains(&code::bare(&sheet.code)));
            index += 1;
            continue;
        }
        if index > 0 && !folder.has(&name) {
            folder.host.warn(format!(
                "{} has been typed into, so new students are in {}",
                name_of(table(0).as_ref()),
                folder.shown(&name)
            ));
        }
        folder.write(&name, encode(&answers::empty(record, &waiting))?)?;
        return Ok(name);
    }
    Ok(table(index.saturating_sub(1)))
}

/// The codes that it has rows for. One that cannot be read may hold anything, so it counts too.
fn codes_if_typed_into(name: &str, record: &Record, folder: &Folder) -> Option<HashSet<String>> {
    if !folder.has(name) {
        return None;
    }
    let Ok(tables) = folder
        .read(name)
        .and_then(|bytes| table::parse(&bytes, name))
    else {
        return Some(HashSet::new());
    };
    let rows: Vec<&Row> = tables.iter().flat_map(|table| &table.rows).collect();
    let header = answers::header(record);
    let register = Register::of(record);
    let is_as_we_wrote_it = |row: &&Row| match register.sheet_with(row.cell(0)) {
        Some(sheet) => {
            let mut names = record.sheets[sheet].student.names();
            row.cells().count() <= 2 && names.any(|name| name == row.cell(1))
        }
        None => row.cells().eq(&header),
    };
    if rows.iter().all(is_as_we_wrote_it) {
        return None;
    }
    Some(rows.iter().map(|row| code::bare(row.cell(0))).collect())
}
