//! Renaming, removing and restoring a student. Their sheet and their work never change.

use super::artifact::Artifact;
use super::ledger_files::out_of_date;
use super::marking::{Changes, Outputs};
use super::printing::{Manifest, publish};
use super::set::ClassSet;
use crate::base::{Diagnostic, Result};
use crate::intake::names::tidy;
use crate::intake::{Person, Register, Seat};
use crate::record::{Guest, LONGEST_NAME, Record, Student};

pub enum Edit {
    Rename(String),
    Remove,
    Restore,
}

pub struct Edited {
    pub code: String,
    pub has_own_sheet: bool,
    pub before: Student,
    pub after: Student,
    pub effect: Effect,
}

/// What a new name did to the guests of a shared sheet.
#[derive(PartialEq)]
pub enum Effect {
    Nothing,
    /// Another had that name, so the two are now one student.
    Merged,
    /// They were given back a former name, which undoes a merge.
    Parted,
}

impl ClassSet<'_> {
    /// `who` is a name or a code. The stack, the key and any marks are brought up to date.
    pub fn edit_student(&mut self, who: &str, edit: &Edit) -> Result<Edited> {
        let edited = self.transact(|set| set.change_student(who, edit))?;
        if self.has_been_marked() {
            let outputs = Outputs {
                pdf: self.folder.has(&Artifact::Feedback.path()),
                fonts: Vec::new(),
            };
            let host = self.folder.host;
            if let Err(fault) = self.mark(Changes::default(), &outputs)?.written {
                host.warn(out_of_date(&fault));
            }
        }
        Ok(edited)
    }

    fn change_student(&mut self, who: &str, edit: &Edit) -> Result<Edited> {
        let manifest = Manifest::load(&self.record, &[], &self.folder)?;
        let register = self.register()?;
        let index = register.only_one_meant_by(who)?;
        let &Person { sheet, seat, .. } = &register.people[index];
        let code = register.sheet_of(index).code.clone();
        let before = register.people[index].student.clone();
        let (after, effect) = match seat {
            Seat::Holder => (edit.applied_to(&before)?, Effect::Nothing),
            Seat::Guest(_) => edit.applied_to_guest(who, index, &register)?,
        };
        if self.has_been_marked() {
            // The entries in the review table were made about the class as it was.
            self.check_review_table()?;
            self.save_ledger()?;
        }
        match seat {
            Seat::Holder => self.record.sheets[sheet].student = after.clone(),
            Seat::Guest(listed) => list_guest(&mut self.record, listed, &code, after.clone()),
        }
        if self.record.current_sheets().is_empty() {
            return Err(Diagnostic::new("a class set cannot lose its last sheet")
                .advice("if you no longer need the set, delete its folder"));
        }
        publish(&mut self.record, manifest, &[], &self.folder)?;
        Ok(Edited {
            code,
            has_own_sheet: seat == Seat::Holder,
            before,
            after,
            effect,
        })
    }
}

impl Edit {
    fn applied_to_guest(
        &self,
        who: &str,
        index: usize,
        register: &Register,
    ) -> Result<(Student, Effect)> {
        let guest = &register.people[index];
        let mut student = self.applied_to(&guest.student)?;
        if student.name == guest.student.name {
            return Ok((student, Effect::Nothing));
        }
        if tidy(who) == student.name && guest.student.former_names.contains(&student.name) {
            let mut other = guest.student.clone();
            other.former_names.retain(|name| *name != student.name);
            other.revision += 1;
            return Ok((other, Effect::Parted));
        }
        let mut namesakes = register.called(&student.name).into_iter();
        let is_the_same = |other: &usize| {
            *other != index
                && register.people[*other].sheet == guest.sheet
                && !register
                    .who(*other)
                    .has_other_ids_than(&register.who(index))
        };
        match namesakes.find(is_the_same) {
            Some(other) => {
                student
                    .name
                    .clone_from(&register.people[other].student.name);
                Ok((student, Effect::Merged))
            }
            None => Ok((student, Effect::Nothing)),
        }
    }

    fn applied_to(&self, student: &Student) -> Result<Student> {
        let mut student = student.clone();
        match self {
            Edit::Remove => student.removed = true,
            Edit::Restore => student.removed = false,
            Edit::Rename(name) => {
                let name = tidy(name);
                if !(1..=LONGEST_NAME).contains(&name.chars().count()) {
                    let advice = format!("give one of 1 to {LONGEST_NAME} characters");
                    return Err(Diagnostic::new("that cannot be a name").advice(advice));
                }
                student.rename(&name);
            }
        }
        student.revision += 1;
        Ok(student)
    }
}

/// A guest who is given the name of another on the same sheet becomes one with them.
fn list_guest(record: &mut Record, listed: Option<usize>, code: &str, student: Student) {
    if let Some(index) = listed {
        record.guests.remove(index);
    }
    let is_the_same = |other: &&mut Guest| {
        let has_other_ids = !other.student.ids.is_empty()
            && !student.ids.is_empty()
            && other.student.ids != student.ids;
        other.code == code && other.student.name == student.name && !has_other_ids
    };
    match record.guests.iter_mut().find(is_the_same) {
        Some(other) => other.student.former_names.extend(student.former_names),
        None => {
            let place = listed.unwrap_or(record.guests.len());
            let code = code.to_owned();
            record.guests.insert(place, Guest { code, student });
        }
    }
}
