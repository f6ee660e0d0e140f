//! The ledger as text: a header, and then a line for each event, which ends in its own checksum.

use super::{Event, EventId};
use crate::base::{Diagnostic, Fingerprint, Result};
use crate::intake::Tab;
use crate::record::stored;
use serde::de::IgnoredAny;
use std::collections::HashMap;

pub const FORMAT: u32 = 3;
const BEFORE_CHECKSUM: &str = r#","sum":""#;

pub fn header() -> String {
    format!("{{\"format\":{FORMAT}}}\n")
}

pub fn line(event: &Event) -> String {
    let mut line = stored::json(event);
    line.pop();
    let checksum = Fingerprint::of(&line);
    line += &format!("{BEFORE_CHECKSUM}{checksum}\"}}\n");
    line
}

/// Each event with its line. Damage gets no hint, since the cure depends on the other copies.
pub fn parse<'t>(bytes: &'t [u8], file: &str) -> Result<Vec<(Event, &'t str)>> {
    let damaged = |line: usize| Diagnostic::line(file, line, "this is damaged");
    let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let header = lines.next().unwrap_or_default();
    stored::parse::<IgnoredAny>(header, file, FORMAT, |_| damaged(1))?;
    let mut orders = HashMap::<EventId, i64>::new();
    let mut events = Vec::new();
    for (line, number) in lines.zip(2..) {
        let line = str::from_utf8(line)
            .map_err(|_| damaged(number))?
            .trim_end();
        let event = checked(line).ok_or_else(|| damaged(number))?;
        let is_earlier = |id| orders.get(id).is_some_and(|&order| order < event.order);
        if !event.after.iter().all(is_earlier) {
            return Err(Diagnostic::line(
                file,
                number,
                "a line before this is missing",
            ));
        }
        orders.insert(event.id, event.order);
        events.push((event, line));
    }
    Ok(events)
}

fn checked(line: &str) -> Option<Event> {
    let (text, checksum) = line.strip_suffix("\"}")?.rsplit_once(BEFORE_CHECKSUM)?;
    if checksum.parse() != Ok(Fingerprint::of(text)) {
        return None;
    }
    let event: Event = serde_json::from_str(line).ok()?;
    let mut tabs = event.files().iter().flat_map(|file| &file.tabs);
    tabs.all(Tab::is_sound).then_some(event)
}
