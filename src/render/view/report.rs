//! The class report.

use super::app::Question;
use super::feedback::{short_name, shortened};
use super::{Rich, View};
use crate::base::words::slug;
use crate::mark::{Marks, Outcome, Script, Status, Stray, rounded};
use crate::record::Kind;
use itertools::Itertools;
use serde::Serialize;
use std::collections::HashMap;

const MOST_BARS: u32 = 24;
const MOST_HARD_PARTS: usize = 3;
/// A part is hard if the class earned less than this share of its marks.
const HARD: f64 = 0.7;
const OUTCOMES: [&str; 7] = [
    "right",
    "follow-through",
    "partly",
    "wrong",
    "review",
    "blank",
    "excused",
];

#[derive(Serialize)]
struct Report<'a> {
    /// The set's folder, as a command would name it.
    folder: String,
    /// Whether it is read in the app, where there are no commands or tables to speak of.
    in_app: bool,
    class_size: usize,
    to_review: usize,
    out_of: u32,
    mean: String,
    median: String,
    histogram: Vec<Bar>,
    students: Vec<Student>,
    parts: Vec<PartSummary<'a>>,
    /// Indices into `parts`, the hardest first.
    hardest: Vec<usize>,
    mistakes: Vec<Mistake<'a>>,
    strays: Vec<Unmatched>,
    unlisted_strays: usize,
    absent: Vec<String>,
    part_marked: Vec<String>,
    held: Vec<String>,
    late: usize,
    awaiting_match: Vec<String>,
    misfits: Vec<String>,
    misfit_files: Vec<String>,
    resubmissions: Vec<String>,
    uncovered: Vec<String>,
    files: Vec<String>,
}

#[derive(Serialize)]
struct Bar {
    low: u32,
    count: usize,
    /// Out of 100.
    height: usize,
}

#[derive(Serialize)]
struct Student {
    name: String,
    file: String,
    score: String,
    out_of: u32,
    waiting: usize,
    /// When their work came in, if that is known.
    when: String,
    is_late: bool,
}

#[derive(Serialize)]
struct PartSummary<'a> {
    id: &'a str,
    /// The title, on an exercise's first part.
    exercise: Option<&'a str>,
    kind: Kind,
    /// The question as `example` has it, since each sheet has its own numbers.
    #[serde(flatten)]
    question: Question,
    topic: &'a str,
    /// The name of a student who lost the mark, if one did.
    example: Option<String>,
    counts: [Count; OUTCOMES.len()],
    /// The marks that were earned, and those that could have been, by the replies that are settled.
    earned: f64,
    possible: u32,
    waiting: Vec<Waiting<'a>>,
}

#[derive(Serialize)]
struct Count {
    outcome: &'static str,
    count: usize,
    /// Indices into `students`.
    students: Vec<usize>,
}

#[derive(Serialize)]
struct Waiting<'a> {
    student: Student,
    reply: String,
    why: &'a str,
    model: &'a str,
}

#[derive(Serialize)]
struct Mistake<'a> {
    id: &'a str,
    is_sure: bool,
    slip: Rich,
    advice: Rich,
    makers: Vec<Maker>,
}

#[derive(Serialize)]
struct Maker {
    student: Student,
    parts: String,
}

#[derive(Serialize)]
struct Unmatched {
    place: String,
    typed: String,
    why: String,
}

struct Reporter<'v> {
    view: &'v View<'v>,
    marks: &'v Marks<'v>,
    scripts: Vec<&'v Script<'v>>,
    page_names: HashMap<usize, String>,
    names: HashMap<usize, String>,
}

impl<'v> View<'v> {
    /// `folder` is `None` for the app.
    pub fn report(&'v self, marks: &'v Marks<'v>, folder: Option<&str>) -> impl Serialize + 'v {
        let reporter = Reporter {
            view: self,
            marks,
            scripts: marks.graded().collect(),
            page_names: marks.page_names(),
            names: marks.distinct_names(),
        };
        self.page(reporter.report(folder))
    }
}

impl<'v> Reporter<'v> {
    fn report(&self, folder: Option<&str>) -> Report<'v> {
        let in_app = folder.is_none();
        let folder = folder.unwrap_or_default();
        let marks = self.marks;
        let out_of = marks.record.out_of();
        let scores = marks.scores();
        let files = marks.files();
        let misfits = files.iter().filter(|(_, tab)| tab.fits_another_set);
        let indices = 0..marks.record.parts().len();
        let parts = indices.map(|index| self.part(index)).collect_vec();
        let mistakes = marks.mistakes().into_iter();
        let strays = marks.unmatched().filter(|stray| stray.is_listed);
        Report {
            folder: match slug(folder) {
                plain if plain == folder => plain,
                _ => format!("'{}'", folder.replace('\'', r"'\''")),
            },
            in_app,
            class_size: marks.scripts.len(),
            to_review: marks.waiting(),
            out_of,
            mean: format!("{:.1}", marks.mean()),
            median: rounded(median(&scores)).to_string(),
            histogram: histogram(&scores, out_of),
            students: self.scripts.iter().map(|it| self.student(it)).collect(),
            hardest: hardest(&parts),
            parts,
            mistakes: mistakes.map(|(id, by)| self.mistake(id, &by)).collect(),
            strays: strays.map(|it| self.unmatched(it)).collect(),
            unlisted_strays: marks.unlisted_strays(),
            absent: marks.missing(),
            part_marked: marks.titles(|it| it.status() == Status::PartMarked),
            held: marks.held_lines(),
            late: self.scripts.iter().filter(|it| it.is_late).count(),
            awaiting_match: marks.titles(|it| it.awaits_match && !it.status().is_handed_in()),
            misfits: marks.misfits(),
            misfit_files: misfits.map(|(file, _)| file.clone()).collect(),
            resubmissions: marks.resubmissions(),
            uncovered: [marks.page_account(), marks.uncovered()].concat(),
            files: files.into_keys().sorted().collect(),
        }
    }

