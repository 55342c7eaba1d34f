//! Data out. A page is cut into records and values, each with its place, and reading means choosing among them.
//! Counting and comparing are done in code, so every result is on the page or computed from values that are.

pub(crate) mod ask;
mod date;
mod document;
mod export;
pub(crate) mod fields;
mod flat;
pub(crate) mod goal;
mod number;
mod request;
pub(crate) mod table;
pub(crate) mod trail;
mod value;
pub(crate) mod words;

pub use document::{Column, Document, List, Paging, Pair, Part, Passage, Section};
pub use export::csv;
pub use request::{Extraction, Field, Kind, Pages};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// One extracted record: each field's name with its value.
pub type Row = Map<String, Value>;

/// The answer to a goal that asks.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(default)]
pub struct Answer {
    pub text: String,
    /// What it was read or computed from.
    pub sources: Vec<Source>,
}

/// A text and where it stands.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(default)]
pub struct Source {
    /// The address of the page or frame, or the app's name.
    pub place: String,
    /// A CSS path to the element that holds the text. ` >>> ` steps into a shadow root. Empty in an app.
    pub path: String,
    pub text: String,
}

/// Where an extracted row stands, and the text that each of its values was read from.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(default)]
pub struct RowSource {
    pub place: String,
    pub path: String,
    #[cfg_attr(feature = "ts", ts(as = "std::collections::BTreeMap<String, String>"))]
    pub texts: Map<String, Value>,
}
