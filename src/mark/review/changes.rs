//! The cells that the teacher has changed, and what each of them means.

use super::table::{ReviewRow, ReviewTable};
use super::tag::{Shown, comment_digest, mark_digest, student_digest};
use super::{HELD, IGNORE, Tag, WHO, students};
use crate::base::words::suggestion;
use crate::base::{Diagnostic, Fingerprint, Place, Result};
use crate::mark::Marks;
use crate::mark::amendment::{Amendment, Subject, read_choice, read_mark};
use crate::mark::ledger::{Assignee, Award};
use crate::record::{Record, code};

pub struct ChangedCell<'t> {
    pub subject: Subject,
    pub change: Amendment,
    /// The same each time that this very edit is seen, in whichever copy.
    pub fingerprint: Fingerprint,
    /// Whether the row showed what now stands in that cell.
    pub is_up_to_date: bool,
    pub table: &'t ReviewTable,
    pub row: usize,
}

/// A row, with what it showed when it was written.
struct Compared<'t> {
    row: &'t ReviewRow,
    /// `None` for a row that the teacher added, or copied and pointed at another part.
    tag: Option<&'t Tag>,
    /// As it was written, if the spreadsheet has since made a number of it.
    code: &'t str,
    shown: Shown,
}

pub fn has_any(table: &ReviewTable, record: &Record) -> bool {
    let mut rows = table.rows.iter().map(|row| Compared::new(row, record));
    rows.any(|it| it.has_new_verdict() || it.new_comment().is_some())
}

pub fn all_in<'t>(table: &'t ReviewTable, marks: &Marks) -> Result<Vec<ChangedCell<'t>>> {
    let mut cells = Vec::new();
    for row in &table.rows {
        let compared = Compared::new(row, marks.record);
        if !compared.has_new_verdict() && compared.new_comment().is_none() {
            continue;
        }
        let read = match row.part.as_str() {
            WHO => compared.about_a_stray(marks),
            HELD => compared.about_held_work(),
            _ => compared.about_a_part(marks),
        };
        let place = Place::Row(table.file.clone(), row.number);
        let (subject, verdict) = read.map_err(|fault| fault.at(place))?;
        let verdict = verdict.filter(|_| compared.has_new_verdict());
        for change in verdict.into_iter().chain(compared.new_comment()) {
            let present = subject.present(&change, marks);
            cells.push(ChangedCell {
                subject: subject.clone(),
                fingerprint: compared.fingerprint(&change, table),
                is_up_to_date: present.is_none_or(|it| it.is_empty() || compared.showed(&it)),
                change,
                table,
                row: row.number,
            });
        }
    }
    Ok(cells)
}

