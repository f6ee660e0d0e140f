//! Tiles that are written as letters.

use super::marks::{excerpt, words};
use crate::Error;

/// In hexadecimal, the tiles 1 to 9 are digits, and A to F follow.
const HEX_DIGITS: u32 = 9;
const HEX_LETTERS: u32 = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Alphabet {
    Numbers,
    /// 1 to 9, then A to F.
    Hexadecimal,
    /// A is 1. The first `count` letters all occur, so a later `x` or `o` is the gap.
    Letters {
        count: u32,
    },
}

impl Alphabet {
    pub fn of(lines: &[&str]) -> Alphabet {
        // A size line or a title may add this many numbers to a lettered board.
        const SPARE_NUMBERS: usize = 2;
        const FEWEST_LETTERS: usize = 3;
        let mut places = Vec::new();
        let mut numbers = Vec::new();
        for word in lines.iter().flat_map(|line| words(line)) {
            if let Some(place) = place_in_alphabet(word) {
                places.push(place);
            } else if let Ok(number @ 1..) = word.parse::<u32>() {
                numbers.push(number);
            }
            if numbers.len() > HEX_DIGITS as usize + SPARE_NUMBERS {
                return Alphabet::Numbers;
            }
        }
        let count = (1..).take_while(|place| places.contains(place)).count() as u32;
        let digits_run_out = numbers.contains(&HEX_DIGITS) && !numbers.contains(&(HEX_DIGITS + 1));
        if places.len() >= FEWEST_LETTERS && numbers.len() <= SPARE_NUMBERS {
            Alphabet::Letters { count }
        } else if count == HEX_LETTERS && digits_run_out {
            Alphabet::Hexadecimal
        } else {
            Alphabet::Numbers
        }
    }

    /// The tile that a letter stands for.
    pub fn tile(self, word: &str) -> Option<u32> {
        let place = place_in_alphabet(word)?;
        match self {
            Alphabet::Hexadecimal if place <= HEX_LETTERS => Some(HEX_DIGITS + place),
            Alphabet::Letters { count } if place <= count => Some(place),
            _ => None,
        }
    }

    pub fn refusal(self, row: usize, word: &str) -> Error {
        let text = excerpt(word);
        match self {
            Alphabet::Letters { .. } if word.chars().all(char::is_alphabetic) => {
                Error::StrayLetter { row, text }
            }
            _ => Error::NotATile { row, text },
        }
    }
}

fn place_in_alphabet(word: &str) -> Option<u32> {
    match word.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some(u32::from(letter.to_ascii_lowercase() - b'a') + 1)
        }
        _ => None,
    }
}
