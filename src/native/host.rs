//! Gives the engine this computer's disk, clock, chance and fonts.

use super::disk::Disk;
use super::fonts;
use crate::base::{Diagnostic, Host, Result};

impl Disk {
    pub fn host(&self) -> Host<'_> {
        Host {
            store: self,
            clock: jiff::ZonedDateTime::now,
            random_bits,
            installed_fonts: fonts::offer_each,
            progress: self.progress,
            warnings: Default::default(),
        }
    }
}

pub fn random_bits() -> Result<u64> {
    getrandom::u64()
        .map_err(|error| Diagnostic::new(format!("the system has no random numbers: {error}")))
}
