//! Faults and warnings, in the words of the app's screens.

use crate::base::pattern::pattern;
use crate::base::words::sentence;
use crate::base::{Diagnostic, Hint};
use crate::class_set::{Stage, Warning};

pub const NOT_ADMITTED: &str = "This address is out of date, or is missing its end. \
    Fifteen shows a new one each time that it starts: please open that.";

pub fn fault(fault: &Diagnostic) -> String {
    let cure = match &fault.hint {
        None | Some(Hint::Advice(_)) => None,
        Some(Hint::ChooseTab) => Some("choose one below"),
        Some(Hint::ChooseHeaderRow) => Some("choose the row of headings below"),
        Some(Hint::ChooseNameColumn) => Some("choose it below"),
        Some(Hint::ChooseAClassSet) => Some("choose one under Classes"),
        Some(Hint::SeeTheHistory | Hint::UndoEvent(_)) => {
            Some("load this page again to see the history")
        }
        Some(Hint::SeeTheLessons(_) | Hint::StartALesson) => Some("choose one from the list"),
        Some(Hint::DoWithoutPdf) => Some("install the full version of Fifteen"),
        Some(
            Hint::ChooseAnotherFolder
            | Hint::ChooseAnotherFolderOrStartOver
            | Hint::PrintInAnotherLook,
        ) => Some("make a new set instead"),
    };
    with_cure(&fault.to_string(), cure)
}

pub fn warning(warning: &Warning) -> String {
    let cure = match warning {
        Warning::Unprintable(_) => Some("install a font that has them, or write them in by hand"),
        Warning::FitsBadly(_) => Some("undo the file in the history, or accept them under Review"),
        Warning::Corrected(_) => Some("you can undo that in the history"),
        Warning::StillRemoved(_) | Warning::WorkOfRemoved(_) => {
            Some("bring them back under Sheets")
        }
        _ => None,
    };
    with_cure(&warning.to_string(), cure)
}

fn with_cure(text: &str, cure: Option<&str>) -> String {
    let text = pattern!(r" \(os error \d+\)").replace_all(text, "");
    let text = pattern!("`([^`]*)`").replace_all(&text, "“$1”");
    match cure {
        Some(cure) => sentence(&format!("{text}; {cure}")),
        None => sentence(&text),
    }
}

pub fn stage(stage: Stage) -> &'static str {
    match stage {
        Stage::Waiting => "Waiting for other work on this set",
        Stage::Drawing => "Choosing each student’s numbers",
        Stage::ReadingScans => "Reading the scanned pages",
        Stage::Printing => "Laying out the sheets",
        Stage::PrintingFeedback => "Laying out the feedback",
    }
}
