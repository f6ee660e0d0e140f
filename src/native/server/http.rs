//! Between HTTP and the app's own requests and responses.

use crate::app::{self, FormError};
use crate::base::store::MIB;
use crate::class_set::MOST_UPLOADED;
use crate::intake::Upload;
use crate::intake::names::tidy;
use axum::extract::multipart::MultipartError;
use axum::extract::{FromRequest, Multipart, Query, Request};
use axum::http::{Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use std::path::Path;

pub async fn read(request: Request, home: String, path: String) -> Result<app::Request, Response> {
    let Query(fields) = Query::try_from_uri(request.uri()).map_err(|it| it.into_response())?;
    let mut read = app::Request {
        is_a_post: request.method() == Method::POST,
        home,
        path,
        fields,
        files: Vec::new(),
    };
    match *request.method() {
        Method::GET => return Ok(read),
        Method::POST => {}
        _ => return Err(StatusCode::METHOD_NOT_ALLOWED.into_response()),
    }
    let length = request.headers().get(header::CONTENT_LENGTH);
    let length = length.and_then(|it| it.to_str().ok()?.parse::<u64>().ok());
    if length.is_some_and(|length| length > MOST_UPLOADED) {
        return Err(too_large());
    }
    let body = Multipart::from_request(request, &()).await;
    match take_in(body.map_err(|it| it.into_response())?, &mut read).await {
        Ok(()) => Ok(read),
        Err(fault) if fault.status() == StatusCode::PAYLOAD_TOO_LARGE => Err(too_large()),
        Err(fault) => Err(fault.into_response()),
    }
}

async fn take_in(mut body: Multipart, request: &mut app::Request) -> Result<(), MultipartError> {
    while let Some(field) = body.next_field().await? {
        let name = field.name().unwrap_or_default().to_owned();
        match field.file_name().map(tidy) {
            None => request.fields.push((name, field.text().await?)),
            // This is how a browser says that no file was chosen.
            Some(shown) if shown.is_empty() => {}
            Some(shown) => request.files.push(Upload {
                bytes: field.bytes().await?.into(),
                ..Upload::named(Path::new(&shown))
            }),
        }
    }
    Ok(())
}

fn too_large() -> Response {
    let limit = MOST_UPLOADED / MIB;
    let message = format!("that is over {limit} MiB; give fewer files at once");
    let refusal = app::Response::json(&FormError::at("files", message));
    written(refusal.status(StatusCode::PAYLOAD_TOO_LARGE.as_u16()))
}

pub fn written(response: app::Response) -> Response {
    let mut builder = Response::builder().status(response.status);
    for (name, value) in response.headers {
        builder = builder.header(name, value);
    }
    let built = builder.body(response.body.into());
    built.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}
