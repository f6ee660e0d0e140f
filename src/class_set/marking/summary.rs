//! The marks, as plain data for a face to show.

use crate::intake::Tab;
use crate::mark::history;
use crate::mark::{MarkedPart, Marks, Outcome, Script, Status, Stray};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Marked {
    pub students: Vec<StudentMarks>,
    pub unmatched: Vec<Unmatched>,
    pub out_of: u32,
    pub mean: f64,
    /// What each was, and how many students made it, the commonest first.
    pub mistakes: Vec<(String, usize)>,
    pub missing: Vec<String>,
    pub part_marked: Vec<String>,
    pub late: Vec<String>,
    /// A line for each hand-in that waits.
    pub held: Vec<String>,
    pub is_handed_back: bool,
    pub misfits: Vec<String>,
    /// The sides of paper that the slips take, or 0 if none were printed.
    pub slip_sides: usize,
    pub resubmissions: Vec<String>,
    pub uncovered: Vec<String>,
    /// Empty unless pages have been scanned.
    pub page_account: Vec<String>,
    /// The replies and strays that await review.
    pub waiting: usize,
    /// How many events the ledger had before this job.
    pub edition_before: usize,
    /// The events that this job withdrew.
    pub undone: Vec<history::Line>,
}

#[derive(Serialize, Deserialize)]
pub struct StudentMarks {
    pub code: String,
    pub name: String,
    pub score: f64,
    pub out_of: u32,
    pub status: Status,
    pub held: usize,
    pub is_late: bool,
    pub handed_in_at: Option<jiff::Timestamp>,
    /// The code of another sheet that the answers clearly fit better.
    pub fits: Option<String>,
    pub parts: Vec<PartMark>,
}

#[derive(Serialize, Deserialize)]
pub struct PartMark {
    pub id: String,
    /// The code of the sheet that it was marked against.
    pub sheet: String,
    pub outcome: Outcome,
    pub mistakes: Vec<String>,
    pub score: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Unmatched {
    pub file: String,
    pub row: Option<usize>,
    pub place: String,
    pub typed: String,
    pub why: String,
    /// Codes.
    pub likely: Vec<String>,
}

impl Marked {
    pub fn of(marks: &Marks) -> Marked {
        let mut mistakes = Vec::new();
        for (id, makers) in marks.mistakes() {
            let is_sure = makers.iter().all(|script| script.has_surely_made(id));
            let hedge = if is_sure { "" } else { "may have " };
            mistakes.push((
                format!("{hedge}{}", marks.record.mistakes[id].slip),
                makers.len(),
            ));
        }
        Marked {
            students: marks.scripts.iter().map(StudentMarks::of).collect(),
            unmatched: marks
                .unmatched()
                .map(|it| Unmatched::of(it, marks))
                .collect(),
            out_of: marks.record.out_of(),
            mean: marks.mean(),
            mistakes,
            missing: marks.missing(),
            part_marked: marks.titles(|it| it.status() == Status::PartMarked),
            late: marks.titles(|it| it.is_late),
            held: marks.held_lines(),
            is_handed_back: marks.hand_back.is_some(),
            slip_sides: 0,
            misfits: marks.misfits(),
            resubmissions: marks.resubmissions(),
            uncovered: marks.uncovered(),
            page_account: marks.page_account(),
            waiting: marks.waiting(),
            edition_before: marks.edition(),
            undone: Vec::new(),
        }
    }
}

impl StudentMarks {
    pub fn of(script: &Script) -> StudentMarks {
        StudentMarks {
            code: script.sheet.code.clone(),
            name: script.name().to_owned(),
            score: script.score(),
            out_of: script.out_of(),
            status: script.status(),
            held: script.still_held().count(),
            is_late: script.is_late,
            handed_in_at: script.handed_in_at.map(|it| it.at),
            fits: script.fits.map(|sheet| sheet.code.clone()),

            parts: script.parts.iter().map(PartMark::of).collect(),
        }
    }
}

impl PartMark {
    fn of(marked: &MarkedPart) -> PartMark {
        PartMark {
            id: marked.part.id.clone(),
            sheet: marked.sheet.code.clone(),
            outcome: marked.mark.outcome,
            mistakes: marked.mark.mistakes.clone(),
            score: marked.mark.score,
        }
    }
}

impl Unmatched {
    fn of(stray: &Stray, marks: &Marks) -> Unmatched {
        let last = stray.hand_in.last();
        let page = last.row.page();
        let code = |&person: &usize| marks.register.sheet_of(person).code.clone();
        Unmatched {
            file: page.map_or(Tab::place(&last.file.name, &last.tab.name), |it| {
                it.file.clone()
            }),
            row: page.map_or(last.row.number, |it| it.number),
            place: last.place(),
            typed: last.row.who.typed(),
            why: stray.doubt.explain(&marks.register),
            likely: stray.doubt.likely.iter().map(code).collect(),
        }
    }
}
