//! Nothing that is handed in or decided is lost, whatever the order of events.

mod copies;
mod damage;
mod deliveries;
mod format_1;
mod held;
mod history;
mod repeats;
mod review;

use crate::support::{Desk, delimited, text};

const REVIEW: &str = "out/marks/review.csv";
const LEDGER: &str = "out/marks/ledger.jsonl";
const BACKUP: &str = "out/marks/backup/ledger.jsonl";

// The columns of the review table.
const CODE: usize = 0;
const NAME: usize = 1;

const MARK: usize = 7;
const COMMENT: usize = 8;

/// Ada, Bo and Cy, and their codes. The right answers are 3 for 1a, and 6 for 1b.
fn class() -> (Desk, Vec<String>) {
    let desk = Desk::new();
    desk.write("class.txt", "Ada Example\nBo Sample\nCy Madeup\n");
    let sheets = desk.deal("fifteen/counting --fixed --roster class.txt");
    let codes = sheets.iter().map(|sheet| text(sheet, "code").to_owned());
    (desk, codes.collect())
}

impl Desk {
    /// Gives the set a list of Ada and Bo, whose emails begin like this.
    fn deal_with_emails(&self, ada: &str, bo: &str) {
        let list =
            format!("Name,Email\nAda Example,{ada}@example.org\nBo Sample,{bo}@example.org\n");
        self.write("class.csv", list);
        self.deal("fifteen/counting --fixed --roster class.csv");
    }

    /// The review table, with entries typed into the one row that holds `finding`.
    #[track_caller]
    fn edited(&self, finding: &str, entries: &[(usize, &str)]) -> Vec<Vec<String>> {
        let mut rows = self.rows(REVIEW);
        let mut found = rows
            .iter_mut()
            .filter(|row| row.join(",").contains(finding));
        let row = found.next().unwrap();
        assert!(found.next().is_none(), "several rows hold `{finding}`");
        for &(column, entry) in entries {
            row[column] = entry.to_owned();
        }
        rows
    }

    /// Saves such entries, and returns the file.
    #[track_caller]
    pub fn enter(&self, finding: &str, entries: &[(usize, &str)]) -> String {
        let table = delimited(&self.edited(finding, entries), b',');
        self.write(REVIEW, &table);
        table
    }
}
