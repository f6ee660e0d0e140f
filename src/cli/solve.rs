//! `fifteen solve`.

use super::boards::{BoardArgs, describe_goal, why_not};
use super::lines::{InputLine, Lines};
use super::terminal;

use crate::base::words::counted;
use crate::render::characters;
use anyhow::{Result, bail};
use fifteen::{Board, Direction, Error, Progress, Route, Solver};
use serde_json::json;

const MOST_MOVES_DRAWN: usize = 300;
const MOST_CELLS_DRAWN: usize = 300;
const GUTTER: usize = 2;

/// Give the moves that solve a board
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  fifteen solve "1 2 3 4/5 6 7 8/9 10 0 12/13 14 11 15" --show
  fifteen solve 867254301 --letters gap
  fifteen scramble --size 20x20 | fifteen solve --any"#)]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    /// Take any route, found at once, in place of a shortest one
    #[arg(long)]
    any: bool,
    /// The steps that a search may take before it settles for any route, such as 500M or 1T
    #[arg(long, value_name = "STEPS", default_value = "1G", value_parser = steps, conflicts_with = "any")]
    budget: u64,
    /// Write the route as U, D, L and R, for the way that the tile or the gap goes
    #[arg(long, value_name = "WHAT", conflicts_with = "json", ignore_case = true)]
    letters: Option<Mover>,
    /// Draw the board after each move
    #[arg(long, conflicts_with_all = ["json", "lines"])]
    show: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Read one board a line, and print one line for each
    #[arg(long)]
    lines: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Mover {
    /// As speed-solvers write them
    Tile,
    /// As programming contests write them
    Gap,
}

/// Reads `500M`.
fn steps(text: &str) -> Result<u64> {
    const UNITS: [(char, f64); 4] = [('K', 1e3), ('M', 1e6), ('G', 1e9), ('T', 1e12)];
    let text = text.to_uppercase().replace([',', '_'], "");
    let mut digits = text.as_str();
    let mut unit = 1.0;
    for (letter, worth) in UNITS {
        if let Some(rest) = text.strip_suffix(letter) {
            digits = rest;
            unit = worth;
        }
    }
    match digits.parse::<f64>() {
        Ok(number) if number >= 0.0 => Ok((number * unit) as u64),
        _ => bail!("write a number, such as 500M, 20G or 1T"),
    }
}

pub fn run(args: &Args) -> Result<bool> {
    if args.lines {
        return run_lines(args);
    }
    let (board, goal) = args.board.read()?;
    let mut solver = Solver::new(goal.clone()).with_budget(args.budget);
    let route = find(args, &mut solver, &board)?;
    if args.json {
        terminal::print(as_json(route.as_ref()))?;
    } else if let Some(route) = &route {
        terminal::print(solution(args, board, &goal, route)?)?;
    } else {
        terminal::print(no_solution(&board, &goal))?;
    }
    Ok(route.is_some())
}

fn solution(args: &Args, board: Board, goal: &Board, route: &Route) -> Result<String> {
    let mut lines = Vec::new();
    if route.moves.is_empty() {
        lines.push("Already solved.".to_owned());
    } else {
        lines.push(written(route, args.letters));
        lines.push(length(route));
    }
    if let Some(mover) = args.letters {
        let mover = match mover {
            Mover::Tile => "tile",
            Mover::Gap => "gap",
        };
        lines.push(format!("Each letter is the way that the {mover} goes."));
    }
    lines.push(format!("Goal: {}", describe_goal(goal)));
    if args.show {
        lines.push(pictures(board, route)?);
    }
    Ok(lines.join("\n"))
}

fn length(route: &Route) -> String {
    let moves = counted(route.moves.len(), "move");
    if route.shortest {
        format!("{moves}, the fewest possible.")
    } else {
        format!("{moves}, not proved shortest.")
    }
}

fn no_solution(board: &Board, goal: &Board) -> String {
    let verdict = terminal::verdict(false);
    let reasons = why_not(board, goal);
    format!("{verdict}\nGoal: {}\n{reasons}", describe_goal(goal))
}

