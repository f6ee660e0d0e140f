//! The files that a teacher names, read into memory.

use super::Warning;
use super::folder::{Folder, SPREADSHEET_KINDS};
use crate::base::disk::MIB;
use crate::base::pattern::pattern;
use crate::base::text;
use crate::base::words::{joined, some_of};
use crate::base::{Diagnostic, Result, disk};
use crate::intake::{Archive, Upload, copied, scanned, table};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

const ANSWER_KINDS: [&str; 9] = [
    "txt", "html", "json", "csv", "tsv", "xlsx", "xls", "ods", "zip",
];
const SCAN_KINDS: [&str; 7] = ["pdf", "jpg", "jpeg", "png", "tif", "tiff", "heic"];
/// A folder with one of these is a class set's own, and its key would pass for answers.
const MARKS_OF_A_SET: [&str; 3] = ["teacher/record.json", "record.json", "ledger.jsonl"];
/// Folders and zips, one inside another.
const DEEPEST: usize = 6;
const MOST_FILES: usize = 100_000;
pub const MOST_BYTES: u64 = 256 * MIB;

/// A file that the teacher gave, or the files in a folder or a zip.
#[derive(Serialize, Deserialize)]
pub struct Lot {
    pub name: String,
    pub files: Vec<Upload>,
}

pub fn upload(path: &Path) -> Result<Upload> {
    Ok(Upload {
        shown: path.display().to_string(),
        name: disk::name_of(path),
        bytes: disk::read(path, table::MAX_BYTES)?,
        ..Upload::default()
    })
}

/// A pile of photographs would not fit in memory, so a scan is only noted.
fn upload_unless_a_scan(path: &Path) -> Result<Upload> {
    if !disk::is_file(path) || !scanned::is_a_scan(&disk::read_start(path, 16)?) {
        return upload(path);
    }
    Ok(Upload {
        shown: path.display().to_string(),
        name: disk::name_of(path),
        left_at: Some(path.to_owned()),
        ..Upload::default()
    })
}

/// A file stands for itself, and a folder or a zip for the answer files in it.
pub fn answers(paths: &[PathBuf], set: &Folder, warnings: &mut Vec<Warning>) -> Result<Vec<Lot>> {
    set.check_holds_a_set()?;
    let root = disk::real_path(set.root()).unwrap_or_default();
    let review_tables = SPREADSHEET_KINDS.map(|kind| disk::real_path(&set.review(kind)));
    let mut lots = Vec::new();
    for given in paths {
        let mut search = Search::new(given, set, &root, &review_tables);
        search.visit(given, 0)?;
        let place = disk::real_path(given).map(|it| seen_from(&root, &it));
        let name = place.unwrap_or_else(|| disk::name_of(given));
        lots.push(Lot {
            name: name.trim_start_matches("../").to_owned(),
            files: search.finish(warnings)?,
        });
    }
    Ok(lots)
}

/// As [`answers`], for files that are in memory already.
pub fn dropped(files: Vec<Upload>, set: &Folder, warnings: &mut Vec<Warning>) -> Result<Vec<Lot>> {
    let name = some_of(&files.iter().map(|file| &file.name).collect::<Vec<_>>());
    let tables = set.answer_tables().into_iter();
    let tables: Vec<Upload> = tables.filter_map(|path| upload(&path).ok()).collect();
    let mut search = Search::new(Path::new("what you chose"), set, Path::new(""), &[]);
    for mut file in files {
        file.is_teachers_table = tables.iter().any(|table| table.bytes == file.bytes);
        search.take(file, 0)?;
    }
    let files = search.finish(warnings)?;
    Ok(vec![Lot { name, files }])
}

/// A walk through one path that was given.
struct Search<'a> {
    given: &'a Path,
    root: &'a Path,
    review_tables: &'a [Option<PathBuf>],
    found: Vec<Upload>,
    passed_over: Vec<String>,
    /// Real paths, so that a link cannot lead round in a circle.
    visited: HashSet<PathBuf>,
    takes_scans: bool,
    has_met_review_table: bool,
    files: usize,
    bytes: u64,
}

