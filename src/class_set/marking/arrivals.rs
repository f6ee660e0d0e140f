//! New files go into the ledger, and the teacher is told what they did.

use crate::base::{Diagnostic, Result, disk};
use crate::class_set::uploads::Lot;
use crate::class_set::workshop::Workshop;
use crate::class_set::{Stage, Warning, upload};
use crate::intake::moment::date_in;
use crate::intake::scan::{self, Scanner};
use crate::intake::{Calendar, Delivery, Owner, Register, Remark, Reply, Upload, Verdict};
use crate::mark::ledger::{Batch, Event};
use crate::mark::{Judge, Ledger, Marks, Script, fits_another_set};
use crate::record::Record;
use itertools::Itertools;
use jiff::ZonedDateTime;
use std::collections::HashSet;

const MOST_CORRECTIONS_LISTED: usize = 12;
const MOST_REMARKS: usize = 50;
/// Each gets a script and a page of feedback.
const MOST_GUESTS: usize = 10_000;

/// A file, folder or zip that was given, and its event if it had one.
pub struct Received {
    name: String,
    has_answers: bool,
    event: Option<usize>,
}

pub fn receive(
    mut lots: Vec<Lot>,
    record: &Record,
    judge: &Judge,
    now: &ZonedDateTime,
    ledger: &mut Ledger,
    workshop: &Workshop,
) -> Result<Vec<Received>> {
    let register = Register::of(record);
    let calendar = Calendar::new(now, date_in(&record.style.due));
    // All the scans are read as one, so that two papers with one code are noticed.
    let first_with_scans = lots
        .iter()
        .position(|lot| lot.files.iter().any(Upload::is_a_scan));
    let scans = lots
        .iter_mut()
        .flat_map(|lot| lot.files.extract_if(.., |it| it.is_a_scan()));
    let scans = scans.collect_vec();
    let mut received = Vec::new();
    for (index, Lot { name, files }) in lots.into_iter().enumerate() {
        let mut batch = Batch {
            name,
            files: Vec::new(),
        };
        for upload in files {
            batch
                .files
                .extend(read(&upload, &register, &calendar, judge, workshop)?);
        }
        let mut has_answers = batch.files.iter().any(|file| file.answered() > 0);
        if first_with_scans == Some(index) {
            let scan = read_scans(&scans, &register, workshop)?;
            has_answers |= scan.answered() > 0;
            if batch.files.is_empty() {
                batch.name.clone_from(&scan.name);
            }
            batch
                .files
                .extend(has_new_pages(&scan, ledger).then_some(scan));
        } else if batch.files.is_empty() {
            continue;
        }
        received.push(Received {
            name: batch.name.clone(),
            has_answers,
            event: ledger.receive(batch, now.timestamp()),
        });
    }
    Ok(received)
}

fn read(
    upload: &Upload,
    register: &Register,
    calendar: &Calendar,
    judge: &Judge,
    workshop: &Workshop,
) -> Result<Option<Delivery>> {
    let (mut delivery, remarks) = match Delivery::read(upload, register, calendar) {
        // One student's wrong file must not hold up the class.
        Err(fault) if upload.is_a_submission() => {
            workshop.warn(Warning::SubmissionUnread(fault.to_string()));
            return Ok(None);
        }
        read => read?,
    };
    report_remarks(remarks, &upload.shown, workshop);
    check_guests(&delivery, &upload.shown)?;
    for tab in &mut delivery.tabs {
        tab.fits_another_set = fits_another_set(tab, register, judge);
    }
    if delivery.tabs.iter().any(|tab| tab.fits_another_set) {
        workshop.warn(Warning::FitsBadly(upload.shown.clone()));
    }
    Ok(Some(delivery))
}

fn report_remarks(remarks: Vec<Remark>, file: &str, workshop: &Workshop) {
    let count = remarks.len().saturating_sub(MOST_REMARKS);
    for remark in remarks.into_iter().take(MOST_REMARKS) {
        workshop.warn(Warning::AnswerFile(remark));
    }
    if count > 0 {
        let file = file.to_owned();
        workshop.warn(Warning::MoreRemarks { file, count });
    }
}

fn check_guests(delivery: &Delivery, file: &str) -> Result<()> {
    let of_guests = delivery
        .rows()
        .filter(|row| matches!(row.owner, Owner::Guest(_)));
    if of_guests.unique_by(|row| &row.who).count() > MOST_GUESTS {
        let too_many = format!("names more than the limit of {MOST_GUESTS} students");
        return Err(Diagnostic::file(file, too_many).advice("check that it is the right file"));
    }
    Ok(())
}

