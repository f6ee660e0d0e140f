//! Saves a record, and prints whatever is missing or out of date.

use super::fonts::{copy_of, load_fonts};
use super::handouts::Handouts;
use super::manifest::Manifest;
use super::tables;
use crate::base::Result;
use crate::base::host::Stage;
use crate::base::store::name_of;
use crate::class_set::folder::{
    CLASS_PAGE, Folder, RECORD, SHARED, key_name, sheet_name, stack_name,
};
use crate::record::boxes::{Boxes, StackPage};
use crate::record::{Format, Record, Sheet, stored};
use crate::render::{FontFile, Form, View};
use rayon::prelude::*;

pub struct Published {
    /// Whether sheets that were there already have been printed again.
    pub reprinted: bool,
    pub has_a_class_page: bool,
    /// The table to type answers into, in the set's folder.
    pub answer_table: String,
    /// How many sides each sheet takes, volume by volume. Empty for one that was not typeset.
    pub sides: Vec<Vec<usize>>,
}

struct PrintRun<'a> {
    folder: &'a Folder<'a>,
    handouts: Handouts<'a>,
    manifest: Manifest,
    /// For a set that is to be scanned.
    boxes: Option<Boxes>,
}

/// A bad font is found before anything is written.
pub fn publish(
    record: &mut Record,
    mut manifest: Manifest,
    fonts: &[FontFile],
    folder: &Folder,
) -> Result<Published> {
    let fonts = load_fonts(record, fonts, folder)?;
    record.fonts = fonts.iter().map(|it| name_of(&it.path)).collect();
    let record = &*record;
    let handouts = Handouts::new(record, &record.style, &fonts, folder.host)?;
    let reprinted = manifest.plan(record, handouts.fonts_used(), folder)?;
    // The record goes before the pages: with it, running again can finish whatever is cut short.
    folder.write_durably(RECORD, stored::json(record))?;
    for font in &fonts {
        folder.write(&copy_of(&font.path), &font.bytes)?;
    }
    let answer_table = tables::write(record, folder)?;

    let sheets = record.current_sheets();
    let volumes = sheets.chunks(record.volume.get());
    let mut run = PrintRun {
        folder,
        handouts,
        manifest,
        boxes: record.style.scan.then(|| folder.load_boxes()).transpose()?,
    };
    if let Some(boxes) = &mut run.boxes {
        boxes.keep_only(&Vec::from_iter((0..volumes.len()).map(stack_name)));
    }
    let formats = &record.style.formats;
    folder
        .host
        .begin(Stage::Printing, sheets.len() * formats.len());
    let mut sides = Vec::new();
    for &format in formats {
        let view = View::new(record, &record.style, format);
        for name in SHARED {
            if name.ends_with(&format.to_string()) && run.manifest.is_due(name) {
                folder.write(name, run.handouts.shared(name, &view)?)?;
                run.manifest.tick_off(&[name.to_owned()], folder)?;
            }
        }
        for (volume, sheets) in volumes.clone().enumerate() {
            let own_sides = run.print(volume, sheets, &view)?;
            sides.extend((format == Format::Pdf).then_some(own_sides));
        }
    }
    run.handouts.report_omissions(&sheets);
    Ok(Published {
        reprinted,
        has_a_class_page: folder.has(CLASS_PAGE),
        answer_table,
        sides,
    })
}

impl PrintRun<'_> {
    /// Returns how many pages each sheet has, if the stack was typeset.
    fn print(&mut self, volume: usize, sheets: &[&Sheet], view: &View) -> Result<Vec<usize>> {
        let PrintRun {
            folder,
            handouts,
            manifest,
            boxes,
        } = self;
        let format = view.format;
        let key = key_name(volume, format);
        if manifest.is_due(&key) {
            folder.write(&key, handouts.key(view, sheets)?)?;
        }

        let stack = stack_name(volume);
        let mut done: Vec<String> = sheets.iter().map(|it| sheet_name(it, format)).collect();
        // No page may be printed whose boxes are not stored.
        let lacks_boxes =
            |it: &Boxes| !it.lists(&stack) || done.iter().any(|it| manifest.is_due(it));
        let is_due = manifest.is_due(&stack) || boxes.as_ref().is_some_and(lacks_boxes);
        let mut forms = Vec::new();
        if format == Format::Pdf && is_due {
            forms = handouts.forms(view, sheets)?;
            if let Some(boxes) = boxes {
                let pages = stack_pages(&stack, sheets, &forms, view, boxes);
                boxes.relist(&stack, pages);
                folder.save_boxes(boxes)?;
            }
            folder.write(&stack, Form::stack(&forms, view.style.duplex)?)?;
        }
        let write_own_file = |(place, name): (usize, &String)| {
            if forms.is_empty() {
                folder.host.step();
            }
            match forms.get(place) {
                _ if !manifest.is_due(name) => Ok(()),
                Some(form) => folder.write(name, &form.bytes),
                None => folder.write(name, handouts.sheet(view, sheets[place])?),
            }
        };
        done.par_iter().enumerate().try_for_each(write_own_file)?;

        done.push(key);
        done.extend((format == Format::Pdf).then_some(stack));
        manifest.tick_off(&done, folder)?;
        Ok(forms.iter().map(|form| form.sides).collect())
    }
}

/// Also adds each page's plan to the boxes.
fn stack_pages(
    stack: &str,
    sheets: &[&Sheet],
    forms: &[Form],
    view: &View,
    boxes: &mut Boxes,
) -> Vec<StackPage> {
    let mut pages = Vec::new();
    let mut sides_before = 0;
    for (sheet, form) in sheets.iter().zip(forms) {
        for plan in &form.plans {
            boxes.learn(plan);
            pages.push(StackPage {
                file: stack.to_owned(),
                page: sides_before + plan.side,
                code: sheet.code.clone(),
                boxes: plan.boxes.clone(),
            });
        }
        sides_before += view.style.sides_in_stack(form.sides);
    }
    pages
}
