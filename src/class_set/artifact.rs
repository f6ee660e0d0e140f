//! Every file that a teacher can have of a set. The commands write them, and the app sends them.

use super::edited_tables::{GRADEBOOK, REVIEW};
use super::folder::{
    CLASS_PAGE, LESSON, SLIDES, TILES, key_name, numbered, sheet_name, stack_name,
};
use super::printing::load_fonts;
use super::set::ClassSet;
use crate::base::Result;
use crate::base::host::Stage;
use crate::export::lms::{Extras, Platform, assignment, canvas, grades, moodle};
use crate::export::{answers, gradebook, review};
use crate::intake::names::tidy;
use crate::intake::participant_number;
use crate::mark::{Marks, Script};
use crate::record::{Format, Record};
use crate::render::{FontFile, Pages, Printer, Typeset, View};
use itertools::{Itertools, iproduct};
use rayon::prelude::*;
use serde::Deserialize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

const SLIPS_IN_A_FILE: usize = 600;

/// The app's addresses use these names.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Artifact {
    /// `print.pdf`: every sheet, for the printer.
    Stack,
    Key,
    KeyPage,
    Lesson,
    Slides,
    Tiles,
    /// Each student's own file, as a PDF and as a web page.
    Forms,
    WebPages,
    ClassPage,
    Answers,
    Gradebook,
    GradebookCsv,
    Review,
    ReviewCsv,
    Report,
    /// Slides of the commonest mistakes.
    GoingOver,
    Pictures,
    FeedbackPages,
    Feedback,
    Slips,
    MoodleQuiz,
    MoodleGrades,
    /// These three are for an assignment.
    MoodleSheets,
    MoodleWorksheet,
    MoodleFeedback,
    CanvasQuiz,
    CanvasGrades,
}

/// Receives each file as soon as it is made, with its path in the set's folder.
pub type Keep<'k> = &'k (dyn Fn(&str, Vec<u8>) -> Result<()> + Sync);

pub struct Renderer<'a> {
    set: &'a ClassSet<'a>,
    marks: &'a Marks<'a>,
    pages: Pages,
    printer: OnceLock<Result<Printer>>,
    /// Beside those that the set has.
    pub fonts: &'a [FontFile],
    /// Whether pages may name commands and the set's other files, which the app's must not.
    pub is_for_the_folder: bool,
    pub extras: Extras,
    /// The sides of paper that the slips took.
    pub slip_sides: AtomicUsize,
}

impl Artifact {
    pub fn all_for(platform: Platform) -> &'static [Artifact] {
        match platform {
            Platform::Moodle => &[
                Artifact::MoodleQuiz,
                Artifact::MoodleGrades,
                Artifact::MoodleSheets,
                Artifact::MoodleWorksheet,
                Artifact::MoodleFeedback,
            ],
            Platform::Canvas => &[Artifact::CanvasQuiz, Artifact::CanvasGrades],
        }
    }

    /// In the set's folder. That of the first file if there may be several, or else of their folder.
    pub fn path(self) -> String {
        match self {
            Artifact::Stack => stack_name(0),
            Artifact::Key => key_name(0, Format::Pdf),
            Artifact::KeyPage => key_name(0, Format::Html),
            Artifact::Lesson => LESSON.into(),
            Artifact::Slides => SLIDES.into(),
            Artifact::Tiles => TILES.into(),
            Artifact::Forms => "students-pdf".into(),
            Artifact::WebPages => "students-html".into(),
            Artifact::ClassPage => CLASS_PAGE.into(),
            Artifact::Answers => "teacher/answers.xlsx".into(),
            Artifact::Gradebook => format!("{GRADEBOOK}.xlsx"),
            Artifact::GradebookCsv => format!("{GRADEBOOK}.csv"),
            Artifact::Review => format!("{REVIEW}.xlsx"),
            Artifact::ReviewCsv => format!("{REVIEW}.csv"),
            Artifact::Report => "marks/report.html".into(),
            Artifact::GoingOver => "marks/slides.html".into(),
            Artifact::Pictures => "marks/pictures.html".into(),
            Artifact::FeedbackPages => "marks/feedback".into(),
            Artifact::Feedback => "marks/feedback/feedback.pdf".into(),
            Artifact::Slips => "marks/slips.pdf".into(),
            Artifact::MoodleQuiz => "moodle/quiz.xml".into(),
            Artifact::MoodleGrades => "moodle/grades.csv".into(),
            Artifact::MoodleSheets => "moodle/sheets.zip".into(),
            Artifact::MoodleWorksheet => "moodle/worksheet.csv".into(),
            Artifact::MoodleFeedback => "moodle/feedback.zip".into(),
            Artifact::CanvasQuiz => "canvas/quiz.zip".into(),
            Artifact::CanvasGrades => "canvas/grades.csv".into(),
        }
    }

    /// The name of one of its files.
    pub fn volume(self, index: usize) -> String {
        let path = self.path();
        let (stem, extension) = path.rsplit_once('.').unwrap_or_default();
        numbered(stem, index, extension)
    }

    /// Its format, if it is printed with the sheets, and only read from the folder after that.
    pub fn printed_as(self) -> Option<Format> {
        use Artifact::{ClassPage, Forms, Key, KeyPage, Lesson, Slides, Stack, Tiles, WebPages};
        match self {
            Stack | Key | Lesson | Tiles | Forms => Some(Format::Pdf),
            KeyPage | WebPages | ClassPage | Slides => Some(Format::Html),
            _ => None,
        }
    }

    /// Whether there is anything to put in it.
    pub fn applies(self, marks: &Marks) -> bool {
        let has_marks = marks.graded().next().is_some();
        let mut students = marks.scripts.iter().map(|it| &it.student);
        let is_an_assignment = students.any(|it| participant_number(it).is_some());
        match self {
            Artifact::GoingOver => !marks.mistakes().is_empty(),
            Artifact::Pictures => !marks.pages().is_empty(),
            Artifact::MoodleGrades | Artifact::CanvasGrades => has_marks,
            Artifact::MoodleSheets => is_an_assignment,
            Artifact::MoodleWorksheet | Artifact::MoodleFeedback => is_an_assignment && has_marks,
            _ => true,
        }
    }
}

