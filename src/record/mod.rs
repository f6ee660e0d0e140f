//! What was handed out, and to whom. The record freezes each student's numbers, text, answers and
//! marking rules, so nothing after it needs the lesson or the seed. `tests/fixtures` describes it.

#[cfg_attr(not(feature = "pdf"), allow(dead_code))]
pub mod boxes;
pub mod code;
mod identity;
mod merge;
#[cfg_attr(not(feature = "pdf"), allow(dead_code))]
pub mod printed;
mod sheet;
pub mod stored;
mod student;
mod style;

pub use identity::{Identity, StudentId};
pub use sheet::{Answer, Exercise, Kind, Part, Presentation, Rules, Sheet};
pub use student::{Guest, LONGEST_NAME, Student};
pub use style::{Format, LONGEST_HEADING, Layout, Paper, Style, StyleChanges};

use crate::base::Result;
use crate::base::embedded::Files;
use crate::base::phrases::{Phrases, Wording};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::num::NonZeroUsize;
use strum::{Display, EnumIter};

pub const FORMAT: u32 = 1;
pub const MAX_SHEETS: usize = 3000;
pub const USUAL_VOLUME: NonZeroUsize = NonZeroUsize::new(50).unwrap();
const SMALL_VOLUME: NonZeroUsize = NonZeroUsize::new(15).unwrap();

#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    pub format: u32,
    #[serde(default)]
    pub identity: Identity,
    /// Counts the changes to the heading, so that the later of two copies is known.
    #[serde(default, skip_serializing_if = "is_default")]
    pub revision: u32,
    pub draw: Draw,
    pub style: Style,
    /// The sheets in each printed volume. Volumes bound the memory that printing takes.
    pub volume: NonZeroUsize,
    /// Markdown for the front of a booklet.
    pub cover: String,
    pub chapters: Vec<Chapter>,
    pub mistakes: IndexMap<String, Mistake>,
    /// The lesson's own phrases and templates, which take the place of the built-in ones.
    pub phrases: Wording,
    pub templates: BTreeMap<String, String>,
    /// The teacher's font files that the set keeps, in order of preference.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fonts: Vec<String>,
    /// For late joiners. The earliest records lack it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Option<Source>,
    pub sheets: Vec<Sheet>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub guests: Vec<Guest>,
}

/// What decided the numbers.
#[derive(Clone, Serialize, Deserialize)]
pub struct Draw {
    pub lesson: String,
    /// Of the teacher's own lesson files.
    pub fingerprint: String,
    pub seed: u64,
    pub level: Level,
    pub fixed: bool,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, Display, EnumIter,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Level {
    Easy,
    #[default]
    Standard,
    Hard,
}

/// The lesson's files as they were when the set was made, so that a late joiner gets the same lesson.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub chosen: Vec<Chosen>,
    /// The built-in files that were used.
    pub built_in: Files,
}

/// A whole lesson, or one exercise from it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Chosen {
    pub lesson: String,
    pub exercise: Option<String>,
    /// The files that were used, if the lesson is the teacher's own.
    pub own: Option<Files>,
}

/// One lesson's text, in Markdown. It is the same for every student.
#[derive(Clone, Serialize, Deserialize)]
pub struct Chapter {
    pub title: String,
    pub text: String,
    /// Stands in for the text on a sheet that leaves the teaching out.
    pub recap: String,
    /// The teaching in brief, for a handout.
    #[serde(default, skip_serializing_if = "is_default")]
    pub idea: String,
    pub aim: String,
    pub timing: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub plan: String,
    /// Each slide, in one version or with several sets of numbers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub slides: Vec<Vec<String>>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mistake {
    /// Completes "It looks as if you…".
    pub slip: String,
    pub advice: String,
}

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Record {
    pub fn parse(bytes: &[u8], file: &str) -> Result<Record> {
        let damaged = |why: String| stored::damaged(file, why);
        let mut record: Record = stored::parse(bytes, file, FORMAT, damaged)?;
        if !record.hangs_together() {
            return Err(damaged("its sheets do not match each other".to_owned()));
        }
        for part in record.sheets.iter_mut().flat_map(|sheet| &mut sheet.parts) {
            part.key = Answer::of(part)
                .ok_or_else(|| damaged(format!("an answer to {} cannot be read", part.id)))?;
        }
        Ok(record)
    }

    /// Checks what the rest of the program takes for granted.
    fn hangs_together(&self) -> bool {
        let Some(first) = self.sheets.first() else {
            return false;
        };
        let mut codes = HashSet::new();
        for sheet in &self.sheets {
            let is_new_code = code::is_well_formed(&sheet.code) && codes.insert(&sheet.code);
            if !is_new_code || !sheet.is_sound(self.chapters.len()) || !sheet.is_like(first) {
                return false;
            }
        }
        self.guests.iter().all(|guest| codes.contains(&guest.code))
    }

    /// A volume of long booklets and the record of a whole school would not fit in a gigabyte
    /// together.
    pub fn choose_volume(&mut self) {
        if self.sheets.len() > 200 && self.parts().len() > 60 {
            self.volume = SMALL_VOLUME;
        }
    }

    pub fn phrases(&self) -> Phrases {
        Phrases::with(&self.phrases)
    }

    /// The first sheet's parts. Every sheet has the same labels, kinds and marks.
    pub fn parts(&self) -> &[Part] {
        self.sheets.first().map_or(&[], |sheet| &sheet.parts)
    }

    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.parts().iter().map(|part| part.id.as_str())
    }

    pub fn out_of(&self) -> u32 {
        self.parts().iter().map(|part| part.marks).sum()
    }

    pub fn level_of(&self, student: &Student) -> Level {
        student.level.unwrap_or(self.draw.level)
    }

    pub fn is_mixed(&self) -> bool {
        let mut levels = self.sheets.iter().map(|it| self.level_of(&it.student));
        levels.any(|level| level != self.draw.level)
    }

    /// How many files the stack takes, and the key.
    pub fn volumes(&self) -> usize {
        self.current_sheets().len().div_ceil(self.volume.get())
    }

    /// The sheets of the students who have not been removed.
    pub fn current_sheets(&self) -> Vec<&Sheet> {
        let sheets = self.sheets.iter();
        sheets.filter(|sheet| !sheet.student.removed).collect()
    }

    /// Every character beyond ASCII that a page may show.
    pub fn special_characters(&self) -> BTreeSet<char> {
        let shared = (&self.style, &self.cover, &self.chapters, &self.mistakes);
        let own = (&self.phrases, &self.templates, &self.sheets);
        let text = stored::json(&(shared, own));
        text.chars().filter(|c| !c.is_ascii()).collect()
    }
}
