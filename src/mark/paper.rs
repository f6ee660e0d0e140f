//! Accounts for every page that has been scanned, and for those that have not.

use super::hold::is_unused;
use super::ledger::Event;
use super::{Marks, Script};
use crate::base::words::{counted, joined, some_of};
use crate::intake::Delivery;
use crate::intake::scanned::{Fate, Page};
use itertools::Itertools;

impl<'a> Marks<'a> {
    pub fn pages(&self) -> Vec<&'a Page> {
        let files = self.ledger.in_force().flat_map(Event::files);
        files.flat_map(Delivery::pages).collect()
    }

    /// Empty unless pages have been scanned.
    pub fn page_account(&self) -> Vec<String> {
        let pages = self.pages();
        if pages.is_empty() {
            return Vec::new();
        }
        let places = |pages: &[&Page], fate| {
            let with_fate = pages.iter().filter(|it| it.fate == fate);
            with_fate.map(|it| it.place()).collect_vec()
        };
        let unplaced = self
            .unmatched()
            .filter_map(|it| it.hand_in.page())
            .collect_vec();
        let placed = self.strays.iter().filter(|it| it.assigned_to.is_some());
        let placed = placed.filter_map(|it| it.hand_in.page());
        let lists = [
            (
                "Missing",
                self.scripts.iter().filter_map(missing_sides).collect(),
            ),
            (
                "Nothing written on the paper of",
                self.titles(has_unused_paper),
            ),
            ("Scanned more than once", self.doubled_sides(&pages)),
            (
                "Two different papers under one code",
                places(&unplaced, Fate::Rivalled),
            ),
            ("Blank, or too damaged to show", places(&pages, Fate::Blank)),
            ("Placed by you", placed.map(Page::place).collect()),
            ("Unreadable", places(&unplaced, Fate::Unreadable)),
            (
                "Placed, but too bent or faint to read",
                places(&pages, Fate::Askew),
            ),
            ("From another set", places(&unplaced, Fate::OtherSet)),
        ];
        let read = places(&pages, Fate::Read).len();
        let mut lines = vec![format!(
            "Read {read} of {}",
            counted(pages.len(), "scanned page")
        )];
        for (heading, list) in lists.iter().filter(|(_, list)| !list.is_empty()) {
            let list = list.iter().map(|it| it.replace(", page", " page"));
            lines.push(format!("{heading}: {}", some_of(&list.collect_vec())));
        }
        lines
    }

    fn doubled_sides(&self, pages: &[&Page]) -> Vec<String> {
        let read = pages.iter().filter(|it| it.fate == Fate::Read);
        let sides = read.filter_map(|page| Some((page.sheet.as_ref()?, page.side?.0)));
        let describe = |(code, side): (&String, usize)| {
            let holder = self.register.sheet_with(code)?;
            Some(format!("side {side} of {}", self.register.title(holder)))
        };
        sides.duplicates().filter_map(describe).collect()
    }
}

fn has_unused_paper(script: &Script) -> bool {
    script.hand_ins.iter().any(is_unused) && script.counted().all(|it| it.page().is_none())
}

fn missing_sides(script: &Script) -> Option<String> {
    let missing = script.parts.iter().filter(|it| it.lacks_its_page());
    let labels = missing.map(|it| &it.part.id).collect_vec();
    let parts = match labels[..] {
        [] => return None,
        [first, _, .., last] => format!("{first} to {last}"),
        _ => joined(labels, " and "),
    };
    Some(format!("the paper with {parts} from {}", script.title()))
}
