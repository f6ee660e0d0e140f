use crate::support::{Desk, assert_has, part, scores, text, utf16, workbook};

const CLASS: &str = "Name,Email,ID\nZoë Müller,zoe@example.org,002\nAnn Example,a1@example.org,1\nAnn Example,a2@example.org,3\nBo Van Sample,,4\n";

/// A class of four with the reference numbers, and their codes.
fn class() -> (Desk, Vec<String>) {
    let desk = Desk::new();
    desk.write("class.csv", CLASS);
    let codes = desk
        .deal("fifteen --fixed --roster class.csv")
        .iter()
        .map(|sheet| text(sheet, "code").to_owned())
        .collect();
    (desk, codes)
}

impl Desk {
    /// Types into the row of `review.csv` that holds `finding`, and saves it as European Excel does.
    fn review(&self, finding: &str, entries: &[(usize, &str)]) {
        let text = self.read("out/marks/review.csv");
        let mut writer = csv::WriterBuilder::new()
            .delimiter(b';')
            .from_writer(Vec::new());
        for row in csv::ReaderBuilder::new()
            .has_headers(false)
            .from_reader(text.as_bytes())
            .records()
            .map(Result::unwrap)
        {
            let mut cells: Vec<&str> = row.iter().collect();
            if row.as_slice().contains(finding) {
                cells[4] = "01-Feb";
                entries
                    .iter()
                    .for_each(|&(column, entry)| cells[column] = entry);
            }
            writer.write_record(cells).unwrap();
        }
        self.write(
            "out/marks/review.csv",
            utf16(&String::from_utf8(writer.into_inner().unwrap()).unwrap()),
        );
    }
}

#[test]
fn the_key_earns_every_automatic_mark() {
    let desk = Desk::new();
    desk.deal("fifteen --copies 3");
    assert_eq!(
        scores(&desk.run("mark out out/teacher/answers.xlsx --json").json()),
        [0.0; 3]
    );
    assert_eq!(
        scores(&desk.run("mark out out/teacher/key.csv --json").json()),
        [21.0; 3]
    );
    assert_eq!(
        desk.files("out/marks/feedback").len(),
        3 + usize::from(cfg!(feature = "pdf"))
    );
    assert_eq!(
        scores(
            &desk
                .run("mark out out/teacher/answers.csv --json --no-pdf")
                .json()
        ),
        [21.0; 3],
        "empty rows erase nothing"
    );
    assert_eq!(
        scores(
            &desk
                .run("mark out out/teacher/answers.csv --json --fresh")
                .json()
        ),
        [0.0; 3]
    );
    assert_eq!(desk.files("out/marks/feedback").len(), 0);
}

#[test]
fn students_are_found_or_else_sent_to_review() {
    let (desk, codes) = class();
    let typo = format!(
        "{}{}",
        if codes[3].starts_with('X') { 'Y' } else { 'X' },
        &codes[3][1..]
    );
    let foreign = text(&Desk::new().deal("fifteen")[0], "code").to_owned();
    let cases = [
        (
            format!("{},,,", codes[1].to_lowercase().replace('-', " ")),
            Ok(1),
        ),
        (format!("{},Zoe,,", codes[0]), Ok(0)),
        (format!("{},Zoe Muler,,", codes[0]), Ok(0)),
        (format!("{},Ann Example,,", codes[2]), Ok(2)),
        (",,A2@Example.org,".to_owned(), Ok(2)),
        (",,,2".to_owned(), Ok(0)),
        (",MULLER  zoe,home@example.com,".to_owned(), Ok(0)),
        (",\"Vansample, Bo\",,".to_owned(), Ok(3)),
        (",Ann Example,,3".to_owned(), Ok(2)),
        (format!("{},B. Sam,,", codes[3]), Ok(3)),
        (",Bo Sampel,,".to_owned(), Err("probably Bo")),
        (format!("{},Zebedee,,", codes[0]), Err("the name is not")),
        (",Ann Example,,".to_owned(), Err("share")),
        (",Zoe,,".to_owned(), Err("probably Zoë")),
        (",Zoë Müller,,4".to_owned(), Err("different students")),
        (",Zoë Müller,,99".to_owned(), Err("the id is not")),
        (
            format!("{},Bo Van Sample,,", codes[0]),
            Err("different students"),
        ),
        (format!("{},Bo,,", codes[0]), Err("the name is not")),
        (format!("{typo},,,"), Err("mistyped; probably Bo")),
        (format!("{foreign},Zoë Müller,,"), Err("another class set")),
        (",,,".to_owned(), Err("does not say")),
    ];
    for (who, expected) in cases {
        desk.write(
            "one.csv",
            format!("Sheet code,Your name,Email address,Student ID,1a\n{who},3\n"),
        );
        let marked = desk.run("mark out one.csv --fresh --json --no-pdf").json();
        assert_eq!(
            scores(&marked).iter().position(|&score| score == 1.0),
            expected.ok(),
            "{who}"
        );
        expected
            .err()
            .into_iter()
            .for_each(|why| assert_has(text(&marked["unmatched"][0], "why"), &[why]));
    }
}

