//! A column that may say whose each row is, and what its contents show it to be.

use crate::intake::headings::Role;
use crate::intake::names::tidy;
use crate::intake::table::Row;
use crate::intake::who::plain_id;
use crate::intake::{Register, Who, is_blank};
use crate::record::code;
use itertools::Itertools;
use std::collections::BTreeSet;

/// A shorter number may as well be a score, an age or a row's number.
const SHORTEST_TELLING_ID: usize = 3;

#[derive(Clone)]
pub struct Identifier {
    pub role: Role,
    /// One, or the two halves of a name.
    pub columns: Vec<usize>,
}

/// How many cells say anything, and how many of those the class set recognises.
pub struct Evidence {
    pub filled: usize,
    pub known: usize,
}

impl Evidence {
    pub fn is_strong(&self) -> bool {
        self.known > 0 && 2 * self.known >= self.filled
    }
}

impl Identifier {
    pub fn new(role: Role, column: usize) -> Identifier {
        Identifier {
            role,
            columns: vec![column],
        }
    }

    /// The role in which most of the column's cells are recognised, if any are.
    pub fn likeliest(column: usize, sample: &[&Row], register: &Register) -> Option<Identifier> {
        let is_email = |row: &&Row| row.cell(column).contains('@');
        let id = if sample.iter().any(is_email) {
            Role::Email
        } else {
            Role::Id
        };
        let identifiers = [id, Role::Name, Role::Code].map(|role| Identifier::new(role, column));
        let known = |identifier: &Identifier| identifier.evidence(sample, register).known;
        let best = identifiers.into_iter().max_by_key(known)?;
        (known(&best) > 0).then_some(best)
    }

    pub fn clue(&self, row: &Row) -> Option<String> {
        let mut cells = self.columns.iter().map(|&column| row.cell(column));
        Some(tidy(&cells.join(" "))).filter(|clue| is_a_clue(clue))
    }

    /// `None` if the cell is empty.
    pub fn people(&self, row: &Row, register: &Register) -> Option<BTreeSet<usize>> {
        Some(register.known_as(self.role, &self.clue(row)?))
    }

    pub fn evidence(&self, sample: &[&Row], register: &Register) -> Evidence {
        let clues = sample.iter().filter_map(|row| self.clue(row)).collect_vec();
        let known = clues.iter().filter(|clue| self.recognises(clue, register));
        Evidence {
            filled: clues.len(),
            known: known.count(),
        }
    }

    fn recognises(&self, clue: &str, register: &Register) -> bool {
        match self.role {
            // Another set's code shows what the column is, too.
            Role::Code if code::is_well_formed(clue) => true,
            Role::Id if is_small_number(clue) => false,
            role => !register.known_as(role, clue).is_empty(),
        }
    }

    pub fn add_to(&self, who: &mut Who, row: &Row) {
        let clues = match self.role {
            Role::Code => &mut who.codes,
            Role::Email => &mut who.emails,
            Role::Id => &mut who.ids,
            _ => &mut who.names,
        };
        if let Some(clue) = self.clue(row)
            && !clues.contains(&clue)
        {
            clues.push(clue);
        }
    }
}

fn is_a_clue(cell: &str) -> bool {
    !is_blank(cell) && cell != "anonymous"
}

/// Leading zeros count, since no score has them.
fn is_small_number(clue: &str) -> bool {
    let whole = clue.trim_end_matches(".0");
    whole.len() < SHORTEST_TELLING_ID || plain_id(clue).is_empty()
}
