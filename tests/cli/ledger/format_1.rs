//! Format 1 ledgers of kinds that the fixtures lack.

use super::{REVIEW, class};
use crate::support::{Desk, names, scores, text};
use serde_json::{Value, json};

const OLD_LEDGER: &str = "out/marks/ledger.json";

fn row(file: &str, who: Value, answers: Value) -> Value {
    json!({"file": file, "row": 2, "who": who, "time": null, "answers": answers})
}

fn old_ledger(rows: &[Value], decisions: Value) -> String {
    let ignored = json!({"r000000000000": {"code": null, "comment": ""}});
    json!({"format": 1, "submissions": rows, "decisions": decisions, "assignments": ignored})
        .to_string()
}

/// The fingerprint with which a row's `ref` begins.
fn fingerprint_of(reply: &str) -> String {
    let (desk, _) = class();
    desk.mark("a.csv", format!("name,1a\nAda Example,{reply}\n"));
    let rows = desk.rows(REVIEW);
    let column = rows[0].iter().position(|it| it == "ref").unwrap();
    rows[1][column].split('-').next().unwrap().to_owned()
}

#[test]
fn a_mark_on_a_shared_sheet_goes_to_the_one_who_gave_that_reply() {
    let desk = Desk::new();
    let sheets = desk.deal("fifteen/counting --fixed --copies 2");
    let signed = |name: &str, sheet: usize, reply: &str| {
        let who = json!({"codes": [sheets[sheet]["code"]], "names": [name]});
        row("a.csv", who, json!({"1a": reply}))
    };
    let rows = [
        signed("Ada Example", 0, "3 or so"),
        signed("Bo Sample", 0, "4 or so"),
        signed("Cy Madeup", 1, "3 or so"),
    ];
    let key = format!("{} 1a", text(&sheets[0], "code"));
    let decision = json!({"reply": fingerprint_of("3 or so"), "mark": 1, "comment": ""});
    desk.write(OLD_LEDGER, old_ledger(&rows, json!({key: decision})));

    let marked = desk.mark_again();
    let mut results: Vec<_> = names(&marked).into_iter().zip(scores(&marked)).collect();
    results.sort_by_key(|&(name, _)| name);
    assert_eq!(
        results,
        [("Ada Example", 1.0), ("Bo Sample", 0.0), ("Cy Madeup", 0.0)]
    );
}

#[test]
fn old_rows_keep_their_parts_and_their_blanks_and_can_be_corrected() {
    let (desk, _) = class();
    let who = |name| json!({"names": [name]});
    let rows = [
        row("a.csv", who("Ada Example"), json!({"1a": "3"})),
        row("a.csv", who("Bo Sample"), json!({"1b": "6"})),
        row("b.csv", who("Cy Madeup"), json!({"1a": "3", "1b": "6"})),
        row("c.csv", who("Cy Madeup"), json!({"1a": "3", "1b": ""})),
    ];
    desk.write(OLD_LEDGER, old_ledger(&rows, json!({})));
    assert_eq!(scores(&desk.mark_again()), [1.0, 1.0, 1.0]);

    // It has the same name, so Bo's emptied cell withdraws his reply.
    let again = desk.mark("a.csv", "name,1a,1b\nAda Example,3,\nBo Sample,9,\n");
    assert_eq!(scores(&again), [1.0, 0.0, 1.0]);
}

#[test]
fn an_old_row_keeps_its_owner_when_the_class_list_changes() {
    let desk = Desk::new();
    desk.deal_with_emails("first", "bo");
    let who = json!({"emails": ["first@example.org"]});
    desk.write(
        OLD_LEDGER,
        old_ledger(&[row("a.csv", who, json!({"1a": "3"}))], json!({})),
    );
    desk.mark_again();
    desk.deal_with_emails("second", "bo");
    assert_eq!(scores(&desk.mark_again()), [1.0, 0.0]);
}

#[test]
fn each_old_file_is_an_event_of_its_own() {
    let (desk, _) = class();
    let from = |file, name| row(file, json!({"names": [name]}), json!({"1a": "3"}));
    let rows = [
        from("a.csv", "Ada Example"),
        from("a.csv", "Bo Sample"),
        from("b.csv", "Cy Madeup"),
    ];
    desk.write(OLD_LEDGER, old_ledger(&rows, json!({})));
    desk.mark_again();
    assert_eq!(scores(&desk.mark_with("--undo 1")), [0.0, 0.0, 1.0]);
}
