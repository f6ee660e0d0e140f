//! One row a sheet and one column a part: empty to type answers into, or filled in as a key.

use super::spreadsheet::{ColumnFormat, Spreadsheet};
use crate::record::{Part, Record, Sheet};

pub fn empty(record: &Record, sheets: &[&Sheet]) -> Spreadsheet {
    table(record, sheets, |_| "")
}

pub fn key(record: &Record, sheets: &[&Sheet]) -> Spreadsheet {
    table(record, sheets, |part| &part.answer)
}

pub fn header(record: &Record) -> Vec<String> {
    let headings = ["code", "name"].into_iter().chain(record.labels());
    headings.map(str::to_owned).collect()
}

fn table(record: &Record, sheets: &[&Sheet], cell: fn(&Part) -> &str) -> Spreadsheet {
    let mut rows = vec![header(record)];
    for sheet in sheets {
        let mut row = vec![sheet.code.clone(), sheet.student.name.clone()];
        row.extend(sheet.parts.iter().map(|part| cell(part).to_owned()));
        rows.push(row);
    }
    Spreadsheet {
        tab: Some(record.secret_tab_name()),
        columns: vec![ColumnFormat::Text; rows[0].len()],
        rows,
    }
}
