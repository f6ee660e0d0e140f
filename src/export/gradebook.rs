//! One row a student, with their status, their total and each part's mark.

use super::spreadsheet::{ColumnFormat, Spreadsheet};
use crate::mark::{Marks, Outcome, Script};
use indexmap::IndexSet;

pub fn table(marks: &Marks) -> Spreadsheet {
    let record = marks.record;
    let students = marks.scripts.iter().map(|script| &script.student);
    let id_headings: IndexSet<&String> = students.flat_map(|it| it.ids.keys()).collect();
    let mut header = vec!["code", "name"];
    header.extend(id_headings.iter().map(|heading| heading.as_str()));
    header.push("status");
    let mut columns = vec![ColumnFormat::Text; header.len()];
    header.extend(["score", "max", "percent"]);
    header.extend(record.labels());
    columns.resize(header.len(), ColumnFormat::Number);
    let is_mixed = record.is_mixed();
    header.extend(is_mixed.then_some("level"));
    header.extend(["handed in", "notes"]);
    columns.resize(header.len(), ColumnFormat::Text);
    let mut rows = vec![header.into_iter().map(str::to_owned).collect()];
    for script in &marks.scripts {
        let mut row = vec![script.sheet.code.clone(), script.name().to_owned()];
        for &heading in &id_headings {
            row.push(script.student.ids.get(heading).cloned().unwrap_or_default());
        }
        row.push(script.status().to_string());
        row.extend(results(script));
        row.extend(is_mixed.then(|| record.level_of(&script.student).to_string()));
        let time = script
            .handed_in_at
            .map(|it| it.local.strftime("%F %R").to_string());
        row.extend([time.unwrap_or_default(), script.notes().join("; ")]);
        rows.push(row);
    }
    Spreadsheet::new(rows, columns)
}

/// What has no mark is left empty, since it is not a zero.
fn results(script: &Script) -> Vec<String> {
    let is_graded = script.status().is_graded();
    let if_graded = |cell: String| if is_graded { cell } else { String::new() };
    let out_of = script.out_of();
    let mut cells = vec![
        if_graded(script.score().to_string()),
        out_of.to_string(),
        if_graded(percent(script.score(), out_of)),
    ];
    for mark in script.marks() {
        cells.push(match mark.outcome {
            Outcome::Review | Outcome::Excused => String::new(),
            _ => if_graded(mark.score.to_string()),
        });
    }
    cells
}

pub(super) fn percent(score: f64, out_of: u32) -> String {
    match out_of {
        0 => String::new(),
        _ => format!("{:.0}", 100.0 * score / f64::from(out_of)),
    }
}
