//! One student's version of an exercise: first its numbers, then its text and answers.

use super::exercise::{Exercise, Part};
use super::formula::{self, Engine, Formula};
use super::markup;
use crate::base::phrases::Phrases;
use crate::base::random::Random;
use crate::base::words::joined;
use crate::base::{Diagnostic, Result};
use crate::record::{self, Answer, Draw, Kind, Presentation, Rules};
use fifteen::{Board, Goal};
use itertools::chain;
use tera::{Context, Value};

/// Only the gap's row decides how near these come to the answer. Keeping them away from it would
/// put everybody's gap in the same row.
const ROW_MISTAKES: [&str; 4] = [
    "row-from-bottom",
    "row-from-top",
    "row-from-zero",
    "row-left-out",
];

/// How hard a variant makes it to tell what a student did wrong. Lower is better.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ambiguity {
    /// Mistakes that give the right answer, or the same answer as another mistake.
    pub clashes: usize,
    /// Mistakes that give the same answer as a slip by one.
    pub near_misses: usize,
}

pub struct Variant<'a> {
    exercise: &'a Exercise,
    engine: &'a Engine,
    /// The level, the draws, and the answers that have been worked out.
    context: Context,
}

impl<'a> Variant<'a> {
    /// Draws the numbers, and stops at the first that is not wanted. In a fixed set, the reference
    /// values take the place of their draws.
    pub fn draw(
        exercise: &'a Exercise,
        engine: &'a Engine,
        draw: &Draw,
        random: Random,
        is_wanted: impl Fn(&String, &Value) -> bool,
    ) -> Result<Option<Variant<'a>>> {
        let mut variant = Variant {
            exercise,
            engine,
            context: Context::new(),
        };
        variant.set("level", draw.level.to_string().into());
        formula::with_random(random, || {
            for (name, formula) in &exercise.draws {
                let value = match exercise.fixed.get(name) {
                    Some(reference) if draw.fixed => Value::from_serializable(reference.get_ref()),
                    _ => variant.evaluate(formula)?,
                };
                if !is_wanted(name, &value) {
                    return Ok(None);
                }
                variant.set(name, value);
            }
            Ok(Some(variant))
        })
    }

    fn set(&mut self, name: &str, value: Value) {
        self.context.insert_value(name.to_owned(), value);
    }

    fn evaluate(&self, formula: &Formula) -> Result<Value> {
        self.engine.value(formula, &self.context)
    }

    fn optional(&self, formula: &Option<Formula>) -> Result<Option<Value>> {
        formula.as_ref().map(|it| self.evaluate(it)).transpose()
    }

    pub fn value(&self, name: &str) -> serde_json::Value {
        serde_json::to_value(self.context.get(name)).unwrap_or_default()
    }

    pub fn unmet_condition(&self) -> Result<Option<&'a Formula>> {
        for condition in &self.exercise.require {
            if !self.engine.holds(condition, &self.context)? {
                return Ok(Some(condition));
            }
        }
        Ok(None)
    }

    /// Works out the answers, and sees how well the known mistakes can be told apart.
    /// Teachers keep keys to the fixed draws, so those are still chosen by clashes alone.
    pub fn work_out(&mut self, is_fixed: bool) -> Result<Ambiguity> {
        let mut ambiguity = Ambiguity::default();
        for part in &self.exercise.parts {
            let Some(answer) = part.key() else { continue };
            let answer = self.evaluate(answer)?;
            let mut replies = vec![answer.clone()];
            for (id, mistake) in &part.mistakes {
                let reply = self.evaluate(mistake)?;
                // Avoiding a clash on a yes or no would give everybody the same one.
                if replies.contains(&reply) && (is_fixed || part.kind != Kind::YesNo) {
                    ambiguity.clashes += 1;
                }
                let is_about_the_row = ROW_MISTAKES.contains(&id.as_str());
                if !is_fixed && !is_about_the_row && are_one_apart(&reply, &answer) {
                    ambiguity.near_misses += 1;
                }
                replies.push(reply);
            }
            self.set(part.name(), answer);
        }
        Ok(ambiguity)
    }

    /// Adds the worked-out exercise to a sheet.
    pub fn write(&self, sheet: &mut record::Sheet) -> Result<()> {
        let index = sheet.exercises.len();
        for (part, letter) in self.exercise.parts.iter().zip('a'..) {
            sheet.parts.push(record::Part {
                id: format!("{}{letter}", index + 1),
                exercise: index,
                ..self.part(part)?
            });
        }
        let draws = self.exercise.draws.keys().map(String::as_str);
        let answered = self.exercise.parts.iter().filter(|it| it.key().is_some());
        let names = chain!(["level"], draws, answered.map(Part::name));
        sheet.exercises.push(record::Exercise {
            chapter: self.exercise.chapter,
            title: self.exercise.title.clone(),
            stretch: self.exercise.stretch,
            text: markdown(self.engine, Some(&self.exercise.text), &self.context)?,
            values: names.map(|it| (it.to_owned(), self.value(it))).collect(),
        });
        Ok(())
    }

    fn part(&self, part: &Part) -> Result<record::Part> {
        let render = |text| markdown(self.engine, text, &self.context);
        let mut stored = record::Part {
            name: part.name().to_owned(),
            kind: part.kind,
            marks: part.marks.map_or(1, u32::from),
            about: self.optional(&part.about)?.map(spaced),
            solution: render(Some(&part.solution))?,
            rules: self.rules(part)?,
            ..record::Part::default()
        };
        if let Some((formula, answer)) = part.key().zip(self.context.get(part.name())) {
            self.fill_in_answer(part, answer, &mut stored)
                .map_err(|fault| fault.at(formula.place()))?;
            self.check_example(part, answer)?;
        } else {
            let solution = markup::blocks(&stored.solution);
            stored.answer = markup::plain_text(&solution).trim().to_owned();
        }
        stored.presentation = Presentation {
            trays: self.trays(part, stored.about.as_ref())?,
            intro: render(part.intro.as_ref())?,
            figure: render(part.figure.as_ref())?,
            lines: part.lines,
            choices: part.choices.clone(),
        };
        stored.ask = render(Some(&part.ask))?;
        Ok(stored)
    }

    fn rules(&self, part: &Part) -> Result<Rules> {
        let source = |rule: &Formula| rule.source.clone();
        let mistake = |(id, rule): (&String, &Formula)| (id.clone(), source(rule));
        Ok(Rules {
            asks: part.asks.clone(),
            needs: part.needs.clone(),
            reworked: part.reworked,
            follow: part.follow.iter().map(source).collect(),
            accept: part.accept.as_ref().map(source),
            lacks: part.lacks.as_ref().map(source),
            goal: self.optional(&part.goal)?.map(|it| it.to_string()),
            mistakes: part.mistakes.iter().map(mistake).collect(),
        })
    }

    fn trays(&self, part: &Part, about: Option<&String>) -> Result<Vec<String>> {
        let Some(formula) = &part.trays else {
            let start = about.filter(|_| part.kind == Kind::Moves);
            return Ok(Vec::from_iter(start.cloned()));
        };
        let trays = self.evaluate(formula)?;
        let Some(trays) = trays.as_array() else {
            let error = formula.error("this is not a list of trays");
            return Err(error.advice("give one like [a, b]"));
        };
        let text = |tray| Ok(formula::board(tray)?.to_string());
        let texts: Result<_> = trays.iter().map(text).collect();
        texts.map_err(|fault| fault.at(formula.place()))
    }

    fn fill_in_answer(&self, part: &Part, value: &Value, into: &mut record::Part) -> Result<()> {
        if part.kind == Kind::Moves {
            return self.fill_in_route(value, into);
        }
        into.answer = written(value, part.kind, &self.engine.phrases)?;
        if !part.choices.is_empty() && !part.choices.contains(&into.answer) {
            let unlisted = Diagnostic::new(format!("this gives `{}`", into.answer));
            return Err(unlisted.advice("add it to the `choices`"));
        }
        into.key = Answer::of(into).ok_or_else(|| unfit(value, "an answer of its kind"))?;
        Ok(())
    }

    /// The route is replayed, so the key cannot be wrong.
    fn fill_in_route(&self, tiles: &Value, into: &mut record::Part) -> Result<()> {
        const CURE: &str = "let the `solve` filter find the route";
        let start: Board = into.about.as_deref().unwrap_or_default().parse()?;
        let goal = match &into.rules.goal {
            Some(goal) => goal.parse()?,
            None => Goal::Last,
        };
        let goal = goal.board(start.size())?;
        let mut board = start.clone();
        let mut moves = Vec::new();
        for tile in formula::numbers(tiles)? {
            let made = board.slide(tile);
            let made = made.map_err(|fault| Diagnostic::new(fault).advice(CURE))?;
            moves.push(self.engine.phrases.slide(made));
        }
        if board != goal {
            let astray = format!("this route ends at {board}, not at the goal");
            return Err(Diagnostic::new(astray).advice(CURE));
        }
        into.answer = moves.join(", ");
        into.rules.goal = Some(goal.to_string());
        into.key = Answer::Route { start, goal };
        Ok(())
    }

    fn check_example(&self, part: &Part, example: &Value) -> Result<()> {
        let Some(accept) = &part.accept else {
            return Ok(());
        };
        let mut context = self.context.clone();
        context.insert_value("reply", example.clone());
        if self.engine.holds(accept, &context)? {
            return Ok(());
        }
        let rejected = format!("this rejects the part's own example, {example}");
        Err(accept.error(rejected).advice("mend one of them"))
    }
}

