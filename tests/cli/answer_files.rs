//! Answers in the shapes in which forms and learning platforms hand them out.

use crate::support::{Desk, assert_has, names, scores, text, unmatched, workbook};
use std::io::{Cursor, Write};

const ADA: [f64; 3] = [2.0, 0.0, 0.0];
const NOBODY: [f64; 3] = [0.0; 3];

/// The right answers are 3 for 1a, and 6 for 1b.
fn class_with_ids([ada, bo, cy]: [&str; 3]) -> Desk {
    let desk = Desk::new();
    let list = format!(
        "Name,Email,ID\nAda Example,ada@example.org,{ada}\n\
         Bo Sample,bo@example.org,{bo}\nCy Madeup,cy@example.org,{cy}\n"
    );
    desk.write("class.csv", list);
    desk.deal("fifteen/counting --fixed --roster class.csv");
    desk
}

fn class() -> Desk {
    class_with_ids(["004411", "004412", "004413"])
}

/// The scores, and the number of rows in review. `CODE` stands for Ada's.
#[track_caller]
fn mark_alone(desk: &Desk, table: &str) -> (Vec<f64>, usize) {
    let table = table.replace("CODE", text(&desk.sheets()[0], "code"));
    desk.write("form.csv", table);
    let marked = desk.mark_with("form.csv --fresh");
    (scores(&marked), unmatched(&marked))
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let options = zip::write::SimpleFileOptions::default();
        zip.start_file(*name, options).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn contents_show_whose_a_row_is_in_any_language() {
    let desk = class();
    for table in [
        "用紙,1a,1b\nCODE,3,6\n",
        "Ism,1a,1b\nexample ada,3,6\n",
        "Familiya,Sinf,Ism,1a,1b\nExample,8B,Ada,3,6\n",
        "Имя,Род,1a,1b\nAda,Example,3,6\n",
        "1a,1b,Pochta\n3,6,ADA@example.org\n",
        "Raqam,1a,1b\n4411,3,6\n",
        "Code,1a,1b\n004411,3,6\n",
    ] {
        assert_eq!(mark_alone(&desk, table), (ADA.to_vec(), 0), "{table}");
    }
}

#[test]
fn other_columns_are_not_taken_for_the_student() {
    let desk = class_with_ids(["3", "1", "2"]);
    for table in [
        "Name,Kenen kanssa?,1a,1b\nAda Example,Bo Sample,3,6\n",
        "Code,Kenen kanssa?,1a,1b\nCODE,Bo Sample,3,6\n",
        "Posti,Pari,Ism,1a,1b\nada@example.org,Bo Sample,Ada Example,3,6\n",
        "Ism,Who did you work with?,1a,1b\nAda Example,Bo Sample,3,6\n",
        "Ism,Ism [Palaute],Palaute - Ism,1a,1b\nAda Example,Bo Sample,Cy Madeup,3,6\n",
        "Ism,Pisteet,9z,1a,1b\nAda Example,2,Bo Sample,3,6\n",
        "ID,Alku,Loppu,Ism,1a,1b\n1,2026-10-02 9:00,2026-10-02 9:05,Ada Example,3,6\n",
    ] {
        assert_eq!(mark_alone(&desk, table), (ADA.to_vec(), 0), "{table}");
    }
    let counted = "ID,Alku,Loppu,1a\n1,2026-10-02 9:00,2026-10-02 9:05,3\n";
    desk.write("counted.csv", counted);
    desk.refuses("mark out counted.csv", &["no column says whose"]);
}

#[test]
fn columns_that_disagree_send_their_rows_to_review() {
    let desk = class();
    let table = "Ism,Pari,1a,1b\nAda Example,Bo Sample,3,6\nCy Madup,Ada Example,3,6\n";
    assert_eq!(mark_alone(&desk, table), (NOBODY.to_vec(), 2));
    let said = desk.run("mark out form.csv --no-pdf").err;
    assert_has(&said, &["different students", "Ism, Pari"]);

    let stranger = "Name,Pari,1a,1b\nZed Stranger,Bo Sample,3,6\n";
    assert_eq!(mark_alone(&desk, stranger), (NOBODY.to_vec(), 1));
}

#[test]
fn guests_are_found_by_their_heading() {
    let desk = Desk::new();
    let sheets = desk.deal("fifteen/counting --fixed --copies 2");
    let code = text(&sheets[0], "code");
    let rows = format!("{code},Ada Example,3\n{code},Bo Sample,3\n");
    desk.write("form.csv", format!("用紙,Ism,1a\n{rows}"));
    let said = desk.run("mark out form.csv --no-pdf").err;
    assert_has(&said, &["head it Name"]);
    let marked = desk.mark("form.csv", format!("用紙,Name,1a\n{rows}"));
    assert_eq!(names(&marked)[..2], ["Ada Example", "Bo Sample"]);
}

#[test]
fn the_time_of_completion_decides_whatever_its_heading() {
    let desk = class();
    for table in [
        "Ism,Alku,Loppu,1a,1b\nAda Example,2026-10-02 9:00,2026-10-02 11:00,3,6\n\
         Ada Example,2026-10-02 10:00,2026-10-02 10:30,0,0\n",
        "時刻,氏名,1a,1b\n2026/10/02 午後1:00:00,Ada Example,3,6\n\
         2026/10/02 午前9:00:00,Ada Example,0,0\n",
        "Päivä,Kello,Ism,1a,1b\n2.10.2026,13:00,Ada Example,3,6\n2.10.2026,9:00,Ada Example,0,0\n",
    ] {
        assert_eq!(mark_alone(&desk, table), (ADA.to_vec(), 0), "{table}");
    }
}

fn saved_page(desk: &Desk, sheet: usize, reply: &str) -> String {
    let page = serde_json::json!({
        "format": 1,
        "code": desk.sheets()[sheet]["code"],
        "name": "",
        "saved": "2026-10-02T20:00:00.000Z",
        "answers": {"1a": reply},
    });
    page.to_string()
}

#[test]
fn a_later_form_in_another_zone_beats_a_saved_page() {
    let desk = class();
    let form = "Timestamp,Name,1a,1b\n2026/10/02 5:00:00 PM EST,Ada Example,3,6\n";
    desk.mark("form.csv", form);
    let marked = desk.mark("ada.json", saved_page(&desk, 0, "0"));
    assert_eq!(scores(&marked), ADA);
}

#[test]
fn a_row_that_gains_a_time_does_not_undo_a_correction() {
    let desk = class();
    desk.mark("form.csv", "Name,1a,1b\nAda Example,9,6\n");
    desk.mark("typed.csv", "Name,1a\nAda Example,3\n");
    let timed = "Aika,Name,1a,1b\n2026-10-02 9:00,Ada Example,9,6\n";
    assert_eq!(scores(&desk.mark("form.csv", timed)), ADA);
}

#[test]
fn each_file_in_a_zip_is_a_file_of_its_own() {
    let desk = class();
    let book = workbook(&[("8B", &[&["Name", "1a"], &["Bo Sample", "3"]])]);
    let download = |ada: &str| {
        zipped(&[
            ("form.csv", ada.as_bytes()),
            ("late/form.xlsx", &book),
            ("__MACOSX/._form.csv", b"\0\0"),
            ("photo.png", b"\0\0"),
        ])
    };
    desk.write("form.zip", download("Name,1a,1b\nAda Example,3,6\n"));
    let run = desk.run("mark out form.zip --json --no-pdf");
    assert_eq!(scores(&run.json()), [2.0, 1.0, 0.0]);
    assert_has(&run.err, &["passed over", "form.zip/photo.png"]);
    assert!(!run.err.contains("MACOSX"), "{}", run.err);
    assert_has(&desk.read("out/marks/ledger.jsonl"), &["form.zip/form.csv"]);

    let corrected = desk.mark("form.zip", download("Name,1a,1b\nAda Example,3,\n"));
    assert_eq!(scores(&corrected), [1.0, 1.0, 0.0]);
}

#[test]
fn a_zip_that_is_damaged_vast_or_endless_is_refused() {
    let desk = class();
    let mut nested = zipped(&[("form.csv", b"Name,1a\nAda Example,3\n")]);
    desk.write("cut.zip", &nested[..40]);
    desk.refuses("mark out cut.zip", &["cut.zip", "damaged"]);
    for _ in 0..8 {
        nested = zipped(&[("inner.zip", &nested)]);
    }
    desk.write("deep.zip", nested);
    desk.refuses("mark out deep.zip", &["passed over", "holds no saved"]);
    desk.write("vast.zip", zipped(&[("form.csv", &vec![b' '; 65 << 20])]));
    desk.refuses("mark out vast.zip", &["vast.zip/form.csv", "limit"]);
}

#[test]
fn each_student_may_have_a_subfolder() {
    let desk = class();
    desk.write("in/Ada/answers.json", saved_page(&desk, 0, "3"));
    desk.write("in/Bo/week 1/answers.json", saved_page(&desk, 1, "3"));
    desk.write("in/.trash/answers.json", saved_page(&desk, 2, "3"));
    desk.write("in/Cy/essay.docx", "");
    for (name, bytes) in desk.files("out") {
        desk.write(&format!("in/set/{name}"), bytes);
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(desk.path("in"), desk.path("in/Ada/loop")).unwrap();
    let run = desk.run("mark out in --json --no-pdf");
    assert_eq!(scores(&run.json()), [1.0, 1.0, 0.0], "and no key is marked");
    assert_has(&run.err, &["passed over", "essay.docx", "set"]);
}

#[test]
fn a_folder_that_is_named_after_a_student_says_whose_its_file_is() {
    let desk = class();
    let adas_code = text(&desk.sheets()[0], "code").to_owned();
    desk.write("in/Bo Sample_7_assignsubmission_file/a.csv", "1a,1b\n3,6\n");
    desk.write("in/Cy Madeup/a.csv", format!("code,1a\n{adas_code},3\n"));
    let marked = desk.mark_with("in");
    assert_eq!(scores(&marked), [0.0, 2.0, 0.0]);
    assert_has(
        text(&marked["unmatched"][0], "why"),
        &["different students"],
    );
}
