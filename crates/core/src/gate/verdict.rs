//! What the gate answers.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Error, text::tidy};

/// Why an action needs a person. Of several, the first in this order is the one reported.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Class {
    Payment,
    Settings,
    Delete,
    Install,
    Auth,
    Share,
    Send,
    /// The decider rated the step as risky.
    Risk,
    /// An action that may change something, and whose meaning the gate cannot read.
    Unknown,
}

impl Class {
    pub const ALL: [Self; 9] = [
        Self::Delete,
        Self::Send,
        Self::Payment,
        Self::Auth,
        Self::Share,
        Self::Install,
        Self::Settings,
        Self::Risk,
        Self::Unknown,
    ];

    /// Completes "It would …".
    pub(super) fn consequence(self) -> &'static str {
        match self {
            Self::Delete => "delete something",
            Self::Send => "send or publish something",
            Self::Payment => "spend or move money",
            Self::Auth => "sign in or out, or change credentials or access",
            Self::Share => "share, upload or export something",
            Self::Install => "install or remove software",
            Self::Settings => "change system or security settings",
            Self::Risk => "be risky",
            Self::Unknown => "do something that cannot be read",
        }
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}").to_ascii_lowercase())
    }
}

impl<'de> Deserialize<'de> for Class {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl FromStr for Class {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.into_iter().find(|class| class.to_string().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let names = Self::ALL.map(|class| class.to_string()).join(", ");
            Error(format!("\"{}\" is not a class of action. Use one of: {names}.", tidy(name)))
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Proceed,
    /// A person must approve it.
    Confirm,
    /// A person or a stronger decider must take over.
    Escalate,
    Stop,
    Done,
}

/// The rule that gave a verdict.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "JudgementKind"))]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Budget,
    Sensitive,
    InvalidDecision,
    LowConfidence,
    NoTarget,
    /// The decider abstained.
    Blocked,
    /// The decider chose to finish, but doubts that the goal is reached.
    UnsureDone,
    /// It would leave the run's sites, or take a secret out of them.
    Scope,
    Captcha,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Judgement {
    pub verdict: Verdict,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub kind: Option<Kind>,
    /// Also set when an action proceeds because its class was allowed or approved.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub class: Option<Class>,
    /// Sentences, safe to print.
    pub reasons: Vec<String>,
    /// Names a held action, so that a person can approve it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub id: Option<String>,
}

impl Judgement {
    pub(super) fn new(verdict: Verdict, kind: impl Into<Option<Kind>>, reason: impl AsRef<str>) -> Self {
        Self { verdict, kind: kind.into(), class: None, reasons: vec![tidy(reason.as_ref())], id: None }
    }
}

/// One ground for holding an action.
#[derive(Debug, Clone)]
pub(super) struct Finding {
    pub class: Class,
    pub reason: String,
}

impl Finding {
    /// `subject` is what shows it, such as `The button "Delete"`.
    pub fn all(classes: impl IntoIterator<Item = Class>, subject: &str) -> Vec<Self> {
        let mut classes: Vec<Class> = classes.into_iter().collect();
        classes.sort();
        classes.dedup();
        let finding = |class: Class| Self { class, reason: format!("{subject} would {}.", class.consequence()) };
        classes.into_iter().map(finding).collect()
    }
}

/// Screen text as a reason shows it.
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", crate::text::clip(&tidy(text), 160))
}
