//! Which of a student's replies counts, in cases that the random histories leave out.

use super::history::{History, RECORD};
use crate::intake::{Reply, Verdict, Who};
use crate::mark::entry::Entry;
use crate::mark::ledger::{Action, Override, Value};
use crate::mark::review::{self, ReviewTable};
use crate::mark::{Outcome, Status};

fn new_set() -> History {
    let mut history = History::random(0, 0);
    history.clock = "2026-10-09T09:00:00Z".parse().unwrap();
    history
}

impl History {
    fn type_for_ada(&mut self, text: &str) {
        self.enter(&Entry::Reply {
            student: RECORD.sheets[0].code.clone(),
            part: "1a".to_owned(),
            text: text.to_owned(),
        });
    }

    fn ada_sends(&mut self, file: &str, time: &str, reply: &str) {
        let time = if time.is_empty() {
            String::new()
        } else {
            format!("2026-10-02 {time}")
        };
        self.give(
            file,
            &format!("Timestamp,name,1a\n{time},Ada Example,{reply}\n"),
        );
    }

    fn adas_score(&self) -> f64 {
        self.marks().scripts[0].score()
    }
}

#[test]
fn the_latest_time_counts_in_whatever_order_the_files_come() {
    let sent = [("09:00", "9"), ("11:00", "3"), ("10:00", "8")];
    for order in itertools::Itertools::permutations(sent.iter(), 3) {
        let mut set = new_set();
        for (time, reply) in order {
            set.ada_sends(&format!("{reply}.csv"), time, reply);
        }
        set.ada_sends("8.csv", "10:00", "7");
        assert_eq!(
            set.adas_score(),
            1.0,
            "nor does a correction bring an older one back"
        );
    }
}

#[test]
fn a_second_row_in_one_minute_is_no_correction() {
    let mut set = new_set();
    let first = "Timestamp,name,1a,1b\n2026-10-02 09:00:05,Ada Example,3,\n";
    let second = "2026-10-02 09:00:40,Ada Example,,6\n";
    set.give("form.csv", first);
    set.give("form.csv", &format!("{first}{second}"));
    assert_eq!(set.adas_score(), 2.0);
}

#[test]
fn a_file_never_overturns_what_the_teacher_entered() {
    let cases = [
        ("r", "3", Outcome::Right, false),
        ("r", "9", Outcome::Right, true),
        ("w", "9", Outcome::Wrong, false),
        ("w", "3", Outcome::Wrong, true),
        ("e", "3", Outcome::Excused, false),
        ("3", "3", Outcome::Right, false),
        ("3", "9", Outcome::Right, true),
        // These only said that nothing had come.
        ("-", "3", Outcome::Right, false),
        ("abs", "3", Outcome::Right, false),
    ];
    for (entry, reply, outcome, is_asked) in cases {
        let mut set = new_set();
        set.type_for_ada(entry);
        set.ada_sends("a.csv", "", reply);
        let marks = set.marks();
        let script = &marks.scripts[0];
        let found = (
            script.parts[0].mark.outcome,
            script.status() == Status::Review,
        );
        assert_eq!(found, (outcome, is_asked), "{entry}, and then {reply}");
    }
}

#[test]
fn absence_neither_hides_a_reply_nor_is_one() {
    let mut set = new_set();
    set.ada_sends("a.csv", "", "3");
    for student in 0..2 {
        let sheet = RECORD.sheets[student].code.clone();
        let reply = Reply::Verdict(Verdict::Absent);
        set.override_with(student, 0, Value::Reply { reply, sheet });
    }
    let marks = set.marks();
    assert_eq!(
        (marks.scripts[0].score(), marks.scripts[1].status()),
        (1.0, Status::Absent)
    );
}

#[test]
fn the_teacher_can_type_in_a_guest_on_a_sheet_that_has_a_name() {
    let mut set = new_set();
    set.ada_sends("a.csv", "", "9");
    let sheet = RECORD.sheets[0].code.clone();
    let entry = Override {
        student: Who::new(&sheet, "Di Other"),
        part: "1a".to_owned(),
        about: None,
        value: Value::Reply {
            reply: "3".into(),
            sheet,
        },
    };
    set.ledger.append(Action::Overrode(vec![entry]), set.clock);
    let marks = set.marks();
    let scores: Vec<_> = marks
        .scripts
        .iter()
        .map(|it| (it.name(), it.score()))
        .collect();
    assert_eq!(scores[..2], [("Ada Example", 0.0), ("Di Other", 1.0)]);
}

/// Each copy has one new mark in it, and every earlier copy is then saved again.
#[test]
fn no_stale_review_table_changes_a_mark() {
    for seed in 0..40 {
        let mut set = History::random(seed, 8);
        let mut copies = Vec::new();
        for _ in 0..5 {
            set.step();
            let mut table = crate::export::review::table(&set.marks());
            let mark = set.pick(&["", "0", "0.5", "1"]).unwrap();
            if let Some(row) = table.rows.iter_mut().find(|row| row[2].starts_with('1')) {
                row[7] = mark.to_owned();
            }
            copies.push(table.csv().unwrap());
            set.take_in(copies.last().unwrap());
            let before = set.standings();
            for copy in &copies {
                set.take_in(copy);
                assert_eq!(set.standings(), before, "seed {seed}");
            }
        }
    }
}

impl History {
    fn take_in(&mut self, table: &[u8]) {
        let file = crate::intake::Upload {
            bytes: table.to_vec(),
            ..Default::default()
        };
        let tables = [ReviewTable::read(&file).unwrap()];

        review::absorb(&tables, false, &RECORD, &mut self.ledger, self.clock).unwrap();
    }
}