impl<'a> Renderer<'a> {
    pub fn new(set: &'a ClassSet<'a>, marks: &'a Marks<'a>) -> Result<Renderer<'a>> {
        let record = &set.record;
        Ok(Renderer {
            set,
            marks,
            pages: Pages::new(&record.templates)?,
            printer: OnceLock::new(),
            fonts: &[],
            is_for_the_folder: false,
            extras: Extras::default(),
            slip_sides: AtomicUsize::new(0),
        })
    }

    pub fn render(&self, artifact: Artifact, keep: Keep) -> Result<()> {
        self.make(artifact, keep)?;
        self.pages.misfits.report(self.set.folder.host);
        Ok(())
    }

    fn make(&self, artifact: Artifact, keep: Keep) -> Result<()> {
        let Renderer { marks, extras, .. } = *self;
        let html = &self.view(Format::Html);
        let ClassSet { record, folder, .. } = self.set;
        let copy = |name: String| keep(&name, folder.read(&name)?);
        let host = folder.host;
        let bytes = match artifact {
            Artifact::Stack | Artifact::Key | Artifact::KeyPage => {
                return (0..record.volumes()).try_for_each(|it| copy(artifact.volume(it)));
            }
            Artifact::Lesson | Artifact::Slides | Artifact::Tiles | Artifact::ClassPage => {
                return copy(artifact.path());
            }
            Artifact::Forms | Artifact::WebPages => {
                let mut files = iproduct!(record.current_sheets(), artifact.printed_as());
                return files.try_for_each(|(sheet, format)| copy(sheet_name(sheet, format)));
            }
            Artifact::FeedbackPages => return self.feedback_pages(html, keep),
            Artifact::Feedback => return self.feedback(keep),
            Artifact::Slips => return self.slips(keep),
            Artifact::Answers => answers::empty(record, &record.current_sheets()).xlsx()?,
            Artifact::Gradebook => gradebook::table(marks).xlsx()?,
            Artifact::GradebookCsv => gradebook::table(marks).csv()?,
            Artifact::Review => review::table(marks).xlsx()?,
            Artifact::ReviewCsv => review::on_single_lines(review::table(marks)).csv()?,
            Artifact::Report => {
                let name = self.is_for_the_folder.then(|| folder.name());
                let report = html.report(marks, name.as_deref());
                self.pages.fill("report.html", &report)?
            }
            Artifact::GoingOver => {
                let slides = html.going_over(marks, self.set.judge()?);
                self.pages.fill("slides.html", &slides)?
            }
            Artifact::Pictures => {
                let pictures = html.pictures_to_review(marks);
                self.pages.fill("pictures.html", &pictures)?
            }
            Artifact::MoodleQuiz => moodle::quiz(record, self.set.judge()?, extras, host)?,
            Artifact::MoodleGrades => grades::for_moodle(marks, extras, host)?,
            Artifact::MoodleSheets => self.sheets_for_moodle(record)?,
            Artifact::MoodleWorksheet => grades::worksheet(marks, extras, host)?,
            Artifact::MoodleFeedback => self.feedback_for_moodle(html)?,
            Artifact::CanvasQuiz => canvas::quiz(record, extras, host)?,
            Artifact::CanvasGrades => grades::for_canvas(marks, host)?,
        };
        keep(&artifact.path(), bytes)
    }

    pub fn view(&self, format: Format) -> View<'_> {
        View::new(&self.set.record, &self.set.record.style, format)
    }

    pub fn feedback_page<'v>(&self, script: &'v Script, view: &'v View<'v>) -> Result<Vec<u8>> {
        let writing = self.set.folder.load_writing(script);
        let page = view.feedback(script, &writing);
        self.pages.fill("feedback.html", &page)
    }

    fn feedback_pages<'v>(&'v self, view: &'v View<'v>, keep: Keep) -> Result<()> {
        let names = self.marks.page_names();
        let folder = Artifact::FeedbackPages.path();
        let scripts = self.marks.graded().collect_vec();
        scripts.par_iter().try_for_each(|script| {
            let name = format!("{folder}/{}", names[&script.person]);
            keep(&name, self.feedback_page(script, view)?)
        })
    }

    fn feedback(&self, keep: Keep) -> Result<()> {
        let ClassSet { record, folder, .. } = self.set;
        let printer = self.printer()?;
        let view = self.view(Format::Pdf);
        let typeset = |script: &&Script| {
            folder.host.step();
            let writing = folder.load_writing(script);
            printer.typeset("feedback.typ", &view.feedback(script, &writing))
        };
        let scripts = self.marks.graded().collect_vec();
        folder.host.begin(Stage::PrintingFeedback, scripts.len());
        for (index, volume) in scripts.chunks(record.volume.get()).enumerate() {
            let parts: Vec<Typeset> = volume.par_iter().map(typeset).collect::<Result<_>>()?;
            let bound = Typeset::bind(&parts, record.style.duplex);
            keep(&Artifact::Feedback.volume(index), bound.export()?)?;
        }
        printer.report_omissions(folder.host);
        Ok(())
    }

    fn slips(&self, keep: Keep) -> Result<()> {
        let printer = self.printer()?;
        let view = self.view(Format::Pdf);
        let scripts = self.marks.graded().collect_vec();
        for (index, scripts) in scripts.chunks(SLIPS_IN_A_FILE).enumerate() {
            let slips = printer.typeset("slips.typ", &view.slips(scripts))?;
            keep(&Artifact::Slips.volume(index), slips.export()?)?;
            self.slip_sides.fetch_add(slips.pages(), Ordering::Relaxed);
        }
        printer.report_omissions(self.set.folder.host);
        Ok(())
    }

    fn printer(&self) -> Result<&Printer> {
        let ClassSet { record, folder, .. } = self.set;
        let start = || {
            let mut characters = record.special_characters();
            let mut add = |it: &str| characters.extend(tidy(it).chars().filter(|c| !c.is_ascii()));
            for script in self.marks.graded() {
                add(script.name());
                for part in &script.parts {
                    add(part.reply().written());
                    add(&part.mark.comment);
                }
            }
            let fonts = load_fonts(record, self.fonts, folder)?;
            Printer::new(&record.templates, &characters, &fonts, folder.host)
        };
        self.printer
            .get_or_init(start)
            .as_ref()
            .map_err(Clone::clone)
    }

    fn sheets_for_moodle(&self, record: &Record) -> Result<Vec<u8>> {
        let mut files = Vec::new();
        for (sheet, &format) in iproduct!(record.current_sheets(), &record.style.formats) {
            let bytes = self.set.folder.read(&sheet_name(sheet, format));
            let bytes = bytes.map_err(|it| it.advice("print the set again"))?;
            let name = format!("sheet.{format}");
            files.push((&sheet.student, name, bytes));
        }
        assignment::package(files, self.set.folder.host)
    }

    fn feedback_for_moodle<'v>(&'v self, view: &'v View<'v>) -> Result<Vec<u8>> {
        let mut files = Vec::new();
        for script in self.marks.graded() {
            let page = self.feedback_page(script, view)?;
            files.push((&script.student, "feedback.html".to_owned(), page));
        }
        assignment::package(files, self.set.folder.host)
    }
}
