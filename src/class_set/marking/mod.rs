//! Marking: the teacher's entries and any new files go into the ledger, and marks come out.

mod arrivals;
mod check;
mod edits;
mod hand_back;
mod results;
mod store;
mod summary;

pub use check::{Check, Checked};
pub use edits::absorb as absorb_review_table;
pub use hand_back::HandBack;
pub use store::{has_begun, load as load_ledger, save as save_ledger};
pub use summary::{Marked, PartMark, StudentMarks, Unmatched};

use super::uploads::Lot;
use super::worker::Job;
use super::workshop::Workshop;
use super::{Warning, printing, student};
use crate::base::{Diagnostic, Result};
use crate::intake::Register;
use crate::mark::history;
use crate::mark::ledger::Action;
use crate::mark::{Judge, Ledger, Marks, accept_all};
use crate::record::Record;
use jiff::ZonedDateTime;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

#[derive(Serialize, Deserialize)]
pub struct Marking {
    pub changes: Changes,
    pub outputs: Outputs,
}

/// They are made in this order, and stored together or not at all.
#[derive(Default, Serialize, Deserialize)]
pub struct Changes {
    pub undo: Option<Undo>,
    /// Withdraw all the earlier files.
    pub fresh: bool,
    pub receive: Vec<Lot>,
    /// Names or codes, or `all`.
    pub accept: Vec<String>,
    pub handed_back: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Undo {
    LatestBatch,
    Events(Vec<usize>),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Outputs {
    /// Whether to print the feedback, which takes most of the time.
    pub pdf: bool,
    pub fonts: Vec<PathBuf>,
}

#[derive(Serialize, Deserialize)]
pub struct History;

impl Job for Marking {
    const NAME: &'static str = "mark";
    type Output = Marked;

    fn run(self, workshop: &Workshop) -> Result<Marked> {
        let _lock = workshop.lock_set()?;
        self.mark(workshop.record()?, workshop)
    }
}

impl Marking {
    /// Nothing is written until every file has been read and every reply judged.
    pub fn mark(self, mut record: Record, workshop: &Workshop) -> Result<Marked> {
        let fonts = printing::fonts(&mut record, &self.outputs.fonts, workshop)?;
        let record = &record;
        let judge = Judge::new(record)?;
        let now = ZonedDateTime::now();
        let mut ledger = store::load(record, workshop)?;
        let edition_before = ledger.events().len();
        let tables = edits::absorb(record, &mut ledger, workshop)?;
        let Changes {
            undo,
            fresh,
            receive,
            accept,
            handed_back,
        } = self.changes;
        let undone = match undo {
            None => Vec::new(),
            Some(Undo::LatestBatch) => ledger.undo(&ledger.latest_batch()?, now.timestamp())?,
            Some(Undo::Events(numbers)) => ledger.undo(&numbers, now.timestamp())?,
        };
        if fresh && ledger.latest_batch().is_ok() {
            ledger.append(Action::Forgot, now.timestamp());
        }
        let received = arrivals::receive(receive, record, &judge, &now, &mut ledger, workshop)?;
        if !accept.is_empty() {
            let action = acceptance(&accept, &Marks::collate(record, ledger.now()));
            match action? {
                Some(action) => drop(ledger.append(action, now.timestamp())),
                None => workshop.warn(Warning::NothingHeld),
            }
        }
        if handed_back && ledger.now().hand_back().is_none() {
            ledger.append(Action::HandedBack, now.timestamp());
        }
        if ledger.events().is_empty() && received.is_empty() && !has_begun(&workshop.folder) {
            let table = workshop.folder.answer_table(0, "xlsx");
            return Err(
                Diagnostic::new("there is nothing to mark yet").advice(format!(
                    "name a file of answers, such as {}",
                    table.display()
                )),
            );
        }
        let marks = Marks::of(record, ledger.now(), &judge);

        // The ledger goes first: everything else can be made again from it.
        store::save(&ledger, workshop)?;
        arrivals::report_on(&received, &marks, workshop);
        arrivals::notice_changed_tables(&marks, &now, workshop);
        let fonts = self.outputs.pdf.then_some(&fonts.files[..]);
        let slip_sides = match results::write(&marks, &tables, fonts, workshop) {
            // After an error the teacher would try again, and so undo a second file.
            Err(fault) if !undone.is_empty() => {
                workshop.warn(Warning::OutOfDate(fault.to_string()));
                0
            }
            sides => sides?,
        };

        let mut marked = Marked::of(&marks);
        marked.slip_sides = slip_sides;
        marked.edition_before = edition_before;
        if !undone.is_empty() {
            marked.undone = history::tell(&marks);
            marked.undone.retain(|it| undone.contains(&it.numbers[0]));
        }
        Ok(marked)
    }
}

fn acceptance(whom: &[String], marks: &Marks) -> Result<Option<Action>> {
    let mut scripts = Vec::new();
    for who in whom {
        if who.eq_ignore_ascii_case("all") {
            return Ok(accept_all(&marks.scripts));
        }
        scripts.extend(marks.script_of(student::find(who, &marks.register)?));
    }
    Ok(accept_all(scripts))
}

impl Job for History {
    const NAME: &'static str = "history";
    type Output = Vec<history::Line>;

    fn run(self, workshop: &Workshop) -> Result<Vec<history::Line>> {
        let record = workshop.record()?;
        let ledger = store::load(&record, workshop)?;
        Ok(history::tell(&Marks::collate(&record, ledger.now())))
    }
}

/// With the guests who are known only from the ledger.
pub fn whole_register<'a>(record: &'a Record, workshop: &Workshop) -> Result<Register<'a>> {
    let ledger = store::load(record, workshop)?;
    Ok(Marks::register(record, ledger.now()))
}

/// Stores what the teacher has typed into the review table, and marks nothing.
pub fn take_in_entries(record: &Record, workshop: &Workshop) -> Result<()> {
    let mut ledger = store::load(record, workshop)?;
    edits::absorb(record, &mut ledger, workshop)?;
    store::save(&ledger, workshop)
}

/// The ledger with what the teacher has typed into the review table, if that can be read.
pub fn latest_ledger(record: &Record, workshop: &Workshop) -> Result<Ledger> {
    let mut ledger = store::load(record, workshop)?;
    if let Err(fault) = edits::absorb(record, &mut ledger, workshop) {
        workshop.warn(Warning::ReviewTableUnread(fault.to_string()));
    }
    Ok(ledger)
}
