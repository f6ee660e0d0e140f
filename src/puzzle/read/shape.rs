//! From rows of cells to a board: settles the shape, and which cell is the gap.

use super::cell::{Cell, Grid};
use crate::{Board, Error, Order, Size};

pub fn assemble(mut grid: Grid, asked: Option<Size>, order: Order) -> Result<Board, Error> {
    if let [row] = &mut grid[..] {
        drop_stray_separator(row, asked);
    }
    let has_gap = grid.iter().flatten().any(|cell| cell.tile().is_none());
    let size = shape(&grid, asked, has_gap)?;
    let gap_number = if has_gap { 0 } else { size.cells() as u32 };
    let mut list = Vec::with_capacity(size.cells());
    for cell in grid.iter().flatten() {
        let tile = cell.tile().filter(|&tile| tile != gap_number);
        list.push(tile.unwrap_or(0));
    }
    if !list.contains(&0) {
        return Err(Error::NoGap);
    }
    Board::new(size, order, list)
}

pub fn cell_count(grid: &Grid) -> usize {
    grid.iter().map(Vec::len).sum()
}

/// In `1,2,3,4,` the 4 is the gap, but in `1,2,3,` the empty cell is.
fn drop_stray_separator(row: &mut Vec<Cell>, asked: Option<Size>) {
    let filled = row.iter().filter(|cell| cell.is_filled()).count();
    let is_complete = match asked {
        Some(size) => size.cells() == filled,
        None => is_square(filled),
    };
    if is_complete && row.last() == Some(&Cell::Empty) {
        row.pop();
    }
}

fn shape(grid: &Grid, asked: Option<Size>, has_gap: bool) -> Result<Size, Error> {
    let count = cell_count(grid);
    match count {
        0 => return Err(Error::Empty),
        1 => return Err(Error::TooSmall),
        _ => {}
    }
    let is_one_a_line = grid.len() == count && (asked.is_some() || is_square(count));
    if grid.len() > 1 && !is_one_a_line {
        return shape_of_rows(grid, asked);
    }
    match asked {
        Some(size) if size.cells() == count => Ok(size),
        Some(size) if !has_gap && size.cells() == count + 1 => Err(Error::NoGap),
        Some(expected) => Err(Error::WrongCount {
            found: count,
            expected,
        }),
        None if grid.len() == 1 && is_square(count) => Size::new(count.isqrt(), count.isqrt()),
        None if !has_gap && is_square(count + 1) => Err(Error::NoGap),
        None => match missing_from_square(&grid.concat()) {
            Some(error) => Err(error),
            None => Err(Error::NeedsSize { cells: count }),
        },
    }
}

fn shape_of_rows(grid: &Grid, asked: Option<Size>) -> Result<Size, Error> {
    let width = commonest_width(grid);
    let short_row = grid.iter().position(|row| row.len() < width);
    let long_row = grid.iter().position(|row| row.len() > width);
    if let Some(row) = short_row.or(long_row) {
        return Err(Error::UnevenRow {
            row: row + 1,
            found: grid[row].len(),
            expected: width,
        });
    }
    let found = Size::new(grid.len(), width)?;
    match asked {
        Some(expected) if expected != found => Err(Error::WrongSize { found, expected }),
        _ => Ok(found),
    }
}

/// A flat list that is no board at any size has most likely lost or gained a tile.
fn missing_from_square(list: &[Cell]) -> Option<Error> {
    let mut tiles: Vec<u32> = list.iter().map(|cell| cell.tile().unwrap_or(0)).collect();
    tiles.sort_unstable();
    let cells = *tiles.last()? as usize + 1;
    let is_nearly_full = matches!(cells.abs_diff(tiles.len()), 1 | 2);
    if tiles[0] != 0 || !is_square(cells) || !is_nearly_full {
        return None;
    }
    let doubled = tiles
        .chunk_by(u32::eq)
        .filter(|run| run.len() > 1)
        .map(|run| run[0])
        .collect();
    let missing = (0..cells as u32)
        .filter(|tile| tiles.binary_search(tile).is_err())
        .collect();
    Some(Error::WrongTiles {
        cells,
        doubled,
        missing,
        outside: Vec::new(),
    })
}

/// Ties go to the width that makes a square, then to the wider.
fn commonest_width(grid: &Grid) -> usize {
    let mut widths: Vec<usize> = grid.iter().map(Vec::len).collect();
    widths.sort_unstable();
    widths
        .chunk_by(usize::eq)
        .max_by_key(|run| (run.len(), run[0] == grid.len()))
        .map_or(0, |run| run[0])
}

pub fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}
