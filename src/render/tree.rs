//! The markup tree as JSON, which `style.typ` sets. Text reaches Typst as data, never as markup.

use super::drawing::{self, Drawing};
use crate::base::phrases::Phrases;
use crate::lesson::markup::{Element, Math, Node};
use serde::Serialize;

/// Text is a bare string. Everything else is an object that names its `type`.
#[derive(Clone, Serialize)]
#[serde(rename_all = "kebab-case", tag = "type")]
pub enum Piece {
    Code {
        value: String,
    },
    CodeBlock {
        value: String,
    },
    Break,
    Math {
        value: Math,
        display: bool,
        alt: String,
    },
    Figure {
        value: Drawing,
        /// The caption.
        children: Vec<Piece>,
    },
    #[serde(untagged)]
    Text(String),
    #[serde(untagged)]
    Element {
        /// Gives the `type`, and a `value` if it has one.
        #[serde(flatten)]
        element: Element,
        children: Vec<Piece>,
    },
}

pub fn write(nodes: &[Node], phrases: &Phrases) -> Vec<Piece> {
    nodes.iter().map(|node| piece(node, phrases)).collect()
}

fn piece(node: &Node, phrases: &Phrases) -> Piece {
    match node {
        Node::Text(text) => Piece::Text(text.clone()),
        Node::Code(code) => Piece::Code {
            value: code.clone(),
        },
        Node::CodeBlock(code) => Piece::CodeBlock {
            value: code.trim_end().to_owned(),
        },
        Node::Break => Piece::Break,
        Node::Math { tree, display, .. } => Piece::Math {
            value: tree.clone(),
            display: *display,
            alt: format!("{tree} "),
        },
        Node::Figure { figure, caption } => Piece::Figure {
            value: drawing::draw(figure, phrases),
            children: write(caption, phrases),
        },
        Node::Element(element, children) => Piece::Element {
            element: element.clone(),
            children: write(children, phrases),
        },
    }
}

#[cfg(test)]
#[path = "../../tests/engine/units/tree.rs"]
mod tests;
