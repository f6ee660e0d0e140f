//! Which columns say whose each row is.
//!
//! Contents find them in any language. Headings find those whose contents the class set does not
//! know, and settle which is meant when two columns name different students.

use super::headings;
use super::identifier::Identifier;

use crate::intake::columns::Columns;
use crate::intake::headings::{Heading, Rank, Role, meaning, role};
use crate::intake::table::Row;
use crate::intake::{Register, Who};
use itertools::Itertools;
use std::collections::BTreeSet;

pub struct Identity {
    headed: Columns,
    /// Found by their contents.
    found: Vec<Identifier>,
    /// Found too, but they name different students, and nothing says which is meant.
    rivals: Vec<Rival>,
}

struct Rival {
    identifier: Identifier,
    is_always_filled: bool,
}

/// The top of a table, from which its columns are judged.
pub struct Survey<'a> {
    pub header: &'a Row,
    pub sample: &'a [&'a Row],
    pub register: &'a Register<'a>,
}

impl Identity {
    pub fn is_empty(&self) -> bool {
        self.headed.0.is_empty() && self.found.is_empty() && self.rivals.is_empty()
    }

    pub fn rival_columns(&self) -> impl Iterator<Item = usize> {
        self.rivals.iter().map(|rival| rival.identifier.columns[0])
    }

    pub fn who(&self, row: &Row, register: &Register) -> Who {
        let mut who = Who::default();
        let name = Identifier {
            role: Role::Name,
            columns: self.headed.of_name(row),
        };
        name.add_to(&mut who, row);
        // A form may ask for the name twice, and the first is in `name` already.
        for (role, skipped) in [
            (Role::Name, 1),
            (Role::Code, 0),
            (Role::Email, 0),
            (Role::Id, 0),
        ] {
            let filled = self
                .headed
                .with(role)
                .filter(|&it| !row.cell(it).is_empty());
            for column in filled.skip(skipped) {
                Identifier::new(role, column).add_to(&mut who, row);
            }
        }
        for identifier in self.found.iter().chain(self.rivals_to_heed(row, register)) {
            identifier.add_to(&mut who, row);
        }
        who
    }

    /// A partner must not get the work because its author's name is misspelt or missing.
    fn rivals_to_heed(&self, row: &Row, register: &Register) -> Vec<&Identifier> {
        let mut known = Vec::new();
        let mut unknown = Vec::new();
        let mut has_a_required_one = false;
        for rival in &self.rivals {
            match rival.identifier.people(row, register) {
                Some(people) if people.is_empty() => unknown.push(&rival.identifier),
                Some(_) => {
                    known.push(&rival.identifier);
                    has_a_required_one |= rival.is_always_filled;
                }
                None => {}
            }
        }
        if unknown.is_empty() && (has_a_required_one || known.len() > 1) {
            known
        } else {
            unknown
        }
    }
}

