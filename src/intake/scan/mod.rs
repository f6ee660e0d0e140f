//! From scans and photographs to replies.
//!
//! A `file` yields pages. Their corner `codes` say whose they are, and give a first `placement`,
//! which each part's `patch` then makes exact. `cells` reads a patch, with the `network`'s help.

mod cells;
mod codes;
mod file;
mod network;
mod page;
mod patch;
mod placement;

use super::scanned::Fate;
use super::{AnswerRow, Delivery, Origin, Owner, Register, Tab, Upload, Who, surely_differ};
use crate::base::host::Stage;
use crate::base::words::counted;
use crate::base::{Diagnostic, Host, Result};
use crate::record::boxes::Boxes;
use file::ScanFile;
use itertools::Itertools;
use rayon::prelude::*;
use std::collections::HashMap;

const MOST_PAGES: usize = 2000;
/// Files and pages are shared out in about this many runs, which bounds the memory.
const AT_ONCE: usize = 4;

pub struct Scanner<'a> {
    pub register: &'a Register<'a>,
    pub boxes: &'a Boxes,
    /// Stores a picture under its name.
    pub keep: &'a (dyn Fn(&str, Vec<u8>) -> Result<()> + Sync),
    pub host: &'a Host<'a>,
}

/// Checks every limit, without decoding a picture.
fn count_pages(files: &[Upload], host: &Host) -> Result<usize> {
    let mut pages = 0;
    for upload in files {
        pages += ScanFile::open(upload, host.store)?.pages;
        if pages > MOST_PAGES {
            let too_many = format!("takes the scan past the limit of {MOST_PAGES} pages");
            return Err(Diagnostic::file(&upload.shown, too_many).advice("give it in smaller lots"));
        }
    }
    Ok(pages)
}

impl Scanner<'_> {
    /// All the files make one delivery, with a row for each page.
    pub fn read(&self, files: &[Upload]) -> Result<Delivery> {
        self.host
            .begin(Stage::ReadingScans, count_pages(files, self.host)?);
        let labels = self.register.record.labels().map(str::to_owned);
        let parts = labels.sorted().collect_vec();
        let read = files.par_iter().with_min_len(files.len() / AT_ONCE);
        let read = read.map(|it| self.read_file(it, &parts));
        let mut rows = read.collect::<Result<Vec<_>>>()?.concat();
        mark_rivals(&mut rows);
        for row in &mut rows {
            self.attribute(row);
        }
        let name = match files {
            [only] => only.name.clone(),
            _ => format!(
                "{} and {}",
                files[0].name,
                counted(files.len() - 1, "more file")
            ),
        };
        let tab = Tab {
            parts,
            rows,
            ..Tab::default()
        };
        Ok(Delivery::new(&name, None, vec![tab]))
    }

    fn read_file(&self, upload: &Upload, labels: &[String]) -> Result<Vec<AnswerRow>> {
        let file = ScanFile::open(upload, self.host.store)?;
        let row = |index| {
            let (page, mut replies) = self.read_page(&file, index)?;
            self.host.step();
            let replies = labels
                .iter()
                .map(|it| replies.remove(it).unwrap_or_default());
            Ok(AnswerRow {
                replies: replies.collect(),
                origin: Origin::Paper(Box::new(page)),
                ..AnswerRow::default()
            })
        };
        let pages = (0..file.pages).into_par_iter();
        pages.with_min_len(file.pages / AT_ONCE).map(row).collect()
    }

    /// Says whose a row is, as far as its page shows.
    fn attribute(&self, row: &mut AnswerRow) {
        if let Some(page) = row.page()
            && let (Fate::Read | Fate::Askew, Some(code)) = (page.fate, &page.sheet)
        {
            row.who = Who::new(code, "");
            row.owner = Owner::of(&row.who, self.register);
        }
    }
}

/// A sheet may have been photocopied for a classmate, and two students' papers must not be blended.
fn mark_rivals(rows: &mut [AnswerRow]) {
    let mut by_side = HashMap::<_, Vec<&mut AnswerRow>>::new();
    for row in rows {
        if let Some(page) = row.page()
            && page.fate == Fate::Read
        {
            let side = (page.sheet.clone(), page.side);
            by_side.entry(side).or_default().push(row);
        }
    }
    let differ = |one: &AnswerRow, other: &AnswerRow| {
        let mut boxes = one.replies.iter().zip(&other.replies);
        boxes.any(|(one, other)| surely_differ(one, other))
    };
    for copies in by_side.into_values() {
        let mut pairs = copies.iter().array_combinations();
        if !pairs.any(|[one, other]| differ(one, other)) {
            continue;
        }
        for row in copies {
            if let Origin::Paper(page) = &mut row.origin {
                page.fate = Fate::Rivalled;
            }
        }
    }
}
