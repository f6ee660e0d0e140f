//! The files that carry a set to Moodle or Canvas.

use super::folder::{LARGEST_FILE, sheet_name};
use super::marking;
use super::worker::Job;
use super::workshop::Workshop;
use crate::base::{Result, disk};
use crate::export::lms::assignment::{self, StudentFile};
use crate::export::lms::{ExportNote, Package, Platform, canvas, grades, moodle};
use crate::intake::participant_number;
use crate::mark::{Judge, Marks};
use crate::record::{Format, Record};
use crate::render::{Pages, View};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Export(pub Platform);

#[derive(Serialize, Deserialize)]
pub struct Exported {
    pub folder: String,
    pub files: Vec<Parcel>,
    pub notes: Vec<ExportNote>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Parcel {
    MoodleQuiz,
    MoodleGrades,
    /// These three are for an assignment.
    MoodleSheets,
    MoodleWorksheet,
    MoodleFeedback,
    CanvasQuiz,
    CanvasGrades,
}

impl Job for Export {
    const NAME: &'static str = "export";
    type Output = Exported;

    fn run(self, workshop: &Workshop) -> Result<Exported> {
        let Export(platform) = self;
        let _lock = workshop.lock_set()?;
        let record = workshop.record()?;
        let mut ledger = marking::load_ledger(&record, workshop)?;
        marking::absorb_review_table(&record, &mut ledger, workshop)?;
        let judge = Judge::new(&record)?;
        let marks = Marks::of(&record, ledger.now(), &judge);
        let folder = workshop.folder.export(platform);
        let mut exported = Exported {
            folder: folder.display().to_string(),
            files: Vec::new(),
            notes: Vec::new(),
        };
        for &parcel in Parcel::all_for(platform) {
            let path = folder.join(parcel.name());
            // Grades from an earlier run must not outlive the marks.
            if !parcel.applies(&marks) {
                disk::remove(&path)?;
                continue;
            }
            let Package { bytes, notes } = parcel.pack(&marks, &judge, workshop)?;
            disk::write(&path, bytes)?;
            exported.files.push(parcel);
            exported.notes.extend(notes);
        }
        Ok(exported)
    }
}

impl Parcel {
    fn all_for(platform: Platform) -> &'static [Parcel] {
        match platform {
            Platform::Moodle => &[
                Parcel::MoodleQuiz,
                Parcel::MoodleGrades,
                Parcel::MoodleSheets,
                Parcel::MoodleWorksheet,
                Parcel::MoodleFeedback,
            ],
            Platform::Canvas => &[Parcel::CanvasQuiz, Parcel::CanvasGrades],
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Parcel::MoodleQuiz => "quiz.xml",
            Parcel::CanvasQuiz => "quiz.zip",
            Parcel::MoodleGrades | Parcel::CanvasGrades => "grades.csv",
            Parcel::MoodleSheets => "sheets.zip",
            Parcel::MoodleWorksheet => "worksheet.csv",
            Parcel::MoodleFeedback => "feedback.zip",
        }
    }

    fn applies(self, marks: &Marks) -> bool {
        let has_marks = marks.graded().next().is_some();
        let is_an_assignment = marks
            .scripts
            .iter()
            .any(|it| participant_number(&it.student).is_some());
        match self {
            Parcel::MoodleQuiz | Parcel::CanvasQuiz => true,
            Parcel::MoodleGrades | Parcel::CanvasGrades => has_marks,
            Parcel::MoodleSheets => is_an_assignment,
            Parcel::MoodleWorksheet | Parcel::MoodleFeedback => is_an_assignment && has_marks,
        }
    }

    pub(super) fn pack(self, marks: &Marks, judge: &Judge, workshop: &Workshop) -> Result<Package> {
        match self {
            Parcel::MoodleQuiz => moodle::quiz(marks.record, judge),
            Parcel::CanvasQuiz => canvas::quiz(marks.record),
            Parcel::MoodleGrades => grades::for_moodle(marks),
            Parcel::CanvasGrades => grades::for_canvas(marks),
            Parcel::MoodleWorksheet => grades::worksheet(marks),
            Parcel::MoodleSheets => assignment::package(sheets(marks.record, workshop)?),
            Parcel::MoodleFeedback => assignment::package(feedback(marks, workshop)?),
        }
    }
}

fn sheets<'a>(record: &'a Record, workshop: &Workshop) -> Result<Vec<StudentFile<'a>>> {
    let mut files = Vec::new();
    for (sheet, &format) in itertools::iproduct!(record.current_sheets(), &record.style.formats) {
        let path = workshop.folder.root().join(sheet_name(sheet, format));
        files.push(StudentFile {
            student: &sheet.student,
            name: format!("sheet.{}", format.extension()),
            bytes: disk::read(&path, LARGEST_FILE)
                .map_err(|it| it.advice("print the set again"))?,
        });
    }
    Ok(files)
}

fn feedback<'a>(marks: &'a Marks, workshop: &Workshop) -> Result<Vec<StudentFile<'a>>> {
    let record = marks.record;
    let view = View::new(record, &record.style, Format::Html);
    let pages = Pages::new(&record.templates)?;
    let mut files = Vec::new();
    for script in marks.graded() {
        let writing = workshop.folder.load_writing(script);
        files.push(StudentFile {
            student: &script.student,
            name: "feedback.html".to_owned(),
            bytes: pages.fill("feedback.html", &view.feedback(script, &writing))?,
        });
    }
    Ok(files)
}
