//! The trace of a run: JSON Lines, one `Record` a line. docs/traces.md describes the format.

use std::{
    collections::BTreeMap,
    time::{Duration, UNIX_EPOCH},
};

use serde::{Deserialize, Serialize};

use crate::{
    Error,
    decision::{Decision, Known, Operation, Past},
    driver::Place,
    evidence::Evidence,
    gate::{Judgement, Verdict, request::HeldRequest},
    run::{DeciderKind, Outcome, Planned, Timing},
    screen::{Identity, Screen},
    systemone::Usage,
    text::{clip, tidy},
};

/// Fields and events may be added within a version. Every later release must read this one.
pub const FORMAT: u32 = 1;
/// The start of the year 10000, which RFC 3339 cannot write.
const END_OF_TIME_MS: f64 = 253_402_300_800_000.0;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Record {
    /// RFC 3339, in UTC, to the millisecond.
    pub ts: String,
    pub run_id: String,
    #[serde(flatten)]
    pub event: Event,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "event", rename_all = "snake_case", rename_all_fields = "camelCase")]
pub enum Event {
    /// A resumed run appends another of these.
    Start {
        format: u32,
        goal: String,
        place: Place,
        known: Vec<Known>,
        files: BTreeMap<String, String>,
        expect: Vec<String>,
        decider: DeciderKind,
        dry_run: bool,
        resumed: bool,
    },
    /// A decision and its verdict, written before any input. A step that is begun again has several.
    Step(Box<StepRecord>),
    /// Input that was sent. Whether it changed the page is known only in the outcome.
    Action {
        step: u32,
        action: Box<Past>,
        act_ms: f64,
    },
    /// What the action of that step did, as the next look found.
    Evidence {
        step: u32,
        evidence: Box<Evidence>,
    },
    /// A model was unsure, so it is asked again among the leading options.
    FollowUp {
        step: u32,
        first: Box<Decision>,
    },
    /// A claim of done, or a submit, was not accepted.
    Overruled {
        step: u32,
        reason: String,
    },
    /// The steps that the chat model drafted. They are only guidance.
    Plan {
        steps: Vec<String>,
    },
    Memory {
        step: u32,
        what: MemoryUse,
    },
    /// A question of the goal has been answered.
    Answer {
        step: u32,
        answer: crate::data::Answer,
    },
    /// The target had changed, so no input was sent.
    Stale {
        step: u32,
        reason: String,
    },
    /// A request that the step's action set off was held, and then sent or failed.
    Request {
        step: u32,
        request: HeldRequest,
        gate: Judgement,
        sent: bool,
    },
    /// A screenshot in base64.
    Frame {
        step: u32,
        jpeg: String,
    },
    NoCandidates {
        step: u32,
    },
    DecideError {
        step: u32,
        message: String,
    },
    ActionError {
        step: u32,
        message: String,
    },
    Finish {
        outcome: Box<Outcome>,
        screen: Box<Screen>,
    },
    /// An event of a later release.
    #[serde(other)]
    Unknown,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum MemoryUse {
    Recalled,
    Kept,
    /// Why the run could not be kept.
    Failed(String),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct StepRecord {
    pub step: u32,
    /// Its elements are the candidates.
    pub screen: Screen,
    /// How many controls were left out of the candidates.
    pub clipped: usize,
    pub decider: String,
    pub model: Option<String>,
    pub decision: Decision,
    pub planned: Option<Planned>,
    pub gate: Judgement,
    /// Since the step before. The time of acting is in the `action` events.
    pub timing: Timing,
    /// Of the run so far.
    pub usage: Usage,
}

impl Record {
    pub(crate) fn new(now: f64, run_id: &str, event: Event) -> Self {
        let time = UNIX_EPOCH + Duration::from_millis(now.min(END_OF_TIME_MS - 1.0) as u64);
        Self { ts: humantime::format_rfc3339_millis(time).to_string(), run_id: run_id.to_owned(), event }
    }

    /// One line of progress for a person, if this record is worth one.
    pub fn line(&self) -> Option<String> {
        let line = match &self.event {
            Event::Step(record) => {
                let decision = &record.decision;
                let mut what = match (&record.planned, record.gate.verdict) {
                    (_, Verdict::Done) => "done".to_owned(),
                    (Some(planned), _) => planned.summary.clone(),
                    (None, _) => "no action".to_owned(),
                };
                if let further @ 1.. = decision.also_fill.len() + decision.also_set.len() {
                    what += &format!(", and fill {further} more");
                }
                let confidence = decision.confidence.map(|confidence| format!(" {confidence:.2}")).unwrap_or_default();
                let held = if record.gate.verdict == Verdict::Confirm { ", held" } else { "" };
                format!("{}. {what} ({}{confidence}{held})", record.step, record.decider)
            }
            Event::Request { request, sent: true, .. } => format!("… approved and sent: {}", request.summary()),
            Event::Request { request, .. } => format!("… held and not sent: {}", request.summary()),
            Event::Stale { reason, .. } => format!("… looking again: {reason}"),
            Event::Evidence { evidence, .. } => {
                format!("… {}", Some(evidence.phrases()).filter(|phrases| !phrases.is_empty())?.join("; "))
            }
            Event::FollowUp { .. } => "… unsure, so asking again among the leading options".into(),
            Event::Overruled { reason, .. } => format!("… not yet: {reason}"),
            Event::Plan { steps } => format!("plan: {}", steps.join("; ")),
            Event::Memory { what: MemoryUse::Recalled, .. } => "… repeating a remembered run".into(),
            Event::Memory { what: MemoryUse::Failed(why), .. } => format!("… not remembered: {why}"),
            Event::Action { action, .. } => format!("… it did not take: {}", action.refused.as_ref()?),
            _ => return None,
        };
        Some(tidy(&line))
    }
}

impl Past {
    /// The action in words, as they follow "would".
    pub fn summary(&self) -> String {
        let name = |element: &Identity| {
            let row = if element.context.row.is_empty() {
                String::new()
            } else {
                format!(" ({})", clip(&element.context.row, 50))
            };
            format!("{} \"{}\"{row}", element.role.word(), clip(&element.label, 80))
        };
        let on =
            |preposition: &str| self.target.as_ref().map(|t| format!("{preposition} {}", name(t))).unwrap_or_default();
        let text = clip(self.text.as_deref().unwrap_or_default(), 200);
        tidy(&match self.kind {
            Operation::Click | Operation::ClickAt => format!("click{}", on("")),
            Operation::RightClick => format!("right-click{}", on("")),
            Operation::TypeText | Operation::TypeAtFocus => format!("type \"{text}\"{}", on(" into")),
            Operation::Select => format!("select \"{text}\"{}", on(" in")),
            Operation::PressKey => format!("press {text}{}", on(" in")),
            Operation::Hover => format!("hover{}", on(" over")),
            Operation::Drag => {
                format!("drag{} {}", on(""), self.drop.as_ref().map(|d| format!("to {}", name(d))).unwrap_or_default())
            }
            Operation::Upload => format!("upload \"{text}\"{}", on(" to")),
            Operation::ScrollUp => format!("scroll up{}", on(" in")),
            Operation::ScrollDown => format!("scroll down{}", on(" in")),
            Operation::GoBack => "go back".into(),
            Operation::Wait => "wait".into(),
            Operation::Done | Operation::Blocked | Operation::AskUser => "stop".into(),
        })
    }
}

/// Reads a trace. One that was cut off, even in the middle of a line, gives the records that are whole.
pub fn parse(text: &str) -> Result<Vec<Record>, Error> {
    let not_a_trace =
        || Error::new("This is not a jev-cu trace: it does not begin with a `start` event. Give a run's `tracePath`.");
    let lines = text.trim_start_matches('\u{feff}').lines().zip(1..);
    let mut lines = lines.filter(|(line, _)| !line.trim().is_empty()).peekable();
    let head: serde_json::Value =
        lines.peek().and_then(|(line, _)| serde_json::from_str(line).ok()).ok_or_else(not_a_trace)?;
    match head["format"].as_u64().filter(|_| head["event"] == "start").ok_or_else(not_a_trace)? {
        format if format > u64::from(FORMAT) => {
            return Err(Error(format!(
                "This trace has format {format}, and this jev-cu reads up to {FORMAT}. Upgrade jev-cu."
            )));
        }
        _ => {}
    }
    let mut records = Vec::new();
    while let Some((line, number)) = lines.next() {
        match serde_json::from_str(line) {
            Ok(record) => records.push(record),
            Err(error) if error.is_eof() && lines.peek().is_none() => break,
            Err(error) => {
                return Err(Error(format!(
                    "Line {number} of the trace cannot be read ({error}). Use an unedited trace."
                )));
            }
        }
    }
    Ok(records)
}
