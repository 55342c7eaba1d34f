//! The HTTP client of the WebAssembly build.

use std::collections::BTreeMap;

use gloo_net::{Error, http::Request};
use serde::Deserialize;
use wasm_bindgen::prelude::*;
use web_sys::{AbortSignal, RequestRedirect, Response};

#[derive(Deserialize)]
struct Post {
    url: String,
    headers: BTreeMap<String, String>,
    body: String,
}

/// Sends an `HttpRequest`. A redirect is not followed, so that a key goes only where it was meant to.
#[wasm_bindgen]
pub async fn post(request: JsValue, signal: AbortSignal) -> Result<Response, JsError> {
    let Post { url, headers, body } = serde_wasm_bindgen::from_value(request)?;
    let builder = Request::post(&url).redirect(RequestRedirect::Manual).abort_signal(Some(&signal));
    let request = headers.iter().fold(builder, |builder, (name, value)| builder.header(name, value)).body(body)?;
    match request.send().await {
        Ok(response) => Ok(response.into()),
        Err(Error::JsError(error)) => Err(JsError::new(&error.message)),
        Err(error) => Err(error.into()),
    }
}
