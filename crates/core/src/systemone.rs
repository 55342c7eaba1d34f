//! The client for System One, the API that serves Jev.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    http::{DEFAULT_RETRIES, DEFAULT_TIMEOUT_MS, Post, ServiceError},
    limits,
    machine::HostLink,
    screen::is_default,
};

pub const TYPESAFE_BASE_URL: &str = "https://api.typesafe.ai";
pub const DEFAULT_MODEL: &str = "jev-latest";
const OPENROUTER_BASE_URL: &str = "https://openrouter.ai/api";
const OPENROUTER_MODEL: &str = "~typesafe/jev-latest";
/// Output is free.
const USD_PER_INPUT_TOKEN: f64 = 0.042 / 1e6;

/// Where Jev is asked. It holds a key, so it is neither printed nor stored.
#[derive(Clone, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Service {
    /// The full address, path included.
    pub endpoint: String,
    /// Empty for a server that needs none.
    pub api_key: String,
    pub model: String,
    pub max_retries: u32,
    pub timeout_ms: f64,
    /// The most options in one question, for servers that take fewer than System One.
    pub max_options: usize,
}

impl Default for Service {
    fn default() -> Self {
        Self {
            endpoint: endpoint_at(TYPESAFE_BASE_URL),
            api_key: String::new(),
            model: DEFAULT_MODEL.into(),
            max_retries: DEFAULT_RETRIES,
            timeout_ms: DEFAULT_TIMEOUT_MS,
            max_options: limits::OPTIONS,
        }
    }
}

fn endpoint_at(base: &str) -> String {
    format!("{}/v1/systemone", base.trim_end_matches('/').trim_end_matches("/v1/systemone").trim_end_matches("/v1"))
}

impl Service {
    /// Reads `TYPESAFE_*` and `OPENROUTER_API_KEY` through `setting`, which gives `None` for what is unset.
    pub fn from_settings(setting: impl Fn(&str) -> Option<String>) -> Result<Self, crate::Error> {
        let base = setting("TYPESAFE_BASE_URL");
        let own_key = setting("TYPESAFE_API_KEY");
        let at_openrouter = base.as_deref().map(|base| base.starts_with("https://openrouter.ai/"));
        // OpenRouter's key goes to OpenRouter and nowhere else.
        let routed_key = setting("OPENROUTER_API_KEY").filter(|_| at_openrouter.unwrap_or(own_key.is_none()));
        let (default_base, default_model) = match at_openrouter.unwrap_or(routed_key.is_some()) {
            true => (OPENROUTER_BASE_URL, OPENROUTER_MODEL),
            false => (TYPESAFE_BASE_URL, DEFAULT_MODEL),
        };
        let max_options = match setting("TYPESAFE_MAX_OPTIONS") {
            None => limits::OPTIONS,
            Some(text) => {
                text.parse().map_err(|_| crate::Error::new("TYPESAFE_MAX_OPTIONS must be a whole number."))?
            }
        };
        let service = Self {
            endpoint: endpoint_at(base.as_deref().unwrap_or(default_base)),
            api_key: routed_key.or(own_key).unwrap_or_default(),
            model: setting("TYPESAFE_DEFAULT_MODEL").unwrap_or_else(|| default_model.into()),
            max_options,
            ..Self::default()
        };
        service.check()?;
        Ok(service)
    }

    pub fn check(&self) -> Result<(), crate::Error> {
        if !url::Url::parse(&self.endpoint).is_ok_and(|url| matches!(url.scheme(), "http" | "https")) {
            return Err(crate::Error::new("Jev's address (TYPESAFE_BASE_URL) must start with https:// or http://."));
        }
        // With fewer, the question about operations would not fit.
        if !(13..=limits::OPTIONS).contains(&self.max_options) {
            return Err(crate::Error::new(
                "The most options in a question (TYPESAFE_MAX_OPTIONS) must be from 13 to 255.",
            ));
        }
        Ok(())
    }

    /// Whether a request could succeed: other servers than TypeSafe's may need no key.
    pub fn is_usable(&self) -> bool {
        !self.api_key.is_empty() || self.endpoint != endpoint_at(TYPESAFE_BASE_URL)
    }

    /// The request's body, exactly as it is sent.
    pub fn body(&self, state: &Value, questions: &Value) -> String {
        json!({ "model": self.model, "state": state, "questions": questions }).to_string()
    }

    pub async fn ask(&self, link: &HostLink, body: &str) -> Result<Answered, ServiceError> {
        let post = Post {
            service: "Jev",
            url: &self.endpoint,
            key: &self.api_key,
            body,
            retries: self.max_retries,
            timeout_ms: self.timeout_ms,
            if_invalid: "Check the model's name; if the server takes fewer options, set TYPESAFE_MAX_OPTIONS.",
        };
        let started = link.now();
        let raw = post.send(link).await?;
        Ok(Answered { usage: Usage::of(&raw, body, USD_PER_INPUT_TOKEN), latency_ms: link.now() - started, raw })
    }
}

#[derive(Debug, Clone)]
pub struct Answered {
    /// The whole reply: `answers`, `model`, `usage`.
    pub raw: Value,
    pub usage: Usage,
    pub latency_ms: f64,
}

/// What the model services were sent, and what it cost.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Usage {
    pub requests: u32,
    pub request_bytes: u32,
    pub input_tokens: u32,
    pub output_tokens: u32,
    pub cost_usd: f64,
    /// How many of the requests were sent early, and how many of those were not used.
    #[serde(default, skip_serializing_if = "is_default")]
    pub asked_ahead: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wasted: u32,
}

impl Usage {
    /// A cost that the service reports wins over the list price.
    pub(crate) fn of(reply: &Value, body: &str, usd_per_input_token: f64) -> Self {
        let usage = &reply["usage"];
        let count = |names: [&str; 2]| names.iter().find_map(|name| usage[name].as_f64()).unwrap_or(0.0) as u32;
        let input_tokens = count(["input_tokens", "prompt_tokens"]);
        Self {
            requests: 1,
            request_bytes: body.len() as u32,
            input_tokens,
            output_tokens: count(["output_tokens", "completion_tokens"]),
            cost_usd: usage["cost"].as_f64().unwrap_or(f64::from(input_tokens) * usd_per_input_token),
            ..Self::default()
        }
    }
}

impl AddAssign for Usage {
    fn add_assign(&mut self, other: Self) {
        self.requests = self.requests.saturating_add(other.requests);
        self.request_bytes = self.request_bytes.saturating_add(other.request_bytes);
        self.input_tokens = self.input_tokens.saturating_add(other.input_tokens);
        self.output_tokens = self.output_tokens.saturating_add(other.output_tokens);
        self.cost_usd += other.cost_usd;
        self.asked_ahead = self.asked_ahead.saturating_add(other.asked_ahead);
        self.wasted = self.wasted.saturating_add(other.wasted);
    }
}
