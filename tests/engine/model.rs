//! The rules of marking, as plainly as they can be put. Time only goes forward here, so the order
//! of the steps is also the order of the hand-ins.

use crate::mark::Status;

pub const KEY: [&str; 2] = ["3", "6"];

pub type Replies = [String; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Form,
    SavedPage,
    CopiedText,
    PracticePage,
    Quiz,
    Paper,
    Table,
}

#[derive(Clone, Debug)]
pub enum Step {
    HandIn {
        student: usize,
        source: Source,
        replies: Replies,
        is_late: bool,
    },
    /// The one typed table, as it now is, with a row for each student.
    Table(Vec<Replies>),
    /// What the teacher types in the app. An empty text withdraws the last.
    Entry {
        student: usize,
        part: usize,
        text: String,
    },
    /// About the hand-in that came at that step.
    Rule {
        step: usize,
        accept: bool,
    },
    HandBack,
    Undo(usize),
}

#[derive(Debug, PartialEq)]
pub struct Standing {
    pub replies: Replies,
    pub score: f64,
    pub held: usize,
    pub is_late: bool,
    pub is_handed_in: bool,
    pub is_part_marked: bool,
}

struct Work {
    came: usize,
    source: Source,
    /// Each reply, with the step at which it came to count.
    cells: [(String, usize); 2],
    is_late: bool,
    /// The step of the teacher's choice, and whether it was to accept.
    ruling: Option<(usize, bool)>,
}

pub fn in_force(steps: &[Step]) -> Vec<(usize, &Step)> {
    let mut in_force: Vec<(usize, &Step)> = Vec::new();
    for (index, step) in steps.iter().enumerate().rev() {
        if !in_force
            .iter()
            .any(|(_, later)| matches!(later, Step::Undo(it) if *it == index))
        {
            in_force.push((index, step));
        }
    }
    in_force.reverse();
    in_force
}

fn works(steps: &[(usize, &Step)], own: usize) -> Vec<Work> {
    let mut works: Vec<Work> = Vec::new();
    let work = |came: usize, source, replies: &Replies, is_late| {
        let cells = replies.clone().map(|reply| (reply, came));
        Work {
            came,
            source,
            cells,
            is_late,
            ruling: None,
        }
    };
    for &(at, step) in steps {
        match step {
            Step::HandIn {
                student,
                source,
                replies,
                is_late,
            } if *student == own => {
                works.push(work(at, *source, replies, *is_late));
            }
            Step::Table(rows) => match works.iter_mut().find(|it| it.source == Source::Table) {
                None => works.push(work(at, Source::Table, &rows[own], false)),
                Some(row) => {
                    for (cell, now) in row.cells.iter_mut().zip(&rows[own]) {
                        if cell.0 != *now {
                            *cell = (now.clone(), at);
                        }
                    }
                }
            },
            Step::Rule { step, accept } => {
                for work in works.iter_mut().filter(|it| it.came == *step) {
                    work.ruling = Some((at, *accept));
                }
            }
            _ => {}
        }
        works.retain(|it| {
            it.source == Source::Quiz || it.cells.iter().any(|cell| !cell.0.is_empty())
        });
    }
    works
}

pub fn standing(steps: &[Step], own: usize) -> Standing {
    let steps = in_force(steps);
    let handed_back = steps
        .iter()
        .find(|(_, it)| matches!(it, Step::HandBack))
        .map(|it| it.0);
    let mut entries = Vec::new();
    for &(at, step) in &steps {
        if let Step::Entry {
            student,
            part,
            text,
        } = step
            && *student == own
        {
            entries.push((at, *part, text));
        }
    }

    let mut works = works(&steps, own);
    let accepted_at = |work: &Work| work.ruling.filter(|it| it.1).map(|it| it.0);
    works.sort_by_key(|it| accepted_at(it).unwrap_or(it.came));
    let mut counted: Vec<&Work> = Vec::new();
    let mut held = Vec::new();
    let mut blank_attempt = false;
    for work in &works {
        if work.cells.iter().all(|cell| cell.0.is_empty()) {
            blank_attempt = true;
            continue;
        }
        let is_further = !counted.is_empty()
            || entries
                .iter()
                .any(|it| it.0 < work.came && !it.2.is_empty());
        let is_one_of_a_kind = matches!(work.source, Source::Quiz | Source::Paper);
        let is_held = work.source == Source::PracticePage
            || (is_one_of_a_kind && counted.iter().any(|it| it.source == work.source))
            || (work.source == Source::Quiz && blank_attempt)
            || (is_further && (work.is_late || handed_back.is_some_and(|it| it < work.came)));
        match work.ruling {
            None if is_held => held.push(work),
            Some((_, false)) => {}
            _ => {
                counted.retain(|it| !is_one_of_a_kind || it.source != work.source);
                counted.push(work);
            }
        }
    }

    let mut sent = Replies::default();
    let mut replies = Replies::default();
    let mut entered = 0;
    let mut is_late = false;
    for part in 0..2 {
        let answering = counted.iter().filter(|it| !it.cells[part].0.is_empty());
        let since = |it: &&&Work| it.cells[part].1.max(accepted_at(it).unwrap_or(0));
        if let Some(last) = answering.clone().max_by_key(since) {
            sent[part].clone_from(&last.cells[part].0);
            is_late |= last.is_late;
        }
        let accepted = answering.filter_map(|it| accepted_at(it)).max();
        let entry = entries
            .iter()
            .rfind(|it| it.1 == part && Some(it.0) > accepted);
        let typed = entry.map(|it| it.2).filter(|it| !it.is_empty());
        entered += usize::from(typed.is_some());
        replies[part] = typed.unwrap_or(&sent[part]).clone();
    }
    let has_news =
        |work: &&&Work| (0..2).any(|it| !["", &sent[it]].contains(&work.cells[it].0.as_str()));
    Standing {
        score: (0..2).filter(|&it| replies[it] == KEY[it]).count() as f64,
        replies,
        held: held.iter().filter(has_news).count(),
        is_late,
        is_handed_in: !counted.is_empty() || entered > 0,
        is_part_marked: counted.is_empty() && entered == 1,
    }
}

impl Standing {
    pub fn of(script: &crate::mark::Script) -> Standing {
        let read = |part: usize| {
            let reply = script.parts[part].reply();
            reply
                .picture()
                .map_or(reply.written(), |it| &it.reading)
                .to_owned()
        };
        Standing {
            replies: [read(0), read(1)],
            score: script.score(),
            held: script.still_held().count(),
            is_late: script.is_late,
            is_handed_in: script.status().is_handed_in(),
            is_part_marked: script.status() == Status::PartMarked,
        }
    }
}
