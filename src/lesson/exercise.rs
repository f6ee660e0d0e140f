//! One exercise file, checked and compiled.

use super::folder::FileText;
use super::syntax::{ExerciseFile, PartFile, Text};
use crate::base::words::suggestion;
use crate::base::{Diagnostic, Result};
use crate::lesson::formula::{Engine, Formula, Sources};
use crate::record::{Kind, Mistake};
use indexmap::IndexMap;
use itertools::chain;
use toml::Spanned;

const RESERVED: [&str; 12] = [
    "level", "reply", "loop", "true", "false", "none", "and", "or", "not", "in", "is", "self",
];
const MOST_LINES: u8 = 15;
/// One for each letter.
const MOST_PARTS: usize = 26;

pub struct Exercise {
    pub name: String,
    pub title: String,
    pub chapter: usize,
    pub stretch: bool,
    pub text: Formula,
    pub draws: IndexMap<String, Formula>,
    pub fixed: IndexMap<String, tera::Value>,
    pub require: Vec<Formula>,
    /// The draws that must not repeat in a class. When empty, all of them together must not.
    pub distinct: Vec<String>,
    pub parts: Vec<Part>,
}

pub struct Part {
    pub name: String,
    pub kind: Kind,
    pub marks: u32,
    pub lines: u8,
    pub is_a_theorem: bool,
    pub choices: Vec<String>,
    pub ask: Formula,
    pub solution: Formula,
    pub intro: Option<Formula>,
    pub figure: Option<Formula>,
    pub about: Option<Formula>,
    /// The answer, or the example that goes with `accept`. An explanation has none.
    pub answer: Option<Formula>,
    pub accept: Option<Formula>,
    pub lacks: Option<Formula>,
    pub goal: Option<Formula>,
    pub trays: Option<Formula>,
    pub follow: Vec<Formula>,
    pub mistakes: IndexMap<String, Formula>,
    pub needs: Vec<String>,
    /// The answer depends on which open answer the student chose.
    pub reworked: bool,
}

impl Exercise {
    pub fn read(
        name: String,
        chapter: usize,
        file: &FileText,
        mistakes: &IndexMap<String, Mistake>,
        sources: &mut Sources,
    ) -> Result<Exercise> {
        let (written, text): (ExerciseFile, _) = file.front_matter(sources)?;
        check_part_count(file, &written)?;
        check_new_names(file, &written)?;
        check_named_draws(file, &written)?;

        let draws = named_expressions(file, &written.draw, sources);
        let require = expressions(file, &written.require, sources);
        let mut fixed = IndexMap::new();
        for (name, value) in written.fixed {
            fixed.insert(name, tera::Value::from_serializable(value.get_ref()));
        }
        let distinct = written.distinct.into_iter().map(Spanned::into_inner);
        let mut parts = Vec::new();
        for part in &written.part {
            check_part(file, part, mistakes)?;
            parts.push(Part::read(file, part.get_ref(), sources));
        }
        Ok(Exercise {
            name,
            title: written.title,
            chapter,
            stretch: written.stretch,
            text,
            draws,
            fixed,
            require,
            distinct: distinct.collect(),
            parts,
        })
    }

    pub fn looks_out_for(&self, mistake: &str) -> bool {
        self.parts
            .iter()
            .any(|it| it.mistakes.contains_key(mistake))
    }

    /// An answer that names earlier parts is its own follow-through rule.
    pub fn link_parts(&mut self, engine: &Engine) -> Result<()> {
        self.check_references(engine)?;
        let mut earlier: Vec<String> = Vec::new();
        // The earlier parts whose answer is the student's own choice, or follows from one.
        let mut chosen: Vec<String> = Vec::new();
        for part in &mut self.parts {
            if let Some(answer) = &part.answer
                && part.accept.is_none()
                && earlier.iter().any(|name| engine.uses(answer, name))
            {
                part.follow.insert(0, answer.clone());
                part.reworked = chosen.iter().any(|name| engine.uses(answer, name));
            }
            for name in &earlier {
                if chain(&part.follow, &part.accept).any(|rule| engine.uses(rule, name)) {
                    part.needs.push(name.clone());
                }
            }
            if part.reworked || part.accept.is_some() {
                chosen.push(part.name.clone());
            }
            earlier.push(part.name.clone());
        }
        Ok(())
    }

