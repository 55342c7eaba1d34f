//! What a decider is shown, and what every decider answers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    evidence::Evidence,
    screen::{Identity, Screen, is_default},
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Operation {
    Click,
    RightClick,
    TypeText,
    Select,
    PressKey,
    Hover,
    Drag,
    Upload,
    ScrollUp,
    ScrollDown,
    GoBack,
    Wait,
    Done,
    /// The decider abstains.
    #[default]
    Blocked,
    /// Accessibility text only: a click at the caller's coordinates.
    ClickAt,
    /// Accessibility text only: typing into whatever has the focus.
    TypeAtFocus,
    /// Accessibility text only: a person must decide.
    AskUser,
}

impl Operation {
    /// Whether it can change nothing but what is in view.
    pub fn only_looks(self) -> bool {
        matches!(self, Self::Hover | Self::ScrollUp | Self::ScrollDown | Self::Wait)
    }
}

/// Which text to type, or which file to upload.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum TextChoice {
    /// The name of a `Known`.
    Known(String),
    /// Text that the decider took from the goal or the screen.
    Literal(String),
}

/// A further field to fill in the same step.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Fill {
    pub target: u32,
    pub text: TextChoice,
    pub confidence: f64,
}

/// A further list or box to set in the same step.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Setting {
    pub target: u32,
    /// A position in a list's `options`. A box has none, and is clicked.
    pub option: Option<u32>,
    pub confidence: f64,
}

/// A decider's answer. It is a claim until the gate has judged it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Decision {
    /// `None` when the answer named nothing that was offered.
    pub operation: Option<Operation>,
    pub target: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub drop: Option<u32>,
    /// A position in the target's `options`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub option: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub key: Option<String>,
    /// `None` with `TypeText` asks the text model.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: Option<TextChoice>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub also_fill: Vec<Fill>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub also_set: Vec<Setting>,
    /// These three are from 0 to 1. One that is missing or outside that range never leads to an action.
    pub confidence: Option<f64>,
    pub risk: Option<f64>,
    pub done: Option<f64>,
    /// Probabilities by operation, in capitals as Jev is asked: `CLICK`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub operations: BTreeMap<String, f64>,
    /// Probabilities by element index.
    #[serde(default, skip_serializing_if = "is_default", with = "text_keys")]
    #[cfg_attr(feature = "ts", ts(as = "BTreeMap<String, f64>"))]
    pub targets: BTreeMap<u32, f64>,
    /// Why the decider abstained or the answer was unusable, as a sentence for the user.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: Option<String>,
    /// The decider's own record of its progress. It comes back in `Past` if the action is carried out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub memo: Option<String>,
    /// The step only looks around, so no write that it sets off may leave.
    #[serde(default, skip_serializing_if = "is_default")]
    pub looks_only: bool,
    /// The model gave no figure for its confidence, so that is unknown and not low.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unrated: bool,
    /// The model's rating of this one action, asked for when `risk` left it in doubt.
    #[serde(default, skip_serializing_if = "is_default")]
    pub second_risk: Option<f64>,
    /// The evidence speaks against `done`, so that figure ends nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub overruled: bool,
}

impl Decision {
    /// An operation that code has chosen, with nothing to doubt and no opinion of its risk.
    pub fn certain(operation: Operation) -> Self {
        Self { operation: Some(operation), confidence: Some(1.0), risk: Some(0.0), done: Some(0.0), ..Self::default() }
    }

