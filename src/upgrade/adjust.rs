//! Keeps an old set's marks: where today's rules would give others, an entry says what they were.

use super::convert::{Adjustments, Converter, Signatures};
use super::ledger_2::{OldAction, OldDecision, OldLedger};
use super::marks_2::{self, OldPart, Work};
use super::rows_2::{self, Submission};
use crate::base::Result;
use crate::intake::{Calendar, Reply, Verdict, is_blank};
use crate::mark::ledger::{Award, Override, Value};
use crate::mark::{
    Arrival, HandIn, Judge, Ledger, MarkedPart, Marks, Outcome, Owners, Query, Script, Status,
};
use crate::record::Record;
use itertools::Itertools;
use std::collections::{BTreeMap, HashMap};

pub fn with_the_same_marks(
    old: &OldLedger,
    record: &Record,
    calendar: &Calendar,
) -> Result<Ledger> {
    let versions = rows_2::versions(old);
    let converter = Converter::new(old, &versions, calendar);
    let mut adjustments = Adjustments::new();
    let withdrawals = converter
        .ledger(&Signatures::new(), &adjustments)
        .now()
        .withdrawals();
    let in_force = versions
        .iter()
        .filter(|it| withdrawals[it.event.number - 1].is_none());
    let submissions = rows_2::submissions(&in_force.collect_vec(), old);
    let mut signatures = Signatures::new();
    for submission in &submissions {
        signatures.extend(
            submission
                .versions
                .iter()
                .map(|it| (it.index, submission.signed)),
        );
    }
    let judge = Judge::new(record)?;
    let mut ledger = converter.ledger(&signatures, &adjustments);
    let old_scripts = old_scripts(old, &submissions, &versions, record, &ledger, &judge);
    // The replies go first. Only a part whose mark still differs is then given its mark outright.
    for adjust in [same_entries, same_mark] {
        let mut marks = Marks::collate(record, ledger.now());
        for script in marks.scripts.iter_mut().chain(&mut marks.removed) {
            script.judge(&judge);
            let student = marks.register.who(script.person);
            let old_parts = old_scripts
                .get(&script.person)
                .map_or(&[][..], Vec::as_slice);
            for (old, new) in old_parts.iter().zip(&script.parts) {
                let entry = |value| Override {
                    student: student.clone(),
                    part: new.part.id.clone(),
                    about: None,
                    value,
                };
                let entries = adjustments
                    .entry(last_event_of(script, &ledger))
                    .or_default();
                entries.extend(adjust(old, new, script).into_iter().map(entry));
            }
        }
        drop(marks);
        ledger = converter.ledger(&signatures, &adjustments);
    }
    Ok(ledger)
}

/// By person.
fn old_scripts<'a>(
    old: &'a OldLedger,
    submissions: &[Submission<'a>],
    versions: &[rows_2::Version],
    record: &'a Record,
    ledger: &Ledger,
    judge: &Judge,
) -> HashMap<usize, Vec<OldPart<'a>>> {
    let arrivals = Arrival::all_in(ledger.events().iter());
    let owners = Owners::of(record, ledger.now(), &Arrival::in_force(ledger.now()));
    let register = &owners.register;
    let sheet_with = |code: &str| register.sheet_with(code).map(|it| &record.sheets[it]);
    // Each with the number of the event that it first came in.
    let mut works = HashMap::<usize, Vec<(usize, Work)>>::new();
    for submission in submissions.iter().filter(|it| !it.is_empty()) {
        let first = submission.versions[0];
        let arrival = arrivals[submission.signed.index];
        let found = match owners.assignment(&HandIn::new(arrival)) {
            Ok(Some(assignment)) if assignment.to.is_some() => {
                owners.assignee(assignment, arrival.row)
            }
            _ => owners.identify(&arrival).ok(),
        };
        let Some(found) = found else { continue };
        let dated = |(&label, &(text, row)): (_, &(_, usize))| {
            (label, (text, (versions[row].event.number, row)))
        };
        let work = Work {
            sheet: first
                .row
                .sheet
                .as_deref()
                .and_then(sheet_with)
                .unwrap_or(&record.sheets[found.sheet]),
            row: Some(first.row),
            asked: &first.tab.parts,
            time: submission.time,
            replies: submission.replies.iter().map(dated).collect(),
        };
        works
            .entry(found.person)
            .or_default()
            .push((first.event.number, work));
    }
    let mut decisions = HashMap::<usize, Vec<&OldDecision>>::new();
    for event in ledger
        .now()
        .in_force()
        .map(|it| &old.events[it.number() - 1])
    {
        match &event.action {
            OldAction::Decided(decision) if let Some(found) = register.find(&decision.student) => {
                // One that named only a shared sheet went to the first student on it.
                let is_holder = found < record.sheets.len();
                let person = if is_holder {
                    register.at(found)[0]
                } else {
                    found
                };
                decisions.entry(person).or_default().push(decision);
            }
            OldAction::Typed {
                student,
                sheet,
                replies,
            } if let Some((person, sheet)) = register.find(student).zip(sheet_with(sheet)) => {
                let works = works.entry(person).or_default();
                let known = works
                    .iter()
                    .position(|(_, it)| it.row.is_none() && it.sheet.code == sheet.code);
                let (_, mut typed) = match known {
                    Some(index) => works.remove(index),
                    None => (
                        0,
                        Work {
                            sheet,
                            row: None,
                            asked: &[],
                            time: None,
                            replies: BTreeMap::new(),
                        },
                    ),
                };
                let cells = replies
                    .iter()
                    .map(|(label, text)| (label.as_str(), (text.as_str(), (event.number, 0))));
                typed.replies.extend(cells);
                typed.replies.retain(|_, (text, _)| !is_blank(text));
                works.extend((!typed.replies.is_empty()).then_some((event.number, typed)));
            }
            _ => {}
        }
    }
    let script = |person: usize| {
        let works = works
            .remove(&person)
            .unwrap_or_default()
            .into_iter()
            .sorted_by_key(|it| it.0);
        let works = works.map(|(_, work)| work).collect_vec();
        let sheet = &record.sheets[register.people[person].sheet];
        let decisions = decisions.get(&person).map_or(&[][..], Vec::as_slice);
        (person, marks_2::script(sheet, &works, decisions, judge))
    };
    (0..register.people.len()).map(script).collect()
}

