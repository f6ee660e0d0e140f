//! Row order and snake order, compared in words.
//!
//! `story` (one board), `journey` (a route) and `all` (every board of a size) each make an `outline`,
//! which `page` or the command lays out. `brief` has the one line that a board gets among many.

pub mod all;
pub mod brief;
pub mod invariant;
pub mod journey;
mod mix_up;
pub mod outline;
pub mod page;
pub mod story;
