//! Renaming, removing and restoring a student. Their sheet and their work never change.

use super::marking::{self, Changes, Marking, Outputs};
use super::printing::{self, PrintRun, Printed};
use super::worker::Job;
use super::workshop::Workshop;
use crate::base::words::some_of;
use crate::base::{Diagnostic, Result, disk};
use crate::intake::columns::tidy;
use crate::intake::{Register, Seat};
use crate::record::{Guest, LONGEST_NAME, Record, Student};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct EditStudent {
    pub who: String,
    pub edit: Edit,
}

#[derive(Serialize, Deserialize)]
pub enum Edit {
    Rename(String),
    Remove,
    Restore,
}

#[derive(Serialize, Deserialize)]
pub struct Edited {
    pub code: String,
    pub has_own_sheet: bool,
    pub before: Student,
    pub after: Student,
    pub effect: Effect,
    /// Whether the set has marks, which have been brought up to date too.
    pub marked: bool,
}

/// What a new name did to the guests of a shared sheet.
#[derive(PartialEq, Serialize, Deserialize)]
pub enum Effect {
    Nothing,
    /// Another had that name, so the two are now one student.
    Merged,
    /// They were called by a former name and given it back, which parts them again.
    Parted,
}

impl Job for EditStudent {
    const NAME: &'static str = "student";
    type Output = Edited;

    fn run(self, workshop: &Workshop) -> Result<Edited> {
        let folder = &workshop.folder;
        let _lock = workshop.lock_set()?;
        let mut record = workshop.record()?;
        let printed = Printed::load(&record, &[], folder)?;

        let register = marking::whole_register(&record, workshop)?;
        let index = find(&self.who, &register)?;
        let person = &register.people[index];
        let code = register.sheet_of(index).code.clone();
        let has_own_sheet = person.seat == Seat::Holder;
        let before = person.student.clone();
        let (after, effect) = match person.seat {
            Seat::Holder => (self.edit.applied_to(&before)?, Effect::Nothing),
            Seat::Guest(_) => self.applied_to_guest(index, &register)?,
        };
        let marked = marking::has_begun(folder);
        if marked {
            // They were made about the class as it was.
            marking::take_in_entries(&record, workshop)?;
        }
        match (person.seat, person.sheet) {
            (Seat::Holder, sheet) => record.sheets[sheet].student = after.clone(),
            (Seat::Guest(listed), _) => list_guest(&mut record, listed, &code, after.clone()),
        }
        if record.current_sheets().is_empty() {
            return Err(Diagnostic::new("a class set cannot lose its last sheet")
                .advice("if you no longer need the set, delete its folder"));
        }

        let fonts = printing::fonts(&mut record, &[], workshop)?;
        PrintRun::prepare(&record, fonts)?.publish(printed, record.sheets.len(), workshop)?;
        if marked {
            let outputs = Outputs {
                pdf: disk::exists(&folder.printed_feedback(0)),
                fonts: Vec::new(),
            };
            let changes = Changes::default();
            Marking { changes, outputs }.mark(record, workshop)?;
        }
        Ok(Edited {
            code,
            has_own_sheet,
            before,
            after,
            effect,
            marked,
        })
    }
}

impl EditStudent {
    fn applied_to_guest(&self, index: usize, register: &Register) -> Result<(Student, Effect)> {
        let guest = &register.people[index];
        let mut student = self.edit.applied_to(&guest.student)?;
        if student.name == guest.student.name {
            return Ok((student, Effect::Nothing));
        }
        if tidy(&self.who) == student.name && guest.student.former_names.contains(&student.name) {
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
}

impl Edit {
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

/// By code, name, email or id.
pub fn find(who: &str, register: &Register) -> Result<usize> {
    let people = register.meant_by(who);
    let titles = |people: &[usize]| {
        let titles: Vec<String> = people.iter().map(|&it| register.title(it)).collect();
        some_of(&titles)
    };
    if let [person] = people[..] {
        return Ok(person);
    }
    if !people.is_empty() {
        let several = format!("`{who}` could be any of {}", titles(&people));
        return Err(Diagnostic::new(several).advice("give a code, name or email that only one has"));
    }
    let advice = match &register.near_names(&[who.to_owned()])[..] {
        [] => "give a name or a code from teacher/key.csv".to_owned(),
        near => format!("did you mean {}?", titles(near)),
    };
    Err(Diagnostic::new(format!("there is no student `{who}` in this set")).advice(advice))
}
