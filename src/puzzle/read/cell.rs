//! One cell, as it was typed.

pub type Grid = Vec<Vec<Cell>>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    Tile(u32),
    Gap,
    /// Nothing between two separators: the gap, or padding.
    Empty,
}

impl Cell {
    pub fn tile(self) -> Option<u32> {
        match self {
            Cell::Tile(tile) => Some(tile),
            Cell::Gap | Cell::Empty => None,
        }
    }

    pub fn is_filled(self) -> bool {
        self != Cell::Empty
    }
}
