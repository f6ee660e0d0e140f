//! What `mark` says to a person.

use crate::base::words::{counted, some_of};
use crate::class_set::{Checked, Marked};
use crate::cli::terminal::{self, BAD, BOLD, FAINT, GOOD, harmless};
use crate::mark::Outcome;
use crate::mark::history::Line;
use crate::mark::ledger::Withdrawal;
use jiff::tz::TimeZone;
use std::path::Path;

/// Of each kind of remark. The report has them all.
const MOST_SHOWN: usize = 4;
const MOST_MISTAKES: usize = 3;

pub fn marks(marked: &Marked, set: &Path, results: &Path) -> String {
    let again = format!("fifteen mark {}", terminal::quoted(set));
    let mut text = undone(&marked.undone, &again);
    let handed_in = marked
        .students
        .iter()
        .filter(|it| it.status.is_graded())
        .count();
    let class = counted(marked.students.len(), "sheet");
    text += &format!("{BOLD}Marked {handed_in} of {class}.{BOLD:#}");
    if handed_in > 0 {
        let so_far = if marked.waiting > 0 { ", so far" } else { "" };
        let Marked { mean, out_of, .. } = marked;
        text += &format!(" The mean is {mean:.1} out of {out_of}{so_far}.");
    }
    text += "\n";
    for remark in remarks(marked) {
        text += &format!("  {}.\n", harmless(remark.trim_end_matches('.')));
    }
    text += &format!("\nIn {}:\n{}\n", results.display(), guide(marked));
    let mut steps = Vec::new();
    if !marked.held.is_empty() {
        steps.push(format!("Held work changes no mark. Compare it in review.xlsx, and settle it there or run\n  {again} --accept NAME"));
    }
    if marked.waiting > 0 {
        let rows = counted(marked.waiting, "row");
        steps.push(format!(
            "Next: settle {rows} in review.xlsx, and run\n  {again}"
        ));
    } else if marked.held.is_empty() {
        steps.push("Nothing awaits review.".to_owned());
    }
    if marked.waiting == 0 && handed_in > 0 && !marked.is_handed_back {
        steps.push(format!("When the work goes back, say so, and any second hand-in is then held:\n  {again} --handed-back"));
    }
    text + &steps.join("\n")
}

fn guide(marked: &Marked) -> String {
    let sides = counted(marked.slip_sides, "side");
    let slips = format!("to cut up and hand back: {sides}");
    let mut files = vec![
        ("report.html", "for the next lesson"),
        ("gradebook.xlsx", "the marks (also as CSV)"),
    ];
    if marked.slip_sides > 0 {
        files.push(("slips.pdf", &slips));
    }
    files.push(("feedback/", "a page for each student"));
    files.push((
        "review.xlsx",
        "for your own marks and comments (also as CSV)",
    ));
    if !marked.page_account.is_empty() {
        files.push((
            "pictures.html",
            "the handwriting that review.xlsx asks about",
        ));
    }
    terminal::guide(&files)
}

fn undone(events: &[Line], again: &str) -> String {
    let Some(Withdrawal::Undone(by)) = events.first().and_then(|event| event.withdrawal) else {
        return String::new();
    };
    let mut text = String::new();
    for event in events.iter().take(MOST_SHOWN) {
        text += &format!(
            "Undid event {}. {}.\n",
            event.numbers[0],
            harmless(&event.what)
        );
    }
    if events.len() > MOST_SHOWN {
        text += &format!("…and {} more.\n", events.len() - MOST_SHOWN);
    }
    text + &format!("To take that back, run\n  {again} --undo {by}\n\n")
}

fn remarks(marked: &Marked) -> Vec<String> {
    let mut lines = marked.page_account.clone();
    for (mistake, makers) in marked.mistakes.iter().take(MOST_MISTAKES) {
        lines.push(format!("{} {mistake}", counted(*makers, "student")));
    }
    let groups = [
        ("Nothing from", &marked.missing),
        ("Only part marked, so in no total", &marked.part_marked),
        ("Late", &marked.late),
    ];
    for (heading, students) in groups.iter().filter(|(_, students)| !students.is_empty()) {
        lines.push(format!("{heading}: {}", some_of(students)));
    }
    let held = marked.held.iter().map(|it| format!("Held: {it}")).collect();
    let mut strays = Vec::new();
    for stray in &marked.unmatched {
        strays.push(format!(
            "Whose is {}? It is not marked: {}",
            stray.place, stray.why
        ));
    }
    for group in [
        &held,
        &strays,
        &marked.misfits,
        &marked.resubmissions,
        &marked.uncovered,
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

pub fn check(checked: &Checked) -> String {
    const INDENT: &str = "     ";
    let mut lines = vec![format!("{BOLD}{}{BOLD:#}", harmless(&checked.title))];
    for part in &checked.parts {
        let style = if part.score > 0.0 { GOOD } else { BAD };
        let outcome = part.outcome.name();
        lines.push(format!(
            "{:4} {style}{outcome:14}{style:#} {}",
            part.id, part.reply
        ));
        let mut remarks = vec![part.doubt.clone(), part.feedback.clone()];
        if part.outcome != Outcome::Right {
            remarks.push(format!("The key has: {}", part.key));
        }
        for remark in remarks.iter().filter(|remark| !remark.is_empty()) {
            for line in terminal::wrapped(remark, terminal::WIDTH - INDENT.len()) {
                lines.push(format!("{INDENT}{line}"));
            }
        }
    }
    lines.join("\n")
}
