//! The ledger on disk. The history is the union of every copy of it, the backup included.

use crate::base::{Diagnostic, Fingerprint, Result, disk};
use crate::class_set::Warning;
use crate::class_set::folder::{Folder, LARGEST_FILE};
use crate::class_set::workshop::Workshop;
use crate::intake::Calendar;
use crate::mark::Ledger;
use crate::record::Record;
use crate::upgrade;
use std::path::{Path, PathBuf};

const USUAL_NAME: &str = "ledger.jsonl";
/// For a set whose old ledger has the usual name, and stays as it is.
const NAME_AFTER_UPGRADE: &str = "ledger-3.jsonl";
/// More than a header takes.
const HEADER_BYTES: u64 = 200;

/// Whether anything has been marked.
pub fn has_begun(folder: &Folder) -> bool {
    !copies(folder).is_empty()
}

/// Our own comes first, and the backups last.
fn copies(folder: &Folder) -> Vec<PathBuf> {
    let mut copies = disk::list_like(&folder.marks(), "ledger", ".jsonl");
    let own = own_name(folder);
    copies.sort_by_key(|path| !path.ends_with(own));
    copies.extend(disk::list_like(&folder.backups(), "ledger", ".jsonl"));
    copies.extend(disk::list_like(
        &folder.marks(),
        "ledger",
        upgrade::FIRST_LEDGER,
    ));
    copies
}

fn own_name(folder: &Folder) -> &'static str {
    let is_old = |folder: PathBuf| {
        let start = disk::read_start(&folder.join(USUAL_NAME), HEADER_BYTES);
        start.is_ok_and(|start| upgrade::is_an_old_ledger(&start))
    };
    if is_old(folder.marks()) || is_old(folder.backups()) {
        return NAME_AFTER_UPGRADE;
    }
    USUAL_NAME
}

/// Writes nothing.
pub fn load(record: &Record, workshop: &Workshop) -> Result<Ledger> {
    let folder = &workshop.folder;
    let calendar = Calendar::new(&jiff::ZonedDateTime::now(), None);
    let mut ledger = Ledger::new();
    let mut is_found = false;
    for path in copies(folder) {
        let file = path.display().to_string();
        let bytes = disk::read(&path, LARGEST_FILE)?;
        let merged = if path.ends_with(upgrade::FIRST_LEDGER) || upgrade::is_an_old_ledger(&bytes) {
            upgrade::merge_ledger(&bytes, &file, record, &calendar, &mut ledger)
        } else {
            ledger.merge(&bytes, &file)
        };
        match merged {
            Ok(()) => is_found = true,
            // A backup that is itself damaged proves nothing, and is replaced.
            Err(_) if path.starts_with(folder.backups()) => {}
            Err(fault) if fault.hint.is_some() => return Err(fault),
            Err(fault) => return Err(fault.advice(cure(&path, folder))),
        }
    }
    if !is_found && (has_begun(folder) || has_results(folder)) {
        let path = folder.marks().join(USUAL_NAME);
        let missing = Diagnostic::file(
            path.display(),
            "is missing, though this set has been marked",
        );
        return Err(missing.advice(cure(&path, folder)));
    }
    Ok(ledger)
}

fn cure(path: &Path, folder: &Folder) -> String {
    let backup = folder.backups().join(disk::name_of(path));
    let cure = if disk::is_file(path) && disk::is_file(&backup) {
        format!("copy {} into its place", backup.display())
    } else if disk::is_file(path) && copies(folder).len() > 1 {
        "restore it from a backup, or else move it out of this folder".to_owned()
    } else {
        let marks = folder.marks();
        format!(
            "restore it from a backup, or else move {} aside and give the answer files again",
            marks.display()
        )
    };
    format!("nothing was changed: {cure}")
}

fn has_results(folder: &Folder) -> bool {
    let results = [
        folder.gradebook("csv"),
        folder.gradebook("xlsx"),
        folder.report(),
    ];
    results.iter().any(|path| disk::is_file(path)) || disk::is_folder(&folder.feedback())
}

/// The file is replaced by its old lines and the new ones, so that a kill cannot tear a line.
pub fn save(ledger: &Ledger, workshop: &Workshop) -> Result<()> {
    let folder = &workshop.folder;
    let name = own_name(folder);
    let path = folder.marks().join(name);
    if ledger.text().len() as u64 > LARGEST_FILE {
        let too_large = format!("would pass the limit of {} MiB", LARGEST_FILE / disk::MIB);
        return Err(Diagnostic::file(path.display(), too_large)
            .advice("nothing was changed: check that these are the right files"));
    }
    match disk::read_if_present(&path, LARGEST_FILE)? {
        // A sync client has changed it meanwhile. As a copy, it is merged next time.
        Some(now) if !ledger.text().as_bytes().starts_with(&now) => {
            let copy = folder
                .marks()
                .join(format!("ledger-{}.jsonl", Fingerprint::of(&now)));
            disk::write_durably(&copy, now)?;
        }
        None if has_begun(folder) => {
            workshop.warn(Warning::LedgerRemade(path.display().to_string()))
        }
        _ => {}
    }
    disk::write_durably(&path, ledger.text())?;
    // The events are stored now, so this failure must not pass for theirs.
    if let Err(fault) = disk::write_durably(&folder.backups().join(name), ledger.text()) {
        workshop.warn(Warning::OutOfDate(fault.to_string()));
    }
    Ok(())
}
