//! The whole class's marks.

use super::ledger::{Assignee, Assignment, Edition, Event};
use super::repeats::Tallies;
use super::{HandIn, Held, Judge, Script, Status};
use crate::base::words::{joined, slug};
use crate::base::{Diagnostic, Fingerprint, Result};
use crate::intake::names::name_words;
use crate::intake::{Doubt, Match, Register, Tab, Who};
use crate::record::{Format, Record};
use indexmap::IndexMap;
use itertools::Itertools;
use jiff::civil::Date;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

/// For each student, beyond which held hand-ins are counted but not shown.
const MOST_HELD_SHOWN: usize = 10;

pub struct Marks<'a> {
    pub record: &'a Record,
    pub ledger: Edition<'a>,
    pub due: Option<Date>,
    pub hand_back: Option<&'a Event>,
    pub register: Register<'a>,
    pub scripts: Vec<Script<'a>>,
    /// Those of students who have left the class. They are not judged.
    pub removed: Vec<Script<'a>>,
    /// In the order in which they came.
    pub strays: Vec<Stray<'a>>,
    pub tallies: Tallies,
}

/// A hand-in that could not be matched to a student by itself.
pub struct Stray<'a> {
    pub hand_in: HandIn<'a>,
    pub doubt: Doubt,
    /// What the teacher has said about it.
    pub assignment: Option<&'a Assignment>,
    pub assigned_to: Option<Match>,
    /// If there are very many strays, the tables and pages show only as many as a teacher could settle.
    pub is_listed: bool,
}

impl Stray<'_> {
    pub fn is_ignored(&self) -> bool {
        let assignee = self.assignment.and_then(|it| it.to.as_ref());
        assignee == Some(&Assignee::Nobody)
    }
}

