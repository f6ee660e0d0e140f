//! What a list says of a person's role, and of whether they are still in the class.

use super::grid::Grid;
use super::remark::Reason;
use crate::intake::headings::{self, Role, has_any, words};
use crate::intake::table::Row;
use itertools::Itertools;

const STAFF: &str = "teacher teachers coteacher instructor instructors lecturer professor tutor \
    ta assistant grader marker designer builder observer manager owner organizer organiser admin \
    administrator staff faculty facilitator aide parent guardian lehrer lehrerin lehrkraft \
    trainer dozent enseignant enseignante professeur profesor profesora docente docent leraar \
    nauczyciel учитель преподаватель";
const GONE: &str = "dropped withdrawn withdrew left leaver moved inactive suspended deleted removed \
    tobedeleted unenrolled unenroled transferred graduated archived disabled cancelled canceled \
    expired waitlist waitlisted former inaktiv abgemeldet ausgetreten gesperrt inactif radie \
    sorti sortie suspendu baja inactivo retirado suspendido inativo transferido ritirato \
    uitgeschreven отчислен выбыл";
const PRESENT: &str = "student students learner pupil member attendee participant active \
    enrolled registered current schuler schulerin teilnehmer aktiv eleve etudiant actif inscrit \
    estudiante alumno activo estudante aluno ativo studente leerling студент ученик";
const YES: &str = "yes y true 1 x ja oui si sim";
const NO: &str = "no n false 0 nein non nao nee";

/// Why these words mark somebody who gets no sheet, if they do.
pub fn said_by(text: &str) -> Option<Reason> {
    let words = words(text);
    let is_denied = has_any(&words, "not no non nicht") && has_any(&words, PRESENT);
    if has_any(&words, STAFF) {
        Some(Reason::Staff)
    } else if has_any(&words, GONE) || (is_denied && !has_any(&words, "student")) {
        Some(Reason::Gone)
    } else {
        None
    }
}

/// Whether a remark, such as "left in May", may be about leaving.
pub fn hints_at_leaving(text: &str) -> bool {
    let words = words(text);
    has_any(&words, GONE) || has_any(&words, "leaving leaves longer")
}

fn says_present(text: &str) -> bool {
    has_any(&words(text), PRESENT)
}

/// A column of roles or statuses.
pub struct StatusColumn<'a> {
    pub column: usize,
    role: Role,
    commonest: &'a str,
}

impl<'a> StatusColumn<'a> {
    pub fn find_all(grid: &Grid<'a>) -> Vec<StatusColumn<'a>> {
        let columns = 0..grid.width;
        columns
            .filter_map(|it| StatusColumn::at(it, grid))
            .collect()
    }

    fn at(column: usize, grid: &Grid<'a>) -> Option<StatusColumn<'a>> {
        let heading = grid.heading(column);
        let role = match headings::meaning(heading).map(|it| it.role) {
            Some(role @ (Role::Status | Role::IsActive | Role::HasLeft)) => role,
            None if !headings::is_about_others(heading) && speaks_for_itself(column, grid) => {
                Role::Status
            }
            _ => return None,
        };
        let counts = grid.rows.iter().map(|row| row.cell(column)).counts();
        // Ties are broken by the text, since the counts come in no fixed order.
        let (commonest, _) = counts
            .into_iter()
            .max_by_key(|&(it, count)| (count, it.is_empty(), it))?;
        Some(StatusColumn {
            column,
            role,
            commonest,
        })
    }

    pub fn excludes(&self, row: &Row) -> Option<Reason> {
        let cell = row.cell(self.column);
        let is_gone = match self.role {
            Role::IsActive => is_one_of(cell, NO),
            Role::HasLeft => is_one_of(cell, YES) || cell.parse::<i8>().is_ok_and(|it| it != 0),
            _ => false,
        };
        if is_gone {
            return Some(Reason::Gone);
        }
        said_by(cell)
    }

    /// Whether the cell is unlike most, in words that are not known.
    pub fn is_odd(&self, row: &Row) -> bool {
        let cell = row.cell(self.column);
        let is_known = says_present(cell) || is_one_of(cell, YES) || is_one_of(cell, NO);
        !cell.is_empty() && !is_known && cell != self.commonest
    }
}

fn is_one_of(cell: &str, list: &str) -> bool {
    let words = words(cell);
    words.len() == 1 && has_any(&words, list)
}

/// Roles show what they are under any heading, or none. "Student 7" is a name.
fn speaks_for_itself(column: usize, grid: &Grid) -> bool {
    let sample = grid.sample(column);
    let is_known = |cell: &&str| is_one_of(cell, PRESENT) || said_by(cell).is_some();
    let is_anchored = grid.header.is_some() || sample.iter().any(|it| is_one_of(it, PRESENT));
    column > 0 && !sample.is_empty() && is_anchored && sample.iter().all(is_known)
}
