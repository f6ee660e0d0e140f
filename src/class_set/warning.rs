//! What a teacher should know, though the job went on.

use crate::base::words::{counted, some_of};
use crate::export::lms;
use crate::intake::{self, class_list};
use crate::mark::{Correction, review};
use crate::render::Omission;
use serde::{Deserialize, Serialize};
use std::fmt;

/// Its text names no flag or button. A face may add its own words for the cure.
#[derive(Serialize, Deserialize)]
pub enum Warning {
    ClassList(class_list::ListRemark),
    NotOnTheList(Vec<String>),
    StillRemoved(Vec<String>),
    IdsUpdated(usize),
    LevelKept(Vec<String>),
    PrintSizeChanged(Vec<String>),
    NameDiffers {
        kept: String,
        listed: String,
    },
    HeadingChanged {
        what: String,
        from: String,
        to: String,
    },
    VariantsRepeat {
        exercise: usize,
        most_uses: usize,
    },
    LessonEdited,
    LessonLost,
    LessonBroken(String),
    SetAside(String),
    NewAnswerTable {
        typed_into: String,
        new: String,
    },
    Unprintable(Omission),
    FontGone(String),

    NotAnswerFiles(Vec<String>),
    AnswerFile(intake::Remark),
    MoreRemarks {
        file: String,
        count: usize,
    },
    SubmissionUnread(String),
    NoAnswers(String),
    FitsBadly(String),
    TableChanged(String),
    NotAbsent(Vec<String>),
    NothingNew(Vec<String>),
    Corrected(Correction),
    MoreCorrections(usize),
    NothingHeld,
    OutOfDate(String),
    SavedMeanwhile(String),
    CopyTakenIn(String),
    GradebookEdited(String),
    CopiesDiffer(Vec<String>),
    DueIsNoDate(String),
    SameSet {
        copy: String,
        of: String,
    },
    WorkOfRemoved(Vec<String>),
    Review(review::Note),
    ReviewTableUnread(String),
    LedgerRemade(String),

