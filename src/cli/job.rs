//! Runs a job of the class set's, and puts what comes back into the command line's words.

use super::terminal;
use crate::base::{Diagnostic, Hint};
use crate::class_set::{Progress, Stage, Warned, Warning};
use crate::intake::class_list::ListRemark;
use indicatif::ProgressBar;

/// Shows the job's progress, and then its warnings.
pub fn run<T>(job: impl FnOnce(&mut dyn Progress) -> Warned<T>) -> Result<T, Diagnostic> {
    let Warned { output, warnings } = job(&mut StageBar::default());
    for warning in &warnings {
        match cure_for_warning(warning) {
            Some(cure) => terminal::note(format_args!("{warning}; {cure}")),
            None => terminal::note(warning),
        }
    }
    output
}

fn cure_for_warning(warning: &Warning) -> Option<&'static str> {
    Some(match warning {
        Warning::Unprintable(_) => "install a font for it, or give one with --font",
        Warning::LessonEdited => "to use the new lesson, choose another --out or add --start-over",
        Warning::ClassList(ListRemark::Understood(list)) if list.header_row.is_none() => {
            "if that row is a header, say so with --header-row"
        }
        Warning::NameDiffers { .. } => "`fifteen student` with --name changes it",
        Warning::FitsBadly(_) => "--undo withdraws the file, or --accept all lets it count",
        Warning::Corrected(_) => "--undo takes that back",
        Warning::StillRemoved(_) | Warning::WorkOfRemoved(_) => {
            "`fifteen student` with --restore brings a student back"
        }
        _ => return None,
    })
}

/// What goes after a diagnostic's own text.
pub fn cure_for_error(diagnostic: &Diagnostic) -> Option<String> {
    let cure = match diagnostic.hint.as_ref()? {
        Hint::Advice(_) => return None,
        Hint::ChooseTab => "choose one with --tab",
        Hint::ChooseHeaderRow => "give --header-row the number of their row, or `none`",
        Hint::ChooseNameColumn => "choose with --name-column, or put the heading Name over them",
        Hint::ChooseAnotherFolder => "choose another --out",
        Hint::ChooseAnotherFolderOrStartOver => "choose another --out, or add --start-over",
        Hint::PrintInAnotherLook => "`fifteen print` gives the same sheets in another look",
        Hint::ChooseAClassSet => "name the folder that `fifteen sheet` wrote",
        Hint::SeeTheLessons(advice) => return Some(format!("{advice} (see `fifteen list`)")),
        Hint::StartALesson => "start one with `fifteen new`",
        Hint::SeeTheHistory => "--history lists what there is",
        Hint::UndoEvent(number) => return Some(format!("--undo {number} brings it back")),
        Hint::DoWithoutPdf => "use --format html, or install fifteen with its default features",
    };
    Some(cure.to_owned())
}

/// Shows the stage that a job is at.
#[derive(Default)]
struct StageBar {
    bar: Option<ProgressBar>,
}

impl Progress for StageBar {
    fn begin(&mut self, stage: Stage, steps: usize) {
        self.bar = None;
        let message = match stage {
            Stage::Waiting => {
                terminal::note("waiting for another run to finish with the set");
                return;
            }
            Stage::Drawing => "Drawing",
            Stage::ReadingScans => "Reading the pages",
            Stage::Printing => "Printing",
            Stage::PrintingFeedback => "Printing feedback",
        };
        self.bar = Some(terminal::progress(steps as u64, message));
    }

    fn step(&mut self) {
        if let Some(bar) = &self.bar {
            bar.inc(1);
        }
    }
}
