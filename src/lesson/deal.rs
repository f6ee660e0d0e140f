//! Shares variants out to a class, so that none repeats until all have been used.

use super::Course;
use super::exercise::Exercise;
use super::search::{Pool, Search, keys};
use crate::base::random::Random;
use crate::base::{Host, Result};
use crate::record::{self, Draw, Level, Record, Sheet, Student, stored};
use std::collections::{HashMap, HashSet};
use strum::IntoEnumIterator;

pub struct Dealer<'a> {
    course: &'a Course,
    draw: Draw,
    /// By level, and by the exercise's index.
    pools: HashMap<(Level, usize), Pool>,
    dealt: usize,
}

impl<'a> Dealer<'a> {
    /// Carries on from the sheets that the record already has.
    pub fn new(course: &'a Course, record: &Record) -> Dealer<'a> {
        let mut dealer = Dealer {
            course,
            draw: record.draw.clone(),
            pools: HashMap::new(),
            dealt: 0,
        };
        for sheet in &record.sheets {
            dealer.note(sheet);
        }
        dealer
    }

    /// `seen` are exercises that the student has had in another set.
    pub fn deal(
        &mut self,
        code: String,
        mut student: Student,
        seen: &[record::Exercise],
    ) -> Result<Sheet> {
        let level = *student.level.get_or_insert(self.draw.level);
        let draw = Draw {
            level,
            ..self.draw.clone()
        };
        let mut sheet = Sheet::blank(code, student);
        for (index, exercise) in self.course.exercises().iter().enumerate() {
            let seen = seen.iter().filter(|it| it.title == exercise.title);
            let search = Search {
                exercise,
                engine: &self.course.engine,
                draw: &draw,
                pool: self.pools.entry((level, index)).or_default(),
                seen: seen.flat_map(|it| dealt_keys(exercise, it)).collect(),
            };
            let chance = |attempt: usize| {
                if draw.fixed {
                    // A teacher's lesson that lists no reference numbers relies on this staying as it is.
                    return Random::keyed(&format!("{attempt} {}", exercise.title));
                }
                let key = (draw.seed, self.dealt, index, &exercise.name, attempt);
                Random::secret(&stored::json(&key))
            };
            search.run(chance)?.write(&mut sheet)?;
        }
        self.note(&sheet);
        Ok(sheet)
    }

    /// How many different variants of each exercise these sheets have.
    pub fn variants(&self, sheets: &[Sheet]) -> Vec<usize> {
        let mut counts = Vec::new();
        for (index, exercise) in self.course.exercises().iter().enumerate() {
            let keys = |sheet: &Sheet| dealt_keys(exercise, &sheet.exercises[index]);
            counts.push(sheets.iter().map(keys).collect::<HashSet<_>>().len());
        }
        counts
    }

    /// Warns of each exercise that has fewer variants than students.
    pub fn report_shortages(&self, host: &Host) {
        for (index, number) in (0..self.course.exercises().len()).zip(1..) {
            let pools = Level::iter().filter_map(|level| self.pools.get(&(level, index)));
            if let Some(most_uses @ 2..) = pools.map(Pool::most_uses).max() {
                host.warn(format!(
                    "exercise {number} ran out of variants, so they repeat, spread evenly: \
                     up to {most_uses} students share one"
                ));
            }
        }
    }

    fn note(&mut self, sheet: &Sheet) {
        self.dealt += 1;
        // The reference numbers are meant to repeat.
        if self.draw.fixed {
            return;
        }
        let level = sheet.student.level.unwrap_or(self.draw.level);
        let exercises = self.course.exercises().iter().zip(&sheet.exercises);
        for (index, (exercise, dealt)) in exercises.enumerate() {
            let pool = self.pools.entry((level, index)).or_default();
            for key in dealt_keys(exercise, dealt) {
                pool.count(key);
            }
        }
    }
}

/// Sheets that nobody has been given, as far as the lesson still allows.
pub fn fresh_sheets(record: &Record, count: usize) -> Vec<Sheet> {
    let dealt = || {
        let course = Course::thaw(record.source.as_ref()?).ok()?;
        let mut dealer = Dealer::new(&course, record);
        dealer.draw.fixed = false;
        // A late joiner is dealt whatever comes next from the set's own seed.
        dealer.draw.seed = !dealer.draw.seed;
        let sheets = (0..count).map(|_| dealer.deal(String::new(), Student::default(), &[]).ok());
        sheets.collect::<Option<_>>()
    };
    dealt().unwrap_or_else(|| vec![remix(record, String::new(), Student::default())])
}

/// A sheet for a record whose lesson is lost: each exercise is taken from one of the other sheets.
pub fn remix(record: &Record, code: String, student: Student) -> Sheet {
    let mut random = Random::secret(&format!("remix {} {code}", record.draw.seed));
    let mut lenders: Vec<&Sheet> = record.sheets.iter().collect();
    lenders.retain(|it| record.level_of(&it.student) == record.level_of(&student));
    if lenders.is_empty() {
        lenders.extend(&record.sheets);
    }
    let mut sheet = Sheet::blank(code, student);
    for index in 0..record.sheets[0].exercises.len() {
        let lender = lenders[random.below(lenders.len())];
        sheet.student.level = Some(record.level_of(&lender.student));
        sheet.exercises.push(lender.exercises[index].clone());
        sheet.parts.extend_from_slice(lender.parts_of(index));
    }
    sheet
}

fn dealt_keys(exercise: &Exercise, dealt: &record::Exercise) -> Vec<String> {
    let value = |name: &str| dealt.values.get(name).cloned().unwrap_or_default();
    keys(exercise, value)
}
