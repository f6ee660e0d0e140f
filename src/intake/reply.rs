//! What a hand-in has for one part.

use super::scanned::{Picture, Why};
use crate::base::Fingerprint;
use crate::record::{Kind, Part};
use lean_string::LeanString;
use serde::{Deserialize, Serialize};
use std::fmt;
use strum::{Display, IntoStaticStr};

/// Text is stored as a JSON string and the rest as objects, so no student can type a verdict.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reply {
    Verdict(Verdict),
    Picture(Box<Picture>),
    Lost(Loss),
    Unclear(Box<Unclear>),
    /// Short ones take no allocation, since a table may have millions.
    #[serde(untagged)]
    Text(LeanString),
}

/// What the teacher gives in place of typing a reply.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    Right,
    Wrong,
    Excused,
    /// The student wrote nothing.
    Blank,
    /// For the whole sheet.
    Absent,
}

/// Why a reply that the student may have given is not here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Loss {
    CutShort,
    PageMissing,
    PageUnread,
}

/// Text that only the teacher can make sense of, such as two columns that disagree.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Unclear {
    pub text: String,
    pub why: String,
}

impl Default for Reply {
    fn default() -> Reply {
        Reply::from("")
    }
}

impl From<&str> for Reply {
    fn from(text: &str) -> Reply {
        Reply::Text(text.into())
    }
}

impl Reply {
    pub const NONE: &Reply = &Reply::Text(LeanString::new());

    pub fn unclear(text: impl Into<String>, why: impl Into<String>) -> Reply {
        let text = text.into();
        let why = why.into();
        Reply::Unclear(Box::new(Unclear { text, why }))
    }

    /// What the student wrote, as far as it is known.
    pub fn written(&self) -> &str {
        match self {
            Reply::Text(text) => text,
            Reply::Unclear(unclear) => &unclear.text,
            _ => "",
        }
    }

    /// The teacher's marks and comments say by this which reply they were given for.
    pub fn fingerprint(&self) -> Fingerprint {
        match self {
            Reply::Text(text) => Fingerprint::of(text),
            other => Fingerprint::of_data(other),
        }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        match self {
            Reply::Verdict(verdict) => Some(*verdict),
            _ => None,
        }
    }

    pub fn picture(&self) -> Option<&Picture> {
        match self {
            Reply::Picture(picture) => Some(picture),
            _ => None,
        }
    }

    pub fn is_blank(&self) -> bool {
        matches!(self, Reply::Text(text) if is_blank(text))
    }

    /// Whether the student put something down. Nothing else replaces an earlier answer.
    pub fn is_an_answer(&self) -> bool {
        match self {
            Reply::Text(text) => !is_blank(text),
            Reply::Unclear(_) => true,
            Reply::Picture(picture) => !matches!(picture.why, Why::Empty | Why::BoxNotFound),
            Reply::Verdict(_) | Reply::Lost(_) => false,
        }
    }

    /// Whether it shows that work was handed in. An excuse or an absence does not.
    pub fn is_work(&self) -> bool {
        !self.is_blank() && !matches!(self.verdict(), Some(Verdict::Excused | Verdict::Absent))
    }

    /// Why the teacher must look at it, whatever the part is.
    pub fn doubt(&self) -> Option<&str> {
        Some(match self {
            Reply::Text(_) | Reply::Verdict(_) => return None,
            Reply::Picture(picture) => picture.why.in_words(),
            Reply::Unclear(unclear) => &unclear.why,
            Reply::Lost(Loss::CutShort) => {
                "the copied text was cut short before this part; ask for it again"
            }
            Reply::Lost(Loss::PageMissing) => "the page with this part has not been scanned",
            Reply::Lost(Loss::PageUnread) => {
                "look for it on the page, whose boxes could not be found"
            }
        })
    }
}

/// As the teacher is shown it.
impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Reply::Text(_) | Reply::Unclear(_) => self.written(),
            Reply::Verdict(Verdict::Right) => "(marked right)",
            Reply::Verdict(Verdict::Wrong) => "(marked wrong)",
            Reply::Verdict(Verdict::Excused) => "(excused)",
            Reply::Verdict(Verdict::Absent) => "(absent)",
            Reply::Verdict(Verdict::Blank) => "(left blank)",
            Reply::Picture(picture) if !picture.reading.is_empty() => {
                return write!(f, "(seems to be {})", picture.reading);
            }
            Reply::Lost(Loss::CutShort) => "(cut short)",
            Reply::Picture(_) | Reply::Lost(_) => "(on paper)",
        })
    }
}

impl Verdict {
    /// What the teacher means by a cell. A part's own choice is a reply, and so is `R` for a move.
    pub fn meant(cell: &str, part: &Part) -> Option<Verdict> {
        let mut choices = part.presentation.choices.iter();
        let is_a_choice = choices.any(|it| it.eq_ignore_ascii_case(cell));
        let is_a_move = part.kind == Kind::Moves && cell.starts_with('R');
        Verdict::typed(cell).filter(|_| !is_a_choice && !is_a_move)
    }

    pub fn typed(cell: &str) -> Option<Verdict> {
        if cell.len() > "excused".len() {
            return None;
        }
        match cell.to_ascii_lowercase().as_str() {
            "r" | "right" => Some(Verdict::Right),
            "w" | "wrong" => Some(Verdict::Wrong),
            "e" | "ex" | "excused" => Some(Verdict::Excused),
            "blank" => Some(Verdict::Blank),
            "ab" | "abs" | "absent" => Some(Verdict::Absent),
            _ => None,
        }
    }
}

/// Empty, or a dash that stands for "no answer".
pub fn is_blank(typed: &str) -> bool {
    let says_nothing = |mark: char| mark.is_whitespace() || "-–—_.…'".contains(mark);
    typed.chars().all(says_nothing)
}

/// Whether two scans of one box cannot be of the same writing.
pub fn surely_differ(one: &Reply, other: &Reply) -> bool {
    let both = certain(one).zip(certain(other));
    both.is_some_and(|(one, other)| one != other)
}

/// What a box surely says.
fn certain(reply: &Reply) -> Option<&str> {
    match reply {
        Reply::Text(text) => Some(text),
        Reply::Picture(it) if matches!(it.why, Why::Empty | Why::NotTheKey | Why::Open) => {
            Some(&it.reading)
        }
        _ => None,
    }
}
