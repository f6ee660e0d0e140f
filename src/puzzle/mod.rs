mod board;
mod error;
mod goal;
mod moves;
pub mod permutation;
mod read;
mod scramble;
mod size;
mod solvable;
mod solve;

pub use board::{Board, Order};
pub use error::Error;
pub use goal::Goal;
pub use moves::{Direction, Move};
pub use size::Size;
pub use solve::{Progress, Route, Solver};