    Export(lms::ExportNote),
    NotMarked(String),
    StillWaiting {
        set: String,
        rows: usize,
    },
    CannotJoin {
        set: String,
        names: Vec<String>,
    },
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Warning::ClassList(remark) => remark.fmt(f),
            Warning::NotOnTheList(names) => {
                write!(
                    f,
                    "not on this list, but their sheets are kept: {}",
                    some_of(names)
                )
            }
            Warning::StillRemoved(names) => {
                write!(f, "on this list, but still removed: {}", some_of(names))
            }
            Warning::IdsUpdated(count) => {
                write!(
                    f,
                    "took new emails or ids for {}",
                    counted(*count, "student")
                )
            }
            Warning::NameDiffers { kept, listed } => {
                write!(f, "{kept} keeps that name, though this list has {listed}")
            }
            Warning::LevelKept(names) => write!(
                f,
                "the numbers on a sheet never change, so these keep the level that they had: {}",
                some_of(names)
            ),
            Warning::PrintSizeChanged(names) => {
                write!(f, "large print is turned on or off for {}", some_of(names))
            }
            Warning::TableChanged(file) => write!(
                f,
                "{file} has changed since it was marked; give it again for the changes to count"
            ),
            Warning::NotAbsent(names) => write!(
                f,
                "marked absent, but they have answers too, and so have marks: {}",
                some_of(names)
            ),
            Warning::NotMarked(set) => write!(f, "{set} has not been marked yet"),
            Warning::StillWaiting { set, rows } => write!(
                f,
                "{set} has {} awaiting review, so its marks may still rise",
                counted(*rows, "row")
            ),
            Warning::CannotJoin { set, names } => write!(
                f,
                "{set}: nothing shows which of the students of their name these are, \
                 so each has a row of their own: {}; give the class lists emails or ids",
                some_of(names)
            ),
            Warning::HeadingChanged { what, from, to } => {
                write!(f, "the {what} is now \"{to}\", in place of \"{from}\"")
            }
            Warning::VariantsRepeat {
                exercise,
                most_uses,
            } => write!(
                f,
                "exercise {exercise} ran out of variants, so they repeat, spread evenly: \
                 up to {most_uses} students share one"
            ),
            Warning::LessonEdited => write!(
                f,
                "the lesson has been edited since this set was made, and the set keeps it as it was"
            ),
            Warning::LessonLost => write!(
                f,
                "the lesson is no longer as it was when this set was made, \
                 so each new sheet takes its exercises from the others"
            ),
            Warning::SetAside(folder) => write!(f, "the earlier class set is now in {folder}"),
            Warning::NewAnswerTable { typed_into, new } => {
                write!(
                    f,
                    "{typed_into} has been typed into, so new students are in {new}"
                )
            }
            Warning::Unprintable(Omission::Name(name)) => write!(
                f,
                "no font has the letters of {name}, so the name's line is blank in the PDFs"
            ),
            Warning::Unprintable(Omission::Text(text)) => write!(
                f,
                "no font has some characters of \"{text}\", so the PDFs show ? for them"
            ),
            Warning::FontGone(file) => write!(f, "the font {file} has gone, so it is not used"),
            Warning::NotAnswerFiles(files) => {
                write!(
                    f,
                    "passed over what is not an answer file: {}",
                    some_of(files)
                )
            }
            Warning::AnswerFile(remark) => remark.fmt(f),
            Warning::MoreRemarks { file, count } => {
                write!(f, "{file}: …and {}", counted(*count, "more warning"))
            }
            Warning::FitsBadly(file) => write!(
                f,
                "the answers in {file} fit these sheets no better than chance, \
 as answers to another set would, so they are held"
            ),
            Warning::SubmissionUnread(why) => write!(f, "passed over one student's file: {why}"),
            Warning::Export(note) => note.fmt(f),
            Warning::NoAnswers(file) => write!(f, "{file} has no answers in it"),
            Warning::NothingNew(files) => {
                write!(f, "given before, so nothing changes: {}", some_of(files))
            }
            Warning::Corrected(correction) => describe(correction, f),
            Warning::MoreCorrections(rows) => {
                write!(f, "{} had changed too", counted(*rows, "more row"))
            }
            Warning::NothingHeld => write!(f, "there is no held work to accept"),
            Warning::OutOfDate(why) => {
                write!(f, "the change is stored, but a file is out of date: {why}")
            }
            Warning::SavedMeanwhile(file) => write!(
                f,
                "{file} was saved just now, so it is left as it is; mark again for its new entries to count"
            ),
            Warning::CopyTakenIn(file) => write!(
                f,
                "took in the entries of another copy of the review table, which is now {file}"
            ),
            Warning::GradebookEdited(file) => write!(
                f,
                "the gradebook was edited, but nothing in it is ever read back; your copy is kept as {file}. \
 Give any marks as entries of your own, and then move or delete it"
            ),
            Warning::CopiesDiffer(what) => write!(
                f,
                "two copies of this set were edited differently; check {}, and set it again to settle it",
                some_of(what)
            ),
            Warning::DueIsNoDate(due) => write!(
                f,
                "the due date \"{due}\" is only printed; for work to count as late, give a date such as 2026-10-02"
            ),
            Warning::SameSet { copy, of } => {
                write!(f, "{copy} is a copy of {of}, so they count as one set")
            }
            Warning::WorkOfRemoved(students) => write!(
                f,
                "stored, but not marked, since they have been removed: the work of {}",
                some_of(students)
            ),
            Warning::Review(note) => note.fmt(f),
            Warning::ReviewTableUnread(why) => {
                write!(
                    f,
                    "what you typed into the review table does not count yet: {why}"
                )
            }
            Warning::LessonBroken(why) => write!(f, "a lesson of your own cannot be used: {why}"),
            Warning::LedgerRemade(file) => write!(
                f,
                "the history is now in {file}, made from an older ledger or the backup; the old file is kept"
            ),
        }
    }
}

fn describe(correction: &Correction, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut changed = Vec::new();
    let mut emptied = Vec::new();
    for (part, was, now) in &correction.cells {
        if now.is_blank() {
            emptied.push(part);
        } else {
            changed.push(format!("{part} from `{was:.20}` to `{now:.20}`"));
        }
    }
    let mut clauses = Vec::new();
    if !changed.is_empty() {
        clauses.push(format!("changes {}", some_of(&changed)));
    }
    if !emptied.is_empty() {
        let parts = some_of(&emptied);
        clauses.push(format!(
            "is now empty for {parts}, which withdraws what it said there"
        ));
    }
    write!(
        f,
        "{} ({}) {}",
        correction.place,
        correction.who,
        clauses.join(", and ")
    )
}
