//! Finds the gap in rows where nothing marks it.

use super::cell::{Cell, Grid};
use super::columns;
use super::marks::{Ending, SEPARATORS};
use crate::Error;

/// Drops the padding of `grid`, and puts the gap in the row that is one tile short, if any is.
pub fn place(grid: &mut Grid, rows: &[String], ending: Ending) -> Result<(), Error> {
    let Some(short) = short_row(grid) else {
        drop_shared_padding(grid);
        return Ok(());
    };
    let fenced = fenced_column(grid, rows, short);
    for row in grid.iter_mut() {
        row.retain(|cell| cell.is_filled());
    }
    let mut tiles: Vec<u32> = grid
        .iter()
        .flatten()
        .filter_map(|cell| cell.tile())
        .collect();
    let cells = tiles.len() as u32 + 1;
    // The number of cells marks the gap, so this row has lost a tile.
    if fenced.is_none() && tiles.contains(&cells) {
        return Ok(());
    }
    if let Some(column) = fenced.or_else(|| columns::of_blank(rows, short, ending)) {
        grid[short].insert(column, Cell::Gap);
        return Ok(());
    }
    tiles.sort_unstable();
    if tiles.into_iter().eq(1..cells) {
        return Err(Error::UnclearGap { row: short + 1 });
    }
    Ok(())
}

fn count_tiles(row: &[Cell]) -> usize {
    row.iter().filter(|cell| cell.is_filled()).count()
}

/// The only row that holds one tile fewer than all the others.
fn short_row(grid: &Grid) -> Option<usize> {
    let counts: Vec<usize> = grid.iter().map(|row| count_tiles(row)).collect();
    let width = *counts.iter().max()?;
    let total: usize = counts.iter().sum();
    if total + 1 != width.checked_mul(counts.len())? {
        return None;
    }
    counts.iter().position(|&count| count < width)
}

/// The column of an empty cell that separators show, whatever the spacing.
fn fenced_column(grid: &Grid, rows: &[String], short: usize) -> Option<usize> {
    let mut full_rows = (0..grid.len()).filter(|&row| row != short);
    let narrowest = full_rows.clone().min_by_key(|&row| grid[row].len())?;
    // A border or a trailing tab fences nothing when spaces divide the tiles.
    let holds_several = |field: &str| field.split_whitespace().nth(1).is_some();
    if full_rows.any(|row| rows[row].split(SEPARATORS).any(holds_several)) {
        return None;
    }
    let full = &grid[narrowest];
    let short = &grid[short];
    // With a separator missing, the empty cell may be only what follows the border.
    if short.len() < full.len() {
        return None;
    }
    let mut blanks = Vec::new();
    let tile_fields = (0..full.len()).filter(|&field| full[field].is_filled());
    for (column, field) in tile_fields.enumerate() {
        if !short[field].is_filled() {
            blanks.push(column);
        }
    }
    match blanks[..] {
        [column] => Some(column),
        _ => None,
    }
}

/// Removes the empty cells that lie outside every row's tiles.
fn drop_shared_padding(grid: &mut Grid) {
    let mut start = usize::MAX;
    let mut end = 0;
    for row in grid.iter() {
        if let Some(first) = row.iter().position(|cell| cell.is_filled()) {
            start = start.min(first);
        }
        if let Some(last) = row.iter().rposition(|cell| cell.is_filled()) {
            end = end.max(last + 1);
        }
    }
    for row in grid {
        row.truncate(end);
        row.drain(..start.min(row.len()));
    }
}
