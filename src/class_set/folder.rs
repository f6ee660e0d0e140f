//! A class set's folder. Its files are named by their paths inside it, such as `teacher/key.csv`.

use super::edited_tables::REVIEW;
use crate::base::pattern::pattern;
use crate::base::store::{Lock, MIB, Metadata, folder_of, name_of};
use crate::base::{Diagnostic, Hint, Host, Place, Result};
use crate::mark::{MarkedPart, Script};
use crate::record::boxes::Boxes;
use crate::record::{Format, Record, Sheet, stored};
use crate::render::Writing;
use crate::upgrade;
use itertools::Itertools;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

/// For the record and the ledger.
pub const LARGEST_FILE: u64 = 1024 * MIB;
pub const SPREADSHEET_KINDS: [&str; 2] = ["csv", "xlsx"];

pub const RECORD: &str = "teacher/record.json";
pub const BOXES: &str = "teacher/boxes.json";
pub const CLASS_PAGE: &str = "class.html";
pub const LESSON: &str = "teacher/lesson.pdf";
pub const SLIDES: &str = "teacher/slides.html";
pub const TILES: &str = "teacher/tiles.pdf";
/// The printed files that are no one student's.
pub const SHARED: [&str; 4] = [LESSON, TILES, SLIDES, CLASS_PAGE];
/// This file is there from a change to the ledger until the other files in `marks/` show it.
pub const OUT_OF_DATE: &str = "marks/.out-of-date";
/// Those that the set alone writes in.
const OWN_FOLDERS: [&str; 4] = ["students", "teacher", "marks", "marks/feedback"];
const OTHER_FOLDERS: [&str; 7] = [
    "",
    "reprint",
    "teacher/fonts",
    "marks/backup",
    "marks/scans",
    "moodle",
    "canvas",
];

/// Differs whenever a file that a set is loaded from has been added, changed or removed.
pub type Version = BTreeMap<String, Option<Metadata>>;

#[derive(Clone)]
pub struct Folder<'h> {
    pub host: &'h Host<'h>,
    pub root: PathBuf,
}

/// `print.pdf`, then `print-2.pdf`.
pub fn numbered(stem: &str, index: usize, extension: impl Display) -> String {
    match index {
        0 => format!("{stem}.{extension}"),
        _ => format!("{stem}-{}.{extension}", index + 1),
    }
}

pub fn stack_name(volume: usize) -> String {
    numbered("print", volume, "pdf")
}

pub fn key_name(volume: usize, format: Format) -> String {
    numbered("teacher/key", volume, format)
}

pub fn sheet_name(sheet: &Sheet, format: Format) -> String {
    format!("students/{}", sheet.file_name(format))
}

