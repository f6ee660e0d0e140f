//! Starts a set in a folder, or brings the one that is there up to date.

use super::deal;
use super::enrol::{self, another_set};
use super::follow_up::{Earlier, FollowUp};
use super::request::Make;
use crate::base::pattern::pattern;
use crate::base::{Diagnostic, Hint, Host, Result};
use crate::class_set::folder::Folder;
use crate::class_set::printing::{Handouts, Manifest, Published, publish};
use crate::class_set::set::ClassSet;
use crate::intake::moment::date_in;
use crate::lesson::Choice;
use crate::record::{Record, Student, Style};
use std::path::PathBuf;

pub struct Made {
    pub record: Record,
    /// How many of its sheets were there already.
    pub kept: usize,
    pub published: Published,
}

impl Make {
    pub fn run(&self, folder: &Folder) -> Result<Made> {
        let host = folder.host;
        check_due(self.look.due.as_deref().unwrap_or_default(), host)?;
        let (class, earlier) = self.read_class(host)?;
        if let Some(FollowUp { set, .. }) = &self.follow_up
            && host.store.real_path(set) == host.store.real_path(&folder.root)
        {
            let same = Diagnostic::file(set.display(), "cannot hold its own follow-up");
            return Err(same.hint(Hint::ChooseAnotherFolder));
        }
        if folder.holds_a_set() && !self.start_over {
            return self.extend(class, folder);
        }

        // Nothing is written until the whole set is known to be sound.
        let mut record = self.start(class.clone(), earlier.as_ref(), host)?;
        let fonts = self.fonts_after(earlier.as_ref());
        if !record.templates.is_empty() || !record.phrases.is_empty() || !fonts.is_empty() {
            Handouts::new(&record, &record.style, &fonts, host)?.rehearse(&[&record.sheets[0]])?;
        }
        if self.start_over && folder.holds_a_set() {
            set_aside(folder)?;
        }
        let lock = folder.lock()?;
        // Another run got there first, so this one must build on its record.
        if folder.holds_a_set() {
            drop(lock);
            return self.extend(class, folder);
        }
        folder.check_is_unused()?;
        let published = publish(&mut record, Manifest::default(), &fonts, folder)?;
        Ok(Made {
            record,
            kept: 0,
            published,
        })
    }

    fn start(
        &self,
        class: Option<Vec<Student>>,
        earlier: Option<&Earlier>,
        host: &Host,
    ) -> Result<Record> {
        let (course, mut record) = self.begin(earlier, host)?;
        course.report_warnings(host);
        let class = class.unwrap_or_else(|| vec![Student::default()]);
        let seen = earlier.map_or(&[][..], |it| &it.seen);
        deal::deal_from(&course, &mut record, class, seen, host)?;
        record.choose_volume();
        record.identify(earlier.map(|it| &it.record.identity));
        record.identity.is_partial = earlier.is_some_and(|it| it.is_partial);
        record.identity.made = (self.seed.is_none() || self.is_seed_random).then(|| host.now());
        Ok(record)
    }

    fn extend(&self, class: Option<Vec<Student>>, folder: &Folder) -> Result<Made> {
        let mut set = ClassSet::open(folder.clone())?;
        let (kept, published) = set.transact(|ClassSet { record, .. }| {
            self.check_is_the_same_set(record, folder)?;
            let manifest = Manifest::load(record, &self.fonts, folder)?;
            let kept = record.sheets.len();
            let newcomers = class.map(|it| enrol::newcomers(it, record, folder));
            let newcomers = newcomers.transpose()?.unwrap_or_default();
            let style = self.restyled(&record.style);
            record.revision += u32::from(report_new_heading(&record.style, &style, folder.host));
            record.style = style;
            deal::late_joiners(&self.lessons, record, newcomers, folder.host)?;
            Ok((kept, publish(record, manifest, &self.fonts, folder)?))
        })?;
        Ok(Made {
            record: set.record,
            kept,
            published,
        })
    }

    fn check_is_the_same_set(&self, record: &Record, folder: &Folder) -> Result<()> {
        let draw = &record.draw;
        let is_same_lesson = match Choice::find_all(&self.lessons, folder.host.store) {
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
            format!("its level is {}", draw.level)
        } else if self.fixed && !draw.fixed {
            "its sheets have different numbers".to_owned()
        } else if let Some(setting) = record.style.difference(&record.style.with(&self.look)) {
            let difference = format!("it was made with another setting for {setting}");
            return Err(another_set(&difference, folder).hint(Hint::PrintInAnotherLook));
        } else {
            return Ok(());
        };
        Err(another_set(&difference, folder))
    }
}

/// Moves the whole folder to `NAME-old`, once nobody is using it.
fn set_aside(folder: &Folder) -> Result<()> {
    drop(folder.lock()?);
    let store = folder.host.store;
    let whole: PathBuf = folder.root.components().collect();
    let aside = store.unused_path(&format!("{}-old", whole.display()), "");
    let moved = store.rename(&whole, &aside);
    moved.map_err(|fault| fault.hint(Hint::ChooseAnotherFolder))?;
    folder.host.warn(format!(
        "the earlier class set is now in {}",
        aside.display()
    ));
    Ok(())
}

/// Other text is only printed, which is worth saying if it looks like a date.
fn check_due(due: &str, host: &Host) -> Result<()> {
    if date_in(due).is_some() {
        return Ok(());
    }
    if pattern!(r"^\d{4}-\d\d?-\d\d?$").is_match(due) {
        return Err(
            Diagnostic::new(format!("there is no date {due}")).advice("give it as year-month-day")
        );
    }
    if due.contains(|it: char| it.is_ascii_digit()) {
        host.warn(format!("the due date \"{due}\" is only printed; for work to count as late, give a date such as 2026-10-02"));
    }
    Ok(())
}

/// Returns whether any line of it has changed.
fn report_new_heading(old: &Style, new: &Style, host: &Host) -> bool {
    let lines = [
        ("title", &old.title, &new.title),
        ("class", &old.class, &new.class),
        ("due date", &old.due, &new.due),
    ];
    for (what, from, to) in lines {
        if from != to && !from.is_empty() {
            host.warn(format!(
                "the {what} is now \"{to}\", in place of \"{from}\""
            ));
        }
    }
    lines.iter().any(|(_, from, to)| from != to)
}
