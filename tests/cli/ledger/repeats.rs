//! When a file comes again, which of its rows are old ones changed, and which are new.

use super::class;
use crate::support::{Desk, assert_has, scores, unmatched};

/// The scores and the number of strays, after one file has held the one and then the other.
fn after(header: &str, first: &str, second: &str) -> (Vec<f64>, usize) {
    let (desk, _) = class();
    desk.mark("a.csv", format!("{header}\n{first}\n"));
    let marked = desk.mark("a.csv", format!("{header}\n{second}\n"));
    (scores(&marked), unmatched(&marked))
}

#[test]
fn a_mended_name_takes_its_row_along_but_another_name_erases_nothing() {
    let cases = [
        ("Sam,3", "Ada Example,3", 1.0, 0),
        ("Sam,9", "Ada Example,3", 1.0, 1),
        ("Samuel Other,3", "Samuel Otter,3", 0.0, 2),
        ("Samuel Other,3", "Tom,3", 0.0, 2),
        ("Samuel Other,3", "Tom,9", 0.0, 2),
        ("Ada Example,3", "Ida Exampel,3", 1.0, 1),
    ];
    for (first, second, score, strays) in cases {
        let expected = (vec![score, 0.0, 0.0], strays);
        assert_eq!(after("name,1a", first, second), expected, "{second}");
    }
}

#[test]
fn the_same_answers_at_another_time_are_another_submission() {
    let (desk, _) = class();
    let form = |time| format!("Timestamp,name,1a\n2026-10-01 {time},Ada Example,3\n,Bo Sample,9\n");
    desk.mark("form.csv", form("11:00"));
    desk.mark(
        "other.csv",
        "Timestamp,name,1a\n2026-10-01 10:00,Ada Example,9\n",
    );
    assert_eq!(scores(&desk.mark("form.csv", form("09:00")))[0], 1.0);
}

#[test]
fn a_blank_row_is_no_work_until_it_is_filled_in() {
    let (desk, _) = class();
    let marked = desk.mark(
        "a.csv",
        "name,1a\nAda Example,\nSam,\nBo Sample,9\nCy Madeup,3\n",
    );
    assert_eq!(marked["sheets"][0]["handed_in"], false);
    assert_eq!(unmatched(&marked), 0);

    let marked = desk.mark(
        "a.csv",
        "name,1a\nAda Example,3\nSam,\nBo Sample,3\nCy Madeup,3\n",
    );
    assert_eq!(scores(&marked), [1.0, 1.0, 1.0]);
    desk.mark("b.csv", "name,1a\nCy Madeup,3\nBo Sample,4\n");
    let tallies = ["(1 new, 1 corrected, 1 as before)", "(1 new, 1 as before)"];
    assert_has(&desk.run("mark out --history").out, &tallies);
}

#[test]
fn a_row_keeps_the_owner_that_it_found_when_it_came_again() {
    let desk = Desk::new();
    desk.deal_with_emails("first", "bo");
    let marked = desk.mark("a.csv", "Email,1a\nsecond@example.org,3\n");
    assert_eq!(unmatched(&marked), 1);
    desk.deal_with_emails("second", "bo");
    assert_eq!(scores(&desk.mark_with("a.csv")), [1.0, 0.0]);
    desk.deal_with_emails("third", "bo");
    assert_eq!(scores(&desk.mark_again()), [1.0, 0.0]);
}

#[test]
fn a_row_that_comes_again_never_moves_quietly_to_another_student() {
    let desk = Desk::new();
    desk.deal_with_emails("first", "second");
    desk.mark("a.csv", "Email,1a\nfirst@example.org,3\n");
    desk.deal_with_emails("third", "first");
    let marked = desk.mark_with("a.csv");
    assert_eq!((scores(&marked), unmatched(&marked)), (vec![0.0, 0.0], 1));
}
