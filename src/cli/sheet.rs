//! `fifteen sheet`.

use super::job;
use super::look::{LookArgs, one_of};
use super::terminal::{self, BOLD};
use crate::base::disk;
use crate::base::words::counted;
use crate::class_set::{Class, ClassSet, FollowUp, Made, Make, upload};
use crate::intake::class_list::{Choices, HeaderRow};
use crate::record::{Level, MAX_SHEETS};
use anyhow::Result;
use itertools::Itertools;
use std::path::{Path, PathBuf};

/// Make a class set of worksheets, each with its own numbers, and the key
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  fifteen sheet fifteen --copies 30
  fifteen sheet fifteen --roster class.csv --out 8B --class 8B --due Friday
  fifteen sheet fifteen --roster class.csv --layout compact --out 8B
  fifteen sheet --follow-up 8B --mistake row-left-out
  fifteen sheet workbook --answers-at-back
  fifteen sheet fifteen/two-trays widths/repair --title Revision

It writes PDF and HTML, unless you give --format. Run it again to add students or emails, or to
change the title, class or due date. The numbers on a sheet never change.")]
pub struct Args {
    /// A built-in lesson, a lesson's folder, or single exercises (see `fifteen list`)
    #[arg(required_unless_present = "follow_up")]
    lesson: Vec<String>,
    /// The class list: CSV, TSV, xlsx, ods, or one name a line
    #[arg(long, value_name = "FILE", conflicts_with = "copies")]
    roster: Option<PathBuf>,
    /// Which tab of the class list to read, if it has several
    #[arg(long, value_name = "NAME", requires = "roster")]
    tab: Option<String>,
    /// The number of the class list's row of headings, or `none`
    #[arg(long, value_name = "N", requires = "roster", value_parser = header_row)]
    header_row: Option<HeaderRow>,
    /// The column of names, by heading, letter or number. Repeat it to join first and last names
    #[arg(long, value_name = "COLUMN", requires = "roster")]
    name_column: Vec<String>,
    /// A column of ids or emails, by heading, letter or number. It may be repeated
    #[arg(long, value_name = "COLUMN", requires = "roster")]
    id_column: Vec<String>,
    /// How many sheets to make without names [default: 1]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MAX_SHEETS as u64))]
    copies: Option<u64>,
    /// Take the class from this earlier set, and give them fresh numbers. The lesson may be left out
    #[arg(long, value_name = "DIR", conflicts_with_all = ["roster", "copies", "fixed"])]
    follow_up: Option<PathBuf>,
    /// Only for those who made this mistake. The report gives its id
    #[arg(long, value_name = "ID", requires = "follow_up")]
    mistake: Option<String>,
    /// The same seed gives the same sheets. A short one can be guessed [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Give every copy the lesson's reference numbers
    #[arg(long)]
    fixed: bool,
    /// How hard the numbers are, unless the class list has a Level for the student [default: standard]
    #[arg(long, ignore_case = true, value_parser = one_of(Level::ALL, Level::name))]
    level: Option<Level>,
    /// The folder to write [default: LESSON-sheets]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// If the folder holds a class set, move that to DIR-old and start again
    #[arg(long)]
    start_over: bool,
    #[command(flatten)]
    pages: LookArgs,
}

pub fn run(args: Args) -> Result<bool> {
    let folder = match (&args.out, &args.follow_up) {
        (Some(folder), _) => folder.clone(),
        (None, Some(earlier)) => ClassSet::at(earlier).follow_up_folder(args.mistake.as_deref()),
        (None, None) => ClassSet::usual_folder(&args.lesson)?,
    };
    let set = ClassSet::at(&folder);
    let request = args.into_request()?;
    let made = job::run(|progress| set.make(request, progress))?;
    if made.stack.as_ref().is_some_and(|stack| stack.shares_leaves) {
        terminal::note(
            "some sheets have an odd number of sides; \
             to print on both, use the stack from `fifteen print` with --duplex",
        );
    }
    let folder = terminal::quoted(&folder);
    terminal::print(format_args!(
        "{BOLD}{}{BOLD:#} (seed {}).\n\n{}\n{}",
        headline(&made, &folder),
        made.seed,
        terminal::guide(&files(&made)),
        next_step(&made, &folder),
    ))?;
    Ok(true)
}

