//! QTI for Canvas's Classic Quizzes: groups that each draw one sheet's question.

use super::package::{Package, notes_on_a_quiz, title, xml};
use super::question::{QuizQuestion, choices, spellings};
use crate::base::phrases::Phrases;
use crate::base::{Diagnostic, Result};
use crate::export::zipped;
use crate::record::{Part, Record, Sheet};
use crate::render::Portable;
use itertools::Itertools;
use rayon::prelude::*;
use serde_json::{Value, json};
use std::ops::Range;

const MANIFEST: &str = include_str!("../../../templates/lms/canvas-manifest.xml");
const QUESTIONS: &str = include_str!("../../../templates/lms/canvas-questions.xml");
const SETTINGS: &str = include_str!("../../../templates/lms/canvas-settings.xml");
const PICTURES: &str = "$IMS-CC-FILEBASE$/images";
/// Canvas replaces a longer text with an error.
const LONGEST_TEXT: usize = 16_384;
/// It also gives each picture a longer address.
const ROOM_FOR_A_PICTURE: usize = 150;

struct Quiz<'a> {
    record: &'a Record,
    phrases: Phrases,
}

pub fn quiz(record: &Record) -> Result<Package> {
    // Canvas overwrites an earlier import that has the same.
    let id = format!("fifteen-{}", record.sheets[0].code);
    let quiz = Quiz {
        record,
        phrases: record.phrases(),
    };
    let groups = quiz.groups()?;
    let mut html = Portable::new(&quiz.phrases, PICTURES);
    let questions = groups
        .iter()
        .map(|it| quiz.group(it, &mut html))
        .collect_vec();
    let data = json!({
        "id": id,
        "title": title(record),
        "out_of": record.out_of(),
        "groups": questions,
        "pictures": html.pictures.keys().collect_vec(),
    });
    let mut files = vec![
        ("imsmanifest.xml".to_owned(), xml(MANIFEST, &data)?),
        (format!("{id}/{id}.xml"), xml(QUESTIONS, &data)?),
        (format!("{id}/assessment_meta.xml"), xml(SETTINGS, &data)?),
    ];
    for (name, svg) in html.pictures {
        files.push((format!("images/{name}"), svg.into_bytes()));
    }
    let mut notes = notes_on_a_quiz(record, "Canvas");
    if groups.len() > 1 {
        let ranges = groups
            .iter()
            .map(|it| quiz.question(&record.sheets[0], it).range());
        notes.push(format!(
            "the lesson is too long for one question in Canvas, so it is split into {}, \
             each with its own draw: {}",
            groups.len(),
            ranges.format(", ")
        ));
    }
    Ok(Package {
        bytes: zipped(&files)?,
        notes,
    })
}

impl Quiz<'_> {
    fn question<'s>(&'s self, sheet: &'s Sheet, exercises: &Range<usize>) -> QuizQuestion<'s> {
        QuizQuestion {
            record: self.record,
            phrases: &self.phrases,
            sheet,
            exercises: exercises.clone(),
        }
    }

    /// Runs of exercises that fit on every sheet. An exercise's parts must share their numbers.
    fn groups(&self) -> Result<Vec<Range<usize>>> {
        let sheets = self.record.current_sheets();
        let fits = |exercises: Range<usize>| {
            sheets
                .par_iter()
                .all(|it| self.fits(&self.question(it, &exercises)))
        };
        let mut groups: Vec<Range<usize>> = Vec::new();
        for index in 0..self.record.sheets[0].exercises.len() {
            match groups.last_mut() {
                Some(group) if fits(group.start..index + 1) => group.end += 1,
                _ if fits(index..index + 1) => groups.push(index..index + 1),
                _ => {
                    let too_long = format!(
                        "exercise {} is longer than the {LONGEST_TEXT} characters that Canvas allows",
                        index + 1
                    );
                    return Err(Diagnostic::new(too_long).advice("shorten it, or leave it out"));
                }
            }
        }
        Ok(groups)
    }

    fn fits(&self, question: &QuizQuestion) -> bool {
        let mut html = Portable::new(&self.phrases, PICTURES);
        let texts = [
            question.text(&mut html, |it| self.gap(it)),
            question.solution(&mut html),
        ];
        let length = |text: &String| {
            text.chars().count() + ROOM_FOR_A_PICTURE * text.matches("<img").count()
        };
        texts.iter().all(|text| length(text) <= LONGEST_TEXT)
    }

    fn gap(&self, part: &Part) -> String {
        let choices = choices(part, &self.phrases).join(" / ");
        let blank = format!("[p{}]", part.id);
        if choices.is_empty() {
            return blank;
        }
        format!("{blank} ({})", Portable::text(&choices))
    }

    fn group(&self, exercises: &Range<usize>, html: &mut Portable) -> Value {
        let first = self.question(&self.record.sheets[0], exercises);
        let sheets = self.record.current_sheets().into_iter();
        let items = sheets.map(|it| self.item(&self.question(it, exercises), html));
        json!({
            "start": exercises.start,
            "range": first.range(),
            "marks": first.parts().map(|part| part.marks).sum::<u32>(),
            "share": format!("{:.2}", 100.0 / first.parts().count() as f64),
            "items": items.collect_vec(),
        })
    }

    /// Canvas counts every listed answer as right, so no known mistake can be listed.
    fn item(&self, question: &QuizQuestion, html: &mut Portable) -> Value {
        let blank = |part: &Part| json!({"label": part.id, "answers": spellings(part)});
        json!({
            "code": question.sheet.code,
            "text": question.text(html, |part| self.gap(part)),
            "solution": question.solution(html),
            "blanks": question.parts().map(blank).collect_vec(),
        })
    }
}
