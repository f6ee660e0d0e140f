//! What every reader of answers has to hand.

use super::{Calendar, Register, Upload};
use crate::base::{Diagnostic, Result};

const MOST_SUBMISSIONS: usize = 400_000;

/// Reads one file of answers, whatever its kind.
pub(super) struct Reader<'a> {
    pub upload: &'a Upload,
    /// Whether the file's folder says whose it is, so that no column need.
    pub has_sender: bool,
    pub register: &'a Register<'a>,
    pub calendar: &'a Calendar,
    pub remarks: &'a mut Vec<String>,
}

pub(super) fn check_count(submissions: usize, file: &str) -> Result<()> {
    if submissions > MOST_SUBMISSIONS {
        let too_many = format!("has more than the limit of {MOST_SUBMISSIONS} submissions");
        return Err(Diagnostic::file(file, too_many).advice("split it"));
    }
    Ok(())
}
