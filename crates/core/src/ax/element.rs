//! What one printed element is called, what it holds and what can be done to it.

use super::Node;
use super::line::Attribute;
use super::roles::Kind;
use crate::role::Role;
use crate::screen::{Ability, Element, Hints, MASK, Scroll, States};
use crate::text::tidy;

/// The element as its own line describes it. `role` is already settled by its place in the tree.
pub(super) fn describe(node: &Node, role: Role) -> Element {
    let kind = node.kind();
    let flags = node.parts.flags;
    let (name, value) = name_and_value(node);
    let description = node.get(Attribute::Description);
    let own = match kind {
        Kind::WindowButton => &node.role,
        Kind::Text | Kind::Cell | Kind::Unknown => value,
        _ => "",
    };
    let names = [name, description, own, node.get(Attribute::Placeholder)];
    let label = names.into_iter().filter(|text| !text.is_empty()).map(tidy).find(|text| !text.is_empty());
    let label = label.unwrap_or_default();

    let toggles = matches!(kind, Kind::Checkbox | Kind::Radio | Kind::Switch);
    let on = match value {
        "1" | "on" | "On" | "true" => Some(true),
        "0" | "off" | "Off" | "false" => Some(false),
        _ => None,
    };
    let states = States {
        checked: flags.checked.or(on.filter(|_| toggles)),
        expanded: flags.expanded,
        selected: flags.selected || (kind == Kind::Tab && on == Some(true)),
        disabled: flags.disabled,
        multiline: kind == Kind::Area,
        popup: matches!(kind, Kind::Popup | Kind::MenuButton),
        ..States::default()
    };
    let notes = [if name.is_empty() { "" } else { description }, node.get(Attribute::Help)];
    let hints = Hints {
        title: tidy(&notes.join(" ")),
        placeholder: tidy(node.get(Attribute::Placeholder)),
        code: tidy(node.get(Attribute::Id)),
        input: if kind == Kind::Secure { "password".into() } else { String::new() },
        href: match (kind, node.get(Attribute::Url)) {
            (Kind::Link, "") => tidy(value),
            (Kind::Link, url) => tidy(url),
            _ => String::new(),
        },
        ..Hints::default()
    };
    let value = match kind {
        _ if value.is_empty() || states.checked.is_some() => String::new(),
        // A heading's value is its level, and a link's its address.
        Kind::Heading | Kind::Link | Kind::Tab => String::new(),
        Kind::Secure => MASK.into(),
        Kind::Area => value.lines().map(tidy).collect::<Vec<_>>().join("\n"),
        _ => Some(tidy(value)).filter(|value| kind.takes_text() || *value != label).unwrap_or_default(),
    };
    Element { index: node.index, role, label, value, states, hints, ..Element::default() }
}

/// A lone attribute may lose its label, and then stands where the name would.
fn name_and_value(node: &Node) -> (&str, &str) {
    let (name, value) = (without_count(node.name()), node.get(Attribute::Value));
    let is_value = value.is_empty()
        && match node.kind() {
            Kind::Checkbox | Kind::Radio | Kind::Switch => matches!(name, "0" | "1" | "on" | "off"),
            Kind::Link => name.contains("://") && !name.contains(' '),
            Kind::Secure => name.starts_with(['•', '●', '*']),
            Kind::Area => name.contains('\n'),
            _ => node.parts.flags.numeric && name.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-')),
        };
    if is_value { ("", name) } else { (name, value) }
}

/// Drops the `(showing 0-19 of 61 items)` of a long list.
fn without_count(name: &str) -> &str {
    let counted = name.strip_suffix(" items)").and_then(|rest| rest.rsplit_once("(showing "));
    counted.map_or(name, |(name, _)| name.trim_ascii_end())
}

pub(super) fn role(kind: Kind) -> Role {
    match kind {
        Kind::Button | Kind::WindowButton | Kind::MenuButton => Role::Button,
        Kind::Popup | Kind::Combobox => Role::Combobox,
        Kind::Link => Role::Link,
        Kind::Checkbox => Role::Checkbox,
        Kind::Radio => Role::Radio,
        Kind::Switch => Role::Switch,
        Kind::Field | Kind::Area | Kind::Secure => Role::Textbox,
        Kind::Search => Role::Searchbox,
        Kind::Stepper => Role::Spinbutton,
        Kind::Slider => Role::Slider,
        Kind::MenuBar | Kind::Menu => Role::Menu,
        Kind::MenuItem => Role::Menuitem,
        Kind::Tab => Role::Tab,
        Kind::TreeItem => Role::Treeitem,
        Kind::Row => Role::Row,
        Kind::Cell => Role::Cell,
        Kind::Header => Role::Columnheader,
        Kind::List => Role::List,
        Kind::ListItem => Role::Listitem,
        Kind::Heading => Role::Heading,
        Kind::Text => Role::Text,
        Kind::Image => Role::Image,
        Kind::Sheet | Kind::Dialog | Kind::Alert => Role::Dialog,
        Kind::Window => Role::Window,
        Kind::Web | Kind::Scroll => Role::Region,
        Kind::Group | Kind::Part => Role::Group,
        Kind::Unknown => Role::Item,
    }
}

/// `in_control`: its parent takes the click, so a picture in it is not offered as well.
pub(super) fn abilities(node: &Node, named: bool, in_control: bool) -> Vec<Ability> {
    use Ability::{Click, Scroll, Type};
    let flags = node.parts.flags;
    let abilities: &[Ability] = match node.kind() {
        _ if flags.disabled || node.contested => &[],
        Kind::Field | Kind::Area | Kind::Search | Kind::Secure => &[Click, Type],
        Kind::Combobox | Kind::Stepper | Kind::Slider if flags.settable => &[Click, Type],
        // Word processors on Windows call their editor a document.
        Kind::Web if flags.settable => &[Click, Type, Scroll],
        Kind::Web | Kind::Scroll => &[Scroll],
        // A calendar's day is a list with a name.
        Kind::List if named => &[Click, Scroll],
        Kind::List => &[Scroll],
        Kind::Image if named && !in_control => &[Click],
        Kind::Unknown if named => &[Click],
        Kind::Text | Kind::Image | Kind::Group | Kind::Unknown if flags.selectable => &[Click],
        Kind::Text | Kind::Image | Kind::Group | Kind::Unknown | Kind::Heading | Kind::Part => &[],
        kind if kind.is_root() => &[],
        _ => &[Click],
    };
    abilities.to_vec()
}

/// The text does not say how far an area is scrolled, at most which ways it scrolls.
pub(super) fn scroll(node: &Node) -> Scroll {
    let actions = node.get(Attribute::Actions);
    let unsaid = !actions.contains("Scroll");
    Scroll { up: unsaid || actions.contains("Scroll Up"), down: unsaid || actions.contains("Scroll Down"), offset: 0 }
}
