//! What each printed file was made from. That a file exists does not show that it is up to date.

use crate::base::{Result, random};
use crate::class_set::folder::{
    CLASS_PAGE, Folder, LESSON, SHARED, SLIDES, TILES, key_name, sheet_name, stack_name,
};
use crate::record::{Format, Layout, Record, Sheet, Style, stored};
use crate::render::FontFile;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Component, Path};
use strum::IntoEnumIterator;

const FILE: &str = ".printed.json";
const FORMAT: u32 = 1;
/// More would make a page too large to post.
const MOST_ON_A_CLASS_PAGE: usize = 300;

/// A fingerprint for each file, by its path in the set's folder.
type Inputs = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
struct List {
    format: u32,
    files: Inputs,
}

#[derive(Default)]
pub struct Manifest {
    done: Inputs,
    due: Inputs,
    /// For a set that has no list: what its files stand for, given the fonts that are found now.
    assumed: Option<Vec<Target>>,
}

/// A file, and the fingerprint of all that it depends on but the fonts.
struct Target {
    name: String,
    inputs: String,
    format: Format,
}

impl Manifest {
    /// `record` is as it was loaded. Where there is no list, the files that are there have been
    /// handed out, and are left alone unless a font is given.
    pub fn load(record: &Record, given_fonts: &[FontFile], folder: &Folder) -> Result<Manifest> {
        let mut manifest = Manifest::default();
        match folder.has(FILE).then(|| folder.read(FILE)).transpose()? {
            // A list that cannot be read only costs some printing.
            Some(bytes) => {
                let list = serde_json::from_slice::<List>(&bytes);
                manifest.done = list.map(|list| list.files).unwrap_or_default();
            }
            None if given_fonts.is_empty() => manifest.assumed = Some(targets(record)),
            None => manifest.done = with_fonts(targets(record), ""),
        }
        Ok(manifest)
    }

    /// Works out what is due, and removes the files that the set no longer has.
    /// Returns whether any student's own file is being replaced.
    pub fn plan(&mut self, record: &Record, fonts: &str, folder: &Folder) -> Result<bool> {
        let mut has_outdated_sheets = false;
        if let Some(assumed) = self.assumed.take() {
            self.done = with_fonts(assumed, fonts);
        }
        let mut earlier = std::mem::take(&mut self.done);
        for (name, inputs) in with_fonts(targets(record), fonts) {
            let old = earlier.remove(&name);
            if old.as_ref() == Some(&inputs) && folder.has(&name) {
                self.done.insert(name, inputs);
            } else {
                has_outdated_sheets |= old.is_some() && name.starts_with("students/");
                self.due.insert(name, inputs);
            }
        }
        for sheet in record.sheets.iter().filter(|sheet| sheet.student.removed) {
            for format in Format::iter() {
                self.done
                    .extend(earlier.remove_entry(&sheet_name(sheet, format)));
            }
        }
        for name in earlier.keys().filter(|name| is_inside(name)) {
            folder.remove(name)?;
        }
        self.save(folder)?;
        Ok(has_outdated_sheets)
    }

    pub fn is_due(&self, name: &str) -> bool {
        self.due.contains_key(name)
    }

    pub fn tick_off(&mut self, names: &[String], folder: &Folder) -> Result<()> {
        let before = self.done.len();
        for name in names {
            self.done.extend(self.due.remove_entry(name));
        }
        if self.done.len() == before {
            return Ok(());
        }
        self.save(folder)
    }

    /// What is due is listed with no fingerprint, so that it is still cleared away if it is dropped.
    fn save(&self, folder: &Folder) -> Result<()> {
        let mut files = self.done.clone();
        files.extend(self.due.keys().map(|name| (name.clone(), String::new())));
        let list = List {
            format: FORMAT,
            files,
        };
        folder.write(FILE, stored::json(&list))
    }
}

fn is_inside(name: &str) -> bool {
    let starts = ["print", "students/", "teacher/key"];
    let is_ours = SHARED.contains(&name) || starts.iter().any(|it| name.starts_with(it));
    let mut pieces = Path::new(name).components();
    is_ours && pieces.all(|piece| matches!(piece, Component::Normal(_)))
}

fn targets(record: &Record) -> Vec<Target> {
    // Adding a format changes no page.
    let style = stored::json(&Style {
        formats: Default::default(),
        ..record.style.clone()
    });
    let sheets = record.current_sheets();
    let mut targets = Vec::new();
    for &format in &record.style.formats {
        let mut add = |name: String, sheets: &[&Sheet]| {
            let who: Vec<_> = sheets
                .iter()
                .map(|it| (&it.code, &it.student.name))
                .collect();
            let mut inputs = style.clone() + &stored::json(&who);
            for sheet in sheets.iter().filter(|it| it.student.large_print) {
                inputs += &sheet.code;
            }
            let inputs = digest(&inputs);
            targets.push(Target {
                name,
                inputs,
                format,
            });
        };
        if format == Format::Pdf && record.style.layout == Layout::Compact {
            add(LESSON.to_owned(), &[]);
        }
        match format {
            Format::Pdf => add(TILES.to_owned(), &[]),
            Format::Html => add(SLIDES.to_owned(), &[]),
            Format::Md => {}
        }
        if format == Format::Html && sheets.len() <= MOST_ON_A_CLASS_PAGE {
            add(CLASS_PAGE.to_owned(), &sheets);
        }
        for (index, volume) in sheets.chunks(record.volume.get()).enumerate() {
            add(key_name(index, format), volume);
            if format == Format::Pdf {
                add(stack_name(index), volume);
            }
            for sheet in volume {
                add(sheet_name(sheet, format), &[sheet]);
            }
        }
    }
    targets
}

fn with_fonts(targets: Vec<Target>, fonts: &str) -> Inputs {
    let entry = |target: Target| match target.format {
        Format::Pdf => (target.name, digest(&(target.inputs + fonts))),
        _ => (target.name, target.inputs),
    };
    targets.into_iter().map(entry).collect()
}

fn digest(text: &str) -> String {
    format!("{:016x}", random::fingerprint(text))
}