    fn student(&self, script: &'v Script) -> Student {
        Student {
            name: short_name(&self.names[&script.person]).to_owned(),
            file: self.page_names[&script.person].clone(),
            score: script.score().to_string(),
            out_of: script.out_of(),
            waiting: script.waiting(),
            when: script.when(),
            is_late: script.is_late,
        }
    }

    fn part(&self, index: usize) -> PartSummary<'v> {
        let has_lost_it = |it: &&&Script| {
            matches!(
                it.parts[index].mark.outcome,
                Outcome::Wrong | Outcome::Blank
            )
        };
        let example = self.scripts.iter().find(has_lost_it);
        let sheet = example.map_or(&self.marks.record.sheets[0], |it| it.parts[index].sheet);
        let part = &sheet.parts[index];
        let with = |outcome: Outcome| {
            let scripts = self.scripts.iter().copied();
            scripts.filter(move |script| script.parts[index].mark.outcome == outcome)
        };
        let marks = self
            .scripts
            .iter()
            .map(|it| &it.parts[index].mark)
            .collect_vec();
        let count = |outcome| {
            let students = marks
                .iter()
                .positions(|it| it.standing() == outcome)
                .collect_vec();
            Count {
                outcome,
                count: students.len(),
                students,
            }
        };
        let settled = marks.len() - with(Outcome::Review).count() - with(Outcome::Excused).count();
        let earned = marks.iter().fold(0.0, |sum, mark| sum + mark.score);
        let waiting = |script: &'v Script| {
            let marked = &script.parts[index];
            Waiting {
                student: self.student(script),
                reply: shortened(&marked.reply().to_string()),
                why: &marked.mark.doubt,
                model: &marked.part.answer,
            }
        };
        let title = sheet.exercises[part.exercise].title.as_str();
        PartSummary {
            id: &part.id,
            exercise: part.id.ends_with('a').then_some(title),
            kind: part.kind,
            counts: OUTCOMES.map(count),
            question: self.view.question(sheet, part),
            topic: title,
            example: example.map(|it| self.student(it).name),
            earned: rounded(earned),
            possible: settled as u32 * part.marks,
            waiting: self
                .scripts
                .iter()
                .copied()
                .filter(|it| it.parts[index].mark.is_waiting())
                .map(waiting)
                .collect(),
        }
    }

    fn mistake(&self, id: &'v str, makers: &[&'v Script]) -> Mistake<'v> {
        let maker = |&script: &&'v Script| {
            let mut labels = Vec::new();
            for marked in script.parts.iter().filter(|it| it.mark.shows(id)) {
                let doubt = if marked.mark.is_unsure { "?" } else { "" };
                labels.push(format!("{}{doubt}", marked.part.id));
            }
            Maker {
                student: self.student(script),
                parts: labels.join(", "),
            }
        };
        let mistake = &self.marks.record.mistakes[id];
        Mistake {
            id,
            is_sure: makers.iter().all(|script| script.has_surely_made(id)),
            slip: self.view.line(&mistake.slip),
            advice: self.view.line(&mistake.advice),
            makers: makers.iter().map(maker).collect(),
        }
    }

    fn unmatched(&self, stray: &Stray) -> Unmatched {
        let last = stray.hand_in.last();
        Unmatched {
            place: last.place(),
            typed: shortened(&last.row.who.typed()),
            why: stray.doubt.explain(&self.marks.register),
        }
    }
}

fn hardest(parts: &[PartSummary]) -> Vec<usize> {
    let share = |index: usize| parts[index].earned / f64::from(parts[index].possible);
    let is_settled = |part: &PartSummary| 2 * part.waiting.len() < part.possible as usize;
    let hard = (0..parts.len()).filter(|&it| is_settled(&parts[it]) && share(it) < HARD);
    let ranked = hard.sorted_by(|&one, &other| share(one).total_cmp(&share(other)));
    ranked.take(MOST_HARD_PARTS).collect()
}

fn median(sorted: &[f64]) -> f64 {
    if sorted.is_empty() {
        return 0.0;
    }
    f64::midpoint(sorted[(sorted.len() - 1) / 2], sorted[sorted.len() / 2])
}

fn histogram(scores: &[f64], out_of: u32) -> Vec<Bar> {
    let width = (out_of + 1).div_ceil(MOST_BARS);
    let counts = scores.iter().counts_by(|&it| it as u32 / width * width);
    let tallest = counts.values().copied().max().unwrap_or(1);
    let bar = |low: u32| {
        let count = counts.get(&low).copied().unwrap_or(0);
        let height = 100 * count / tallest;
        Bar { low, count, height }
    };
    (0..=out_of).step_by(width as usize).map(bar).collect()
}
