//! What a run remembers between steps, and its form as a `resume` value.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde::{Deserialize, Serialize};

use super::{Task, repeat::Unsent};
use crate::{
    Error,
    decision::{Decision, Past},
    evidence::Unsaved,
    screen::{Identity, Screen},
    systemone::Usage,
};

/// The format's version. A later one must still read this one.
const PREFIX: &str = "jev1.";

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Progress {
    pub steps: u32,
    pub history: Vec<Past>,
    pub usage: Usage,
    /// Makes this run's approvals useless to any other.
    pub nonce: u64,
    /// The first URL or app, which decides where secrets may be typed.
    pub start: String,
    /// For each expected text, whether the first screen showed it.
    pub shown_at_start: Option<Vec<bool>>,
    /// A hash of the screen on which the last step acted.
    pub acted_on: Option<u64>,
    /// For each step, a hash of its screen and its action.
    pub moves: Vec<u64>,
    pub held: Option<Held>,
    pub unsent: Option<Unsent>,
    pub unsaved: Unsaved,
    /// The steps that the chat model drafted, once it has been asked.
    pub plan: Option<Vec<String>>,
    /// For a goal that asks: which of its stages is under way, and how long the history was when that began.
    pub stage: usize,
    pub stage_start: usize,
    pub answer: Option<crate::data::Answer>,
}

/// A decision that waits for approval.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Held {
    pub id: String,
    pub decider: String,
    pub decision: Decision,
    pub target: Option<Identity>,
    pub drop: Option<Identity>,
}

impl Held {
    /// The decision with the indices that its elements have now, if they are still there.
    pub fn on(&self, screen: &Screen) -> Option<Decision> {
        let find = |wanted: &Option<Identity>| {
            let Some(wanted) = wanted else { return Some(None) };
            let alike = screen.elements.iter().filter(|element| {
                element.role == wanted.role && element.label == wanted.label && element.context == wanted.context
            });
            match alike.map(|element| element.index).collect::<Vec<_>>()[..] {
                [only] => Some(Some(only)),
                ref several => several.contains(&wanted.index).then_some(Some(wanted.index)),
            }
        };
        Some(Decision {
            target: find(&self.target)?,
            drop: find(&self.drop)?,
            also_fill: Vec::new(),
            also_set: Vec::new(),
            ..self.decision.clone()
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Saved {
    pub task: Task,
    /// The secrets themselves must be given again.
    pub secret_names: Vec<String>,
    pub progress: Progress,
}

impl Saved {
    pub fn encode(&self) -> Option<String> {
        Some(format!("{PREFIX}{}", BASE64_URL_SAFE_NO_PAD.encode(serde_json::to_vec(self).ok()?)))
    }

    pub fn decode(resume: &str) -> Result<Self, Error> {
        let bytes = resume.trim().strip_prefix(PREFIX).and_then(|data| BASE64_URL_SAFE_NO_PAD.decode(data).ok());
        bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).ok_or_else(|| {
            Error::new(
                "The resume value is cut short, or comes from a newer jev-cu. Pass an outcome's `resume` unchanged.",
            )
        })
    }
}

impl Task {
    /// The task that a `resume` value continues, and the names of its secrets. The caller adds those, the keys and
    /// whatever it wants to change.
    pub fn resumed(resume: &str) -> Result<(Self, Vec<String>), Error> {
        let Saved { task, secret_names, .. } = Saved::decode(resume)?;
        Ok((Self { resume: Some(resume.to_owned()), ..task }, secret_names))
    }
}
