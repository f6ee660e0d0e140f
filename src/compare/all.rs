//! Exact figures over every arrangement of one size.

use super::invariant::Invariant;
use super::mix_up::MixUp;
use super::outline::{self, Block, Line, ORDERS, Section, Side};
use crate::base::words::{counted, joined};
use fifteen::{Order, Size};
use serde_json::{Value, json};

/// Up to this many tiles, each possible jump is listed.
const LONGEST_LISTED_JUMP: usize = 8;

/// The gap is in each row of as many arrangements as in any other, so the share is one of rows.
fn share(size: Size) -> String {
    let rows = size.rows();
    let flipping = (1..=rows).filter(|&row| flips_in(row, size)).count();
    let common = greatest_common_divisor(flipping, rows);
    let numerator = flipping / common;
    match rows / common {
        1 => numerator.to_string(),
        denominator => format!("{numerator}/{denominator}"),
    }
}

fn greatest_common_divisor(one: usize, other: usize) -> usize {
    match other {
        0 => one,
        _ => greatest_common_divisor(other, one % other),
    }
}

fn flips_in(row: usize, size: Size) -> bool {
    MixUp::with_gap_in(row, size).flips()
}

fn flips_in_odd_rows(size: Size) -> bool {
    flips_in(1, size)
}

fn flips_in_even_rows(size: Size) -> bool {
    size.rows() > 1 && flips_in(2, size)
}

/// The fewest and the most tiles that a move up or down can jump, if there is such a move.
fn jumps(order: Order, size: Size) -> Option<[usize; 2]> {
    if size.rows() == 1 {
        return None;
    }
    let between = size.cols() - 1;
    match order {
        Order::Rows => Some([between, between]),
        Order::Snake => Some([0, 2 * between]),
    }
}

pub fn as_json(size: Size) -> Value {
    json!({
        "size": size.to_string(),
        "mix_up_flips": share(size),
        "flips_in_odd_rows": flips_in_odd_rows(size),
        "flips_in_even_rows": flips_in_even_rows(size),
        "rows": needs_as_json(Order::Rows, size),
        "snake": needs_as_json(Order::Snake, size),
    })
}

fn needs_as_json(order: Order, size: Size) -> Value {
    json!({
        "rule": Invariant::rule(order, size),
        "fewest_jumped": jumps(order, size).map(|[fewest, _]| fewest),
        "most_jumped": jumps(order, size).map(|[_, most]| most),
        "needs_gap_row": Invariant::needs_gap_row(order, size),
    })
}

pub fn tell(size: Size) -> Vec<Section> {
    let sides = Block::Sides(ORDERS.map(|order| needs(order, size)));
    vec![
        Section::new(format!("What each order needs on {size}"), vec![sides]),
        Section::new("What a mix-up costs", mix_ups(size)),
    ]
}

fn needs(order: Order, size: Size) -> Side {
    let jumped = match jumps(order, size) {
        None => "there is no such move".to_owned(),
        Some([fewest, most]) if fewest == most => counted(most, "tile"),
        Some([_, most]) if most <= LONGEST_LISTED_JUMP => {
            format!("{} or {most} tiles", joined((0..most).step_by(2), ", "))
        }
        Some([_, most]) => format!("an even number, from 0 to {most}"),
    };
    let row = if Invariant::needs_gap_row(order, size) {
        "matters"
    } else {
        "does not matter"
    };
    let lines = vec![
        Line::Fact("Count", Invariant::rule(order, size).to_owned()),
        Line::Fact("Up or down jumps", jumped),
        Line::Fact("The gap's row", row.to_owned()),
    ];
    Side::new(order, lines)
}

/// Those whose verdict a mix-up flips.
fn flipped_arrangements(size: Size) -> String {
    let share = share(size);
    match (flips_in_odd_rows(size), flips_in_even_rows(size)) {
        (true, true) => "every arrangement: wherever the gap is".to_owned(),
        (false, false) => "no arrangement: wherever the gap is".to_owned(),
        (true, false) => format!("{share} of all arrangements: those with the gap in an odd row"),
        (false, true) => format!("{share} of all arrangements: those with the gap in an even row"),
    }
}

fn mix_ups(size: Size) -> Vec<Block> {
    let in_the_top_row = MixUp::with_gap_in(1, size);
    if size.is_line() {
        return vec![Block::Text(in_the_top_row.explained())];
    }
    let flipped = flipped_arrangements(size);
    let colour = if size.cols().is_multiple_of(2) {
        "A gap in an even row also lands on the other colour of a chessboard, which counts as one more."
    } else {
        "The width is odd, so the gap stays on its colour of a chessboard."
    };
    let mut blocks = vec![
        Block::Text(format!(
            "Reading a list in the wrong order flips the verdict for {flipped}, whatever the goal."
        )),
        Block::Text(format!(
            "Every second row turns round, which takes {}. {colour} An odd total flips the verdict.",
            counted(in_the_top_row.swaps, "swap")
        )),
    ];
    if outline::is_drawn(size) {
        let row = |row| vec![flips_in(row, size); size.cols()];
        blocks.push(Block::text(
            "It flips when the gap is in a cell that is marked ×.",
        ));
        blocks.push(Block::Map((1..=size.rows()).map(row).collect()));
    }
    blocks
}
