//! Moodle XML: a category with one cloze question for each sheet.

use super::package::{Package, is_marked_fairly, note_on_the_maximum, notes_on_a_quiz, title, xml};
use super::question::{QuizQuestion, choices, spellings};
use crate::base::Result;
use crate::mark::Judge;
use crate::record::{Answer, Kind, Part, Record};
use crate::render::Portable;
use base64::prelude::*;
use itertools::Itertools;
use serde_json::{Value, json};

const TEMPLATE: &str = include_str!("../../../templates/lms/moodle.xml");
const PICTURES: &str = "@@PLUGINFILE@@";
/// Moodle makes a box as wide as its longest listed answer, up to this.
const WIDEST_BOX: usize = 60;
const NARROWEST_NUMBER_BOX: usize = 8;
const SPARE_DIGITS: usize = 2;

pub fn quiz(record: &Record, judge: &Judge) -> Result<Package> {
    let phrases = record.phrases();
    // A slash would open a subcategory, and the code keeps two sets of one title apart.
    let category = format!(
        "$course$/top/{} {}",
        Portable::text(&title(record).replace('/', "-")),
        record.sheets[0].code
    );
    let mut questions = Vec::new();
    let number_width = number_width(record);
    for sheet in record.current_sheets() {
        let question = QuizQuestion {
            record,
            phrases: &phrases,
            sheet,
            exercises: 0..sheet.exercises.len(),
        };
        let cloze = Cloze {
            question,
            judge,
            number_width,
        };
        questions.push(cloze.data());
    }
    let mut notes = notes_on_a_quiz(record, "Moodle");
    notes.push(note_on_the_maximum(record));
    Ok(Package {
        bytes: xml(
            TEMPLATE,
            &json!({"category": category, "questions": questions}),
        )?,
        notes,
    })
}

fn number_width(record: &Record) -> usize {
    let mut width = NARROWEST_NUMBER_BOX;
    for part in record.sheets.iter().flat_map(|sheet| &sheet.parts) {
        if matches!(part.key, Answer::Number(_)) {
            width = width.max(part.answer.len() + SPARE_DIGITS);
        }
    }
    width
}

struct Cloze<'a> {
    question: QuizQuestion<'a>,
    judge: &'a Judge,
    /// More than any answer in the set has characters.
    number_width: usize,
}

impl Cloze<'_> {
    fn data(&self) -> Value {
        let question = &self.question;
        let text = self.html_field("questiontext", |html| {
            question.text(html, |part| self.gap(part))
        });
        let solution = self.html_field("generalfeedback", |html| question.solution(html));
        json!({"code": question.sheet.code, "fields": [text, solution]})
    }

    /// Each field carries its own pictures.
    fn html_field(&self, name: &'static str, write: impl Fn(&mut Portable) -> String) -> Value {
        let mut html = Portable::new(self.question.phrases, PICTURES);
        let text = write(&mut html);
        let picture = |(name, svg)| json!({"name": name, "base64": BASE64_STANDARD.encode(svg)});
        json!({"name": name, "text": text, "pictures": html.pictures.iter().map(picture).collect_vec()})
    }

    /// `{marks:KIND:answer~answer}`. An answer opens with `=` if it is right and `%0%` if it is
    /// wrong, and its hint follows a `#`.
    fn gap(&self, part: &Part) -> String {
        if let Answer::Number(key) = part.key {
            return gap_of(part.marks, "NUMERICAL", &self.numbers(part, key));
        }
        let choices = choices(part, self.question.phrases);
        let gap = if choices.len() > 1 && choices.contains(&part.answer) {
            gap_of(part.marks, "MULTICHOICE", &self.options(part, &choices))
        } else if part.kind == Kind::Explain {
            // Moodle needs a right answer, so anything is right, and earns nothing.
            let anything = format!("=*#{}", self.to_be_checked());
            gap_of(0, "SHORTANSWER", &[filler(WIDEST_BOX), anything])
        } else {
            gap_of(part.marks, "SHORTANSWER", &self.short_answers(part))
        };
        if is_marked_fairly(part) {
            gap
        } else {
            format!("<br>{gap}")
        }
    }

    /// Each has a tolerance of `:0`.
    fn numbers(&self, part: &Part, key: i64) -> Vec<String> {
        let mut answers = vec![format!("={key}:0")];
        for (reply, hint) in self.slips(part) {
            answers.push(format!("%0%{}:0#{hint}", reply.replace('+', "")));
        }
        answers.push(filler(self.number_width) + ":0");
        answers
    }

    fn options(&self, part: &Part, choices: &[String]) -> Vec<String> {
        let slips = self.slips(part);
        let mut options = Vec::new();
        for choice in choices {
            let credit = if *choice == part.answer { "=" } else { "%0%" };
            let mut option = format!("{credit}{}", escaped(&html_escape::encode_text(choice)));
            if let Some((_, hint)) = slips.iter().find(|(reply, _)| reply == choice) {
                option += &format!("#{hint}");
            }
            options.push(option);
        }
        options
    }

    /// A bare `*` matches anything.
    fn short_answers(&self, part: &Part) -> Vec<String> {
        let literal = |text: &str| escaped(&text.replace('*', r"\*"));
        let mut answers = Vec::new();
        for spelling in spellings(part) {
            answers.push(format!("={}", literal(&spelling)));
        }
        for (reply, hint) in self.slips(part) {
            answers.push(format!("%0%{}#{hint}", literal(&reply)));
        }
        answers.push(filler(WIDEST_BOX));
        answers.push(format!("%0%*#{}", self.to_be_checked()));
        answers
    }

    fn to_be_checked(&self) -> String {
        let words = self.question.phrases.get("teacher-will-check");
        escaped(&Portable::text(words))
    }

    /// A wrong yes or no shows nothing by itself, and nor does a reply to an open question.
    fn slips(&self, part: &Part) -> Vec<(String, String)> {
        if part.kind == Kind::YesNo || part.rules.varies() {
            return Vec::new();
        }
        let mut html = Portable::new(self.question.phrases, PICTURES);
        let mut slips = Vec::new();
        for (reply, hint) in self.judge.known_slips(self.question.sheet, part) {
            let would_widen_the_box = part.kind == Kind::Integer && reply.len() > self.number_width;
            if !reply.is_empty() && !would_widen_the_box {
                slips.push((reply, escaped(&html.line(&hint))));
            }
        }
        slips
    }
}

fn gap_of(marks: u32, kind: &str, answers: &[String]) -> String {
    format!("{{{marks}:{kind}:{}}}", answers.join("~"))
}

/// A long answer that nobody gives makes every box as wide, whatever its key.
fn filler(width: usize) -> String {
    format!("%0%{}", "9".repeat(width))
}

/// For use inside a gap, where Moodle decodes entities once it has split the answers apart.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '}' | '#' => escaped.extend(['\\', character]),
            '~' | '\\' | '&' | '{' | '<' | '>' => {
                escaped += &format!("&#{};", u32::from(character))
            }
            '\n' => escaped.push(' '),
            _ => escaped.push(character),
        }
    }
    escaped
}
