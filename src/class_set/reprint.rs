//! The same numbers and codes again, for anybody, in any look.

use super::artifact::Keep;
use super::folder::{LESSON, stack_name};
use super::printing::{Handouts, Manifest, load_fonts, publish};
use super::set::ClassSet;
use crate::base::Result;
use crate::base::host::Stage;
use crate::record::{Format, Layout, Sheet, Student, Style, StyleChanges};
use crate::render::{FontFile, Form, View};
use itertools::Itertools;

#[derive(Default)]
pub struct Reprint {
    /// Names or codes. With none, the whole class.
    pub only: Vec<String>,
    pub look: StyleChanges,
    /// With none, a PDF, or web pages for practice.
    pub formats: Vec<Format>,
    pub fonts: Vec<FontFile>,
}

impl ClassSet<'_> {
    /// Puts back any of the set's own files that are lost or were never finished, and adds this format.
    pub fn restore(&mut self, format: Format, fonts: &[FontFile]) -> Result<()> {
        self.transact(|ClassSet { record, folder, .. }| {
            let manifest = Manifest::load(record, fonts, folder)?;
            record.style.formats.insert(format);
            publish(record, manifest, fonts, folder).map(drop)
        })
    }

    /// Makes `print.pdf`, which is a form if it has one sheet, or a page for each student.
    /// Returns how many sheets that was.
    pub fn reprint(&mut self, request: &Reprint, keep: Keep) -> Result<usize> {
        let _lock = self.lock()?;
        let folder = &self.folder;
        // Which boxes take a minus sign is decided over the whole class, so all its sheets stay.
        let mut record = self.record.clone();
        record.sheets.extend(self.chosen(request)?);
        let sheets = match request.only[..] {
            [] => record.current_sheets(),
            _ => record.sheets[self.record.sheets.len()..].iter().collect(),
        };
        let style = request.restyled(&record.style);
        let fonts = load_fonts(&record, &request.fonts, folder)?;
        let handouts = Handouts::new(&record, &style, &fonts, folder.host)?;
        folder
            .host
            .begin(Stage::Printing, sheets.len() * style.formats.len());
        for &format in &style.formats {
            let view = View::new(&record, &style, format);
            if format != Format::Pdf {
                for sheet in &sheets {
                    keep(&sheet.file_name(format), handouts.sheet(&view, sheet)?)?;
                    folder.host.step();
                }
                continue;
            }
            for (index, volume) in sheets.chunks(record.volume.get()).enumerate() {
                let forms = handouts.forms(&view, volume)?;
                if style.scan {
                    self.keep_boxes(&forms)?;
                }
                let pdf = match &forms[..] {
                    [own] => own.bytes.clone(),
                    several => Form::stack(several, style.duplex)?,
                };
                keep(&stack_name(index), pdf)?;
            }
            if style.layout == Layout::Compact && !folder.has(LESSON) {
                folder.write(LESSON, handouts.shared(LESSON, &view)?)?;
            }
        }
        handouts.report_omissions(&sheets);
        Ok(sheets.len())
    }

    fn keep_boxes(&self, forms: &[Form]) -> Result<()> {
        let mut boxes = self.folder.load_boxes()?;
        for plan in forms.iter().flat_map(|form| &form.plans) {
            boxes.learn(plan);
        }
        self.folder.save_boxes(&boxes)
    }

    /// Each under the name of the student who was asked for, even if they only shared it.
    fn chosen(&self, request: &Reprint) -> Result<Vec<Sheet>> {
        if request.only.is_empty() {
            return Ok(Vec::new());
        }
        let register = self.register()?;
        let mut people = Vec::new();
        for who in &request.only {
            // A sheet's code means the sheet as it was printed, whoever has answered it since.
            let holder = register.sheet_with(who);
            people.push(holder.map_or_else(|| register.only_one_meant_by(who), Ok)?);
        }
        let copy = |person: usize| {
            let student = &register.people[person].student;
            let student = Student {
                removed: false,
                large_print: student.large_print && request.look.large_print != Some(false),
                ..student.clone()
            };
            Sheet {
                student,
                ..register.sheet_of(person).clone()
            }
        };
        Ok(people.into_iter().unique().map(copy).collect())
    }
}

impl Reprint {
    /// The whole class in the set's own look is the set's own stack.
    pub fn is_as_made(&self, style: &Style) -> bool {
        style.with(&self.look) == *style && self.formats.is_empty() && self.only.is_empty()
    }

    fn restyled(&self, style: &Style) -> Style {
        let mut style = style.with(&self.look);
        style.formats = match self.formats[..] {
            [] if self.look.practice == Some(true) => [Format::Html].into(),
            [] => [Format::Pdf].into(),
            _ => self.formats.iter().copied().collect(),
        };
        style
    }
}