#[test]
fn a_name_that_fits_a_classmate_better_does_not_confirm_a_code() {
    let desk = Desk::new();
    desk.write(
        "class.csv",
        "Name,Email\nAnnabel Example,a@example.org\nAnn Sample,b@example.org\n",
    );
    let sheets = desk.deal("fifteen --fixed --roster class.csv");
    let rows = format!(
        "code,name,id,1a\n{},Ann,,3\n,Ann Sample,77,3\n",
        text(&sheets[0], "code")
    );
    assert_eq!(
        scores(&desk.mark("a.csv", rows)),
        [0.0, 1.0],
        "and an id is no objection if the class has none"
    );
}

#[test]
fn the_summary_says_who_and_what() {
    let desk = Desk::new();
    let sheets = desk.deal("fifteen --fixed --copies 3");
    let [first, second, third] = [0, 1, 2].map(|index| text(&sheets[index], "code"));
    let saved = serde_json::json!({"format": 1, "code": second, "name": "Bo Sample", "saved": "", "answers": {"1a": "7"}});
    desk.write(
        "inbox/a.CSV",
        format!("code,name,1a,1b,5a\n{first},Ada Example,3,6,Parity\n"),
    );
    desk.write("inbox/b.json", saved.to_string());
    desk.write("inbox/photo.jpg", [0xff, 0xd8, 0]);
    let run = desk.run("mark out inbox --no-pdf");
    assert_has(&run.err, &["passed over", "photo.jpg"]);
    let absent = format!("Nothing from: {third}.");
    assert_has(
        &run.out,
        &[
            "2 of 3",
            "mean is 1.0",
            "1 student counted the pairs that are in order",
            &absent,
            "settle 1 row",
        ],
    );
    assert_has(
        &desk.read("out/marks/gradebook.csv"),
        &["Ada Example,review,2", "Bo Sample,marked,0"],
    );
}

#[test]
fn review_rows_can_be_ignored_copied_and_commented_on() {
    let (desk, codes) = class();
    desk.mark("a.csv", "name,1a,5a\nZoe Muller,9,Parity\nZed,3,\n");
    assert_eq!(desk.read("out/marks/review.csv").lines().count(), 3);
    desk.review("Zed", &[(0, "Ignore")]);
    assert_eq!(desk.mark_again()["unmatched"], serde_json::json!([]));

    let review = desk.read("out/marks/review.csv");
    let reference = review.trim_end().rsplit(',').next().unwrap();
    let row = |part: &str, mark: &str, comment: &str| {
        format!("{},,{part},,,,,{mark},{comment},{reference}\n", codes[0])
    };
    desk.write(
        "out/marks/review.csv",
        [review.clone(), row("1a", "1", ""), row("1a", "0", "")].concat(),
    );
    desk.refuses("mark out", &["marks the same part"]);
    let rows = [
        row("1a", "1", ""),
        row("1a", "1", ""),
        row("1a", "", ""),
        row("1b", "", "Try this"),
    ];
    desk.write("out/marks/review.csv", review.clone() + &rows.concat());
    assert_eq!(scores(&desk.mark_again())[0], 1.0);
    assert_has(&desk.read("out/marks/review.csv"), &["Try this"]);
}

