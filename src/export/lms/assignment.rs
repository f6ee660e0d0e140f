//! The zip that gives each student of a Moodle assignment their own files.

use super::package::{Package, note_on_missing_ids};
use crate::base::Result;
use crate::base::words::slug;
use crate::export::zipped;
use crate::intake::participant_number;
use crate::record::Student;
use std::collections::HashSet;

/// One file for one student.
pub struct StudentFile<'a> {
    pub student: &'a Student,
    pub name: String,
    pub bytes: Vec<u8>,
}

pub fn package(files: Vec<StudentFile>) -> Result<Package> {
    let mut entries = Vec::new();
    let mut paths = HashSet::new();
    let mut unknown = Vec::new();
    for file in files {
        let Some((_, number)) = participant_number(file.student) else {
            unknown.push(file.student.name.clone());
            continue;
        };
        // Only the number counts, but Moodle looks for it after the first underscore.
        let whose = slug(&file.student.name).replace('-', " ");
        let path = format!("{whose}_{number}_assignsubmission_file_{}", file.name);
        if paths.insert(path.clone()) {
            entries.push((path, file.bytes));
        }
    }
    unknown.retain(|name| !name.is_empty());
    unknown.dedup();
    let mut notes = Vec::new();
    if !unknown.is_empty() {
        notes.push(note_on_missing_ids(&unknown));
    }
    Ok(Package {
        bytes: zipped(&entries)?,
        notes,
    })
}