impl<'h> Folder<'h> {
    /// It need not hold a set yet.
    pub fn at(host: &'h Host, root: impl Into<PathBuf>) -> Folder<'h> {
        let root = root.into();
        Folder { host, root }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    /// As messages show a file.
    pub fn shown(&self, name: &str) -> String {
        self.path(name).display().to_string()
    }

    /// As the teacher calls the set.
    pub fn name(&self) -> String {
        name_of(&self.host.store.real_path(&self.root).unwrap_or_default())
    }

    pub fn has(&self, name: &str) -> bool {
        self.host.store.is_file(&self.path(name))
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        self.host.store.read(&self.path(name), LARGEST_FILE)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.host.store.write(&self.path(name), bytes.as_ref())
    }

    pub fn write_durably(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        let store = self.host.store;
        store.write_durably(&self.path(name), bytes.as_ref())
    }

    pub fn remove(&self, name: &str) -> Result<()> {
        if !self.has(name) {
            return Ok(());
        }
        self.host.store.remove(&self.path(name))
    }

    /// Each with its path from beside the set's folder.
    pub fn all_files(&self) -> Result<Vec<(String, Vec<u8>)>> {
        let store = self.host.store;
        let mut files = Vec::new();
        for inside in OWN_FOLDERS.iter().chain(&OTHER_FOLDERS) {
            let paths = store.list(&self.path(inside))?;
            for path in paths.iter().filter(|it| store.is_file(it)) {
                let name = format!("{}/{inside}/{}", name_of(&self.root), name_of(path));
                files.push((name.replace("//", "/"), store.read(path, LARGEST_FILE)?));
            }
        }
        Ok(files)
    }

    /// The files whose names begin and end like this, in any case. A sync client names its copy of
    /// `marks/review.csv` something like `marks/review (conflicted copy).csv`.
    pub fn files_like(&self, start: &str, end: &str) -> Result<Vec<String>> {
        let (folder, _) = start.rsplit_once('/').unwrap_or_default();
        let paths = self.host.store.list(&self.path(folder))?;
        let names = paths.iter().map(|it| format!("{folder}/{}", name_of(it)));
        let is_like = |name: &String| {
            let lower = name.to_lowercase();
            lower.starts_with(start) && lower.ends_with(end) && self.has(name)
        };
        Ok(names.filter(is_like).collect())
    }

    /// Those that the teacher types answers into.
    pub fn answer_tables(&self) -> Vec<String> {
        let tables = SPREADSHEET_KINDS.map(|kind| self.files_like("teacher/answers", kind));
        tables.into_iter().flatten().concat()
    }

    /// Gives a file this name, or a numbered one if that is taken. Returns it as messages show it.
    pub fn move_aside(&self, name: &str, new_name: &str) -> Result<String> {
        let (stem, extension) = new_name.split_at(new_name.rfind('.').unwrap_or(new_name.len()));
        let target = self.host.store.unused_path(&self.shown(stem), extension);
        self.host.store.rename(&self.path(name), &target)?;
        Ok(target.display().to_string())
    }

    pub fn lock(&self) -> Result<Lock> {
        let names = OWN_FOLDERS.iter().chain(&OTHER_FOLDERS);
        let folders: Vec<PathBuf> = names.map(|name| self.path(name)).collect();
        self.host.store.lock(&self.root, &folders)
    }

    /// Whether a path is that of a file which the set looks after itself.
    pub fn owns(&self, path: &Path) -> bool {
        let store = self.host.store;
        let folder = store.real_path(folder_of(path));
        let is_in = |own| folder.is_some() && folder == store.real_path(&self.path(own));
        let is_a_stack = pattern!(r"(?i)^print(-\d+)?\.pdf$").is_match(&name_of(path));
        (is_in("") && is_a_stack) || OWN_FOLDERS.into_iter().any(is_in)
    }

    pub fn holds_a_set(&self) -> bool {
        self.host.store.exists(&self.path(RECORD))
    }

    pub fn version(&self) -> Result<Version> {
        let mut files = Version::new();
        for start in ["teacher/record", "marks/ledger", "marks/gradebook-", REVIEW] {
            for name in self.files_like(start, "")? {
                files.insert(name.clone(), self.host.store.metadata(&self.path(&name)));
            }
        }
        Ok(files)
    }

    /// `Some` if the files in `marks/` lag behind the ledger, with the reason if writing them failed.
    pub fn out_of_date(&self) -> Option<String> {
        String::from_utf8(self.read(OUT_OF_DATE).ok()?).ok()
    }

    /// Without a record, such files are somebody else's.
    pub fn check_is_unused(&self) -> Result<()> {
        for name in OWN_FOLDERS.into_iter().chain([&*stack_name(0)]) {
            if self.has(name) || !self.host.store.list(&self.path(name))?.is_empty() {
                let in_use = "already exists, and would be overwritten";
                let in_use = Diagnostic::file(self.shown(name), in_use);
                return Err(in_use.hint(Hint::ChooseAnotherFolder));
            }
        }
        Ok(())
    }

    /// With any copies that a sync client has left beside it, and what they disagree about.
    pub fn load_record(&self) -> Result<(Record, Vec<String>)> {
        let read = |name: &str| -> Result<Record> {
            let mut record = Record::parse(&self.read(name)?, &self.shown(name))?;
            upgrade::record(&mut record);
            Ok(record)
        };
        let mut record = read(RECORD)?;
        let mut disputes = Vec::new();
        let copies = self.files_like("teacher/record", ".json")?;
        for name in copies.iter().filter(|name| *name != RECORD) {
            let merged = record.merge(read(name)?);
            disputes.extend(merged.map_err(|it| it.at(Place::File(self.shown(name))))?);
        }
        Ok((record, disputes))
    }

    pub fn load_boxes(&self) -> Result<Boxes> {
        let mut boxes = Boxes::default();
        for name in self.files_like("teacher/boxes", ".json")? {
            let mut copy = Boxes::parse(&self.read(&name)?, &self.shown(&name))?;
            if name == BOXES {
                std::mem::swap(&mut boxes, &mut copy);
            }
            boxes.merge(copy);
        }
        Ok(boxes)
    }

    pub fn save_boxes(&self, boxes: &Boxes) -> Result<()> {
        self.write_durably(BOXES, stored::json(boxes))
    }

    /// A JPEG of a scanned page, or of a box on it. The name may come from anywhere.
    pub fn load_picture(&self, name: &str) -> Result<Vec<u8>> {
        if !pattern!(r"^[0-9a-z-]+\.jpg$").is_match(name) {
            return Err(Diagnostic::new("there is no such picture"));
        }
        self.read(&format!("marks/scans/{name}"))
    }

    /// Feedback does without a picture that has been deleted.
    pub fn load_writing(&self, script: &Script) -> Writing {
        let picture = |marked: &MarkedPart| {
            let jpeg = self.load_picture(&marked.picture()?).ok()?;
            Some((marked.part.id.clone(), jpeg))
        };
        script.parts.iter().filter_map(picture).collect()
    }
}
