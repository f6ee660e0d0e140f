//! Proves a lesson by making class sets of it in memory, and marking and printing them.

mod advice;

use super::printing::Handouts;
use crate::base::{Host, Result};
use crate::lesson::{Course, Dealer};
use crate::mark::proof::Proof;
use crate::record::{Format, Level, Record, Student, code};
use strum::IntoEnumIterator;

/// Typesetting is slow, so only this many sheets of each level are rendered.
const RENDERED: usize = 2;

pub enum Finding {
    Renders,
    /// With how many variants turned up at each level.
    Sound {
        exercise: String,
        variants: Vec<(Level, usize)>,
    },
    Fault(String),
    Advice(String),
}

/// Renders the sheet of reference numbers, and returns its record. That is enough for a booklet
/// whose exercises are proved with their own lessons.
pub fn render(course: &Course, seed: u64, host: &Host) -> Result<Record> {
    let mut reference = course.start_record(seed, Level::Standard, true)?;
    try_out(course, &mut reference, 1, host)?;
    Ok(reference)
}

/// With this many `draws` at each level.
pub fn prove(course: &Course, draws: usize, seed: u64, host: &Host) -> Result<Vec<Finding>> {
    course.report_warnings(host);
    let mut proof = Proof::default();
    let reference = render(course, seed, host)?;
    proof.examine(&reference)?;

    let mut counts = Vec::new();
    let mut records = Vec::new();
    for level in Level::iter() {
        let mut record = course.start_record(seed, level, false)?;
        counts.push((level, try_out(course, &mut record, draws, host)?));
        proof.examine(&record)?;
        records.push(record);
    }

    let mut findings = Vec::new();
    for (index, exercise) in course.exercises().iter().enumerate() {
        let faults = proof.faults(reference.sheets[0].parts_of(index));
        if faults.is_empty() {
            let variants = counts.iter().map(|(level, it)| (*level, it[index]));
            findings.push(Finding::Sound {
                exercise: exercise.name.clone(),
                variants: variants.collect(),
            });
        }
        for fault in faults {
            findings.push(Finding::Fault(format!("{}, {fault}", exercise.text.file)));
        }
    }
    let guessable = advice::guessable(course, &records);
    let english = advice::left_in_english(course, &records);
    findings.extend(guessable.into_iter().chain(english).map(Finding::Advice));
    Ok(findings)
}

/// Deals a class and renders some of it. Returns how many variants of each exercise turned up.
fn try_out(course: &Course, record: &mut Record, copies: usize, host: &Host) -> Result<Vec<usize>> {
    let mut dealer = Dealer::new(course, record);
    for code in code::issue(record, &vec![Student::default(); copies]) {
        let sheet = dealer.deal(code, Student::default(), &[])?;
        record.sheets.push(sheet);
    }
    record.style.formats = Format::iter().filter(|it| it.is_available()).collect();
    let rendered: Vec<_> = record.sheets.iter().take(RENDERED).collect();
    let mut omissions = Handouts::new(record, &record.style, &[], host)?.rehearse(&rendered)?;
    let variants = dealer.variants(&record.sheets);
    omissions.pop().map_or(Ok(variants), Err)
}
