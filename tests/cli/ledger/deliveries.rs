use super::{CODE, class};
use crate::support::{assert_has, scores, unmatched};
use serde_json::json;

#[test]
fn an_old_download_does_not_undo_a_correction() {
    let (desk, _) = class();
    let form = "Timestamp,name,1a,1b\n2/10/2026 09:41:07,Ada Example,9,6\n";
    desk.mark("form.csv", form);
    desk.mark("typed.csv", "name,1a\nAda Example,3\n");
    assert_has(
        &desk.run("mark out form.csv --no-pdf").err,
        &["given before"],
    );

    // Its second row settles which number is the month, and a spreadsheet has dropped the seconds.
    let longer = form.replace(":07", "") + "25/10/2026 10:00,Bo Sample,3,\n";
    assert_eq!(scores(&desk.mark("form(1).csv", longer)), [2.0, 1.0, 0.0]);
}

#[test]
fn a_correction_changes_only_its_own_cells() {
    let (desk, _) = class();
    desk.mark("typed.csv", "name,1a,1b\nAda Example,9,9\nBo Sample,3,6\n");
    desk.mark("redo.csv", "name,1a,1b\nAda Example,3,\n");
    let corrected = desk.mark("typed.csv", "name,1a,1b\nAda Example,9,6\n");
    assert_eq!(
        scores(&corrected),
        [2.0, 2.0, 0.0],
        "and a row that is gone erases nothing"
    );

    desk.write("typed.csv", "name,1b,1a\nSAMPLE Bo,,3\nAda Example,6,9\n");
    let run = desk.run("mark out typed.csv --json --no-pdf");
    assert_has(
        &run.err,
        &["typed.csv, row 2", "now empty for 1b", "--undo"],
    );
    assert_eq!(scores(&run.json()), [2.0, 1.0, 0.0]);
}

#[test]
fn a_file_is_still_the_same_file_after_the_whole_folder_has_moved() {
    let (desk, _) = class();
    desk.mark("typed.csv", "name,1a,1b\nAda Example,3,6\n");
    for (name, bytes) in desk.files("out") {
        desk.write(&format!("moved/out/{name}"), bytes);
    }
    desk.write("moved/typed.csv", "name,1a,1b\nAda Example,3,\n");
    let run = desk.run("mark moved/out ./moved/out/../typed.csv --json --no-pdf");
    assert_eq!(scores(&run.json())[0], 1.0);
}

#[test]
fn a_file_that_is_used_for_one_student_after_another_keeps_them_all() {
    let (desk, _) = class();
    desk.mark("one.csv", "name,1a\nAda Example,3\n");
    desk.write("one.csv", "name,1a\nBo Sample,3\n");
    let run = desk.run("mark out one.csv --json --no-pdf");
    assert_eq!(scores(&run.json()), [1.0, 1.0, 0.0]);
}

#[test]
fn a_timed_row_moves_with_its_name_and_a_changed_cell_is_reported() {
    let (desk, _) = class();
    let form =
        "Timestamp,name,1a\n2026-10-01 09:00,Ada Example,3\n2026-10-01 09:30,Ada Example,9\n";
    desk.mark("form.csv", form);
    let moved = form.replace("Ada Example,9", "Bo Sample,9");
    assert_eq!(scores(&desk.mark("form.csv", &moved)), [1.0, 0.0, 0.0]);
    desk.write("form.csv", moved.replace(",9", ",3"));
    assert_has(
        &desk.run("mark out form.csv --no-pdf").err,
        &["row 3 (Bo Sample) changes 1a from `9` to `3`"],
    );
}

