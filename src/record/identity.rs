//! The ids of sets, classes and students, by which a markbook joins them.

use super::{Record, stored};
use crate::base::Fingerprint;
use itertools::Itertools;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SetId(Fingerprint);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ClassId(Fingerprint);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StudentId(Fingerprint);

/// Which set this is, and where it stands among its class's sets.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub set: SetId,
    pub class: ClassId,
    pub follows: Option<SetId>,
    /// `None` if the teacher gave a seed, since the same seed must give the same bytes.
    pub made: Option<Timestamp>,
    /// Whether it is a follow-up for only some of the class.
    pub is_partial: bool,
}

impl Identity {
    /// Sets go by when they were made, and a follow-up goes after the set that it follows.
    pub fn order_among(&self, all: &[Identity]) -> (Option<Timestamp>, usize) {
        let earlier = |it: &&Identity| all.iter().find(|other| Some(other.set) == it.follows);
        let line = std::iter::successors(Some(self), earlier).take(all.len());
        (line.clone().filter_map(|it| it.made).max(), line.count())
    }
}

impl Record {
    /// Gives a set its ids, once its sheets are dealt. A follow-up keeps the class and its students.
    pub fn identify(&mut self, follows: Option<&Identity>) {
        let students = self.sheets.iter().map(|sheet| &sheet.student);
        let list = students.map(|it| (&it.name, &it.ids)).collect_vec();
        let own_class = ClassId(derive(&(self.draw.seed, &self.style.class, list)));
        let class = follows.map_or(own_class, |earlier| earlier.class);
        let follows = follows.map(|earlier| earlier.set);
        let heading = [&self.style.title, &self.style.due];
        let first_code = self.sheets.first().map(|sheet| &sheet.code);
        self.identity = Identity {
            set: SetId(derive(&(class, follows, &self.draw, heading, first_code))),
            class,
            follows,
            ..Identity::default()
        };
        for (place, sheet) in self.sheets.iter_mut().enumerate() {
            // A place on a list of nameless sheets is nobody in particular.
            if follows.is_none() && !sheet.student.is_anonymous() {
                sheet.student.id = Some(StudentId(derive(&(class, place))));
            }
        }
        self.identify_newcomers();
    }

    /// For a set whose first class list is no longer known. Only its first code never changes.
    pub fn identify_by_codes(&mut self) {
        let id = derive(&(self.draw.seed, &self.sheets[0].code));
        self.identity.set = SetId(id);
        self.identity.class = ClassId(id);
    }

    pub fn identify_newcomers(&mut self) {
        for sheet in &mut self.sheets {
            let id = || StudentId(derive(&(self.identity.class, &sheet.code)));
            sheet.student.id.get_or_insert_with(id);
        }
    }

    /// The id of a student who has no sheet, and put this name to the one that has this code.
    pub fn guest_id(&self, code: &str, name: &str) -> StudentId {
        StudentId(derive(&(self.identity.class, code, name)))
    }

    /// Names the tab of the teacher's own table of answers. No student can work it out.
    pub fn secret_tab_name(&self) -> String {
        let key = (self.draw.seed, &self.sheets[0].code, "answers");
        format!("Answers {}", derive(&key))
    }
}

/// Through SHA-256, so that nothing leads back to the seed.
fn derive(key: &impl Serialize) -> Fingerprint {
    Fingerprint::of(Sha256::digest(stored::json(key)))
}
