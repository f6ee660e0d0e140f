//! A short, seeded run of random damage, which every test run can afford.

use super::Target;
use crate::base::random::Random;
use std::panic::{AssertUnwindSafe, catch_unwind};

const PIECES: &str = "0 1 9 16 -1 99999999999999999999 4294967296 1e308 .5 \n \r \t , ; | / \\ \\\\ \" ' ( ) [ ] { } {{ }} {% %} # $ $$ ^ _ = \
    +++ * > é İ ß ٣ ½ \u{301} \u{feff} \u{0} 王 → null true [] \"\" \\left \\frac hundred twenty minus not up sep= <1> Name id who";

/// A slow reader has a `cost`, and gets that many times fewer rounds.
fn fuzz(name: &str, cost: usize) {
    let Target { samples, read } = Target::named(name);
    for (index, sample) in samples.iter().enumerate() {
        assert!(read(sample), "sample {index} is refused undamaged");
    }
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(3000, |rounds| rounds.parse().unwrap());
    let mut random = Random::keyed("fuzz");
    for round in 0..rounds / cost {
        let mut bytes = samples[round % samples.len()].clone();
        for _ in 0..=random.below(4) {
            let start = random.below(bytes.len() + 1);
            let end = bytes.len().min(start + random.below(4) * random.below(4));
            bytes.splice(start..end, patch(&samples, &mut random));
        }
        let outcome = catch_unwind(AssertUnwindSafe(|| read(&bytes)));
        let shown = String::from_utf8_lossy(&bytes).escape_debug().to_string();
        assert!(outcome.is_ok(), "round {round}: {shown:.2000}");
    }
}

fn patch(samples: &[Vec<u8>], random: &mut Random) -> Vec<u8> {
    match random.below(8) {
        0 => vec![random.below(256) as u8],
        1 => Vec::new(),
        2 => {
            let source = &samples[random.below(samples.len())];
            let rest = source.iter().skip(random.below(source.len()));
            rest.take(random.below(40)).copied().collect()
        }
        _ => {
            let pieces: Vec<&str> = PIECES.split(' ').chain([" "]).collect();
            pieces[random.below(pieces.len())].into()
        }
    }
}

#[test]
fn boards() {
    fuzz("boards", 1);
}

#[test]
fn replies() {
    fuzz("replies", 20);
}

#[test]
fn times() {
    fuzz("times", 2);
}

#[test]
fn class_lists() {
    fuzz("class-lists", 5);
}

#[test]
fn lessons() {
    fuzz("lessons", 50);
}

#[test]
fn answers() {
    fuzz("answers", 30);
}

#[test]
fn quizzes() {
    fuzz("quizzes", 30);
}

#[test]
fn archives() {
    fuzz("archives", 5);
}

#[test]
fn review() {
    fuzz("review", 30);
}

#[test]
fn record() {
    fuzz("record", 30);
}

#[test]
fn ledger_1() {
    fuzz("ledger-1", 30);
}

#[test]
fn ledger_2() {
    fuzz("ledger-2", 30);
}

#[test]
fn ledger() {
    fuzz("ledger", 30);
}

#[test]
fn boxes() {
    fuzz("boxes", 10);
}

#[test]
#[cfg(feature = "pdf")]
fn scans() {
    fuzz("scans", 500);
}
