//! Making a class set, and adding to one. A folder only ever grows, and only by its own class.

mod deal;
mod enrol;
mod follow_up;
mod preview;
mod read_list;

pub use follow_up::FollowUp;
pub use preview::{Preview, Previewed};
pub use read_list::{ListRead, ReadList};

use super::Warning;
use super::printing::{self, PrintRun, Stack};
use super::worker::Job;
use super::workshop::Workshop;
use crate::base::pattern::pattern;
use crate::base::{Diagnostic, Hint, Result, disk, random};
use crate::intake::moment::date_in;
use crate::intake::{Upload, class_list, table};
use crate::lesson::{Choice, Course, Library};
use crate::record::{Format, Level, Record, Student, Style, StyleChanges};
use follow_up::Earlier;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// For a set that is there already, whatever is left out stays as it is.
#[derive(Default, Serialize, Deserialize)]
pub struct Make {
    /// Built-in lessons or exercises, or paths. With none, a set keeps or follows up its own.
    pub lessons: Vec<String>,
    pub class: Option<Class>,
    pub seed: Option<u64>,
    /// The seed was drawn for a preview, so the set need not have the same bytes each time.
    pub is_seed_random: bool,
    pub level: Option<Level>,
    pub fixed: bool,
    /// Move a set that is in the folder aside.
    pub start_over: bool,
    pub look: StyleChanges,
    pub formats: Vec<Format>,
    pub fonts: Vec<PathBuf>,
}

#[derive(Serialize, Deserialize)]
pub enum Class {
    List {
        file: Upload,
        choices: class_list::Choices,
    },
    Students(Vec<Student>),
    /// One more for a set that is there already.
    Joiner(Student),
    /// Sheets without names.
    Copies(usize),
    FollowUp(FollowUp),
}

#[derive(Serialize, Deserialize)]
pub struct Made {
    pub title: String,
    pub seed: u64,
    /// Sheets that were there already, and new ones.
    pub kept: usize,
    pub added: usize,
    /// Whether sheets that were there already have been printed again.
    pub reprinted: bool,
    /// The path of the table to type answers into.
    pub answer_table: String,
    pub stack: Option<Stack>,
    /// Whether the teaching has a file of its own.
    pub has_lesson: bool,
    pub is_scannable: bool,
    /// The files of the key, in its first format.
    pub keys: Vec<String>,
}

impl Job for Make {
    const NAME: &'static str = "make";
    type Output = Made;

    fn run(self, workshop: &Workshop) -> Result<Made> {
        let folder = &workshop.folder;
        check_due(self.look.due.as_deref().unwrap_or_default(), workshop)?;
        let earlier = match &self.class {
            Some(Class::FollowUp(follow_up)) => Some(follow_up.read(self.level, workshop)?),
            _ => None,
        };
        let class = match &earlier {
            Some(earlier) => Some(earlier.students.clone()),
            None => self.read_class(workshop)?,
        };
        // A new folder is only made once there is something to put in it.
        let lock = disk::exists(folder.root()).then(|| workshop.lock());
        let mut lock = lock.transpose()?;
        if folder.holds_a_set() && !self.start_over {
            return self.extend(class, workshop);
        }

        let mut record = self.start(class.clone(), earlier.as_ref(), workshop)?;
        let fonts = printing::fonts(&mut record, &self.fonts, workshop)?;
        let run = PrintRun::prepare(&record, fonts)?;
        run.press.rehearse_if_restyled()?;

        if lock.is_some() && folder.holds_a_set() {
            lock = None;
            let aside = folder.set_aside()?;
            workshop.warn(Warning::SetAside(aside.display().to_string()));
        }
        let _lock = lock.map_or_else(|| workshop.lock(), Ok)?;
        // Another run got there first, so this one must build on its record.
        if folder.holds_a_set() {
            return self.extend(class, workshop);
        }
        folder.check_is_unused()?;
        run.publish(printing::Printed::nothing(), 0, workshop)
    }
}

impl Make {
    fn read_class(&self, workshop: &Workshop) -> Result<Option<Vec<Student>>> {
        match &self.class {
            None | Some(Class::FollowUp(_)) => Ok(None),
            Some(Class::Students(students)) => Ok(Some(students.clone())),
            Some(Class::Joiner(student)) => {
                workshop.folder.check_holds_a_set()?;
                Ok(Some(vec![student.clone()]))
            }
            Some(Class::Copies(count)) => Ok(Some(vec![Student::default(); *count])),
            Some(Class::List { file, choices }) => {
                let tables = table::parse(&file.bytes, &file.shown)?;
                let list = class_list::read(&tables, &file.shown, choices)?;
                for remark in list.remarks {
                    workshop.warn(Warning::ClassList(remark));
                }
                Ok(Some(list.students))
            }
        }
    }