impl Survey<'_> {
    pub fn identity(&self, candidates: &[usize], times: &[usize]) -> Identity {
        let mut headed = Columns::default();
        let mut single = Vec::new();
        let mut unexplained = Vec::new();
        for &column in candidates {
            if times.contains(&column) || self.counts_responses(column, times) {
                continue;
            }
            let heading = self.header.cell(column);
            let said = meaning(heading).filter(|it| it.role.says_whose());
            if said.is_none() && headings::asks_about_others(heading) {
                continue;
            }
            let seen = Identifier::likeliest(column, self.sample, self.register);
            let is_strong = seen.as_ref().is_some_and(|it| self.is_strong(it));
            if !is_strong {
                unexplained.push(column);
            }
            let headed_as = |role| {
                (
                    column,
                    Heading {
                        role,
                        rank: Rank::Plain,
                    },
                )
            };
            match (said, seen) {
                (Some(said), Some(seen)) if is_strong && !is_alike(said.role, seen.role) => {
                    headed.0.push(headed_as(seen.role))
                }
                (Some(said), _) => headed.0.push((column, said)),
                (None, _) if headings::repeats_name(heading, self.header) => {
                    headed.0.push(headed_as(Role::Name))
                }
                (None, seen) => single.extend(seen),
            }
        }

        let (mut found, weak): (Vec<_>, Vec<_>) =
            single.into_iter().partition(|it| self.is_strong(it));
        for name in self.split_names(&unexplained, &headed) {
            headed
                .0
                .retain(|(column, _)| !name.columns.contains(column));
            found.push(name);
        }

        let anchors = self.anchors(&headed);
        // A column that is mostly strangers may be the true one, so it is never simply outvoted.
        if anchors.is_empty() {
            let is_free =
                |weak: &Identifier| !found.iter().any(|it| it.columns.contains(&weak.columns[0]));
            let weak = weak.into_iter().filter(is_free).collect_vec();
            found.extend(weak);
        }
        // A heading is surer than contents, and a code or an id is surer than a name.
        let ids = found
            .iter()
            .filter(|it| it.role != Role::Name)
            .cloned()
            .collect_vec();
        found.retain(|own| {
            let mut surer = anchors
                .iter()
                .chain(ids.iter().filter(|_| own.role == Role::Name));
            !surer.any(|it| self.disagree(it, own))
        });
        let (found, rivals) = self.set_rivals_apart(found);
        Identity {
            headed,
            found,
            rivals,
        }
    }

    fn is_strong(&self, identifier: &Identifier) -> bool {
        identifier.evidence(self.sample, self.register).is_strong()
    }

    /// Microsoft Forms opens with a number for each response, and then its two times.
    fn counts_responses(&self, column: usize, times: &[usize]) -> bool {
        let mut cells = self.sample.iter().map(|row| row.cell(column));
        let is_headed_id = self.header.cell(column).eq_ignore_ascii_case("id");
        let is_followed_by = |distance: usize| times.contains(&(column + distance));
        if is_followed_by(1) && is_followed_by(2) && role(self.header.cell(column)).is_none() {
            return cells.all(|cell| cell.bytes().all(|it| it.is_ascii_digit()));
        }
        if !is_headed_id || times.is_empty() {
            return false;
        }
        let counts_from_one = cells
            .zip(1..)
            .all(|(cell, count)| cell.parse() == Ok(count));
        let opens_a_form = column == 0 && (is_followed_by(1) || is_followed_by(2));
        counts_from_one || (opens_a_form && !self.is_strong(&Identifier::new(Role::Id, column)))
    }

    /// Nearby columns that make the class's names when they are put together.
    fn split_names(&self, unexplained: &[usize], headed: &Columns) -> Vec<Identifier> {
        const FURTHEST_APART: usize = 2;
        let is_headed = |column: &usize| headed.0.iter().any(|(known, _)| known == column);
        let has_words = |&&column: &&usize| {
            let mut cells = self.sample.iter().map(|row| row.cell(column));
            cells.any(|cell| cell.contains(char::is_alphabetic))
        };
        let columns = unexplained.iter().filter(has_words).collect_vec();
        let mut names = Vec::new();
        let mut taken = BTreeSet::new();
        for distance in 1..=FURTHEST_APART {
            for (&&one, &&other) in columns.iter().zip(columns.iter().skip(distance)) {
                let name = Identifier {
                    role: Role::Name,
                    columns: vec![one, other],
                };
                let is_taken = name.columns.iter().any(|column| taken.contains(column));
                if !is_taken && !name.columns.iter().all(is_headed) && self.is_strong(&name) {
                    taken.extend([one, other]);
                    names.push(name);
                }
            }
        }
        names
    }

    /// The headed columns that others can be checked against.
    fn anchors(&self, headed: &Columns) -> Vec<Identifier> {
        let mut anchors = Vec::new();
        for &(column, heading) in &headed.0 {
            let identifier = Identifier::new(heading.role, column);
            if identifier.evidence(self.sample, self.register).filled > 0 {
                anchors.push(identifier);
            }
        }
        anchors
    }

    /// Whether two columns name different students in more rows than not.
    fn disagree(&self, anchor: &Identifier, identifier: &Identifier) -> bool {
        let register = self.register;
        let is_a_name = is_alike(anchor.role, Role::Name);
        let mut lead = 0;
        for row in self.sample {
            let (Some(clue), Some(people)) = (anchor.clue(row), identifier.people(row, register))
            else {
                continue;
            };
            let meant = register.known_as(anchor.role, &clue);
            let is_nameless = |&person: &usize| register.people[person].student.is_anonymous();
            let says_nobody = |people: &BTreeSet<usize>| people.iter().all(is_nameless);
            let fits = |&person: &usize| {
                meant.contains(&person) || (is_a_name && register.may_be_called(person, &clue))
            };
            // A stranger's name speaks against another name, but not against a code or an email.
            let are_both_names = is_a_name && identifier.role == Role::Name;
            if says_nobody(&people) {
                continue;
            } else if people.iter().any(fits) {
                lead += 1;
            } else if are_both_names || !says_nobody(&meant) {
                lead -= 1;
            }
        }
        lead < 0
    }

    fn set_rivals_apart(&self, found: Vec<Identifier>) -> (Vec<Identifier>, Vec<Rival>) {
        let mut agreed = Vec::new();
        let mut rivals = Vec::new();
        for identifier in &found {
            let is_its_rival = |other: &Identifier| {
                other.columns != identifier.columns
                    && (self.disagree(other, identifier) || self.disagree(identifier, other))
            };
            if found.iter().any(is_its_rival) {
                let filled = identifier.evidence(self.sample, self.register).filled;
                rivals.push(Rival {
                    identifier: identifier.clone(),
                    is_always_filled: filled == self.sample.len(),
                });
            } else {
                agreed.push(identifier.clone());
            }
        }
        (agreed, rivals)
    }
}

/// Whether the register looks both roles up in the same way.
fn is_alike(one: Role, other: Role) -> bool {
    let family = |role| match role {
        Role::FirstName | Role::LastName => Role::Name,
        Role::Email => Role::Id,
        role => role,
    };
    family(one) == family(other)
}
