use super::{BACKUP, COMMENT, LEDGER, MARK, class};
use crate::support::{assert_has, scores};
use std::fs;

#[test]
fn every_event_is_listed_and_can_be_undone_and_brought_back() {
    let (desk, _) = class();
    assert_has(&desk.run("mark out --history").out, &["Nothing"]);
    desk.refuses("mark out --undo", &["no file"]);
    desk.mark("right.csv", "name,1a,1b\nAda Example,3,six or so\n");
    desk.enter("six or so", &[(MARK, "1"), (COMMENT, "Be bold")]);
    let corrected = desk.mark("wrong.csv", "name,1a,1b\nAda Example,9,9\n");
    assert_eq!(scores(&corrected)[0], 1.0, "the teacher's own mark stands");

    let undone = desk.run("mark out --undo --no-pdf").out;
    assert_has(
        &undone,
        &["Undid event 3", "wrong.csv", "--undo 4", "mean is 2.0"],
    );
    assert_has(
        &desk.run("mark out --history").out,
        &[
            "Received right.csv: 1 row",
            "the mark 1 and the comment \"Be bold\" on 1b",
            "[undone by 4]",
        ],
    );
    desk.refuses("mark out --undo 3", &["already", "--undo 4"]);
    desk.refuses("mark out --undo 9", &["no event 9", "--history"]);
    assert_eq!(scores(&desk.mark_with("--undo 2"))[0], 1.0);
    assert_eq!(scores(&desk.mark_with("--undo 4-5"))[0], 1.0);
    assert_eq!(scores(&desk.mark_with("--undo 3"))[0], 2.0);
}

#[test]
fn a_fresh_start_keeps_decisions_and_can_be_undone() {
    let (desk, _) = class();
    desk.mark("a.csv", "name,1a\nAda Example,three or so\nBo Sample,3\n");
    desk.enter("three or so", &[(MARK, "1")]);
    desk.write("b.csv", "name,1a\nAda Example,three or so\n");
    assert_eq!(scores(&desk.mark_with("b.csv --fresh")), [1.0, 0.0, 0.0]);
    assert_eq!(scores(&desk.mark_with("--undo")), [1.0, 1.0, 0.0]);
    desk.mark_with("b.csv --fresh");
    assert_eq!(
        scores(&desk.mark_with("a.csv")),
        [1.0, 1.0, 0.0],
        "it no longer counts as received"
    );
}

#[test]
fn a_damaged_ledger_is_refused_and_its_cure_works() {
    let (desk, _) = class();
    desk.mark("a.csv", "name,1a\nAda Example,3\n");
    desk.mark("b.csv", "name,1a\nBo Sample,three\n");
    let whole = desk.read(LEDGER);
    let lines: Vec<&str> = whole.split_inclusive('\n').collect();
    let damages = [
        whole.as_bytes()[..whole.len() - 9].to_vec(),
        [lines[0], lines[2]].concat().into(),
        whole.replace("three", "seven").into(),
        [whole.as_bytes(), b"\xe9\n"].concat(),
        Vec::new(),
    ];
    for damage in damages {
        desk.write(LEDGER, damage);
        let before = desk.files("out");
        for line in [
            "mark out a.csv --fresh",
            "mark out --history",
            "student out 'Bo Sample' --remove",
        ] {
            desk.refuses(
                line,
                &["ledger.jsonl", "copy out/marks/backup/ledger.jsonl"],
            );
        }
        assert!(desk.files("out") == before);
        desk.write(LEDGER, desk.read(BACKUP));
        assert_eq!(scores(&desk.mark_again()), [1.0, 1.0, 0.0]);
    }
    desk.write(LEDGER, lines[..2].concat());
    assert_eq!(
        scores(&desk.mark_again()),
        [1.0, 1.0, 0.0],
        "the backup has the rest"
    );
    fs::remove_file(desk.path(LEDGER)).unwrap();
    assert_eq!(scores(&desk.mark_again()), [1.0, 1.0, 0.0]);
    assert_eq!(desk.read(LEDGER), whole);
}

#[test]
fn marks_without_any_ledger_are_not_emptied() {
    let (desk, _) = class();
    desk.mark("a.csv", "name,1a\nAda Example,3\n");
    desk.write(BACKUP, "a damaged backup is only replaced");
    desk.mark_again();
    assert_eq!(desk.read(BACKUP), desk.read(LEDGER));

    fs::remove_file(desk.path(LEDGER)).unwrap();
    fs::remove_file(desk.path(BACKUP)).unwrap();
    desk.refuses("mark out a.csv", &["is missing", "aside"]);
    assert_has(
        &desk.read("out/marks/gradebook.csv"),
        &["Ada Example,marked,1"],
    );
    desk.write(LEDGER, "{\"format\":4}\n");
    desk.refuses("mark out", &["newer version"]);
}
