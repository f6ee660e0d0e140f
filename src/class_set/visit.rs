//! A look at one screen's worth of a set, after making any entries.

use super::marking;
use super::worker::Job;
use super::workshop::Workshop;
use crate::base::{Diagnostic, Result};
use crate::mark::entry::Entry;
use crate::mark::{Judge, Marks};
use crate::record::Format;
use crate::render::View;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Serialize, Deserialize)]
pub struct Visit {
    pub entries: Vec<Entry>,
    pub screen: Screen,
}

#[derive(Serialize, Deserialize)]
pub enum Screen {
    Overview,
    Roll,
    Answers {
        /// An earlier edition of the ledger, to show what has changed since.
        since: Option<usize>,
        whole_history: bool,
    },
    /// With a student's handle.
    Paper(Option<String>),
    /// With a part's label.
    Review(Option<String>),
    Results,
}

/// The two views are for templates, so they travel as they are shown.
#[derive(Serialize, Deserialize)]
pub struct Visited {
    /// One for each entry. Those that were not refused are in the ledger, on disk.
    pub refusals: Vec<Option<Diagnostic>>,
    pub overview: Value,
    pub screen: Result<Value>,
}

impl Job for Visit {
    const NAME: &'static str = "visit";
    type Output = Visited;

    fn run(self, workshop: &Workshop) -> Result<Visited> {
        // Files are replaced whole, so a mere look need not wait for a long job.
        let has_entries = !self.entries.is_empty();
        let lock = has_entries.then(|| workshop.lock_set()).transpose()?;
        let record = &workshop.record()?;
        let enter_all = || {
            let mut ledger = marking::latest_ledger(record, workshop)?;
            let mut refusals = Vec::new();
            for entry in &self.entries {
                let action = entry.action(&Marks::collate(record, ledger.now()));
                let append = |action| ledger.append(action, jiff::Timestamp::now());
                refusals.push(action.map(|it| it.map(append)).err());
            }
            if has_entries {
                marking::save_ledger(&ledger, workshop)?;
            }
            Ok::<_, Diagnostic>((ledger, refusals))
        };
        let (entered, judge) = rayon::join(enter_all, || Judge::new(record));
        drop(lock);
        let (ledger, refusals) = entered?;
        let judge = judge?;

        let marks = Marks::of(record, ledger.now(), &judge);
        let view = View::new(record, &record.style, Format::Html);
        let screens = view.screens(&marks);
        let screen = match &self.screen {
            Screen::Overview => Ok(Value::Null),
            Screen::Roll => Ok(json!(screens.roll())),
            Screen::Answers {
                since,
                whole_history,
            } => {
                let before = since.map(|it| Marks::of(record, ledger.after(it), &judge));
                let answers = screens.answers(before.as_ref(), *whole_history);
                Ok(json!(answers))
            }
            Screen::Paper(student) => screens.paper(student.as_deref()).map(|it| json!(it)),
            Screen::Review(part) => Ok(json!(screens.review(part.as_deref()))),
            Screen::Results => Ok(json!(screens.results())),
        };
        Ok(Visited {
            refusals,
            overview: json!(screens.overview()),
            screen,
        })
    }
}
