use super::{CODE, COMMENT, MARK, NAME, REVIEW, class};
use crate::support::{Desk, assert_has, delimited, part, scores, workbook};
use calamine::{Data, Reader};
use serde_json::json;

const XLSX: &str = "out/marks/review.xlsx";

/// Ada's 1a and Bo's 1b await review.
fn with_doubts() -> Desk {
    let (desk, _) = class();
    desk.mark(
        "a.csv",
        "name,1a,1b\nAda Example,3 or 4;=1+1;,\nBo Sample,,6 or 7\n",
    );
    desk
}

fn save_as_xlsx(desk: &Desk, rows: &[Vec<String>]) {
    let rows: Vec<Vec<&str>> = rows
        .iter()
        .map(|row| row.iter().map(String::as_str).collect())
        .collect();
    let rows: Vec<&[&str]> = rows.iter().map(Vec::as_slice).collect();
    desk.write(XLSX, workbook(&[("Sheet1", &rows)]));
}

#[test]
fn the_xlsx_copy_has_text_cells_and_takes_entries() {
    let desk = with_doubts();
    save_as_xlsx(
        &desk,
        &desk.edited("3 or 4", &[(MARK, "0.5"), (COMMENT, "1/2")]),
    );
    desk.enter("6 or 7", &[(MARK, "1")]);
    assert_eq!(scores(&desk.mark_again()), [0.5, 1.0, 0.0]);

    let mut copy = calamine::open_workbook_auto(desk.path(XLSX)).unwrap();
    let cells = copy.worksheet_range_at(0).unwrap().unwrap();
    assert!(
        cells
            .used_cells()
            .all(|(_, _, cell)| matches!(cell, Data::String(_)))
    );
    assert_eq!(cells[(1, COMMENT)], "1/2");
}

#[test]
fn two_copies_that_disagree_change_nothing() {
    let desk = with_doubts();
    save_as_xlsx(&desk, &desk.edited("3 or 4", &[(MARK, "0")]));
    desk.enter("3 or 4", &[(MARK, "1")]);
    let before = desk.files("out/marks");
    desk.refuses(
        "mark out",
        &[
            "review.xlsx, row 2",
            "review.csv, row 2",
            "disagree",
            "1a for Ada",
        ],
    );
    assert!(desk.files("out/marks") == before);
    desk.enter("3 or 4", &[(MARK, "0"), (COMMENT, "Pick one")]);
    assert_eq!(
        part(&desk.mark_again()["sheets"][0], "1a")["outcome"],
        "wrong"
    );
}

#[test]
fn no_earlier_copy_does_any_harm() {
    let desk = with_doubts();
    let mut copies = vec![desk.read(REVIEW)];
    for (mark, comment) in [("1", "Good"), ("", ""), ("1", "Good"), ("0.5", "Nearly")] {
        copies.push(desk.enter("3 or 4", &[(MARK, mark), (COMMENT, comment)]));
        assert_eq!(scores(&desk.mark_again())[0], mark.parse().unwrap_or(0.0));
        copies.push(desk.read(REVIEW));
    }
    let events = desk.history().len();
    for copy in &copies {
        desk.write(REVIEW, copy);
        assert_eq!(scores(&desk.mark_again())[0], 0.5);
        assert_has(&desk.read(REVIEW), &["Nearly"]);
    }
    assert_eq!(desk.history().len(), events);

    desk.write(REVIEW, &copies[1]);
    desk.enter("6 or 7", &[(MARK, "1")]);
    let run = desk.run("mark out --json --no-pdf");
    assert_has(&run.err, &["out of date on 1a for Ada"]);
    assert_eq!(
        scores(&run.json()),
        [0.5, 1.0, 0.0],
        "but a new entry in one counts"
    );
}

#[test]
fn a_table_may_be_sorted_titled_and_saved_with_any_separator() {
    for separator in *b",;\t|" {
        let desk = with_doubts();
        let mut rows = desk.edited("3 or 4", &[(MARK, "1")]);
        rows.reverse();
        rows.insert(0, vec!["Week 3".to_owned()]);
        desk.write(REVIEW, delimited(&rows, separator));
        assert_eq!(scores(&desk.mark_again())[0], 1.0);
    }
}

