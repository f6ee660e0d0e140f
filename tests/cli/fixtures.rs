//! Stored data keeps opening. These files are never to be regenerated: add a folder for a new format.

use crate::support::{Desk, assert_has, text};
use serde_json::Value;

/// A desk with a copy of one folder of `tests/fixtures`.
fn fixture(folder: &str) -> Desk {
    let desk = Desk::new();
    let source = format!("{}/tests/fixtures/{folder}", env!("CARGO_MANIFEST_DIR"));
    for (name, bytes) in desk.files(&source) {
        desk.write(&name, bytes);
    }
    desk
}

fn format_1() -> Desk {
    fixture("format-1")
}

/// Each student's score, and the parts that are neither right nor blank.
fn results(marked: &Value) -> Vec<String> {
    let line = |sheet: &Value| {
        let parts = sheet["parts"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|part| !["right", "blank"].contains(&text(part, "outcome")));
        let part = |part: &Value| {
            format!(
                " {}:{}{}",
                text(part, "id"),
                text(part, "outcome"),
                part["mistakes"]
            )
            .replace("[]", "")
            .replace('"', "")
        };
        format!("{}{}", sheet["score"], parts.map(part).collect::<String>())
    };
    marked["sheets"]
        .as_array()
        .unwrap()
        .iter()
        .map(line)
        .collect()
}

const ADA: &str = "2a:wrong[gap-as-zero] 2c:follow-through 3b:review";

#[test]
fn a_record_with_its_ledger_and_overrides_keeps_its_marks() {
    let expected = [
        format!("6.5 {ADA} 5a:wrong"),
        "3 2b:wrong[row-from-bottom]".to_owned(),
        "1".to_owned(),
    ];
    for lost in ["", "set/marks/review.csv"] {
        let desk = format_1();
        std::fs::remove_file(desk.path(lost)).ok();
        assert_eq!(results(&desk.run("mark set --json").json()), expected);
        assert_has(
            &desk.read("set/marks/feedback/Ada-Example-A3V-ATY.html"),
            &["Say why it is even."],
        );
    }
}

#[test]
fn answers_mark_alike_from_every_kind_of_file() {
    for file in ["answers.csv", "answers.xlsx", "answers.ods", "saved.json"] {
        let desk = format_1();
        std::fs::remove_dir_all(desk.path("set/marks")).unwrap();
        assert_eq!(
            results(&desk.run(&format!("mark set {file} --json --no-pdf")).json())[0],
            format!("6 {ADA} 5a:review"),
            "{file}"
        );
    }
}

#[test]
fn an_old_set_takes_a_late_joiner() {
    let desk = format_1();
    desk.write(
        "class.txt",
        "Ada Example\nBo Sample\nCy Madeup\nDi Latecomer\n",
    );
    assert_has(
        &desk.run("sheet fifteen --roster class.txt --out set").out,
        &["Added 1 sheet"],
    );
}

#[test]
fn a_teachers_lesson_still_prints_and_marks() {
    let desk = format_1();
    desk.run("verify lesson --draws 10");
    let code = text(&desk.deal("lesson --fixed")[0], "code").to_owned();
    let replies = "1a=4 1b=Even '1c=(3 0 1 2)(5 6 7)' 1d=213456780 1e=aye";
    let marked = desk
        .run(&format!("mark out --json --code {code} {replies}"))
        .json();
    assert_eq!(results(&marked), ["4 1a:wrong[doubled]"]);
}

/// Everything in `stored` is in `found`, which may have gained fields.
#[track_caller]
fn assert_keeps(found: &Value, stored: &Value, place: &str) {
    match stored {
        Value::Object(fields) => {
            for (name, field) in fields {
                let Some(kept) = found.get(name) else {
                    panic!("{place} has lost `{name}`");
                };
                assert_keeps(kept, field, &format!("{place}.{name}"));
            }
        }
        Value::Array(items) => {
            let length = found.as_array().map(Vec::len);
            assert_eq!(length, Some(items.len()), "{place}: {found}");
            for (index, item) in items.iter().enumerate() {
                assert_keeps(&found[index], item, &format!("{place}[{index}]"));
            }
        }
        Value::Number(number) => assert_eq!(found.as_f64(), number.as_f64(), "{place}"),
        _ => assert_eq!(found, stored, "{place}"),
    }
}

