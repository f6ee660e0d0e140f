//! Entries that the teacher makes one at a time, with the marks in view.
//!
//! Each says as little as it can, so that one from a stale page spoils nothing else.

use super::amendment::{Amendment, Subject, accept_all, read_mark};
use super::borrowed::give_paper;
use super::ledger::{Action, Assignee, Award, Choice, Override, Value};
use super::{MarkedPart, Marks, Script};
use crate::base::{Diagnostic, Fingerprint, Result};
use crate::intake::{Reply, Verdict, is_blank};
use serde::{Deserialize, Serialize};

const LONGEST_TEXT: usize = 5000;

/// The page sends an entry until it hears that it is stored, so one may come twice.
#[derive(Deserialize)]
pub struct NamedEntry {
    pub name: Option<String>,
    #[serde(flatten)]
    pub entry: Entry,
}

/// A `student` is a [handle](Marks::handle).
#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Entry {
    /// What they wrote, or a verdict. An empty one withdraws the teacher's reply and mark.
    Reply {
        student: String,
        part: String,
        text: String,
    },
    RestAreRight {
        student: String,
    },
    /// The parts that have no entry were left blank.
    Finish {
        student: String,
    },
    Absent {
        student: String,
    },
    Present {
        student: String,
    },
    /// The mark is as it was typed.
    Mark {
        on: Vec<Seen>,
        text: String,
    },
    Comment {
        on: Vec<Seen>,
        text: String,
    },
    /// Whose a stray row is. Without a `sheet`, they answered their own.
    Assign {
        row: Fingerprint,
        student: String,
        sheet: Option<String>,
    },
    Ignore {
        row: Fingerprint,
    },
    /// Accepts a held hand-in, or sets it aside.
    Rule {
        row: Fingerprint,
        choice: Choice,
    },
    /// Another student wrote the scanned paper that is with `from`.
    GivePaper {
        from: String,
        student: String,
    },
    AcceptAll,
    HandedBack,
    /// Takes back the entry that had this name.
    Undo {
        of: String,
    },
}

/// One student's reply to one part.
#[derive(Clone, Serialize, Deserialize)]
pub struct Seen {
    pub student: String,
    pub part: String,
    /// The fingerprint of the reply that was in view. Without one, whichever counts now.
    pub reply: Option<Fingerprint>,
}

impl Entry {
    /// What to add to the ledger. Nothing, if it says that already.
    pub fn actions(&self, marks: &Marks) -> Result<Vec<Action>> {
        let script = |handle: &str| marks.script_with(handle);
        let action = match self {
            Entry::GivePaper { from, student } => {
                return give_paper(script(from)?, script(student)?, marks);
            }
            Entry::Reply {
                student,
                part,
                text,
            } => {
                let script = script(student)?;
                reply(script, part_of(script, part)?, bounded(text)?, marks)?
            }
            Entry::RestAreRight { student } => fill(script(student)?, Verdict::Right, marks),
            Entry::Finish { student } => fill(script(student)?, Verdict::Blank, marks),
            Entry::Absent { student } => absent(script(student)?, marks)?,
            Entry::Present { student } => {
                let script = script(student)?;
                let parts = script.parts.iter().filter(|it| says_absent(it));
                typed(script, parts, Reply::NONE, marks)
            }
            Entry::Mark { on, text } => amend(on, marks, |marked| {
                read_mark(text, marked.part).map(Amendment::Mark)
            })?,
            Entry::Comment { on, text } => {
                let comment = bounded(text)?;
                amend(on, marks, |_| Ok(Amendment::Comment(comment.to_owned())))?
            }
            Entry::Assign {
                row,
                student,
                sheet,
            } => {
                let script = script(student)?;
                let sheet = sheet.as_ref().unwrap_or(&script.sheet.code);
                if marks.register.sheet_with(sheet).is_none() {
                    return Err(Diagnostic::new(format!("there is no sheet {sheet:.20}")));
                }
                let assignee = Assignee::Student {
                    who: marks.register.who(script.person),
                    sheet: sheet.clone(),
                };
                settle(*row, Amendment::Assignee(Some(assignee)), marks)?
            }
            Entry::Ignore { row } => {
                settle(*row, Amendment::Assignee(Some(Assignee::Nobody)), marks)?
            }
            Entry::Rule { row, choice } => settle(*row, Amendment::Choice(Some(*choice)), marks)?,
            Entry::AcceptAll => accept_all(&marks.scripts, false),
            Entry::Undo { of } => {
                let of = Fingerprint::of(of);
                let events = marks.ledger.in_force().filter(|it| it.cells.contains(&of));
                let ids: Vec<_> = events.map(|it| it.id).collect();
                (!ids.is_empty()).then_some(Action::Undid(ids))
            }
            Entry::HandedBack => marks.hand_back.is_none().then_some(Action::HandedBack),
        };
        Ok(Vec::from_iter(action))
    }
}

