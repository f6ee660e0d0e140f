//! A second go for the class of an earlier set, or for those who made one mistake in it.

use crate::base::store::Store;
use crate::base::words::suggestion;
use crate::base::{Diagnostic, Hint, Result};
use crate::class_set::folder::Folder;
use crate::class_set::set::ClassSet;
use crate::intake::participant_number;
use crate::lesson::{Choice, Course, Library};
use crate::record::{self, Level, Record, Student};
use std::path::PathBuf;

pub struct FollowUp {
    pub set: PathBuf,
    pub mistake: Option<String>,
}

/// What a follow-up takes from the earlier set.
pub struct Earlier {
    pub record: Record,
    pub students: Vec<Student>,
    /// The exercises that each of them had.
    pub seen: Vec<Vec<record::Exercise>>,
    mistake: Option<String>,
}

impl FollowUp {
    /// A `level` takes the place of each student's own.
    pub fn read(&self, level: Option<Level>, folder: &Folder) -> Result<Earlier> {
        let store = folder.host.store;
        let shown = self.set.display();
        let earlier = ClassSet::open(Folder::at(folder.host, &self.set))?;
        if store.real_path(&self.set) == store.real_path(&folder.root) {
            let same = Diagnostic::file(shown, "cannot hold its own follow-up");
            return Err(same.hint(Hint::ChooseAnotherFolder));
        }
        let marks = earlier.marks()?;
        let mut students = Vec::new();
        let mut seen = Vec::new();
        for script in &marks.scripts {
            if self.mistake.as_ref().is_none_or(|id| script.has_made(id)) {
                let mut student = script.student.clone();
                student.revision = 0;
                student.level = level.or(Some(earlier.record.level_of(&student)));
                // Moodle numbers its participants afresh for each assignment.
                if let Some((number, _)) = participant_number(&script.student) {
                    student.ids.retain(|_, id| id != number);
                }
                students.push(student);
                seen.push(script.sheet.exercises.clone());
            }
        }
        if let (Some(id), []) = (&self.mistake, &students[..]) {
            let made: Vec<&str> = marks.mistakes().iter().map(|(id, _)| *id).collect();
            let advice = match made[..] {
                [] => "no known mistake has been marked there".to_owned(),
                _ => suggestion(id, made),
            };
            let nobody = format!("has nobody who made the mistake `{id}`");
            return Err(Diagnostic::file(shown, nobody).advice(advice));
        }
        drop(marks);
        Ok(Earlier {
            record: earlier.record,
            students,
            seen,
            mistake: self.mistake.clone(),
        })
    }
}

impl Earlier {
    pub fn is_partial(&self) -> bool {
        self.mistake.is_some() || self.record.identity.is_partial
    }

    /// The same lesson, or those of its exercises in which the mistake can show.
    pub fn course(&self, store: &dyn Store) -> Result<Course> {
        let whole = match &self.record.source {
            Some(source) => Course::thaw(source)?,
            None => {
                let names = self.record.draw.lesson.split(' ');
                let choices = names.map(|name| Choice::find(name, store));
                Course::load(&choices.collect::<Result<Vec<_>>>()?, Library::today())?
            }
        };
        match &self.mistake {
            Some(mistake) => whole.narrowed_to(mistake),
            None => Ok(whole),
        }
    }
}
