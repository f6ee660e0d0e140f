use super::*;
use crate::base::phrases::Wording;
use crate::lesson::markup;
use serde_json::json;

#[test]
fn pieces_have_the_shape_that_the_typst_style_reads() {
    let nodes = markup::parse("# A `b`\n\n$1$\\\nc\n\n```\nd\n```").unwrap();
    let pieces = write(&nodes, &Phrases::with(&Wording::new()));
    let one = json!({"type": "row", "value": [{"type": "number", "value": "1"}]});
    let expected = json!([
        {"type": "heading", "value": 1, "children": ["A ", {"type": "code", "value": "b"}]},
        {"type": "paragraph", "children": [
            {"type": "math", "value": one, "display": false, "alt": "1 "},
            {"type": "break"},
            "c",
        ]},
        {"type": "code-block", "value": "d"},
    ]);
    assert_eq!(json!(pieces), expected);
}
