//! Quizzes, grades and assignments for Moodle and Canvas.

pub mod assignment;
pub mod canvas;
pub mod grades;
pub mod moodle;
mod question;
mod xml;

use crate::base::words::{counted, joined, some_of};
use crate::record::{Kind, Part, Record};
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Platform {
    Moodle,
    Canvas,
}

/// A file, and what the teacher should know before they upload it.
pub struct Package {
    pub bytes: Vec<u8>,
    pub notes: Vec<ExportNote>,
}

#[derive(Serialize, Deserialize)]
pub enum ExportNote {
    ByHand(Platform, Vec<String>),
    /// The labels in each question.
    Split(Vec<String>),
    MixedLevels,
    OutOf(u32),
    AwaitingReview(usize),
    Held(usize),
    NoWork(Vec<String>),
    NoId(Vec<String>),
}

impl Platform {
    pub const ALL: [Platform; 2] = [Platform::Moodle, Platform::Canvas];

    pub fn name(self) -> &'static str {
        match self {
            Platform::Moodle => "moodle",
            Platform::Canvas => "canvas",
        }
    }
}

/// Whether comparing a reply with the key's text marks it as a teacher would.
fn is_marked_fairly(part: &Part) -> bool {
    let is_plain = matches!(
        part.kind,
        Kind::Integer | Kind::Change | Kind::YesNo | Kind::Choice
    );
    is_plain && !part.rules.varies()
}

fn notes_on_a_quiz(record: &Record, platform: Platform) -> Vec<ExportNote> {
    let by_hand = record.parts().iter().filter(|part| !is_marked_fairly(part));
    let labels = by_hand.map(|part| part.id.clone()).collect();
    let mut notes = vec![ExportNote::ByHand(platform, labels)];
    if record.is_mixed() {
        notes.push(ExportNote::MixedLevels);
    }
    notes
}

/// The name of the quiz, and of its column in a gradebook.
fn title(record: &Record) -> String {
    format!("{} {}", record.style.title, record.style.class)
        .trim()
        .to_owned()
}

impl fmt::Display for ExportNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ExportNote::ByHand(platform, labels) => {
                let platform = match platform {
                    Platform::Moodle => "Moodle",
                    Platform::Canvas => "Canvas",
                };
                write!(f, "{platform} gives no follow-through")?;
                if !labels.is_empty() {
                    let labels = joined(labels, ", ");
                    write!(
                        f,
                        ", and cannot mark routes, open answers or explanations fairly by itself ({labels})"
                    )?;
                }
                write!(f, ", so bring the answers home to be marked")
            }
            ExportNote::Split(ranges) => write!(
                f,
                "the lesson is too long for one question in Canvas, so it is split into {}, \
                 each with its own draw: {}",
                ranges.len(),
                joined(ranges, ", ")
            ),
            ExportNote::MixedLevels => write!(
                f,
                "this set has several levels, and in a quiz anybody may draw any of them"
            ),
            ExportNote::OutOf(marks) => write!(
                f,
                "the marks are out of {marks}, so make that the maximum grade first"
            ),
            ExportNote::AwaitingReview(count) => write!(
                f,
                "{} to review, so these grades may still rise",
                counted(*count, "answer")
            ),
            ExportNote::Held(count) => write!(
                f,
                "these grades leave out held work: {}",
                counted(*count, "hand-in")
            ),
            ExportNote::NoWork(names) => write!(
                f,
                "left out, since they have no marked work, or only part of it is marked: {}",
                some_of(names)
            ),
            ExportNote::NoId(names) => write!(
                f,
                "left out, since the class list lacks the email, id or participant number that Moodle needs: {}",
                some_of(names)
            ),
        }
    }
}
