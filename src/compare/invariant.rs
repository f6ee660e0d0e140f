//! The reasons behind a verdict, in words.

use fifteen::{Board, Order, Size, permutation};
use itertools::Itertools;
use std::fmt::{self, Display};

/// Lists longer than this are cut short.
pub const MOST_LISTED: usize = 120;
pub const ONE_LINE: &str = "In a single row or column, tiles cannot pass each other, so they \
    must already be in the goal's order.";

pub fn parity(number: u64) -> &'static str {
    if number.is_multiple_of(2) {
        "even"
    } else {
        "odd"
    }
}

pub fn abridged<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let mut items = items.into_iter().fuse();
    let mut text = items.by_ref().take(MOST_LISTED).join(separator);
    if items.next().is_some() {
        text += " …";
    }
    text
}

/// A count whose parity no move changes. It prints as `3 + 4 = 7, odd`.
pub struct Invariant {
    /// What adds up to the total, if it is a sum.
    terms: Option<[u64; 2]>,
    pub total: u64,
}

impl Display for Invariant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some([one, other]) = self.terms {
            write!(f, "{one} + {other} = ")?;
        }
        write!(f, "{}, {}", self.total, parity(self.total))
    }
}

impl Invariant {
    /// What decides a board of this size.
    pub fn rule(order: Order, size: Size) -> &'static str {
        if size.is_line() {
            "the order of the tiles"
        } else if Invariant::needs_gap_row(order, size) {
            "inversions + gap's row"
        } else {
            "inversions"
        }
    }

    pub fn needs_gap_row(order: Order, size: Size) -> bool {
        order == Order::Rows && !size.is_line() && size.cols().is_multiple_of(2)
    }

    pub fn of(order: Order, board: &Board) -> Invariant {
        let total = permutation::inversions(&board.tiles(order));
        if order == Order::Rows && board.size().cols().is_multiple_of(2) {
            return Invariant::of_two(total, board.gap_row() as u64);
        }
        Invariant { terms: None, total }
    }

    /// The swaps that sort the snake list, and the gap's place in it.
    pub fn of_the_golfers(board: &Board) -> Invariant {
        let snake = board.reading(Order::Snake);
        let swaps = snake.list.len() - snake.cycles.len();
        Invariant::of_two(swaps as u64, snake.gap_index as u64)
    }

    fn of_two(one: u64, other: u64) -> Invariant {
        Invariant {
            terms: Some([one, other]),
            total: one + other,
        }
    }

    pub fn is_like(&self, other: &Invariant) -> bool {
        self.total % 2 == other.total % 2
    }
}

/// Why the rule for row order holds on this size.
pub fn why_the_rule_holds(size: Size) -> String {
    let width = size.cols();
    if size.is_line() {
        ONE_LINE.to_owned()
    } else if width.is_multiple_of(2) {
        even_width_reason(width)
    } else {
        odd_width_reason(width)
    }
}

fn odd_width_reason(width: usize) -> String {
    let jump = jump(width);
    format!(
        "The width, {width}, is odd. {jump}, an even number, so the inversions keep their parity."
    )
}

fn even_width_reason(width: usize) -> String {
    let jump = jump(width);
    format!(
        "The width, {width}, is even. {jump}, an odd number, and changes the gap's row by 1. So \
         their sum keeps its parity."
    )
}

fn jump(width: usize) -> String {
    let passed = width - 1;
    format!(
        "A sideways move leaves the list alone. A move up or down takes a tile past {passed} of \
         the others"
    )
}