fn read_json(desk: &Desk, name: &str) -> Value {
    serde_json::from_str(&desk.read(name)).unwrap()
}

/// These three diagnoses were stored before a student's other answers could rule one out.
fn expected_marks(desk: &Desk) -> Value {
    let ruled_out = [("E9W-VP9", "2b"), ("RAK-KWK", "19a"), ("WAC-AD6", "3c")];
    let mut expected = read_json(desk, "expected.json");
    for sheet in expected["sheets"].as_array_mut().unwrap() {
        let code = text(sheet, "code").to_owned();
        for part in sheet["parts"].as_array_mut().unwrap() {
            if ruled_out.contains(&(&code, text(part, "id"))) {
                part["mistakes"] = Value::Array(Vec::new());
            }
        }
    }
    expected
}

fn stored_sheets(desk: &Desk) -> Vec<Value> {
    let record = read_json(desk, "set/teacher/record.json");
    record["sheets"].as_array().unwrap().clone()
}

/// The one web page in a folder whose name begins with a student's.
#[track_caller]
fn page_of(desk: &Desk, folder: &str, student: &str) -> String {
    let mut names: Vec<String> = desk.files(folder).into_keys().collect();
    names.retain(|name| name.starts_with(student) && name.ends_with(".html"));
    assert_eq!(names.len(), 1, "pages for {student}: {names:?}");
    desk.read(&format!("{folder}/{}", names[0]))
}

/// Marks twice, since the second run reads what the first one stored.
fn assert_keeps_its_marks(desk: &Desk, feedback: &[(&str, &str)]) {
    let expected = expected_marks(desk);
    for run in ["first run", "second run"] {
        let marked = desk.run("mark set --json --no-pdf").json();
        assert_keeps(&marked, &expected, run);
        for (student, words) in feedback {
            assert_has(&page_of(desk, "set/marks/feedback", student), &[words]);
        }
    }
}

/// Adds Di Latecomer to the set, whose class list then has `row` at its end.
fn assert_takes_a_late_joiner(desk: &Desk, lesson: &str, row: &str) {
    let before = stored_sheets(desk);
    desk.write("class.csv", desk.read("class.csv") + row);
    let added = desk.run(&format!("sheet {lesson} --roster class.csv --out set"));
    assert_has(&added.out, &["Added 1 sheet"]);

    let after = stored_sheets(desk);
    assert_eq!(after.len(), before.len() + 1);
    let expected = expected_marks(desk);
    let marked = desk.run("mark set --json --no-pdf").json();
    for (index, old) in before.iter().enumerate() {
        let code = text(old, "code");
        assert_eq!(after[index]["code"], code);
        assert_keeps(&after[index]["parts"], &old["parts"], code);
        assert_keeps(&marked["sheets"][index], &expected["sheets"][index], code);
    }

    let newcomer = &after[before.len()];
    assert_eq!(newcomer["name"], "Di Latecomer");
    let mut automatic_marks = 0.0;
    for part in newcomer["parts"].as_array().unwrap() {
        if part["kind"] != "explain" {
            automatic_marks += part["marks"].as_f64().unwrap();
        }
    }
    assert!(automatic_marks > 0.0);
    let keyed = desk.run("mark set set/teacher/key.csv --json --no-pdf");
    let score = keyed.json()["sheets"][before.len()]["score"].as_f64();
    assert_eq!(score, Some(automatic_marks));
}

/// Ada's earlier submission stands below her later one. Bo's second submission blanks 1a, and
/// outdates the mark for 5a. Of three strays, one is Cy's, one is ignored and one is unassigned.
/// Zoë's mark for 5a is in `review.csv`, but not yet in the ledger.
fn marked_class() -> Desk {
    fixture("format-1/marked-class")
}

#[test]
fn a_marked_class_keeps_its_marks() {
    let desk = marked_class();
    let comments = [
        ("Ada", "Say why it stays the same."),
        ("Zo", "Count these again with me."),
        ("Zo", "Nicely put."),
    ];
    assert_keeps_its_marks(&desk, &comments);

    let outdated = "Short but true.";
    assert_has(&desk.read("set/marks/review.csv"), &[outdated]);
    assert!(!page_of(&desk, "set/marks/feedback", "Bo").contains(outdated));
    assert_has(
        &desk.read("set/marks/gradebook.csv"),
        &["Ada Example,ada@example.org,001,"],
    );
}

