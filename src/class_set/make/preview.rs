//! The first sheet that a request would make, and the paper that the whole set would take.

use super::request::Make;
use crate::base::{Host, Result};
use crate::class_set::printing::Handouts;
use crate::lesson::Dealer;
use crate::record::{Format, Student, code};
use base64::prelude::*;
use itertools::Itertools;
use serde_json::{Value, json};

const MOST_PAGES_SHOWN: usize = 4;

impl Make {
    pub fn preview(&self, host: &Host) -> Result<Value> {
        let (class, earlier) = self.read_class(host)?;
        let class = class.filter(|it| !it.is_empty());
        let class = class.unwrap_or_else(|| vec![Student::default()]);
        let (course, mut record) = self.begin(earlier.as_ref(), host)?;
        record.style.formats = [Format::Pdf].into();

        let codes = code::issue(&record, &class);
        let mut dealer = Dealer::new(&course, &record);
        let firsts = codes.into_iter().zip(&class).enumerate();
        for (index, (code, student)) in firsts.unique_by(|(_, it)| it.1.large_print) {
            let seen = earlier.as_ref().map_or(&[][..], |it| &it.seen[index]);
            let sheet = dealer.deal(code, student.clone(), seen)?;
            record.sheets.push(sheet);
        }
        let fonts = self.fonts_after(earlier.as_ref());
        let handouts = Handouts::new(&record, &record.style, &fonts, host)?;
        let samples = record.current_sheets();
        let view = handouts.view(Format::Pdf);
        let typeset = samples.iter().map(|sheet| handouts.typeset(&view, sheet));
        let typeset: Vec<_> = typeset.try_collect()?;
        let sizes = class.iter().counts_by(|student| student.large_print);
        // Each sheet is taken to be as long as the first with its size of print. Blank backs count.
        let mut total_sides = 0;
        for (sample, typeset) in samples.iter().zip(&typeset) {
            let sides = record.style.sides_in_stack(typeset.pages());
            total_sides += sizes[&sample.student.large_print] * sides;
        }
        let pictures = typeset[0].pictures(MOST_PAGES_SHOWN).into_iter();
        Ok(json!({
            "pages": pictures.map(|svg| BASE64_STANDARD.encode(svg)).collect_vec(),
            "sides": typeset[0].pages(),
            "sheets": class.len(),
            "total_sides": total_sides,
        }))
    }
}
