//! Damage that only the ledger itself can show, since there is no backup to compare it with.

use super::{BACKUP, LEDGER, class};
use std::fs;

#[test]
fn a_ledger_that_does_not_hold_together_is_refused_at_its_line() {
    let (desk, _) = class();
    desk.mark("a.csv", "name,1a\nAda Example,3\n");
    desk.mark("b.csv", "name,1a\nBo Sample,three\n");
    desk.mark_with("--undo 1");
    let whole = desk.read(LEDGER);
    let lines: Vec<&str> = whole.split_inclusive('\n').collect();
    fs::remove_file(desk.path(BACKUP)).unwrap();
    let damages = [
        (whole.replace("three", "seven").into_bytes(), 3),
        (whole.replace(r#"["three"]"#, "[]").into_bytes(), 3),
        ([lines[0], lines[1], lines[3]].concat().into_bytes(), 3),
        (whole.as_bytes()[..whole.len() - 9].to_vec(), 4),
        ([whole.as_bytes(), b"\xe9\n"].concat(), 5),
    ];
    for (bytes, line) in damages {
        desk.write(LEDGER, bytes);
        desk.refuses(
            "mark out",
            &[
                &format!("ledger.jsonl, line {line}:"),
                "nothing was changed",
            ],
        );
    }
    desk.write(LEDGER, format!("\u{feff}{}", whole.replace('\n', "\r\n")));
    assert_eq!(desk.history().len(), 3, "an editor's line ends do no harm");
}

#[test]
fn an_old_ledger_that_does_not_hold_together_is_refused_at_its_line() {
    let (desk, _) = class();
    let tab =
        r#"{"name":"","parts":["1a"],"rows":[{"who":{},"owner":"unknown","replies":["three"]}]}"#;
    let whole = format!(
        "{{\"format\":2,\"migrated\":0}}\n\
         {{\"number\":1,\"action\":{{\"received\":{{\"name\":\"b.csv\",\"tabs\":[{tab}]}}}}}}\n\
         {{\"number\":2,\"action\":{{\"undid\":[1]}}}}\n"
    );
    desk.write(LEDGER, &whole);
    assert_eq!(desk.history().len(), 2);
    let changes = [
        (r#""number":2"#, r#""number":7"#, 3),
        (r#""name":"b.csv""#, r#""replaces":1,"name":"b.csv""#, 2),
        (r#"["three"]"#, "[]", 2),
        ("[1]", "[2]", 3),
        ("[1]", "[0]", 3),
        (r#""migrated":0"#, r#""migrated":4"#, 3),
    ];
    for (sound, damaged, line) in changes {
        desk.write(LEDGER, whole.replace(sound, damaged));
        desk.refuses(
            "mark out",
            &[&format!("ledger.jsonl, line {line}:"), "damaged"],
        );
    }
}
