//! Tagged PDF, from Typst templates.

mod fonts;
mod form;
mod raster;
mod scannable;
mod stack;
mod typeset;
mod world;

pub use fonts::FONT_FILES;
pub use form::Form;
pub use raster::png;
pub use typeset::Typeset;

use super::FontFile;
use super::misfits::Misfits;
use crate::base::embedded::Files;
use crate::base::watch::{Limits, Watch};
use crate::base::{Diagnostic, Hint, Host, Result, locked};
use crate::record::stored;
use fonts::Fonts;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use world::{TRIAL, Typesetter};

/// Cached work that none of this many documents has reused is forgotten.
const DOCUMENTS_PER_SWEEP: usize = 8;
/// The characters that a warning quotes of a text that could not be printed.
const LONGEST_QUOTE: usize = 40;

pub struct Printer {
    typesetter: Typesetter,
    pub misfits: Misfits,
    unprintable: BTreeSet<char>,
    /// What no font could print, in words.
    omissions: Mutex<BTreeSet<String>>,
    documents: AtomicUsize,
}

#[derive(Serialize)]
struct WithFonts<'a, T> {
    fonts: &'a [String],
    #[serde(flatten)]
    page: T,
}

impl Printer {
    /// `characters` are all those beyond ASCII that the pages may need.
    pub fn new(
        own: &Files,
        characters: &BTreeSet<char>,
        fonts: &[FontFile],
        host: &Host,
    ) -> Result<Printer> {
        let fonts = Fonts::covering(characters, fonts, host.installed_fonts)?;
        let mut printer = Printer {
            typesetter: Typesetter::new(own, fonts),
            misfits: Misfits::default(),
            unprintable: BTreeSet::new(),
            omissions: Mutex::default(),
            documents: AtomicUsize::new(0),
        };
        if !characters.is_empty() && !printer.can_print(characters.iter().collect()) {
            let is_unprintable = |c: &char| !printer.can_print(format!("a{c}"));
            let characters = characters.par_iter().copied();
            printer.unprintable = characters.filter(is_unprintable).collect();
        }
        Ok(printer)
    }

    /// PDF/UA forbids empty boxes, so a trial export settles the matter.
    fn can_print(&self, text: String) -> bool {
        let trial = self.compile(TRIAL, &json!({"text": text}));
        trial.and_then(|trial| trial.export()).is_ok()
    }

    pub fn typeset(&self, template: &str, page: &impl Serialize) -> Result<Typeset> {
        if self.unprintable.is_empty() {
            return self.compile(template, page);
        }
        let mut page = json!(page);
        self.leave_out_unprintable("", &mut page);
        self.compile(template, &page)
    }

    fn compile(&self, template: &str, page: &impl Serialize) -> Result<Typeset> {
        let fonts = &self.typesetter.fonts.fallbacks;
        let data = stored::json(&WithFonts { fonts, page });
        // The built-in templates always finish, however slow the machine.
        let watch = || Watch::start(format!("templates/{template}").into(), None, Limits::TYPST);
        let has_own = !self.typesetter.own.is_empty();
        let _watch = has_own.then(watch);
        let typeset = match self.typesetter.compile(template, &data, has_own) {
            Err(fault) if has_own => {
                self.misfits.note(fault);
                self.typesetter.compile(template, &data, false)
            }
            typeset => typeset,
        };
        // The cache would otherwise grow with the class.
        let done = self.documents.fetch_add(1, Ordering::Relaxed);
        if done.is_multiple_of(DOCUMENTS_PER_SWEEP) {
            typst::comemo::evict(1);
        }
        typeset
    }

    fn leave_out_unprintable(&self, key: &str, value: &mut Value) {
        let is_unprintable = |character: char| self.unprintable.contains(&character);
        match value {
            Value::Array(items) => {
                for item in items {
                    self.leave_out_unprintable(key, item);
                }
            }
            Value::Object(fields) => {
                for (key, field) in fields {
                    self.leave_out_unprintable(key, field);
                }
            }
            // Half a name would be worse than a blank line to write it on.
            Value::String(name) if key == "name" && name.contains(is_unprintable) => {
                let name = std::mem::take(name);
                locked(&self.omissions).insert(format!(
                    "no font has the letters of {name}, so the name's line is blank in the PDFs"
                ));
            }
            Value::String(text) if text.contains(is_unprintable) => {
                locked(&self.omissions).insert(format!("no font has some characters of \"{text:.LONGEST_QUOTE$}\", so the PDFs show ? for them"));
                *text = text.replace(is_unprintable, "?");
            }
            _ => {}
        }
    }

    /// For a name on a page that need not be printed again, but is no less blank for that.
    pub fn check_name(&self, name: &str) {
        self.leave_out_unprintable("name", &mut name.into());
    }

    /// Differs whenever the fonts beyond the built-in ones do.
    pub fn fonts_used(&self) -> &str {
        &self.typesetter.fonts.signature
    }

    /// What no font could print, so far.
    pub fn omissions(&self) -> Vec<Diagnostic> {
        let with_cure = |omission| Diagnostic::new(omission).hint(Hint::InstallAFont);
        locked(&self.omissions).iter().map(with_cure).collect()
    }
}
