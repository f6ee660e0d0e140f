//! A set keeps its lesson's own templates, and a later release may no longer fit them. Its pages
//! then print in the built-in look.

use crate::base::{Diagnostic, Host, Result};
use std::sync::OnceLock;

/// The first fault in a teacher's template, if there has been one.
#[derive(Default)]
pub struct Misfits(OnceLock<Diagnostic>);

impl Misfits {
    pub fn note(&self, fault: Diagnostic) {
        self.0.set(fault).ok();
    }

    /// For a set that is not made yet, whose lesson can still be mended.
    pub fn check(&self) -> Result<()> {
        self.0.get().cloned().map_or(Ok(()), Err)
    }

    pub fn report(&self, host: &Host) {
        if let Some(fault) = self.0.get() {
            host.warn(format!(
                "a template of the lesson's no longer fits, so the built-in look is used: {fault}. \
                 For new sets, take a fresh copy of that template, and repeat your changes in it"
            ));
        }
    }
}
