//! Arguments, files and messages. Each command has a file, and returns whether its answer is yes.

mod boards;
mod census;
mod check;
mod compare;
mod console;
mod convert;
mod lines;
mod mark;
mod scramble;
mod sheet;
mod shortcut;
mod solve;
mod terminal;
mod working;

use clap::Parser;
use std::io;
use std::process::ExitCode;

/// Why half of all sliding puzzles cannot be solved: worksheets, marking, and a checker.
#[derive(Parser)]
#[command(name = "fifteen", version, after_help = EXAMPLES, max_term_width = 100)]
enum Command {
    Sheet(sheet::Args),
    Mark(mark::Args),
    Console(console::Args),
    Check(check::Args),
    Compare(compare::Args),
    Solve(solve::Args),
    Census(census::Args),
    Convert(convert::Args),
    Scramble(scramble::Args),
}

const EXAMPLES: &str = "\
Examples:
  fifteen sheet fifteen --copies 30

Exit status: 0 for yes or done, 1 for no, 2 for bad input or a failure.";

pub fn run() -> ExitCode {
    let answer = match Command::parse() {
        Command::Sheet(args) => sheet::run(&args),
        Command::Mark(args) => mark::run(&args),
        Command::Console(args) => console::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Census(args) => census::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Scramble(args) => scramble::run(&args),
    };
    match answer {
        Ok(yes) => ExitCode::from(u8::from(!yes)),
        // Whoever was reading has seen enough.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            terminal::error(format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}
