//! What `mark` says to a person.

use crate::base::words::{counted, some_of};
use crate::class_set::Marked;
use crate::cli::terminal::{self, BAD, BOLD, FAINT, GOOD, harmless};
use crate::intake::Reply;
use crate::lesson::markup;
use crate::mark::history::{self, Line};
use crate::mark::ledger::Withdrawal;
use crate::mark::{MarkedPart, Marks, Outcome, Script, Status, Stray};
use jiff::tz::TimeZone;
use std::path::Path;

/// Of each kind of remark. The report has them all.
const MOST_SHOWN: usize = 4;
const MOST_MISTAKES: usize = 3;

pub fn marks(marked: &Marked, set: &Path) -> String {
    let marks = &marked.marks;
    let again = format!("fifteen mark {}", terminal::quoted(set));
    let mut text = undone(marked, &again);
    let graded = marks.graded().count();
    let class = counted(marks.scripts.len(), "sheet");
    text += &format!("{BOLD}Marked {graded} of {class}.{BOLD:#}");
    if graded > 0 {
        let so_far = if marks.waiting() > 0 { ", so far" } else { "" };
        let out_of = marks.record.out_of();
        text += &format!(" The mean is {:.1} out of {out_of}{so_far}.", marks.mean());
    }
    text += "\n";
    for remark in remarks(marks) {
        text += &format!("  {}.\n", harmless(remark.trim_end_matches('.')));
    }
    text += &format!("\nIn {}:\n{}\n", set.join("marks").display(), guide(marked));
    text + &next_steps(marks, &again).join("\n")
}

fn next_steps(marks: &Marks, again: &str) -> Vec<String> {
    let mut steps = Vec::new();
    if marks.still_held() > 0 {
        steps.push(format!("Held work changes no mark. Compare it in review.xlsx, and settle it there or run\n  {again} --accept NAME"));
    }
    if marks.waiting() > 0 {
        let rows = counted(marks.waiting(), "row");
        steps.push(format!(
            "Next: settle {rows} in review.xlsx, and run\n  {again}"
        ));
    } else if steps.is_empty() {
        steps.push("Nothing awaits review.".to_owned());
    }
    if marks.hand_back.is_some() {
        steps.push("The work has been handed back, so any second hand-in is held.".to_owned());
    } else if marks.waiting() == 0 && marks.graded().next().is_some() {
        steps.push(format!("When the work goes back, say so, and any second hand-in is then held:\n  {again} --handed-back"));
    }
    steps
}

fn guide(marked: &Marked) -> String {
    let sides = marked.written.clone().unwrap_or_default();
    let slips = format!("to cut up and hand back: {}", counted(sides, "side"));
    let review = "for your own marks and comments (also as CSV)";
    let pictures = "the handwriting that review.xlsx asks about";
    let mut files = vec![
        ("report.html", "for the next lesson"),
        ("gradebook.xlsx", "the marks (also as CSV)"),
    ];
    if !marked.marks.mistakes().is_empty() {
        files.push(("slides.html", "for going over the commonest mistakes"));
    }
    if sides > 0 {
        files.push(("slips.pdf", &slips));
    }
    files.push(("feedback/", "a page for each student"));
    files.push(("review.xlsx", review));
    if !marked.marks.pages().is_empty() {
        files.push(("pictures.html", pictures));
    }
    terminal::guide(&files)
}

fn undone(marked: &Marked, again: &str) -> String {
    if marked.undone.is_empty() {
        return String::new();
    }
    let mut events = history::tell(&marked.marks);
    events.retain(|it| marked.undone.contains(&it.numbers[0]));
    let Some(Withdrawal::Undone(by)) = events.first().and_then(|event| event.withdrawal) else {
        return String::new();
    };
    let mut text = String::new();
    for event in events.iter().take(MOST_SHOWN) {
        let what = harmless(&event.what);
        text += &format!("Undid event {}, which was: {what}.\n", event.numbers[0]);
    }
    if events.len() > MOST_SHOWN {
        text += &format!("…and {} more.\n", events.len() - MOST_SHOWN);
    }
    text + &format!("To take that back, run\n  {again} --undo {by}\n\n")
}

