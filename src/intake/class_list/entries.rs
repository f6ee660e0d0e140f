//! A name and ids for each row. The teacher's choice of columns comes first, then their headings,
//! and then what they hold.

use super::grid::Grid;
use super::status_column::StatusColumn;
use super::{cell, titles};
use crate::base::pattern::pattern;
use crate::base::{Diagnostic, Hint, Result};
use crate::intake::columns::Columns;
use crate::intake::headings::{self, Heading, Rank, Role};
use crate::intake::names::tidy;
use crate::intake::table::Row;
use crate::record::Student;
use indexmap::IndexSet;
use itertools::Itertools;

/// Who may be a student, and the row that says so.
pub struct Candidate<'a> {
    pub row: &'a Row,
    pub student: Student,
}

/// An entry for each row, and the columns that gave them.
#[derive(Default)]
pub struct Listing<'a> {
    pub entries: Vec<Candidate<'a>>,
    pub names: IndexSet<usize>,
    pub ids: Vec<usize>,
}

/// `names` and `ids` are the columns that the teacher chose, if any.
pub fn read<'a>(
    grid: &Grid<'a>,
    mut names: Vec<usize>,
    ids: Vec<usize>,
    statuses: &[StatusColumn],
) -> Result<Listing<'a>> {
    let headed = headed_columns(grid);
    let mut listing = Listing {
        ids,
        ..Listing::default()
    };
    if let ([row], None, []) = (grid.rows, grid.header, &names[..])
        && row.filled().count() > 2
        && !titles::has_an_id(row)
    {
        listing
            .entries
            .extend(row.filled().map(|name| entry(row, name)));
        listing
            .names
            .extend(row.cells().positions(|it| !it.is_empty()));
        return Ok(listing);
    }
    // Under a lone heading, the comma in `Lee, Ann` is part of the name.
    let headings = grid.header.map_or(0, |header| header.cells.len());
    let goes_by_contents = headings == 0
        || (headings == 1
            && (grid.width == 1 || grid.separator.is_some())
            && (headed.has(Role::Name) || grid.is_header_chosen));
    if names.is_empty() && goes_by_contents {
        let is_taken = |it: &usize| {
            listing.ids.contains(it) || statuses.iter().any(|status| status.column == *it)
        };
        names = word_columns(grid, (0..grid.width).filter(|it| !is_taken(it)))?;
    } else if names.is_empty() {
        check_names_are_clear(&headed, grid)?;
    }
    if listing.ids.is_empty() {
        listing.ids = id_columns(&headed, &names, grid);
    }
    let is_bulleted = grid.is_mostly(0, |cell| without_bullet(cell) != cell);
    let labels = id_labels(&listing.ids, grid);
    for row in grid.rows {
        let pieces = if names.is_empty() {
            headed.of_name(row)
        } else {
            names.clone()
        };
        let is_typed = goes_by_contents && has_a_typed_comma(row, &pieces, grid);
        let cells = pieces.iter().map(|&column| row.shown(column));
        let name = cells
            .filter(|it| !it.is_empty())
            .join(if is_typed { ", " } else { " " });
        let mut entry = entry(
            row,
            if is_bulleted {
                without_bullet(&name)
            } else {
                &name
            },
        );
        for (&column, label) in listing.ids.iter().zip(&labels) {
            if !cell::is_placeholder(row.shown(column)) {
                entry
                    .student
                    .ids
                    .insert(label.clone(), tidy(row.shown(column)));
            }
        }
        listing.names.extend(pieces);
        listing.entries.push(entry);
    }
    Ok(listing)
}

/// Mail programs write `Ann Lee <ann@example.org>`.
fn entry<'a>(row: &'a Row, name: &str) -> Candidate<'a> {
    let mut student = Student {
        name: tidy(name),
        ..Student::default()
    };
    if let Some(found) = pattern!("^(.*) <(.*@.*)>$").captures(name) {
        student.name = tidy(&found[1]);
        student.ids.insert("email".into(), found[2].into());
    }
    Candidate { row, student }
}

fn without_bullet(cell: &str) -> &str {
    let bullet = pattern!(r"^(\d+[.)]|[-*•])\s+").find(cell);
    &cell[bullet.map_or(0, |it| it.end())..]
}

/// A comma with a space after it was typed by a person, as in `Lee, Ann`.
fn has_a_typed_comma(row: &Row, pieces: &[usize], grid: &Grid) -> bool {
    let follows_a_space = |&column: &usize| row.cells.get(column).starts_with(' ');
    grid.separator == Some(',') && pieces.get(1).is_some_and(follows_a_space)
}

/// The columns that hold the names, where no heading says.
fn word_columns(grid: &Grid, columns: impl Iterator<Item = usize>) -> Result<Vec<usize>> {
    if grid.width == 1 {
        return Ok(vec![0]);
    }
    let has_words = |&it: &usize| tells_rows_apart(it, grid) && grid.is_mostly(it, cell::is_name);
    let columns = columns.filter(has_words).collect_vec();
    // Beside a whole name, more words may be anything: a house, or another list.
    let is_doubtful = |row: &&Row| {
        let pieces = columns
            .iter()
            .filter(|&&it| !row.cell(it).is_empty())
            .count();
        let is_more_than_a_name = pieces > 2 || (pieces == 2 && row.cell(columns[0]).contains(' '));
        pieces > 3 || (is_more_than_a_name && !has_a_typed_comma(row, &columns, grid))
    };
    if columns.is_empty() || 2 * grid.rows.iter().filter(is_doubtful).count() > grid.rows.len() {
        return Err(grid.unclear_names());
    }
    Ok(columns)
}

