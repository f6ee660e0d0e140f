//! From a record or marks to pages. There is no mathematics here.
//!
//! `view` arranges the data that a page may show, with its Markdown turned into the page's own
//! format by `html`, `markdown` or `tree`. `pages` then fills a Tera template with it, and `pdf`
//! a Typst one.

pub mod characters;
mod drawing;
#[cfg(feature = "pdf")]
mod fonts;
mod html;
mod markdown;
mod pages;
#[cfg_attr(not(feature = "pdf"), path = "no_pdf.rs")]
mod pdf;
mod tree;
mod view;

pub use html::fragment;
pub use pages::Pages;
pub use pdf::{Layout, Printer};
pub use view::View;
