//! The mark for one part, and how the teacher's entries change it.

use super::ledger::Award;
use super::overrides::{Overrides, Query};
use crate::record::Part;
use fifteen::{Board, Move};
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Display, IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Outcome {
    Right,
    FollowThrough,
    Wrong,
    #[default]
    Blank,
    Review,
    /// The part does not count towards the student's maximum.
    Excused,
}

#[derive(Default)]
pub struct Mark {
    pub outcome: Outcome,
    pub score: f64,
    pub mistakes: Vec<String>,
    /// Whether the mistakes are only a suggestion.
    pub is_unsure: bool,
    /// What the reply was read as.
    pub value: Option<tera::Value>,
    /// For the student, in Markdown.
    pub feedback: String,
    /// What to say of a wrong answer if there is no `feedback`.
    pub remark: String,
    /// The tray that a route starts from, and its legal moves.
    pub route: Option<(Board, Vec<Move>)>,
    /// For the teacher: why this needs a look.
    pub doubt: String,
    /// The mark that they gave the same reply before, as they would type it.
    pub precedent: String,
    pub comment: String,
    pub by_teacher: bool,
    /// The teacher gave it as `r`, `w` or `e`, so it needs no row in the review table.
    pub is_verdict: bool,
    /// The teacher's mark stands, but the student has sent another reply since.
    pub is_outdated: bool,
}

impl Mark {
    pub fn of(outcome: Outcome, feedback: impl Into<String>) -> Mark {
        Mark {
            outcome,
            feedback: feedback.into(),
            ..Mark::default()
        }
    }

    pub fn review(why: impl Into<String>) -> Mark {
        Mark {
            outcome: Outcome::Review,
            doubt: why.into(),
            ..Mark::default()
        }
    }

    /// One kind sentence for the student, in Markdown, if there is anything to say.
    pub fn sentence(&self) -> &str {
        if self.feedback.is_empty() {
            &self.remark
        } else {
            &self.feedback
        }
    }

    /// The outcome's name, or `partly` for some of the marks.
    pub fn standing(&self) -> &'static str {
        match self.outcome {
            Outcome::Wrong if self.score > 0.0 => "partly",
            outcome => outcome.into(),
        }
    }

    /// The teacher's own mark, as they would type it. Empty if they gave none.
    pub fn awarded(&self) -> String {
        match self.outcome {
            _ if !self.by_teacher || self.is_outdated => String::new(),
            Outcome::Excused => Award::Excused.to_string(),
            _ => self.score.to_string(),
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.outcome == Outcome::Review || self.is_outdated
    }

    /// Whether it has, or once had, a claim on the teacher's eye.
    pub fn is_for_review(&self) -> bool {
        (self.by_teacher && !self.is_verdict) || !self.doubt.is_empty() || !self.comment.is_empty()
    }

    pub fn shows(&self, mistake: &str) -> bool {
        self.mistakes.iter().any(|id| id == mistake)
    }

    pub fn overruled(self, part: &Part, overrides: &Overrides) -> Mark {
        let was_judged = !matches!(self.outcome, Outcome::Review | Outcome::Blank);
        let is_confirmed = was_judged && overrides.award == Some(Award::Marks(self.score));
        let mut mark = match (overrides.award, &overrides.query) {
            (_, Some(Query::Disputed(why))) => Mark::review(why),
            // A mark that is only confirmed keeps its diagnosis.
            (Some(Award::Marks(score)), _) if !is_confirmed => self.with_score(score, part),
            (Some(Award::Excused), _) => Mark::of(Outcome::Excused, ""),
            _ => self,
        };
        mark.by_teacher = overrides.award.is_some() && !overrides.is_disputed();
        mark.is_verdict = overrides.is_verdict;
        mark.comment.clone_from(&overrides.comment);
        match &overrides.query {
            Some(Query::Outdated(why)) if !is_confirmed || overrides.written().is_some() => {
                mark.doubt.clone_from(why);
                mark.is_outdated = true;
            }
            Some(Query::Comment(why)) if mark.doubt.is_empty() => mark.doubt.clone_from(why),
            _ => {}
        }
        mark
    }

    fn with_score(self, score: f64, part: &Part) -> Mark {
        let is_full = score >= part.marks.into();
        Mark {
            outcome: if is_full {
                Outcome::Right
            } else {
                Outcome::Wrong
            },
            score,
            route: self.route,
            doubt: self.doubt,
            ..Mark::default()
        }
    }
}

/// A mark to two decimal places.
pub fn rounded(mark: f64) -> f64 {
    (mark * 100.0).round() / 100.0
}
