//! What is not a fault in a lesson, but is worth its author's while.

use crate::base::pattern::pattern;
use crate::base::phrases::{BUILT_IN, READING};
use crate::base::words::{joined, some_of};
use crate::lesson::Course;
use crate::record::{Kind, Part, Record};
use itertools::Itertools;

/// An answer that more than this share of the sheets have can be passed round the class.
const GUESSABLE: f64 = 0.7;
/// Fewer sheets say too little.
const FEWEST_SHEETS: usize = 30;
/// Phrases that many languages share with English.
const MAY_STAY: [&str; 4] = ["thousands", "page", "part-marks", "slips-between"];

/// `records` has a class at each level.
pub fn guessable(course: &Course, records: &[Record]) -> Vec<String> {
    let exercises = course.exercises().iter();
    let parts = exercises.flat_map(|it| it.parts.iter().map(move |part| (it, part)));
    let mut advice = Vec::new();
    for (index, (exercise, part)) in parts.enumerate() {
        if part.theorem || part.accept.is_some() || part.kind == Kind::Explain {
            continue;
        }
        let mut shares = Vec::new();
        for record in records.iter().filter(|it| it.sheets.len() >= FEWEST_SHEETS) {
            let answers = record.sheets.iter().map(|it| &it.parts[index].answer);
            for (answer, count) in answers.counts() {
                let share = count as f64 / record.sheets.len() as f64;
                if share > GUESSABLE {
                    let level = record.draw.level;
                    let percent = 100.0 * share;
                    shares.push(format!("`{answer}` on {percent:.0}% of {level} sheets"));
                }
            }
        }
        if !shares.is_empty() {
            advice.push(format!(
                "{}, part `{}`: the answer is {}; vary the draws, or give it `theorem = true`",
                exercise.text.file,
                part.name(),
                shares.join(", ")
            ));
        }
    }
    advice
}

/// Nothing, unless the lesson is a translation.
pub fn left_in_english(course: &Course, records: &[Record]) -> Vec<String> {
    let Some(record) = records.first() else {
        return Vec::new();
    };
    let is_own = |key: &str| ![None, BUILT_IN.get(key)].contains(&record.phrases.get(key));
    if record.phrases().get("language").starts_with("en") && !is_own("yes") && !is_own("even") {
        return Vec::new();
    }
    let mut places = Vec::new();
    let (reading, mut phrases): (Vec<_>, Vec<_>) =
        BUILT_IN.keys().partition(|it| it.starts_with(READING));
    phrases.retain(|key| !MAY_STAY.contains(&key.as_str()) && !is_own(key));
    if !phrases.is_empty() {
        places.push(format!("phrases.toml: {}", joined(phrases, ", ")));
    }
    if !reading.iter().any(|key| is_own(key)) {
        places.push("phrases.toml: the read- lists, with which replies are understood".to_owned());
    }
    let mut mistakes = record.mistakes.iter().collect_vec();
    mistakes.retain(|(_, it)| english_in(&it.slip).or(english_in(&it.advice)).is_some());
    if !mistakes.is_empty() {
        let ids = mistakes.iter().map(|(id, _)| id).collect_vec();
        places.push(format!("mistakes.toml: {}", some_of(&ids)));
    }
    let mut look_at = |place: String, texts: &[&String]| {
        if let Some(words) = texts.iter().find_map(|text| english_in(text))
            && !places.iter().any(|it| it.starts_with(&place))
        {
            places.push(format!("{place}: \"{words}\""));
        }
    };
    for chapter in &record.chapters {
        let texts = [&chapter.title, &chapter.text, &chapter.recap, &chapter.idea];
        look_at("lesson.md".to_owned(), &texts);
        look_at(
            "slides.md".to_owned(),
            &chapter.slides.iter().flatten().collect_vec(),
        );
    }
    for sheet in records.iter().flat_map(|record| &record.sheets) {
        for (index, dealt) in sheet.exercises.iter().enumerate() {
            let file = &course.exercises()[index].text.file;
            let texts = [&dealt.title, &dealt.text];
            look_at(format!("{file}, its title or text"), &texts);
            for part in sheet.parts_of(index) {
                look_at(format!("{file}, part `{}`", part.name), &texts_of(part));
            }
        }
    }
    let advice = |place| format!("still in English, in {place}");
    places.iter().map(advice).collect()
}

fn texts_of(part: &Part) -> Vec<&String> {
    let mut texts = vec![&part.ask, &part.solution];
    texts.extend([&part.presentation.intro, &part.presentation.figure]);
    texts.extend(part.presentation.choices.iter().chain(&part.rules.lacks));
    texts
}

/// The first stretch that holds a word which only English has.
fn english_in(text: &str) -> Option<String> {
    let code = pattern!(r"(?s)\{[{%].*?[}%]\}|\(<figure:.*?>\)");
    let english = pattern!(concat!(
        r"(?i)\b(the|and|with|which|what|how|your|you|that|this|have|does|many|cannot|comes|before",
        r"|after|tray|tiles?|gap|solved|makes|count|each|write|smaller)\b[^\n]{0,30}"
    ));
    let prose = code.replace_all(text, "");
    Some(english.find(&prose)?.as_str().trim().to_owned())
}
