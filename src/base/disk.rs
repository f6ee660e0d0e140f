//! The one edge where the disk is touched: bounded reads, atomic writes and locks.

use super::{Diagnostic, Result, text};
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

pub const MIB: u64 = 1 << 20;
const DRAFT_PREFIX: &str = ".fifteen-draft";

pub fn open(path: &Path) -> Result<File> {
    if path.is_dir() {
        return Err(Diagnostic::file(path.display(), "is a folder").advice("name a file"));
    }
    File::open(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => Diagnostic::new(format!("there is no file {}", path.display()))
            .advice("check the name and the folder"),
        _ => unreadable(&path.display().to_string(), &error),
    })
}

/// Reads to the end, but refuses to go past `limit` bytes, so an endless stream ends too.
pub fn read_from(source: impl Read, name: &str, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let outcome = source.take(limit + 1).read_to_end(&mut bytes);
    outcome.map_err(|error| unreadable(name, &error))?;
    if bytes.len() as u64 > limit {
        let too_large = format!("is larger than the limit of {} MiB", limit / MIB);
        return Err(Diagnostic::file(name, too_large).advice("check that it is the right file"));
    }
    Ok(bytes)
}

pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    read_from(open(path)?, &path.display().to_string(), limit)
}

pub fn read_start(path: &Path, length: u64) -> Result<Vec<u8>> {
    read_from(
        open(path)?.take(length),
        &path.display().to_string(),
        length,
    )
}

pub fn read_if_present(path: &Path, limit: u64) -> Result<Option<Vec<u8>>> {
    if !exists(path) {
        return Ok(None);
    }
    read(path, limit).map(Some)
}

pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    let decoded = text::decode(&read(path, limit)?, &path.display().to_string())?;
    Ok(decoded.text)
}

fn unreadable(name: &str, error: &io::Error) -> Diagnostic {
    Diagnostic::file(name, format!("cannot be read: {error}"))
        .advice("check that you may read it, and that no other program has it open")
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

/// Even by a link that leads nowhere.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// The whole path, through any links. `None` if nothing is there.
pub fn real_path(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()
}

/// What a folder holds, in order of name.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let failed = |error| unreadable(&folder.display().to_string(), &error);
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).map_err(failed)? {
        paths.push(entry.map_err(failed)?.path());
    }
    paths.sort();
    Ok(paths)
}

/// Those whose names begin and end like this, in any case. A sync client adds to a name's middle.
pub fn list_like(folder: &Path, start: &str, end: &str) -> Vec<PathBuf> {
    let mut paths = list(folder).unwrap_or_default();
    paths.retain(|path| {
        let name = name_of(path).to_lowercase();
        name.starts_with(start) && name.ends_with(end) && path.is_file()
    });
    paths
}

/// Moves a file into a folder under its own name, or a numbered one if that is taken.
pub fn move_into(path: &Path, folder: &Path, name: &str) -> Result<PathBuf> {
    make_folder(folder)?;
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let mut target = folder.join(name);
    for number in 2.. {
        if !is_taken(&target) {
            break;
        }
        target = folder.join(format!("{stem}-{number}.{extension}"));
    }
    rename(path, &target).map(|()| target)
}

/// The first link in a folder that does not lead to somewhere within `bounds`, a real path.
pub fn link_leading_out(folder: &Path, bounds: &Path) -> Option<PathBuf> {
    for entry in fs::read_dir(folder).ok()?.flatten() {
        let is_link = entry.file_type().is_ok_and(|kind| kind.is_symlink());
        if is_link && !is_within(&entry.path(), bounds) {
            return Some(entry.path());
        }
    }
    None
}

/// `bounds` is a real path.
pub fn is_within(path: &Path, bounds: &Path) -> bool {
    real_path(path).is_some_and(|real| real.starts_with(bounds))
}

/// The last piece of a path.
pub fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

/// Replaces a file in one step, so that a reader sees the old bytes or the new, never a part.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    replace(path, bytes.as_ref(), Urgency::Whenever).map_err(|error| unwritable(path, &error))
}

/// As [`write`], for what cannot be made again: the bytes reach the disk before they take over.
pub fn write_durably(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    replace(path, bytes.as_ref(), Urgency::Now).map_err(|error| unwritable(path, &error))
}

#[derive(PartialEq)]
enum Urgency {
    Now,
    Whenever,
}

fn replace(path: &Path, bytes: &[u8], urgency: Urgency) -> io::Result<()> {
    if let Ok(old) = fs::metadata(path) {
        // A device such as /dev/stdout is written to, never replaced.
        if !old.is_file() && !old.is_dir() {
            return fs::write(path, bytes);
        }
        // Leaving it alone means that it may stay open in a spreadsheet program.
        if old.len() == bytes.len() as u64 && fs::read(path).is_ok_and(|old| old == bytes) {
            return Ok(());
        }
    }
    let folder = folder_of(path);
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder, |path| File::create_new(path))?;
    draft.as_file_mut().write_all(bytes)?;
    if urgency == Urgency::Now {
        draft.as_file().sync_all()?;
    }
    draft.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}

pub fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|error| {
        Diagnostic::file(path.display(), format!("cannot be made: {error}"))
            .advice("choose a folder that you may write in")
    })
}

/// Makes a folder the working folder, and returns its real path.
pub fn enter(folder: &Path) -> Result<PathBuf> {
    make_folder(folder)?;
    let entered = std::env::set_current_dir(folder).and_then(|()| fs::canonicalize("."));
    entered.map_err(|error| unreadable(&folder.display().to_string(), &error))
}

/// A file that is already gone is no failure.
pub fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(unwritable(path, &error)),
        _ => Ok(()),
    }
}

pub fn rename(from: &Path, to: &Path) -> Result<()> {
    fs::rename(from, to).map_err(|error| {
        Diagnostic::file(from.display(), format!("cannot be moved aside: {error}"))
    })
}

fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    let cure = match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "free some space"
        }
        _ => "close it if a program such as Excel has it open, check that you may write there",
    };
    Diagnostic::file(path.display(), format!("cannot be written: {error}"))
        .advice(format!("{cure}, and try again"))
}

/// Removes what a killed run was in the middle of writing. Call it only under a lock.
pub fn clear_drafts(folder: &Path) {
    for path in list(folder).unwrap_or_default() {
        if name_of(&path).starts_with(DRAFT_PREFIX) {
            fs::remove_file(path).ok();
        }
    }
}

/// Held until it is dropped, or its process ends.
pub struct Lock {
    _file: File,
}

/// `None` if another process holds it.
pub fn try_lock(path: &Path) -> Result<Option<Lock>> {
    let file = File::create(path).map_err(|error| unwritable(path, &error))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Ok(None),
        // Any other failure means that this file system has no locks, which must not stop the job.
        _ => Ok(Some(Lock { _file: file })),
    }
}
