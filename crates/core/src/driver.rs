//! What a run needs from whatever reads the screen and carries out actions.

use serde::{Deserialize, Serialize};

use crate::{
    action::Action,
    gate::request::{Request, Watch},
    screen::{Screen, is_default},
};

/// Where a run works.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Place {
    Url(String),
    App(String),
    /// The page that the driver already has open.
    Current,
}

/// The sites that a run may load and read, and what it may do there.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Scope {
    /// Hosts, each with its subdomains. None means any.
    pub sites: Vec<String>,
    /// The `file:` address of the folder that the run started in, if it started on a local page.
    pub folder: Option<String>,
    /// No request that could write may leave, until the driver is opened again without this.
    #[serde(default, skip_serializing_if = "is_default")]
    pub read_only: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub credentials: Option<Credentials>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub covered: Covered,
}

/// The secrets that screenshots must not show. It is empty unless the run takes screenshots.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Covered(pub Vec<String>);

impl std::fmt::Debug for Covered {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Covered(..)")
    }
}

/// For sites that ask for a password through HTTP, and not on a page.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Credentials {
    pub user: String,
    pub password: String,
    /// The address at which the run began. Its site may be told, besides those that the scope names.
    pub start: String,
}

impl std::fmt::Debug for Credentials {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Credentials(..)")
    }
}

/// What a run tells a driver that can see requests.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Order {
    /// Rule on the next action's requests by this. It is not taken while a request waits.
    Watch { watch: Watch },
    /// Send the request that waits, or fail it. `watch` is for the rest of its action.
    Answer { send: bool, watch: Watch },
    /// The run is over. Fail whatever waits, and hold nothing more.
    StandDown,
}

/// How to look.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Look {
    /// Folded terms of the goal. A reader that must leave controls out keeps those that hold them.
    pub terms: Vec<String>,
    /// Accessibility text must be the whole tree, not a diff.
    pub full: bool,
    /// Fills `Screen::document` too, if the driver can.
    #[serde(default, skip_serializing_if = "is_default")]
    pub document: bool,
    /// The shape of the list that is being read, by which a page with a single card is known to be part of it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shape: String,
}

/// What came of an action.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "result", rename_all = "snake_case")]
pub enum Acted {
    /// `reshaped`: after typing, controls came or went, or more may be about to, so other fields need a fresh look.
    Done {
        #[serde(default)]
        reshaped: bool,
    },
    /// No input was sent: the target is gone, renamed, moved to another context or covered.
    Stale { reason: String },
    /// Input was sent and did not take, as when a field reads back another value.
    Refused { reason: String },
}

/// A driver cannot go on. The message names the cause and the next step.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[error("{message}")]
pub struct DriverError {
    pub message: String,
}

impl DriverError {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into() }
    }
}

/// Every method ends within a cap of its own, and may be dropped halfway when a run is cancelled.
#[expect(async_fn_in_trait, reason = "drivers stay on one thread, as they must in WebAssembly")]
pub trait Driver {
    /// Goes to the place, and from then on loads and reads nothing outside `scope`. It may be called again.
    async fn open(&mut self, place: &Place, scope: &Scope) -> Result<(), DriverError>;

    /// Waits for what the last action set off to settle, then reads the screen.
    async fn observe(&mut self, look: &Look) -> Result<Screen, DriverError>;

    /// Checks that the target is as the last look found it, then sends the input. It does not wait to settle.
    async fn act(&mut self, action: &Action) -> Result<Acted, DriverError>;

    /// Carries out the order, and gives the request that waits for an answer, or that `StandDown` failed.
    /// It is called only on a driver whose screens say that it watches requests.
    async fn guard(&mut self, _order: &Order) -> Result<Option<Request>, DriverError> {
        Err(DriverError::new("This driver cannot hold requests. Pass `guard` on to the driver that it wraps."))
    }

    /// A JPEG of the viewport, if the driver can take one. It is for people and never goes to a model.
    async fn screenshot(&mut self) -> Result<Option<Vec<u8>>, DriverError>;

    /// Closes what the driver opened, and nothing else.
    async fn close(&mut self);
}
