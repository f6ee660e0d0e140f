//! Routes.
//!
//! `search` finds shortest ones, guided by a lower bound: `conflicts` for any size, and the far
//! stronger `patterns` for up to 16 cells, between which `guide` chooses. `construct` finds some
//! route without any search.

mod conflicts;
mod construct;
mod guide;
mod patterns;
mod search;
mod table;

pub use search::Progress;

use super::{Board, Error, Move};
use conflicts::Conflicts;
use guide::Guide;
use search::Bound;
use std::fmt;

/// Moves that take a board to its goal. It prints as `11 up, 15 left`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// The moves, in order.
    pub moves: Vec<Move>,
    /// True only when it is proved that no route is shorter.
    pub shortest: bool,
}

impl Route {
    fn replay(start: &Board, tiles: Vec<u32>, shortest: bool) -> Result<Route, Error> {
        let mut board = start.clone();
        let mut moves = Vec::with_capacity(tiles.len());
        for tile in tiles {
            moves.push(board.slide(tile)?);
        }
        Ok(Route { moves, shortest })
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, made) in self.moves.iter().enumerate() {
            let separator = if index == 0 { "" } else { ", " };
            write!(f, "{separator}{made}")?;
        }
        Ok(())
    }
}

/// Finds routes to one goal. It keeps any tables that it builds, so reuse it for many boards.
///
/// ```
/// use fifteen::{Board, Goal, Solver};
///
/// let board: Board = "8 6 7/2 5 4/3 0 1".parse()?;
/// let mut solver = Solver::new(Goal::Last.board(board.size())?);
/// assert_eq!(solver.solve(&board)?.moves.len(), 31);
/// assert!(!solver.construct(&board)?.shortest);
/// # Ok::<(), fifteen::Error>(())
/// ```
pub struct Solver {
    goal: Board,
    budget: u64,
    guide: Guide,
}

impl Solver {
    /// The steps that a search may take unless [`Solver::with_budget`] says otherwise.
    /// They take some seconds.
    pub const DEFAULT_BUDGET: u64 = 1_000_000_000;

    /// A solver with the default budget.
    pub fn new(goal: Board) -> Solver {
        Solver {
            goal,
            budget: Solver::DEFAULT_BUDGET,
            guide: Guide::Conflicts,
        }
    }

    /// Sets the steps that each search may take.
    pub fn with_budget(self, budget: u64) -> Solver {
        Solver { budget, ..self }
    }

    /// The board that routes lead to.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// A shortest route or, if the budget runs out, that of [`Solver::construct`].
    pub fn solve(&mut self, board: &Board) -> Result<Route, Error> {
        self.solve_watching(board, |_| {})
    }

    /// As [`Solver::solve`], reporting its progress several times a second.
    pub fn solve_watching(
        &mut self,
        board: &Board,
        mut watch: impl FnMut(Progress),
    ) -> Result<Route, Error> {
        self.check(board)?;
        let mut budget = self.budget;
        match self.search(board, &mut budget, &mut watch) {
            Some(tiles) => Route::replay(board, tiles, true),
            None => self.construct(board),
        }
    }

    /// Some route, found quickly by placing the tiles one after another.
    pub fn construct(&self, board: &Board) -> Result<Route, Error> {
        self.check(board)?;
        let tiles = construct::route(board, &self.goal)?;
        let (_, at_least) = Conflicts::new(&self.goal).start(board.cells());
        let shortest = tiles.len() == at_least;
        Route::replay(board, tiles, shortest)
    }

    fn check(&self, board: &Board) -> Result<(), Error> {
        if board.size() != self.goal.size() {
            return Err(Error::WrongSize {
                found: board.size(),
                expected: self.goal.size(),
            });
        }
        if board.can_reach(&self.goal) {
            Ok(())
        } else {
            Err(Error::Unsolvable)
        }
    }

    pub(crate) fn budget(&self) -> u64 {
        self.budget
    }

    /// The tiles of a shortest route for a solvable board, paid for out of `budget`.
    pub(crate) fn search(
        &mut self,
        board: &Board,
        budget: &mut u64,
        watch: &mut dyn FnMut(Progress),
    ) -> Option<Vec<u32>> {
        self.guide.search(board, &self.goal, budget, watch)
    }
}
