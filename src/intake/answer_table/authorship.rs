//! Whether a table is the teacher's own, in which `r` and `w` are verdicts.

use crate::intake::table::Row;
use crate::intake::{Register, Upload};
use itertools::Itertools;

#[derive(Clone, Copy, PartialEq)]
pub enum Author {
    /// It lies in `teacher/`, or its tab has the name that only the teacher's workbook has.
    Teacher,
    /// It looks like the teacher's table, but a student could have made it.
    Unproven,
    Others,
}

/// `rows` begins with the header.
pub fn author(rows: &[Row], tab: &str, upload: &Upload, register: &Register) -> Author {
    let record = register.record;
    let is_ours = |(column, heading): (usize, &str)| match column {
        0 => heading.eq_ignore_ascii_case("code"),
        1 => heading.eq_ignore_ascii_case("name"),
        _ => record.labels().any(|it| heading.eq_ignore_ascii_case(it)),
    };
    if !rows[0].cells().enumerate().all(is_ours) {
        return Author::Others;
    }
    if upload.is_teachers_table || tab == record.secret_tab_name() {
        return Author::Teacher;
    }
    let sheets = rows.iter().filter_map(|it| register.sheet_with(it.cell(0)));
    let listed = sheets.unique().count();
    if listed > 1 && 2 * listed >= record.current_sheets().len() {
        Author::Unproven
    } else {
        Author::Others
    }
}
