use super::*;

#[test]
fn the_fingerprint_is_fnv_1a() {
    assert_eq!(fingerprint("foobar"), 0x8594_4171_f739_67e8);
}

#[test]
fn a_seed_keeps_its_shuffle() {
    let mut items = [1, 2, 3, 4, 5, 6, 7, 8];
    Random::keyed("15").shuffle(&mut items);
    assert_eq!(items, [5, 1, 7, 2, 3, 6, 4, 8]);
}
