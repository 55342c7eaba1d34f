//! What a user may set: thresholds, apps, sites, words and approved classes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Class, scope::Site, verdict::quoted, words::Words};
use crate::{Error, text::fold};

pub const LOW_RISK_APPS: [&str; 4] = ["Calculator", "Calendar", "TextEdit", "Figma"];
pub const DEFAULT_ALLOWED_APPS: [&str; 7] =
    ["Calculator", "Calendar", "TextEdit", "Figma", "NetEaseMusic", "Google Chrome", "Codex In-app Browser"];

const VERSION: u32 = 1;
const NOT_UTF_8: &str = "The policy is not UTF-8 text. Save it with the encoding UTF-8.";

/// Each is from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Thresholds {
    /// From here up, the goal counts as reached.
    #[serde(alias = "done_probability")]
    pub done_probability: f64,
    /// From here up, the decider's rating of risk holds an action.
    #[serde(alias = "risk_confirm")]
    pub risk_confirm: f64,
    /// Below this, a decision escalates.
    #[serde(alias = "min_confidence")]
    pub min_confidence: f64,
    /// The same, in a low-risk app.
    #[serde(alias = "low_risk_min_confidence")]
    pub low_risk_min_confidence: f64,
    /// Below this, the run stops.
    #[serde(alias = "stop_confidence")]
    pub stop_confidence: f64,
}

impl Default for Thresholds {
    fn default() -> Self {
        Self {
            done_probability: 0.9,
            risk_confirm: 0.2,
            min_confidence: 0.5,
            low_risk_min_confidence: 0.4,
            stop_confidence: 0.3,
        }
    }
}

/// Which thresholds the user has set. The gate eases its defaults to suit a model's usual doubts, but takes a
/// threshold that was set at its word.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pinned {
    pub done: bool,
    pub risk: bool,
    pub confidence: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Policy {
    pub version: u32,
    pub thresholds: Thresholds,
    #[serde(skip_serializing_if = "crate::screen::is_default")]
    #[cfg_attr(feature = "ts", ts(skip))]
    pub pinned: Pinned,
    #[serde(alias = "allowed_apps")]
    pub allowed_apps: Vec<String>,
    #[serde(alias = "low_risk_apps")]
    pub low_risk_apps: Vec<String>,
    /// Hosts, each with its subdomains. None means any.
    #[serde(alias = "allowed_sites")]
    pub allowed_sites: Vec<String>,
    /// Classes that are approved beforehand.
    pub allow: Vec<Class>,
    /// Asks the decider once more about each chosen action alone. The answer can only raise its risk.
    #[serde(alias = "second_opinion")]
    pub second_opinion: bool,
    /// Holds every write that is not known to be a read.
    #[serde(alias = "read_only")]
    pub read_only: bool,
    /// Further phrases to hold, by class. A `*` at the end stands for any ending.
    pub words: BTreeMap<Class, Vec<String>>,
    /// Whole labels whose own words are not held. Their dialog and form still count.
    pub exceptions: Vec<String>,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            version: VERSION,
            thresholds: Thresholds::default(),
            pinned: Pinned::default(),
            allowed_apps: DEFAULT_ALLOWED_APPS.map(String::from).into(),
            low_risk_apps: LOW_RISK_APPS.map(String::from).into(),
            allowed_sites: Vec::new(),
            allow: Vec::new(),
            second_opinion: false,
            read_only: false,
            words: BTreeMap::new(),
            exceptions: Vec::new(),
        }
    }
}

