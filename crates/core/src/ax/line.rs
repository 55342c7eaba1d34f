//! Takes one element's text apart: role, `(flags)`, name and attributes. Nothing in it is escaped.

use std::ops::Range;

use super::roles::{self, Kind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Attribute {
    Description,
    Value,
    Id,
    Help,
    Url,
    Placeholder,
    Details,
    Rows,
    Columns,
    Actions,
}

const ATTRIBUTES: [(&str, Attribute); 10] = [
    ("Description", Attribute::Description),
    ("Value", Attribute::Value),
    ("ID", Attribute::Id),
    ("Help", Attribute::Help),
    ("URL", Attribute::Url),
    ("Placeholder", Attribute::Placeholder),
    ("Details", Attribute::Details),
    ("Rows", Attribute::Rows),
    ("Columns", Attribute::Columns),
    ("Secondary Actions", Attribute::Actions),
];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Flags {
    pub disabled: bool,
    pub selected: bool,
    pub selectable: bool,
    pub settable: bool,
    pub numeric: bool,
    pub expanded: Option<bool>,
    pub checked: Option<bool>,
}

impl Flags {
    /// Reads `(a, b)` at the start of `text`, and its length. A name in brackets is not a list of flags.
    fn leading(text: &str) -> Option<(Self, usize)> {
        let inner = text.strip_prefix('(')?;
        let inner = &inner[..inner.bytes().take(120).position(|byte| byte == b')')?];
        let mut flags = Self::default();
        for word in inner.split(',').map(str::trim_ascii) {
            match word {
                "disabled" => flags.disabled = true,
                "selected" => flags.selected = true,
                "selectable" => flags.selectable = true,
                "settable" | "editable" => flags.settable = true,
                "expanded" | "collapsed" => flags.expanded = Some(word == "expanded"),
                "checked" | "unchecked" => flags.checked = Some(word == "checked"),
                "float" | "integer" | "boolean" => flags.numeric = true,
                "string" | "focused" => {}
                _ => return None,
            }
        }
        Some((flags, inner.len() + 2))
    }
}

/// Where the parts of an element's text are.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Parts {
    pub kind: Kind,
    pub flags: Flags,
    pub role: Range<usize>,
    pub name: Range<usize>,
    attributes: Vec<Found>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Found {
    attribute: Attribute,
    /// Where its separator starts.
    from: usize,
    text: Range<usize>,
}

impl Parts {
    /// Reads `raw` from `start`, which is just after the index. `spaced`: attributes need no comma before them.
    pub fn read(raw: &str, start: usize, in_menu: bool, spaced: bool) -> Self {
        let (length, kind) = role_of(&raw[start..], in_menu);
        let mut parts = Self { kind, role: start..start + length, ..Self::default() };
        let mut at = skip_spaces(raw, parts.role.end);
        if let Some((flags, length)) = Flags::leading(&raw[at..]) {
            parts.flags = flags;
            at = skip_spaces(raw, at + length);
        }
        parts.name = at..raw.len();
        parts.find_attributes(raw, spaced);
        parts
    }

    fn find_attributes(&mut self, raw: &str, spaced: bool) {
        let start = self.name.start;
        for (colon, _) in raw[start..].match_indices(':') {
            let colon = start + colon;
            let Some((label, attribute)) = attribute_before(raw, colon) else { continue };
            let open = self.attributes.last().map_or(start, |found| found.text.start);
            let Some(before) = raw.get(open..label) else { continue };
            let from = match before.as_bytes() {
                [] => label,
                [.., b',', b' '] => label - 2,
                [.., b' '] if spaced => label - 1,
                _ => continue,
            };
            if self.range(attribute).is_none() {
                self.attributes.last_mut().map_or(&mut self.name, |found| &mut found.text).end = from;
                self.attributes.push(Found { attribute, from, text: colon + 1..raw.len() });
            }
        }
    }

    pub fn range(&self, attribute: Attribute) -> Option<Range<usize>> {
        self.attributes.iter().find(|found| found.attribute == attribute).map(|found| found.text.clone())
    }

    /// Everything after the role except the secondary actions.
    pub fn label(&self, raw: &str) -> String {
        let label = match self.attributes.iter().find(|found| found.attribute == Attribute::Actions) {
            Some(actions) => &[&raw[self.role.end..actions.from], &raw[actions.text.end..]].concat(),
            None => &raw[self.role.end..],
        };
        label.trim_ascii().trim_start_matches(", ").to_owned()
    }
}

fn skip_spaces(raw: &str, at: usize) -> usize {
    at + raw[at..].bytes().take_while(|&byte| byte == b' ').count()
}

/// The attribute whose label ends at `colon`, and where the label starts.
fn attribute_before(raw: &str, colon: usize) -> Option<(usize, Attribute)> {
    if raw.as_bytes().get(colon + 1).is_some_and(|next| !next.is_ascii_whitespace() && *next != b',') {
        return None;
    }
    let (label, attribute) = ATTRIBUTES.iter().find(|(label, _)| raw[..colon].ends_with(label))?;
    Some((colon - label.len(), *attribute))
}

/// The length and kind of the role that `text` starts with. Menu titles and options have none.
pub(super) fn role_of(text: &str, in_menu: bool) -> (usize, Kind) {
    match roles::leading(text) {
        Some((length, kind)) if !in_menu || is_role_in_menu(text, length, kind) => (length, kind),
        _ if in_menu => (0, Kind::Unknown),
        _ => (custom_role(text).unwrap_or(0), Kind::Unknown),
    }
}

/// `Window`, `Edit` and `编辑` are roles elsewhere, and titles in a menu.
fn is_role_in_menu(text: &str, length: usize, kind: Kind) -> bool {
    let rest = text[length..].trim_ascii_start();
    let is_plain = text.starts_with(|c: char| c.is_ascii_lowercase());
    match kind {
        Kind::MenuItem => true,
        Kind::Menu | Kind::Group | Kind::Part => is_plain || (kind == Kind::Menu && !text.is_ascii()),
        _ => Flags::leading(rest).is_some() || (is_plain && !rest.is_empty() && !rest.starts_with(',')),
    }
}

/// An app's own role shows by what follows it: flags, or a description with no comma before it.
fn custom_role(text: &str) -> Option<usize> {
    let head = text.bytes().take(40).take_while(|byte| !matches!(byte, b',' | b':' | b'\n'));
    let mut spaces = head.enumerate().filter(|&(_, byte)| byte == b' ').map(|(at, _)| at);
    let ends_role = |rest: &str| rest.starts_with("Description: ") || Flags::leading(rest).is_some();
    if text.starts_with('(') { None } else { spaces.find(|&at| ends_role(&text[at + 1..])) }
}
