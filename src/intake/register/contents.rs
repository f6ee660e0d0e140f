//! What a cell says of itself, whatever its column is headed.

use super::{People, Register};
use crate::intake::headings::Role;
use crate::intake::who::plain_id;

impl Register<'_> {
    /// The people whom the cell stands for, if it is read in this role.
    pub fn known_as(&self, role: Role, cell: &str) -> People {
        match role {
            Role::Code => self.sheet_with(cell).into_iter().collect(),
            Role::Email | Role::Id => self.with_id(&plain_id(cell)),
            _ if role.is_a_name() => self.called(cell),
            _ => People::new(),
        }
    }

    /// Whether a name that is not on the list may be this person's, misspelt or cut short.
    pub fn may_be_called(&self, person: usize, name: &str) -> bool {
        self.could_be_called(person, &[name.to_owned()])
    }
}
