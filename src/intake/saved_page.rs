//! The small file that an on-screen sheet saves.

use super::names::tidy;
use super::{AnswerRow, Calendar, Origin, Tab, Who};
use crate::base::{Diagnostic, Result};
use crate::record::stored;
use serde::Deserialize;
use std::collections::BTreeMap;

const FORMAT: u32 = 1;

#[derive(Deserialize)]
struct Saved {
    code: String,
    name: String,
    saved: String,
    #[serde(default)]
    practice: bool,
    answers: BTreeMap<String, String>,
}

pub fn read(text: &str, file: &str, calendar: &Calendar) -> Result<Tab> {
    let foreign = |why| {
        let what = format!("is not what \"Save my answers\" writes ({why})");
        Diagnostic::file(file, what).advice("leave it out, or ask for it to be saved again")
    };
    let saved: Saved = stored::parse(text.as_bytes(), file, FORMAT, foreign)?;
    let replies = saved.answers.values().map(|reply| reply.trim().into());
    let row = AnswerRow {
        who: Who::new(&saved.code, &tidy(&saved.name)),
        origin: if saved.practice {
            Origin::Practice
        } else {
            Origin::Student
        },
        time: calendar.read(&saved.saved),
        replies: replies.collect(),
        ..AnswerRow::default()
    };
    Ok(Tab {
        parts: saved.answers.into_keys().collect(),
        rows: vec![row],
        ..Tab::default()
    })
}
