//! How far a goal has come. It travels in a decision's memo, as it will be once that action is carried out.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::records::Pursuit;

const VERSION: u32 = 1;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    version: u32,
    /// The clause at hand.
    pub clause: usize,
    /// The goal's words that have been acted on.
    pub spent: BTreeSet<usize>,
    /// The goal's words that an earlier screen accounted for.
    pub excused: BTreeSet<usize>,
    /// The names of the known texts that have been used.
    pub used: BTreeSet<String>,
    pub here: Here,
    /// Set while a form holds changes that were not submitted.
    pub unsent: Option<Unsent>,
    /// A clause called for submitting that form, and the next ones go on filling it in.
    pub owes_submit: bool,
    /// The buttons of forms that were left for another tab or page while they held changes.
    pub left_unsaved: BTreeSet<u32>,
    /// The fields that the last step set out to fill. Each counts once the history shows it.
    pub fills: Vec<Planned>,
    pub offer: Option<Offer>,
    pub copied: Option<String>,
    /// Whether each of the goal's conditions held when it was reached.
    pub verdicts: BTreeMap<usize, bool>,
    pub before: Before,
    /// Another decider did something that fits no part of the goal.
    pub doubt: bool,
    /// The stretches of the goal that the screen has shown to be titles.
    pub titles: Vec<String>,
    /// A table that can be sorted was seen before anything was done.
    pub has_table: bool,
}

/// What holds for the clause at hand only.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Here {
    /// Something that it asks for was done, or found to be so already.
    pub acted: bool,
    pub typed: bool,
    pub submitted: bool,
    /// Keys of the controls that were used or looked into.
    pub tried: BTreeSet<u32>,
    /// Presses so far, where one part takes several.
    pub count: usize,
    /// The page whose rows are being acted on one by one.
    pub list: Option<u32>,
    /// Members of a list that stood on earlier pages.
    pub passed: usize,
    /// Steps taken to look around.
    pub looks: usize,
    /// A slider's value before the last key, and whether that key was a large step.
    pub slid: Option<(f64, bool)>,
    pub stride: Option<f64>,
    pub pursuit: Pursuit,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Unsent {
    pub form: Option<u32>,
    pub control: u32,
    /// The goal asked for a state, which holds only once it is saved.
    pub needs_saving: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Planned {
    pub target: u32,
    pub words: Vec<usize>,
    pub known: Option<String>,
}

/// A field that was just typed into, and may now offer suggestions.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Offer {
    pub field: u32,
    pub typed: String,
    /// The goal's words that may tell the suggestions apart.
    pub spare: Vec<usize>,
}

/// The screen on which the last action was taken, and what should come of it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Before {
    pub expect: Expect,
    pub print: u32,
    pub place: u32,
    /// The highest index. Controls above it have appeared since.
    pub newest: Option<u32>,
    pub complaints: Vec<u32>,
    pub dialog: Option<u32>,
    #[serde(default)]
    pub on_site: bool,
    pub waits: u32,
    /// The clause that the action served.
    pub clause: usize,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Expect {
    #[default]
    Nothing,
    Change,
    /// A change, and no complaint from the form.
    Acceptance,
    Checked(u32, bool),
    /// The hovered control opens something. If it does not, it is clicked.
    Opening(u32),
}

impl Progress {
    pub fn from_memo(memo: &str) -> Option<Self> {
        serde_json::from_str(memo).ok().filter(|progress: &Self| progress.version == VERSION)
    }

    pub fn to_memo(&self) -> Option<String> {
        serde_json::to_string(&Self { version: VERSION, ..self.clone() }).ok()
    }

    pub fn next_clause(&mut self) {
        self.clause += 1;
        self.here = Here::default();
    }
}

/// FNV-1a, which gives the same number in every build.
pub fn hash<'a>(texts: impl IntoIterator<Item = &'a str>) -> u32 {
    let bytes = texts.into_iter().flat_map(|text| text.bytes().chain([0]));
    bytes.fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
