//! Answers as people type them.

pub mod route;

/// A regular expression that is compiled once.
macro_rules! pattern {
    ($source:expr) => {{
        static COMPILED: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($source).expect("a valid pattern"));
        &*COMPILED
    }};
}
pub(crate) use pattern;

/// Lower case, plain punctuation, and no apostrophe in front.
pub fn clean(typed: &str) -> String {
    let plain = |mark: char| match mark {
        '−' | '–' | '—' | '‐' | '‑' => '-',
        '’' | '‘' | '`' => '\'',
        '“' | '”' => '"',
        '！'..='～' => char::from_u32(mark as u32 - 0xfee0).unwrap_or(mark),
        _ if mark.is_whitespace() || mark == '\u{200b}' => ' ',
        _ => mark,
    };
    typed.chars().map(plain).collect::<String>().to_lowercase().trim_matches([' ', '\'', '"']).to_owned()
}
