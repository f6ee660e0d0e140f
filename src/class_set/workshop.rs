//! What a running job has to hand: the set's folder, and a way to report back.

use super::Warning;
use super::folder::Folder;
use crate::base::disk::{self, Lock};
use crate::base::{Diagnostic, Result};
use crate::record::Record;
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::thread;
use std::time::Duration;

const PAUSE: Duration = Duration::from_millis(50);
/// Thirty seconds in all.
const MOST_PAUSES: usize = 600;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    /// For another job to finish with the folder.
    Waiting,
    Drawing,
    Printing,
    ReadingScans,
    PrintingFeedback,
}

#[derive(Serialize, Deserialize)]
pub enum Report {
    Begun(Stage, usize),
    Stepped,
    Warned(Warning),
    Failed(Diagnostic),
    /// The job's output follows.
    Finished,
}

pub struct Workshop {
    pub folder: Folder,
    pub report: fn(&Report),
}

impl Workshop {
    /// For reading another set in the same job.
    pub fn beside(&self, set: &Path) -> Workshop {
        Workshop {
            folder: Folder::at(set),
            report: self.report,
        }
    }

    pub fn record(&self) -> Result<Record> {
        let (record, disputes) = self.folder.load_record()?;
        if !disputes.is_empty() {
            self.warn(Warning::CopiesDiffer(disputes));
        }
        Ok(record)
    }

    pub fn warn(&self, warning: Warning) {
        (self.report)(&Report::Warned(warning));
    }

    pub fn begin(&self, stage: Stage, steps: usize) {
        (self.report)(&Report::Begun(stage, steps));
    }

    pub fn step(&self) {
        (self.report)(&Report::Stepped);
    }

    /// Takes sole charge of the folder, and clears up after a job that was killed.
    pub fn lock(&self) -> Result<Lock> {
        disk::make_folder(self.folder.root())?;
        for pauses in 0..MOST_PAUSES {
            if let Some(lock) = disk::try_lock(&self.folder.lock_file())? {
                for folder in self.folder.all() {
                    disk::clear_drafts(&folder);
                }
                return Ok(lock);
            }
            if pauses == 0 {
                self.begin(Stage::Waiting, MOST_PAUSES);
            }
            thread::sleep(PAUSE);
            self.step();
        }
        let busy = "is still in use by another run of fifteen";
        Err(Diagnostic::file(self.folder.root().display(), busy)
            .advice("let that finish, and try again"))
    }

    /// As [`Workshop::lock`], but it never makes a folder out of a mistyped name.
    pub fn lock_set(&self) -> Result<Lock> {
        self.folder.check_holds_a_set()?;
        self.lock()
    }
}
