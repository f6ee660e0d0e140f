//! A class list, set beside the students that a set already has.

use crate::base::words::{counted, some_of};
use crate::base::{Diagnostic, Hint, Result};
use crate::class_set::folder::Folder;
use crate::intake::Register;
use crate::intake::names::name_words;
use crate::record::{Record, Student};
use itertools::Itertools;
use std::collections::HashSet;

/// Returns those who have no sheet yet. The others take the list's emails and ids.
pub fn newcomers(
    class: Vec<Student>,
    record: &mut Record,
    folder: &Folder,
) -> Result<Vec<Student>> {
    let host = folder.host;
    let claims = Register::of(record).claim(&class);
    let claimed: HashSet<usize> = claims.iter().flatten().copied().collect();
    let mut unlisted = Vec::new();
    for (index, sheet) in record.sheets.iter().enumerate() {
        if !claimed.contains(&index) && !sheet.student.removed {
            unlisted.push(sheet.student.name.clone());
        }
    }
    if claims.contains(&None) && claimed.len() < unlisted.len() {
        let size = claimed.len() + unlisted.len();
        let difference = format!(
            "only {} of its {size} students are on this list",
            claimed.len()
        );
        return Err(another_set(&difference, folder));
    }
    unlisted.retain(|name| !name.is_empty());

    let mut newcomers = Vec::new();
    let mut removed = Vec::new();
    let mut updated = 0;
    let mut keep_their_level = Vec::new();
    let mut resized = Vec::new();
    let usual_level = record.draw.level;
    let says_who_needs_large_print = class.iter().any(|student| student.large_print);
    for (listed, claim) in class.into_iter().zip(claims) {
        let Some(sheet) = claim.map(|index| &mut record.sheets[index]) else {
            newcomers.push(listed);
            continue;
        };
        let is_listed_name = |name: &String| is_one_name(name, &listed.name);
        if sheet.student.removed {
            removed.push(sheet.student.title(&sheet.code));
        }
        if !listed.name.is_empty() && !sheet.student.names().any(is_listed_name) {
            let kept = sheet.student.title(&sheet.code);
            let differs = format!(
                "{kept} keeps that name, though this list has {}",
                listed.name
            );
            host.warn(Diagnostic::new(differs).hint(Hint::RenameStudent));
        }
        let level = sheet.student.level.unwrap_or(usual_level);
        if listed.level.is_some_and(|listed| listed != level) {
            keep_their_level.push(sheet.student.title(&sheet.code));
        }
        if says_who_needs_large_print && sheet.student.large_print != listed.large_print {
            resized.push(sheet.student.title(&sheet.code));
            sheet.student.large_print = listed.large_print;
            sheet.student.revision += 1;
        }
        if take_ids(&mut sheet.student, listed) {
            sheet.student.revision += 1;
            updated += 1;
        }
    }
    let groups = [
        (
            unlisted,
            "not on this list, but their sheets are kept:",
            None,
        ),
        (
            removed,
            "on this list, but still removed:",
            Some(Hint::RestoreStudent),
        ),
        (
            keep_their_level,
            "the numbers on a sheet never change, so these keep the level that they had:",
            None,
        ),
        (resized, "large print is turned on or off for", None),
    ];
    for (names, what, hint) in groups.into_iter().filter(|it| !it.0.is_empty()) {
        let warning = Diagnostic::new(format!("{what} {}", some_of(&names)));
        host.warn(Diagnostic { hint, ..warning });
    }
    if updated > 0 {
        host.warn(format!(
            "took new emails or ids for {}",
            counted(updated, "student")
        ));
    }
    Ok(newcomers)
}

pub fn another_set(difference: &str, folder: &Folder) -> Diagnostic {
    let refusal = format!("holds another class set: {difference}. Nothing was changed");
    Diagnostic::file(folder.root.display(), refusal).hint(Hint::ChooseAnotherFolderOrStartOver)
}

/// A name that the set has already is more likely a slip than a namesake.
pub fn joiner(student: &Student, record: &Record) -> Result<Student> {
    let mut known = record.sheets.iter().map(|sheet| &sheet.student);
    let Some(namesake) = known.find(|it| is_one_name(&it.name, &student.name)) else {
        return Ok(student.clone());
    };
    let cure = if namesake.removed {
        "they were removed, and can be brought back"
    } else {
        "if this is somebody else, add an initial"
    };
    Err(Diagnostic::new(format!("{} has a sheet already", namesake.name)).advice(cure))
}

fn is_one_name(one: &str, other: &str) -> bool {
    let sorted = |name| name_words(name).into_iter().sorted();
    sorted(one).eq(sorted(other))
}

/// Returns whether any was new. An id that the list leaves out is kept.
fn take_ids(known: &mut Student, listed: Student) -> bool {
    let mut has_changed = false;
    for (heading, id) in listed.ids {
        if !known.ids.values().any(|old| *old == id) {
            known.ids.insert(heading, id);
            has_changed = true;
        }
    }
    has_changed
}
