//! What the app answers.

use super::words;
use crate::base::Diagnostic;
use crate::record::stored;
use serde::{Deserialize, Serialize};
use std::fmt::Display;

#[derive(Serialize, Deserialize)]
pub struct Response {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    #[serde(with = "serde_bytes")]
    pub body: Vec<u8>,
}

pub type Handled = Result<Response, FormError>;

/// What went wrong, and the field to say it beside.
#[derive(Serialize)]
pub struct FormError {
    error: String,
    field: Option<String>,
}

impl Response {
    pub const NOT_FOUND: u16 = 404;
    pub const REFUSED: u16 = 422;

    pub fn new(kind: &str, body: impl Into<Vec<u8>>) -> Response {
        Response {
            status: 200,
            headers: vec![("content-type".to_owned(), kind.to_owned())],
            body: body.into(),
        }
    }

    pub fn html(page: impl Into<Vec<u8>>) -> Response {
        Response::new("text/html; charset=utf-8", page)
    }

    pub fn json(data: &impl Serialize) -> Response {
        Response::new("application/json", stored::json(data))
    }

    pub fn header(mut self, name: &str, value: impl Display) -> Response {
        self.headers.push((name.to_owned(), value.to_string()));
        self
    }

    pub fn status(self, status: u16) -> Response {
        Response { status, ..self }
    }
}

impl FormError {
    pub fn at(field: &str, message: impl Display) -> FormError {
        FormError::beside(field, Diagnostic::new(message))
    }

    pub fn beside(field: &str, fault: Diagnostic) -> FormError {
        FormError {
            field: Some(field.to_owned()),
            ..fault.into()
        }
    }

    pub fn no_such_page() -> FormError {
        Diagnostic::new("there is no such page").into()
    }
}

impl From<Diagnostic> for FormError {
    fn from(fault: Diagnostic) -> FormError {
        FormError {
            error: words::diagnostic(&fault),
            field: None,
        }
    }
}
