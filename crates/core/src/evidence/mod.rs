//! What an action did, as facts. Drivers report them, and the core draws the conclusions.

mod contrary;
mod gather;
mod unsaved;
mod wish;

use serde::{Deserialize, Serialize};

pub(crate) use self::{
    contrary::Facts,
    gather::{gather, is_toggle},
    unsaved::{Unsaved, is_final_submit},
    wish::Wish,
};
use crate::{screen::is_default, text::clip};

/// What a driver saw on the network since the look before.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "NetworkReport"))]
#[serde(rename_all = "camelCase", default)]
pub struct Report {
    /// Whether the driver can see requests. If it cannot, the lack of a write says nothing.
    pub watched: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub writes: Vec<Write>,
    /// Set when the tab loaded a new document.
    #[serde(default, skip_serializing_if = "is_default")]
    pub arrival: Option<Arrival>,
}

/// A request that an action set off and that is not a plain read.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Write {
    pub method: String,
    pub url: String,
    /// The status of its own answer, not of a page that it was redirected to. `None` while there is no answer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub status: Option<u16>,
    /// Why it got no answer, in the browser's words.
    #[serde(default, skip_serializing_if = "is_default")]
    pub error: Option<String>,
    /// Where its answer sent the browser.
    #[serde(default, skip_serializing_if = "is_default")]
    pub redirect: Option<String>,
    /// A form sent it, so its answer is the next page.
    #[serde(default, skip_serializing_if = "is_default")]
    pub document: bool,
    /// It only fetches, as a search or a GraphQL query does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reads: bool,
}

impl Write {
    /// Whether the server took it. A redirect counts, since that is how most forms are answered.
    pub fn is_accepted(&self) -> bool {
        !self.reads && self.status.is_some_and(|status| (200..400).contains(&status))
    }

    /// A request that the browser gave up because the page moved on may well have arrived, so it is not refused.
    pub fn is_refused(&self) -> bool {
        let failed = self.error.as_ref().is_some_and(|error| !error.contains("ABORTED"));
        !self.reads && self.status.map_or(failed, |status| status >= 400)
    }

    pub fn is_pending(&self) -> bool {
        self.status.is_none() && self.error.is_none()
    }

    /// Its address without the host and the query.
    pub fn path(&self) -> String {
        clip(url::Url::parse(&self.url).as_ref().map_or(&self.url, |url| url.path()), 120)
    }

    /// How it ended, in a few words.
    pub fn ending(&self) -> String {
        let status = self.status.map(|status| format!("HTTP {status}"));
        status.or_else(|| self.error.clone()).unwrap_or_else(|| "no answer yet".into())
    }
}

/// How a document came to be in the tab.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Arrival {
    /// `None` when no server answered, as for a local file.
    #[serde(default, skip_serializing_if = "is_default")]
    pub status: Option<u16>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub redirected: bool,
    /// Set when the tab shows the browser's own error page.
    #[serde(default, skip_serializing_if = "is_default")]
    pub error: Option<String>,
}

impl Arrival {
    pub fn has_failed(&self) -> bool {
        self.error.is_some() || self.status.is_some_and(|status| status >= 400)
    }
}

/// An alert, a toast, a status line or a field's error.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "ScreenMessage"))]
#[serde(rename_all = "camelCase", default)]
pub struct Message {
    pub kind: MessageKind,
    pub text: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum MessageKind {
    Error,
    Warning,
    Success,
    /// A search or a list has no results.
    Empty,
    /// The page does not say which kind it is.
    #[default]
    Info,
}

/// What one action did.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Evidence {
    #[serde(default, skip_serializing_if = "is_default")]
    pub writes: Vec<Write>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub arrival: Option<Arrival>,
    /// The messages that came up with it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub messages: Vec<Message>,
    /// A sign-in form came up where there was none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sign_in: bool,
    /// It only brought up a question. This is the label of the button that confirms.
    #[serde(default, skip_serializing_if = "is_default")]
    pub asks_to_confirm: Option<String>,
}

impl Evidence {
    /// Its facts as short phrases, for a model or a person.
    pub fn phrases(&self) -> Vec<String> {
        let writes = self.writes.iter().filter(|write| !write.reads);
        let writes = writes.map(|write| format!("{} {}: {}", write.method, write.path(), write.ending()));
        let failed =
            self.arrival.iter().filter(|arrival| arrival.has_failed()).map(|_| "the page failed to load".into());
        let errors = self.messages.iter().filter(|message| message.kind == MessageKind::Error);
        let errors = errors.map(|message| format!("error: {}", clip(&message.text, 120)));
        let sign_in = self.sign_in.then(|| "a sign-in form came up".into());
        let confirm = self.asks_to_confirm.iter().map(|_| "the page asks to confirm".into());
        writes.chain(failed).chain(errors).chain(sign_in).chain(confirm).collect()
    }
}
