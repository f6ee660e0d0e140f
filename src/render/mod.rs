//! From a record or marks to pages. There is no mathematics here.
//!
//! A `view` is the data that a page may show, with its Markdown turned into the page's own format
//! by `html`, `markdown` or `tree`. `pages` then fills a Tera template with it, and `pdf` a Typst one.

pub mod characters;
mod drawing;
mod html;
mod markdown;
mod misfits;
mod pages;
#[cfg_attr(not(feature = "pdf"), path = "no_pdf.rs")]
mod pdf;
pub mod plain;
mod portable;
mod svg;
mod tree;
mod view;

pub use html::fragment;
pub use pages::{Pages, url_piece};
pub use pdf::{FONT_FILES, Form, Printer, Typeset};
pub use portable::Portable;
pub use view::{Overview, Screens, View, Writing, choices, exercise_label};

impl Printer {
    pub fn report_omissions(&self, host: &crate::base::Host) {
        self.misfits.report(host);
        self.omissions().into_iter().for_each(|it| host.warn(it));
    }
}

/// A font of the teacher's.
#[derive(Clone)]
#[cfg_attr(not(feature = "pdf"), allow(dead_code))]
pub struct FontFile {
    pub path: std::path::PathBuf,
    pub bytes: Vec<u8>,
}