#[test]
fn where_the_separator_is_a_semicolon_nothing_runs_and_the_table_reads_back() {
    let desk = with_doubts();
    let table = desk.enter("3 or 4", &[(MARK, "1"), (COMMENT, "Yes, but; -choose")]);
    let cells = |line: &str| line.split(';').map(str::to_owned).collect::<Vec<_>>();
    let mut opened: Vec<Vec<String>> = table.lines().map(cells).collect();
    assert!(!opened.concat().iter().any(|cell| cell.starts_with('=')));
    for row in &mut opened {
        row.resize(4, String::new());
    }
    desk.write(REVIEW, delimited(&opened, b';'));
    assert_eq!(scores(&desk.mark_again())[0], 1.0);
    assert_has(
        &desk.run("mark out --history").out,
        &["\"Yes, but; -choose\""],
    );
    desk.mark_again();
    assert_eq!(desk.history().len(), 2, "a guarded comment is no new entry");

    let mut opened: Vec<Vec<String>> = desk.read(REVIEW).lines().map(cells).collect();
    opened[2].push("1".to_owned());
    desk.write(REVIEW, delimited(&opened, b';'));
    desk.refuses("mark out", &["row 3", "beside the table", "review.xlsx"]);
}

#[test]
fn a_reply_may_hold_anything() {
    let (desk, codes) = class();
    let answers = json!({"1a": "maybe\u{0}\n1|2|3\n4|5|6\t=7", "1b": "\"".repeat(40_000)});
    let saved = json!({"format": 1, "code": codes[0], "name": "", "saved": "", "answers": answers});
    desk.mark("ada.json", saved.to_string());
    desk.mark("bo.csv", "name,1a\nBo Sample,3\0\n");
    desk.enter("1|2|3", &[(MARK, "1")]);
    assert_eq!(scores(&desk.mark_again())[0], 1.0);
}

#[test]
fn a_mark_stands_when_the_reply_changes_and_the_teacher_is_asked() {
    let (desk, codes) = class();
    desk.mark("a.csv", "name,1a\nAda Example,9\n");
    desk.write(
        REVIEW,
        desk.read(REVIEW) + &format!("{},,1a,,,,,1,,\n", codes[0]),
    );
    let standing =
        |marked: serde_json::Value| (scores(&marked)[0], marked["sheets"][0]["status"].clone());
    assert_eq!(
        standing(desk.mark("b.csv", "name,1a\nAda Example,8\n")),
        (1.0, json!("review"))
    );
    assert_eq!(standing(desk.mark_with("--undo")), (1.0, json!("marked")));
    desk.mark_with("b.csv");
    desk.enter("your entry stands", &[(MARK, "1")]);
    assert_eq!(standing(desk.mark_again()), (1.0, json!("marked")));
    assert_eq!(
        standing(desk.mark("c.csv", "name,1a\nAda Example,3\n")),
        (1.0, json!("marked"))
    );
}

#[test]
fn a_table_that_a_script_writes_can_change_a_mark_back() {
    let (desk, codes) = class();
    desk.mark("a.csv", "name,1a\nAda Example,9\n");
    for mark in [1.0, 0.5, 1.0] {
        desk.write(
            REVIEW,
            format!("code,part,mark,comment\n{},1a,{mark},\n", codes[0]),
        );
        assert_eq!(scores(&desk.mark_again())[0], mark);
    }
}

