use crate::oracle::{self, numbers};
use crate::support::{Desk, assert_has, part, text};
use serde_json::Value;
use std::collections::{HashMap, HashSet};

fn about(sheet: &Value, id: &str) -> Vec<u32> {
    numbers(text(part(sheet, id), "about"))
}

fn answer<'a>(sheet: &'a Value, id: &str) -> &'a str {
    text(part(sheet, id), "answer")
}

#[test]
fn the_reference_numbers_have_their_known_answers() {
    let sheet = &Desk::new().deal("fifteen --fixed")[0];
    let ids = "1a 1b 2a 2b 2c 2d 2e 2f 2g 2h 2i 3a 4a 4b 4c 4d 4e 5b 5c 5d".split(' ');
    let answers: Vec<&str> = ids.map(|id| answer(sheet, id)).collect();
    assert_eq!(
        answers.join("|"),
        "3|6|3|3|6|yes|2|3|5|no|11 up, 15 left|+1|105|109|no|106|yes|no|28|yes"
    );
}

#[test]
fn every_key_agrees_with_the_oracle_and_every_class_is_fair() {
    let near = oracle::distances(&oracle::home(16), 4, 10);
    for (level, moves) in [("easy", 3..=4), ("standard", 5..=6), ("hard", 9..=10)] {
        let sheets = Desk::new().deal(&format!("fifteen --copies 30 --level {level}"));
        for sheet in &sheets {
            let count = |id| oracle::inversions(&oracle::tiles(&about(sheet, id)));
            let row = |id| oracle::place(&about(sheet, id), 0) / 4 + 1;
            let expected = (["1a", "1b", "2a", "2e", "4a", "5c"]
                .map(|id| (id, count(id)))
                .into_iter())
            .chain(["2b", "2f"].map(|id| (id, row(id))))
            .chain(["2c", "2g", "4b", "4d"].map(|id| (id, count(id) + row(id))));
            expected
                .for_each(|(id, number)| assert_eq!(answer(sheet, id), number.to_string(), "{id}"));
            for (id, cols) in [("2d", 4), ("2h", 4), ("4c", 4), ("4e", 4), ("5d", 3)] {
                let solvable =
                    oracle::solvable(&about(sheet, id), cols, &oracle::home(cols * cols));
                assert_eq!(
                    answer(sheet, id),
                    if solvable { "yes" } else { "no" },
                    "{id}"
                );
            }
            let mut jumped = about(sheet, "3a");
            jumped.rotate_right(1);
            assert_eq!(
                answer(sheet, "3a"),
                format!(
                    "{:+}",
                    oracle::inversions(&jumped) as i64 - count("3a") as i64
                )
            );

            let route = numbers(answer(sheet, "2i"));
            assert!(moves.contains(&route.len()) && near[&about(sheet, "2i")] == route.len());
            assert_eq!(
                oracle::play(&about(sheet, "2i"), 4, route),
                oracle::home(16)
            );
            assert_ne!(answer(sheet, "2d"), answer(sheet, "2h"));
            let misplaced = |id| {
                about(sheet, id)
                    .iter()
                    .zip(1..)
                    .filter(|&(&tile, home)| tile != 0 && tile != home)
                    .count()
            };
            assert_eq!(misplaced("2a"), misplaced("2e"));
        }
        let distinct = |ids: &[&str]| {
            sheets
                .iter()
                .flat_map(|sheet| ids.iter().map(|id| about(sheet, id)))
                .collect::<HashSet<_>>()
                .len()
        };
        assert_eq!(
            [&["2a", "2e"][..], &["1a"], &["3a"], &["4a"], &["5c"]].map(distinct),
            [60, 30, 30, 30, 30],
            "{level}"
        );
        assert_eq!(
            sheets
                .iter()
                .map(|sheet| answer(sheet, "2d"))
                .collect::<HashSet<_>>()
                .len(),
            2
        );
    }
}

#[test]
fn repeats_are_spread_and_owned_up_to() {
    let desk = Desk::new();
    let run = desk.run(
        "sheet fifteen/three-by-three --level easy --copies 160 --seed 1 --format html --out out",
    );
    assert_has(&run.err, &["exercise 1", "repeat"]);
    let mut uses = HashMap::<Vec<u32>, usize>::new();
    desk.sheets()
        .iter()
        .for_each(|sheet| *uses.entry(about(sheet, "1c")).or_default() += 1);
    assert!(
        uses.values().max().unwrap() - uses.values().min().unwrap() <= 1,
        "{uses:?}"
    );
    assert!(desk.path("out/teacher/key-3.html").exists());
}

