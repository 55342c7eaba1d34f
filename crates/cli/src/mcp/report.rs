//! What a tool answers. It holds neither `resume` nor a held action's id, with which a caller could approve it.

use jev_cu_core::{
    decision::Past,
    evidence::{Arrival, Message},
    gate::Verdict,
    run::{Outcome, Status},
    screen::Screen,
    text::{clip, tidy},
};
use serde::Serialize;
use serde_json::Value;

const MESSAGE_CHARS: usize = 300;

/// A call that ends early still answers with a report.
pub type Answer<T = Report> = Result<T, Box<Report>>;

pub fn refuse<T>(message: impl ToString) -> Answer<T> {
    Err(Box::new(Report::error(message)))
}

/// docs/mcp.md describes each member.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub status: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verified: Option<bool>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub planned: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dialog: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub messages: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub elements: Option<Vec<String>>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub gone: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sections: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tabs: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub csv: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub downloads: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace_path: Option<String>,
    /// A JPEG, which is sent beside the JSON.
    #[serde(skip)]
    pub picture: Option<Vec<u8>>,
}

impl Report {
    pub fn new(status: Status, message: impl Into<String>) -> Self {
        Self { status: status.word().into(), message: message.into(), ..Self::default() }
    }

    pub fn error(message: impl ToString) -> Self {
        Self::new(Status::Error, message.to_string())
    }

    pub fn is_error(&self) -> bool {
        self.status == Status::Error.word()
    }

    pub fn of(outcome: &Outcome) -> Self {
        let line = |past: &Past| match &past.refused {
            Some(reason) => format!("{} (did not take: {reason})", past.summary()),
            None => past.summary(),
        };
        let is_pending = matches!(outcome.status, Status::DryRun | Status::Confirm);
        let mut report = Self {
            actions: outcome.actions.iter().map(line).collect(),
            planned: outcome.planned.as_ref().filter(|_| is_pending).map(|planned| planned.summary.clone()),
            answer: outcome.answer.as_ref().map(|answer| answer.text.clone()),
            downloads: outcome.downloads.clone(),
            trace_path: outcome.trace_path.clone(),
            ..Self::new(outcome.status, &outcome.message)
        };
        let is_held = outcome.gate.as_ref().is_some_and(|gate| gate.verdict == Verdict::Confirm);
        if outcome.status == Status::Confirm && is_held && outcome.resume.is_some() {
            report.message +=
                " Nobody was asked. Tell the person: they can do it by hand, or allow it in the server's flags.";
        }
        report
    }

    /// Adds where the screen is, what it has to tell, and the start of `text`.
    pub fn with_text(mut self, screen: &Screen, text: &str, most: usize) -> Self {
        self.text = (most > 0).then(|| clip(text, most));
        if self.text.as_ref().is_some_and(|clipped| clipped != text) {
            let length = text.chars().count();
            self.notes.push(format!("The text has {length} characters. `observe` with maxText gives more of it."));
        }
        (self.place, self.title) = (Some(screen.place.clone()), Some(screen.title.clone()));
        self.dialog = screen.dialog.as_ref().map(|dialog| dialog.title.clone());
        self.messages = screen.messages.iter().map(worded).collect();
        self.notes.extend(screen.report.arrival.as_ref().and_then(failure));
        self
    }
}

pub fn worded(message: &Message) -> String {
    let kind = format!("{:?}", message.kind).to_ascii_lowercase();
    format!("{kind}: {}", clip(&tidy(&message.text), MESSAGE_CHARS))
}

/// Why a page did not load, if it did not.
pub fn failure(arrival: &Arrival) -> Option<String> {
    let cause = arrival.error.clone().or_else(|| arrival.status.map(|status| format!("HTTP {status}")));
    cause.filter(|_| arrival.has_failed()).map(|cause| format!("The page came with an error ({cause})."))
}