/// The entries go with it, so that they outrank all of the student's work and add no event.
fn last_event_of(script: &Script, ledger: &Ledger) -> usize {
    let received = script.hand_ins.iter().map(|it| it.last().event);
    let own = received.chain(script.overrides.iter().map(|it| it.0));
    let last = own.map(|it| it.number()).max();
    last.or_else(|| ledger.now().in_force().last().map(|it| it.number()))
        .unwrap_or_default()
}

/// Replies that the judge would treat alike are the same here.
fn as_judged(reply: &Reply, award: Option<Award>) -> Option<&str> {
    match reply.doubt() {
        Some(_) if award.is_none() => None,
        None if !reply.is_blank() => Some(reply.written()),
        _ => Some(""),
    }
}

fn same_entries(old: &OldPart, new: &MarkedPart, _: &Script) -> Vec<Value> {
    let (reply, award) = match &old.overrides.query {
        Some(Query::Disputed(why)) => (Reply::unclear(old.reply.written(), why), None),
        _ => (old.reply.clone(), old.overrides.award),
    };
    let mut values = Vec::new();
    let is_as_it_was =
        as_judged(&reply, award) == as_judged(new.reply(), award) && award == new.overrides.award;
    if !is_as_it_was || new.mark.is_outdated {
        let reply = match as_judged(&reply, award) {
            Some(text) if Some(text) == as_judged(new.sent, award) => Reply::default(),
            Some("") => Reply::Verdict(Verdict::Blank),
            _ => reply,
        };
        values.push(typed(reply, new));
        values.extend(award.map(|award| Value::Mark(Some(award))));
    }
    if old.overrides.comment != new.overrides.comment {
        values.push(Value::Comment(old.overrides.comment.clone()));
    }
    values
}

fn same_mark(old: &OldPart, new: &MarkedPart, script: &Script) -> Vec<Value> {
    // A paper was finished as soon as it had one entry.
    let is_left_halfway = script.status() == Status::PartMarked && !script.lacks_a_page();
    if (old.mark.outcome, old.mark.score) == (new.mark.outcome, new.mark.score) {
        let is_to_finish = is_left_halfway && new.is_untouched();
        return Vec::from_iter(is_to_finish.then(|| typed(Reply::Verdict(Verdict::Blank), new)));
    }
    vec![match old.mark.outcome {
        Outcome::Review => typed(Reply::unclear(old.reply.written(), &old.mark.doubt), new),
        Outcome::Blank => typed(Reply::Verdict(Verdict::Blank), new),
        Outcome::Excused => Value::Mark(Some(Award::Excused)),
        _ => Value::Mark(Some(Award::Marks(old.mark.score))),
    }]
}

fn typed(reply: Reply, part: &MarkedPart) -> Value {
    let sheet = part.sheet.code.clone();
    Value::Reply { reply, sheet }
}
