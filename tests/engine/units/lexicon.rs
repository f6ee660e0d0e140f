use super::*;

#[test]
fn every_list_in_the_phrases_is_one_that_the_grammars_know() {
    for name in BUILT_IN.keys().filter_map(|key| key.strip_prefix(READING)) {
        assert!(list_named(name).is_some(), "{name}");
    }
}
