//! A hand-in that is held, beside the work that counts.

use super::super::feedback::shortened;
use super::super::sheet::printed;
use super::{Screens, Student};
use crate::base::Fingerprint;
use crate::mark::ledger::Choice;
use crate::mark::{Held, Script};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct HeldCard<'a> {
    row: Fingerprint,
    student: Student<'a>,
    place: String,
    why: String,
    choice: Option<Choice>,
    /// The name of its picture, if it is a scanned page.
    page: Option<String>,
    without: Version,
    with: Version,
    /// Only the parts that differ.
    rows: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Version {
    when: String,
    score: f64,
}

#[derive(Serialize)]
struct Row<'a> {
    id: &'a str,
    key: String,
    /// Each a reply and its score.
    without: (String, f64),
    with: (String, f64),
}

impl Screens<'_> {
    pub(super) fn held<'s>(&'s self, script: &'s Script, held: &Held) -> Option<HeldCard<'s>> {
        let hand_in = &script.hand_ins[held.hand_in];
        let other = held.other_way.as_ref()?;
        // Once it is accepted, the script has it, and the other way is without it.
        let is_accepted = held.choice == Some(Choice::Accept);
        let mut rows = Vec::new();
        for (index, reply, score) in &other.parts {
            let marked = &script.parts[*index];
            let own = (shortened(&marked.reply().to_string()), marked.mark.score);
            let [without, with] =
                in_order([own, (shortened(&reply.to_string()), *score)], is_accepted);
            let id = &marked.part.id;
            rows.push(Row {
                id,
                key: printed(marked.part),
                without,
                with,
            });
        }
        let [without, with] = in_order([script.score(), other.score], is_accepted);
        let earlier = script.counted().rfind(|it| it.id() != hand_in.id());
        Some(HeldCard {
            row: hand_in.id(),
            student: self.student(script),
            place: hand_in.last().place(),
            why: held.why.to_string(),
            choice: held.choice,
            page: hand_in.page().map(|page| page.picture()),
            without: Version {
                when: earlier.map(|it| it.when()).unwrap_or_default(),
                score: without,
            },
            with: Version {
                when: hand_in.when(),
                score: with,
            },
            rows,
        })
    }
}

fn in_order<T>(mut pair: [T; 2], is_reversed: bool) -> [T; 2] {
    if is_reversed {
        pair.reverse();
    }
    pair
}