fn run_lines(args: &Args) -> Result<bool> {
    let mut lines = Lines::open(&args.board)?;
    // A solver builds tables for its goal, so it is kept until the goal changes.
    let mut kept: Option<Solver> = None;
    let mut all_solvable = true;
    while let Some(line) = lines.read()? {
        match line {
            InputLine::Nothing => {}
            InputLine::Invalid if args.json => {
                terminal::print(json!({"solvable": null, "moves": null, "shortest": false}))?;
            }
            InputLine::Invalid => terminal::print("invalid")?,
            InputLine::Board(board, goal) => {
                if kept.as_ref().is_some_and(|solver| *solver.goal() != goal) {
                    kept = None;
                }
                let solver = kept.get_or_insert_with(|| Solver::new(goal).with_budget(args.budget));
                let route = find(args, solver, &board)?;
                all_solvable &= route.is_some();
                terminal::print(one_line(args, route.as_ref()))?;
            }
        }
    }
    lines.finish()?;
    Ok(all_solvable)
}

fn one_line(args: &Args, route: Option<&Route>) -> String {
    if args.json {
        return as_json(route);
    }
    match route {
        Some(route) if route.moves.is_empty() => "solved".to_owned(),
        Some(route) => written(route, args.letters),
        None => "unsolvable".to_owned(),
    }
}

/// `None` if the board cannot be solved.
fn find(args: &Args, solver: &mut Solver, board: &Board) -> Result<Option<Route>> {
    let found = if args.any {
        solver.construct(board)
    } else {
        search(solver, board, args.budget)
    };
    match found {
        Ok(route) => Ok(Some(route)),
        Err(Error::Unsolvable) => Ok(None),
        Err(error) => Err(error.into()),
    }
}

fn search(solver: &mut Solver, board: &Board, budget: u64) -> Result<Route, Error> {
    // A quick search shows no bar.
    let mut bar = None;
    let route = solver.solve_watching(board, move |progress: Progress| {
        let spent = budget - progress.budget_left;
        if spent > 0 {
            let bar = bar.get_or_insert_with(|| terminal::progress(budget, ""));
            let moves = progress.at_least;
            bar.set_message(format!("At least {moves} moves; budget used:"));
            bar.set_position(spent);
        }
    })?;
    if !route.shortest {
        terminal::note(
            "a shortest route is out of the search's reach, so this one was built tile by tile; \
             raise --budget to search longer, or skip the search with --any",
        );
    }
    Ok(route)
}

/// Not through `json!`, which would build a value for each of what may be millions of moves.
fn as_json(route: Option<&Route>) -> String {
    let Some(route) = route else {
        return r#"{"solvable":false,"moves":null,"shortest":false}"#.to_owned();
    };
    let tiles: Vec<u32> = route.moves.iter().map(|made| made.tile).collect();
    let moves = serde_json::to_string(&tiles).unwrap_or_default();
    let shortest = route.shortest;
    format!(r#"{{"solvable":true,"moves":{moves},"shortest":{shortest}}}"#)
}

fn written(route: &Route, letters: Option<Mover>) -> String {
    let directions = route.moves.iter().map(|made| made.direction);
    match letters {
        None => route.to_string(),
        Some(Mover::Tile) => directions.map(letter).collect(),
        Some(Mover::Gap) => directions.map(Direction::opposite).map(letter).collect(),
    }
}

fn letter(direction: Direction) -> char {
    match direction {
        Direction::Up => 'U',
        Direction::Down => 'D',
        Direction::Left => 'L',
        Direction::Right => 'R',
    }
}

fn pictures(mut board: Board, route: &Route) -> Result<String> {
    if route.moves.len() > MOST_MOVES_DRAWN || board.size().cells() > MOST_CELLS_DRAWN {
        return Ok(format!(
            "Boards are only drawn for up to {MOST_MOVES_DRAWN} moves and {MOST_CELLS_DRAWN} cells."
        ));
    }
    let mut pictures = vec![characters::titled_tray("start", &board, &[])];
    for (made, number) in route.moves.iter().zip(1..) {
        board.slide(made.tile)?;
        let title = format!("{number}. {made}");
        pictures.push(characters::titled_tray(&title, &board, &[made.tile]));
    }
    let lines = characters::side_by_side(&pictures, GUTTER, terminal::WIDTH);
    Ok(format!("\n{}", lines.join("\n")))
}