    /// A decision of its own for each further field and setting, in reading order.
    pub(crate) fn further(&self, screen: &Screen) -> Vec<Self> {
        let one = |operation, target, confidence: f64| Self {
            operation: Some(operation),
            target: Some(target),
            confidence: self.confidence.map(|own| own.min(confidence)),
            also_fill: Vec::new(),
            also_set: Vec::new(),
            ..self.clone()
        };
        let fills = (self.also_fill.iter()).map(|fill| Self {
            text: Some(fill.text.clone()),
            ..one(Operation::TypeText, fill.target, fill.confidence)
        });
        let settings = self.also_set.iter().map(|&Setting { target, option, confidence }| {
            let operation = if option.is_some() { Operation::Select } else { Operation::Click };
            Self { option, text: None, second_risk: None, ..one(operation, target, confidence) }
        });
        let sets_a_control = matches!(self.operation, Some(Operation::TypeText | Operation::Select | Operation::Click));
        let mut further: Vec<Self> = fills.chain(settings).filter(|_| sets_a_control).collect();
        further.sort_by_key(|it| screen.elements.iter().position(|element| Some(element.index) == it.target));
        further
    }

    /// Takes out the figures that stood in for a model's while its answers were read.
    pub(crate) fn drop_figures(&mut self) {
        self.unrated = self.confidence.take().is_some();
        self.operations.clear();
        self.targets.clear();
        // A bare yes is not the near certainty that it takes to end a run against the model's own next step.
        if !matches!(self.operation, Some(Operation::Done | Operation::Blocked)) {
            self.done = self.done.map(|_| 0.0);
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum KnownKind {
    Value,
    /// A quotation in the goal.
    Quote,
    Secret,
    File,
}

/// Text that a run may type, or a file that it may upload.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Known {
    pub kind: KnownKind,
    /// Unique in its run.
    pub name: String,
    /// Empty for a secret, and only the file's name for a file.
    pub text: String,
}

/// An action that was carried out. Each filled field is one.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Past {
    pub step: u32,
    pub kind: Operation,
    /// For a key, the element that had the focus.
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Option<Identity>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub drop: Option<Identity>,
    /// The text typed, option chosen, key pressed or file's name. A secret shows as its placeholder.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: Option<String>,
    /// The name of the `Known` that was typed or uploaded.
    #[serde(default, skip_serializing_if = "is_default")]
    pub known: Option<String>,
    /// The URL or app where it happened.
    pub place: String,
    /// Whether the next screen differed in any way.
    pub page_changed: bool,
    /// Why it did not take.
    #[serde(default, skip_serializing_if = "is_default")]
    pub refused: Option<String>,
    pub decider: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub memo: Option<String>,
    /// What it did, as the next look found. Of several fields filled in one step, the last has it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub evidence: Evidence,
    /// It only looked around, with writes held.
    #[serde(default, skip_serializing_if = "is_default")]
    pub looked_only: bool,
}

/// Everything that a decider is shown. Secrets are already replaced by placeholders.
#[derive(Debug, Clone, Copy)]
pub struct Turn<'a> {
    pub goal: &'a str,
    pub known: &'a [Known],
    /// The whole screen, not only its candidates.
    pub screen: &'a Screen,
    /// Oldest first. It holds other deciders' actions too.
    pub history: &'a [Past],
    /// Why a claim of done, or a submit, was overruled on this screen, as a sentence.
    pub open: Option<&'a str>,
    /// The user's date, in days since 1970.
    pub today: i64,
}

/// The last step that was more than a wait.
pub fn last_action(history: &[Past]) -> Option<&Past> {
    history.iter().rfind(|past| past.kind != Operation::Wait)
}

/// A decider that answers in the process. Its answer must follow from the turn alone, so that a run can be
/// resumed and a stale step decided again.
pub trait Decider {
    /// What the trace calls it.
    fn name(&self) -> &'static str;

    fn decide(&mut self, turn: &Turn) -> Decision;
}

/// Numbers as the keys of a JSON object, which serde cannot read back inside a tagged enum by itself.
mod text_keys {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use super::BTreeMap;

    pub fn serialize<S: Serializer>(map: &BTreeMap<u32, f64>, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(map.iter().map(|(key, value)| (key.to_string(), value)))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<u32, f64>, D::Error> {
        let map = BTreeMap::<String, f64>::deserialize(deserializer)?;
        map.into_iter().map(|(key, value)| Ok((key.parse().map_err(D::Error::custom)?, value))).collect()
    }
}
