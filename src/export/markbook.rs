//! One row a student, with two columns a set, and a total over the work that has been marked.

use super::gradebook::percent;
use super::spreadsheet::{ColumnFormat, Spreadsheet};
use crate::mark::{Script, rounded};
use crate::record::Student;
use indexmap::IndexSet;
use itertools::Itertools;
use std::collections::HashMap;

/// The last headings, by which a markbook is known.
pub const TOTALS: [&str; 4] = ["score", "max", "percent", "status"];

pub struct Row {
    pub class: String,
    pub student: Student,
    /// By the index of their set.
    pub scores: HashMap<usize, Score>,
}

#[derive(Clone)]
pub struct Score {
    /// The marks that were earned, and the most that could be. `None` unless it is graded.
    earned: Option<(f64, u32)>,
    /// Empty for a finished mark.
    note: String,
}

impl Score {
    pub fn of(script: &Script) -> Score {
        let status = script.status();
        let mut notes = script.notes();
        if !status.is_graded() {
            notes.insert(0, status.to_string());
        }
        Score {
            earned: status
                .is_graded()
                .then(|| (script.score(), script.out_of())),
            note: notes.join(", "),
        }
    }
}

/// `sets` are their headings.
pub fn table(students: &[Row], sets: &[String]) -> Spreadsheet {
    let id_headings: IndexSet<&String> = students
        .iter()
        .flat_map(|it| it.student.ids.keys())
        .collect();
    let has_classes = !students.iter().map(|it| &it.class).all_equal();
    let mut header = vec!["name".to_owned()];
    header.extend(has_classes.then(|| "class".to_owned()));
    header.extend(id_headings.iter().map(|&heading| heading.clone()));
    let mut columns = vec![ColumnFormat::Text; header.len()];
    for set in sets {
        header.extend([set.clone(), format!("{set} max")]);
    }
    header.extend(TOTALS.map(str::to_owned));
    columns.resize(header.len() - 1, ColumnFormat::Number);
    columns.push(ColumnFormat::Text);
    let mut rows = vec![header];
    for Row {
        class,
        student,
        scores,
    } in students
    {
        let mut row = vec![student.name.clone()];
        row.extend(has_classes.then(|| class.clone()));
        for &heading in &id_headings {
            row.push(student.ids.get(heading).cloned().unwrap_or_default());
        }
        row.extend(results(scores, sets));
        rows.push(row);
    }
    Spreadsheet {
        rows,
        columns,
        tab: None,
    }
}

fn results(scores: &HashMap<usize, Score>, sets: &[String]) -> Vec<String> {
    let mut cells = Vec::new();
    let mut notes = Vec::new();
    let mut total = 0.0;
    let mut most = 0;
    for (index, set) in sets.iter().enumerate() {
        let score = scores.get(&index);
        if let Some(score) = score.filter(|score| !score.note.is_empty()) {
            notes.push(format!("{set}: {}", score.note));
        }
        match score.and_then(|score| score.earned) {
            Some((earned, out_of)) => {
                cells.extend([earned.to_string(), out_of.to_string()]);
                total += earned;
                most += out_of;
            }
            None => cells.extend([String::new(), String::new()]),
        }
    }
    if most == 0 {
        cells.extend([String::new(), String::new(), String::new()]);
    } else {
        let total = rounded(total);
        cells.extend([total.to_string(), most.to_string(), percent(total, most)]);
    }
    cells.push(notes.join("; "));
    cells
}
