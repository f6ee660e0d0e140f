//! An outline, as a page with pictures.

use super::invariant::MOST_LISTED;
use super::outline::{Block, Line, Section, Side};
use crate::base::Result;
use crate::base::embedded::Files;
use crate::lesson::markup::{Figure, Tray};
use crate::render::{self, Pages};
use fifteen::Order;
use itertools::Itertools;
use serde_json::{Value, json};

pub fn lay_out(lead: &str, sections: &[Section]) -> Result<Vec<u8>> {
    let section = |it: &Section| {
        let blocks = it.blocks.iter().map(block).collect_vec();
        json!({"heading": it.heading, "blocks": blocks})
    };
    let page = json!({"lead": lead, "sections": sections.iter().map(section).collect_vec()});
    Pages::new(&Files::new())?.fill("compare.html", &page)
}

fn block(block: &Block) -> Value {
    match block {
        Block::Text(text) => json!({"kind": "text", "it": text}),
        Block::Sides(sides) => json!({"kind": "sides", "it": sides.each_ref().map(side)}),
        Block::Table(rows) => json!({"kind": "table", "it": rows}),
        Block::Map(rows) => json!({"kind": "map", "it": rows}),
    }
}

fn side(side: &Side) -> Value {
    let path = match side.order {
        Order::Rows => "row-path",
        Order::Snake => "snake-path",
    };
    let picture = side.tray.clone().map(|board| {
        let tray = Tray {
            mark: side.jump.jumped.clone(),
            ..Tray::new(board, path, None)
        };
        render::fragment(&Figure::Tray(tray).to_markdown(""))
    });
    json!({
        "title": side.title(),
        "tray": picture.unwrap_or_default(),
        "mover": side.jump.mover,
        "jumped": side.jump.jumped,
        "lines": side.lines.iter().map(line).collect_vec(),
    })
}

fn line(line: &Line) -> Value {
    match line {
        Line::Fact(label, text) => json!({"label": label, "text": text, "tiles": []}),
        Line::List(label, tiles) => json!({
            "label": label,
            "text": if tiles.len() > MOST_LISTED { "…" } else { "" },
            "tiles": tiles.iter().take(MOST_LISTED).collect_vec(),
        }),
    }
}
