//! One request, and the ways to answer it.

use super::form::Form;
use super::{App, words};
use crate::base::{Diagnostic, Result};
use crate::class_set::{ClassSet, MOST_UPLOADED, Progress, Warned};
use crate::render::url_piece;
use axum::Json;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};
use serde::Serialize;
use std::cell::RefCell;
use std::fmt::Display;

pub struct Call<'a> {
    pub app: &'a App,
    pub form: Form,
    /// The warnings of its jobs so far, in a teacher's words.
    notes: RefCell<Vec<String>>,
}

pub type Handled = Result<Response, Trouble>;

/// What went wrong, and the field to say it beside.
#[derive(Serialize)]
pub struct Trouble {
    pub error: String,
    field: Option<String>,
}

/// What every screen has, beside its own fields.
#[derive(Serialize)]
struct Frame<'a, T> {
    home: String,
    largest_upload: u64,
    notes: &'a [String],
    #[serde(flatten)]
    own: T,
}

#[derive(Serialize)]
struct Done<'a> {
    go: &'a str,
    said: String,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Piece {
    html: String,
}

impl<'a> Call<'a> {
    pub fn new(app: &'a App, form: Form) -> Call<'a> {
        let notes = RefCell::default();
        Call { app, form, notes }
    }

    pub fn set(&self) -> Result<ClassSet> {
        self.app.shelf.set(self.form.text("set"))
    }

    /// The address of another screen of the same set.
    pub fn screen(&self, name: &str) -> String {
        screen_of(self.form.text("set"), name)
    }

    /// The page can follow the job, and cancel it, by the name that it gave.
    pub fn run<T>(&self, job: impl FnOnce(&mut dyn Progress) -> Warned<T>) -> Result<T> {
        let mut tracker = self.app.jobs.track(self.form.text("job"));
        let Warned { output, warnings } = job(&mut tracker);
        for warning in &warnings {
            self.note(words::warning(warning));
        }
        output
    }

    pub fn note(&self, note: String) {
        let mut notes = self.notes.borrow_mut();
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    pub fn take_notes(&self) -> Vec<String> {
        self.notes.take()
    }

    pub fn html(&self, template: &str, own: impl Serialize) -> Result<String> {
        let frame = Frame {
            home: self.app.guard.home(),
            largest_upload: MOST_UPLOADED,
            notes: &self.take_notes(),
            own,
        };
        let page = self.app.pages.fill(template, &frame)?;
        Ok(String::from_utf8_lossy(&page).into_owned())
    }

    pub fn page(&self, template: &str, own: impl Serialize) -> Handled {
        Ok(Html(self.html(template, own)?).into_response())
    }

    /// Part of a page, for its script to put in place.
    pub fn piece(&self, template: &str, own: impl Serialize) -> Handled {
        let html = self.html(template, own)?;
        Ok(Json(Piece { html }).into_response())
    }

    /// Sends the browser on to a screen, which says what was done.
    pub fn done(&self, go: &str, said: impl Display) -> Handled {
        let said = said.to_string();
        let notes = self.take_notes();
        Ok(Json(Done { go, said, notes }).into_response())
    }
}

pub fn screen_of(set: &str, screen: &str) -> String {
    format!("{screen}?set={}", url_piece(set))
}

pub fn no_such_page() -> Trouble {
    Diagnostic::new("there is no such page").into()
}

impl Trouble {
    pub fn at(field: &str, message: impl Display) -> Trouble {
        Trouble::from(Diagnostic::new(message)).beside(field)
    }

    pub fn beside(self, field: &str) -> Trouble {
        let field = Some(field.to_owned());
        Trouble { field, ..self }
    }
}

impl From<Diagnostic> for Trouble {
    fn from(fault: Diagnostic) -> Trouble {
        Trouble {
            error: words::fault(&fault),
            field: None,
        }
    }
}

impl IntoResponse for Trouble {
    fn into_response(self) -> Response {
        (StatusCode::UNPROCESSABLE_ENTITY, Json(self)).into_response()
    }
}
