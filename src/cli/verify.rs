//! `fifteen verify`.

use super::terminal::{self, BAD, BOLD, GOOD};
use crate::base::Host;
use crate::class_set::verify::{self, Finding};
use crate::lesson::{Course, Library};
use anyhow::Result;
use itertools::Itertools;

/// Prove a lesson over hundreds of draws
#[derive(clap::Args)]
pub struct Args {
    /// A built-in lesson or exercise, or a lesson's folder [default: every built-in lesson]
    lesson: Option<String>,
    /// Draws at each of the three levels
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u64).range(10..=3000))]
    draws: u64,
    /// Try other draws
    #[arg(long, value_name = "S", default_value_t = 15)]
    seed: u64,
}

pub fn run(args: &Args, host: &Host) -> Result<bool> {
    let draws = args.draws as usize;
    let mut is_sound = true;
    for choice in super::list::choices(args.lesson.as_deref(), host)? {
        let course = Course::load(&[choice], Library::today())?;
        let findings = if course.is_booklet() && args.lesson.is_none() {
            verify::render(&course, args.seed, host).map(|_| vec![Finding::Renders])
        } else {
            verify::prove(&course, draws, args.seed, host)
        };
        terminal::print(format_args!("{BOLD}{}{BOLD:#}", course.name))?;
        for finding in findings.unwrap_or_else(|it| vec![Finding::Fault(it.to_string())]) {
            is_sound &= !matches!(finding, Finding::Fault(_));
            terminal::print(line(&finding, draws))?;
        }
    }
    Ok(is_sound)
}

fn line(finding: &Finding, draws: usize) -> String {
    match finding {
        Finding::Fault(fault) => format!("  {BAD}FAILED{BAD:#} {fault}"),
        Finding::Advice(advice) => format!("  {BOLD}warning{BOLD:#} {advice}"),
        Finding::Renders => format!("  {GOOD}ok{GOOD:#} renders in every format"),
        Finding::Sound { exercise, variants } => {
            let counts = variants.iter().map(|&(level, count)| {
                let more = if count == draws { "+" } else { "" };
                format!("{count}{more} {level}")
            });
            let counts = counts.format(", ");
            format!("  {GOOD}ok{GOOD:#} {exercise:26} variants: {counts}")
        }
    }
}
