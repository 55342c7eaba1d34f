//! One vocabulary of roles for pages and apps.

use serde::{Deserialize, Serialize};

/// What kind of thing an element is, in ARIA's words where ARIA has one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Button,
    Link,
    Checkbox,
    Radio,
    Switch,
    Textbox,
    Searchbox,
    /// A native select, a pop-up button, or a field with suggestions. The element's operations tell which.
    Combobox,
    Spinbutton,
    Slider,
    /// A file chooser.
    File,
    Listbox,
    Option,
    Menu,
    Menuitem,
    Tab,
    Treeitem,
    Row,
    Cell,
    Columnheader,
    List,
    Listitem,
    Heading,
    Text,
    Image,
    Dialog,
    Window,
    Group,
    /// An area that scrolls or takes drops.
    Region,
    /// Anything else, such as a plain element that listens for clicks.
    #[default]
    #[serde(other)]
    Item,
}

impl Role {
    /// The role's one word, as it is serialized.
    pub fn word(self) -> String {
        format!("{self:?}").to_ascii_lowercase()
    }
}
