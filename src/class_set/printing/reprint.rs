//! The same numbers and codes again, for anybody, in any look.

use super::{Press, PrintRun, Printed, fonts};
use crate::base::{Diagnostic, Result, disk};
use crate::class_set::folder::{LESSON_NAME, numbered};
use crate::class_set::worker::Job;
use crate::class_set::workshop::Workshop;
use crate::class_set::{Stage, marking, student};
use crate::record::{Format, Layout, Record, Sheet, Student, StyleChanges};
use crate::render::Typeset;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

#[derive(Default, Serialize, Deserialize)]
pub struct Reprint {
    /// Names or codes. With none, the whole class.
    pub only: Vec<String>,
    pub look: StyleChanges,
    pub formats: Vec<Format>,
    pub fonts: Vec<PathBuf>,
    /// A file, or a folder if it has no extension.
    pub out: Option<PathBuf>,
}

#[derive(Serialize, Deserialize)]
pub struct Reprinted {
    pub sheets: usize,
    /// Whether it was the set's own files that were brought up to date.
    pub is_the_set_itself: bool,
    pub files: Vec<String>,
}

impl Job for Reprint {
    const NAME: &'static str = "reprint";
    type Output = Reprinted;

    fn run(self, workshop: &Workshop) -> Result<Reprinted> {
        let _lock = workshop.lock_set()?;
        self.print(workshop)
    }
}

impl Reprint {
    /// The caller holds the lock.
    pub fn print(&self, workshop: &Workshop) -> Result<Reprinted> {
        let mut record = workshop.record()?;
        let mut style = record.style.with(&self.look);
        let is_as_made = style == record.style && self.formats.is_empty();
        if is_as_made && self.only.is_empty() && self.out.is_none() {
            return self.restore(record, workshop);
        }
        style.formats = self.formats(style.practice)?;
        let fonts = fonts(&mut record, &self.fonts, workshop)?;
        // The whole class stays in the record, since which boxes take a sign must be no hint.
        let class_size = record.sheets.len();
        if !self.only.is_empty() {
            record.sheets.extend(self.chosen(&record, workshop)?);
        }
        let sheets = match self.only[..] {
            [] => record.current_sheets(),
            _ => record.sheets[class_size..].iter().collect(),
        };

        let press = Press::new(&record, &style, &fonts.files)?;
        workshop.begin(Stage::Printing, sheets.len() * style.formats.len());
        let mut files = Vec::new();
        for &format in &style.formats {
            files.extend(match format {
                Format::Pdf => self.write_stack(&press, &sheets, record.volume.get(), workshop)?,
                _ => self.write_pages(&press, format, &sheets, workshop)?,
            });
        }
        if style.layout == Layout::Compact && style.formats.contains(&Format::Pdf) {
            let lesson = workshop.folder.root().join(LESSON_NAME);
            if !disk::exists(&lesson) {
                disk::write(&lesson, press.lesson(&press.view(Format::Pdf))?)?;
                files.push(lesson);
            }
        }
        press.report_omissions(&sheets, workshop);
        Ok(Reprinted {
            sheets: sheets.len(),
            is_the_set_itself: false,
            files: files.iter().map(|it| it.display().to_string()).collect(),
        })
    }

    /// The whole class in the set's own look is the set's own stack.
    fn restore(&self, mut record: Record, workshop: &Workshop) -> Result<Reprinted> {
        let printed = Printed::load(&record, &self.fonts, &workshop.folder)?;
        record.style.formats.insert(Format::Pdf);
        let fonts = fonts(&mut record, &self.fonts, workshop)?;
        let made =
            PrintRun::prepare(&record, fonts)?.publish(printed, record.sheets.len(), workshop)?;
        let names = made.stack.into_iter().flat_map(|stack| stack.files);
        let paths = names.map(|name| workshop.folder.root().join(name));
        Ok(Reprinted {
            sheets: record.current_sheets().len(),
            is_the_set_itself: true,
            files: paths.map(|path| path.display().to_string()).collect(),
        })
    }

    /// The file that is to be written, if `out` names one.
    fn file(&self) -> Option<&Path> {
        let out = self.out.as_deref()?;
        (out.extension().is_some() && !disk::is_folder(out)).then_some(out)
    }

