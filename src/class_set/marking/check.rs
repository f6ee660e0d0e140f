//! One sheet at the desk. Nothing is stored.

use super::StudentMarks;
use crate::base::words::suggestion;
use crate::base::{Diagnostic, Result};
use crate::class_set::worker::Job;
use crate::class_set::workshop::Workshop;
use crate::intake::{Register, Reply, Who};
use crate::lesson::markup;
use crate::mark::{Judge, MarkedPart, Outcome, Script};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Check {
    pub code: String,
    /// Labels, each with its reply.
    pub replies: Vec<(String, String)>,
}

#[derive(Serialize, Deserialize)]
pub struct Checked {
    pub title: String,
    pub marks: StudentMarks,
    /// Those that were asked about, in the sheet's order.
    pub parts: Vec<CheckedPart>,
}

#[derive(Serialize, Deserialize)]
pub struct CheckedPart {
    pub id: String,
    pub reply: String,
    pub outcome: Outcome,
    pub score: f64,
    pub doubt: String,
    pub feedback: String,
    pub key: String,
}

impl Job for Check {
    const NAME: &'static str = "check";
    type Output = Checked;

    fn run(self, workshop: &Workshop) -> Result<Checked> {
        let record = workshop.record()?;
        let register = Register::of(&record);
        let index = sheet_with(&self.code, &register)?;

        let replies: Vec<Reply> = self
            .replies
            .iter()
            .map(|(_, it)| it.as_str().into())
            .collect();
        let mut script = Script::blank(index, &register);
        let mut asked = Vec::new();
        for ((label, _), reply) in self.replies.iter().zip(&replies) {
            let Some(index) = record
                .labels()
                .position(|it| it.eq_ignore_ascii_case(label))
            else {
                let unknown = Diagnostic::new(format!("there is no part `{label}`"));
                return Err(unknown.advice(suggestion(label, record.labels())));
            };
            script.parts[index].sent = reply;
            asked.push(index);
        }
        asked.sort_unstable();
        asked.dedup();
        script.judge(&Judge::new(&record)?);
        Ok(Checked {
            title: script.title(),
            marks: StudentMarks::of(&script),
            parts: asked.iter().map(|&it| checked(&script.parts[it])).collect(),
        })
    }
}

fn checked(marked: &MarkedPart) -> CheckedPart {
    let feedback = markup::parse(marked.mark.sentence()).unwrap_or_default();
    CheckedPart {
        id: marked.part.id.clone(),
        reply: marked.sent.to_string(),
        outcome: marked.mark.outcome,
        score: marked.mark.score,
        doubt: marked.mark.doubt.clone(),
        feedback: markup::plain_text(&feedback).trim().to_owned(),
        key: marked.part.answer.clone(),
    }
}

fn sheet_with(code: &str, register: &Register) -> Result<usize> {
    if let Some(sheet) = register.sheet_with(code) {
        return Ok(sheet);
    }
    match register.identify(&Who::new(code, "")) {
        Ok(found) => Ok(found.sheet),
        Err(mut doubt) => {
            register.add_near_misses(&mut doubt);
            Err(Diagnostic::new(doubt.explain(register)))
        }
    }
}
