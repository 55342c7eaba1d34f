//! An OpenAI-compatible chat model: it decides steps, writes a field's text and drafts a plan.
//!
//! `answers` puts Jev's questions to it, and `writing` holds the requests for text.

pub(crate) mod answers;
mod logprobs;
pub(crate) mod writing;

use serde_json::{Value, json};

use crate::{
    http::{DEFAULT_RETRIES, Post, ServiceError},
    machine::HostLink,
    systemone::Usage,
    text::{clip, tidy},
    text_model::TextModel,
};

/// A local or a reasoning model can take this long over a large page.
const TIMEOUT_MS: f64 = 60_000.0;

/// One question to a chat model, whose reply is a JSON object that fits `schema`.
#[derive(Clone)]
pub(crate) struct Request {
    pub instructions: &'static str,
    pub input: Value,
    pub schema: Value,
    pub wants_logprobs: bool,
}

/// The optional parameters that this server has refused. They are left out for the rest of the run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Refused {
    logprobs: bool,
    temperature: bool,
    schema: bool,
}

impl Refused {
    /// Servers agree on no error code, but each names the parameter. False if the error names none that was sent.
    pub fn learn_from(&mut self, error: &ServiceError) -> bool {
        if !matches!(error.status, Some(400 | 403 | 404 | 422 | 501)) {
            return false;
        }
        let (before, said) = (*self, error.message.to_lowercase());
        self.logprobs |= said.contains("logprob");
        self.temperature |= said.contains("temperature");
        self.schema |= ["response_format", "schema", "structured output"].iter().any(|name| said.contains(name));
        *self != before
    }
}

impl TextModel {
    pub(crate) fn url(&self) -> String {
        format!("{}/chat/completions", self.base_url.trim_end_matches('/'))
    }

    /// The instructions come first and never change, so that a provider can cache them.
    pub(crate) fn body(&self, request: &Request, refused: Refused) -> String {
        let mut body = json!({
            "model": self.model,
            "messages": [
                { "role": "system", "content": request.instructions },
                { "role": "user", "content": request.input.to_string() },
            ],
        });
        if !refused.schema {
            let schema = json!({ "name": "reply", "strict": true, "schema": request.schema });
            body["response_format"] = json!({ "type": "json_schema", "json_schema": schema });
        }
        if !refused.temperature {
            body["temperature"] = 0.into();
        }
        if request.wants_logprobs && !refused.logprobs {
            (body["logprobs"], body["top_logprobs"]) = (true.into(), 4.into());
        }
        body.to_string()
    }

    pub(crate) async fn send(&self, link: &HostLink, body: &str) -> Result<(Value, Usage), ServiceError> {
        let post = Post {
            service: "The chat model",
            url: &self.url(),
            key: &self.api_key,
            body,
            retries: DEFAULT_RETRIES,
            timeout_ms: TIMEOUT_MS,
            if_invalid: "Check TEXT_MODEL and TEXT_MODEL_BASE_URL.",
        };
        let reply = post.send(link).await?;
        let usage = Usage::of(&reply, body, 0.0);
        Ok((reply, usage))
    }
}

/// The schema of an object that has all of these members and no other.
fn object_schema(properties: serde_json::Map<String, Value>) -> Value {
    let required: Vec<&String> = properties.keys().collect();
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false })
}

/// The JSON object in a reply, or what is wrong with the reply as words that can follow "the chat model".
fn object_in(reply: &Value) -> Result<Value, String> {
    let choice = &reply["choices"][0];
    if let Some(refusal) = choice["message"]["refusal"].as_str().filter(|refusal| !refusal.is_empty()) {
        return Err(format!("refused to answer ({})", clip(&tidy(refusal), 200)));
    }
    let content = choice["message"]["content"].as_str().unwrap_or_default();
    // A model that ignores the schema may think aloud first, or put its JSON in a code fence.
    let answer = content.rsplit("</think>").next().unwrap_or(content);
    let object = answer.find('{').and_then(|at| serde_json::Deserializer::from_str(&answer[at..]).into_iter().next());
    match (object, choice["finish_reason"].as_str()) {
        (Some(Ok(object)), _) => Ok(object),
        (_, Some("length")) => Err("was cut off before its reply was whole".into()),
        (_, Some("content_filter")) => Err("refused to answer".into()),
        _ => Err("gave a reply that is not a JSON object".into()),
    }
}