    /// Tera takes a misspelt name for "false", which would print a wrong key, so all are checked.
    fn check_references(&self, engine: &Engine) -> Result<()> {
        let mut drawn = vec!["level"];
        for (name, draw) in &self.draws {
            engine.check_names(draw, &drawn)?;
            drawn.push(name);
        }
        for condition in &self.require {
            engine.check_names(condition, &drawn)?;
        }
        let mut known = drawn.clone();
        for part in &self.parts {
            part.check_rules(engine, &known)?;
            if part.answer.is_some() {
                known.push(&part.name);
            }
        }
        // What the student sees may use the draws, but no answer.
        for text in self.seen_by_the_student() {
            engine.check_names(text, &drawn)?;
        }
        for part in &self.parts {
            for text in chain(&part.about, [&part.solution]) {
                engine.check_names(text, &known)?;
            }
        }
        Ok(())
    }

    fn seen_by_the_student(&self) -> Vec<&Formula> {
        let mut seen: Vec<&Formula> = self.parts.iter().map(|part| &part.ask).collect();
        for part in &self.parts {
            seen.extend(chain!(&part.intro, &part.figure, &part.goal, &part.trays));
        }
        seen.push(&self.text);
        seen
    }
}

impl Part {
    fn read(file: &FileText, written: &PartFile, sources: &mut Sources) -> Part {
        let answer = written.answer.as_ref().or(written.example.as_ref());
        let mut expression = |text: &Text| file.expression(sources, text);
        let about = written.about.as_ref().map(&mut expression);
        let answer = answer.map(&mut expression);
        let accept = written.accept.as_ref().map(&mut expression);
        let goal = written.goal.as_ref().map(&mut expression);
        let trays = written.trays.as_ref().map(&mut expression);
        let follow = expressions(file, &written.follow, sources);
        let mistakes = named_expressions(file, &written.mistakes, sources);

        let mut template = |text: &Text| file.template(sources, text);
        Part {
            name: written.name.get_ref().clone(),
            kind: written.kind,
            marks: written.marks.map_or(1, u32::from),
            lines: written.lines,
            is_a_theorem: written.theorem,
            choices: written.choices.clone(),
            ask: template(&written.ask),
            solution: template(&written.solution),
            intro: written.intro.as_ref().map(&mut template),
            figure: written.figure.as_ref().map(&mut template),
            lacks: written.lacks.as_ref().map(&mut template),
            about,
            answer,
            accept,
            goal,
            trays,
            follow,
            mistakes,
            needs: Vec::new(),
            reworked: false,
        }
    }

    fn check_rules(&self, engine: &Engine, known: &[&str]) -> Result<()> {
        for rule in chain!(&self.answer, &self.follow, self.mistakes.values()) {
            engine.check_names(rule, known)?;
        }
        let with_reply = [known, &["reply"]].concat();
        for rule in chain(&self.accept, &self.lacks) {
            engine.check_names(rule, &with_reply)?;
        }
        Ok(())
    }
}

fn expressions(file: &FileText, texts: &[Text], sources: &mut Sources) -> Vec<Formula> {
    texts
        .iter()
        .map(|text| file.expression(sources, text))
        .collect()
}

fn named_expressions(
    file: &FileText,
    texts: &IndexMap<String, Text>,
    sources: &mut Sources,
) -> IndexMap<String, Formula> {
    texts
        .iter()
        .map(|(name, text)| (name.clone(), file.expression(sources, text)))
        .collect()
}

fn check_part_count(file: &FileText, written: &ExerciseFile) -> Result<()> {
    if !(1..=MOST_PARTS).contains(&written.part.len()) {
        let message = format!("an exercise needs 1 to {MOST_PARTS} [[part]] sections");
        return Err(Diagnostic::source(&file.path, 1, message));
    }
    Ok(())
}

/// Each draw and part becomes a variable, so it needs a name of its own that Tera can read.
fn check_new_names(file: &FileText, written: &ExerciseFile) -> Result<()> {
    let part_names = written.part.iter().map(|part| &part.get_ref().name);
    let parts = part_names.map(|name| (name.get_ref(), name));
    let mut taken = Vec::from(RESERVED);
    for (name, place) in chain(&written.draw, parts) {
        if !is_a_name(name) {
            return Err(file
                .error(place, format!("`{name}` cannot be a name"))
                .advice("use letters, digits and _"));
        }
        if taken.contains(&name.as_str()) {
            return Err(file
                .error(place, format!("the name `{name}` is taken"))
                .advice("give each draw and part its own"));
        }
        taken.push(name);
    }
    Ok(())
}

