//! From text to rows, whether lines, slashes or brackets divide them.

use super::alphabet::Alphabet;
use super::marks::{CLOSING, Ending, OPENING, indent, is_gap, words};
use super::shape::is_square;
use super::{characters, comments, latex, lines, titles};
use crate::Size;

/// A board's rows, and what the text around them says about it.
pub struct Rows {
    pub texts: Vec<String>,
    pub ending: Ending,
    pub alphabet: Alphabet,
    /// From a line such as `3x4`.
    pub stated_size: Option<Size>,
    /// A slash stands between every two rows.
    pub is_slashed: bool,
    /// A frame runs all the way round.
    pub is_boxed: bool,
}

pub fn rows(text: &str) -> Rows {
    let plain = latex::strip(&characters::plain(text));
    let uncommented = comments::strip(&plain);
    let alphabet = Alphabet::of(&uncommented);
    let (body, stated_size) = titles::strip(&lines::with_content(&uncommented, alphabet));
    let (texts, ending) = divide(&body, alphabet);
    Rows {
        is_slashed: body.matches('/').count() + 1 == texts.len(),
        is_boxed: lines::is_boxed(&uncommented),
        texts,
        ending,
        alphabet,
        stated_size,
    }
}

fn divide(body: &str, alphabet: Alphabet) -> (Vec<String>, Ending) {
    match innermost_lists(body, alphabet).as_deref() {
        Some([list]) if wraps(list) => (vec![list.replace('\n', " ")], Ending::Mark),
        Some([list]) => split_rows(&in_place(list, body), alphabet),
        Some(lists) => {
            let on_one_line = |list: &&str| list.trim_matches('|').replace('\n', " ");
            (lists.iter().map(on_one_line).collect(), Ending::Mark)
        }
        None if body.contains(OPENING) || body.contains(CLOSING) => {
            let bare = body
                .replace("[ ]", "_")
                .replace("[]", "_")
                .replace(OPENING, " ")
                .replace(CLOSING, " ");
            split_rows(&bare, alphabet)
        }
        None => split_rows(body, alphabet),
    }
}

/// Indents `list` as it stood in `body`, if its other lines hang below its first.
fn in_place(list: &str, body: &str) -> String {
    let before = body.split_once(list).map_or("", |(before, _)| before);
    let line_start = before.rsplit('\n').next().unwrap_or_default();
    let offset = line_start.chars().count();
    if list.lines().skip(1).all(|line| indent(line) >= offset) {
        " ".repeat(offset) + list
    } else {
        list.to_owned()
    }
}

/// The lists that hold no other list. `None` if brackets here are not how the rows are given.
fn innermost_lists(body: &str, alphabet: Alphabet) -> Option<Vec<&str>> {
    let mut lists = Vec::new();
    for piece in body.split_inclusive(OPENING).skip(1) {
        if let Some((list, _)) = piece.split_once(CLOSING)
            && !list.trim().is_empty()
        {
            lists.push(list);
        }
    }
    let is_tile = |word: &&str| word.parse::<u32>().is_ok() || alphabet.tile(word).is_some();
    let count_tiles = |text: &str| words(text).filter(is_tile).count();
    let inside: usize = lists.iter().map(|list| count_tiles(list)).sum();
    let is_around_cells = inside <= lists.len() && !body.contains([',', ';']);
    (inside > 0 && !is_around_cells && inside == count_tiles(body)).then_some(lists)
}

/// Whether a bracketed list was broken across lines at no particular place.
fn wraps(list: &str) -> bool {
    if !list.contains(',') || list.contains([';', '/']) {
        return false;
    }
    let mut widths = Vec::new();
    for line in list.lines() {
        let line = line.trim();
        if !line.is_empty() {
            let cells = line.strip_suffix(',').unwrap_or(line);
            widths.push(cells.split(',').count());
        }
    }
    let is_ragged = widths.iter().any(|&width| width != widths[0] || width == 1);
    is_ragged || is_square(widths.iter().sum())
}

fn split_rows(body: &str, alphabet: Alphabet) -> (Vec<String>, Ending) {
    let lines: Vec<&str> = body
        .lines()
        .filter(|line| !lines::is_decoration(line, alphabet))
        .collect();
    let rows: Vec<&str> = match lines[..] {
        [line] => line.split(row_divider(line)).collect(),
        _ => lines.iter().flat_map(|line| line.split('/')).collect(),
    };
    if let [row] = rows[..] {
        return (vec![without_border(row).to_owned()], Ending::Line);
    }
    let ending = if rows.len() == lines.len() {
        Ending::Line
    } else {
        Ending::Mark
    };
    let filled = rows.into_iter().filter(|row| !row.trim().is_empty());
    (filled.map(str::to_owned).collect(), ending)
}

/// What divides the rows of a board on one line. `;` and `|` may divide mere cells.
fn row_divider(line: &str) -> char {
    if line.contains('/') {
        return '/';
    }
    let has_cells = |row: &str| row.trim().contains([' ', ',']) && !is_gap(row.trim());
    for mark in [';', '|'] {
        if line.contains(mark) && line.split(mark).any(has_cells) {
            return mark;
        }
    }
    '\n'
}

fn without_border(row: &str) -> &str {
    let opened = row.trim().strip_prefix('|');
    let inside = opened.and_then(|rest| rest.strip_suffix('|'));
    inside.unwrap_or(row)
}
