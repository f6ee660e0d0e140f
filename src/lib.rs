//! The mathematics of sliding puzzles: which boards can be solved, why, and how.
//!
//! ```
//! use fifteen::{Board, Goal, Solver};
//!
//! let board: Board = "1 2 3 4/5 6 7 8/9 10 _ 12/13 14 11 15".parse()?;
//! let goal = Goal::Last.board(board.size())?;
//! assert_eq!((board.inversions(), board.gap_row()), (3, 3));
//! assert!(board.can_reach(&goal));
//!
//! let route = Solver::new(goal).solve(&board)?;
//! assert_eq!(route.to_string(), "11 up, 15 left");
//! # Ok::<(), fifteen::Error>(())
//! ```
//!
//! # Glossary
//!
//! - A *board* is a rectangle of *cells*. One is the *gap*, written 0; the rest hold *tiles*.
//! - *Row order* reads a board like a page. *Snake order* reads every second row backwards.
//! - An *inversion* is a pair in which a bigger tile comes before a smaller one.
//! - A *move* slides one tile into the gap. A *route* is a list of moves to the *goal*.
//!
//! With `default-features = false` this library has no dependencies. It does no I/O.

#![forbid(unsafe_code)]
#![warn(missing_docs)]
#![cfg_attr(fuzzing, allow(dead_code, missing_docs, unused_imports))]

mod puzzle;

pub use puzzle::*;

// `cargo fuzz` can only reach a library, so this one is lent the command's readers.
#[cfg(fuzzing)]
include!("../tests/fuzz/lent.rs");
