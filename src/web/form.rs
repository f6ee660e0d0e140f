//! The fields and files of a request, from its address and its body alike.

use super::call::Trouble;
use crate::base::disk::{self, MIB};
use crate::base::{Diagnostic, Result};
use crate::class_set::MOST_UPLOADED;
use crate::intake::Upload;
use crate::intake::columns::tidy;
use axum::extract::multipart::MultipartError;
use axum::extract::{FromRequest, Multipart, Query, Request};
use axum::http::{Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::de::DeserializeOwned;
use std::path::Path;

#[derive(Default)]
pub struct Form {
    fields: Vec<(String, String)>,
    pub files: Vec<Upload>,
}

impl Form {
    pub async fn read(request: Request) -> Result<Form, Response> {
        let Query(fields) = Query::try_from_uri(request.uri()).map_err(|it| it.into_response())?;
        let mut form = Form {
            fields,
            files: Vec::new(),
        };
        if request.method() != Method::POST {
            return Ok(form);
        }
        let length = request.headers().get(header::CONTENT_LENGTH);
        let length = length.and_then(|it| it.to_str().ok()?.parse::<u64>().ok());
        if length.is_some_and(|length| length > MOST_UPLOADED) {
            return Err(too_large());
        }
        let body = Multipart::from_request(request, &()).await;
        let body = body.map_err(|it| it.into_response())?;
        match form.take_in(body).await {
            Ok(()) => Ok(form),
            Err(fault) if fault.status() == StatusCode::PAYLOAD_TOO_LARGE => Err(too_large()),
            Err(fault) => Err(fault.into_response()),
        }
    }

    async fn take_in(&mut self, mut body: Multipart) -> Result<(), MultipartError> {
        while let Some(field) = body.next_field().await? {
            let name = field.name().unwrap_or_default().to_owned();
            match field.file_name().map(tidy) {
                None => self.fields.push((name, field.text().await?)),
                // This is how a browser says that no file was chosen.
                Some(shown) if shown.is_empty() => {}
                Some(shown) => self.files.push(Upload {
                    name: disk::name_of(Path::new(&shown)),
                    shown,
                    bytes: field.bytes().await?.into(),
                    ..Upload::default()
                }),
            }
        }
        Ok(())
    }

    pub fn all(&self, name: &str) -> Vec<&str> {
        let named = self.fields.iter().filter(|(it, _)| it == name);
        named.map(|(_, value)| value.as_str()).collect()
    }

    /// Empty if there is no such field.
    pub fn text(&self, name: &str) -> &str {
        self.all(name).first().copied().unwrap_or_default()
    }

    /// `None` if the field is missing or empty.
    pub fn given(&self, name: &str) -> Option<String> {
        self.has(name).then(|| self.text(name).to_owned())
    }

    pub fn has(&self, name: &str) -> bool {
        !self.text(name).is_empty()
    }

    /// One line, of at most so many characters.
    pub fn line(&self, name: &str, longest: usize) -> Result<String, Trouble> {
        let line = tidy(self.text(name));
        if line.chars().count() > longest {
            let too_long = format!("keep it to {longest} characters");
            return Err(Trouble::at(name, too_long));
        }
        Ok(line)
    }

    /// A field that the page fills in for itself, in JSON.
    pub fn json<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        self.given(name).map(|text| from_json(&text)).transpose()
    }

    /// One of a list, by its stored name.
    pub fn choice<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        choice(self.text(name))
    }
}

pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|_| out_of_date())
}

pub fn choice<T: DeserializeOwned>(name: &str) -> Result<Option<T>> {
    if name.is_empty() {
        return Ok(None);
    }
    serde_json::from_value(name.into()).map_err(|_| out_of_date())
}

pub fn out_of_date() -> Diagnostic {
    Diagnostic::new("this page is out of date").advice("load it again")
}

fn too_large() -> Response {
    let limit = MOST_UPLOADED / MIB;
    let message = format!("that is over {limit} MiB; give fewer files at once");
    let trouble = Trouble::at("files", message);
    (StatusCode::PAYLOAD_TOO_LARGE, trouble).into_response()
}