fn is_a_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// `fixed` and `distinct` may only name draws.
fn check_named_draws(file: &FileText, written: &ExerciseFile) -> Result<()> {
    for (name, value) in &written.fixed {
        check_is_drawn(file, written, name, value)?;
    }
    for name in &written.distinct {
        check_is_drawn(file, written, name.get_ref(), name)?;
    }
    Ok(())
}

fn check_is_drawn<T>(
    file: &FileText,
    written: &ExerciseFile,
    name: &str,
    place: &Spanned<T>,
) -> Result<()> {
    if !written.draw.contains_key(name) {
        return Err(file
            .error(place, format!("`{name}` is not under [draw]"))
            .advice(suggestion(name, written.draw.keys())));
    }
    Ok(())
}

fn check_part(
    file: &FileText,
    place: &Spanned<PartFile>,
    described: &IndexMap<String, Mistake>,
) -> Result<()> {
    let part = place.get_ref();
    if let Some(flaw) = flaw_in_answer(part).or_else(|| flaw_in_settings(part)) {
        let message = format!("in the part `{}`, {}", part.name.get_ref(), flaw.message);
        return Err(Diagnostic {
            hint: flaw.hint,
            ..file.error(place, message)
        });
    }
    for (id, formula) in &part.mistakes {
        if !described.contains_key(id) {
            let message = format!("the mistake `{id}` is not described in mistakes.toml");
            let cure = suggestion(id, described.keys());
            return Err(file.error(formula, message).advice(cure));
        }
    }
    Ok(())
}

/// A setting of a part that is missing, or does not go with the others.
fn flaw(problem: &str, cure: impl std::fmt::Display) -> Option<Diagnostic> {
    Some(Diagnostic::new(problem).advice(cure))
}

fn flaw_in_answer(part: &PartFile) -> Option<Diagnostic> {
    let has_answer = part.answer.is_some();
    let has_accept = part.accept.is_some();
    let has_example = part.example.is_some();
    let is_exact = has_answer && !has_accept && !has_example;
    let is_open = !has_answer && has_accept && has_example;
    match part.kind {
        Kind::Explain if has_answer || has_accept || has_example => flaw(
            "only a teacher marks an explanation",
            "put the model answer in `solution`",
        ),
        Kind::Explain => None,
        Kind::Moves if part.about.is_none() => {
            flaw("the tray to be solved is missing", "add `about`")
        }
        Kind::Moves if has_accept => flaw(
            "any route to the goal is right",
            "use `answer` and `goal`, not `accept`",
        ),
        _ if is_exact || is_open => None,
        _ => flaw(
            "the answer is unclear",
            "give either `answer`, or `accept` with an `example`",
        ),
    }
}

fn flaw_in_settings(part: &PartFile) -> Option<Diagnostic> {
    let has_route_settings = part.goal.is_some() || part.trays.is_some();
    if has_route_settings && part.kind != Kind::Moves {
        let problem = "`goal` and `trays` belong to the kind `moves`";
        return flaw(problem, "remove them");
    }
    if part.lacks.is_some() && part.accept.is_none() {
        return flaw("`lacks` goes with `accept`", "remove it");
    }
    let has_choices = part.choices.len() > 1;
    if has_choices != (part.kind == Kind::Choice) {
        let problem = "the kind `choice` goes with two or more `choices`";
        return flaw(problem, "give both or neither");
    }
    let has_rules = !part.mistakes.is_empty() || !part.follow.is_empty();
    if has_rules && matches!(part.kind, Kind::Moves | Kind::Explain) {
        let problem = "this kind cannot have `mistakes` or `follow`";
        return flaw(problem, "remove them");
    }
    if part.lines > MOST_LINES {
        let cure = format!("ask for up to {MOST_LINES}");
        return flaw("there are too many `lines`", cure);
    }
    if part.marks == Some(0) {
        return flaw("`marks` is 0", "make it at least 1");
    }
    None
}