impl<'t> Compared<'t> {
    fn new(row: &'t ReviewRow, record: &'t Record) -> Compared<'t> {
        let stamped = row
            .tag
            .as_ref()
            .and_then(|it| stamped_code(row, it, record));
        let is_about_a_hand_in = [WHO, HELD].contains(&row.part.as_str());
        let tag = row
            .tag
            .as_ref()
            .filter(|_| is_about_a_hand_in || stamped.is_some());
        Compared {
            row,
            tag,
            code: stamped.unwrap_or(&row.code),
            shown: tag.map_or_else(|| Shown::of_mark(0, "", ""), |it| it.shown.clone()),
        }
    }

    /// A mark, a choice or a student, whichever the row asks for.
    fn has_new_verdict(&self) -> bool {
        let row = self.row;
        if row.part == WHO {
            return student_digest(&row.code, &row.name) != self.shown.verdict
                || !row.mark.is_empty();
        }
        mark_digest(&row.mark) != self.shown.verdict
    }

    fn new_comment(&self) -> Option<Amendment> {
        let comment = &self.row.comment;
        let is_new = comment_digest(comment) != self.shown.comment;
        is_new.then(|| Amendment::Comment(comment.clone()))
    }

    fn showed(&self, present: &Amendment) -> bool {
        match present {
            Amendment::Mark(Some(mark)) => mark_digest(&mark.to_string()) == self.shown.verdict,
            Amendment::Choice(Some(choice)) => mark_digest(choice.word()) == self.shown.verdict,
            Amendment::Comment(comment) => comment_digest(comment) == self.shown.comment,
            _ => self.shown.verdict != mark_digest(""),
        }
    }

    fn about_a_part(&self, marks: &Marks) -> Result<(Subject, Option<Amendment>)> {
        let row = self.row;
        let record = marks.record;
        let Some(part) = record.parts().iter().find(|part| part.id == row.part) else {
            let unknown = Diagnostic::new(format!("there is no part `{}`", row.part));
            return Err(unknown.advice(suggestion(&row.part, record.labels())));
        };
        let mark = self.has_new_verdict().then(|| read_mark(&row.mark, part));
        let student = students::marked(&marks.register, self.code, &row.name)?;
        let seen = self.tag.map(|tag| tag.subject);
        let subject = Subject::part(student, &part.id, seen, marks);
        Ok((subject, mark.transpose()?.map(Amendment::Mark)))
    }

    fn about_a_stray(&self, marks: &Marks) -> Result<(Subject, Option<Amendment>)> {
        let row = self.row;
        if !row.mark.is_empty() {
            let advice = format!("empty its mark, and type a code, or {IGNORE}, under `code`");
            return Err(Diagnostic::new("this row asks whose the work is").advice(advice));
        }
        let id = self.hand_in()?;
        let assignee = if !self.has_new_verdict() || (row.code.is_empty() && row.name.is_empty()) {
            None
        } else if row.code.eq_ignore_ascii_case(IGNORE) {
            Some(Assignee::Nobody)
        } else {
            let typed = marks.hand_in(id).map(|it| it.last().row.who.clone());
            Some(students::assignee(
                &marks.register,
                &row.code,
                &row.name,
                &typed.unwrap_or_default(),
            )?)
        };
        Ok((Subject::HandIn(id), Some(Amendment::Assignee(assignee))))
    }

    fn about_held_work(&self) -> Result<(Subject, Option<Amendment>)> {
        if self.new_comment().is_some() {
            return Err(Diagnostic::new("this row is held work, and a comment on it would reach nobody")
                .advice("delete the comment, or move it to a new row that has the student's code and a part"));
        }
        let choice = Amendment::Choice(read_choice(&self.row.mark)?);
        Ok((Subject::HandIn(self.hand_in()?), Some(choice)))
    }

    fn hand_in(&self) -> Result<Fingerprint> {
        self.tag.map(|tag| tag.subject).ok_or_else(|| {
            Diagnostic::new("the ref that says which row this is has gone")
                .advice("delete this row, and mark again to get it back")
        })
    }

    /// Ledgers hold these, so the text behind them must not change.
    fn fingerprint(&self, change: &Amendment, table: &ReviewTable) -> Fingerprint {
        let row = self.row;
        let student = student_digest(&row.code, &row.name);
        let place = match (self.tag, table.edition) {
            (Some(_), _) => row.reference.clone(),
            (None, Some(edition)) => format!("{student} {} {edition}", row.part),
            (None, None) => format!("{student} {}", row.part),
        };
        let cell = match change {
            Amendment::Mark(None) => "mark None".to_owned(),
            Amendment::Mark(Some(Award::Marks(mark))) => format!("mark Some({mark:?})"),
            Amendment::Mark(Some(Award::Excused)) => "excused".to_owned(),
            Amendment::Assignee(_) => format!("student {student}"),
            Amendment::Choice(choice) => format!("choice {}", choice.map_or("", |it| it.word())),
            Amendment::Comment(comment) => format!("comment {}", comment_digest(comment)),
        };
        Fingerprint::of(format!("{place} {cell}"))
    }
}

/// The code that the tag was made for, if the row still points at the same part and student.
fn stamped_code<'r>(row: &'r ReviewRow, tag: &Tag, record: &'r Record) -> Option<&'r str> {
    if tag.is_for(&row.part, &row.code, &row.name) {
        return Some(&row.code);
    }
    // A spreadsheet rewrites a code such as `69E-677` as a number, and a person may retype one.
    let is_a_number = row.code.replace(',', ".").parse::<f64>().is_ok();
    let typed = code::bare(&row.code);
    let codes = record.sheets.iter().map(|sheet| sheet.code.as_str());
    let mut codes = codes.filter(|it| is_a_number || code::bare(it) == typed);
    codes.find(|code| tag.is_for(&row.part, code, &row.name))
}
