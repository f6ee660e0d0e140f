//! The options for how pages look, which `sheet` and `print` share.

use crate::intake::names::tidy;
use crate::record::{Format, LONGEST_HEADING, Layout, Paper, StyleChanges};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::fmt::Display;
use std::path::PathBuf;
use strum::IntoEnumIterator;

#[derive(clap::Args)]
#[command(next_help_heading = "The pages")]
pub struct LookArgs {
    /// Separated by commas
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = one_of::<Format>())]
    pub format: Vec<Format>,
    /// A new set is on a4, unless you say otherwise
    #[arg(long, ignore_case = true, value_parser = one_of::<Paper>())]
    paper: Option<Paper>,
    /// `full` has the teaching, `compact` a reminder, and `handout` the idea [default: full]
    #[arg(long, ignore_case = true, value_parser = one_of::<Layout>())]
    layout: Option<Layout>,
    /// In place of the lesson's title
    #[arg(long, value_parser = short_line)]
    title: Option<String>,
    /// The class's name, printed above the title
    #[arg(long, value_parser = short_line)]
    class: Option<String>,
    /// When the work is due. After a date such as 2026-10-02, work is late; other text is only printed
    #[arg(long, value_parser = short_line)]
    due: Option<String>,
    /// 16-point text, with pictures to match
    #[arg(long, switch())]
    large_print: Option<bool>,
    /// Start each student on a new leaf, for two-sided printing
    #[arg(long, switch())]
    duplex: Option<bool>,
    /// Corner codes, digit cells and tick boxes, so that `mark` can read a scan
    #[arg(long, switch())]
    scan: Option<bool>,
    /// Print a short reminder in place of the teaching text
    #[arg(long, switch())]
    no_teaching: Option<bool>,
    /// For self-study: web pages that check answers and reveal solutions
    #[arg(long, switch())]
    practice: Option<bool>,
    /// For self-study: worked solutions at the end of each student's copy
    #[arg(long, switch())]
    answers_at_back: Option<bool>,
    /// A font for names that the built-in and system fonts cannot print
    #[arg(long, value_name = "FILE")]
    pub font: Vec<PathBuf>,
}

impl LookArgs {
    pub fn look(&self) -> StyleChanges {
        StyleChanges {
            title: self.title.clone(),
            class: self.class.clone(),
            due: self.due.clone(),
            paper: self.paper,
            layout: self.layout,
            large_print: self.large_print,
            duplex: self.duplex,
            no_teaching: self.no_teaching,
            practice: self.practice,
            answers_at_back: self.answers_at_back,
            scan: self.scan,
        }
    }
}

/// `--duplex` turns a setting on, and `--duplex=no` turns it off.
trait Switch {
    fn switch(self) -> Self;
}

impl Switch for clap::Arg {
    fn switch(self) -> Self {
        self.num_args(0..=1)
            .require_equals(true)
            .default_missing_value("yes")
            .value_name("no")
            .value_parser(clap::builder::BoolishValueParser::new())
            .hide_possible_values(true)
    }
}

/// Parses the name of one of a type's values.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: IntoEnumIterator + Display + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::iter().map(|it| it.to_string())).try_map(|typed| {
        let found = T::iter().find(|it| typed.eq_ignore_ascii_case(&it.to_string()));
        found.ok_or("not one of the possible values")
    })
}

fn short_line(text: &str) -> Result<String, String> {
    if text.chars().count() > LONGEST_HEADING {
        return Err(format!("keep it to {LONGEST_HEADING} characters"));
    }
    Ok(tidy(text))
}
