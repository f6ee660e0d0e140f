//! What a teacher should know about a file of answers.

use crate::base::words::{counted, some_of};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Worth knowing, but no reason to refuse a file.
#[derive(Serialize, Deserialize)]
pub enum Remark {
    UnreadableTime {
        file: String,
        row: usize,
        time: String,
    },
    RivalColumns {
        file: String,
        headings: Vec<String>,
    },
    NoNames {
        file: String,
    },
    Verdicts {
        file: String,
        count: usize,
        /// Whether the table is the teacher's own, so that they count.
        is_own: bool,
    },
    CutShort {
        place: String,
        whose: String,
    },
    NoOpening {
        place: String,
    },
    Unfinished {
        file: String,
        students: String,
    },

    ForeignQuestions {
        file: String,
        codes: String,
    },
    AnsweredTwice {
        place: String,
    },
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Remark::UnreadableTime { file, row, time } => write!(
                f,
                "{file}, row {row}: the time `{time:.40}` cannot be read, \
                 so later rows count as later"
            ),
            Remark::RivalColumns { file, headings } => write!(
                f,
                "{file}: these columns point to different students, so rows in doubt go to review: \
                 {}; head the student's own Name, Code, Email or ID, and give the file again",
                some_of(headings)
            ),
            Remark::Verdicts {
                file,
                count,
                is_own: true,
            } => {
                write!(f, "{file}: took {} as yours", counted(*count, "verdict"))
            }
            Remark::Verdicts { file, count, .. } => write!(
                f,
                "{file} has {} such as r or w, which only count as verdicts in your own table; \
                 if they are yours, type them into teacher/answers.xlsx",
                counted(*count, "cell")
            ),
            Remark::CutShort { place, whose } => write!(
                f,
                "{place}: the text from {whose} was cut short, so the parts that it may have lost \
                 go to review; ask for it again"
            ),
            Remark::NoOpening { place } => write!(
                f,
                "{place} has text that does not begin as copied answers do, \
                 so it is not marked; ask for it again"
            ),
            Remark::Unfinished { file, students } => write!(
                f,
                "{file}: an attempt that is unfinished is not marked: {students}"
            ),

            Remark::ForeignQuestions { file, codes } => write!(
                f,
                "{file}: passed over the questions from another class set: {codes}"
            ),
            Remark::AnsweredTwice { place } => write!(
                f,
                "{place} answers one exercise on two sheets, and only the later question counts"
            ),
            Remark::NoNames { file } => write!(
                f,
                "{file}: several rows have the code of one nameless sheet, and no name; \
                 if a column holds their names, head it Name, and give the file again"
            ),
        }
    }
}
