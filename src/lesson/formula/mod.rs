//! Tera, as lessons and marking rules use it: expressions that yield values, and text that
//! yields Markdown. Every error names a file and a line.
//!
//! `puzzle`, `lists`, `draws` and `pictures` hold what Tera may call. Records store expressions,
//! so none of these may ever change its meaning.

mod arguments;
mod bounded;
mod call;
mod draws;
mod lists;
mod pictures;
mod puzzle;
pub mod trace;

pub use bounded::Bounded;
pub use call::{board, cycle_text, numbers};
pub use draws::with_random;
pub use lists::signed;

use crate::base::phrases::Phrases;
use crate::base::watch::{Limits, Watch};
use crate::base::words::suggestion;
use crate::base::{Diagnostic, Place, Result};
use call::{Builtin, Call};
use itertools::chain;
use std::cell::RefCell;
use std::fmt::Display;
use std::sync::Arc;
use tera::{Context, ErrorKind, Kwargs, State, Tera, Value};

const LONGEST_TEXT: usize = 200_000;

thread_local! {
    /// Tera only renders text, so an expression hands its value over through the `keep` filter.
    static KEPT: RefCell<Option<Value>> = const { RefCell::new(None) };
}

pub fn filters() -> impl Iterator<Item = &'static Builtin> {
    chain!(
        puzzle::FILTERS,
        lists::FILTERS,
        draws::FILTERS,
        pictures::FILTERS,
    )
}

pub fn functions() -> impl Iterator<Item = &'static Builtin> {
    chain!(puzzle::FUNCTIONS, lists::FUNCTIONS, draws::FUNCTIONS)
}

/// A handle on one expression or text.
#[derive(Clone)]
pub struct Formula {
    pub source: String,
    pub file: Arc<str>,
    pub line: usize,
    /// Tera's name for it: the file, a `#`, and a serial number.
    name: Arc<str>,
}

impl Formula {
    pub(super) fn place(&self) -> Place {
        Place::Source(self.file.to_string(), self.line)
    }

    pub fn error(&self, message: impl Display) -> Diagnostic {
        Diagnostic::source(&self.file, self.line, message)
    }

    /// An error on the line where `excerpt` is, or else the longest opening of it that can be found.
    pub fn error_at(&self, excerpt: &str, message: impl Display) -> Diagnostic {
        let offset = self.find_opening_of(excerpt).unwrap_or(0);
        self.error_at_offset(offset, message)
    }

    fn error_at_offset(&self, offset: usize, message: impl Display) -> Diagnostic {
        let lines_down = self.source[..offset].matches('\n').count();
        Diagnostic::source(&self.file, self.line + lines_down, message)
    }

    fn find_opening_of(&self, excerpt: &str) -> Option<usize> {
        excerpt
            .char_indices()
            .rev()
            .map(|(at, last)| &excerpt[..at + last.len_utf8()])
            .find_map(|opening| self.source.find(opening))
    }

    fn explain(&self, error: &tera::Error) -> Diagnostic {
        if let ErrorKind::Io(_) = error.kind() {
            return self
                .error("this text grows without end")
                .advice("check the bounds of its loops");
        }
        let diagnostic = trace::diagnose(error);
        match diagnostic.place {
            Place::Nowhere => diagnostic.at(self.place()),
            _ => diagnostic,
        }
    }
}

/// Gathers formulas, each with its template, so that Tera compiles them in one go.
#[derive(Default)]
pub struct Sources(Vec<(Formula, String)>);

impl Sources {
    pub fn expression(&mut self, file: &str, line: usize, source: &str) -> Formula {
        let template = format!("{{{{ ({source}) | keep }}}}");
        self.add(file, line, source, &template)
    }

    pub fn text(&mut self, file: &str, line: usize, source: &str) -> Formula {
        self.add(file, line, source, source)
    }

    fn add(&mut self, file: &str, line: usize, source: &str, template: &str) -> Formula {
        let formula = Formula {
            source: source.to_owned(),
            file: file.into(),
            line,
            name: format!("{file}#{}", self.0.len()).into(),
        };
        // A comment of blank lines makes Tera's line numbers those of the file.
        let blank_lines = "\n".repeat(line.saturating_sub(1));
        let template = format!("{{# {blank_lines} #}}{template}");
        self.0.push((formula.clone(), template));
        formula
    }