impl Args {
    fn into_request(self) -> Result<Make> {
        let class = match (&self.roster, self.follow_up) {
            (_, Some(set)) => Some(Class::FollowUp(FollowUp {
                set,
                mistake: self.mistake,
            })),
            (Some(path), None) => Some(Class::List {
                file: upload(path)?,
                choices: Choices {
                    tab: self.tab,
                    header: self.header_row,
                    names: self.name_column,
                    ids: self.id_column,
                },
            }),
            (None, None) => self.copies.map(|count| Class::Copies(count as usize)),
        };
        Ok(Make {
            lessons: self.lesson,
            class,
            seed: self.seed,
            is_seed_random: false,
            level: self.level,
            fixed: self.fixed,
            start_over: self.start_over,
            look: self.pages.look(),
            formats: self.pages.format,
            fonts: self.pages.font,
        })
    }
}

fn header_row(text: &str) -> Result<HeaderRow, &'static str> {
    match text.parse() {
        Ok(0) => Ok(HeaderRow::Absent),
        Ok(number) => Ok(HeaderRow::At(number)),
        Err(_) if text.eq_ignore_ascii_case("none") => Ok(HeaderRow::Absent),
        Err(_) => Err("give a row's number, or `none`"),
    }
}

fn headline(made: &Made, folder: &str) -> String {
    let kept = counted(made.kept, "sheet");
    let added = counted(made.added, "sheet");
    let state = if made.reprinted {
        "were printed again with the same numbers"
    } else {
        "are unchanged"
    };
    match (made.kept, made.added) {
        (0, _) => format!("Made {added} of \"{}\" in {folder}", made.title),
        (_, 0) if made.reprinted => {
            format!("Printed the {kept} in {folder} again, with the same numbers")
        }
        (_, 0) => format!("No new students: the {kept} in {folder} stand as they were"),
        (count, _) => format!("Added {added} to the {count} in {folder}, which {state}"),
    }
}

fn next_step(made: &Made, folder: &str) -> String {
    let step = |collect: &str, file: &str| {
        format!("Next: hand the sheets out, {collect}, and run\n  fifteen mark {folder} {file}")
    };
    if made.is_scannable {
        return step("scan or photograph them when they come back", "scan.pdf");
    }
    let table = Path::new(&made.answer_table);
    let name = disk::name_of(table);
    let collect = format!("type the answers into {name} or collect them with a form");
    step(&collect, &terminal::quoted(table))
}

/// `: 56 sides, 2 each`.
fn paper(sides: &[usize]) -> String {
    let total = counted(sides.iter().sum(), "side");
    match sides.iter().minmax().into_option() {
        None => String::new(),
        Some(_) if sides.len() == 1 => format!(": {total}"),
        Some((fewest, most)) if fewest == most => format!(": {total}, {most} each"),
        Some((fewest, most)) => format!(": {total}, {fewest} to {most} each"),
    }
}

fn files(made: &Made) -> Vec<(String, String)> {
    let mut files = Vec::new();
    let mut add = |file: &str, purpose: &str| files.push((file.to_owned(), purpose.to_owned()));
    if let Some(stack) = &made.stack {
        let purpose = match &stack.new_from {
            Some((file, page)) => format!("the new sheets start on page {page} of {file}"),
            None => format!("every sheet, for the printer{}", paper(&stack.sides)),
        };
        add(&terminal::run_of(&stack.files), &purpose);
    }
    if made.has_lesson {
        add("teacher/lesson.pdf", "the teaching, for the board");
    }
    add("students/", "each student's own files, to send out");
    let keys = terminal::run_of(&made.keys);
    add(&keys, "the answers, then worked solutions");
    let table = format!("teacher/{}", disk::name_of(Path::new(&made.answer_table)));
    add(&table, "a table for their answers (also as CSV)");
    add("teacher/record.json", "keep this: marking needs it");
    if made.is_scannable {
        add(
            "teacher/boxes.json",
            "keep this too: reading a scan needs it",
        );
    }
    files
}
