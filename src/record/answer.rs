//! A part's right answer as a value, read once from the text that the record stores.

use fifteen::Board;

#[derive(Clone, Default)]
pub enum Answer {
    Number(i64),
    Tray(Board),
    /// Any legal moves from the one to the other.
    Route {
        start: Board,
        goal: Board,
    },
    /// Shown as it is written, and judged by the part's rules or by the teacher.
    #[default]
    Text,
}