fn reply(
    script: &Script,
    marked: &MarkedPart,
    text: &str,
    marks: &Marks,
) -> Result<Option<Action>> {
    // A dash says that they wrote nothing.
    let dash = (is_blank(text) && !text.is_empty()).then_some(Verdict::Blank);
    let verdict = dash.or(Verdict::meant(text, marked.part));
    if verdict == Some(Verdict::Absent) {
        return absent(script, marks);
    }
    // A verdict on what a student sent in is a mark for that reply, and goes if the reply does.
    let is_sent_in = marked.about().is_some() && !marked.is_on_paper();
    // Nor does it take the place of what the teacher has typed for them.
    let is_typed = marked.overrides.written().is_some_and(Reply::is_an_answer);
    if let Some(verdict) = verdict.filter(|&it| is_sent_in || (is_typed && it != Verdict::Blank)) {
        let mark = Amendment::Mark(read_mark(&verdict.to_string(), marked.part)?);
        let student = marks.register.who(script.person);
        return Ok(Subject::part(student, &marked.part.id, None, marks).action(&[mark], marks));
    }
    let reply = verdict.map_or(text.into(), Reply::Verdict);
    let overrides = &marked.overrides;
    let has_a_mark = overrides.award.is_some() && !overrides.is_verdict;
    let is_stored = overrides.reply.as_ref().unwrap_or(Reply::NONE) == &reply;
    if is_stored && !has_a_mark && overrides.query.is_none() {
        return Ok(None);
    }
    Ok(typed(script, [marked], &reply, marks))
}

fn fill(script: &Script, verdict: Verdict, marks: &Marks) -> Option<Action> {
    let rest = script.parts.iter().filter(|it| it.is_untouched());
    typed(script, rest, &Reply::Verdict(verdict), marks)
}

fn absent(script: &Script, marks: &Marks) -> Result<Option<Action>> {
    if script.status().is_handed_in() {
        let has_work = Diagnostic::new("they have answers, so they cannot be absent");
        return Err(has_work.advice("empty or undo those first"));
    }
    let free = script.parts.iter().find(|it| it.is_untouched());
    let first = free.filter(|_| !script.parts.iter().any(says_absent));
    let reply = Reply::Verdict(Verdict::Absent);
    Ok(typed(script, first, &reply, marks))
}

fn says_absent(marked: &MarkedPart) -> bool {
    marked.overrides.verdict() == Some(Verdict::Absent)
}

fn typed<'p>(
    script: &Script,
    parts: impl IntoIterator<Item = &'p MarkedPart<'p>>,
    reply: &Reply,
    marks: &Marks,
) -> Option<Action> {
    let student = marks.register.who(script.person);
    let entry = |marked: &MarkedPart| {
        let value = Value::typed(reply.clone(), &marked.sheet.code);
        Override::new(&student, &marked.part.id, None, value)
    };
    overrode(parts.into_iter().map(entry).collect())
}

fn amend(
    on: &[Seen],
    marks: &Marks,
    change: impl Fn(&MarkedPart) -> Result<Amendment>,
) -> Result<Option<Action>> {
    let mut all = Vec::new();
    for seen in on {
        let script = marks.script_with(&seen.student)?;
        let marked = part_of(script, &seen.part)?;
        let student = marks.register.who(script.person);
        let subject = Subject::part(student, &seen.part, seen.reply, marks);
        if let Some(Action::Overrode(overrides)) = subject.action(&[change(marked)?], marks) {
            all.extend(overrides);
        }
    }
    Ok(overrode(all))
}

fn overrode(overrides: Vec<Override>) -> Option<Action> {
    (!overrides.is_empty()).then_some(Action::Overrode(overrides))
}

fn settle(row: Fingerprint, change: Amendment, marks: &Marks) -> Result<Option<Action>> {
    if marks.hand_in(row).is_none() {
        return Err(Diagnostic::new("those answers have been withdrawn"));
    }
    Ok(Subject::HandIn(row).action(&[change], marks))
}

fn part_of<'s, 'a>(script: &'s Script<'a>, label: &str) -> Result<&'s MarkedPart<'a>> {
    let unknown = || Diagnostic::new(format!("there is no part {label:.20}"));
    script.part(label).ok_or_else(unknown)
}

/// What stands in the box that an [`Entry::Reply`] is typed into.
pub fn shown_entry(marked: &MarkedPart) -> String {
    let overrides = &marked.overrides;
    let verdict = match (&overrides.reply, overrides.award) {
        _ if overrides.is_disputed() => return String::new(),
        (Some(Reply::Text(text)), _) => return text.to_string(),
        (_, Some(Award::Excused)) => Verdict::Excused,
        (_, Some(Award::Marks(0.0))) => Verdict::Wrong,
        (_, Some(Award::Marks(marks))) if marks == f64::from(marked.part.marks) => Verdict::Right,
        (Some(Reply::Verdict(Verdict::Blank)), _) => Verdict::Blank,
        _ => return String::new(),
    };
    verdict.to_string()
}

fn bounded(text: &str) -> Result<&str> {
    if text.chars().count() > LONGEST_TEXT {
        let cure = format!("keep it to {LONGEST_TEXT} characters");
        return Err(Diagnostic::new("that is too long").advice(cure));
    }
    Ok(text.trim())
}