#[test]
fn a_student_can_be_credited_with_another_sheet() {
    let desk = Desk::new();
    desk.write("class.txt", "Ada Example\nBo Sample\n");
    let sheets = desk.deal("fifteen/counting --roster class.txt");
    let key = desk.rows("out/teacher/key.csv");
    desk.mark(
        "a.csv",
        delimited(&key[..2], b',').replace("Ada Example", "Bo Sample"),
    );
    desk.enter(
        "different students",
        &[(CODE, &key[1][0]), (NAME, "Bo Sample")],
    );
    for marked in [desk.mark_again(), desk.mark_again()] {
        assert_eq!(scores(&marked), [0.0, 2.0]);
        assert_eq!(marked["sheets"][1]["code"], sheets[1]["code"]);
        assert_eq!(part(&marked["sheets"][1], "1a")["sheet"], sheets[0]["code"]);
    }
}

#[test]
fn an_entry_that_was_withdrawn_does_not_flag_a_later_reply() {
    let (desk, _) = class();
    desk.mark("a.csv", "name,1a\nAda Example,3 or 4\n");
    for mark in ["1", ""] {
        desk.enter("3 or 4", &[(MARK, mark)]);
        desk.mark_again();
    }
    assert_eq!(
        scores(&desk.mark("b.csv", "name,1a\nAda Example,3\n"))[0],
        1.0
    );
    assert!(!desk.read(REVIEW).contains("Ada Example"));
}

#[test]
fn an_old_copy_does_not_bring_back_an_assignment_that_was_undone() {
    let (desk, codes) = class();
    desk.mark("a.csv", "name,1a\nSam,3\n");
    let copy = desk.enter("Sam", &[(CODE, &codes[0])]);
    assert_eq!(scores(&desk.mark_again())[0], 1.0);
    desk.mark_with("--undo 2");
    desk.write(REVIEW, copy);
    assert_eq!(scores(&desk.mark_again())[0], 0.0);
}

#[test]
fn an_excused_part_keeps_its_comment_and_its_row() {
    let (desk, _) = class();
    desk.mark("a.csv", "name,1a\nAda Example,3 or 4\n");
    desk.enter("3 or 4", &[(MARK, "e"), (COMMENT, "Smudged")]);
    assert_eq!(desk.mark_again()["sheets"][0]["max"], 1);
    assert_eq!(desk.rows(REVIEW)[1][MARK..=COMMENT], ["excused", "Smudged"]);
    desk.enter("3 or 4", &[(COMMENT, "")]);
    desk.mark_again();
    assert_eq!(desk.rows(REVIEW)[1][MARK], "excused");
}

#[test]
fn a_stray_whose_name_is_mended_goes_to_its_owner_whatever_was_assigned() {
    let (desk, codes) = class();
    let form = |name| format!("Timestamp,name,1a\n2026-10-02 09:00,{name},3\n");
    desk.mark("a.csv", form("Sam"));
    desk.enter("Sam", &[(CODE, &codes[0])]);
    assert_eq!(scores(&desk.mark_again()), [1.0, 0.0, 0.0]);
    assert_eq!(scores(&desk.mark("a.csv", form("Sammy"))), [1.0, 0.0, 0.0]);
    assert_eq!(
        scores(&desk.mark("a.csv", form("Bo Sample"))),
        [0.0, 1.0, 0.0]
    );
}

#[test]
fn somebody_new_can_be_given_a_mark_for_work_on_paper() {
    let desk = Desk::new();
    let sheets = desk.deal("fifteen/counting --fixed --copies 2");
    let code = sheets[0]["code"].as_str().unwrap();
    desk.mark("a.csv", format!("code,name,1a\n{code},Kim Example,3\n"));
    desk.write(
        REVIEW,
        format!("code,name,part,mark,comment\n{code},Di Other,1a,1,\n"),
    );
    assert_eq!(scores(&desk.mark_again()), [1.0, 1.0, 0.0]);
}

#[test]
fn a_stray_can_be_given_to_somebody_new_who_borrowed_a_sheet() {
    let (desk, codes) = class();
    desk.mark("a.csv", "name,1a\nSam,3\n");
    desk.enter("Sam", &[(CODE, &codes[0]), (NAME, "Di Other")]);
    assert_eq!(scores(&desk.mark_again()), [0.0, 1.0, 0.0, 0.0]);
}