#[test]
fn the_printed_seed_gives_the_same_bytes() {
    let desk = Desk::new();
    let said = desk.run("sheet fifteen --copies 2 --out one").out;
    let seed = said.split("(seed ").nth(1).unwrap();
    let (seed, _) = seed.split_once(')').unwrap();
    desk.run(&format!("sheet fifteen --copies 2 --out two --seed {seed}"));
    desk.run(&format!(
        "sheet fifteen --copies 2 --out three --seed {seed}"
    ));
    assert!(desk.files("two") == desk.files("three"));
    // Without a seed, the record says when it was made.
    let made = regex::Regex::new(r#""made":"[^"]+""#).unwrap();
    let record = desk.read("one/teacher/record.json");
    desk.write(
        "one/teacher/record.json",
        &*made.replace(&record, r#""made":null"#),
    );
    assert!(desk.files("one") == desk.files("two"));
}

#[test]
fn a_longer_list_adds_sheets_and_changes_none() {
    let desk = Desk::new();
    desk.write("class.txt", "Ann Example\nBo Sample\n");
    let (before, files) = (
        desk.deal("fifteen --roster class.txt --level hard"),
        desk.files("out/students"),
    );
    let typed = desk
        .read("out/teacher/answers.csv")
        .replace("Ann Example,", "Ann Example,7");
    desk.write("out/teacher/answers.csv", &typed);
    desk.write(
        "class.txt",
        "Cy Newcomer\nbo sample\nAnn Example\nAnn Example\n",
    );
    assert_has(
        &desk.run("sheet fifteen --roster class.txt --out out").out,
        &["Added 2 sheets"],
    );
    let after = desk.sheets();
    assert_eq!((after.len(), &after[..2]), (4, &before[..]));
    assert!(
        numbers(answer(&after[3], "2i")).len() >= 9,
        "the folder's level is kept"
    );
    assert!(
        files
            .iter()
            .all(|(name, bytes)| desk.files("out/students")[name] == *bytes)
    );
    assert_eq!(desk.read("out/teacher/answers.csv"), typed);
    assert_has(&desk.read("out/teacher/answers-2.csv"), &["Cy Newcomer"]);
}

#[test]
fn another_class_set_is_refused() {
    let desk = Desk::new();
    desk.write("class.txt", "Ann Example\nBo Sample\n");
    desk.write("other.txt", "Di Other\nEd Other\n");
    desk.deal("fifteen --roster class.txt");
    let before = desk.files("out");
    for options in [
        "--seed 16",
        "--level easy",
        "--fixed",
        "--paper letter",
        "--roster other.txt",
        "--copies 2",
        "fifteen/counting",
    ] {
        desk.refuses(
            &format!("sheet fifteen {options} --out out"),
            &["another class set"],
        );
    }
    assert!(desk.files("out") == before);
    desk.run("sheet fifteen --roster other.txt --format md --out out --start-over");
    assert!(desk.files("out-old") == before);
    desk.write("busy/print.pdf", "mine");
    desk.refuses("sheet fifteen --format md --out busy", &["print.pdf"]);
}

#[test]
fn students_files_hold_no_answers_and_names_stay_text() {
    let desk = Desk::new();
    desk.write(
        "class.csv",
        "Name\n<script>x</script>\n=1+1\n../../up\n{{ 7 * 7 }} *a*\n",
    );
    desk.run("sheet fifteen --roster class.csv --fixed --format html,md --out out");
    let files = desk.files("out/students");
    assert_eq!(files.len(), 8);
    for page in files.values().map(|bytes| String::from_utf8_lossy(bytes)) {
        for secret in [
            "11 up",
            "15 left",
            "<script>x",
            ">109<",
            " 109",
            ">Worked solutions",
            "# Worked solutions",
            "http://",
            "https://",
        ] {
            assert!(!page.contains(secret), "{secret}");
        }
    }
    assert_has(
        &desk.read("out/teacher/key.html"),
        &[
            "&lt;script&gt;x",
            "{{ 7 * 7 }}",
            "11 up, 15 left",
            "<math>",
            "<svg",
        ],
    );
    assert_has(
        &desk.read("out/teacher/key.md"),
        &["\\<script\\>x", "\\*a\\*"],
    );
    assert_has(&desk.read("out/teacher/key.csv"), &[",'=1+1,"]);
}

#[cfg(feature = "pdf")]
#[test]
fn pdfs_are_accessible_and_duplex_starts_each_student_on_a_new_leaf() {
    let desk = Desk::new();
    desk.write(
        "class.txt",
        "Zoë #pagebreak()\n\u{10fffd} Unprintable\nДарья Примерова\n",
    );
    let run = desk.run(
        "sheet fifteen/counting --roster class.txt --duplex --paper letter --format pdf --out out",
    );
    assert_has(&run.err, &["Unprintable", "--font"]);
    assert_has(&run.out, &["6 sides, 2 each"]);
    let pdf = |bytes: &Vec<u8>| String::from_utf8_lossy(bytes).replace(' ', "");
    let stack = pdf(&desk.files("out")["print.pdf"]);
    assert_has(&stack, &["/MediaBox[00612792]", "/Type/Pages/Count5"]);
    let own_files = desk.files("out/students");
    assert_eq!(own_files.len(), 3);
    for own in own_files.values() {
        assert_has(
            &pdf(own),
            &["/StructTreeRoot", "pdfuaid:part>1<", "/Alt(Tilesinaline"],
        );
    }
}
