//! Chance. An exercise may only use it in `[draw]`, so that sheet, key and marker see the same values.

use super::call::{Builtin, Call, builtin, numbers, refusal};
use super::puzzle::{SEARCH_BUDGET, distance_from_home, distances, tray};
use crate::base::Result;
use crate::base::random::Random;
use fifteen::{Board, Order, Solver};
use std::cell::RefCell;
use tera::Value;

thread_local! {
    static RANDOM: RefCell<Option<Random>> = const { RefCell::new(None) };
}

/// Lends a stream of random numbers to the formulas that `draw` evaluates.
pub fn with_random<T>(random: Random, draw: impl FnOnce() -> T) -> T {
    RANDOM.set(Some(random));
    let drawn = draw();
    RANDOM.set(None);
    drawn
}

fn by_chance<T>(draw: impl FnOnce(&mut Random) -> Result<T>) -> Result<T> {
    let cure = "give the value a name under [draw], and use that name";
    let not_lent = || refusal("chance is not allowed here", cure);
    RANDOM.with_borrow_mut(|lent| draw(lent.as_mut().ok_or_else(not_lent)?))
}

pub const FUNCTIONS: &[Builtin] = &[
    builtin("number", &["min", "max"], |call| {
        let min = call.count("min")?;
        let max = call.count("max")?;
        if min > max {
            return Err(refusal("min is above max", "swap them"));
        }
        let number = by_chance(|random| Ok(min + random.below(max - min + 1)))?;
        Ok(number.into())
    }),
    builtin("scramble", &["size", "moves", "solvable", "goal"], scramble),
    // A tray of muddled tiles, with the gap anywhere.
    builtin("muddled", &["size", "inversions"], |call| {
        let size = call.size()?;
        let tiles = (1..size.cells() as u32).collect();
        by_chance(|random| {
            let mut cells = with_inversions(tiles, call.count("inversions")?, random)?;
            cells.insert(random.below(size.cells()), 0);
            Ok(tray(&Board::new(size, Order::Rows, cells)?))
        })
    }),
];

pub const FILTERS: &[Builtin] = &[
    builtin("pick", &[], |call| {
        shuffled(call)?
            .pop()
            .ok_or_else(|| refusal("the list is empty", "give it something to pick"))
    }),
    builtin("shuffle", &[], |call| Ok(shuffled(call)?.into())),
    builtin("sample", &["count"], |call| {
        let items = shuffled(call)?;
        let count = call.count("count")?;
        if count > items.len() {
            return Err(refusal("the list is too short", "ask for fewer"));
        }
        Ok(items[..count].into())
    }),
    builtin("muddle", &["inversions"], |call| {
        by_chance(|random| {
            let tiles = numbers(&call.input)?;
            let muddled = with_inversions(tiles, call.count("inversions")?, random)?;
            Ok(muddled.into())
        })
    }),
    // An impossible tray that looks as near home as the given solvable one.
    builtin("lookalike", &["goal"], |call| {
        let model = call.board()?;
        let goal = call.goal(model.size())?;
        let decoy = by_chance(|random| find_decoy(&model, goal, random))?;
        let decoy = decoy.ok_or_else(|| {
            let cure = "start from a tray that is at least 3 moves from home";
            refusal(format!("no impossible tray looks like {model}"), cure)
        })?;
        Ok(tray(&decoy))
    }),
];

fn shuffled(call: &Call) -> Result<Vec<Value>> {
    let mut items = call.items()?.to_vec();
    by_chance(|random| {
        random.shuffle(&mut items);
        Ok(items)
    })
}

/// The tiles in a random order that has exactly this many inversions.
fn with_inversions(
    mut tiles: Vec<u32>,
    inversions: usize,
    random: &mut Random,
) -> Result<Vec<u32>> {
    // First choose how many smaller tiles come after each place.
    let count = tiles.len();
    let mut smaller_after = vec![0; count];
    for _ in 0..inversions {
        let has_room = |&place: &usize| place + smaller_after[place] + 1 < count;
        let open: Vec<usize> = (0..count).filter(has_room).collect();
        if open.is_empty() {
            let message = format!("{count} tiles cannot have {inversions} inversions");
            return Err(refusal(message, "ask for fewer"));
        }
        let place = open[random.below(open.len())];
        smaller_after[place] += 1;
    }
    // Then give each place the tile that leaves that many smaller ones unused.
    tiles.sort_unstable();
    let muddled = smaller_after.into_iter().map(|it| tiles.remove(it));
    Ok(muddled.collect())
}

fn scramble(call: &Call) -> Result<Value> {
    let goal = call.goal(call.size()?)?;
    let solvable = call.word("solvable", &["true", "false"])? == "true";
    by_chance(|random| {
        let below = |count| random.below(count);
        if call.optional("moves").is_none() {
            return Ok(tray(&Board::scrambled(&goal, solvable, below)?));
        }
        if !solvable {
            let message = "an impossible tray is no number of moves from home";
            return Err(refusal(message, "use `lookalike`"));
        }
        let mut solver = Solver::new(goal).with_budget(SEARCH_BUDGET);
        Ok(tray(&solver.scramble(call.count("moves")?, below)?))
    })
}

/// Swaps two tiles in trays that are about as far from home as the model, until one looks like it.
fn find_decoy(model: &Board, goal: Board, random: &mut Random) -> Result<Option<Board>> {
    const TRAYS: usize = 1000;
    const SWAPS_PER_TRAY: usize = 50;
    const NEARER_AT_FIRST: usize = 2;
    const TRAYS_PER_MOVE_NEARER: usize = 10;
    let mut solver = Solver::new(goal.clone()).with_budget(SEARCH_BUDGET);
    let moves = solver.solve(model)?.moves.len();
    let tiles = model.size().cells() - 1;
    let looks_alike = likeness_to(model, &goal);
    for tried in 0..TRAYS {
        // A swap adds disorder of its own, so start nearer home the longer this takes.
        let most_nearer = moves.min(NEARER_AT_FIRST + tried / TRAYS_PER_MOVE_NEARER);
        let nearer = random.below(most_nearer + 1);
        let start = solver.scramble(moves - nearer, |count| random.below(count))?;
        for _ in 0..SWAPS_PER_TRAY {
            let one = 1 + random.below(tiles) as u32;
            let other = 1 + random.below(tiles) as u32;
            let mut decoy = start.clone();
            decoy.swap(one, other)?;
            if looks_alike(&decoy) && !decoy.can_reach(&goal) {
                return Ok(Some(decoy));
            }
        }
    }
    Ok(None)
}

/// Whether the eye would take a tray to be as far from home as the model.
fn likeness_to(model: &Board, goal: &Board) -> impl Fn(&Board) -> bool {
    let models = distances(model, goal);
    let gap = distance_from_home(0, model, goal);
    let is_as_far = move |own: Vec<usize>| {
        own.len() == models.len() && usize::abs_diff(own.iter().sum(), models.iter().sum()) <= 1
    };
    move |it| gap.abs_diff(distance_from_home(0, it, goal)) <= 1 && is_as_far(distances(it, goal))
}
