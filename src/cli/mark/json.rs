//! `mark --json`. Scripts rely on these fields.

use crate::intake::Tab;
use crate::mark::history::Line;
use crate::mark::{MarkedPart, Marks, Script, Status, Stray};
use itertools::Itertools;
use serde_json::{Value, json};

/// Item by item, since a tree of them all would take many times the memory of its text.
pub fn marks(marks: &Marks) -> String {
    let sheets = marks.scripts.iter().map(student).format(",");
    let unmatched = marks.unmatched().map(|it| stray(it, marks)).format(",");
    format!(r#"{{"sheets":[{sheets}],"unmatched":[{unmatched}]}}"#)
}

pub fn one_sheet(script: &Script) -> String {
    json!({"sheets": [student(script)], "unmatched": []}).to_string()
}

fn student(script: &Script) -> Value {
    let status = script.status();
    let mut fields = json!({
        "code": script.sheet.code,
        "name": script.name(),
        "score": number(script.score()),
        "max": script.out_of(),
        "fits": script.fits.map(|sheet| &sheet.code),
        "status": status,
        "held": script.still_held().count(),
        "late": script.is_late,
        "handed_in_at": script.handed_in_at.map(|time| time.at),
        "handed_in": status.is_handed_in(),
        "absent": status == Status::Absent,
    });
    fields["parts"] = script.parts.iter().map(part).collect();
    fields
}

fn part(marked: &MarkedPart) -> Value {
    json!({
        "id": marked.part.id,
        "outcome": marked.mark.outcome,
        "mistakes": marked.mark.mistakes,
        "score": number(marked.mark.score),
        "sheet": marked.sheet.code,
    })
}

fn stray(stray: &Stray, marks: &Marks) -> Value {
    let last = stray.hand_in.last();
    let (file, row) = match last.row.page() {
        Some(page) => (page.file.clone(), page.number),
        None => (Tab::place(&last.file.name, &last.tab.name), last.row.number),
    };
    let code = |&person: &usize| &marks.register.sheet_of(person).code;
    json!({
        "file": file,
        "row": row,
        "typed": last.row.who.typed(),
        "why": stray.doubt.explain(&marks.register),
        "likely": stray.doubt.likely.iter().map(code).collect_vec(),
    })
}

/// `3`, not `3.0`.
fn number(score: f64) -> Value {
    if score.fract() == 0.0 {
        json!(score as u64)
    } else {
        json!(score)
    }
}

pub fn history(history: &[Line]) -> String {
    let event = |line: &Line| {
        json!({
            "number": line.numbers[0],
            "at": line.at,
            "what": line.what,
            "withdrawn_by": line.withdrawal.map(|it| it.by()),
        })
    };
    let events: Value = history.iter().map(event).collect();
    json!({"events": events}).to_string()
}
