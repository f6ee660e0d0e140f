//! Names, tidied for showing and reduced for comparing.

use itertools::Itertools;
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// One line, single spaces, and one spelling for each accented letter.
pub fn tidy(text: &str) -> String {
    let line = text
        .split(|c: char| c.is_whitespace() || c.is_control())
        .filter(|word| !word.is_empty())
        .join(" ");
    if is_nfc(&line) {
        return line;
    }
    line.nfc().collect()
}

/// A name's words without case, accents or punctuation. Other scripts are not transliterated,
/// since that would merge names that only sound alike.
pub fn name_words(name: &str) -> Vec<String> {
    let mut plain = String::new();
    for letter in name.to_lowercase().nfkd() {
        if is_accent_or_apostrophe(letter) {
            continue;
        }
        match deunicode::deunicode_char(letter) {
            Some(ascii) if is_latin(letter) => plain += ascii,
            _ => plain.push(letter),
        }
    }
    plain
        .split(|c: char| c.is_whitespace() || c.is_ascii_punctuation())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

fn is_accent_or_apostrophe(mark: char) -> bool {
    matches!(mark, '\u{300}'..='\u{36f}' | '\'' | '’')
}

/// Up to the end of Unicode's Latin Extended-B.
fn is_latin(letter: char) -> bool {
    letter < '\u{250}'
}
