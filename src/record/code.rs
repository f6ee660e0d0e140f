//! Sheet codes such as `K7M-P3X`: five random characters and a check character.
//!
//! There are millions of codes, so another class set's code is almost surely not one of this set's.
//! The check is a weighted sum modulo the prime 23, which catches any one wrong character and
//! any two that change places.

use super::{Record, Student, stored};
use crate::base::random::Random;
use std::collections::HashSet;

/// Leaves out all but one of each set of look-alikes: 0 O Q, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V.
const ALPHABET: &[u8; 23] = b"234679ACDEFHJKMNPRTVWXY";

/// A new code for each student. All that tells one set from another goes into them, so that two
/// classes with one seed do not share their codes.
pub fn issue(record: &Record, students: &[Student]) -> Vec<String> {
    let style = &record.style;
    let heading = [&style.title, &style.class, &style.due];
    let named = students.iter().filter(|it| !it.is_anonymous());
    let named: Vec<Student> = named
        .map(|it| Student {
            id: None,
            ..it.clone()
        })
        .collect();
    let earlier: Vec<&String> = record.sheets.iter().map(|sheet| &sheet.code).collect();
    let key = stored::json(&(&record.draw, heading, named, &earlier));
    let mut random = Random::secret(&key);

    let mut taken: HashSet<String> = earlier.into_iter().cloned().collect();
    let mut codes = Vec::new();
    while codes.len() < students.len() {
        let code = draw(&mut random);
        if stays_text(&code) && taken.insert(code.clone()) {
            codes.push(code);
        }
    }
    codes
}

fn draw(random: &mut Random) -> String {
    let mut digits: Vec<usize> = (0..5).map(|_| random.below(ALPHABET.len())).collect();
    digits.push(check_digit(&digits));
    let characters: String = digits.iter().map(|&it| char::from(ALPHABET[it])).collect();
    format!("{}-{}", &characters[..3], &characters[3..])
}

/// A spreadsheet takes `69E-677` for a number and `3RD-MAY` for a date. Both need a half that
/// starts with a digit.
fn stays_text(code: &str) -> bool {
    let mut halves = code.split('-');
    halves.all(|half| half.starts_with(char::is_alphabetic))
}

fn check_digit(digits: &[usize]) -> usize {
    let weighted = digits.iter().zip(2..).map(|(digit, weight)| digit * weight);
    weighted.sum::<usize>() % ALPHABET.len()
}

/// A code without its case, spaces or hyphen.
pub fn bare(typed: &str) -> String {
    let characters = typed.chars().filter(|c| c.is_alphanumeric());
    characters.flat_map(char::to_uppercase).collect()
}

/// Whether a typed code passes its check. It may still belong to another class set.
pub fn checks_out(typed: &str) -> bool {
    let value = |character| ALPHABET.iter().position(|&known| known == character);
    let digits: Option<Vec<usize>> = bare(typed).bytes().map(value).collect();
    digits.is_some_and(|digits| digits.len() == 6 && digits[5] == check_digit(&digits[..5]))
}

pub fn is_well_formed(code: &str) -> bool {
    checks_out(code) && code.len() == 7 && code.as_bytes()[3] == b'-'
}

#[cfg(test)]
#[path = "../../tests/engine/units/code.rs"]
mod tests;
