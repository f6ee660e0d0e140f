use super::*;

#[test]
fn a_rule_in_the_wrong_place_is_caught() {
    let size = Size::new(3, 2).unwrap();
    let (_, reached) = spread(size, |_| {});
    assert_eq!(audit(size, &[Rule::T], &reached), [0, 720]);
    assert_eq!(audit(size, &[Rule::OddWidth], &reached), [480, 240]);
}

#[test]
fn a_search_that_disagrees_with_the_rules_is_reported() {
    let size = Size::new(2, 4).unwrap();
    let (by_distance, mut reached) = spread(size, |_| {});
    reached[0] ^= 0b101;
    reached[5039] ^= 0b1000_0000;
    let census = Census::against_rules(size, by_distance, &reached);
    assert_eq!(census.mismatches, 3);
    let wrong: Vec<u64> = census.rules.iter().map(|&(_, wrong)| wrong).collect();
    assert_eq!(wrong, [3; 4]);
}
