//! Recognizes the role at the start of a line, in the languages of roles.txt.

use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::{IntoDeserializer, value};

/// What a printed role means. It is finer than `Role`, where the difference decides what can be done.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    Button,
    /// A button whose role is its name, such as `close button`.
    WindowButton,
    MenuButton,
    Popup,
    Combobox,
    Link,
    Checkbox,
    Radio,
    Switch,
    Field,
    Area,
    Search,
    Secure,
    Stepper,
    Slider,
    MenuBar,
    Menu,
    MenuItem,
    Tab,
    TreeItem,
    Row,
    Cell,
    Header,
    List,
    ListItem,
    Heading,
    Text,
    Image,
    Sheet,
    Dialog,
    Alert,
    Window,
    Web,
    Scroll,
    Group,
    /// A piece of another control, such as a scroll bar's arrow.
    Part,
    #[default]
    Unknown,
}

impl Kind {
    pub fn takes_text(self) -> bool {
        matches!(self, Self::Field | Self::Area | Self::Search | Self::Secure)
    }

    pub fn is_dialog(self) -> bool {
        matches!(self, Self::Sheet | Self::Dialog | Self::Alert)
    }

    pub fn is_menu(self) -> bool {
        matches!(self, Self::Menu | Self::MenuBar)
    }

    /// Whether it is found at the top level of a tree.
    pub fn is_root(self) -> bool {
        self.is_dialog() || self.is_menu() || matches!(self, Self::Window | Self::Web)
    }
}

const BUCKETS: usize = 512;

/// Roles by a hash of their first word. The standard hasher is 64-bit, which plain JavaScript has to emulate.
static ROLES: LazyLock<Vec<Vec<(&str, Kind)>>> = LazyLock::new(|| {
    let mut buckets = vec![Vec::new(); BUCKETS];
    for (kind, roles) in entries() {
        for role in roles.split('|').map(str::trim_ascii) {
            buckets[bucket(role)].push((role, kind.unwrap_or_default()));
        }
    }
    buckets
});

fn entries() -> impl Iterator<Item = (Option<Kind>, &'static str)> {
    let lines = include_str!("roles.txt").lines().filter(|line| !line.starts_with('#'));
    lines.filter_map(|line| line.split_once(':')).map(|(kind, roles)| {
        let kind: Result<Kind, value::Error> = Kind::deserialize(kind.into_deserializer());
        (kind.ok(), roles)
    })
}

fn ends_word(byte: u8) -> bool {
    matches!(byte, b' ' | b',' | b'\n')
}

fn bucket(text: &str) -> usize {
    let word = text.bytes().take(64).take_while(|&byte| !ends_word(byte));
    word.fold(0u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(u32::from(byte | 0x20))) as usize % BUCKETS
}

/// The longest role that `text` starts with, as its length in bytes and its kind.
pub(super) fn leading(text: &str) -> Option<(usize, Kind)> {
    let bytes = text.as_bytes();
    // Only the first letter may differ in case: `text Field notes` is no text field.
    let starts = |role: &[u8]| {
        bytes.get(1..role.len()) == role.get(1..)
            && bytes[0].eq_ignore_ascii_case(&role[0])
            && bytes.get(role.len()).is_none_or(|&next| ends_word(next))
    };
    let found = ROLES[bucket(text)].iter().filter(|(role, _)| starts(role.as_bytes()));
    found.map(|&(role, kind)| (role.len(), kind)).max_by_key(|&(length, _)| length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_role_is_found_with_its_own_kind() {
        for (kind, roles) in entries() {
            for role in roles.split('|').map(str::trim) {
                assert_eq!(leading(&format!("{role} X")), Some((role.len(), kind.unwrap())), "{role}");
            }
        }
    }
}
