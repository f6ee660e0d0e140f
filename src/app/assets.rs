//! The styles, scripts and fonts that are built in.

use super::response::Response;
use crate::base::embedded::{APP, TEMPLATES};
use crate::render::FONT_FILES;

/// In the order of `FONT_FILES`.
const FONT_NAMES: [&str; 3] = ["regular.otf", "bold.otf", "italic.otf"];
/// Their addresses hold the key, so no later version can be mistaken for them.
const KEEP: &str = "private, max-age=86400, immutable";

pub fn asset(name: &str) -> Option<Response> {
    let (_, extension) = name.rsplit_once('.')?;
    let (kind, bytes) = match extension {
        "css" => ("text/css; charset=utf-8", text(name)?),
        "js" => ("text/javascript; charset=utf-8", text(name)?),
        "otf" => ("font/otf", font(name)?),
        _ => return None,
    };
    Some(Response::new(kind, bytes).header("cache-control", KEEP))
}

fn text(name: &str) -> Option<&'static [u8]> {
    let text = APP.get(name).or(TEMPLATES.get(name))?;
    Some(text.as_bytes())
}

fn font(name: &str) -> Option<&'static [u8]> {
    let index = FONT_NAMES.iter().position(|&known| known == name)?;
    FONT_FILES.get(index).copied()
}
