#[test]
fn the_guide_shows_everything_that_a_lesson_may_call() {
    let guide = include_str!("../../../docs/authoring.md");
    let filters = super::filters().map(|filter| format!("| {}", filter.name));
    let functions = super::functions().map(|function| format!("{}(", function.name));
    for call in filters.chain(functions) {
        assert!(guide.contains(&call), "{call}");
    }
}