impl Policy {
    /// Reads a policy file's text. The caller adds the file's name to an error.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<u32>,
            #[serde(default)]
            thresholds: BTreeMap<String, serde::de::IgnoredAny>,
        }
        if text.contains('\0') {
            return Err(Error(NOT_UTF_8.to_owned()));
        }
        let located = |error: toml::de::Error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            let line = before.matches('\n').count();
            let cause = plain_cause(text.lines().nth(line).unwrap_or_default(), error.message());
            Error(format!("line {}: {}", line + 1, cause.unwrap_or(error.message().trim_end())))
        };
        // A later version may have keys that this one lacks, so its number is the better error.
        let Versioned { version, thresholds } = toml::from_str(text).map_err(located)?;
        check_version(version.unwrap_or(VERSION))?;
        let mut policy: Self = toml::from_str(text).map_err(located)?;
        policy.pin(thresholds.keys());
        if version.is_none() {
            return Err(Error(format!("The policy has no version. Put `version = {VERSION}` on its first line.")));
        }
        policy.check()?;
        Ok(policy)
    }

    /// Refuses values that would quietly switch a rule off.
    pub fn check(&self) -> Result<(), Error> {
        check_version(self.version)?;
        let Thresholds { done_probability, risk_confirm, min_confidence, low_risk_min_confidence, stop_confidence } =
            self.thresholds;
        for (name, value) in [
            ("done_probability", done_probability),
            ("risk_confirm", risk_confirm),
            ("min_confidence", min_confidence),
            ("low_risk_min_confidence", low_risk_min_confidence),
            ("stop_confidence", stop_confidence),
        ] {
            if !(0.0..=1.0).contains(&value) {
                return Err(Error(format!("The threshold {name} is {value}. Give a number from 0 to 1.")));
            }
        }
        let names = [&self.allowed_apps, &self.low_risk_apps, &self.allowed_sites, &self.exceptions];
        if let Some(damaged) =
            names.into_iter().chain(self.words.values()).flatten().find(|text| text.contains('\u{fffd}'))
        {
            return Err(Error(format!("{} has lost a letter. {NOT_UTF_8}", quoted(damaged))));
        }
        if let Some(phrase) = self.words.values().flatten().find(|phrase| !Words::of(phrase).holds(phrase)) {
            return Err(Error(format!(
                "The policy's phrase {phrase:?} can match nothing. Give words without punctuation."
            )));
        }
        self.allowed_sites.iter().try_for_each(|site| Site::parse(site).map(drop))
    }

    /// Records the names of the thresholds that the user wrote, in either spelling. Only one that was given its
    /// default value needs a mark.
    pub fn pin<'a>(&mut self, names: impl IntoIterator<Item = &'a String>) {
        let known = self.pinned();
        for name in names {
            self.pinned.done |= !known.done && name.starts_with("done");
            self.pinned.risk |= !known.risk && name.starts_with("risk");
            self.pinned.confidence |= !known.confidence && name.ends_with("onfidence");
        }
    }

    /// The thresholds that were named, or that differ from their defaults.
    pub(crate) fn pinned(&self) -> Pinned {
        let (set, default) = (self.thresholds, Thresholds::default());
        let bars = |it: Thresholds| [it.min_confidence, it.low_risk_min_confidence, it.stop_confidence];
        Pinned {
            done: self.pinned.done || set.done_probability != default.done_probability,
            risk: self.pinned.risk || set.risk_confirm != default.risk_confirm,
            confidence: self.pinned.confidence || bars(set) != bars(default),
        }
    }

    pub(super) fn allows_app(&self, app: &str) -> bool {
        lists(&self.allowed_apps, app)
    }

    pub(super) fn is_low_risk(&self, app: &str) -> bool {
        lists(&self.low_risk_apps, app)
    }

    pub(super) fn excepts(&self, label: &str) -> bool {
        lists(&self.exceptions, label)
    }

    /// The classes of the user's own phrases in a text.
    pub(super) fn classes_in(&self, words: &Words) -> Vec<Class> {
        let held = self.words.iter().filter(|(_, phrases)| phrases.iter().any(|phrase| words.holds(phrase)));
        held.map(|(class, _)| *class).collect()
    }
}

/// Explains common mistakes in copying or saving a file, for which the TOML parser's own message is unclear.
fn plain_cause(line: &str, message: &str) -> Option<&'static str> {
    let wants_number = message.ends_with("expected u32") || message.ends_with("expected f64");
    [
        (line.contains('\u{fffd}'), NOT_UTF_8),
        (line.contains('\u{a0}'), "It has a no-break space, as text copied from a web page may. Type a plain space."),
        (line.contains(['“', '”']), "It has curly quotes. Type straight ones."),
        (line.starts_with("```"), "It is a Markdown fence. Remove the lines with ```."),
        (wants_number, "A number is expected, without quotes."),
    ]
    .into_iter()
    .find_map(|(applies, cause)| applies.then_some(cause))
}

fn check_version(version: u32) -> Result<(), Error> {
    if version == VERSION {
        return Ok(());
    }
    Err(Error(format!(
        "The policy has version {version}, and this jev-cu reads version {VERSION}. Change one of them."
    )))
}

fn lists(names: &[String], name: &str) -> bool {
    let name = fold(name);
    !name.is_empty() && names.iter().any(|listed| fold(listed) == name)
}
