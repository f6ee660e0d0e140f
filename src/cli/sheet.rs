//! `fifteen sheet`.

use super::look::{LookArgs, one_of};
use super::terminal::{self, BOLD};
use crate::base::Host;
use crate::base::store::name_of;
use crate::base::words::{counted, slug};
use crate::class_set::make::{FollowUp, Made, Make, Students};
use crate::class_set::{Artifact, Folder, key_name, read_fonts};
use crate::intake::Upload;
use crate::intake::class_list::{Choices, HeaderRow};
use crate::lesson::Choice;
use crate::record::{Format, Layout, Level, MAX_SHEETS, Student};
use anyhow::Result;
use itertools::Itertools;
use std::path::PathBuf;

/// Make a class set of worksheets, each with its own numbers, and the key
#[derive(clap::Args)]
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
    #[arg(long, value_name = "DIR", conflicts_with_all = ["copies", "fixed"])]
    follow_up: Option<PathBuf>,
    /// Only for those who made this mistake. The report gives its id
    #[arg(long, value_name = "ID", requires = "follow_up")]
    mistake: Option<String>,
    /// A whole number. The same one gives the same sheets, and a short one can be guessed [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Give every copy the lesson's reference numbers
    #[arg(long)]
    fixed: bool,
    /// How hard the numbers are, unless the class list has a Level for the student [default: standard]
    #[arg(long, ignore_case = true, value_parser = one_of::<Level>())]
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

pub fn run(args: Args, host: &Host) -> Result<String> {
    let folder = Folder::at(host, args.folder(host)?);
    let made = args.into_request(host)?.run(&folder)?;
    let sides = made.published.sides.concat();
    let shares_leaves = sides.iter().rev().skip(1).any(|it| it % 2 == 1);
    if shares_leaves && !made.record.style.duplex {
        host.warn(
            "some sheets have an odd number of sides, so two students could share a leaf; \
             to print on both sides, make the stack with `fifteen print` and --duplex"
                .to_owned(),
        );
    }
    Ok(format!(
        "{BOLD}{}{BOLD:#} (seed {}).\n\n{}\n{}",
        headline(&made, &terminal::quoted(&folder.root)),
        made.record.draw.seed,
        guide(&made),
        next_step(&made, &folder),
    ))
}

impl Args {
    fn folder(&self, host: &Host) -> Result<PathBuf> {
        if let Some(out) = &self.out {
            return Ok(out.clone());
        }
        let Some(earlier) = &self.follow_up else {
            let name = Choice::course_name(&Choice::find_all(&self.lesson, host.store)?);
            return Ok(format!("{}-sheets", slug(&name)).into());
        };
        let topic = slug(self.mistake.as_deref().unwrap_or("again"));
        let name = format!("{}-{topic}", Folder::at(host, earlier).name());
        Ok(match earlier.file_name() {
            Some(_) => earlier.with_file_name(name),
            None => earlier.join("..").join(name),
        })
    }

