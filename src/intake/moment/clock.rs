//! The time of day in a timestamp, and the words around it.

use super::{HOUR, MINUTE, zone};
use crate::base::pattern::pattern;
use std::borrow::Cow;

/// Without their dots and spaces. Some stand before the figures, and some after.
const MORNING: &str = "am|午前|오전|上午|凌晨|早上|πμ|ص|öö|sa|fm|ap|dop|vorm|pg";
const AFTERNOON: &str = "pm|午後|오후|下午|晚上|μμ|م|ös|ch|em|ip|odp|nachm|ptg";

#[derive(Default)]
pub struct Clock {
    /// Since midnight, where it was written.
    pub seconds: i64,
    /// Seconds ahead of UTC, if it names a zone.
    pub offset: Option<i64>,
}

/// The clock, if there is one, and the rest of the text.
pub fn split(text: &str) -> (Option<Clock>, String) {
    let text = with_colons(text);
    let figures = pattern!(r"([0-9]{1,2}):([0-9]{2})(?::([0-9]{2})(?:[.,][0-9]+)?)?");
    let Some(found) = figures.captures(&text) else {
        return (None, text.into_owned());
    };
    let figure = |group| found.get(group).map_or(0, |it| number(it.as_str()));
    let hour = figure(1);
    let minute = figure(2);
    let second = figure(3);
    // 24:00 is midnight, and the sixtieth second is a leap second.
    if hour > 24 || minute > 59 || second > 60 {
        return (None, String::new());
    }
    let place = found.get_match().range();
    let before = text[..place.start].trim_end();
    let mut after = text[place.end..].trim_start();

    let mut clock = Clock::default();
    let mut added = 0;
    let word_after = pattern!(r"^\pL\.\s?\pL\b\.?|^\pL+\.?").find(after);
    let word_after = word_after.map_or("", |word| word.as_str());
    let word_before = before.rsplit(|mark: char| !mark.is_alphabetic()).next();
    // A weekday such as the German `Sa` may stand before the figures too.
    let word_before = word_before.filter(|word| !word.is_ascii());
    if let Some(hours) = hours_added(word_after, hour) {
        added = hours;
        after = after[word_after.len()..].trim_start();
    } else if let Some(hours) = word_before.and_then(|word| hours_added(word, hour)) {
        added = hours;
    }
    clock.seconds = (hour + added) * HOUR + minute * MINUTE + second;
    let after = clock.read_zone(after);
    (Some(clock), format!("{before} {after}"))
}

/// Some write `16.59.22` or `16h59` after the date.
fn with_colons(text: &str) -> Cow<'_, str> {
    if text.contains(':') {
        return Cow::Borrowed(text);
    }
    let other = pattern!(concat!(
        r"([0-9]{4}(?:[/.-][0-9]+){0,2}[^0-9]*\s[0-9]{1,2})",
        r"(?:\.| ?h ?)([0-9]{2})(?:\.([0-9]{2}))?\b"
    ));
    other.replace(text, |found: &regex::Captures| {
        let second = found.get(3).map_or("00", |it| it.as_str());
        format!("{}:{}:{second}", &found[1], &found[2])
    })
}

fn number(digits: &str) -> i64 {
    digits.parse().unwrap_or(0)
}

/// `None` unless the word names a half of the day.
fn hours_added(word: &str, hour: i64) -> Option<i64> {
    let mut word = word.to_lowercase();
    word.retain(char::is_alphabetic);
    let is_in = |words: &str| words.split('|').any(|known| known == word);
    if is_in(MORNING) {
        Some(if hour == 12 { -12 } else { 0 })
    } else if is_in(AFTERNOON) {
        Some(if hour < 12 { 12 } else { 0 })
    } else {
        None
    }
}

impl Clock {
    /// Takes the zone from the start of the text, and returns what is left.
    fn read_zone<'t>(&mut self, text: &'t str) -> &'t str {
        let offset = pattern!(concat!(
            r"^\(?(?i:gmt|utc)?\s*([+−–-])([0-9]{1,2})(?::?([0-9]{2}))?\b",
            r"|^\(?(?i:gmt|utc|z)\b"
        ));
        if let Some(found) = offset.captures(text) {
            let group = |index| found.get(index).map_or("", |it| it.as_str());
            let size = number(group(2)) * HOUR + number(group(3)) * MINUTE;
            self.offset = Some(if group(1) == "+" { size } else { -size });
            return &text[found[0].len()..];
        }
        let word = text.trim_start_matches('(');
        let word = word.split(|mark: char| !mark.is_alphabetic()).next();
        self.offset = word.and_then(zone::offset_of);
        text
    }
}
