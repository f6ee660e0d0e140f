//! What a teacher asks for when they make a set.

use super::follow_up::FollowUp;
use crate::base::{Host, Result};
use crate::intake::{Upload, class_list, table};
use crate::lesson::{Choice, Course, Library};
use crate::record::{Format, Level, Student, Style, StyleChanges};
use std::path::PathBuf;

/// For a set that is there already, whatever is left out stays as it is.
#[derive(Default)]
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

impl Make {
    pub(super) fn course(&self, host: &Host) -> Result<Course> {
        Course::load(
            &Choice::find_all(&self.lessons, host.store)?,
            Library::today(),
        )
    }

    pub(super) fn read_class(&self, host: &Host) -> Result<Option<Vec<Student>>> {
        match &self.class {
            None | Some(Class::FollowUp(_)) => Ok(None),
            Some(Class::Students(students)) => Ok(Some(students.clone())),
            Some(Class::Joiner(student)) => Ok(Some(vec![student.clone()])),
            Some(Class::Copies(count)) => Ok(Some(vec![Student::default(); *count])),
            Some(Class::List { file, choices }) => {
                let tables = table::parse(&file.bytes, &file.shown)?;
                let list = class_list::read(&tables, &file.shown, choices)?;
                host.warn(list.summary);
                for remark in list.remarks {
                    host.warn(remark);
                }
                Ok(Some(list.students))
            }
        }
    }

    pub(super) fn restyled(&self, style: &Style) -> Style {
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
}