    pub fn compile(self, phrases: Phrases) -> Result<Engine> {
        let mut templates = Vec::new();
        for (formula, template) in self.0 {
            check_braces(&formula, &template)?;
            arguments::check(&formula)?;
            templates.push((formula.name, template));
        }
        let phrases = Arc::new(phrases);
        let mut tera = Tera::new();
        tera.register_filter("keep", keep);
        for filter in filters() {
            register_filter(&mut tera, filter, phrases.clone());
        }
        for function in functions() {
            register_function(&mut tera, function, phrases.clone());
        }
        tera.add_raw_templates(templates)
            .map_err(|error| trace::explain(&error, "the lesson"))?;
        Ok(Engine { tera, phrases })
    }
}

/// An expression gets its braces from [`Sources::expression`], and must not bring its own.
fn check_braces(formula: &Formula, template: &str) -> Result<()> {
    if template.contains("#}{{ ({{") {
        return Err(formula
            .error("this setting is already an expression")
            .advice("remove its {{ and }}"));
    }
    Ok(())
}

fn keep(value: Value, _: Kwargs, _: &State) -> &'static str {
    KEPT.set(Some(value));
    ""
}

fn register_filter(tera: &mut Tera, filter: &'static Builtin, phrases: Arc<Phrases>) {
    let run = move |input: Value, arguments: Kwargs, state: &State| {
        filter.run(&Call {
            input,
            arguments,
            state,
            phrases: &phrases,
        })
    };
    tera.register_filter(filter.name, run);
}

fn register_function(tera: &mut Tera, function: &'static Builtin, phrases: Arc<Phrases>) {
    let run = move |arguments: Kwargs, state: &State| {
        function.run(&Call {
            input: Value::none(),
            arguments,
            state,
            phrases: &phrases,
        })
    };
    tera.register_function(function.name, run);
}

pub struct Engine {
    tera: Tera,
    pub phrases: Arc<Phrases>,
}

impl Engine {
    pub fn text(&self, formula: &Formula, context: &Context) -> Result<String> {
        let _watch = Watch::start(formula.file.clone(), Some(formula.line), Limits::TERA);
        let mut output = Bounded::new(LONGEST_TEXT);
        self.tera
            .render_to(&formula.name, context, &mut output)
            .map_err(|error| formula.explain(&error))?;
        Ok(String::from_utf8_lossy(&output.bytes).trim().to_owned())
    }

    pub fn value(&self, formula: &Formula, context: &Context) -> Result<Value> {
        self.text(formula, context)?;
        match KEPT.take() {
            Some(value) if !value.is_undefined() => Ok(value),
            _ => Err(formula
                .error(format!("`{}` is not defined", formula.source))
                .advice("check its spelling against [draw]")),
        }
    }

    pub fn holds(&self, formula: &Formula, context: &Context) -> Result<bool> {
        let value = self.value(formula, context)?;
        value.as_bool().ok_or_else(|| {
            formula.error(format!("this must be true or false, but it gives {value}"))
        })
    }

    pub fn check_names(&self, formula: &Formula, known: &[&str]) -> Result<()> {
        let used = self
            .tera
            .get_template_variables(&formula.name)
            .unwrap_or_default();
        // The set has no order, so the least name is the one that is the same on every run.
        let Some(unknown) = used.into_iter().filter(|name| !known.contains(name)).min() else {
            return Ok(());
        };
        let cure = if known.is_empty() {
            "define it with {% set %}".to_owned()
        } else {
            suggestion(unknown, known)
        };
        let message = format!("`{unknown}` is not defined here");
        Err(formula.error_at(unknown, message).advice(cure))
    }

    pub fn uses(&self, formula: &Formula, variable: &str) -> bool {
        self.tera
            .get_template_variables(&formula.name)
            .is_ok_and(|variables| variables.contains(variable))
    }
}

#[cfg(test)]
#[path = "../../../tests/engine/units/formula.rs"]
mod tests;
