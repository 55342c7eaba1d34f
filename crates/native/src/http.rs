//! The process's HTTP client: system certificates, system proxies, and connections that are kept alive.

use std::{error::Error as _, sync::OnceLock, time::Duration};

use jev_cu_core::http::{HttpRequest, HttpResponse};
use reqwest::{Client, ClientBuilder, redirect};

const WARM_UP_CAP: Duration = Duration::from_secs(3);

#[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds in seconds where aws-lc takes minutes")]
pub fn builder() -> ClientBuilder {
    // It fails only when a provider is installed already.
    let _ = rustls::crypto::ring::default_provider().install_default();
    Client::builder().user_agent(concat!("jev-cu/", env!("CARGO_PKG_VERSION")))
}

/// Loading the system's certificates takes a while, so plain HTTP has a client without them.
fn client(url: &str) -> Result<&'static Client, String> {
    static SECURE: OnceLock<Result<Client, String>> = OnceLock::new();
    static PLAIN: OnceLock<Result<Client, String>> = OnceLock::new();
    // A redirect would carry the screen's text to an address that the user never named.
    let start = || builder().redirect(redirect::Policy::none());
    let built = match url.starts_with("http:") {
        true => PLAIN.get_or_init(|| start().tls_certs_only([]).build().map_err(describe)),
        false => SECURE.get_or_init(|| start().build().map_err(describe)),
    };
    built.as_ref().map_err(Clone::clone)
}

pub async fn post(request: HttpRequest) -> Result<HttpResponse, String> {
    let timeout = Duration::try_from_secs_f64(request.timeout_ms / 1000.0).unwrap_or(Duration::MAX);
    let mut call = client(&request.url)?.post(&request.url).body(request.body);
    for (name, value) in request.headers {
        call = call.header(name, value);
    }
    let exchange = async {
        let mut response = call.send().await?;
        let headers = response.headers().iter();
        let headers =
            headers.filter_map(|(name, value)| Some((name.to_string(), value.to_str().ok()?.to_owned()))).collect();
        let mut body = Vec::new();
        while body.len() <= request.max_bytes
            && let Some(chunk) = response.chunk().await?
        {
            body.extend_from_slice(&chunk);
        }
        Ok(HttpResponse {
            status: response.status().as_u16(),
            headers,
            body: String::from_utf8_lossy(&body).into_owned(),
        })
    };
    let result = tokio::time::timeout(timeout, exchange).await;
    result.map_err(|_| format!("timed out after {} s", timeout.as_secs_f64()))?.map_err(describe)
}

/// Does the TLS handshake while the page loads, so that the first question does not wait for it. It sends no key.
pub async fn warm_up(endpoint: String) {
    let Ok(url) = url::Url::parse(&endpoint).and_then(|url| url.join("/")) else { return };
    if url.scheme() == "https"
        && let Ok(Ok(client)) = tokio::task::spawn_blocking(move || client(&endpoint)).await
    {
        let _ = client.head(url).timeout(WARM_UP_CAP).send().await;
    }
}

/// The innermost cause, which is the one that says something. It leaves out the URL, which may hold a password.
pub fn describe(error: reqwest::Error) -> String {
    let error = error.without_url();
    std::iter::successors(error.source(), |cause| (*cause).source())
        .last()
        .map_or_else(|| error.to_string(), ToString::to_string)
}
