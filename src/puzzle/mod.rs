mod board;
mod error;
mod goal;
mod moves;
pub mod permutation;
mod read;
mod reading;
mod scramble;
mod size;
mod solvable;
mod solve;

pub use board::{Board, Order};
pub use error::Error;
pub use goal::Goal;
pub use moves::{Direction, Move};
pub use reading::{GolfDigits, Reading};
pub use size::Size;
pub use solve::{Progress, Route, Solver};
