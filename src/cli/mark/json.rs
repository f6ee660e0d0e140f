//! `mark --json`. Scripts rely on these fields.

use crate::class_set::{PartMark, StudentMarks, Unmatched};
use crate::mark::Status;
use crate::mark::history::Line;
use itertools::Itertools;
use serde_json::{Value, json};

/// Item by item, since a tree of them all would take many times the memory of its text.
pub fn marks(students: &[StudentMarks], strays: &[Unmatched]) -> String {
    let sheets = students.iter().map(student).format(",");
    let unmatched = strays.iter().map(stray).format(",");
    format!(r#"{{"sheets":[{sheets}],"unmatched":[{unmatched}]}}"#)
}

fn student(student: &StudentMarks) -> Value {
    let mut fields = json!({
        "code": student.code,
        "name": student.name,
        "score": number(student.score),
        "max": student.out_of,
        "fits": student.fits,
        "status": student.status,
        "held": student.held,
        "late": student.is_late,
        "handed_in_at": student.handed_in_at,
        "handed_in": student.status.is_handed_in(),
        "absent": student.status == Status::Absent,
    });
    fields["parts"] = student.parts.iter().map(part).collect();
    fields
}

fn part(part: &PartMark) -> Value {
    json!({
        "id": part.id,
        "outcome": part.outcome,
        "mistakes": part.mistakes,
        "score": number(part.score),
        "sheet": part.sheet,
    })
}

fn stray(stray: &Unmatched) -> Value {
    json!({
        "file": stray.file,
        "row": stray.row,
        "typed": stray.typed,
        "why": stray.why,
        "likely": stray.likely,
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
