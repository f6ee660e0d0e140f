//! Stands in for `pdf` in a build without that feature. None of its types can have a value.

use super::FontFile;
use super::misfits::Misfits;
use crate::base::embedded::Files;
use crate::base::phrases::Phrases;
use crate::base::{Diagnostic, Hint, Host, Result};
use crate::record::Sheet;
use crate::record::boxes::Plan;
use serde::Serialize;
use std::collections::BTreeSet;
use std::convert::Infallible;

pub static FONT_FILES: &[&[u8]] = &[];

pub fn png(_: &str, _: u32) -> Option<Vec<u8>> {
    None
}

pub struct Printer {
    pub misfits: Misfits,
    never: Infallible,
}

pub struct Typeset(Infallible);

pub struct Form {
    pub bytes: Vec<u8>,
    pub sides: usize,
    pub plans: Vec<Plan>,
    never: Infallible,
}

impl Printer {
    pub fn new(_: &Files, _: &BTreeSet<char>, _: &[FontFile], _: &Host) -> Result<Printer> {
        Err(Diagnostic::new("this build cannot make PDFs").hint(Hint::DoWithoutPdf))
    }

    pub fn typeset(&self, _: &str, _: &impl Serialize) -> Result<Typeset> {
        match self.never {}
    }

    pub fn fonts_used(&self) -> &str {
        match self.never {}
    }

    pub fn check_name(&self, _: &str) {
        match self.never {}
    }

    pub fn omissions(&self) -> Vec<Diagnostic> {
        match self.never {}
    }
}

impl Typeset {
    pub fn export(&self) -> Result<Vec<u8>> {
        match self.0 {}
    }

    pub fn form(self, _: &Sheet, _: &Phrases) -> Result<Form> {
        match self.0 {}
    }

    pub fn made_scannable(self, _: &Sheet) -> Result<Typeset> {
        match self.0 {}
    }

    pub fn pages(&self) -> usize {
        match self.0 {}
    }

    pub fn pictures(&self, _: usize) -> Vec<String> {
        match self.0 {}
    }

    pub fn bind(parts: &[Typeset], _: bool) -> Typeset {
        match parts[0].0 {}
    }
}

impl Form {
    pub fn stack(forms: &[Form], _: bool) -> Result<Vec<u8>> {
        match forms[0].never {}
    }
}
