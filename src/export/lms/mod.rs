//! Quizzes, grades and assignments for Moodle and Canvas.
//!
//! Each is made as bytes, and the host is warned of what the teacher should know before uploading it.

pub mod assignment;
pub mod canvas;
pub mod grades;
pub mod moodle;
mod question;

use crate::base::words::some_of;
use crate::base::{Diagnostic, Host, Result};
use crate::record::{Kind, Part, Record};
use itertools::Itertools;
use strum::{Display, EnumIter};

#[derive(Clone, Copy, PartialEq, Display, EnumIter)]
#[strum(serialize_all = "lowercase")]
pub enum Platform {
    Moodle,
    Canvas,
}

/// What is left out unless the teacher asks for it.
#[derive(Clone, Copy, Default)]
pub struct Extras {
    /// In a quiz, where a student may see them before it closes.
    pub solutions: bool,
    /// Beside the grades, where it replaces the comments that are there.
    pub feedback: bool,
}

/// Whether comparing a reply with the key's text marks it as a teacher would.
fn is_marked_fairly(part: &Part) -> bool {
    let is_plain = matches!(
        part.kind,
        Kind::Integer | Kind::Change | Kind::YesNo | Kind::Choice
    );
    is_plain && !part.rules.varies()
}

fn warn_of_a_quiz(record: &Record, platform: &str, host: &Host) {
    let by_hand = record.parts().iter().filter(|part| !is_marked_fairly(part));
    let limits = match by_hand.map(|part| &part.id).join(", ").as_str() {
        "" => String::new(),
        labels => format!(
            ", and cannot mark routes, open answers or explanations fairly by itself ({labels})"
        ),
    };
    host.warn(format!(
        "{platform} gives no follow-through{limits}, so bring the answers home to be marked"
    ));
    if record.is_mixed() {
        let mixed = "this set has several levels, and in a quiz anybody may draw any of them";
        host.warn(mixed.to_owned());
    }
}

fn warn_of_missing_ids(names: &[String], host: &Host) {
    let why = "the class list lacks the email, id or participant number that Moodle needs";
    if !names.is_empty() {
        host.warn(format!("left out, since {why}: {}", some_of(names)));
    }
}

/// Fills a template from `templates/lms`, with every value escaped.
fn xml(template: &str, data: &serde_json::Value) -> Result<Vec<u8>> {
    let context = tera::Context::from_serialize(data).map_err(Diagnostic::new)?;
    let text = tera::Tera::one_off(template, &context, true).map_err(Diagnostic::new)?;
    // XML has no way to write most control characters.
    let is_forbidden = |c: char| {
        (c.is_control() && !matches!(c, '\n' | '\t')) || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    Ok(text.replace(is_forbidden, " ").into_bytes())
}

/// The name of the quiz, and of its column in a gradebook, which a follow-up must not overwrite.
fn title(record: &Record) -> String {
    let code = record.identity.follows.map(|_| &record.sheets[0].code);
    let words = [&record.style.title, &record.style.class].into_iter();
    words.chain(code).filter(|it| !it.is_empty()).join(" ")
}
