//! The date in a timestamp, in figures or with its month named.

use crate::base::pattern::pattern;
use jiff::civil::Date;
use jiff::tz::Offset;
use pure_rust_locales::{Locale, locale_match};
use std::collections::HashMap;
use std::sync::LazyLock;

const LANGUAGES: [Locale; 23] = [
    Locale::ca_ES,
    Locale::cs_CZ,
    Locale::da_DK,
    Locale::de_AT,
    Locale::de_DE,
    Locale::el_GR,
    Locale::en_US,
    Locale::es_ES,
    Locale::fi_FI,
    Locale::fr_FR,
    Locale::hr_HR,
    Locale::hu_HU,
    Locale::id_ID,
    Locale::it_IT,
    Locale::nb_NO,
    Locale::nl_NL,
    Locale::pl_PL,
    Locale::pt_BR,
    Locale::ro_RO,
    Locale::ru_RU,
    Locale::sv_SE,
    Locale::tr_TR,
    Locale::uk_UA,
];

const SHORTEST_MONTH_NAME: usize = 3;

/// Each name and its short forms. One that two months share, such as `listopad`, has `None`.
static MONTHS: LazyLock<HashMap<String, Option<i16>>> = LazyLock::new(|| {
    let mut months = HashMap::new();
    for language in LANGUAGES {
        let full = locale_match!(language => LC_TIME::MON);
        let short = locale_match!(language => LC_TIME::ABMON);
        for (month, name) in (1..).zip(full).chain((1..).zip(short)) {
            let name = plain(name);
            for length in SHORTEST_MONTH_NAME..=name.len() {
                let known = months.entry(name[..length].to_owned());
                let known = known.or_insert(Some(month));
                if *known != Some(month) {
                    *known = None;
                }
            }
        }
    }
    // Finnish begins its November as others do March.
    months.insert("mar".to_owned(), Some(3));
    months
});

/// The last word, in lower-case ASCII: Catalan lists its months as `de gener`.
fn plain(name: &str) -> String {
    let mut words = name.rsplit([' ', '’', '.']);
    let word = words.find(|word| !word.is_empty()).unwrap_or_default();
    deunicode::deunicode(word).to_lowercase()
}

/// Seconds since 1970 at the start of the day, with the day read first and with the month first.
pub fn midnights(text: &str) -> [Option<i64>; 2] {
    let figures = text.split(|mark: char| !mark.is_ascii_digit());
    let figures = figures.filter(|digits| !digits.is_empty());
    let numbers: Result<Vec<i16>, _> = figures.map(str::parse).collect();
    let named = |year, day| midnight(year, named_month(text)?, day);
    match numbers.unwrap_or_default()[..] {
        [year @ 1000..=9999, day] | [day, year] => [named(year, day); 2],
        [year @ 1000..=9999, month, day] => [midnight(year, month, day); 2],
        // Nobody who writes dots puts the month first.
        [day, month, year] if pattern!(r"[0-9]\. ?[0-9]").is_match(text) => {
            [midnight(year, month, day); 2]
        }
        [one, other, year] => [midnight(year, other, one), midnight(year, one, other)],
        _ => [None; 2],
    }
}

/// The last before the last number, since a weekday such as `mar.` may come first.
fn named_month(text: &str) -> Option<i16> {
    let date = text.trim_end_matches(|mark: char| !mark.is_ascii_digit());
    let mut words = date.rsplit(|mark: char| !mark.is_alphabetic());
    let month = words.find_map(|word| MONTHS.get(&plain(word)))?;
    *month
}

fn midnight(year: i16, month: i16, day: i16) -> Option<i64> {
    let year = if year < 100 { year + 2000 } else { year };
    let date = Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()?;
    Some(Offset::UTC.to_timestamp(date.into()).ok()?.as_second())
}
