//! Which rows are students, and which of those deserve a second look.

use super::grid::Grid;
use super::remark::{Concern, Excerpt, Reason};
use super::status_column::{self, StatusColumn};
use super::{cell, entries::Candidate};
use crate::base::pattern::pattern;
use crate::base::{Diagnostic, Result};
use crate::intake::headings;
use crate::intake::names::name_words;
use crate::intake::table::Row;
use crate::record::MAX_SHEETS;
use indexmap::IndexMap;
use itertools::Itertools;
use std::collections::HashMap;

/// Without a heading, anything shorter may be a class, such as `10B`.
const SHORTEST_GUESSED_ID: usize = 4;

#[derive(Default)]
pub struct Sifted<'a> {
    pub students: Vec<Candidate<'a>>,
    pub passed_over: IndexMap<Reason, Vec<Excerpt>>,
    pub concerns: IndexMap<Concern, Vec<Excerpt>>,
    /// The students who bear each name.
    bearers: HashMap<Vec<String>, Vec<usize>>,
}

pub fn sift<'a>(
    entries: Vec<Candidate<'a>>,
    grid: &Grid,
    statuses: &[StatusColumn],
) -> Result<Sifted<'a>> {
    let mut sifted = Sifted::default();
    for title in grid.titles {
        sifted.pass_over(title, Reason::Heading);
    }
    let names_are_words = entries.iter().any(|it| cell::has_letters(&it.student.name));
    let mut is_under_staff = false;
    for entry in entries {
        let name = &entry.student.name;
        if is_a_subheading(name) {
            is_under_staff = heads_staff(name);
        }
        let is_a_stray_number = names_are_words && cell::is_figure(name);
        match reason_against(&entry, grid, statuses) {
            Some(reason) => sifted.pass_over(entry.row, reason),
            None if is_under_staff => sifted.pass_over(entry.row, Reason::Staff),
            None if is_a_stray_number => sifted.pass_over(entry.row, Reason::NoName),
            None => sifted.enrol(entry, grid),
        }
        if sifted.students.len() > MAX_SHEETS {
            let too_many = format!("has more than the limit of {MAX_SHEETS} students");
            return Err(Diagnostic::file(grid.file, too_many).advice("split it"));
        }
    }
    sifted.find_concerns(grid, statuses);
    Ok(sifted)
}

impl<'a> Sifted<'a> {
    fn pass_over(&mut self, row: &Row, reason: Reason) {
        let rows = self.passed_over.entry(reason).or_default();
        rows.push(Excerpt::of(row));
    }

    fn enrol(&mut self, entry: Candidate<'a>, grid: &Grid) {
        let bearers = self.bearers.entry(name_key(&entry)).or_default();
        let is_same = |&index: &usize| have_same_ids(&self.students[index], &entry, grid);
        let Some(earlier) = bearers.iter().copied().find(is_same) else {
            bearers.push(self.students.len());
            self.students.push(entry);
            return;
        };
        let ids = &mut self.students[earlier].student.ids;
        for (heading, id) in entry.student.ids {
            ids.entry(heading).or_insert(id);
        }
        self.pass_over(entry.row, Reason::Repeat);
    }

    fn find_concerns(&mut self, grid: &Grid, statuses: &[StatusColumn]) {
        let students = &self.students;
        let ids = students
            .iter()
            .flat_map(|it| trusted_ids(it, grid).unique());
        let holders = ids.counts();
        let titled = students.iter().filter(|it| has_a_title(it)).count();
        let titles_are_rare = 2 * titled <= students.len();
        let wide = students.iter().filter(|it| it.row.filled().count() > 2);
        let most_are_wide = grid.header.is_some() && 4 * wide.count() >= 3 * students.len();
        for entry in students {
            let row = entry.row;
            let is_odd = statuses.iter().any(|it| it.is_odd(row))
                || row.filled().skip(1).any(status_column::hints_at_leaving)
                || (titles_are_rare && has_a_title(entry))
                || (most_are_wide && row.filled().count() == 1);
            let concern = if entry.student.name.is_empty() {
                Concern::NoName
            } else if is_odd {
                Concern::MayBeNoStudent
            } else if self.bearers[&name_key(entry)].len() > 1 {
                Concern::SharedName
            } else if trusted_ids(entry, grid).any(|id| holders[&id] > 1) {
                Concern::SharedId
            } else {
                continue;
            };
            let rows = self.concerns.entry(concern).or_default();
            rows.push(Excerpt::of(entry.row));
        }
    }
}

