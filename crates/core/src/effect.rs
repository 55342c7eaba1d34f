//! What the core asks of its host, and what the host answers.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    driver::{Acted, Look, Order, Place, Scope},
    gate::{Approved, Judgement, request::Request},
    http::{HttpRequest, HttpResponse},
    questions::four::{Choice, Prompt},
    run::{Outcome, Planned, Resources},
    screen::Screen,
    trace::Record,
};

/// An effect, with the id that its reply must carry.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Command {
    pub id: u32,
    pub effect: Effect,
}

/// Effects may overlap, though never two for the driver. Any that takes a reply may be answered `Failed`.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Effect {
    /// `Driver::open`; reply `Done`. With `resumed`, a driver that still has the page should stay where it is.
    Open { place: Place, scope: Scope, resumed: bool },
    /// `Driver::observe`; reply `Screen`, or `Text` with accessibility text.
    Observe { look: Look },
    /// `Driver::act`; reply `Acted`.
    Act {
        #[serde(serialize_with = "plain_command")]
        #[cfg_attr(feature = "ts", ts(as = "crate::action::Action"))]
        action: Approved,
    },
    /// `Driver::guard`; reply `Held`, or `Done` when no request waits.
    Guard { order: Order },
    /// `Driver::screenshot`; reply `Text` with the JPEG in base64, or `Done` when there is none.
    Capture,
    /// Reply `Http`.
    Http { request: HttpRequest },
    /// The caller's own decider; reply `Decided`.
    Decide { prompt: Box<Prompt> },
    /// The caller's resources, before a decision and again after it; reply `Resources`.
    Resources { step: u32, decision: Option<Box<Choice>> },
    /// The caller's check of the screen's text; reply `Flag`.
    Verify { text: String },
    /// Asks a person about a held action; reply `Flag`.
    Confirm { planned: Box<Planned>, gate: Judgement },
    /// Marks an approval as used for good; reply `Flag`, true only the first time for that id.
    Spend { approval: String },
    /// Reads an entry of the memory in `folder`; reply `Text`, or `Done` when there is none.
    Recall { folder: String, key: String },
    /// Stores an entry whole or not at all, in place of any other of that key, and keeps only the newest `keep`
    /// entries; reply `Done`.
    Remember { folder: String, key: String, entry: String, keep: usize },
    /// A stepwise run waits here before it acts; reply `Done`.
    Pause { planned: Box<Planned> },
    /// Reply `Done`.
    Sleep { ms: f64 },
    /// Appends to the trace before the next effect is carried out. No reply. `line` reports it to a person.
    Record { record: Box<Record>, line: Option<String> },
    /// Abandons the effect with that id. No reply.
    Cancel { target: u32 },
    /// The last effect. No reply.
    Finish { outcome: Box<Outcome> },
}

fn plain_command<S: serde::Serializer>(approved: &Approved, serializer: S) -> Result<S::Ok, S::Error> {
    approved.action().serialize(serializer)
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "type", content = "value", rename_all = "snake_case")]
pub enum Reply {
    Done,
    Screen(Box<Screen>),
    Text(String),
    Acted(Acted),
    Held(Box<Request>),
    Http(HttpResponse),
    /// Shaped like a `Choice`. Whatever is malformed in it counts as missing.
    Decided(Value),
    Resources(Resources),
    Flag(bool),
    Failed(String),
}

impl Reply {
    /// The message for a reply that is not the one its effect calls for.
    pub(crate) fn failure(self) -> String {
        match self {
            Self::Failed(message) => message,
            _ => "The host answered an effect with the wrong kind of reply.".into(),
        }
    }
}
