//! What has come in, and what the latest of it changed.

use super::{Screens, Student};
use crate::mark::history;
use crate::mark::{MarkedPart, Marks};
use jiff::tz::TimeZone;
use serde::Serialize;

const USUAL_HISTORY: usize = 25;

#[derive(Serialize)]
struct Answers<'a> {
    changes: Option<Vec<Amendment<'a>>>,
    /// The latest first.
    history: Vec<Line>,
    earlier_lines: usize,

    remarks: Vec<String>,
    page_account: Vec<String>,
}

#[derive(Serialize)]
struct Amendment<'a> {
    student: Student<'a>,
    /// Their score before, if they had one.
    was: Option<f64>,
    parts: Vec<&'a str>,
}

#[derive(Serialize)]
struct Line {
    when: String,
    what: String,
    is_withdrawn: bool,
    /// The events to withdraw, so as to undo this or bring it back.
    to_undo: Vec<usize>,
}

impl Screens<'_> {
    pub fn answers<'s>(
        &'s self,

        before: Option<&Marks>,
        whole_history: bool,
    ) -> impl Serialize + use<'s> {
        let lines = history::summarise(self.marks);
        let count = lines.len();
        let shown = if whole_history { count } else { USUAL_HISTORY };
        Answers {
            changes: before.map(|before| self.changes_from(before)),
            history: lines
                .into_iter()
                .rev()
                .take(shown)
                .map(|it| line(it, &self.zone))
                .collect(),
            earlier_lines: count.saturating_sub(shown),

            page_account: self.marks.page_account(),
            remarks: [self.marks.uncovered(), self.marks.resubmissions()].concat(),
        }
    }

    fn changes_from(&self, before: &Marks) -> Vec<Amendment<'_>> {
        let mut changes = Vec::new();
        for script in &self.marks.scripts {
            let old = before.script_with(&self.marks.handle(script)).ok();
            let has_changed = |now: &&MarkedPart| match old.and_then(|it| it.part(&now.part.id)) {
                Some(was) => was.reply() != now.reply() || was.mark.score != now.mark.score,
                None => !now.reply().is_blank(),
            };
            let changed = script.parts.iter().filter(has_changed);
            let parts: Vec<&str> = changed.map(|it| it.part.id.as_str()).collect();
            if !parts.is_empty() {
                changes.push(Amendment {
                    student: self.student(script),
                    was: old
                        .filter(|it| it.status().is_graded())
                        .map(|it| it.score()),
                    parts,
                });
            }
        }
        changes
    }
}

fn line(told: history::Line, zone: &TimeZone) -> Line {
    let when = match told.at {
        Some(at) => {
            let local = zone.to_datetime(at);
            local.strftime("%-d %b, %H:%M").to_string()
        }
        None => "earlier".to_owned(),
    };
    Line {
        when,
        what: told.what,
        is_withdrawn: told.withdrawal.is_some(),
        to_undo: told.withdrawal.map_or(told.numbers, |it| vec![it.by()]),
    }
}