    fn start(
        &self,
        class: Option<Vec<Student>>,
        earlier: Option<&Earlier>,
        workshop: &Workshop,
    ) -> Result<Record> {
        let course = match earlier {
            Some(earlier) if self.lessons.is_empty() => earlier.course()?,
            _ => Course::load(&Choice::find_all(&self.lessons)?, Library::today())?,
        };
        let seed = self.seed.map_or_else(random::fresh_seed, Ok)?;
        let level = self.level.or(earlier.map(|it| it.record.draw.level));
        let mut record = course.start_record(seed, level.unwrap_or_default(), self.fixed)?;
        if let Some(Earlier { record: old, .. }) = earlier {
            record.style = Style {
                title: record.style.title,
                due: String::new(),
                booklet: record.style.booklet,
                formats: Default::default(),
                // A set that gives its answers away is never made unasked.
                practice: false,
                answers_at_back: false,
                ..old.style.clone()
            };
        }
        record.style = self.restyled(&record.style);
        let class = class.unwrap_or_else(|| vec![Student::default()]);
        let seen = earlier.map_or(&[][..], |it| &it.seen);
        deal::deal_from(&course, &mut record, class, seen, workshop)?;
        record.choose_volume();
        record.identify(earlier.map(|it| &it.record.identity));
        record.identity.is_partial = earlier.is_some_and(Earlier::is_partial);
        record.identity.made =
            (self.seed.is_none() || self.is_seed_random).then(jiff::Timestamp::now);
        Ok(record)
    }

    fn extend(&self, class: Option<Vec<Student>>, workshop: &Workshop) -> Result<Made> {
        let mut record = workshop.record()?;
        self.check_is_the_same_set(&record, workshop)?;
        let printed = printing::Printed::load(&record, &self.fonts, &workshop.folder)?;
        let newcomers = match (&self.class, class) {
            (Some(Class::Joiner(student)), _) => vec![enrol::joiner(student, &record)?],
            (_, Some(class)) => enrol::newcomers(class, &mut record, workshop)?,
            (_, None) => Vec::new(),
        };
        let style = self.restyled(&record.style);
        report_new_heading(&record.style, &style, workshop);
        let heading = |it: &Style| [it.title.clone(), it.class.clone(), it.due.clone()];
        record.revision += u32::from(heading(&record.style) != heading(&style));
        record.style = style;

        let kept = record.sheets.len();
        deal::late_joiners(&self.lessons, &mut record, newcomers, workshop)?;
        if record.sheets.len() > kept {
            record.identify_newcomers();
            record.choose_volume();
        }
        let fonts = printing::fonts(&mut record, &self.fonts, workshop)?;
        PrintRun::prepare(&record, fonts)?.publish(printed, kept, workshop)
    }

    fn restyled(&self, style: &Style) -> Style {
        let mut style = style.with(&self.look);
        style.formats.extend(&self.formats);
        if style.formats.is_empty() {
            let usual = [Format::Pdf, Format::Html].into_iter();
            style.formats.extend(usual.filter(|it| it.is_available()));
        }
        if style.practice {
            style.formats.insert(Format::Html);
        }
        style
    }

    fn check_is_the_same_set(&self, record: &Record, workshop: &Workshop) -> Result<()> {
        let draw = &record.draw;
        let is_same_lesson = match Choice::find_all(&self.lessons) {
            _ if self.lessons.is_empty() => true,
            Ok(choices) => Choice::course_name(&choices) == draw.lesson,
            Err(_) if Choice::would_be_named(&self.lessons, &draw.lesson) => true,
            Err(fault) => return Err(fault),
        };
        let difference = if !is_same_lesson {
            format!("its lesson is `{}`", draw.lesson)
        } else if self.seed.is_some_and(|seed| seed != draw.seed) {
            format!("its seed is {}", draw.seed)
        } else if self.level.is_some_and(|level| level != draw.level) {
            format!("its level is {}", draw.level.name())
        } else if self.fixed && !draw.fixed {
            "its sheets have different numbers".to_owned()
        } else if let Some(setting) = record.style.difference(&record.style.with(&self.look)) {
            let difference = format!("it was made with another setting for {setting}");
            return Err(another_set(&difference, workshop).hint(Hint::PrintInAnotherLook));
        } else {
            return Ok(());
        };
        Err(another_set(&difference, workshop))
    }
}

/// Other text is only printed, which is worth saying if it looks like a date.
fn check_due(due: &str, workshop: &Workshop) -> Result<()> {
    if date_in(due).is_some() {
        return Ok(());
    }
    if pattern!(r"^\d{4}-\d\d?-\d\d?$").is_match(due) {
        return Err(
            Diagnostic::new(format!("there is no date {due}")).advice("give it as year-month-day")
        );
    }
    if due.contains(|it: char| it.is_ascii_digit()) {
        workshop.warn(Warning::DueIsNoDate(due.to_owned()));
    }
    Ok(())
}

fn another_set(difference: &str, workshop: &Workshop) -> Diagnostic {
    let refusal = format!("holds another class set: {difference}. Nothing was changed");
    Diagnostic::file(workshop.folder.root().display(), refusal)
        .hint(Hint::ChooseAnotherFolderOrStartOver)
}

fn report_new_heading(old: &Style, new: &Style, workshop: &Workshop) {
    let lines = [
        ("title", &old.title, &new.title),
        ("class", &old.class, &new.class),
        ("due date", &old.due, &new.due),
    ];
    for (what, from, to) in lines {
        if from != to && !from.is_empty() {
            workshop.warn(Warning::HeadingChanged {
                what: what.to_owned(),
                from: from.clone(),
                to: to.clone(),
            });
        }
    }
}
