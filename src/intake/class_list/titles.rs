//! The titles above a class list that has no header.

use super::cell;
use crate::base::pattern::pattern;
use crate::intake::table::Row;

/// The titles at the top, and the rows below them.
pub fn split_titles(rows: &[Row]) -> (&[Row], &[Row]) {
    let titles = (0..rows.len())
        .take_while(|&index| is_title(&rows[index], &rows[index + 1..]))
        .count();
    rows.split_at(titles)
}

/// A first row that is unlike those below it.
fn is_title(row: &Row, below: &[Row]) -> bool {
    let Some(last) = below.last() else {
        return false;
    };
    if sounds_like_a_title(row) && !sounds_like_a_title(last) {
        return true;
    }
    if row.filled().count() != 1 || below.len() < 2 {
        return false;
    }
    let next = &below[0];
    let blank_line_follows = next.number > row.number + 1;
    let rest_is_unbroken = last.number - next.number + 1 == below.len();
    let rest_is_wider = last.filled().count() > 1 && below.iter().all(has_an_id);
    (blank_line_follows && rest_is_unbroken) || rest_is_wider
}

fn sounds_like_a_title(row: &Row) -> bool {
    let words = pattern!(concat!(
        r"(?i)\b(class|classe|klasse|list|roster|register|period|year|grade|form|group|set|term",
        r"|maths?|mathematics|circle|club|school|students|pupils|teacher|report|export(ed)?",
        r"|homework)\b|:|\b\d{4}\b|^\d+[a-z]$"
    ));
    let first = row.filled().next();
    first.is_some_and(|it| words.is_match(it) && !cell::is_email(it) && !is_numbered(it))
}

/// Whether a row that starts so has an id, and no title, whatever year the id looks like.
fn is_numbered(first_cell: &str) -> bool {
    !cell::has_letters(first_cell) && !first_cell.contains(['-', '/', '.', ':'])
}

pub fn has_an_id(row: &Row) -> bool {
    !row.filled().all(cell::is_name)
}
