//! What the app's screens show of one set. Unlike the other views, no teacher's template sees these.

mod answers;
mod held;
mod paper;
mod results;
mod review;
mod tiles;

use super::feedback::short_name;
use super::{Rich, View};
use crate::intake::{Seat, participant_number};
use crate::mark::{MarkedPart, Marks, Script, Status};
use crate::record::{Part, Sheet};
use itertools::Itertools;
use jiff::tz::TimeZone;
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::HashMap;

/// A set's marks, and what to call each student.
pub struct Screens<'v> {
    view: &'v View<'v>,
    marks: &'v Marks<'v>,
    names: HashMap<usize, String>,
    zone: TimeZone,
}

/// A part as one student's sheet has it, with all that is needed to answer it.
#[derive(Serialize)]
pub(super) struct Question {
    context: Vec<Rich>,
    ask: Rich,
}

impl<'v> View<'v> {
    pub(super) fn question(&self, sheet: &Sheet, part: &Part) -> Question {
        let mut context = vec![self.blocks(&sheet.exercises[part.exercise].text)];
        // The part shares the nearest introduction and figure at or before it.
        let siblings = sheet.parts_of(part.exercise).iter().rev();
        let mut so_far = siblings
            .skip_while(|it| it.id != part.id)
            .map(|it| &it.presentation);
        if let Some(opening) = so_far.find(|it| !it.intro.is_empty() || !it.figure.is_empty()) {
            context.push(self.blocks(&opening.intro));
            context.push(self.blocks(&opening.figure));
        }
        let ask = self.line(&part.ask);
        Question { context, ask }
    }

    pub fn screens(&'v self, marks: &'v Marks<'v>, zone: TimeZone) -> Screens<'v> {
        Screens {
            view: self,
            marks,
            names: marks.distinct_names(),
            zone,
        }
    }
}

impl Screens<'_> {
    /// Heads every screen of a set, and stands for it in the list of classes.
    pub fn overview(&self) -> Value {
        let marks = self.marks;
        let mut students = marks.record.sheets.iter().map(|sheet| &sheet.student);
        let with = |status| marks.scripts.iter().filter(move |it| it.status() == status);
        let day = |at: jiff::Timestamp| self.zone.to_datetime(at).strftime("%-d %b %Y").to_string();
        json!({
            "style": self.view.style,
            "identity": marks.record.sheets[0].code,
            "edition": marks.edition(),
            "class_size": marks.scripts.len(),
            "marked": marks.graded().count(),
            "absent": with(Status::Absent).count(),
            "part_marked": with(Status::PartMarked).map(|it| self.student(it)).collect_vec(),
            "late": marks.scripts.iter().filter(|it| it.is_late).count(),
            "held": marks.still_held(),
            "handed_back": marks.hand_back.and_then(|it| it.at).map(day),
            "to_come": marks.scripts.iter().filter(|it| is_to_come(it)).count(),
            "waiting": marks.waiting() + marks.still_held(),
            "mean": format!("{:.1}", marks.mean()),
            "out_of": marks.record.out_of(),
            "is_an_assignment": students.any(|it| participant_number(it).is_some()),
        })
    }

    pub fn roll(&self) -> Value {
        let marks = self.marks;
        let mut members = Vec::new();
        for script in marks.scripts.iter().chain(&marks.removed) {
            let student = &script.student;
            let code = &script.sheet.code;
            let who = match marks.register.people[script.person].seat {
                Seat::Holder => code,
                Seat::Guest(_) => student.ids.values().next().unwrap_or(&student.name),
            };
            members.push(json!({
                "who": who,
                "name": short_name(&student.name),
                "code": code,
                "level": marks.record.level_of(student),
                "large_print": student.large_print || self.view.style.large_print,
                "removed": student.removed,
            }));
        }
        json!({"members": members})
    }

    fn student(&self, script: &Script) -> Value {
        json!({
            "handle": self.marks.handle(script),
            "name": self.name(script),
            "code": script.sheet.code,
            "status": script.status(),
            "is_graded": script.status().is_graded(),
            "when": script.when(),
            "awaits_match": script.awaits_match,
            "is_late": script.is_late,
            "held": script.still_held().count(),
            "score": script.score(),
            "out_of": script.out_of(),
        })
    }

    fn name(&self, script: &Script) -> &str {
        short_name(&self.names[&script.person])
    }

    fn class(&self) -> Vec<Value> {
        let scripts = self.marks.scripts.iter();
        scripts.map(|script| self.student(script)).collect()
    }

    fn question(&self, marked: &MarkedPart) -> Question {
        self.view.question(marked.sheet, marked.part)
    }
}

fn is_to_come(script: &Script) -> bool {
    matches!(script.status(), Status::Nothing | Status::PartMarked)
}
