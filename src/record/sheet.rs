//! One variant of the lesson, under its code.

use super::{Format, Student, is_default};
use crate::base::words::slug;
use fifteen::{Board, Order};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Sheet {
    pub code: String,
    /// Whom it was printed for.
    #[serde(flatten)]
    pub student: Student,
    pub exercises: Vec<Exercise>,
    pub parts: Vec<Part>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Exercise {
    pub chapter: usize,
    pub title: String,
    pub stretch: bool,
    pub text: String,
    /// The draws, and each part's answer under the part's name.
    pub values: serde_json::Map<String, serde_json::Value>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Part {
    pub id: String,
    pub kind: Kind,
    pub about: Option<String>,
    /// A right answer, as a student would type it.
    pub answer: String,
    #[serde(skip)]
    pub key: Answer,
    /// An index into the sheet's exercises.
    pub exercise: usize,
    pub name: String,
    pub marks: u32,
    pub ask: String,
    pub solution: String,
    #[serde(flatten)]
    pub presentation: Presentation,
    #[serde(flatten)]
    pub rules: Rules,
}

/// What stands around the question on the page.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Presentation {
    #[serde(skip_serializing_if = "is_default")]
    pub intro: String,
    #[serde(skip_serializing_if = "is_default")]
    pub figure: String,
    /// Ruled lines for working.
    #[serde(skip_serializing_if = "is_default")]
    pub lines: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub choices: Vec<String>,
    /// What a student may slide on screen. It may hold decoys, so it gives nothing away.
    #[serde(skip_serializing_if = "is_default")]
    pub trays: Vec<String>,
}

/// Tera expressions over the exercise's values.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Rules {
    /// What a reply may call the answer, such as `inversions` or `solvable`.
    #[serde(skip_serializing_if = "is_default")]
    pub asks: Option<String>,
    /// The earlier parts that this one builds on.
    #[serde(skip_serializing_if = "is_default")]
    pub needs: Vec<String>,
    /// Ways to get this answer from earlier ones.
    #[serde(skip_serializing_if = "is_default")]
    pub follow: Vec<String>,
    /// The right answer depends on an earlier open one, so the first of `follow` works it out again.
    #[serde(skip_serializing_if = "is_default")]
    pub reworked: bool,
    /// The property of `reply` that makes an open answer right.
    #[serde(skip_serializing_if = "is_default")]
    pub accept: Option<String>,
    /// Text that tells the student what a `reply` that is not accepted lacks.
    #[serde(skip_serializing_if = "is_default")]
    pub lacks: Option<String>,
    /// Where a route must end.
    #[serde(skip_serializing_if = "is_default")]
    pub goal: Option<String>,
    /// The reply that each known mistake leads to.
    #[serde(skip_serializing_if = "is_default")]
    pub mistakes: IndexMap<String, String>,
}

impl Part {
    /// Whether it needs any of the parts that have these names.
    pub fn builds_on(&self, names: &[String]) -> bool {
        self.rules.needs.iter().any(|name| names.contains(name))
    }

    /// Whether the key gives only an example of a right answer.
    pub fn has_many_answers(&self) -> bool {
        self.rules.varies() || self.kind == Kind::Moves
    }
}

impl Rules {
    /// Whether the key's answer is only one of several right ones.
    pub fn varies(&self) -> bool {
        self.accept.is_some() || self.reworked
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    #[default]
    Integer,
    /// An integer that is printed with its sign.
    Change,
    YesNo,
    Choice,
    Numbers,
    Cycles,
    Board,
    Moves,
    Explain,
}

impl Sheet {
    pub fn blank(code: String, student: Student) -> Sheet {
        Sheet {
            code,
            student,
            exercises: Vec::new(),
            parts: Vec::new(),
        }
    }

    /// The parts of the exercise that has this index.
    pub fn parts_of(&self, exercise: usize) -> &[Part] {
        let start = self.parts.partition_point(|part| part.exercise < exercise);
        let end = self.parts.partition_point(|part| part.exercise <= exercise);
        &self.parts[start..end]
    }

    /// The earlier parts that one builds on.
    pub fn needed_by(&self, part: &Part) -> impl Iterator<Item = &Part> {
        let parts = self.parts_of(part.exercise).iter();
        parts.filter(|earlier| part.rules.needs.contains(&earlier.name))
    }

    /// Whether one table of answers, and one gradebook, can serve both.
    pub fn is_like(&self, other: &Sheet) -> bool {
        let alike = |(own, other): (&Part, &Part)| {
            own.id == other.id
                && own.exercise == other.exercise
                && own.kind == other.kind
                && own.marks == other.marks
        };
        self.exercises.len() == other.exercises.len()
            && self.parts.len() == other.parts.len()
            && self.parts.iter().zip(&other.parts).all(alike)
    }

    /// Whether every index in it points at something.
    pub fn is_sound(&self, chapters: usize) -> bool {
        let in_a_chapter = |exercise: &Exercise| exercise.chapter < chapters;
        let in_an_exercise = |part: &Part| part.exercise < self.exercises.len();
        self.exercises.iter().all(in_a_chapter)
            && self.parts.iter().all(in_an_exercise)
            && self.parts.is_sorted_by_key(|part| part.exercise)
    }

    pub fn file_name(&self, format: Format) -> String {
        self.file_name_for(&slug(&self.student.name), format)
    }

    pub fn file_name_for(&self, slug: &str, format: Format) -> String {
        if slug.is_empty() {
            format!("{}.{format}", self.code)
        } else {
            format!("{slug}-{}.{format}", self.code)
        }
    }
}

/// A part's right answer as a value, read once from the text that the record stores.
#[derive(Clone, Default)]
pub enum Answer {
    Number(i64),
    Tray(Board),
    /// Any legal moves from the one to the other.
    Route {
        start: Board,
        goal: Board,
    },
    /// Shown as it is written, and judged by the part's rules or by the teacher.
    #[default]
    Text,
}

impl Answer {
    /// `None` if the part's text does not fit its kind.
    pub fn of(part: &Part) -> Option<Answer> {
        Some(match part.kind {
            Kind::Integer | Kind::Change => Answer::Number(part.answer.parse().ok()?),
            Kind::Board => Answer::Tray(part.answer.parse().ok()?),
            Kind::Moves => {
                let start: Board = part.about.as_ref()?.parse().ok()?;
                let goal = part.rules.goal.as_ref()?;
                let goal = Board::read(goal, Some(start.size()), Order::Rows).ok()?;
                Answer::Route { start, goal }
            }
            _ => Answer::Text,
        })
    }
}