#[test]
fn strays_in_files_of_one_name_are_kept_apart_and_stay_assigned() {
    let (desk, codes) = class();
    desk.mark("mon/responses.csv", "name,1a,1b\nSam,3,6\n");
    desk.enter("Sam", &[(CODE, &codes[0])]);
    let marked = desk.mark("tue/responses.csv", "name,1a,1b\nSam,3,0\n");
    assert_eq!(
        (scores(&marked), unmatched(&marked)),
        (vec![2.0, 0.0, 0.0], 1)
    );

    desk.enter("tue/responses.csv", &[(CODE, &codes[1])]);
    desk.mark_again();
    let edited = desk.mark("mon/responses.csv", "name,1a,1b\nSam,4,6\n");
    assert_eq!(
        (scores(&edited), unmatched(&edited)),
        (vec![1.0, 1.0, 0.0], 0)
    );
    let fresh = desk.mark_with("tue/responses.csv --fresh");
    assert_eq!(scores(&fresh), [0.0, 1.0, 0.0]);
}

#[test]
fn twin_rows_in_one_file_may_be_two_students() {
    let (desk, codes) = class();
    assert_eq!(unmatched(&desk.mark("a.csv", "name,1a\nSam,3\nSam,3\n")), 2);
    desk.enter("row 2", &[(CODE, &codes[0])]);
    desk.enter("row 3", &[(CODE, &codes[2])]);
    assert_eq!(scores(&desk.mark_again()), [1.0, 0.0, 1.0]);
}

#[test]
fn the_later_time_counts_and_work_without_one_goes_by_arrival() {
    let (desk, codes) = class();
    let saved = |time: &str, reply: &str| {
        let answers = json!({"1a": reply});
        json!({"format": 1, "code": codes[0], "name": "", "saved": time, "answers": answers})
    };
    desk.mark("later.json", saved("2026-10-02T20:00:00Z", "9").to_string());
    let earlier = desk.mark(
        "earlier.json",
        saved("2026-10-02T19:00:00Z", "3").to_string(),
    );
    assert_eq!(scores(&earlier)[0], 0.0);
    let form = desk.mark("form.csv", "name,1a\nAda Example,3\n");
    assert_eq!(scores(&form)[0], 1.0);
    assert_has(
        &desk.read("out/marks/report.html"),
        &["handed in 3 times, lastly in form.csv, row 2"],
    );
}

#[test]
fn our_own_files_are_refused_but_an_empty_table_is_not() {
    let (desk, _) = class();
    desk.mark_with("out/teacher/answers.xlsx");
    desk.mark("a.csv", "name,1a\nAda Example,maybe\n");
    let before = desk.files("out/marks");
    desk.write("copy.xlsx", &before["review.xlsx"]);
    let files = [
        ("out/marks/gradebook.csv", "is a gradebook"),
        ("out/marks/gradebook.xlsx", "is a gradebook"),
        ("copy.xlsx", "copy of the review table"),
        ("out/teacher/record.json", "Save my answers"),
        ("out/marks/ledger.jsonl", "Save my answers"),
        ("out/marks/report.html", "report.html"),
        ("class.txt", "no column for any part"),
    ];
    for (file, cause) in files {
        desk.refuses(&format!("mark out {file} --no-pdf"), &[cause]);
    }
    assert!(desk.files("out/marks") == before);
}

#[test]
fn thousands_of_columns_for_one_part_are_read() {
    let (desk, _) = class();
    let headings: Vec<String> = (0..16_000).map(|n| format!("1a. q [{n}]")).collect();
    let table = format!(
        "name,{}\nAda Example{}\n",
        headings.join(","),
        ",3".repeat(16_000)
    );
    assert_eq!(scores(&desk.mark("wide.csv", table))[0], 1.0);
}

#[test]
fn a_page_saved_again_replaces_what_it_answers_unless_it_is_older() {
    let (desk, codes) = class();
    let saved = |hour: u8, first: &str, second: &str| {
        let time = format!("2026-10-02T{hour}:00:00Z");
        let answers = json!({"1a": first, "1b": second});
        let page =
            json!({"format": 1, "code": codes[0], "name": "", "saved": time, "answers": answers});
        scores(&desk.mark("ada.json", page.to_string()))[0]
    };
    assert_eq!(saved(11, "3", "6"), 2.0);
    assert_eq!(saved(13, "3", ""), 2.0);
    assert_eq!(saved(12, "9", ""), 2.0);
    assert_eq!(saved(14, "", "9"), 1.0);
}