fn reason_against(entry: &Candidate, grid: &Grid, statuses: &[StatusColumn]) -> Option<Reason> {
    let Candidate { row, student } = entry;
    let name = &student.name;
    // With an id, somebody whose name is simply missing still gets a sheet.
    let has_only_an_id = name.is_empty() && !student.ids.is_empty();
    let repeats_the_header = grid.header.is_some_and(|it| row.cells().eq(it.cells()));
    if row.hidden {
        Some(Reason::Hidden)
    } else if name.split([' ', ',']).any(cell::is_error) {
        Some(Reason::ErrorCell)
    } else if repeats_the_header || is_a_subheading(name) {
        Some(Reason::Heading)
    } else if is_added_by_a_gradebook(name) {
        Some(Reason::NotAPerson)
    } else if cell::is_placeholder(name) && !has_only_an_id {
        Some(Reason::NoName)
    } else {
        let by_column = statuses.iter().find_map(|it| it.excludes(row));
        by_column.or_else(|| said_beside(name))
    }
}

/// `Ann Lee (left)`, `Ann Lee - withdrawn` or `Teacher: Ann Lee`.
fn said_beside(name: &str) -> Option<Reason> {
    let aside = pattern!(r"^([^:]+):|[(\[](.{3,})[)\]]$| [-–] (.{3,})$").captures(name)?;
    let text = aside.iter().skip(1).flatten().next()?;
    status_column::said_by(text.as_str())
}

fn is_a_subheading(name: &str) -> bool {
    let group = pattern!(concat!(
        r"(?i)^((class|classe|klasse|group|groupe|gruppe|grupo|set|section|period|year|grade|table)",
        r":? (\pL?\d+\pL?|\pL)|students|pupils|classmates|boys|girls|[^:]+:)$"
    ));
    let is_a_heading = headings::meaning(name).is_some_and(|it| it.role.is_a_name());
    let says_name = name.to_lowercase().contains("name");
    group.is_match(name) || heads_staff(name) || (says_name && is_a_heading)
}

fn heads_staff(name: &str) -> bool {
    pattern!(r"(?i)^(teachers|instructors|staff):?$").is_match(name)
}

fn is_added_by_a_gradebook(name: &str) -> bool {
    let added = pattern!(concat!(
        r"(?i)^(points( possible)?|max(imum)? (points|marks?|score)|date|median|count|",
        r"((class|overall|group) )?average|moyenne( de (la )?classe)?|durchschnitt|promedio|",
        r"student,? test|test student|demo student|.*previewuser.*|",
        r"((grand |sub)?totals?|gesamt|summe|anzahl|effectif|number of|end of)\b.*|",
        r"\d+ (students?|pupils|rows|records|élèves|schüler|alumnos)|# .*|page \d+.*|",
        r"(generated|exported|printed)( (on|by|at|from)\b| \d|:).*)$"
    ));
    added.is_match(name)
}

fn has_a_title(entry: &Candidate) -> bool {
    let title = pattern!(r"^(Mrs?|Ms|Mx|Miss|Dr|Prof|Herr|Frau|Mme|Sra?)\.? ");
    title.is_match(&entry.student.name)
}

fn name_key(entry: &Candidate) -> Vec<String> {
    name_words(&entry.student.name)
        .into_iter()
        .sorted()
        .collect()
}

fn trusted_ids(entry: &Candidate, grid: &Grid) -> impl Iterator<Item = String> {
    let ids = entry.student.ids.values();
    ids.filter(|id| grid.header.is_some() || id.len() >= SHORTEST_GUESSED_ID)
        .map(|id| id.to_lowercase())
}

/// One student may have two emails, but two ids in one column mean two students.
fn have_same_ids(one: &Candidate, other: &Candidate, grid: &Grid) -> bool {
    let share_one = trusted_ids(one, grid).any(|id| trusted_ids(other, grid).contains(&id));
    let differ = one.student.ids.iter().any(|(heading, id)| {
        let theirs = other.student.ids.get(heading);
        !cell::is_email(id) && theirs.is_some_and(|it| !it.eq_ignore_ascii_case(id))
    });
    share_one && !differ
}
