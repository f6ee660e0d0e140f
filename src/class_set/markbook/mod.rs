//! Several sets' marks, joined into one row a student.

mod classes;

use super::worker::Job;
use super::workshop::Workshop;
use super::{Warning, marking, upload};
use crate::base::{Diagnostic, Result, disk};
use crate::export::Spreadsheet;
use crate::export::markbook::{self, Score};
use crate::intake::table;
use crate::mark::{Judge, Ledger, Marks};
use crate::record::Record;
use classes::SetList;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

#[derive(Serialize, Deserialize)]
pub struct Markbook {
    pub sets: Vec<PathBuf>,
    /// A CSV or xlsx file to write.
    pub out: Option<PathBuf>,
}

#[derive(Serialize, Deserialize)]
pub struct Joined {
    pub table: Spreadsheet,
    pub students: usize,
    pub sets: usize,
}

impl Job for Markbook {
    const NAME: &'static str = "markbook";
    type Output = Joined;

    fn run(self, workshop: &Workshop) -> Result<Joined> {
        if let Some(out) = &self.out {
            check_may_write(out)?;
        }
        let sets = load(&self.sets, workshop)?;
        let has_twins = !sets
            .iter()
            .map(|set| set.workshop.folder.name())
            .all_unique();
        let mut headings = Vec::new();
        let mut lists = Vec::new();
        for set in &sets {
            let folder = &set.workshop.folder;
            let heading = if has_twins {
                folder.root().display().to_string()
            } else {
                folder.name()
            };
            lists.push(set.list(&heading)?);
            headings.push(heading);
        }
        let (students, in_doubt) = classes::join(&lists);
        for (index, names) in in_doubt {
            let set = headings[index].clone();
            workshop.warn(Warning::CannotJoin { set, names });
        }
        let table = markbook::table(&students, &headings);
        match &self.out {
            Some(out) if is_a(out, "csv") => disk::write(out, table.csv()?)?,
            Some(out) => disk::write(out, table.xlsx()?)?,
            None => {}
        }
        Ok(Joined {
            table,
            students: students.len(),
            sets: sets.len(),
        })
    }
}

fn is_a(path: &Path, kind: &str) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case(kind))
}

fn check_may_write(path: &Path) -> Result<()> {
    if !is_a(path, "csv") && !is_a(path, "xlsx") {
        let unfit = Diagnostic::file(path.display(), "is no name for a markbook");
        return Err(unfit.advice("end it in .xlsx or .csv"));
    }
    if !disk::is_file(path) {
        return Ok(());
    }
    let tables = upload(path).and_then(|file| table::parse(&file.bytes, &file.shown));
    let tables = tables.unwrap_or_default();
    let header = tables.first().and_then(|table| table.rows.first());
    if header.is_some_and(|row| row.cells().collect_vec().ends_with(&markbook::TOTALS)) {
        return Ok(());
    }
    let other = Diagnostic::file(path.display(), "is not a markbook, so it was left alone");
    Err(other.advice("name another, or delete it"))
}

struct Loaded {
    workshop: Workshop,
    record: Record,
    ledger: Ledger,
}

/// Copies of one set count once, with all that was marked in either.
fn load(folders: &[PathBuf], workshop: &Workshop) -> Result<Vec<Loaded>> {
    let mut sets: Vec<Loaded> = Vec::new();
    for folder in folders.iter().unique_by(|it| disk::real_path(it)) {
        let workshop = workshop.beside(folder);
        let record = workshop.record()?;
        let ledger = marking::latest_ledger(&record, &workshop)?;
        let Some(first) = sets
            .iter_mut()
            .find(|it| it.record.identity.set == record.identity.set)
        else {
            sets.push(Loaded {
                workshop,
                record,
                ledger,
            });
            continue;
        };
        let copy = folder.display().to_string();
        first.record.merge(record)?;
        first.ledger.merge(ledger.text().as_bytes(), &copy)?;
        let of = first.workshop.folder.root().display().to_string();
        workshop.warn(Warning::SameSet { copy, of });
    }
    if sets.is_empty() {
        return Err(Diagnostic::new("there are no class sets to join"));
    }
    Ok(sets)
}

impl Loaded {
    fn list(&self, heading: &str) -> Result<SetList<'_>> {
        let record = &self.record;
        let marks = Marks::of(record, self.ledger.now(), &Judge::new(record)?);
        let set = heading.to_owned();
        if self.ledger.events().is_empty() {
            self.workshop.warn(Warning::NotMarked(set));
        } else if let rows @ 1.. = marks.waiting() + marks.still_held() {
            self.workshop.warn(Warning::StillWaiting { set, rows });
        }
        let mut students = Vec::new();
        for script in marks.scripts.iter().chain(&marks.removed) {
            let mut student = script.student.clone();
            if student.is_anonymous() {
                student.name.clone_from(&script.sheet.code);
            }
            if script.status().is_handed_in() || !script.student.is_anonymous() {
                students.push((student, Score::of(script)));
            }
        }
        Ok(SetList { record, students })
    }
}
