//! The tools' arguments. Their comments are what the calling model reads. None can approve an action or change the
//! policy.

use std::collections::BTreeMap;

use rmcp::{model::JsonObject, schemars::JsonSchema};
use serde::{Deserialize, de::DeserializeOwned};

#[derive(Debug, Clone, PartialEq)]
pub enum Call {
    Run(Run),
    Observe(Observe),
    Act(Act),
    Close,
    Extract(Extract),
    Read(Read),
    Tabs(Tabs),
    Screenshot,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(crate = "rmcp::schemars")]
pub struct Run {
    /// What to do or find out, in plain words. Name controls as the screen does, and put text to type in quotes.
    #[serde(default)]
    pub goal: String,
    /// The page to open. Leave out both url and app to go on where the last call ended.
    pub url: Option<String>,
    /// The running desktop app to work in.
    pub app: Option<String>,
    /// Texts that may be typed, each named after its field, such as {"email": "ada@example.org"}.
    #[serde(default)]
    pub values: BTreeMap<String, String>,
    /// Texts that the final screen must show.
    #[serde(default)]
    pub expect: Vec<String>,
    /// It can only lower the server's own limit.
    pub max_steps: Option<u32>,
    /// Tell the first action without carrying it out.
    #[serde(default)]
    pub dry_run: bool,
    /// Characters of the final screen's text: 1,000 unless given. Its messages come even with 0.
    pub max_text: Option<usize>,
    /// In place of a goal: go on with the run whose time ran out.
    #[serde(default, rename = "continue")]
    pub continues: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(crate = "rmcp::schemars", inline)]
pub enum Show {
    #[default]
    All,
    Changes,
    Matches,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(crate = "rmcp::schemars")]
pub struct Observe {
    /// The page to open. Leave out both url and app to look at what is open.
    pub url: Option<String>,
    /// The running desktop app to look at.
    pub app: Option<String>,
    /// changes: only what changed since the last list. matches: only what fits find, and any messages.
    #[serde(default)]
    pub show: Show,
    /// Words of the controls or rows that you want, with commas between several: "price, save".
    pub find: Option<String>,
    /// First wait until the screen shows this text.
    pub wait_for: Option<String>,
    /// 60 unless given, and at most 255.
    pub max_elements: Option<usize>,
    /// Characters: 2,000 unless given.
    pub max_text: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(crate = "rmcp::schemars", inline)]
pub enum Verb {
    Click,
    RightClick,
    Type,
    Select,
    PressKey,
    Hover,
    Drag,
    Upload,
    ScrollUp,
    ScrollDown,
    GoBack,
    Wait,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(crate = "rmcp::schemars", inline)]
pub struct Step {
    pub action: Option<Verb>,
    pub index: Option<u32>,
    pub name: Option<String>,
    pub text: Option<String>,
    pub secret: Option<String>,
    pub option: Option<String>,
    pub key: Option<String>,
    pub file: Option<String>,
    pub to: Option<u32>,
}

// serde cannot both flatten a struct and refuse unknown fields, so those of `Step` and `Observe` are repeated.
#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(crate = "rmcp::schemars")]
pub struct Act {
    action: Option<Verb>,
    /// The control's number. Scrolling needs none, and press_key, go_back and wait take none.
    index: Option<u32>,
    /// In place of index: the control's whole name, if it is the only one so named. It need not be listed yet.
    name: Option<String>,
    /// For type: the text, which replaces what the field holds.
    text: Option<String>,
    /// For type, in place of text: the name of one of the server's secrets.
    secret: Option<String>,
    /// For select: the option's label.
    option: Option<String>,
    /// For press_key: a key for the focused control, such as Enter, Escape or Shift+Tab.
    key: Option<String>,
    /// For upload: the name of one of the server's files.
    file: Option<String>,
    /// For drag: the number of the control to drop on.
    to: Option<u32>,
    /// In place of one action: several, in order. They stop at the first error. After a new page or dialog, only
    /// those with a name go on.
    #[serde(default)]
    actions: Vec<Step>,
    /// This and the next four shape the answer, as in observe.
    #[serde(default)]
    show: Show,
    find: Option<String>,
    wait_for: Option<String>,
    max_elements: Option<usize>,
    max_text: Option<usize>,
}

impl Act {
    /// The actions, and how the screen after them is to be given.
    pub fn split(self) -> Result<(Vec<Step>, Observe), &'static str> {
        let Self { action, index, name, text, secret, option, key, file, to, .. } = self;
        let single = Step { action, index, name, text, secret, option, key, file, to };
        let steps = match self.actions {
            several if several.is_empty() => vec![single],
            several if single == Step::default() => several,
            _ => return Err("Give either one `action` or a list of `actions`, not both."),
        };
        let Self { show, find, wait_for, max_elements, max_text, .. } = self;
        Ok((steps, Observe { url: None, app: None, show, find, wait_for, max_elements, max_text }))
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(crate = "rmcp::schemars", inline)]
pub enum PageCount {
    Number(u32),
    Word(String),
}

#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(crate = "rmcp::schemars")]
pub struct Extract {
    pub url: Option<String>,
    pub app: Option<String>,
    /// What to do first, such as a search or a filter.
    #[serde(default)]
    pub goal: String,
    /// Each is NAME or NAME:TYPE, with text, number, date, link or flag. With none, the list's own columns.
    #[serde(default)]
    pub fields: Vec<String>,
    /// How many pages of the list to read, or "all". 1 unless given.
    pub pages: Option<PageCount>,
    /// Give the rows as CSV, which is shorter.
    #[serde(default)]
    pub csv: bool,
}

#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(crate = "rmcp::schemars")]
pub struct Read {
    pub url: Option<String>,
    pub app: Option<String>,
    /// The number of the section to start at, from `sections`.
    pub section: Option<usize>,
    /// Give only the sections that hold these words.
    pub find: Option<String>,
    /// Characters: 4,000 unless given.
    pub max_text: Option<usize>,
}

#[derive(Debug, Clone, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(crate = "rmcp::schemars")]
pub struct Tabs {
    /// The number of the tab to go to.
    pub switch_to: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(crate = "rmcp::schemars")]
pub struct Nothing {}

impl Call {
    /// `None` when no tool has that name.
    pub fn parse(tool: &str, arguments: JsonObject) -> Option<Result<Self, String>> {
        fn read<T: DeserializeOwned>(arguments: JsonObject) -> serde_json::Result<T> {
            serde_json::from_value(arguments.into())
        }
        let call = match tool {
            "run" => read(arguments).map(Self::Run),
            "observe" => read(arguments).map(Self::Observe),
            "act" => read(arguments).map(Self::Act),
            "close" => read(arguments).map(|Nothing {}| Self::Close),
            "extract" => read(arguments).map(Self::Extract),
            "read" => read(arguments).map(Self::Read),
            "tabs" => read(arguments).map(Self::Tabs),
            "screenshot" => read(arguments).map(|Nothing {}| Self::Screenshot),
            _ => return None,
        };
        Some(call.map_err(|error| format!("The arguments do not fit the tool {tool}: {error}.")))
    }

    /// Whether a newer call ends this one. Some clients give up on a call without saying so, and nothing should go
    /// on clicking for them. Short calls are left to finish, because clients also send several of those at once.
    pub fn gives_way(&self) -> bool {
        match self {
            Self::Run(_) | Self::Extract(_) => true,
            Self::Act(act) => act.actions.len() > 1 || act.wait_for.is_some(),
            Self::Observe(observe) => observe.wait_for.is_some(),
            Self::Close | Self::Read(_) | Self::Tabs(_) | Self::Screenshot => false,
        }
    }
}
