//! From rows of text to rows of cells.

use super::alphabet::Alphabet;
use super::blank;
use super::cell::{Cell, Grid};
use super::marks::{Ending, GAP_MARKS, SEPARATORS, is_gap};
use crate::{Error, Size};

/// In bytes. No longer text is taken for tiles of one character each.
const LONGEST_RUN: usize = 64;
/// The cells of the largest board whose tiles are each one decimal digit.
const MOST_DIGIT_CELLS: usize = 10;
pub fn grid(rows: &[String], alphabet: Alphabet, ending: Ending) -> Result<Grid, Error> {
    if let Some(grid) = run_together(rows) {
        return Ok(grid);
    }
    if let Some(spaced) = spaced_out(rows) {
        return separated(&spaced, alphabet, ending);
    }
    separated(rows, alphabet, ending)
}

fn separated(rows: &[String], alphabet: Alphabet, ending: Ending) -> Result<Grid, Error> {
    let mut grid = Grid::new();
    let mut count = 0;
    for (index, row) in rows.iter().enumerate() {
        let cells = cells_of_row(row, index + 1, alphabet)?;
        count += cells.len();
        if count > 2 * Size::MAX_CELLS {
            return Err(Error::TooLarge);
        }
        grid.push(cells);
    }
    if grid.iter().flatten().any(|cell| *cell == Cell::Gap) {
        drop_empty_columns(&mut grid);
        // In even rows, an empty cell is a second gap rather than padding.
        if grid.len() == 1 || !has_even_rows(&grid) {
            for row in &mut grid {
                trim(row);
            }
        }
    } else if grid.len() > 1 {
        drop_empty_columns(&mut grid);
        blank::place(&mut grid, rows, ending)?;
    }
    Ok(grid)
}

fn cells_of_row(text: &str, row: usize, alphabet: Alphabet) -> Result<Vec<Cell>, Error> {
    let mut cells = Vec::new();
    for field in text.split(SEPARATORS) {
        let before = cells.len();
        for word in field.split_whitespace() {
            // Underscores beside a tile draw the floor of its cell.
            let found = cell(word, alphabet).or_else(|| cell(word.trim_matches('_'), alphabet));
            match found {
                Some(cell) => cells.push(cell),
                None => return Err(alphabet.refusal(row, word)),
            }
        }
        if cells.len() == before {
            cells.push(Cell::Empty);
        }
    }
    Ok(cells)
}

fn cell(word: &str, alphabet: Alphabet) -> Option<Cell> {
    match whole_number(word).or_else(|| alphabet.tile(word)) {
        Some(0) => Some(Cell::Gap),
        Some(tile) => Some(Cell::Tile(tile)),
        None => is_gap(word).then_some(Cell::Gap),
    }
}

fn whole_number(word: &str) -> Option<u32> {
    if let Ok(number) = word.parse() {
        return Some(number);
    }
    // Spreadsheets and numerical libraries write 5 as `5.0` or `5.000e+00`.
    let number: f64 = word.parse().ok()?;
    let is_whole = number.fract() == 0.0 && (-1.0..1e9).contains(&number);
    // The cast turns −1, a mark for the gap, into 0.
    is_whole.then_some(number as u32)
}

/// `812043765`, `123/456/78_`, or sixteen hexadecimal digits.
fn run_together(rows: &[String]) -> Option<Grid> {
    if rows.iter().map(String::len).sum::<usize>() > LONGEST_RUN {
        return None;
    }
    let words: Vec<&str> = match rows {
        [row] => row
            .split([' ', ',', '\t'])
            .filter(|word| !word.is_empty())
            .collect(),
        _ => rows.iter().map(|row| row.trim()).collect(),
    };
    let width = words.first()?.chars().count();
    let count: usize = words.iter().map(|word| word.chars().count()).sum();
    let radix = if count == 16 && words.concat().contains(['f', 'F']) {
        16
    } else {
        10
    };
    let is_even = words.iter().all(|word| word.chars().count() == width);
    // `01 02 03 00` is four padded numbers.
    let is_padded = words.len() > 1 && words.iter().all(|word| word.starts_with('0'));
    if width < 2 || count < 4 || count > radix as usize || !is_even || is_padded {
        return None;
    }
    let digit = |mark: char| match mark.to_digit(radix) {
        Some(tile @ 1..) => Some(Cell::Tile(tile)),
        _ => cell(&mark.to_string(), Alphabet::Numbers),
    };
    words
        .iter()
        .map(|word| word.chars().map(digit).collect())
        .collect()
}

/// Parts the digits of a drawing such as `|123|`, `|4 5|`, `|678|`, and keeps them in line.
fn spaced_out(rows: &[String]) -> Option<Vec<String>> {
    if !(2..=MOST_DIGIT_CELLS / 2).contains(&rows.len()) {
        return None;
    }
    if rows.iter().any(|row| row.len() > LONGEST_RUN) {
        return None;
    }
    let is_mark = |mark: &char| !mark.is_whitespace() && *mark != '|';
    let marks_in = |row: &String| row.chars().filter(is_mark).count();
    let width = rows.iter().map(marks_in).max()?;
    let count: usize = rows.iter().map(marks_in).sum();
    if width < 2 || count > MOST_DIGIT_CELLS || count + 1 < width * rows.len() {
        return None;
    }
    let mut spaced_rows = Vec::new();
    for row in rows {
        let inside = row.trim_matches(|mark| !is_mark(&mark));
        let is_one_word = inside.chars().all(|mark| is_mark(&mark));
        if marks_in(row) == width && !is_one_word {
            return None;
        }
        let mut spaced = String::new();
        for mark in row.chars() {
            if is_mark(&mark) && !mark.is_ascii_digit() && !GAP_MARKS.contains(mark) {
                return None;
            }
            spaced.push(mark);
            spaced.push(' ');
        }
        spaced_rows.push(spaced);
    }
    // `01`, `02`, `03` is a column of padded numbers.
    let zeros = rows.concat().matches('0').count();
    (zeros < 2).then_some(spaced_rows)
}

/// Borders, indents and doubled separators leave columns in which nothing stands.
fn drop_empty_columns(grid: &mut Grid) {
    if grid.len() < 2 || !grid.iter().any(|row| row.contains(&Cell::Empty)) {
        return;
    }
    if !has_even_rows(grid) {
        return;
    }
    let mut is_used = vec![false; grid[0].len()];
    for row in grid.iter() {
        for (column, cell) in row.iter().enumerate() {
            is_used[column] |= cell.is_filled();
        }
    }
    for row in grid {
        let mut columns = is_used.iter();
        row.retain(|_| columns.next() == Some(&true));
    }
}

fn has_even_rows(grid: &Grid) -> bool {
    grid.iter().all(|row| row.len() == grid[0].len())
}

fn trim(row: &mut Vec<Cell>) {
    while row.last() == Some(&Cell::Empty) {
        row.pop();
    }
    let indent = row.iter().take_while(|cell| !cell.is_filled()).count();
    row.drain(..indent);
}
