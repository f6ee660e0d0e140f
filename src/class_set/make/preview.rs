//! The first sheet that a request would make, and the paper that the whole set would take.

use super::request::Make;
use crate::base::{Host, Result};
use crate::class_set::printing::Handouts;
use crate::lesson::Dealer;
use crate::record::{Format, Student, code};
use itertools::Itertools;
use serde::Serialize;

const MOST_PAGES_SHOWN: usize = 4;

#[derive(Serialize)]
pub struct Previewed {
    /// As SVG.
    pub pages: Vec<String>,
    /// Of the first sheet.
    pub sides: usize,
    pub sheets: usize,
    /// If each sheet takes as many as the first with its size of print.
    pub total_sides: usize,
}

impl Make {
    pub fn preview(&self, host: &Host) -> Result<Previewed> {
        let class = self.read_class(host)?.filter(|it| !it.is_empty());
        let class = class.unwrap_or_else(|| vec![Student::default()]);
        let course = self.course(host)?;
        let seed = self.seed.unwrap_or_default();
        let level = self.level.unwrap_or_default();
        let mut record = course.start_record(seed, level, self.fixed)?;
        record.style = self.restyled(&record.style);
        record.style.formats = [Format::Pdf].into();

        let codes = code::issue(&record, &class);
        let mut dealer = Dealer::new(&course, &record);
        for (code, student) in codes
            .into_iter()
            .zip(&class)
            .unique_by(|it| it.1.large_print)
        {
            record.sheets.push(dealer.deal(code, student.clone())?);
        }
        let handouts = Handouts::new(&record, &record.style, &[], host)?;
        let samples = record.current_sheets();
        let typeset = handouts.typeset_all(&handouts.view(Format::Pdf), &samples)?;
        let sizes = class.iter().counts_by(|student| student.large_print);
        let mut total_sides = 0;
        for (sample, typeset) in samples.iter().zip(&typeset) {
            total_sides += sizes[&sample.student.large_print] * typeset.pages();
        }
        Ok(Previewed {
            pages: typeset[0].pictures(MOST_PAGES_SHOWN),
            sides: typeset[0].pages(),
            sheets: class.len(),
            total_sides,
        })
    }
}
