//! Several sets' marks, joined into one row a student.

mod classes;

use super::set::ClassSet;
use crate::base::words::{counted, some_of};
use crate::base::{Diagnostic, Result};
use crate::export::Spreadsheet;
use crate::export::markbook::{self, Score};
use classes::SetList;
use itertools::Itertools;

pub struct Markbook {
    pub table: Spreadsheet,
    pub students: usize,
    pub sets: usize,
}

pub fn join(sets: Vec<ClassSet>) -> Result<Markbook> {
    if sets.is_empty() {
        return Err(Diagnostic::new("there are no class sets to join"));
    }
    let sets = without_copies(sets)?;
    let mut headings = sets.iter().map(|set| set.folder.name()).collect_vec();
    if !headings.iter().all_unique() {
        headings = sets.iter().map(shown).collect();
    }
    let lists = sets
        .iter()
        .zip(&headings)
        .map(|(set, name)| list(set, name));
    let (students, in_doubt) = classes::join(&lists.collect::<Result<Vec<_>>>()?);
    for (index, names) in in_doubt {
        sets[index].folder.host.warn(format!(
            "{}: these students have a namesake in another set, and it is not clear who is who, \
             so each has a row of their own: {}; give the class lists emails or ids",
            headings[index],
            some_of(&names)
        ));
    }
    Ok(Markbook {
        table: markbook::table(&students, &headings),
        students: students.len(),
        sets: sets.len(),
    })
}

fn shown(set: &ClassSet) -> String {
    set.folder.root.display().to_string()
}

/// Copies of one set count once, with all that was marked in either.
fn without_copies(all: Vec<ClassSet>) -> Result<Vec<ClassSet>> {
    let real_path = |set: &ClassSet| set.folder.host.store.real_path(&set.folder.root);
    let mut sets: Vec<ClassSet> = Vec::new();
    for set in all.into_iter().unique_by(real_path) {
        let id = &set.record.identity.set;
        let Some(first) = sets.iter_mut().find(|it| it.record.identity.set == *id) else {
            sets.push(set);
            continue;
        };
        let [copy, of] = [&set, first].map(shown);
        set.folder.host.warn(format!(
            "{copy} is a copy of {of}, so they count as one set"
        ));
        first.merge(set)?;
    }
    Ok(sets)
}

fn list<'a>(set: &'a ClassSet, name: &str) -> Result<SetList<'a>> {
    let host = set.folder.host;
    let marks = set.marks()?;
    if marks.edition() == 0 {
        host.warn(format!("{name} has not been marked yet"));
    } else if let rows @ 1.. = marks.waiting() + marks.still_held() {
        let rows = counted(rows, "row");
        host.warn(format!(
            "{name} has {rows} awaiting review, so its marks may still rise"
        ));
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
    let record = &set.record;
    Ok(SetList { record, students })
}
