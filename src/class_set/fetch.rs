//! One file for the teacher to take away, which is up to date however the folder was left.

use super::folder::{LARGEST_FILE, LESSON_NAME, key_name, numbered, sheet_name, stack_name};
use super::marking::{self, HandBack};
use super::printing::{self, Reprint};
use super::worker::Job;
use super::workshop::Workshop;
use super::{Parcel, Warning};
use crate::base::{Diagnostic, Result, disk};
use crate::export::{answers, gradebook, zipped};
use crate::mark::{Judge, Marks};
use crate::record::Format;
use crate::render::{Pages, View};
use serde::{Deserialize, Serialize};
use std::path::Path;

#[derive(Serialize, Deserialize)]
pub enum Fetch {
    ToHandOut(ToHandOut),
    Reprint(Reprint),
    AnswerTable,
    FromMarks(FromMarks),
    Parcel(Parcel),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum ToHandOut {
    Stack,
    Key,
    Lesson,
    StudentFiles,
}

#[derive(Serialize, Deserialize)]
pub enum FromMarks {
    Gradebook,
    GradebookAsCsv,
    Slips,
    PrintedFeedback,
    FeedbackPages,
    /// With the page's name.
    FeedbackPage(String),
    Report,
}

#[derive(Serialize, Deserialize)]
pub struct Fetched {
    pub name: String,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

/// Each with its name.
type Files = Vec<(String, Vec<u8>)>;

impl Job for Fetch {
    const NAME: &'static str = "fetch";
    type Output = Fetched;

    fn run(self, workshop: &Workshop) -> Result<Fetched> {
        let (stem, mut files) = match self {
            Fetch::ToHandOut(wanted) => (wanted.stem(), wanted.files(workshop)?),
            Fetch::Reprint(request) => ("reprint", reprint(&request, workshop)?),
            Fetch::AnswerTable => ("answers", answer_table(workshop)?),
            Fetch::Parcel(wanted) => return parcel(wanted, workshop),
            Fetch::FromMarks(wanted) => (wanted.stem(), wanted.files(workshop)?),
        };
        if files.len() == 1 {
            let (name, bytes) = files.remove(0);
            return Ok(Fetched { name, bytes });
        }
        if files.is_empty() {
            return Err(Diagnostic::new("there is no marked work for that yet"));
        }
        Ok(Fetched {
            name: format!("{stem}.zip"),
            bytes: zipped(&files)?,
        })
    }
}

fn read(path: &Path) -> Result<(String, Vec<u8>)> {
    Ok((disk::name_of(path), disk::read(path, LARGEST_FILE)?))
}

fn reprint(request: &Reprint, workshop: &Workshop) -> Result<Files> {
    let _lock = workshop.lock_set()?;
    let files = request.print(workshop)?.files;
    let sheets = files
        .iter()
        .filter(|file| !Path::new(file).ends_with(LESSON_NAME));
    sheets.map(|file| read(Path::new(file))).collect()
}

fn parcel(wanted: Parcel, workshop: &Workshop) -> Result<Fetched> {
    let record = workshop.record()?;
    let ledger = marking::latest_ledger(&record, workshop)?;
    let judge = Judge::new(&record)?;
    let package = wanted.pack(&Marks::of(&record, ledger.now(), &judge), &judge, workshop)?;
    for note in package.notes {
        workshop.warn(Warning::Export(note));
    }
    Ok(Fetched {
        name: wanted.name().to_owned(),
        bytes: package.bytes,
    })
}

fn answer_table(workshop: &Workshop) -> Result<Files> {
    let record = workshop.record()?;
    let table = answers::empty(&record, &record.current_sheets());
    Ok(vec![("answers.xlsx".to_owned(), table.xlsx()?)])
}

impl ToHandOut {
    fn stem(self) -> &'static str {
        match self {
            ToHandOut::Stack => "print",
            ToHandOut::Key => "key",
            ToHandOut::Lesson => "lesson",
            ToHandOut::StudentFiles => "students",
        }
    }

    fn files(self, workshop: &Workshop) -> Result<Files> {
        let _lock = workshop.lock_set()?;
        // This finishes whatever an earlier job left undone.
        let volumes = 0..Reprint::default().print(workshop)?.files.len();
        let names: Vec<String> = match self {
            ToHandOut::Stack => volumes.map(stack_name).collect(),
            ToHandOut::Key => volumes.map(|it| key_name(it, Format::Pdf)).collect(),
            ToHandOut::Lesson => vec![LESSON_NAME.to_owned()],
            ToHandOut::StudentFiles => {
                let record = workshop.record()?;
                let sheets = record.current_sheets();
                let pairs = itertools::iproduct!(sheets, &record.style.formats);
                pairs
                    .map(|(sheet, &format)| sheet_name(sheet, format))
                    .collect()
            }
        };
        let root = workshop.folder.root();
        names.iter().map(|name| read(&root.join(name))).collect()
    }
}

impl FromMarks {
    fn stem(&self) -> &'static str {
        match self {
            FromMarks::Gradebook | FromMarks::GradebookAsCsv => "gradebook",
            FromMarks::Slips => "slips",
            FromMarks::Report => "report",
            _ => "feedback",
        }
    }

    fn files(&self, workshop: &Workshop) -> Result<Files> {
        let mut record = workshop.record()?;
        let fonts = printing::fonts(&mut record, &[], workshop)?;
        let ledger = marking::latest_ledger(&record, workshop)?;
        let marks = Marks::of(&record, ledger.now(), &Judge::new(&record)?);
        let only = |extension, bytes| Ok(vec![(numbered(self.stem(), 0, extension), bytes)]);
        match self {
            FromMarks::Gradebook => only("xlsx", gradebook::table(&marks).xlsx()?),
            FromMarks::GradebookAsCsv => only("csv", gradebook::table(&marks).csv()?),
            FromMarks::Report => {
                let view = View::new(&record, &record.style, Format::Html);
                let pages = Pages::new(&record.templates)?;
                only(
                    "html",
                    pages.fill("report.html", &view.report(&marks, None))?,
                )
            }
            FromMarks::FeedbackPages => feedback_pages(&marks, None, workshop),
            FromMarks::FeedbackPage(name) => feedback_pages(&marks, Some(name), workshop),
            FromMarks::Slips | FromMarks::PrintedFeedback => {
                self.pdfs(&HandBack::new(&marks, &fonts.files, workshop)?)
            }
        }
    }

    fn pdfs(&self, hand_back: &HandBack) -> Result<Files> {
        let mut files = Files::new();
        let keep = |volume, pdf| {
            files.push((numbered(self.stem(), volume, "pdf"), pdf));
            Ok(())
        };
        if matches!(self, FromMarks::Slips) {
            hand_back.slips(keep)?;
        } else {
            hand_back.feedback(keep)?;
        }
        hand_back.report_omissions();
        Ok(files)
    }
}

fn feedback_pages(marks: &Marks, only: Option<&String>, workshop: &Workshop) -> Result<Files> {
    let record = marks.record;
    let view = View::new(record, &record.style, Format::Html);
    let pages = Pages::new(&record.templates)?;
    let names = marks.page_names();
    let mut files = Files::new();
    for script in marks.graded() {
        let name = &names[&script.person];
        if only.is_none_or(|only| only == name) {
            let writing = workshop.folder.load_writing(script);
            let page = pages.fill("feedback.html", &view.feedback(script, &writing))?;
            files.push((name.clone(), page));
        }
    }
    Ok(files)
}