#[test]
fn form_exports_are_read_without_their_scores_or_response_ids() {
    let (desk, _) = class();
    let google = "Timestamp,Username,1a. How many? [3 1 2],1a. How many? [3 1 2] [Punktzahl],1 (b) Count,1b [Feedback]\n\
                  2026/10/02 1:00:00 PM GMT+1,zoe@example.org,3,0 / 1,6,oops\n2026/10/02 9:00:00 AM GMT+1,zoe@example.org,0,,0,\n";
    let header: &[&str] = &[
        "ID",
        "Start time",
        "Completion time",
        "Email",
        "Name",
        "Name2",
        "Q1a",
        "Points - Q1a",
    ];
    let microsoft = workbook(&[(
        "Form1",
        &[
            &["Quiz"],
            header,
            &[
                "1",
                "10/2/26 9:30:00",
                "10/2/26 9:41:07",
                "anonymous",
                "",
                "Bo van Sample",
                "3",
                "0",
            ],
        ],
    )]);
    desk.mark("google.csv", google);
    assert_eq!(
        scores(&desk.mark("microsoft.xlsx", microsoft)),
        [2.0, 0.0, 0.0, 1.0]
    );
    assert_has(
        &desk.read("out/marks/report.html"),
        &[
            "lastly in google.csv, row 2",
            "microsoft.xlsx has no column for 1b, 2a",
            "Nothing handed in",
        ],
    );
    assert_has(
        &desk.read("out/marks/gradebook.csv"),
        &[
            "code,name,Email,ID,status,score",
            "zoe@example.org,002,marked,2,22,9,1,1,0",
            "3,nothing,,22,",
        ],
    );
}