    fn formats(&self, is_practice: bool) -> Result<BTreeSet<Format>> {
        let Some(file) = self.file() else {
            let usual = if is_practice && self.look.practice.is_some() {
                Format::Html
            } else {
                Format::Pdf
            };
            return Ok(match self.formats[..] {
                [] => BTreeSet::from([usual]),
                _ => self.formats.iter().copied().collect(),
            });
        };
        let extension = file.extension().unwrap_or_default();
        let mut known = Format::ALL.into_iter();
        match known.find(|it| extension.eq_ignore_ascii_case(it.extension())) {
            Some(format) if self.formats.iter().all(|&it| it == format) => Ok([format].into()),
            _ => Err(
                Diagnostic::file(file.display(), "is no name for these pages")
                    .advice("end it in .pdf, .html or .md to match their format, or name a folder"),
            ),
        }
    }

    /// Each under the name of the student who was asked for, even if they only shared it.
    fn chosen(&self, record: &Record, workshop: &Workshop) -> Result<Vec<Sheet>> {
        let register = marking::whole_register(record, workshop)?;
        let mut people = Vec::new();
        for who in &self.only {
            // A sheet's code means the sheet as it was printed, whoever has answered it since.
            let person = register
                .sheet_with(who)
                .map_or_else(|| student::find(who, &register), Ok)?;
            if !people.contains(&person) {
                people.push(person);
            }
        }
        let copy = |person: usize| Sheet {
            student: Student {
                removed: false,
                large_print: self.look.large_print != Some(false)
                    && register.people[person].student.large_print,
                ..register.people[person].student.clone()
            },
            ..register.sheet_of(person).clone()
        };
        Ok(people.into_iter().map(copy).collect())
    }

    fn write_stack(
        &self,
        press: &Press,
        sheets: &[&Sheet],
        per_volume: usize,
        workshop: &Workshop,
    ) -> Result<Vec<PathBuf>> {
        let first = match (self.file(), &self.out) {
            (Some(file), _) => file.to_owned(),
            (None, Some(folder)) => folder.join("print.pdf"),
            (None, None) => workshop.folder.reprints().with_extension("pdf"),
        };
        let stem = disk::name_of(&first.with_extension(""));
        let view = press.view(Format::Pdf);
        let mut paths = Vec::new();
        for (index, volume) in sheets.chunks(per_volume).enumerate() {
            let path = match index {
                0 => first.clone(),
                _ => first.with_file_name(numbered(&stem, index, "pdf")),
            };
            check_is_free(&path, workshop)?;
            let typeset = press.typeset_all(&view, volume, workshop)?;
            if view.style.scan {
                let mut boxes = workshop.folder.load_boxes()?;
                for plan in typeset.iter().flat_map(Typeset::plans) {
                    boxes.learn(plan);
                }
                workshop.folder.save_boxes(&boxes)?;
            }
            disk::write(&path, Typeset::bind(&typeset, view.style.duplex).export()?)?;
            paths.push(path);
        }
        Ok(paths)
    }

    fn write_pages(
        &self,
        press: &Press,
        format: Format,
        sheets: &[&Sheet],
        workshop: &Workshop,
    ) -> Result<Vec<PathBuf>> {
        if let Some(file) = self.file()
            && sheets.len() > 1
        {
            let too_many = format!("can hold one sheet, but there are {}", sheets.len());
            return Err(Diagnostic::file(file.display(), too_many).advice("name a folder"));
        }
        let folder = self.out.clone().unwrap_or(workshop.folder.reprints());
        let view = press.view(format);
        let mut paths = Vec::new();
        for sheet in sheets {
            let own = || folder.join(sheet.file_name(format.extension()));
            let path = self.file().map_or_else(own, Path::to_owned);
            check_is_free(&path, workshop)?;
            disk::write(&path, press.handout(&view, sheet)?)?;
            paths.push(path);
            workshop.step();
        }
        Ok(paths)
    }
}

/// Another look may hold the answers, so it never takes the place of what is to be handed out.
fn check_is_free(path: &Path, workshop: &Workshop) -> Result<()> {
    if workshop.folder.owns(path) {
        let own = "is among the set's own files, which another look never replaces";
        return Err(Diagnostic::file(path.display(), own).advice("name a file somewhere else"));
    }
    Ok(())
}
