//! The sheets, the key and the lesson, made in memory.

use crate::base::{Diagnostic, Host, Result};
use crate::class_set::folder::{LESSON, SLIDES, TILES};
use crate::mark::{Judge, Ledger, Marks};
use crate::record::{Format, Record, Sheet, Style};
use crate::render::{FontFile, Form, Pages, Printer, Typeset, View, Writing};
use rayon::prelude::*;

pub struct Handouts<'a> {
    record: &'a Record,
    style: &'a Style,
    pages: Pages,
    printer: Option<Printer>,
    host: &'a Host<'a>,
}

impl<'a> Handouts<'a> {
    pub fn new(
        record: &'a Record,
        style: &'a Style,
        fonts: &[FontFile],
        host: &'a Host,
    ) -> Result<Handouts<'a>> {
        let mut printer = None;
        if style.formats.contains(&Format::Pdf) {
            let mut characters = record.special_characters();
            let heading = [&style.title, &style.class, &style.due];
            characters.extend(
                heading
                    .iter()
                    .flat_map(|it| it.chars())
                    .filter(|c| !c.is_ascii()),
            );
            printer = Some(Printer::new(&record.templates, &characters, fonts, host)?);
        }
        Ok(Handouts {
            record,
            style,
            pages: Pages::new(&record.templates)?,
            printer,
            host,
        })
    }

    pub fn view(&self, format: Format) -> View<'a> {
        View::new(self.record, self.style, format)
    }

    pub fn fonts_used(&self) -> &str {
        self.printer.as_ref().map_or("", Printer::fonts_used)
    }

    fn printer_for(&self, view: &View) -> Option<&Printer> {
        self.printer.as_ref().filter(|_| view.format == Format::Pdf)
    }

    /// One page from the template with this stem, in the view's format.
    fn render(&self, view: &View, stem: &str, page: &impl serde::Serialize) -> Result<Vec<u8>> {
        match self.printer_for(view) {
            Some(printer) => printer.typeset(&format!("{stem}.typ"), page)?.export(),
            None => self.pages.fill(&format!("{stem}.{}", view.format), page),
        }
    }

    pub fn sheet(&self, view: &View, sheet: &Sheet) -> Result<Vec<u8>> {
        match view.format {
            Format::Pdf => Ok(self.typeset(view, sheet)?.form(sheet, &view.phrases)?.bytes),
            _ => self.render(view, "sheet", &view.handout(sheet)),
        }
    }

    /// One web page for everybody, which gives away nothing even if their own pages are for practice.
    fn class_page(&self, sheets: &[&Sheet]) -> Result<Vec<u8>> {
        let style = Style {
            practice: false,
            answers_at_back: false,
            ..self.style.clone()
        };
        let view = View::new(self.record, &style, Format::Html);
        self.render(
            &view,
            "class",
            &view.class_page(sheets, |it| self.sheet(&view, it))?,
        )
    }

    /// The view must be for a PDF.
    pub fn typeset(&self, view: &View, sheet: &Sheet) -> Result<Typeset> {
        let printer = self.printer_for(view).expect("the view is for a PDF");
        let typeset = printer.typeset("sheet.typ", &view.handout(sheet))?;
        if view.style.scan {
            return typeset.made_scannable(sheet);
        }
        Ok(typeset)
    }

    pub fn forms(&self, view: &View, sheets: &[&Sheet]) -> Result<Vec<Form>> {
        let form = |sheet: &&Sheet| self.typeset(view, sheet)?.form(sheet, &view.phrases);
        let sheets = sheets.par_iter().inspect(|_| self.host.step());
        sheets.map(form).collect()
    }

    pub fn key(&self, view: &View, sheets: &[&Sheet]) -> Result<Vec<u8>> {
        let worked = &view.worked(sheets);
        let Some(printer) = self.printer_for(view) else {
            return self.render(view, "key", &view.key(sheets, worked));
        };
        let front = || printer.typeset("key.typ", &view.key(sheets, &[]));
        let solve = |sheet: &&Sheet| printer.typeset("solutions.typ", &view.solutions(sheet));
        let solutions = || worked.par_iter().map(solve).collect::<Result<Vec<_>>>();
        let (front, solutions) = rayon::join(front, solutions);
        let mut parts = vec![front?];
        parts.extend(solutions?);
        Typeset::bind(&parts, false).export()
    }

    /// One of the files that the whole class shares, by its name in the set's folder.
    pub fn shared(&self, name: &str, view: &View) -> Result<Vec<u8>> {
        match name {
            LESSON => self.render(view, "lesson", &view.slides()),
            SLIDES => self.render(view, "slides", &view.slides()),
            TILES => self.render(view, "tiles", &view.page(())),
            _ => self.class_page(&self.record.current_sheets()),
        }
    }

    pub fn report_omissions(&self, sheets: &[&Sheet]) {
        self.pages.misfits.report(self.host);
        let Some(printer) = &self.printer else { return };
        for sheet in sheets {
            printer.check_name(&sheet.student.name);
        }
        printer.report_omissions(self.host);
    }

    /// Makes every kind of page for these sheets, from the handout to the report, and keeps none.
    /// The record freezes a lesson's templates, so a broken one must be caught before it is saved.
    /// Returns what no font could print.
    pub fn rehearse(&self, sheets: &[&Sheet]) -> Result<Vec<Diagnostic>> {
        for &format in &self.style.formats {
            let view = self.view(format);
            for sheet in sheets {
                self.sheet(&view, sheet)?;
            }
            self.key(&view, sheets)?;
            for name in [LESSON, SLIDES] {
                if name.ends_with(&format.to_string()) {
                    self.shared(name, &view)?;
                }
            }
        }
        let ledger = Ledger::sample(sheets[0]);
        let marks = Marks::of(self.record, ledger.now(), &Judge::new(self.record)?);
        let html = self.view(Format::Html);
        self.render(&html, "report", &html.report(&marks, Some("")))?;
        for script in marks.graded() {
            self.render(&html, "feedback", &html.feedback(script, &Writing::new()))?;
            if self.printer.is_some() {
                let pdf = self.view(Format::Pdf);
                self.render(&pdf, "feedback", &pdf.feedback(script, &Writing::new()))?;
                self.render(&pdf, "slips", &pdf.slips(&[script]))?;
            }
        }
        self.pages.misfits.check()?;
        self.printer.iter().try_for_each(|it| it.misfits.check())?;
        Ok(self.printer.iter().flat_map(Printer::omissions).collect())
    }
}