#[test]
fn the_later_submission_counts_and_late_work_adds_to_the_rest() {
    let (desk, _) = class();
    let first = "id,1a,1b\n2,0,0\n4,3,6\n";
    desk.mark("first.csv", first);
    assert_eq!(
        scores(&desk.mark("late.csv", "id,1a,1b\n2,3,\n4,,\n")),
        [1.0, 0.0, 0.0, 2.0]
    );
    assert_eq!(
        scores(&desk.mark("first.csv", format!("{first}1,3,\n"))),
        [1.0, 1.0, 0.0, 2.0],
        "an old row does not overtake"
    );
    assert_eq!(
        scores(
            &desk
                .run("mark out late.csv first.csv --json --no-pdf")
                .json()
        )[0],
        1.0,
        "in any company"
    );
    assert_eq!(
        scores(&desk.mark("page2.csv", "id,2a\n4,3\n"))[3],
        3.0,
        "parts with no column keep their answers"
    );
    assert_eq!(
        desk.mark("late.csv", "name,1a\nZoey,3\n")["unmatched"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
    assert_eq!(
        desk.mark("late.csv", "name,1a\nZoe Muller,3\n")["unmatched"]
            .as_array()
            .unwrap()
            .len(),
        0
    );
}

#[test]
fn timestamps_decide_in_either_order() {
    let (desk, _) = class();
    let rows = "Timestamp,id,1a\n2026-10-02 09:00,2,0\n2026-10-02 10:00,2,3\n2026-10-02 10:00,4,3\n2026-10-02 09:00,4,0\n";
    assert_eq!(scores(&desk.mark("a.csv", rows)), [1.0, 0.0, 0.0, 1.0]);
}

#[test]
fn a_confirmed_mark_keeps_its_diagnosis_and_an_outdated_comment_is_flagged() {
    let (desk, codes) = class();
    desk.mark("a.csv", "id,1a,1b\n2,7,5\n");
    desk.write(
        "out/marks/review.csv",
        format!(
            "code,part,mark,comment\n{0},1a,0,\n{0},1b,,Nearly\n",
            codes[0]
        ),
    );
    assert_eq!(
        part(&desk.mark_again()["sheets"][0], "1a")["mistakes"][0],
        "in-order-pairs"
    );
    assert_eq!(scores(&desk.mark("b.csv", "id,1b\n2,6\n"))[0], 1.0);
    assert_has(
        &desk.read("out/marks/review.csv"),
        &[",1a,,7,3,1,0,", "changed since you gave the comment"],
    );
}

#[test]
fn the_teacher_has_the_last_word() {
    let (desk, codes) = class();
    desk.mark("a.csv", "name,1a,5a\nZoe Muller,9,Parity\nZed,3,\n");
    desk.review("Parity", &[(7, "0,5"), (8, "-ish; très bien")]);
    desk.mark_again();
    desk.review("Zed", &[(0, &codes[3].to_lowercase())]);
    assert_eq!(scores(&desk.mark_again()), [0.5, 0.0, 0.0, 1.0]);
    desk.write(
        "out/marks/review.csv",
        desk.read("out/marks/review.csv") + ",Zoë Müller,1A,,,,,1,,r0123-copied\n",
    );
    assert_eq!(scores(&desk.mark_again())[0], 1.5);
    std::fs::remove_file(desk.path("out/marks/review.csv")).unwrap();
    assert_eq!(
        scores(&desk.mark("a.csv", desk.read("a.csv"))),
        [1.5, 0.0, 0.0, 1.0]
    );
    assert_has(
        &desk.read(&format!("out/marks/feedback/Zoë-Müller-{}.html", codes[0])),
        &["-ish; très bien", "Partly right"],
    );

    let changed = desk.mark("b.csv", "name,1a,5a\nZoe Muller,8,Parity\n");
    assert_eq!(
        (
            scores(&changed)[0],
            text(part(&changed["sheets"][0], "1a"), "outcome")
        ),
        (1.5, "right")
    );
    assert_has(
        &desk.read("out/marks/review.csv"),
        &["your entry stands: the mark 1"],
    );
    desk.review("Parity", &[(7, ""), (8, "")]);
    assert_has(
        &desk.run("mark out --no-pdf").err,
        &["withdraws the mark 0.5"],
    );
    assert_eq!(scores(&desk.mark_again())[0], 1.0);

    desk.review("Parity", &[(7, "7")]);
    let before = desk.files("out/marks");
    desk.refuses("mark out", &["review.csv, row", "0 to 1"]);
    assert!(desk.files("out/marks") == before);
}

#[test]
fn a_bad_file_changes_nothing_and_text_stays_text() {
    let (desk, _) = class();
    desk.mark(
        "a.csv",
        "name,5a,2i\nZoe Muller,=cmd|<img src=x> #panic(),\"11 up, 14 up\"\n@evil<b>,x,\n",
    );
    let before = desk.files("out/marks");
    for (contents, cause) in [
        ("fruit,price\npear,3", "no column for any part"),
        ("1a,1b\n3,6", "whose answers"),
        ("{\"format\": 2}", "newer"),
    ] {
        desk.write("bad.csv", contents);
        desk.refuses("mark out a.csv bad.csv", &["bad.csv", cause]);
    }
    assert!(desk.files("out/marks") == before);
    assert_has(&desk.read("out/marks/review.csv"), &[",'=cmd", ",'@evil"]);
    let pages: String = before
        .iter()
        .filter(|(name, _)| name.ends_with(".html"))
        .map(|(_, page)| String::from_utf8_lossy(page))
        .collect();
    assert!(!pages.contains("<img") && !pages.contains("evil<b>"));
    assert_has(
        &pages,
        &["Move 2 cannot be made", "tile 14 can only slide right"],
    );
    desk.run("mark out");
}

#[test]
fn one_sheet_at_the_desk_stores_nothing() {
    let (desk, codes) = class();
    let said = desk
        .run(&format!(
            "mark out --code {} 2b=2 2c=5 '2i=11 up'",
            codes[0]
        ))
        .out;
    assert_has(
        &said.split_whitespace().collect::<Vec<_>>().join(" "),
        &[
            "Have you counted the gap’s row",
            "follow-through",
            "follows correctly",
            "not solved",
        ],
    );
    assert!(!desk.path("out/marks").exists());
    desk.refuses(
        &format!("mark out --code {} 9z=1", codes[0]),
        &["no part `9z`"],
    );
}
