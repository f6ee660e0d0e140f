//! One part's scanned boxes across the class, with like readings together.

use super::{Screens, shortened};
use crate::base::words::sentence;
use crate::intake::Verdict;
use crate::intake::scanned::Why;
use crate::mark::{MarkedPart, Script, entry};
use crate::record::Kind;
use itertools::Itertools;
use serde_json::{Value, json};

const MOST_TILES: usize = 300;

impl Screens<'_> {
    pub(super) fn tiles(&self, label: &str) -> Value {
        let mut boxes = self.replies_to(label);
        boxes.retain(|(_, marked)| marked.is_on_paper());
        boxes.sort_by_key(|&(_, marked)| order(marked));
        let more = boxes.len().saturating_sub(MOST_TILES);
        let mut waiting = Vec::new();
        let mut settled = Vec::new();
        boxes.truncate(MOST_TILES);
        let groups = boxes
            .into_iter()
            .chunk_by(|&(_, marked)| (marked.mark.is_waiting(), offered(marked)));
        for ((is_waiting, offered), group) in &groups {
            let group = group.map(|(script, marked)| self.tile(script, marked));
            if is_waiting {
                waiting.push(json!({"offered": offered, "tiles": group.collect_vec()}));
            } else {
                settled.extend(group);
            }
        }
        json!({"groups": waiting, "settled": settled, "more": more})
    }

    fn tile(&self, script: &Script, marked: &MarkedPart) -> Value {
        let MarkedPart { part, mark, .. } = marked;
        // An explanation is not typed in, but given a mark.
        let takes_a_mark = part.kind == Kind::Explain && offered(marked).is_empty();
        let entry = if takes_a_mark {
            mark.awarded()
        } else {
            best_reading(marked)
        };
        let why = mark.is_waiting().then(|| sentence(&mark.doubt));
        let mut tile = self.row(marked);
        tile["student"] = json!(self.student(script));
        tile["takes_a_mark"] = takes_a_mark.into();
        tile["entry"] = entry.into();
        tile["why"] = why.unwrap_or_default().into();
        tile
    }
}

/// What the teacher entered, or else what is offered to them, or else what was read.
fn best_reading(marked: &MarkedPart) -> String {
    let entered = entry::shown_entry(marked);
    if !entered.is_empty() {
        return entered;
    }
    match offered(marked) {
        "" => shortened(marked.reply().written()),
        reading => reading.to_owned(),
    }
}

/// What one key confirms. It may be empty.
fn offered<'a>(marked: &'a MarkedPart) -> &'a str {
    match marked.reply().picture() {
        _ if !marked.mark.is_waiting() => "",
        Some(picture) if picture.why == Why::Empty => Verdict::Blank.into(),
        Some(picture) => &picture.reading,
        None => "",
    }
}

/// Waiting before settled, and those with no reading last. A shorter number is a smaller one.
fn order<'a>(marked: &'a MarkedPart) -> (bool, bool, usize, &'a str) {
    let is_settled = !marked.mark.is_waiting();
    let reading = if is_settled {
        marked.reply().written()
    } else {
        offered(marked)
    };
    (is_settled, reading.is_empty(), reading.len(), reading)
}
