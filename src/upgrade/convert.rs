//! The events of a format 2 ledger as today's, one for one, so that each keeps its number.

use super::ledger_2::{self, OldAction, OldAssignment, OldDecision, OldEvent, OldFile, OldLedger};
use super::rows_2::{self, Submission, Version};
use crate::base::Fingerprint;
use crate::intake::{AnswerRow, Calendar, Delivery, Origin, Owner, Tab};
use crate::mark::Ledger;
use crate::mark::ledger::{Action, Assignment, Batch, Override, Value};
use itertools::Itertools;
use std::collections::HashMap;

pub struct Converter<'a> {
    old: &'a OldLedger,
    versions: &'a [Version<'a>],
    calendar: &'a Calendar,
    /// As if no file had been withdrawn, since an assignment outlives that.
    submissions: Vec<Submission<'a>>,
    /// Today's fingerprint of each reply that came in a file, by its old one.
    replies: HashMap<Fingerprint, Fingerprint>,
}

/// What is to be added to events, by their numbers.
pub type Adjustments = HashMap<usize, Vec<Override>>;

/// The version that came to say whose a row is, by the row's index.
pub type Signatures<'a> = HashMap<usize, &'a Version<'a>>;

impl<'a> Converter<'a> {
    pub fn new(
        old: &'a OldLedger,
        versions: &'a [Version<'a>],
        calendar: &'a Calendar,
    ) -> Converter<'a> {
        let texts = versions.iter().flat_map(|it| &it.row.replies).unique();
        let replies = texts.map(|text| (Fingerprint::of(text), ledger_2::reply(text)));
        let answers = replies.filter(|(_, reply)| reply.is_an_answer());
        Converter {
            old,
            versions,
            calendar,
            submissions: rows_2::submissions(&versions.iter().collect_vec(), old),
            replies: answers
                .map(|(old, reply)| (old, reply.fingerprint()))
                .collect(),
        }
    }

    pub fn ledger(&self, signatures: &Signatures, adjustments: &Adjustments) -> Ledger {
        let mut ledger = Ledger::new();
        let mut versions = self.versions.iter();
        for (old, &id) in self.old.events.iter().zip(&self.old.ids) {
            let (action, cells) = match &old.action {
                OldAction::Received(file) => (self.file(file, &mut versions, signatures), &[][..]),
                OldAction::Decided(decision) => (self.decision(decision), &decision.entries[..]),
                OldAction::Assigned(assignment) => {
                    (self.assignment(assignment), &assignment.entries[..])
                }
                _ => (self.other(old), &[][..]),
            };
            let mut event = ledger.draft(action, old.at);
            event.id = id;
            event.cells = cells.to_vec();
            event.adjustments = adjustments.get(&old.number).cloned().unwrap_or_default();
            ledger.add(event);
        }
        ledger
    }

    /// All of it counted, so none of it is held.
    fn file(
        &self,
        file: &OldFile,
        versions: &mut impl Iterator<Item = &'a Version<'a>>,
        signatures: &Signatures,
    ) -> Action {
        let mut tabs = Vec::new();
        for tab in &file.tabs {
            let versions = versions.take(tab.rows.len()).collect_vec();
            let signed = |it: &Version| signatures.get(&it.index).map(|it| it.row);

            let row = |version: &Version| {
                let signed = signed(version).unwrap_or(version.row);

                AnswerRow {
                    who: signed.who.clone(),
                    owner: signed.owner.clone(),
                    ..self.row(version)
                }
            };
            tabs.push(Tab {
                name: tab.name.clone(),
                parts: tab.parts.clone(),
                is_trusted: true,
                fits_another_set: false,
                rows: versions.into_iter().map(row).collect(),
            });
        }
        let original = file
            .replaces
            .and_then(|it| rows_2::file_of(&self.old.events[it - 1]));
        let delivery = Delivery {
            name: original.unwrap_or(file).name.clone(),
            path: file.path.clone(),
            tabs,
        };
        Action::Received(Batch {
            name: file
                .path
                .as_deref()
                .map_or(&file.name[..], |_| delivery.shown())
                .to_owned(),
            files: vec![delivery],
        })
    }

    fn row(&self, version: &Version) -> AnswerRow {
        let old = version.row;
        let is_cut = old.replies.iter().any(|it| it == ledger_2::CUT_SHORT);
        let drawn = version
            .tab
            .parts
            .iter()
            .filter_map(|it| Some((it.clone(), old.sheet.clone()?)));
        let origin = match (&old.page, &old.attempt) {
            (Some(page), _) => Origin::Paper(page.clone()),
            (None, Some(_)) => Origin::Quiz(drawn.collect()),
            (None, None) if old.number.is_none() || is_cut => Origin::Student,
            (None, None) => Origin::Table,
        };

        AnswerRow {
            id: self.id(version),
            number: old.number,

            time: old
                .time
                .as_ref()
                .and_then(|it| it.moment(version.event.at, self.calendar)),
            sender: old.who.emails.first().map(|it| it.to_lowercase().into()),
            replies: old.replies.iter().map(|it| ledger_2::reply(it)).collect(),
            origin,
            ..AnswerRow::default()
        }
    }

    /// The one that a review table of that format has for the row.
    fn id(&self, version: &Version) -> Fingerprint {
        if self.old.is_format_1 {
            return version.format_1_id;
        }
        version.id
    }

    fn decision(&self, decision: &OldDecision) -> Action {
        let entry = |value| Override {
            student: decision.student.clone(),
            part: decision.part.clone(),
            about: self.replies.get(&decision.reply).copied(),
            value,
        };
        let values = [
            Value::Mark(decision.mark),
            Value::Comment(decision.comment.clone()),
        ];
        Action::Overrode(values.map(entry).into())
    }

    /// It stopped counting once the row itself was mended.
    fn assignment(&self, old: &OldAssignment) -> Action {
        let is_named =
            |it: &&Version| old.rows.contains(&it.id) || old.rows.contains(&it.format_1_id);
        let mut rows = Vec::new();
        for submission in self
            .submissions
            .iter()
            .filter(|it| it.versions.iter().any(is_named))
        {
            let signed = submission.signed.row;
            let is_renamed = old.typed.as_ref().is_some_and(|typed| *typed != signed.who);
            if !is_renamed || signed.owner == Owner::Unknown {
                rows.extend(submission.versions.iter().map(|it| self.id(it)));
            }
        }
        Action::Assigned(Assignment {
            rows: rows.into_iter().unique().collect(),
            to: old.to.clone(),
            comment: old.comment.clone(),
        })
    }

    fn other(&self, event: &OldEvent) -> Action {
        match &event.action {
            OldAction::Typed {
                student,
                sheet,
                replies,
            } => {
                let entry = |(part, text): (&String, &String)| Override {
                    student: student.clone(),
                    part: part.clone(),
                    about: None,
                    value: Value::Reply {
                        reply: ledger_2::reply(text),
                        sheet: sheet.clone(),
                    },
                };
                Action::Overrode(replies.iter().map(entry).collect())
            }
            OldAction::Undid(numbers) => {
                Action::Undid(numbers.iter().map(|it| self.old.ids[it - 1]).collect())
            }
            _ => Action::Forgot,
        }
    }
}
