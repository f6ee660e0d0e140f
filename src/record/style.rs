//! How the pages look. None of it changes a number or a code.

use super::is_default;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use strum::{Display, EnumIter};

/// Of a title, a class or a due date.
pub const LONGEST_HEADING: usize = 150;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Style {
    pub title: String,
    pub class: String,
    pub due: String,
    pub formats: BTreeSet<Format>,
    pub paper: Paper,
    #[serde(default, skip_serializing_if = "is_default")]
    pub layout: Layout,
    pub large_print: bool,
    pub duplex: bool,
    pub no_teaching: bool,
    pub practice: bool,
    pub answers_at_back: bool,
    /// Corner codes, cells and tick boxes, so that a scan can be marked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub scan: bool,
    /// A cover and a table of contents.
    pub booklet: bool,
}

/// Changes to a style. What is `None` stays as it is.
#[derive(Default)]
pub struct StyleChanges {
    pub title: Option<String>,
    pub class: Option<String>,
    pub due: Option<String>,
    pub paper: Option<Paper>,
    pub layout: Option<Layout>,
    pub large_print: Option<bool>,
    pub duplex: Option<bool>,
    pub no_teaching: Option<bool>,
    pub practice: Option<bool>,
    pub answers_at_back: Option<bool>,
    pub scan: Option<bool>,
}

impl Style {
    pub fn with(&self, look: &StyleChanges) -> Style {
        Style {
            title: look.title.as_ref().unwrap_or(&self.title).clone(),
            class: look.class.as_ref().unwrap_or(&self.class).clone(),
            due: look.due.as_ref().unwrap_or(&self.due).clone(),
            formats: self.formats.clone(),
            paper: look.paper.unwrap_or(self.paper),
            layout: look.layout.unwrap_or(self.layout),
            large_print: look.large_print.unwrap_or(self.large_print),
            duplex: look.duplex.unwrap_or(self.duplex),
            no_teaching: look.no_teaching.unwrap_or(self.no_teaching),
            practice: look.practice.unwrap_or(self.practice),
            answers_at_back: look.answers_at_back.unwrap_or(self.answers_at_back),
            scan: look.scan.unwrap_or(self.scan),
            booklet: self.booklet,
        }
    }

    /// With the blank side that starts the next student on a new leaf.
    pub fn sides_in_stack(&self, sides: usize) -> usize {
        sides.next_multiple_of(if self.duplex { 2 } else { 1 })
    }

    /// The first setting, beyond the heading, in which two styles differ.
    pub fn difference(&self, other: &Style) -> Option<&'static str> {
        let settings = [
            ("the paper", self.paper != other.paper),
            ("the layout", self.layout != other.layout),
            ("large print", self.large_print != other.large_print),
            ("two-sided printing", self.duplex != other.duplex),
            ("the teaching text", self.no_teaching != other.no_teaching),
            ("scanning", self.scan != other.scan),
            ("practice", self.practice != other.practice),
            (
                "answers at the back",
                self.answers_at_back != other.answers_at_back,
            ),
        ];
        let (setting, _) = settings.into_iter().find(|(_, differs)| *differs)?;
        Some(setting)
    }
}

/// Shown as the extension of its files.
#[derive(
    Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display, EnumIter,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    Pdf,
    Html,
    Md,
}

impl Format {
    /// Whether this build of the program can make it.
    pub fn is_available(self) -> bool {
        cfg!(feature = "pdf") || self != Format::Pdf
    }
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, Display, EnumIter)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, Display, EnumIter)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Layout {
    /// Teaching and exercises.
    #[default]
    Full,
    /// A reminder and the exercises. The teaching is printed once, for the board.
    Compact,
    /// The idea and the exercises, in two columns.
    Handout,
}