#[test]
fn a_marked_class_keeps_its_marks_when_its_files_are_given_again() {
    let desk = marked_class();
    let marked = desk.run("mark set form.csv paper.csv saved.json late.csv --json --no-pdf");
    assert_keeps(&marked.json(), &expected_marks(&desk), "marks");
}

#[test]
fn a_marked_class_takes_a_late_joiner() {
    let row = "Di Latecomer,di@example.org,005\n";
    assert_takes_a_late_joiner(&marked_class(), "fifteen", row);
}

#[test]
fn a_marked_workbook_keeps_its_marks() {
    let comments = [("Ada", "A hop is two swaps."), ("Bo", "Nearly there.")];
    assert_keeps_its_marks(&fixture("format-1/workbook"), &comments);
}

#[test]
fn a_marked_workbook_takes_a_late_joiner() {
    let desk = fixture("format-1/workbook");
    assert_takes_a_late_joiner(&desk, "workbook", "Di Latecomer\n");
}

#[test]
fn a_set_from_a_teachers_lesson_keeps_its_marks_without_the_lesson() {
    let desk = fixture("format-1/own-lesson");
    std::fs::remove_dir_all(desk.path("lesson")).unwrap();
    let feedback = [
        ("Ada", "Mention the other pairs too."),
        ("Ada", "Example School feedback"),
        ("Bo", "Task 1"),
        ("Bo", "Look only to the right of each book."),
    ];
    assert_keeps_its_marks(&desk, &feedback);
}

#[cfg(feature = "pdf")]
#[test]
fn a_set_from_a_teachers_lesson_prints_feedback_with_its_own_template() {
    let desk = fixture("format-1/own-lesson");
    desk.run("mark set");
    assert_has(
        &desk.pdf_text("set/marks/feedback/feedback.pdf"),
        &["Example School feedback", "Mention the other pairs too."],
    );
}

// The set was made with PDFs, so a late joiner gets one too.
#[cfg(feature = "pdf")]
#[test]
fn a_set_from_a_teachers_lesson_takes_a_late_joiner() {
    let desk = fixture("format-1/own-lesson");
    assert_takes_a_late_joiner(&desk, "lesson", "Di Latecomer\n");
    let own_words = ["Example School sheet", "Task 1", "has 2 muddled pairs"];
    assert_has(&page_of(&desk, "set/students", "Di"), &own_words);

    let code = text(&stored_sheets(&desk)[2], "code").to_owned();
    let printed = desk.pdf_text(&format!("set/students/Di-Latecomer-{code}.pdf"));
    assert_has(&printed, &own_words);
}

/// Exercise 1 has no `[fixed]` table, and exercise 2 fixes only one of its draws.
#[test]
fn a_teachers_lesson_keeps_its_fixed_numbers() {
    let desk = fixture("format-1/own-lesson");
    let mut found = String::new();
    for level in ["easy", "standard", "hard"] {
        let sheets = desk.deal(&format!("lesson --fixed --level {level} --start-over"));
        for part in sheets[0]["parts"].as_array().unwrap() {
            let id = text(part, "id");
            let is_built_in = id.starts_with('3');
            if is_built_in || part["kind"] == "explain" {
                continue;
            }
            let about = part["about"].as_str().unwrap_or("-");
            found += &format!("{level} {id} | {about} | {}\n", text(part, "answer"));
        }
    }
    assert_eq!(found, desk.read("fixed.txt"));
}

#[test]
fn a_format_1_ledger_is_kept_and_its_history_can_be_undone() {
    let desk = marked_class();
    let old = desk.read("set/marks/ledger.json");
    let old_review = desk.read("set/marks/review.csv");
    let history = desk.run("mark set --history").out;
    assert_has(
        &history,
        &["earlier", "Received late.csv", "Ignored", "Gave"],
    );
    assert!(!desk.path("set/marks/ledger.jsonl").exists());

    let migrated = desk.run("mark set --json --no-pdf");
    assert_has(&migrated.err, &["ledger.jsonl", "the old file is kept"]);
    assert_eq!(desk.read("set/marks/ledger.json"), old);
    desk.write("set/marks/review.csv", old_review);
    let again = desk.run("mark set form.csv paper.csv late.csv saved.json --json --no-pdf");
    assert_eq!(again.json(), migrated.json());

    let undone = desk.run("mark set --undo 1-9 --json --no-pdf");
    assert_ne!(undone.json(), migrated.json());
    std::fs::remove_file(desk.path("set/marks/ledger.jsonl")).unwrap();
    assert_eq!(
        desk.run("mark set --json --no-pdf").json(),
        undone.json(),
        "from the backup"
    );
}