fn remarks(marks: &Marks) -> Vec<String> {
    let mut lines = marks.page_account();
    for (id, makers) in marks.mistakes().iter().take(MOST_MISTAKES) {
        let is_sure = makers.iter().all(|script| script.has_surely_made(id));
        let hedge = if is_sure { "" } else { "may have " };
        let slip = &marks.record.mistakes[*id].slip;
        let students = counted(makers.len(), "student");
        lines.push(format!("{students} {hedge}{slip}"));
    }
    let part_marked = marks.titles(|it| it.status() == Status::PartMarked);
    let groups = [
        ("Nothing from", marks.missing()),
        ("Only part marked, so in no total", part_marked),
        ("Late", marks.titles(|it| it.is_late)),
    ];
    for (heading, students) in groups.iter().filter(|(_, students)| !students.is_empty()) {
        lines.push(format!("{heading}: {}", some_of(students)));
    }
    let held = |line: &String| format!("Held: {line}");
    let question = |stray: &Stray| {
        let place = stray.hand_in.last().place();
        let why = stray.doubt.explain(&marks.register);
        format!("Whose is {place}? It is not marked: {why}")
    };
    for group in [
        marks.held_lines().iter().map(held).collect::<Vec<_>>(),
        marks.unmatched().map(question).collect(),
        marks.misfits(),
        marks.resubmissions(),
        marks.uncovered(),
    ] {
        lines.extend(group.iter().take(MOST_SHOWN).cloned());
        if group.len() > MOST_SHOWN {
            let more = group.len() - MOST_SHOWN;
            lines.push(format!("…and {more} more like that, in the report"));
        }
    }
    lines
}

pub fn history(history: &[Line], set: &Path) -> String {
    if history.is_empty() {
        return "Nothing has come in yet.".to_owned();
    }
    let width = history.len().to_string().len();
    let zone = TimeZone::system();
    let mut text = String::new();
    for event in history {
        let when = match event.at {
            Some(at) => zone.to_datetime(at).strftime("%Y-%m-%d %H:%M").to_string(),
            None => "earlier".to_owned(),
        };
        let what = harmless(&event.what).replace('\n', " ");
        let line = format!("{:width$}  {when:16}  {what}", event.numbers[0]);
        text += &match event.withdrawal {
            None => format!("{line}\n"),
            Some(Withdrawal::Undone(by)) => format!("{FAINT}{line}{FAINT:#}  [undone by {by}]\n"),
            Some(Withdrawal::Forgotten(by)) => {
                format!("{FAINT}{line}{FAINT:#}  [forgotten by {by}]\n")
            }
        };
    }
    let set = terminal::quoted(set);
    text + &format!("\nTo withdraw one, give its number:\n  fifteen mark {set} --undo N")
}

/// The parts that were asked about, in the sheet's order.
pub fn check(script: &Script, replies: &[(String, Reply)]) -> String {
    const INDENT: &str = "     ";
    let mut lines = vec![format!("{BOLD}{}{BOLD:#}", harmless(script.title()))];
    for marked in &script.parts {
        let MarkedPart { part, mark, .. } = marked;
        if !replies.iter().any(|it| it.0.eq_ignore_ascii_case(&part.id)) {
            continue;
        }
        let style = if mark.score > 0.0 { GOOD } else { BAD };
        let outcome = mark.outcome;
        let sent = &marked.sent;
        lines.push(format!("{:4} {style}{outcome:14}{style:#} {sent}", part.id));
        let feedback = markup::plain_text(&markup::parse(mark.sentence()).unwrap_or_default());
        let mut remarks = vec![mark.doubt.clone(), feedback.trim().to_owned()];
        if mark.outcome != Outcome::Right {
            remarks.push(format!("The key has: {}", part.answer));
        }
        for remark in remarks.iter().filter(|remark| !remark.is_empty()) {
            for line in terminal::wrapped(remark, terminal::WIDTH - INDENT.len()) {
                lines.push(format!("{INDENT}{line}"));
            }
        }
    }
    lines.join("\n")
}
