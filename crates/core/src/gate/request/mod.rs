//! The gate's second look: each request that could write is judged before it leaves the browser.
//!
//! `parts` takes a request apart, `purpose` tells reads and analytics from writes, and `harm` finds the classes of
//! what a write would do. A driver asks `Watch::rule_on` about each request, and lets those that it holds wait.

mod graphql;
mod harm;
mod name;
mod parts;
mod purpose;
mod watch;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use self::parts::Parts;
pub use self::watch::{Ruling, Source, Watch};
use super::{Class, Judgement, Kind, Verdict, effects::Scene, fields::is_account_number, verdict::Finding};
use crate::{
    action::Action,
    screen::MASK,
    secrets::Secrets,
    text::{clip, tidy},
};

const SHOWN_URL_CHARS: usize = 300;
const SHOWN_FIELD_CHARS: usize = 80;
const SHOWN_FIELDS: usize = 8;
const DISTINCT_TEXT_BYTES: usize = 5;

/// A request as the browser is about to send it. Secrets are still in it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "OutgoingRequest"))]
#[serde(rename_all = "camelCase", default)]
pub struct Request {
    pub method: String,
    pub url: String,
    pub content_type: String,
    /// The method that a header such as `X-HTTP-Method-Override` names.
    pub override_header: String,
    /// Without the contents of files.
    pub body: String,
    /// A form sends it, so its answer will be the next page.
    pub document: bool,
    /// The page will not read its answer.
    pub beacon: bool,
}

impl Request {
    /// Requests with these methods are never judged.
    pub fn is_plain_read(method: &str) -> bool {
        matches!(method, "GET" | "HEAD" | "OPTIONS")
    }

    /// Names the request by what it would do, so that an approval fits it again when its action is repeated.
    /// Tokens and times differ each time and are left out. So are secrets, whose hash could be tested against guesses.
    pub(crate) fn fingerprint(&self, secrets: &Secrets) -> String {
        let parts = Parts::of(self);
        let mut hash = Sha256::new();
        let address = self.url.split('?').next().unwrap_or_default();
        let steady = parts.fields.iter().filter(|field| !field.is_volatile() && !field.is_private());
        let texts = steady.flat_map(|field| [field.name.as_str(), &field.value]);
        for text in [parts.method.as_str(), address, &parts.unparsed].into_iter().chain(texts) {
            hash.update(secrets.redact(text));
            hash.update([0]);
        }
        hash.finalize().iter().take(12).map(|byte| format!("{byte:02x}")).collect()
    }
}

/// A held request as a person is shown it, without secrets.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(default)]
pub struct HeldRequest {
    pub method: String,
    pub url: String,
    /// The fields for which it is held. In a read-only run, also those whose values the run set.
    pub fields: Vec<Field>,
}

impl HeldRequest {
    /// Such as `POST https://example.com/members/2 with role=owner`.
    pub fn summary(&self) -> String {
        let fields: Vec<String> = self.fields.iter().map(|field| format!("{}={}", field.name, field.value)).collect();
        let with = if fields.is_empty() { "" } else { " with " };
        format!("{} {}{with}{}", self.method, self.url, fields.join(", "))
    }
}

/// One value of a request's body or query. The name of a nested value joins its keys with dots.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "RequestField"))]
pub struct Field {
    pub name: String,
    pub value: String,
}

impl Field {
    fn shown(&self, secrets: &Secrets) -> Self {
        let safe = |text: &str| clip(&tidy(&secrets.redact(text)), SHOWN_FIELD_CHARS);
        let is_hidden = self.is_private() || is_account_number(&self.value);
        Self { name: safe(&self.name), value: if is_hidden { MASK.into() } else { safe(&self.value) } }
    }
}

/// Where requests cannot be seen, as in an app, a read-only run can only hold every action that could write.
pub(super) fn unwatched(scene: &Scene, action: &Action) -> Vec<Finding> {
    let is_blind = scene.policy.read_only && !scene.screen.report.watched && action.can_commit();
    let reason = "What this action would write cannot be seen here.".to_owned();
    is_blind.then_some(Finding { class: Class::Unknown, reason }).into_iter().collect()
}

impl Watch {
    /// What a person is shown and told about a request that `rule_on` held. The judgement has no id yet.
    pub fn explain(&self, request: &Request, secrets: &Secrets) -> (HeldRequest, Judgement) {
        let parts = Parts::of(request);
        let harms = self.unapproved_harms(&parts);
        let set_by_run = parts.fields.iter().filter(|field| self.read_only && self.was_set(field, secrets));
        let mut fields: Vec<Field> = Vec::new();
        for field in harms.iter().flat_map(|harm| &harm.fields).chain(set_by_run).map(|field| field.shown(secrets)) {
            if fields.len() < SHOWN_FIELDS && !fields.contains(&field) {
                fields.push(field);
            }
        }
        // A query may hold tokens. Its fields are shown if they mattered.
        let address = secrets.redact(request.url.split(['?', '#']).next().unwrap_or_default());
        let method = clip(&tidy(&request.method), SHOWN_FIELD_CHARS);
        let held = HeldRequest { method, url: clip(&tidy(&address), SHOWN_URL_CHARS), fields };
        let subject = format!("The request {}", held.summary());
        let findings = Finding::all(harms.iter().map(|harm| harm.class), &subject);
        let class = findings.first().map(|finding| finding.class);
        let mut reasons: Vec<String> = findings.into_iter().map(|finding| finding.reason).collect();
        if self.read_only {
            let subject = if reasons.is_empty() { &subject } else { "it" };
            reasons.push(format!("The run is read-only, and {} could write.", subject.replacen("The", "the", 1)));
        }
        (held, Judgement { class, reasons, ..Judgement::new(Verdict::Confirm, Kind::Sensitive, "") })
    }

    /// Whether the field holds what the run typed, or belongs to a box or a list that the run set.
    fn was_set(&self, field: &Field, secrets: &Secrets) -> bool {
        let value = tidy(&secrets.redact(&field.value));
        // An editor may wrap the text in markup, but a short text turns up inside other values by chance.
        let holds = |text: String| value == text || (text.len() >= DISTINCT_TEXT_BYTES && value.contains(&text));
        let is_typed = self.typed_texts.iter().map(|text| tidy(text)).filter(|text| !text.is_empty()).any(holds);
        is_typed || (!field.is_volatile() && self.was_chosen(field))
    }
}
