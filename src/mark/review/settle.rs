//! From changed cells to events. An entry counts once, and two that disagree never count unseen.

use super::changes::ChangedCell;
use crate::base::{Diagnostic, Fingerprint, Result};
use crate::mark::Marks;
use crate::mark::amendment::{Amendment, Subject};
use crate::mark::ledger::Action;
use indexmap::IndexMap;
use itertools::Itertools;

use std::collections::HashSet;

use std::mem::discriminant;

/// What is to go into the ledger for one part or hand-in.
pub struct Settled {
    pub action: Action,
    pub cells: Vec<Fingerprint>,
    /// It was made on another computer, without sight of what it contradicts.
    pub is_a_rival: bool,
}

struct Settler<'m> {
    marks: &'m Marks<'m>,
    has_sync_copy: bool,
    taken_in: HashSet<Fingerprint>,
    settled: Vec<Settled>,
    notes: Vec<Diagnostic>,
}

pub fn settle(
    cells: Vec<ChangedCell>,
    has_sync_copy: bool,
    marks: &Marks,
) -> Result<(Vec<Settled>, Vec<Diagnostic>)> {
    let mut settler = Settler {
        marks,
        has_sync_copy,
        taken_in: marks.ledger.cells_taken_in(),
        settled: Vec::new(),
        notes: Vec::new(),
    };
    let mut by_subject = IndexMap::<Subject, Vec<ChangedCell>>::new();
    for cell in cells {
        by_subject
            .entry(cell.subject.clone())
            .or_default()
            .push(cell);
    }
    for (subject, cells) in by_subject {
        settler.settle(&subject, cells)?;
    }
    Ok((settler.settled, settler.notes))
}

impl Settler<'_> {
    fn settle(&mut self, subject: &Subject, cells: Vec<ChangedCell>) -> Result<()> {
        let (stale, mut fresh): (Vec<_>, Vec<_>) =
            cells.into_iter().partition(|it| self.is_stale(it));
        for cell in stale.iter().unique_by(|cell| cell.row) {
            if subject
                .present(&cell.change, self.marks)
                .is_some_and(|it| it != cell.change)
            {
                let subject = self.describe(subject);
                let stale = format!(
                    "this copy is out of date on {subject}, which is left as it was; \
                     to change it, open the table afresh"
                );
                self.note(cell, stale);
            }
        }
        // An emptied cell gives way to a row that was added in its place.
        fresh.sort_by_key(|cell| cell.change.is_empty());
        let mut agreed: Vec<&ChangedCell> = Vec::new();
        let mut rivals = Vec::new();
        for cell in &fresh {
            match agreed
                .iter()
                .find(|it| discriminant(&it.change) == discriminant(&cell.change))
            {
                Some(other) if other.change == cell.change => {}
                Some(other) if cell.change.is_empty() && other.table.file == cell.table.file => {}
                Some(other) if !self.has_sync_copy => return Err(self.disagreement(other, cell)),
                None if cell.is_up_to_date || !self.has_sync_copy => agreed.push(cell),
                _ => rivals.push(cell),
            }
        }
        for cell in &agreed {
            self.remark_on(cell);
        }
        let cells = fresh
            .iter()
            .map(|cell| cell.fingerprint)
            .unique()
            .collect_vec();
        let groups = rivals.into_iter().map(|cell| (vec![cell], true));
        for (group, is_a_rival) in [(agreed, false)].into_iter().chain(groups) {
            let changes = group.iter().map(|it| it.change.clone()).collect_vec();
            if let Some(action) = subject.action(&changes, self.marks) {
                let cells = cells.clone();
                self.settled.push(Settled {
                    action,
                    cells,
                    is_a_rival,
                });
            }
        }
        Ok(())
    }

    /// A table that was typed from scratch cannot be dated, so it may say the same thing twice.
    fn is_stale(&self, cell: &ChangedCell) -> bool {
        let Subject::Part { student, part, .. } = &cell.subject else {
            return self.taken_in.contains(&cell.fingerprint);
        };
        if cell.table.edition.is_some() {
            return self.taken_in.contains(&cell.fingerprint);
        }
        let overrides = self
            .marks
            .script_for(student)
            .map_or(&[][..], |it| &it.overrides);
        let last = overrides.iter().rfind(|(_, it)| it.part == *part);
        last.is_some_and(|(event, _)| event.cells.contains(&cell.fingerprint))
    }

    fn disagreement(&self, one: &ChangedCell, other: &ChangedCell) -> Diagnostic {
        let at = |message: String| Diagnostic::row(&other.table.file, other.row, message);
        if one.table.file == other.table.file {
            return at(format!("row {} marks the same part", one.row)).advice("delete one");
        }
        let subject = self.describe(&one.subject);
        at(format!(
            "this and {}, row {} disagree about {subject}",
            one.table.name, one.row
        ))
        .advice("nothing was changed; make them agree, or delete the copy that you do not want")
    }

    /// Says so whenever something of the teacher's goes that they may not have meant to lose.
    fn remark_on(&mut self, cell: &ChangedCell) {
        let present = cell.subject.present(&cell.change, self.marks);
        let Some(old) = present.filter(|it| !it.is_empty() && *it != cell.change) else {
            return;
        };
        let lost = format!(
            "{} on {}",
            Amendment::describe(&old),
            self.describe(&cell.subject)
        );
        if cell.change.is_empty() {
            self.note(cell, format!("an emptied cell withdraws {lost}"));
        } else if !cell.is_up_to_date {
            self.note(cell, format!("this replaces {lost}"));
        }
    }

    fn note(&mut self, cell: &ChangedCell, text: String) {
        self.notes
            .push(Diagnostic::row(&cell.table.name, cell.row, text));
    }

    fn describe(&self, subject: &Subject) -> String {
        let register = &self.marks.register;
        match subject {
            Subject::Part { student, part, .. } => match register.find(student) {
                Some(person) => format!("{part} for {}", register.title(person)),
                None => format!("{part} for {}", student.typed()),
            },
            Subject::HandIn(id) => match self.marks.hand_in(*id) {
                Some(hand_in) => hand_in.last().place(),
                None => "a row that has been withdrawn".to_owned(),
            },
        }
    }
}
