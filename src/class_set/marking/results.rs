//! The files that show the marks.

use super::HandBack;
use super::edits::{self, TablesRead};
use crate::base::{Result, disk};
use crate::class_set::folder::Folder;
use crate::class_set::workshop::Workshop;
use crate::export::{gradebook, review};
use crate::mark::{Marks, Script};
use crate::record::Format;
use crate::render::{FontFile, Pages, View};
use rayon::prelude::*;
use std::collections::HashSet;

/// `fonts` is `None` if there is to be no PDF. Returns how many sides the slips take.
pub fn write(
    marks: &Marks,
    read: &TablesRead,
    fonts: Option<&[FontFile]>,
    workshop: &Workshop,
) -> Result<usize> {
    let folder = &workshop.folder;
    // One file that is open in Excel must not hold up the others.
    let (tables, pages) = rayon::join(
        || write_tables(marks, read, workshop),
        || write_pages(marks, folder),
    );
    let printed = match fonts {
        Some(fonts) => write_pdfs(marks, fonts, workshop),
        None => Ok(0),
    };
    tables.and(pages).and(printed)
}

fn write_tables(marks: &Marks, read: &TablesRead, workshop: &Workshop) -> Result<()> {
    let review = review::table(marks);
    let gradebook = gradebook::table(marks);
    let (review_xlsx, gradebook_xlsx) = rayon::join(|| review.xlsx(), || gradebook.xlsx());
    let written = [
        read.write_review_table("csv", review::on_single_lines(review).csv()?, workshop),
        read.write_review_table("xlsx", review_xlsx?, workshop),
        edits::write_gradebook("csv", gradebook.csv()?, workshop),
        edits::write_gradebook("xlsx", gradebook_xlsx?, workshop),
    ];
    written.into_iter().collect()
}

fn write_pages(marks: &Marks, folder: &Folder) -> Result<()> {
    let record = marks.record;
    let names = marks.page_names();
    let scripts: Vec<&Script> = marks.graded().collect();
    let current = scripts.iter().map(|script| &names[&script.person]);
    clear_outdated(marks, &current.collect(), folder)?;

    let pages = Pages::new(&record.templates)?;
    let view = View::new(record, &record.style, Format::Html);
    let report = pages.fill("report.html", &view.report(marks, Some(&folder.name())));
    let reported = report.and_then(|report| disk::write(&folder.report(), report));
    if !marks.pages().is_empty() {
        let pictures = pages.fill("pictures.html", &view.pictures_to_review(marks))?;
        disk::write(&folder.page_of_pictures(), pictures)?;
    } else {
        disk::remove(&folder.page_of_pictures())?;
    }
    let write_feedback = |script: &&Script| {
        let writing = folder.load_writing(script);
        let page = pages.fill("feedback.html", &view.feedback(script, &writing))?;
        disk::write(&folder.feedback().join(&names[&script.person]), page)
    };
    reported.and(scripts.par_iter().try_for_each(write_feedback))
}

/// Feedback from an earlier run must not outlive the marks that it shows.
fn clear_outdated(marks: &Marks, current: &HashSet<&String>, folder: &Folder) -> Result<()> {
    disk::make_folder(&folder.feedback())?;
    let is_a_students = |name: &str| {
        let stem = name.strip_suffix(".html").unwrap_or_default();
        let code = stem.get(stem.len().saturating_sub("K7M-P3X".len())..);
        code.is_some_and(|code| marks.register.sheet_with(code).is_some())
    };
    for path in disk::list(&folder.feedback())? {
        let name = disk::name_of(&path);
        if is_a_students(&name) && !current.contains(&name) {
            disk::remove(&path)?;
        }
    }
    let mut printed = Vec::new();
    for path_of in [Folder::printed_feedback, Folder::slips] {
        let volumes = (0..).map(|volume| path_of(folder, volume));
        printed.extend(volumes.take_while(|path| disk::exists(path)));
    }
    // Last to first, so that a kill leaves no gap for the next run to stop at.
    for path in printed.iter().rev() {
        disk::remove(path)?;
    }
    Ok(())
}

fn write_pdfs(marks: &Marks, fonts: &[FontFile], workshop: &Workshop) -> Result<usize> {
    let folder = &workshop.folder;
    let hand_back = HandBack::new(marks, fonts, workshop)?;
    hand_back.feedback(|volume, pdf| disk::write(&folder.printed_feedback(volume), pdf))?;
    let sides = hand_back.slips(|volume, pdf| disk::write(&folder.slips(volume), pdf))?;
    hand_back.report_omissions();
    Ok(sides)
}
