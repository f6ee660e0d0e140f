//! The PDFs that go back to the class. Each volume is passed on as soon as it is made.

use crate::base::Result;
use crate::class_set::workshop::Workshop;
use crate::class_set::{Stage, Warning};
use crate::intake::columns::tidy;
use crate::mark::{Marks, Script};
use crate::record::Format;
use crate::render::{FontFile, Printer, Typeset, View};
use rayon::prelude::*;
use std::collections::BTreeSet;

const SLIPS_IN_A_FILE: usize = 600;

pub struct HandBack<'a> {
    scripts: Vec<&'a Script<'a>>,
    printer: Printer,
    view: View<'a>,
    workshop: &'a Workshop,
}

impl<'a> HandBack<'a> {
    pub fn new(marks: &'a Marks, fonts: &[FontFile], workshop: &'a Workshop) -> Result<Self> {
        let record = marks.record;
        Ok(HandBack {
            scripts: marks.graded().collect(),
            printer: Printer::new(&record.templates, &characters(marks), fonts)?,
            view: View::new(record, &record.style, Format::Pdf),
            workshop,
        })
    }

    pub fn feedback(&self, mut keep: impl FnMut(usize, Vec<u8>) -> Result<()>) -> Result<()> {
        let typeset = |script: &&Script| {
            self.workshop.step();
            let writing = self.workshop.folder.load_writing(script);
            let page = self.view.feedback(script, &writing);
            self.printer.typeset("feedback.typ", &page)
        };
        self.workshop
            .begin(Stage::PrintingFeedback, self.scripts.len());
        let volumes = self.scripts.chunks(self.view.record.volume.get());
        for (index, volume) in volumes.enumerate() {
            let parts: Vec<Typeset> = volume.par_iter().map(typeset).collect::<Result<_>>()?;
            keep(
                index,
                Typeset::bind(&parts, self.view.style.duplex).export()?,
            )?;
        }
        Ok(())
    }

    /// Returns how many sides they take.
    pub fn slips(&self, mut keep: impl FnMut(usize, Vec<u8>) -> Result<()>) -> Result<usize> {
        let mut sides = 0;
        for (index, scripts) in self.scripts.chunks(SLIPS_IN_A_FILE).enumerate() {
            let slips = self
                .printer
                .typeset("slips.typ", &self.view.slips(scripts))?;
            keep(index, slips.export()?)?;
            sides += slips.pages();
        }
        Ok(sides)
    }

    pub fn report_omissions(&self) {
        for omission in self.printer.omissions() {
            self.workshop.warn(Warning::Unprintable(omission));
        }
    }
}

fn characters(marks: &Marks) -> BTreeSet<char> {
    let mut characters = marks.record.special_characters();
    let mut add = |text: &str| characters.extend(tidy(text).chars().filter(|c| !c.is_ascii()));
    for script in marks.graded() {
        add(script.name());
        for part in &script.parts {
            add(part.reply().written());
            add(&part.mark.comment);
        }
    }
    characters
}
