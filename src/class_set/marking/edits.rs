//! What the teacher has typed into the spreadsheets in `marks/`. None of it is ever written over.

use crate::base::{Fingerprint, Result, disk};
use crate::class_set::folder::{Folder, LARGEST_FILE, SPREADSHEET_KINDS};
use crate::class_set::workshop::Workshop;
use crate::class_set::{Warning, upload};
use crate::mark::Ledger;
use crate::mark::review::{self, ReviewTable};
use crate::record::Record;
use crate::upgrade;
use std::path::{Path, PathBuf};

const EDITED_GRADEBOOK: &str = "gradebook-edited";

/// The copies of the review table, as they were when their entries were taken in.
#[derive(Default)]
pub struct TablesRead(Vec<(PathBuf, Fingerprint)>);

/// Saves nothing.
pub fn absorb(record: &Record, ledger: &mut Ledger, workshop: &Workshop) -> Result<TablesRead> {
    let folder = &workshop.folder;
    let mut read = TablesRead::default();
    let mut tables = Vec::new();
    for kind in SPREADSHEET_KINDS {
        for path in disk::list_like(&folder.marks(), "review", kind) {
            let file = upload(&path)?;
            let mut table = match ReviewTable::read(&file) {
                // Its name is like ours, but it is some other table.
                Err(_) if !is_our_own(&path, folder) && !ReviewTable::has_headings(&file) => {
                    continue;
                }
                table => table?,
            };
            upgrade::review_table(&mut table, ledger);
            tables.push(table);
            read.0.push((path, Fingerprint::of(&file.bytes)));
        }
    }
    let has_sync_copy = read.0.iter().any(|(path, _)| !is_our_own(path, folder));
    let now = jiff::Timestamp::now();
    for note in review::absorb(&tables, has_sync_copy, record, ledger, now)? {
        workshop.warn(Warning::Review(note));
    }
    let edited = disk::list_like(&folder.marks(), EDITED_GRADEBOOK, "");
    for path in edited {
        workshop.warn(Warning::GradebookEdited(path.display().to_string()));
    }
    Ok(read)
}

fn is_our_own(path: &Path, folder: &Folder) -> bool {
    SPREADSHEET_KINDS
        .iter()
        .any(|kind| folder.review(kind) == path)
}

impl TablesRead {
    /// Call it once the ledger is saved. A table that has been saved since it was read stays.
    pub fn write_review_table(
        &self,
        kind: &str,
        bytes: Vec<u8>,
        workshop: &Workshop,
    ) -> Result<()> {
        let folder = &workshop.folder;
        for path in disk::list_like(&folder.marks(), "review", kind) {
            let is_taken_in = self.0.contains(&(path.clone(), fingerprint(&path)?));
            match (is_taken_in, is_our_own(&path, folder)) {
                (false, true) => {
                    workshop.warn(Warning::SavedMeanwhile(path.display().to_string()));
                    return Ok(());
                }
                (true, false) => {
                    let kept = disk::move_into(&path, &folder.backups(), &disk::name_of(&path))?;
                    workshop.warn(Warning::CopyTakenIn(kept.display().to_string()));
                }
                _ => {}
            }
        }
        disk::write(&folder.review(kind), bytes)
    }
}

/// One that has been changed since we wrote it is kept under another name.
pub fn write_gradebook(kind: &str, bytes: Vec<u8>, workshop: &Workshop) -> Result<()> {
    let folder = &workshop.folder;
    let path = folder.gradebook(kind);
    let note = folder.marks().join(format!(".gradebook-{kind}"));
    let new = Fingerprint::of(&bytes);
    let old = disk::is_file(&path)
        .then(|| fingerprint(&path))
        .transpose()?;
    let mut ours = new.to_string();
    if let Some(old) = old {
        let name = format!("{EDITED_GRADEBOOK}.{kind}");
        match disk::read_text(&note, LARGEST_FILE) {
            Ok(known) if old == new || known.contains(&old.to_string()) => {}
            Ok(_) => {
                let kept = disk::move_into(&path, &folder.marks(), &name)?;
                workshop.warn(Warning::GradebookEdited(kept.display().to_string()));
            }
            // Nothing says whether it was changed.
            Err(_) => drop(disk::move_into(
                &path,
                &folder.backups(),
                &disk::name_of(&path),
            )?),
        }
        // The old one is listed too, in case the new one cannot be written.
        ours += &format!(" {old}");
    }
    if old != Some(new) || !disk::exists(&note) {
        disk::write(&note, ours)?;
    }
    disk::write(&path, bytes)
}

fn fingerprint(path: &Path) -> Result<Fingerprint> {
    disk::read(path, LARGEST_FILE).map(Fingerprint::of)
}