impl<'a> Search<'a> {
    fn new(
        given: &'a Path,
        set: &Folder,
        root: &'a Path,
        review_tables: &'a [Option<PathBuf>],
    ) -> Search<'a> {
        Search {
            given,
            root,
            review_tables,
            found: Vec::new(),
            passed_over: Vec::new(),
            visited: HashSet::new(),
            takes_scans: set.has_boxes(),
            has_met_review_table: false,
            files: 0,
            bytes: 0,
        }
    }

    fn finish(self, warnings: &mut Vec<Warning>) -> Result<Vec<Upload>> {
        if !self.passed_over.is_empty() {
            warnings.push(Warning::NotAnswerFiles(self.passed_over));
        }
        if self.found.is_empty() && !self.has_met_review_table {
            let empty = "holds no saved answers or spreadsheets";
            let empty = Diagnostic::file(self.given.display(), empty);
            return Err(empty.advice("name the folder that does"));
        }
        Ok(self.found)
    }

    fn visit(&mut self, path: &Path, depth: usize) -> Result<()> {
        let real = disk::real_path(path);
        if let Some(real) = &real
            && !self.visited.insert(real.clone())
        {
            return Ok(());
        }
        if disk::is_folder(path) {
            return self.visit_folder(path, depth);
        }
        let real = real.filter(|real| disk::is_file(real));
        // They are read in any case, and naming one is a natural thing to do.
        if real.is_some() && self.review_tables.contains(&real) {
            self.has_met_review_table = true;
            return Ok(());
        }
        let place = real.map(|real| seen_from(self.root, &real));
        let own_table = pattern!(r"(?i)^teacher/answers[^/]*\.(csv|xlsx)$");
        let file = Upload {
            is_teachers_table: place.as_ref().is_some_and(|it| own_table.is_match(it)),
            path: place,
            ..upload_unless_a_scan(path)?
        };
        self.take(file, depth)
    }

    fn visit_folder(&mut self, folder: &Path, depth: usize) -> Result<()> {
        for path in disk::list(folder)? {
            self.count_a_file()?;
            if is_hidden(&disk::name_of(&path)) {
                continue;
            }
            let is_wanted = if disk::is_folder(&path) {
                let has = |mark: &&str| disk::is_file(&path.join(mark));
                !MARKS_OF_A_SET.iter().any(has)
            } else {
                may_hold_answers(&path) && disk::is_file(&path)
            };
            if is_wanted && depth < DEEPEST {
                self.visit(&path, depth + 1)?;
            } else {
                self.passed_over.push(path.display().to_string());
            }
        }
        Ok(())
    }

    /// Keeps a file, or if it is a zip, the answer files in it.
    fn take(&mut self, file: Upload, depth: usize) -> Result<()> {
        self.bytes += file.bytes.len() as u64;
        if self.bytes > MOST_BYTES {
            return Err(self.too_much(&format!("{} MiB", MOST_BYTES / MIB)));
        }
        // Students hand in all sorts of pictures beside their answers.
        let is_a_mere_picture = if file.is_a_scan() {
            !self.takes_scans
        } else {
            is_of_a_kind(Path::new(&file.name), &SCAN_KINDS)
        };
        if depth > 0 && (is_a_mere_picture || is_a_mere_note(&file)) {
            self.passed_over.push(file.shown);
            return Ok(());
        }
        let Some(mut archive) = Archive::open(&file.bytes, &file.shown)? else {
            self.found.push(file);
            return Ok(());
        };
        let entries = archive.entries()?;
        let paths = entries.iter().map(|entry| Path::new(&entry.path));
        let marks = paths.filter(|path| MARKS_OF_A_SET.iter().any(|it| path.ends_with(it)));
        let own_folders: HashSet<&Path> = marks.filter_map(Path::parent).collect();
        for entry in &entries {
            self.count_a_file()?;
            if entry.path.split('/').any(is_hidden) {
                continue;
            }
            let inner = Path::new(&entry.path);
            let shown = format!("{}/{}", file.shown, entry.path);
            let depth = depth + inner.iter().count();
            let is_our_own = inner.ancestors().any(|it| own_folders.contains(it));
            if depth > DEEPEST || is_our_own || !may_hold_answers(inner) {
                self.passed_over.push(shown);
                continue;
            }
            let unpacked = Upload {
                shown,
                name: disk::name_of(inner),
                path: file
                    .path
                    .as_ref()
                    .map(|zip| format!("{zip}/{}", entry.path)),
                bytes: archive.read(entry, table::MAX_BYTES)?,
                ..Upload::default()
            };
            self.take(unpacked, depth)?;
        }
        Ok(())
    }

    fn count_a_file(&mut self) -> Result<()> {
        self.files += 1;
        if self.files > MOST_FILES {
            return Err(self.too_much(&format!("{MOST_FILES} files")));
        }
        Ok(())
    }

    fn too_much(&self, limit: &str) -> Diagnostic {
        let too_much = format!("holds more than the limit of {limit}");
        Diagnostic::file(self.given.display(), too_much).advice("give the answers in smaller lots")
    }
}

/// Relative, so that a term's folder can be moved, or opened on another computer.
fn seen_from(root: &Path, path: &Path) -> String {
    let relative = pathdiff::diff_paths(path, root).unwrap_or_else(|| path.to_owned());
    joined(relative.iter().map(|piece| piece.to_string_lossy()), "/")
}

/// A text file in a folder, or a student's web page, is only taken for the copied answers in it.
fn is_a_mere_note(file: &Upload) -> bool {
    let has_copies = |text: &str| copied::occurs_in(text) || copied::has_lost_its_opening(text);
    let text = || {
        text::decode(&file.bytes, &file.shown)
            .map(|it| it.text)
            .unwrap_or_default()
    };
    let name = file.name.to_lowercase();
    if name.ends_with(".html") {
        return !file.is_a_web_page() || !has_copies(&copied::text_of_page(&text()));
    }
    name.ends_with(".txt") && !has_copies(&text())
}

/// What a system or an office program leaves lying about.
fn is_hidden(name: &str) -> bool {
    let is_litter = ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name);
    is_litter || (name.starts_with(['.', '~']) && name != "..")
}

fn may_hold_answers(path: &Path) -> bool {
    is_of_a_kind(path, &ANSWER_KINDS) || is_of_a_kind(path, &SCAN_KINDS)
}

fn is_of_a_kind(path: &Path, kinds: &[&str]) -> bool {
    let extension = path.extension().unwrap_or_default();
    kinds.iter().any(|it| extension.eq_ignore_ascii_case(it))
}