impl<'a> Marks<'a> {
    pub fn of(record: &'a Record, ledger: Edition<'a>, judge: &Judge) -> Marks<'a> {
        let mut marks = Marks::collate(record, ledger);
        marks.scripts.par_iter_mut().for_each(|it| it.judge(judge));
        marks.check_fit();
        marks.offer_precedents();
        marks.preview_held(judge);
        let suspects = marks.unmatched().flat_map(|stray| &stray.doubt.likely);
        let suspects: HashSet<usize> = suspects.copied().collect();
        for script in &mut marks.scripts {
            script.awaits_match = suspects.contains(&script.person);
        }
        marks
    }

    fn preview_held(&mut self, judge: &Judge) {
        let next = self.ledger.imagined_event();
        let preview = |script: &Script| -> Vec<_> {
            let shown = script.held.iter().rev().take(MOST_HELD_SHOWN);
            let other_way = |held| script.other_way(held, &next, self, judge);
            shown.map(other_way).collect()
        };
        let previews: Vec<_> = self.scripts.par_iter().map(preview).collect();
        for (script, previews) in self.scripts.iter_mut().zip(previews) {
            for (held, preview) in script.held.iter_mut().rev().zip(previews) {
                held.other_way = Some(preview);
            }
        }
    }

    /// How many of the ledger's events they come from.
    pub fn edition(&self) -> usize {
        self.ledger.events.len()
    }

    pub fn script_of(&self, person: usize) -> Option<&Script<'a>> {
        let mut scripts = self.scripts.iter().chain(&self.removed);
        scripts.find(|script| script.person == person)
    }

    pub fn script_for(&self, student: &Who) -> Option<&Script<'a>> {
        self.script_of(self.register.find(student)?)
    }

    /// A name for a student that stays the same from run to run: their code, unless they are a guest.
    pub fn handle(&self, script: &Script) -> String {
        let who = self.register.who(script.person);
        if who.is_personal() {
            format!("{}-{}", script.sheet.code, Fingerprint::of(who.typed()))
        } else {
            script.sheet.code.clone()
        }
    }

    pub fn script_with(&self, handle: &str) -> Result<&Script<'a>> {
        let mut scripts = self.scripts.iter();
        let found =
            scripts.find(|it| handle.starts_with(&it.sheet.code) && self.handle(it) == handle);
        found.ok_or_else(|| Diagnostic::new("that student is no longer in this class"))
    }

    /// The one that has come in as the row with this id.
    pub fn hand_in(&self, id: Fingerprint) -> Option<&HandIn<'a>> {
        let strays = self.strays.iter().map(|stray| &stray.hand_in);
        let scripts = self.scripts.iter().chain(&self.removed);
        let mut all = strays.chain(scripts.flat_map(|script| &script.hand_ins));
        all.find(|it| it.ids().contains(&id))
    }

    /// Those that are shown to the teacher, settled or not.
    pub fn held(&self) -> impl Iterator<Item = (&Script<'a>, &Held)> {
        let scripts = self.scripts.iter();
        let all = scripts.flat_map(|it| it.held.iter().map(move |held| (it, held)));
        all.filter(|(_, held)| held.other_way.is_some())
    }

    /// Whose each is, why it waits, and what accepting it would do.
    pub fn held_lines(&self) -> Vec<String> {
        let line = |(script, held): (&Script, &Held)| {
            let hand_in = &script.hand_ins[held.hand_in];
            let other_way = held.other_way.as_ref();
            let with = other_way.filter(|_| held.choice.is_none())?.score;
            Some(format!(
                "{}, {} ({}): {}. It would take them from {} to {with}",
                script.title(),
                hand_in.last().place(),
                hand_in.when(),
                held.why,
                script.score(),
            ))
        };
        self.held().filter_map(line).collect()
    }

    pub fn still_held(&self) -> usize {
        self.scripts.iter().flat_map(Script::still_held).count()
    }

    pub fn unmatched(&self) -> impl Iterator<Item = &Stray<'a>> {
        let strays = self.strays.iter();
        strays.filter(|stray| stray.assigned_to.is_none() && !stray.is_ignored())
    }

    pub fn unlisted_strays(&self) -> usize {
        self.strays.iter().filter(|stray| !stray.is_listed).count()
    }

    /// Those that have a score.
    pub fn graded(&self) -> impl Iterator<Item = &Script<'a>> {
        self.scripts.iter().filter(|it| it.status().is_graded())
    }

    /// The titles of the students for whom this holds.
    pub fn titles(&self, holds: impl Fn(&Script) -> bool) -> Vec<String> {
        let scripts = self.scripts.iter().filter(|it| holds(it));
        scripts.map(Script::title).collect()
    }

    /// Those from whom nothing has come in, not even work that waits for the teacher.
    pub fn missing(&self) -> Vec<String> {
        let is_missing = |it: &&Script| !it.status().is_handed_in() && it.notes().is_empty();
        let title = |script: &Script| match script.status() {
            Status::Absent => script.title() + " [absent]",
            _ => script.title(),
        };
        self.scripts.iter().filter(is_missing).map(title).collect()
    }

    /// What to call each student, by person. Namesakes get an email or id of their own, or their code.
    pub fn distinct_names(&self) -> HashMap<usize, String> {
        let everybody = self.scripts.iter().chain(&self.removed);
        let namesakes = everybody.into_group_map_by(|it| name_words(it.name()));
        let mut names = HashMap::new();
        for group in namesakes.values() {
            let uses = group.iter().flat_map(|it| it.student.ids.values()).counts();
            for script in group {
                let id = script.student.ids.values().find(|id| uses[id] == 1);
                let name = match group.len() {
                    1 if !script.name().is_empty() => script.name().to_owned(),
                    _ => script.student.title(id.unwrap_or(&script.sheet.code)),
                };
                names.insert(script.person, name);
            }
        }
        names
    }

    /// Lowest first. The mean, the median and the histogram are all of these.
    pub fn scores(&self) -> Vec<f64> {
        let scores = self.scripts.iter().filter_map(Script::scaled_score);
        scores.sorted_by(f64::total_cmp).collect()
    }

    pub fn mean(&self) -> f64 {
        let scores = self.scores();
        scores.iter().fold(0.0, |sum, it| sum + it) / scores.len().max(1) as f64
    }

    /// For each student with several hand-ins that count, where the latest is.
    pub fn resubmissions(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for script in &self.scripts {
            let is_sent = |it: &&HandIn| it.page().is_none() && it.has_answers();
            let mut sent = script.counted().filter(is_sent).collect_vec();
            let goes_by_time = |it: &&HandIn| it.time().is_some() && it.accepted().is_none();
            if sent.iter().all(goes_by_time) {
                sent.sort_by_key(|it| it.timestamp());
            }
            if let [_, .., last] = sent[..] {
                lines.push(format!(
                    "{} handed in {} times, lastly in {}; the latest answer to each part counts",
                    script.title(),
                    sent.len(),
                    last.last().place()
                ));
            }
        }
        lines
    }

    /// Whose answers fit another sheet, and which.
    pub fn misfits(&self) -> Vec<String> {
        let line = |script: &Script| {
            Some(format!(
                "The answers from {} fit sheet {} better; sheets or codes may have been mixed up",
                script.title(),
                script.fits?.code
            ))
        };
        self.scripts.iter().filter_map(line).collect()
    }

    /// The replies and strays that await review.
    pub fn waiting(&self) -> usize {
        self.scripts.iter().map(Script::waiting).sum::<usize>() + self.unmatched().count()
    }

    /// Each file or tab that has answers in it.
    pub fn files(&self) -> IndexMap<String, &'a Tab> {
        let mut files = IndexMap::new();
        for file in self.ledger.in_force().flat_map(Event::files) {
            let has_answers = |tab: &&Tab| tab.rows.iter().any(|row| !row.is_blank());
            for tab in file.tabs.iter().filter(has_answers) {
                files.insert(Tab::place(file.shown(), &tab.name), tab);
            }
        }
        files
    }

    /// The parts that each table has no column for.
    pub fn uncovered(&self) -> Vec<String> {
        let line = |(file, tab): (String, &Tab)| {
            let is_missing = |label: &&str| !tab.parts.iter().any(|part| part == label);
            let missing = joined(self.record.labels().filter(is_missing), ", ");
            (!missing.is_empty()).then(|| format!("{file} has no column for {missing}"))
        };
        self.files().into_iter().filter_map(line).collect()
    }

    /// Each mistake and who made it, the commonest first.
    pub fn mistakes(&self) -> Vec<(&'a str, Vec<&Script<'a>>)> {
        let mut mistakes = Vec::new();
        for id in self.record.mistakes.keys() {
            let makers = self.scripts.iter().filter(|it| it.has_made(id));
            let makers = makers.collect_vec();
            if !makers.is_empty() {
                mistakes.push((id.as_str(), makers));
            }
        }
        mistakes.sort_by_key(|(_, makers)| Reverse(makers.len()));
        mistakes
    }

    /// The name of each student's feedback page, by person. Each ends in their sheet's code.
    pub fn page_names(&self) -> HashMap<usize, String> {
        let sharers = self.scripts.iter().counts_by(|it| &it.sheet.code);
        let mut taken = HashSet::new();
        let mut names = HashMap::new();
        for script in &self.scripts {
            let sheet = script.sheet;
            let stem = match sharers[&sheet.code] {
                1 => slug(&sheet.student.name),
                _ => slug(script.name()),
            };
            let mut name = sheet.file_name_for(&stem, Format::Html);
            let mut number = 1;
            while !taken.insert(name.to_lowercase()) {
                number += 1;
                name = sheet.file_name_for(&format!("{stem}-{number}"), Format::Html);
            }
            names.insert(script.person, name);
        }
        names
    }
}
