//! One model of what is on screen, for pages and apps. Every string in it is untrusted data.

use serde::{Deserialize, Serialize};

use crate::{
    evidence::{Message, Report},
    role::Role,
};

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Where a screen was read from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Surface {
    #[default]
    Page,
    /// A desktop app, read by our own driver.
    App,
    /// Accessibility text that a host printed.
    AxText,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Screen {
    pub surface: Surface,
    /// The page's URL or the app's name.
    pub place: String,
    pub title: String,
    /// The visible text in reading order: a line for each block, with a tab between the cells of a row.
    pub text: String,
    /// In reading order. What is inert, or covered by a modal, is left out.
    pub elements: Vec<Element>,
    /// The index of the element that has the keyboard.
    #[serde(default, skip_serializing_if = "is_default")]
    pub focus: Option<u32>,
    /// The topmost open dialog. Its controls name it in their context.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dialog: Option<Dialog>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub forms: Vec<Form>,
    /// How far the page itself can scroll.
    #[serde(default, skip_serializing_if = "is_default")]
    pub scroll: Scroll,
    #[serde(default, skip_serializing_if = "is_default")]
    pub can_go_back: bool,
    /// Something is still loading: a request in flight, a spinner, `aria-busy`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub busy: bool,
    /// The addresses of the visible frames, read or not.
    #[serde(default, skip_serializing_if = "is_default")]
    pub frames: Vec<String>,
    /// What the reader left out and why, as sentences.
    #[serde(default, skip_serializing_if = "is_default")]
    pub left_out: Vec<String>,
    /// The address of a navigation that the driver stopped because it was out of scope.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blocked: Option<String>,
    /// The paths of the files downloaded so far.
    #[serde(default, skip_serializing_if = "is_default")]
    pub downloads: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub viewport: Option<Rect>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub effort: Effort,
    /// The whole document as structure, when the look asked for it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub document: Option<Box<crate::data::Document>>,
    /// The language that the page says it is in, such as `de` or `pt-BR`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub language: String,
    /// The alerts, toasts and field errors that it shows now.
    #[serde(default, skip_serializing_if = "is_default")]
    pub messages: Vec<Message>,
    /// The indexes of the controls that are `changed`, also of those that a dialog now covers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub edited: Vec<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub report: Report,
    /// A request that waits for the run's answer. Such a screen has nothing else but its place, and is never kept.
    #[serde(default, skip_serializing_if = "is_default")]
    pub held: Option<Box<crate::gate::request::Request>>,
}

impl Screen {
    pub fn element(&self, index: u32) -> Option<&Element> {
        self.elements.iter().find(|element| element.index == index)
    }

    pub fn focused(&self) -> Option<&Element> {
        self.element(self.focus?)
    }

    pub fn form_of(&self, element: &Element) -> Option<&Form> {
        self.forms.iter().find(|form| Some(form.id) == element.form)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Element {
    /// Unique on its screen. On a page, a node keeps its index for as long as its document lives.
    pub index: u32,
    pub role: Role,
    /// The accessible name, or else the nearby text that a person would take for it.
    pub label: String,
    /// What a field holds or a select shows. Password and card fields give `MASK` once filled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub value: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub states: States,
    #[serde(default, skip_serializing_if = "is_default")]
    pub context: Context,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hints: Hints,
    /// Empty for what is disabled or only there to be read.
    pub abilities: Vec<Ability>,
    /// The choices of a native select.
    #[serde(default, skip_serializing_if = "is_default")]
    pub options: Vec<SelectOption>,
    /// The id of its entry in `Screen::forms`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub form: Option<u32>,
    /// The same number for the controls of one row of a table with headings. It holds for this look alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub table_row: Option<u32>,
    /// The address of its frame, when that is not the top one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub frame: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub scroll: Scroll,
    /// In the top viewport's pixels. It is shown to people and tells order and size; no action takes it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rect: Option<Rect>,
}

/// Stands for the value of a filled password or card field.
pub const MASK: &str = "••••••";

impl Element {
    /// A link, also one that its page calls a button.
    pub fn is_link(&self) -> bool {
        self.role == Role::Link
            || self.role == Role::Button && crate::address::is_address(&self.hints.href) && self.hints.method.is_empty()
    }

    pub fn can(&self, ability: Ability) -> bool {
        self.abilities.contains(&ability)
    }

    pub fn identity(&self) -> Identity {
        Identity { index: self.index, role: self.role, label: self.label.clone(), context: self.context.clone() }
    }
}

/// What can be done to an element.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Ability {
    Click,
    /// It has a menu of its own on the right button.
    RightClick,
    Type,
    Select,
    Hover,
    Drag,
    Drop,
    Upload,
    Scroll,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct States {
    /// Set for whatever toggles, `aria-pressed` included.
    #[serde(default, skip_serializing_if = "is_default")]
    pub checked: Option<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub expanded: Option<bool>,
    /// Selected, or the current one of its set.
    #[serde(default, skip_serializing_if = "is_default")]
    pub selected: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub disabled: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub readonly: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub required: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub invalid: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub multiline: bool,
    /// A select that takes several choices.
    #[serde(default, skip_serializing_if = "is_default")]
    pub multiple: bool,
    /// Its value is the entries that are chosen in it, which typing does not replace.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chips: bool,
    /// It opens a menu, a list or a dialog.
    #[serde(default, skip_serializing_if = "is_default")]
    pub popup: bool,
    /// Pressing it submits its form.
    #[serde(default, skip_serializing_if = "is_default")]
    pub submits: bool,
    /// Out of view, but the driver can scroll to it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offscreen: bool,
    /// The last action brought it up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fresh: bool,
    /// Its value or its checked state is not the one that it had when it was first seen.
    #[serde(default, skip_serializing_if = "is_default")]
    pub changed: bool,
    /// A link in a site's navigation, a side bar or a table of contents.
    #[serde(default, skip_serializing_if = "is_default")]
    pub navigation: bool,
    /// It shows no text, and its label is the name of its icon.
    #[serde(default, skip_serializing_if = "is_default")]
    pub icon: bool,
    /// It stands among the headings of a table.
    #[serde(default, skip_serializing_if = "is_default")]
    pub heading: bool,
}

/// Where an element stands. This is what tells namesakes apart.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Context {
    /// The other text of its table row, list item or card.
    #[serde(default, skip_serializing_if = "is_default")]
    pub row: String,
    /// The nearest legend, group name or heading.
    #[serde(default, skip_serializing_if = "is_default")]
    pub section: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub form: String,
    /// The title of the dialog that holds it, or the dialog's first words.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dialog: String,
    /// The heading of its column in a table.
    #[serde(default, skip_serializing_if = "is_default")]
    pub column: String,
}

impl Context {
    /// The parts that are set, nearest first.
    pub fn parts(&self) -> impl Iterator<Item = &str> {
        [&self.row, &self.section, &self.form, &self.dialog].into_iter().map(String::as_str).filter(|s| !s.is_empty())
    }
}

/// What else tells an element's purpose.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Hints {
    /// A tooltip, help text or description.
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: String,
    /// The text that it shows, when that differs from its label.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shown: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub placeholder: String,
    /// The programmer's words for a field or a control with no text: its id, name, classes and icon's file name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub code: String,
    /// An input's `type`, such as `password` or `date`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub input: String,
    /// An input's `autocomplete`. It is `cc-number` too for any field that holds a card's number or an IBAN.
    #[serde(default, skip_serializing_if = "is_default")]
    pub autocomplete: String,
    /// Where a link leads, as an absolute address.
    #[serde(default, skip_serializing_if = "is_default")]
    pub href: String,
    /// For a button, the prose nearest to it, in view or not, a line to a block. For the gate, not for models.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nearby: String,
    /// For a button or a toggle, the headings above its section and the telling classes around it, one a line.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outline: String,
    /// The HTTP method that pressing it sends, in lower case, where the markup says so.
    #[serde(default, skip_serializing_if = "is_default")]
    pub method: String,
    /// For a closed menu, the labels in it, one a line. A last line of "…" says that there are others. Not for models.
    #[serde(default, skip_serializing_if = "is_default")]
    pub entries: String,
    /// For the first control of a `table_row`, a line for each cell. Tabs divide its heading, its first line and any
    /// further text. Not for models.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cells: String,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct SelectOption {
    pub label: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub group: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub selected: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub disabled: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Dialog {
    pub title: String,
    /// What it says, without its buttons.
    pub text: String,
    pub modal: bool,
    /// `alert`, `confirm`, `prompt` or `beforeunload` for a browser's own dialog.
    #[serde(default, skip_serializing_if = "is_default")]
    pub native: Option<String>,
}

/// Fields and buttons that are submitted together, with or without a `<form>` around them.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Form {
    pub id: u32,
    pub name: String,
    /// What it says, without its buttons.
    pub text: String,
    /// Where it is sent, as an absolute address.
    #[serde(default, skip_serializing_if = "is_default")]
    pub action: String,
    /// `get` or `post` where the markup says so.
    #[serde(default, skip_serializing_if = "is_default")]
    pub method: String,
    /// It is marked up as a search.
    #[serde(default, skip_serializing_if = "is_default")]
    pub search: bool,
}

/// Whether there is more above and below, and how many pixels are scrolled away.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(default)]
pub struct Scroll {
    pub up: bool,
    pub down: bool,
    pub offset: i32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

/// What a look cost the driver.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Effort {
    /// The part of the look spent waiting for the screen to settle.
    pub settle_ms: u32,
    /// Protocol calls since the look before.
    pub calls: u32,
}

/// An element as a later screen, or a replay, can find it again.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", default)]
pub struct Identity {
    pub index: u32,
    pub role: Role,
    pub label: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub context: Context,
}