    fn into_request(self, host: &Host) -> Result<Make> {
        let without_names = |count| Students::Given(vec![Student::default(); count as usize]);
        let class = match &self.roster {
            Some(path) => Some(Students::List {
                file: Upload::read(path, host.store)?,
                choices: Choices {
                    tab: self.tab,
                    header: self.header_row,
                    names: self.name_column,
                    ids: self.id_column,
                },
            }),
            None => self.copies.map(without_names),
        };
        Ok(Make {
            lessons: self.lesson,
            class,
            follow_up: self.follow_up.map(|set| FollowUp {
                set,
                mistake: self.mistake,
                today: None,
            }),
            seed: self.seed,
            is_seed_random: false,
            level: self.level,
            fixed: self.fixed,
            start_over: self.start_over,
            look: self.pages.look(),
            formats: self.pages.format,
            fonts: read_fonts(self.pages.font, host.store)?,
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
    let new = made.record.sheets.len() - made.kept;
    let added = counted(new, "sheet");
    let state = if made.published.reprinted {
        "were printed again with the same numbers"
    } else {
        "are unchanged"
    };
    match (made.kept, new) {
        (0, _) => format!(
            "Made {added} of \"{}\" in {folder}",
            made.record.style.title
        ),
        (_, 0) if made.published.reprinted => {
            format!("Printed the {kept} in {folder} again, with the same numbers")
        }
        (_, 0) => format!("No new students: the {kept} in {folder} stand as they were"),
        (count, _) => format!("Added {added} to the {count} in {folder}, which {state}"),
    }
}

fn next_step(made: &Made, set: &Folder) -> String {
    let folder = terminal::quoted(&set.root);
    let step = |collect: &str, file: &str| {
        format!("Next: hand the sheets out, {collect}, and run\n  fifteen mark {folder} {file}")
    };
    if is_scannable(made) {
        return step("scan or photograph them when they come back", "scan.pdf");
    }
    let table = &set.path(&made.published.answer_table);
    let name = name_of(table);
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

fn is_scannable(made: &Made) -> bool {
    let style = &made.record.style;
    style.scan && style.formats.contains(&Format::Pdf)
}

/// Where the sheets of late joiners begin, or else how much paper it takes.
fn about_the_stack(made: &Made) -> String {
    let (record, published) = (&made.record, &made.published);
    let with_blanks = |&sides: &usize| record.style.sides_in_stack(sides);
    if (1..record.sheets.len()).contains(&made.kept) {
        let kept = record.sheets[..made.kept].iter();
        let earlier = kept.filter(|it| !it.student.removed).count();
        let volume = earlier / record.volume;
        let before = published.sides[volume].iter().take(earlier % record.volume);
        let sides: usize = before.map(with_blanks).sum();
        let stack = Artifact::Stack.volume(volume);
        return format!("the new sheets start on page {} of {stack}", sides + 1);
    }
    let mut sides = Vec::from_iter(published.sides.iter().flatten().map(with_blanks));
    if sides.len() < record.current_sheets().len() {
        sides.clear();
    }
    format!("every sheet, for the printer{}", paper(&sides))
}

/// `print.pdf`, or `print.pdf to print-6.pdf`.
fn run_of(volumes: usize, path: impl Fn(usize) -> String) -> String {
    match volumes {
        ..=1 => path(0),
        _ => format!("{} to {}", path(0), name_of(path(volumes - 1).as_ref())),
    }
}

fn guide(made: &Made) -> String {
    let style = &made.record.style;
    let volumes = made.record.volumes();
    let mut files = Vec::new();
    let mut add = |file: &str, purpose: &str| files.push((file.to_owned(), purpose.to_owned()));
    if style.formats.contains(&Format::Pdf) {
        let stack = run_of(volumes, |it| Artifact::Stack.volume(it));
        add(&stack, &about_the_stack(made));
        if style.layout == Layout::Compact {
            add(&Artifact::Lesson.path(), "the slides, to print");
        }
        add(&Artifact::Tiles.path(), "a tray and tiles, to cut out");
    }
    if style.formats.contains(&Format::Html) {
        add(&Artifact::Slides.path(), "the lesson, for the board");
    }
    add(
        "students/",
        "each student's own files, to fill in on screen",
    );
    if made.published.has_a_class_page {
        add(
            &Artifact::ClassPage.path(),
            "one web page for them all, to post on any site",
        );
    }
    let format = style.formats.first().copied().unwrap_or(Format::Html);
    let keys = run_of(volumes, |it| key_name(it, format));
    add(&keys, "the answers, then worked solutions");
    add(
        &made.published.answer_table,
        "a table for their answers (also as CSV)",
    );
    add("teacher/record.json", "keep this: marking needs it");
    if is_scannable(made) {
        add(
            "teacher/boxes.json",
            "keep this too: reading a scan needs it",
        );
    }
    terminal::guide(&files)
}
