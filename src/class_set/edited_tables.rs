//! What the teacher has typed into the spreadsheets in `marks/`. None of it is ever written over.

use super::folder::{Folder, SPREADSHEET_KINDS};
use super::ledger_files::backup_of;
use crate::base::{Diagnostic, Fingerprint, Result};
use crate::intake::Upload;
use crate::mark::Ledger;
use crate::mark::review::{self, ReviewTable};
use crate::record::Record;
use crate::upgrade;

pub const REVIEW: &str = "marks/review";
pub const GRADEBOOK: &str = "marks/gradebook";
const EDITED_GRADEBOOK: &str = "marks/gradebook-edited";

/// The copies of the review table, as they were when their entries were taken in.
#[derive(Default)]
pub struct TablesRead {
    copies: Vec<(String, Fingerprint)>,
    pub warnings: Vec<Diagnostic>,
}

/// Adds the entries in every copy of the review table to the ledger. It saves nothing.
pub fn absorb(record: &Record, ledger: &mut Ledger, folder: &Folder) -> Result<TablesRead> {
    let mut read = TablesRead::default();
    let mut tables = Vec::new();
    for kind in SPREADSHEET_KINDS {
        for name in folder.files_like(REVIEW, kind)? {
            let file = Upload::read(&folder.path(&name), folder.host.store)?;
            let mut table = match ReviewTable::read(&file) {
                // Its name is like ours, but it is some other table.
                Err(_) if !is_our_own(&name) && !ReviewTable::has_headings(&file) => continue,
                table => table?,
            };
            upgrade::review_table(&mut table, ledger);
            tables.push(table);
            read.copies.push((name, Fingerprint::of(&file.bytes)));
        }
    }
    let has_sync_copy = read.copies.iter().any(|(name, _)| !is_our_own(name));
    read.warnings = review::absorb(&tables, has_sync_copy, record, ledger, folder.host.now())?;
    for name in folder.files_like(EDITED_GRADEBOOK, "")? {
        read.warnings.push(gradebook_edited(&folder.shown(&name)));
    }
    Ok(read)
}

fn is_our_own(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|it| it.0 == REVIEW)
}

fn gradebook_edited(file: &str) -> Diagnostic {
    Diagnostic::new(format!(
        "the gradebook was edited, but nothing in it is ever read back; your copy is kept as {file}. \
         Give any marks as entries of your own, and then move or delete it"
    ))
}

impl TablesRead {
    /// Writes a file in `marks/`. Call it once the ledger is saved.
    pub fn write(&self, name: &str, bytes: &[u8], folder: &Folder) -> Result<()> {
        match name.rsplit_once('.') {
            Some((REVIEW, kind)) if !self.make_way(kind, folder)? => return Ok(()),
            Some((GRADEBOOK, kind)) => keep_if_edited(kind, Fingerprint::of(bytes), folder)?,
            _ => {}
        }
        folder.write(name, bytes)
    }

    /// Puts away the copies that have been taken in. Returns whether the table may be replaced.
    fn make_way(&self, kind: &str, folder: &Folder) -> Result<bool> {
        for name in folder.files_like(REVIEW, kind)? {
            let now = (name.clone(), Fingerprint::of(folder.read(&name)?));
            let is_taken_in = self.copies.contains(&now);
            if is_our_own(&name) && !is_taken_in {
                folder.host.warn(format!(
                    "{} has entries that do not count yet, so it is left as it is; mark again",
                    folder.shown(&name)
                ));
                return Ok(false);
            }
            if is_taken_in && !is_our_own(&name) {
                let kept = folder.move_aside(&name, &backup_of(&name))?;
                folder.host.warn(format!(
                    "took in the entries of another copy of the review table, which is now {kept}"
                ));
            }
        }
        Ok(true)
    }
}

/// A hidden file beside the gradebook has its fingerprint as we wrote it.
fn keep_if_edited(kind: &str, new: Fingerprint, folder: &Folder) -> Result<()> {
    let name = format!("{GRADEBOOK}.{kind}");
    let note = format!("marks/.gradebook-{kind}");
    if !folder.has(&name) {
        return folder.write(&note, new.to_string());
    }
    let old = Fingerprint::of(folder.read(&name)?);
    let known = folder.read(&note).map(String::from_utf8);
    match known {
        Ok(_) if old == new => return Ok(()),
        Ok(Ok(known)) if known.contains(&old.to_string()) => {}
        Ok(_) => {
            let kept = folder.move_aside(&name, &format!("{EDITED_GRADEBOOK}.{kind}"))?;
            folder.host.warn(gradebook_edited(&kept));
        }
        // Nothing says whether it was changed.
        Err(_) => drop(folder.move_aside(&name, &backup_of(&name))?),
    }
    // The old one is listed too, in case the new one cannot be written.
    folder.write(&note, format!("{new} {old}"))
}
