//! Everything that a teacher can do to a class set.
//!
//! A face hands [`ClassSet`] a plain request, and gets back a result with its warnings. Nothing
//! from here down prints, exits or names a flag. Each request is a job, which runs in a `worker`.

mod catalogue;
mod export;
mod fetch;
mod folder;
mod make;
mod markbook;
mod marking;
mod printing;
mod shelf;
mod student;
mod uploads;
mod verify;
mod visit;
mod warning;
pub mod worker;
mod workshop;

pub use catalogue::Offer;
pub use export::{Exported, Parcel};
pub use fetch::{Fetch, Fetched, FromMarks, ToHandOut};
pub use make::{Class, FollowUp, ListRead, Made, Make, Previewed, ReadList};
pub use markbook::{Joined, Markbook};
pub use marking::{
    Changes, Check, Checked, Marked, Outputs, PartMark, StudentMarks, Undo, Unmatched,
};
pub use printing::{Reprint, Reprinted};
pub use shelf::Shelf;
pub use student::{Edit, Edited, Effect};
pub use uploads::{MOST_BYTES as MOST_UPLOADED, upload};
pub use verify::{Candidate, Finding, Verified, Verify};
pub use visit::{Screen, Visit, Visited};
pub use warning::Warning;
pub use workshop::Stage;

use crate::base::Result;
use crate::base::words::slug;
use crate::export::lms::Platform;
use crate::intake::Upload;
use crate::lesson::Choice;
use crate::mark::history;
use catalogue::Catalogue;
use export::Export;
use folder::Folder;
use make::Preview;
use marking::{History, Marking};
use std::path::{Path, PathBuf};
use student::EditStudent;
use worker::Job;

/// Warnings travel with the result, whether or not the job succeeded.
pub struct Warned<T> {
    pub output: Result<T>,
    pub warnings: Vec<Warning>,
}

/// How a face follows a job, and stops it.
pub trait Progress {
    fn begin(&mut self, stage: Stage, steps: usize);

    fn step(&mut self);

    /// Asked at every step. Files are always whole, so a job may be stopped anywhere.
    fn is_cancelled(&self) -> bool {
        false
    }
}

/// Answers that are to be marked.
pub enum Given {
    /// Files and folders.
    Paths(Vec<PathBuf>),
    Files(Vec<Upload>),
}

pub struct ClassSet {
    folder: Folder,
}

impl ClassSet {
    /// The folder need not hold a set yet.
    pub fn at(path: &Path) -> ClassSet {
        ClassSet {
            folder: Folder::at(path),
        }
    }

    /// Where a set of these lessons goes, if the teacher does not say.
    pub fn usual_folder(lessons: &[String]) -> Result<PathBuf> {
        let name = Choice::course_name(&Choice::find_all(lessons)?);
        Ok(format!("{}-sheets", slug(&name)).into())
    }

    /// Where a follow-up to this set goes, if the teacher does not say.
    pub fn follow_up_folder(&self, mistake: Option<&str>) -> PathBuf {
        let name = format!(
            "{}-{}",
            self.folder.name(),
            slug(mistake.unwrap_or("again"))
        );
        match self.folder.root().file_name() {
            Some(_) => self.folder.root().with_file_name(name),
            None => self.folder.root().join("..").join(name),
        }
    }

    /// Makes the set, or else brings it up to date with the request's class and heading.
    pub fn make(&self, request: Make, progress: &mut dyn Progress) -> Warned<Made> {
        self.run(request, progress)
    }

    /// `who` is a name or a code.
    pub fn edit_student(
        &self,
        who: &str,
        edit: Edit,
        progress: &mut dyn Progress,
    ) -> Warned<Edited> {
        let who = who.to_owned();
        self.run(EditStudent { who, edit }, progress)
    }

    /// The same numbers and codes again.
    pub fn print(&self, request: Reprint, progress: &mut dyn Progress) -> Warned<Reprinted> {
        self.run(request, progress)
    }

    /// Takes in the review table, makes the changes with these answers, and marks.
    pub fn mark(
        &self,
        given: Given,
        changes: Changes,
        outputs: Outputs,
        progress: &mut dyn Progress,
    ) -> Warned<Marked> {
        let mut warnings = Vec::new();
        let lots = match given {
            Given::Paths(paths) => uploads::answers(&paths, &self.folder, &mut warnings),
            Given::Files(files) => uploads::dropped(files, &self.folder, &mut warnings),
        };
        let output = lots.and_then(|receive| {
            let changes = Changes { receive, ..changes };
            let marked = self.run(Marking { changes, outputs }, progress);
            warnings.extend(marked.warnings);
            marked.output
        });
        Warned { output, warnings }
    }

    /// As [`ClassSet::mark`], with no answers and no PDFs.
    pub fn change(&self, changes: Changes, progress: &mut dyn Progress) -> Warned<Marked> {
        let outputs = Outputs::default();
        self.run(Marking { changes, outputs }, progress)
    }

    pub fn visit(&self, request: Visit, progress: &mut dyn Progress) -> Warned<Visited> {
        self.run(request, progress)
    }

    pub fn fetch(&self, request: Fetch, progress: &mut dyn Progress) -> Warned<Fetched> {
        self.run(request, progress)
    }

    /// Writes the quiz, and the grades and assignment files if there are any to write.
    pub fn export(&self, to: Platform, progress: &mut dyn Progress) -> Warned<Exported> {
        self.run(Export(to), progress)
    }

    pub fn history(&self, progress: &mut dyn Progress) -> Warned<Vec<history::Line>> {
        self.run(History, progress)
    }

    /// Marks some answers to one sheet, and stores nothing.
    pub fn check(&self, request: Check, progress: &mut dyn Progress) -> Warned<Checked> {
        self.run(request, progress)
    }

    /// Deals, marks and prints trial sets of a lesson, and keeps none.
    pub fn verify(request: Verify, progress: &mut dyn Progress) -> Warned<Verified> {
        ClassSet::at(Path::new(".")).run(request, progress)
    }

    /// One row a student, over several sets.
    pub fn markbook(request: Markbook, progress: &mut dyn Progress) -> Warned<Joined> {
        ClassSet::at(Path::new(".")).run(request, progress)
    }

    /// `own` has the paths of the teacher's own lessons.
    pub fn catalogue(own: Vec<String>, progress: &mut dyn Progress) -> Warned<Vec<Offer>> {
        ClassSet::at(Path::new(".")).run(Catalogue(own), progress)
    }

    pub fn read_list(request: ReadList, progress: &mut dyn Progress) -> Warned<ListRead> {
        ClassSet::at(Path::new(".")).run(request, progress)
    }

    /// The first sheet that this request would make. It stores nothing.
    pub fn preview(request: Make, progress: &mut dyn Progress) -> Warned<Previewed> {
        ClassSet::at(Path::new(".")).run(Preview(request), progress)
    }

    /// A JPEG of a scanned page, or of a box on it.
    pub fn picture(&self, name: &str) -> Result<Vec<u8>> {
        self.folder.load_picture(name)
    }

    pub fn marks_folder(&self) -> PathBuf {
        self.folder.marks()
    }

    fn run<J: Job>(&self, job: J, progress: &mut dyn Progress) -> Warned<J::Output> {
        worker::run(&job, self.folder.root(), progress)
    }
}
