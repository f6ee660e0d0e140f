//! Routes. `search` finds shortest ones, guided by a lower bound from `conflicts`.

mod conflicts;
mod search;

use super::{Board, Error, Move};
use conflicts::Conflicts;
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

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        self.moves.iter().try_for_each(|step| write!(f, "{}{step}", std::mem::replace(&mut separator, ", ")))
    }
}

/// How far a long search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// No route has fewer moves than this.
    pub at_least: usize,
    /// What is left of the budget.
    pub budget_left: u64,
}

/// Finds routes to one goal.
pub struct Solver {
    goal: Board,
    budget: u64,
}

impl Solver {
    /// The steps that a search may take unless [`Solver::with_budget`] says otherwise.
    pub const DEFAULT_BUDGET: u64 = 1_000_000_000;

    /// A solver with the default budget.
    pub fn new(goal: Board) -> Solver {
        Solver { goal, budget: Solver::DEFAULT_BUDGET }
    }

    /// Sets the steps that each search may take.
    pub fn with_budget(self, budget: u64) -> Solver {
        Solver { budget, ..self }
    }

    /// The board that routes lead to.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// A shortest route.
    pub fn solve(&mut self, board: &Board) -> Result<Route, Error> {
        if !board.can_reach(&self.goal) {
            return Err(Error::Unsolvable);
        }
        let tiles = self.search(board, &mut self.budget(), &mut |_| {}).ok_or(Error::TooFar { moves: 0 })?;
        let mut board = board.clone();
        Ok(Route { moves: tiles.into_iter().map(|tile| board.slide(tile)).collect::<Result<_, _>>()?, shortest: true })
    }

    pub(crate) fn budget(&self) -> u64 {
        self.budget
    }

    pub(crate) fn search(
        &mut self,
        board: &Board,
        budget: &mut u64,
        watch: &mut dyn FnMut(Progress),
    ) -> Option<Vec<u32>> {
        search::shortest(board, &Conflicts::new(&self.goal), budget, watch)
    }
}
