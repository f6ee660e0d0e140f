//! A set that is synced between two computers, or copied, and the files that the teacher edits.

use super::{COMMENT, LEDGER, MARK, REVIEW, class};
use crate::support::{Desk, assert_has, names, part, scores};

/// Another computer, with a copy of all that is on this one.
fn copy_of(desk: &Desk) -> Desk {
    let copy = Desk::new();
    for (name, bytes) in desk.files("") {
        copy.write(&name, bytes);
    }
    copy
}

/// As a sync client does it: where they differ, our file gets another name, and theirs has its place.
fn synced(ours: &Desk, theirs: &Desk) -> Desk {
    let both = copy_of(ours);
    let own = ours.files("out");
    for (name, bytes) in theirs.files("out") {
        if let Some(own) = own.get(&name).filter(|own| **own != bytes) {
            let (stem, extension) = name.rsplit_once('.').unwrap();
            both.write(&format!("out/{stem} (conflicted copy).{extension}"), own);
        }
        both.write(&format!("out/{name}"), bytes);
    }
    both
}

#[test]
fn late_joiners_renames_and_untaken_entries_from_both_sides_are_kept() {
    let (home, _) = class();
    home.mark("a.csv", "name,1a\nAda Example,3 or 4\nBo Sample,3 or 5\n");
    let school = copy_of(&home);
    for (desk, joiner) in [(&home, "Di Late"), (&school, "Ed Later")] {
        desk.write("class.txt", desk.read("class.txt") + joiner);
        desk.run("sheet fifteen/counting --roster class.txt --out out");
        desk.mark("joiner.csv", format!("name,1a\n{joiner},3\n"));
    }
    home.run("student out 'Cy Madeup' --name 'Cyrus Madeup'");
    home.enter("3 or 4", &[(MARK, "1"), (COMMENT, "From home")]);
    school.enter("3 or 5", &[(MARK, "0.5")]);
    for both in [synced(&home, &school), synced(&school, &home)] {
        for _ in 0..2 {
            let marked = both.mark_again();
            let mut results: Vec<_> = names(&marked).into_iter().zip(scores(&marked)).collect();
            results.sort_by_key(|&(name, _)| name);
            let expected = [
                ("Ada Example", 1.0),
                ("Bo Sample", 0.5),
                ("Cyrus Madeup", 0.0),
                ("Di Late", 1.0),
                ("Ed Later", 1.0),
            ];
            assert_eq!(results, expected);
        }
        assert_has(&both.read(REVIEW), &["From home"]);
        both.run("student out 'Cyrus Madeup' --name 'Cy Madeup'");
        assert_eq!(
            names(&both.mark_again())[2],
            "Cy Madeup",
            "the copy does not undo a later edit"
        );
    }
}

#[test]
fn where_two_computers_disagree_the_teacher_is_asked() {
    for taken_in in 0..=2 {
        let (home, _) = class();
        home.mark("a.csv", "name,1a\nAda Example,3 or 4\n");
        let school = copy_of(&home);
        home.enter("3 or 4", &[(MARK, "1")]);
        school.enter("3 or 4", &[(MARK, "0")]);
        for desk in [&home, &school].iter().take(taken_in) {
            desk.mark_again();
        }
        for both in [synced(&home, &school), synced(&school, &home)] {
            assert_eq!(
                part(&both.mark_again()["sheets"][0], "1a")["outcome"],
                "review",
                "{taken_in}"
            );
            both.enter("disagree", &[(MARK, "0.5")]);
            assert_eq!(scores(&both.mark_again())[0], 0.5);
        }
    }
}

#[test]
fn a_copy_of_a_set_counts_once_in_the_markbook_with_all_its_marks() {
    let (desk, _) = class();
    for (name, bytes) in desk.files("out") {
        desk.write(&format!("copy/{name}"), bytes);
    }
    desk.mark("a.csv", "name,1a\nAda Example,3\n");
    desk.write("b.csv", "name,1a,1b\nBo Sample,3,6\n");
    desk.run("mark copy b.csv --no-pdf");
    assert_has(
        &desk.run("markbook out copy --out term.csv").err,
        &["copy is a copy of out"],
    );
    assert_has(
        &desk.read("term.csv"),
        &["Ada Example,1,2,1,2,50,", "Bo Sample,2,2,2,2,100,"],
    );
}

#[test]
fn marks_that_are_typed_into_the_gradebook_are_kept_and_spoken_of() {
    let (desk, _) = class();
    desk.mark("a.csv", "name,1a,1b\nAda Example,3,9\n");
    assert_eq!(desk.run("mark out --no-pdf").err, "");
    let edited = desk
        .read("out/marks/gradebook.csv")
        .replace("marked,1", "marked,2");
    desk.write("out/marks/gradebook.csv", &edited);
    for _ in 0..2 {
        assert_has(
            &desk.run("mark out --no-pdf").err,
            &["gradebook was edited", "gradebook-edited.csv"],
        );
    }
    assert_eq!(desk.read("out/marks/gradebook-edited.csv"), edited);
}

#[test]
fn a_run_that_is_killed_once_its_ledger_is_saved_takes_no_entry_in_twice() {
    let (desk, _) = class();
    desk.mark("a.csv", "name,1a\nAda Example,3 or 4\n");
    for (round, mark) in ["1", "0.5", "0", "1"].into_iter().enumerate() {
        desk.enter("3 or 4", &[(MARK, mark)]);
        let before = desk.read(LEDGER);
        desk.kill_when("mark out --no-pdf", || desk.read(LEDGER) != before);
        assert_eq!(scores(&desk.mark_again())[0].to_string(), mark);
        assert_eq!(desk.history().len(), round + 2);
        assert!(
            desk.read(LEDGER).starts_with(&before),
            "the ledger only grows"
        );
    }
}