/// It is not the same all the way down, and does not just number the rows.
fn tells_rows_apart(column: usize, grid: &Grid) -> bool {
    let cells = || grid.rows.iter().map(|row| row.cell(column));
    let is_its_number =
        |(cell, number): (&str, usize)| cell.trim_end_matches('.').parse() == Ok(number);
    (grid.rows.len() <= 2 || !cells().all_equal()) && !cells().zip(1..).all(is_its_number)
}

/// Those that are headed as ids or emails, and every other column that could be the student's.
fn id_columns(headed: &Columns, names: &[usize], grid: &Grid) -> Vec<usize> {
    // Emails show what they are in any language, but not whose, so there must be no choice.
    let has_emails = |&it: &usize| {
        grid.is_mostly(it, cell::is_email) && !headings::is_about_others(grid.heading(it))
    };
    let has_one_email = (0..grid.width).filter(has_emails).count() == 1;
    let is_a_year = |it: &str| pattern!(r"^(19|20)\d\d$").is_match(it);
    let could_be_an_id = |it: &str| {
        let is_a_number = pattern!(r"^#?(\pL[\w-]*)?\d{3}\w*$").is_match(it);
        (is_a_number && !is_a_year(it)) || (has_one_email && cell::is_email(it))
    };
    let holds_ids = |&column: &usize| match grid.heading(column) {
        _ if names.contains(&column) || !tells_rows_apart(column, grid) => false,
        "" => grid.header.is_none() && grid.is_mostly(column, |it| !cell::is_name(it)),
        heading => {
            let is_unknown =
                headings::meaning(heading).is_none() && !headings::is_about_others(heading);
            let cells = grid.sample(column);
            let are_ids = cells.iter().all(|it| could_be_an_id(it) && it.len() > 3);
            is_unknown && !cells.is_empty() && are_ids && cells.iter().all_unique()
        }
    };
    let listed = headed.with(Role::Id).chain(headed.with(Role::Email));
    listed
        .chain((0..grid.width).filter(holds_ids))
        .sorted()
        .collect()
}

/// Without a header, the first of each kind is just `email` or `id`.
fn id_labels(columns: &[usize], grid: &Grid) -> Vec<String> {
    let mut labels = Vec::new();
    for &column in columns {
        let kind = if grid.is_mostly(column, cell::is_email) {
            "email"
        } else {
            "id"
        };
        let is_first = grid.header.is_none() && !labels.iter().any(|it| it == kind);
        labels.push(if is_first {
            kind.to_owned()
        } else {
            grid.label(column)
        });
    }
    labels
}

/// The columns whose headings are known, and borne out by their cells.
fn headed_columns(grid: &Grid) -> Columns {
    let mut columns = grid.header.map(Columns::of).unwrap_or_default();
    columns
        .0
        .retain(|&(column, _)| !grid.sample(column).is_empty());
    for (column, heading) in &mut columns.0 {
        *heading = borne_out(*heading, *column, grid);
    }
    // "Annie" adds nothing to "Ann Example".
    let whole = columns.with(Role::Name).next();
    if whole.is_some_and(|it| grid.is_mostly(it, has_several_words)) && !columns.has(Role::LastName)
    {
        let is_extra = |it: &Heading| it.role == Role::FirstName && it.rank == Rank::Informal;
        columns.0.retain(|(_, heading)| !is_extra(heading));
    }
    columns
}

/// "Student" may head numbers, and "Identifier" may head names.
fn borne_out(Heading { role, rank }: Heading, column: usize, grid: &Grid) -> Heading {
    let could_be_a_name = |it: &str| cell::has_letters(it) && !cell::is_email(it);
    // Moodle's `Participant 3` has two words too.
    let is_a_whole_name = |it: &str| has_several_words(it) && !it.ends_with(char::is_numeric);
    let (role, rank) = match role {
        Role::Identifier if grid.is_mostly(column, is_a_whole_name) => {
            (Role::Name, Rank::SaysStudent)
        }
        Role::Identifier => (Role::Id, rank),
        _ if role.is_a_name() && !grid.is_mostly(column, could_be_a_name) => (Role::Id, rank),
        _ if role.is_a_name() && !grid.is_mostly(column, cell::is_name) => (role, Rank::Informal),
        _ => (role, rank),
    };
    Heading { role, rank }
}

fn has_several_words(cell: &str) -> bool {
    cell.contains([' ', ',']) && cell::has_letters(cell)
}

fn check_names_are_clear(columns: &Columns, grid: &Grid) -> Result<()> {
    // Of two lists side by side, only the first would be read.
    let names = columns.with(Role::Name).chain(columns.with(Role::LastName));
    let twice = names.map(|column| grid.heading(column)).duplicates().next();
    if let (Some(heading), Some(header)) = (twice, grid.header) {
        let message = format!("two columns are headed {heading}, as if it held two lists");
        return Err(Diagnostic::row(grid.file, header.number, message).hint(Hint::ChooseNameColumn));
    }
    // Half a name will do, unless the other half may be under a heading that is not known.
    let may_be_the_other_half = |column: usize| {
        let heading = grid.heading(column);
        headings::meaning(heading).is_none()
            && !headings::is_about_others(heading)
            && grid.is_mostly(column, |it| cell::is_name(it) && it.len() > 1)
            && grid.sample(column).iter().all_unique()
    };
    let is_clear = match [Role::Name, Role::FirstName, Role::LastName].map(|it| columns.has(it)) {
        [true, ..] | [_, true, true] => true,
        [false, false, false] => grid.rows.is_empty(),
        _ => !(0..grid.width).any(may_be_the_other_half),
    };
    is_clear.then_some(()).ok_or_else(|| grid.unclear_names())
}
