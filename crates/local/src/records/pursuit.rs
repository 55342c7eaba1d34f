//! How far an intent has come. It travels in the memo, and starts anew with each clause.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pursuit {
    /// The reading of the clause that has changed something, and so has to be seen through.
    pub reading: Option<usize>,
    /// The position of the record at hand, where the clause names several.
    pub record: usize,
    /// The reading whose record, or whose form for a new one, was opened.
    pub inside: Option<usize>,
    /// The search has led away from the first page.
    pub has_left: bool,
    /// The record was found once, so no other list is searched for it.
    pub has_entered: bool,
    /// The positions of the settings that hold.
    pub settled: BTreeSet<usize>,
    /// The field changed last, which tells the form that has to be sent.
    pub changed: Option<Changed>,
    /// That form's Preview was pressed.
    pub previewed: bool,
    pub stage: Stage,
    /// The reading that the stage, or the ticked row, belongs to.
    pub staged: Option<usize>,
    /// The record's row is ticked, for an action on the ticked rows.
    pub ticked: bool,
    /// The links that were followed and the controls that were looked into.
    pub tried: BTreeSet<u32>,
    /// Steps spent on finding.
    pub looks: usize,
    /// How many pages lie between here and the start.
    pub depth: usize,
    /// The page, and its highest index, before an editor or a menu was opened on it.
    pub opened: Option<(u32, u32)>,
    /// The screen's text before a row's item was clicked to open it.
    pub unopened: Option<u32>,
    /// The list's rows before a query was typed. While they stand, the answer may still be on its way.
    pub unsearched: Option<u32>,
    /// The list as it was before a filter or a search was begun.
    pub unfiltered: Option<u32>,
    /// The clause is left to literal steps.
    pub released: bool,
    /// The heading under which a filter's value was seen, by the position of the value in the goal.
    pub columns: BTreeMap<usize, String>,
    /// The same value as the table spells it, such as "Oak" for "oaks".
    pub spellings: BTreeMap<usize, String>,
    /// The heading of the table's one column of dates.
    pub dates: Option<String>,
    /// The name of the user who is signed in, where the goal says "me".
    pub user: Option<String>,
}

impl Pursuit {
    /// Whether no reading has begun anything that has to be seen through.
    pub fn is_only_searching(&self) -> bool {
        self.reading.is_none() && self.stage == Stage::Free && !self.ticked
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Changed {
    pub control: u32,
    pub form: Option<u32>,
}

/// What the last action began, which has to be finished before anything else.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    #[default]
    Free,
    /// A list of choices was opened for one way of a setting.
    /// Its entries have higher indexes than `newest`.
    Picking { setting: usize, way: usize, opener: u32, newest: u32, typed: bool },
    /// Text was typed into a field that may suggest entries.
    Typed { setting: usize, way: usize, field: u32 },
    /// A choice was clicked, and its list may still be open after so many tries to close it.
    Picked { opener: u32, tries: usize },
    /// An option was marked in one of two lists, and a button has to move it across.
    Marked { setting: usize, list: u32 },
    /// A box was clicked, and has to show this state.
    Toggled { control: u32, on: bool },
    /// A filter's column was chosen, and its comparison and value come next.
    /// Controls that came up for it have higher indexes than `newest`.
    Building {
        setting: usize,
        way: usize,
        column: u32,
        #[serde(default)]
        newest: Option<u32>,
    },
    /// A search box was typed into.
    Querying { field: u32 },
    /// An action was chosen in a list, and its button has to be pressed.
    Chosen { list: u32 },
    /// The intent's own button was pressed, so many times with confirmations.
    Sent { presses: usize },
    /// A column's heading was clicked so many times.
    Sorting { clicks: usize },
    /// The link that the intent asks for was followed.
    Followed,
}