/// A list has spaces between its items, as a tray does.
fn spaced(value: Value) -> String {
    match value.as_array() {
        Some(list) => joined(list, " "),
        None => value.to_string(),
    }
}

fn are_one_apart(one: &Value, other: &Value) -> bool {
    let numbers = one.as_i64().zip(other.as_i64());
    numbers.is_some_and(|(one, other)| one.abs_diff(other) == 1)
}

/// A value as a student would type it.
pub fn written(value: &Value, kind: Kind, phrases: &Phrases) -> Result<String> {
    let whole = || match value.as_i64() {
        Some(number) if !value.is_f64() => Ok(number),
        _ => Err(unfit(value, "a whole number (divide with //)")),
    };
    Ok(match kind {
        Kind::Integer => whole()?.to_string(),
        Kind::Change => formula::signed(whole()?),
        Kind::YesNo => {
            let yes = value.as_bool().ok_or_else(|| unfit(value, "true or false"));
            phrases.verdict(yes?).to_owned()
        }
        Kind::Choice | Kind::Explain => {
            let text = value.as_str().ok_or_else(|| unfit(value, "text"))?;
            text.to_owned()
        }
        Kind::Numbers | Kind::Moves => joined(formula::numbers(value)?, ", "),
        Kind::Cycles => formula::cycle_text(value)?,
        Kind::Board => formula::board(value)?.to_string(),
    })
}

fn unfit(value: &Value, wanted: &str) -> Diagnostic {
    Diagnostic::new(format!("this gives {value}, which is not {wanted}"))
        .advice("change it, or the part's `kind`")
}

/// Renders a text, and makes sure now that it can be printed later.
pub fn markdown(engine: &Engine, text: Option<&Formula>, context: &Context) -> Result<String> {
    let Some(text) = text else {
        return Ok(String::new());
    };
    let markdown = engine.text(text, context)?;
    check_markup(&markdown, text)?;
    Ok(markdown)
}

pub fn check_markup(markdown: &str, text: &Formula) -> Result<()> {
    let parsed = markup::parse(markdown).map(drop);
    parsed.map_err(|fault| text.error_at(&fault.excerpt, &fault.message))
}