#[test]
fn an_old_set_whose_lesson_has_changed_still_takes_a_late_joiner() {
    let is_a_copy = |desk: &Desk| {
        let sheets = stored_sheets(desk);
        let (new, old) = sheets.split_last().unwrap();
        old.iter()
            .any(|it| it["exercises"][0] == new["exercises"][0])
    };
    for (file, is_edited) in [("notes.md", false), ("shelf.md", true)] {
        let desk = fixture("format-1/own-lesson");
        let record = desk.read("set/teacher/record.json");
        desk.write(
            "set/teacher/record.json",
            record.replace("\"formats\":[\"pdf\",", "\"formats\":["),
        );
        desk.write(
            &format!("lesson/{file}"),
            desk.read("lesson/shelf.md") + "Again!",
        );
        assert_takes_a_late_joiner(&desk, "lesson", "Di Latecomer\n");
        assert_eq!(is_a_copy(&desk), is_edited);
    }
}

/// Every kind of event, a rename, a removal, a guest, and an entry that is not yet taken in.
#[test]
fn a_format_2_ledger_keeps_its_marks() {
    let desk = fixture("format-2");
    assert_keeps_its_marks(&desk, &[("Ada-Newname", "Say which.")]);
    assert_takes_a_late_joiner(&desk, "fifteen/counting", "Di Latecomer\n");
}

/// Today's other templates must work with a teacher's copy of one that they all draw on.
#[test]
fn a_lesson_with_a_copy_of_a_shared_template_still_prints_and_marks() {
    let desk = fixture("format-1/shared-templates");
    desk.run("sheet . --out set");
    desk.run("mark set set/teacher/key.csv");
}

/// The ledger has a scanned page, entries typed in the app, a corrected file and a quiz attempt.
#[test]
fn a_scanned_set_keeps_its_marks() {
    assert_keeps_its_marks(&fixture("boxes-1"), &[("Ada", "Count once more.")]);
}

#[cfg(feature = "pdf")]
#[test]
fn paper_that_was_printed_with_boxes_of_format_1_is_still_read() {
    let desk = fixture("boxes-1");
    let marked = desk.run("mark set late.png --json --no-pdf").json();
    assert_eq!(marked["sheets"][3]["parts"][0]["outcome"], "right");
}

#[test]
fn copied_answers_of_format_1_are_still_read() {
    let desk = fixture("boxes-1");
    let marked = desk.run("mark set copied.txt --json --no-pdf").json();
    assert_eq!(results(&marked)[3], "1");
}

/// Random histories of every kind of event, written by the last release that used format 2, with the
/// marks, comments and history that it gave. Today's rules would give each of them other marks.
#[test]
fn an_upgrade_keeps_every_mark_comment_and_event_number() {
    for name in ["first", "second", "third"] {
        let desk = fixture(&format!("format-2-histories/{name}"));
        let old = desk.read("set/marks/ledger.jsonl");
        let history = desk.run("mark set --history --json").json();
        assert_keeps(&history, &read_json(&desk, "history.json"), name);
        assert_keeps_its_marks(&desk, &[]);
        let rows = desk.rows("set/marks/review.csv");
        let commented = rows[1..].iter().filter(|row| !row[8].is_empty());
        let comments: Vec<Value> = commented
            .map(|row| [&*row[0], &row[2], &row[8]].into())
            .collect();
        assert_eq!(
            Value::from(comments),
            read_json(&desk, "comments.json"),
            "{name}"
        );
        assert_eq!(desk.read("set/marks/ledger.jsonl"), old);
        assert_has(&desk.read("set/marks/ledger-3.jsonl"), &["adjustments"]);
    }
}

/// Two computers' ledgers and records, with work that is held, accepted and set aside.
#[test]
fn a_format_3_ledger_keeps_its_marks() {
    assert_keeps_its_marks(&fixture("format-3"), &[("Ada", "Say which.")]);
}

/// Ada's attempt drew Cy's sheet. Bo's was at a quiz built by hand, which names no sheet.
#[test]
fn stored_quiz_attempts_keep_their_marks() {
    assert_keeps_its_marks(&fixture("format-3-quizzes"), &[]);
}
