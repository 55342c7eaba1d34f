//! How a run ended.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    data::{Answer, Row, RowSource},
    decision::{Operation, Past},
    evidence::Arrival,
    gate::{Judgement, Verdict, request::HeldRequest},
    questions::four::Choice,
    screen::{Identity, is_default},
    systemone::Usage,
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Done,
    DryRun,
    /// An action waits for a person's approval.
    Confirm,
    /// The run cannot tell what to do next.
    Escalate,
    /// Out of time, cancelled, or too unsure to go on.
    Stop,
    MaxSteps,
    #[default]
    Error,
}

impl Status {
    /// How a run ends when the gate does not let it go on.
    pub fn of(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Confirm => Self::Confirm,
            Verdict::Stop => Self::Stop,
            _ => Self::Escalate,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::DryRun => "dry_run",
            Self::Confirm => "confirm",
            Self::Escalate => "escalate",
            Self::Stop => "stop",
            Self::MaxSteps => "max_steps",
            Self::Error => "error",
        }
    }
}

/// The best reason there is to believe that a run is done.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Ground {
    /// The caller's check passed.
    Check,
    /// The server accepted a write.
    Write,
    /// Only the decider says so, though nothing speaks against it.
    Decider,
    /// The answer or the data was read from the page.
    Page,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Outcome {
    pub status: Status,
    pub message: String,
    /// How many steps were carried out. One step may fill several fields.
    pub steps: u32,
    /// The step at which the run ended.
    pub step: u32,
    /// Whether a check of the caller's ran and passed.
    pub verified: bool,
    /// What `done` rests on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rests_on: Option<Ground>,
    /// How the last page arrived.
    #[serde(default, skip_serializing_if = "is_default")]
    pub arrival: Option<Arrival>,
    pub elapsed_ms: f64,
    pub actions: Vec<Past>,
    /// The last decision, and the gate's judgement of it.
    pub decision: Option<Choice>,
    pub gate: Option<Judgement>,
    /// The action that was previewed or held.
    pub planned: Option<Planned>,
    /// Continues the run in a later call. It holds no secret.
    pub resume: Option<String>,
    pub trace_path: Option<String>,
    pub usage: Usage,
    pub timing: Timing,
    /// The URL or app of the last screen.
    pub place: String,
    /// The paths of downloaded files.
    pub downloads: Vec<String>,
    /// The answer to a goal that asks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub answer: Option<Answer>,
    /// The extracted rows. Unless the run is done, they are only part of the list.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "ts", ts(type = "{ [name: string]: string | number | boolean | null }[]"))]
    pub data: Option<Vec<Row>>,
    /// Where each of those rows was read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sources: Option<Vec<RowSource>>,
    /// With `show_request`: the `url` and `body` that would have been sent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub request: Option<Value>,
}

impl Outcome {
    /// The outcome of a run that could not start.
    pub fn error(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }
}

/// An action that has not been carried out yet.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Planned {
    /// Named as in `Choice`.
    pub action: String,
    pub target_index: Option<u32>,
    pub target_label: Option<String>,
    pub operation: Operation,
    pub target: Option<Identity>,
    pub text: Option<String>,
    pub place: String,
    /// One line for a person.
    pub summary: String,
    /// Set when the action was carried out, and what is held is this request that it set off.
    #[serde(default, skip_serializing_if = "is_default")]
    pub request: Option<HeldRequest>,
}

/// Milliseconds by phase, and the driver's protocol calls.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Timing {
    pub open_ms: f64,
    pub settle_ms: f64,
    pub observe_ms: f64,
    pub decide_ms: f64,
    pub act_ms: f64,
    pub calls: u32,
}

impl Timing {
    pub(super) fn since(&self, earlier: &Self) -> Self {
        let span = |now: f64, then: f64| ((now - then) * 10.0).round() / 10.0;
        Self {
            open_ms: span(self.open_ms, earlier.open_ms),
            settle_ms: span(self.settle_ms, earlier.settle_ms),
            observe_ms: span(self.observe_ms, earlier.observe_ms),
            decide_ms: span(self.decide_ms, earlier.decide_ms),
            act_ms: span(self.act_ms, earlier.act_ms),
            calls: self.calls - earlier.calls,
        }
    }
}
