//! Laid-out pages, which can be bound together and exported.

use crate::base::{Diagnostic, Result};
use crate::record::boxes::Plan;
use typst::introspection::Tag;
use typst::layout::{Frame, FrameItem};
use typst::model::Document;
use typst_layout::{Page, PagedDocument};
use typst_pdf::{PdfOptions, PdfStandard, PdfStandards};

pub struct Typeset {
    pub(super) document: PagedDocument,
    /// One for each page, if it is to be scanned.
    pub(super) plans: Vec<Plan>,
}

impl Typeset {
    pub(super) fn new(document: PagedDocument) -> Typeset {
        let plans = Vec::new();
        Typeset { document, plans }
    }

    pub fn export(&self) -> Result<Vec<u8>> {
        let standards = PdfStandards::new(&[PdfStandard::Ua_1]);
        let options = PdfOptions {
            standards: standards.map_err(|fault| Diagnostic::new(fault.message()))?,
            ..PdfOptions::default()
        };
        typst_pdf::pdf(&self.document, &options).map_err(|faults| {
            let message = format!("cannot make an accessible PDF: {}", faults[0].message);
            Diagnostic::new(message).advice("check the lesson's text and templates")
        })
    }

    pub fn pages(&self) -> usize {
        self.document.pages().len()
    }

    /// The first few pages, as SVG.
    pub fn pictures(&self, most: usize) -> Vec<String> {
        let pages = self.document.pages().iter().take(most);
        let draw = |page| typst_svg::svg(page, &Default::default());
        pages.map(draw).collect()
    }

    /// Puts documents end to end. Laying each student out alone lets Typst reuse what their
    /// pages share. With `duplex`, each starts on a new leaf.
    pub fn bind(parts: &[Typeset], duplex: bool) -> Typeset {
        let mut pages: Vec<Page> = Vec::new();
        for (copy, part) in parts.iter().enumerate() {
            if duplex && pages.len() % 2 == 1 {
                let mut blank = pages[pages.len() - 1].clone();
                blank.frame = Frame::hard(blank.frame.size());
                pages.push(blank);
            }
            for page in part.document.pages() {
                let mut page = page.clone();
                relocate(&mut page.frame, copy);
                pages.push(page);
            }
        }
        let info = parts[0].document.info().clone();
        Typeset::new(PagedDocument::new(pages.into(), info))
    }
}

/// The tags of a PDF are built from locations, which must be unique, but every copy has the same.
fn relocate(frame: &mut Frame, copy: usize) {
    // A frame offers no other way to change its items.
    frame.retain(|item| {
        match item {
            FrameItem::Tag(Tag::Start(element, _)) => {
                if let Some(location) = element.location() {
                    element.set_location(location.variant(copy));
                }
            }
            FrameItem::Tag(Tag::End(location, ..)) => *location = location.variant(copy),
            FrameItem::Group(group) => {
                relocate(&mut group.frame, copy);
                if let Some(parent) = &mut group.parent {
                    parent.location = parent.location.variant(copy);
                }
            }
            _ => {}
        }
        true
    });
}