fn read_scans(files: &[Upload], register: &Register, workshop: &Workshop) -> Result<Delivery> {
    let folder = &workshop.folder;
    if !folder.has_boxes() && !register.record.style.scan {
        let unfit = "is a PDF or a picture, but these sheets were not printed for scanning";
        return Err(Diagnostic::file(&files[0].shown, unfit)
            .advice("mark the papers by eye, and choose scanning when you make the next set"));
    }
    workshop.begin(Stage::ReadingScans, scan::count_pages(files)?);
    let scanner = Scanner {
        register,
        boxes: &folder.load_boxes()?,
        keep: &|name, jpeg| disk::write(&folder.scans().join(name), jpeg),
        step: &|| workshop.step(),
    };
    scanner.read(files)
}

fn has_new_pages(scan: &Delivery, ledger: &Ledger) -> bool {
    let files = ledger.now().in_force().flat_map(Event::files);
    let known: HashSet<_> = files
        .flat_map(Delivery::pages)
        .map(|page| (&page.id, page.side))
        .collect();
    scan.pages()
        .any(|page| !known.contains(&(&page.id, page.side)))
}

/// Says what the files did that the marks alone would not show.
pub fn report_on(received: &[Received], marks: &Marks, workshop: &Workshop) {
    let mut repeats = Vec::new();
    let mut corrections = Vec::new();
    let mut has_news = false;
    for Received {
        name,
        has_answers,
        event,
    } in received
    {
        let tally = event.and_then(|it| marks.tallies.get(&it));
        let tally = tally.cloned().unwrap_or_default();
        if tally.new + tally.corrected > 0 {
            has_news = true;
        } else if *has_answers {
            repeats.push(name.clone());
        } else {
            workshop.warn(Warning::NoAnswers(name.clone()));
        }
        corrections.extend(tally.corrections);
    }
    let unlisted = corrections.len().saturating_sub(MOST_CORRECTIONS_LISTED);
    for correction in corrections.into_iter().take(MOST_CORRECTIONS_LISTED) {
        workshop.warn(Warning::Corrected(correction));
    }
    if unlisted > 0 {
        workshop.warn(Warning::MoreCorrections(unlisted));
    }
    if !repeats.is_empty() {
        workshop.warn(Warning::NothingNew(repeats));
    }
    let with_work = marks.removed.iter().filter(|it| !it.hand_ins.is_empty());
    let with_work = with_work.map(Script::title).collect_vec();
    if has_news && !with_work.is_empty() {
        workshop.warn(Warning::WorkOfRemoved(with_work));
    }
    let present = marks.titles(is_absent_with_work);
    if has_news && !present.is_empty() {
        workshop.warn(Warning::NotAbsent(present));
    }
}

fn is_absent_with_work(script: &Script) -> bool {
    let absent = Reply::Verdict(Verdict::Absent);
    let in_a_table = script
        .counted()
        .flat_map(|it| it.replies())
        .any(|(_, it)| *it == absent);
    let typed = script
        .parts
        .iter()
        .any(|it| it.overrides.verdict() == Some(Verdict::Absent));
    (in_a_table || typed) && script.status().is_handed_in()
}

/// The review table is read on every run, so a teacher may well think that their answer table is too.
pub fn notice_changed_tables(marks: &Marks, now: &ZonedDateTime, workshop: &Workshop) {
    let files = marks.ledger.in_force().flat_map(Event::files).collect_vec();
    for path in workshop.folder.answer_tables() {
        let place = format!("teacher/{}", disk::name_of(&path));
        let Some(last) = files.iter().rfind(|it| it.path.as_ref() == Some(&place)) else {
            continue;
        };
        let Ok(mut file) = upload(&path) else {
            continue;
        };
        file.is_teachers_table = true;
        let read = Delivery::read(&file, &marks.register, &Calendar::new(now, None));
        if read.is_ok_and(|(read, _)| !replies_in(&read).eq(replies_in(last))) {
            workshop.warn(Warning::TableChanged(file.shown));
        }
    }
}

fn replies_in(delivery: &Delivery) -> impl Iterator<Item = &[Reply]> {
    delivery
        .rows()
        .filter(|row| !row.is_blank())
        .map(|row| &*row.replies)
}
