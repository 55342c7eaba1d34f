//! Posting JSON to a model service, with System One's official retries and error shapes.

use std::{collections::BTreeMap, fmt, time::UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    effect::{Effect, Reply},
    limits,
    machine::HostLink,
    text::{clip, tidy},
};

pub const DEFAULT_RETRIES: u32 = 2;
pub const DEFAULT_TIMEOUT_MS: f64 = 10_000.0;
const LONGEST_BACKOFF_MS: f64 = 5_000.0;
const LONGEST_RETRY_AFTER_MS: f64 = 60_000.0;

/// A POST. The time-out covers the reply's body, and the host stops reading once that is past `max_bytes`.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct HttpRequest {
    pub url: String,
    pub headers: BTreeMap<String, String>,
    pub body: String,
    pub timeout_ms: f64,
    pub max_bytes: usize,
}

impl fmt::Debug for HttpRequest {
    // The headers hold the key.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "POST {}", self.url)
    }
}

#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct HttpResponse {
    pub status: u16,
    /// With names in lower case.
    #[serde(default)]
    pub headers: BTreeMap<String, String>,
    pub body: String,
}

/// Why a service gave no usable reply.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[error("{message}")]
pub struct ServiceError {
    pub message: String,
    pub status: Option<u16>,
}

impl ServiceError {
    /// Whether a smaller request may be answered.
    pub(crate) fn is_too_large(&self) -> bool {
        let said = self.message.to_lowercase().replace('_', " ");
        let signs = ["max tokens exceeded", "context length", "context size", "context window", "prompt is too long"];
        self.status == Some(413) || (self.status.is_some() && signs.iter().any(|sign| said.contains(sign)))
    }
}

pub(crate) struct Post<'a> {
    /// What messages call the service.
    pub service: &'a str,
    pub url: &'a str,
    pub key: &'a str,
    pub body: &'a str,
    pub retries: u32,
    pub timeout_ms: f64,
    /// The next step when the service finds the request invalid.
    pub if_invalid: &'a str,
}

impl Post<'_> {
    pub async fn send(&self, link: &HostLink) -> Result<Value, ServiceError> {
        if !self.key.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(
                self.error(None, "cannot be asked: its key holds a space or an odd character. Copy the key again.")
            );
        }
        let mut jitter = fastrand::Rng::with_seed(link.now().to_bits());
        let mut attempt = 0;
        loop {
            let (error, asked_delay) = match link.ask(Effect::Http { request: self.request() }).await {
                Reply::Http(response) => match self.read(&response) {
                    Err(error) if matches!(response.status, 408 | 429 | 500..=599) => {
                        (error, retry_after(&response, link.now()))
                    }
                    settled => return settled,
                },
                other => {
                    let cause = tidy(&other.failure());
                    let cause = cause.trim_end_matches('.');
                    (self.error(None, &format!("gave no answer: {cause}. Check the network and its address.")), None)
                }
            };
            if attempt == self.retries {
                return Err(error);
            }
            let backoff =
                (500.0 * f64::from(1 << attempt.min(4))).min(LONGEST_BACKOFF_MS) * (1.0 - 0.25 * jitter.f64());
            link.sleep(asked_delay.unwrap_or(backoff)).await;
            attempt += 1;
        }
    }

    fn request(&self) -> HttpRequest {
        let mut headers = BTreeMap::from([("Content-Type".to_owned(), "application/json".to_owned())]);
        if !self.key.is_empty() {
            headers.insert("Authorization".into(), format!("Bearer {}", self.key));
        }
        let (url, body) = (self.url.to_owned(), self.body.to_owned());
        HttpRequest { url, headers, body, timeout_ms: self.timeout_ms, max_bytes: limits::REPLY_BYTES }
    }

    fn read(&self, response: &HttpResponse) -> Result<Value, ServiceError> {
        let status = response.status;
        let fail = |what: &str| Err(self.error(Some(status), what));
        if response.body.len() > limits::REPLY_BYTES {
            return fail("sent a reply past the limit of 4 MB. Check its address.");
        }
        let json = serde_json::from_str::<Value>(&response.body).ok();
        let reported = json.as_ref().and_then(reported_error);
        if (200..300).contains(&status) {
            return match (json, reported) {
                (Some(json), _) if json["answers"].is_object() || json["choices"].is_array() => Ok(json),
                (_, Some(message)) => fail(&format!("reported an error: {message}")),
                _ => fail("sent a reply that holds no answer. Check its address, and any proxy on the way."),
            };
        }
        // An unknown JSON body may echo the request, and a proxy's HTML page says no more than its status.
        let plain = (json.is_none() && !response.body.trim_start().starts_with('<')).then(|| tidy(&response.body));
        let said = reported.or(plain).filter(|said| !said.is_empty());
        let said = said.map(|said| format!(" ({})", clip(&said, 300))).unwrap_or_default();
        fail(&format!("answered HTTP {status}{said}. {}", next_step(status, self.if_invalid)))
    }

    pub fn error(&self, status: Option<u16>, what: &str) -> ServiceError {
        let mut message = format!("{} {what}", self.service);
        // A short stand-in for a key would match ordinary words.
        if self.key.len() >= 6 {
            message = message.replace(self.key, "[key]");
        }
        ServiceError { message: clip(&message, 600), status }
    }
}

fn reported_error(body: &Value) -> Option<String> {
    fn describe(value: &Value) -> Option<String> {
        match value {
            Value::String(message) => Some(tidy(message)),
            // A validation error's `input` echoes the state, so only its place and message are kept.
            Value::Array(problems) => Some(problems.iter().filter_map(describe).collect::<Vec<_>>().join("; ")),
            Value::Object(_) => {
                let said = ["message", "msg", "error_type"].iter().find_map(|field| value[field].as_str())?;
                let path = value["loc"].as_array().into_iter().flatten().filter_map(Value::as_str);
                let path = path.collect::<Vec<_>>().join(".");
                Some(tidy(&if path.is_empty() { said.to_owned() } else { format!("{path}: {said}") }))
            }
            _ => None,
        }
    }
    // Gemini wraps its error in a list.
    let body = body.get(0).unwrap_or(body);
    ["detail", "error", "message"].iter().find_map(|field| describe(&body[field]))
}

fn next_step(status: u16, if_invalid: &str) -> &str {
    match status {
        401 | 403 => "Check its key.",
        402 => "Add credit to the account.",
        300..=399 | 404 | 405 => "Check its address.",
        400 | 413 | 422 => if_invalid,
        429 => "Wait a while, or send fewer requests at once.",
        _ => "Try again later.",
    }
}

fn retry_after(response: &HttpResponse, now: f64) -> Option<f64> {
    let header = |name: &str| response.headers.get(name).map(|value| value.trim());
    let from_standard_header = || {
        let value = header("retry-after")?;
        let until_date = || Some(httpdate::parse_http_date(value).ok()?.duration_since(UNIX_EPOCH).ok()?.as_secs_f64());
        value
            .parse::<f64>()
            .ok()
            .map(|seconds| seconds * 1000.0)
            .or_else(|| Some((until_date()? * 1000.0 - now).max(0.0)))
    };
    let ms = header("retry-after-ms").and_then(|value| value.parse().ok()).or_else(from_standard_header)?;
    (0.0..=LONGEST_RETRY_AFTER_MS).contains(&ms).then_some(ms)
}
