//! Finds the name that a person would give a control.

use jev_cu_core::{
    role::Role,
    screen::Rect,
    text::{clip, tidy},
};

use crate::tree::{Node, centre};

const LABEL_CHARS: usize = 200;

pub fn short(text: &str) -> String {
    clip(&tidy(text), LABEL_CHARS)
}

pub fn is_field(role: Role) -> bool {
    matches!(role, Role::Textbox | Role::Searchbox | Role::Combobox | Role::Spinbutton | Role::Slider)
}

/// What a text node says. Toolkits differ in whether that is its name or its value.
pub fn said(node: &Node) -> &str {
    if node.value.is_empty() { &node.name } else { &node.value }
}

/// The texts inside a node, without the captions of the controls in it.
pub fn inner_texts(node: &Node) -> Vec<String> {
    let texts_of = |child: &Node| match child.role {
        Role::Text | Role::Heading | Role::Cell | Role::Link if !said(child).trim().is_empty() => {
            vec![tidy(said(child))]
        }
        Role::Text | Role::Cell | Role::Group | Role::Region | Role::List | Role::Listitem | Role::Row => {
            inner_texts(child)
        }
        _ => Vec::new(),
    };
    node.children.iter().flat_map(texts_of).collect()
}

pub fn label(node: &Node, window: &Node) -> String {
    let named_by = || window.walk().find(|other| Some(&other.id) == node.labelled_by.as_ref()).map(said);
    let found = |text: &str| Some(short(text)).filter(|text| !text.is_empty());
    let takes_a_caption = is_field(node.role) || matches!(node.role, Role::Switch | Role::Checkbox | Role::Radio);
    found(&undoubled(&node.name))
        .or_else(|| node.labelled_by.as_ref().and_then(|_| found(named_by()?)))
        .or_else(|| found(&node.placeholder))
        .or_else(|| found(&inner_texts(node).join(" ")).filter(|_| !is_field(node.role)))
        .or_else(|| found(without_shortcut(&node.description)))
        .or_else(|| found(caption(node, window).filter(|_| takes_a_caption)?))
        .or_else(|| found(&node.value).filter(|_| !is_field(node.role)))
        .map(|label| if takes_a_caption { label.trim_end_matches([':', '：']).trim_end().to_owned() } else { label })
        .unwrap_or_default()
}

/// GTK 4 joins a button's own name to its label's: `7 7`, or `_Save Save` with the mnemonic's mark.
fn undoubled(name: &str) -> String {
    let name = tidy(name);
    let halves = name.match_indices(' ').take(LABEL_CHARS).map(|(at, _)| (&name[..at], &name[at + 1..]));
    let mut doubled = halves.filter(|(first, second)| first == second || first.replacen('_', "", 1) == *second);
    doubled.next().map_or(name.as_str(), |(_, second)| second).to_owned()
}

/// A tooltip often ends in its shortcut: `Clear [Escape]`, `New tab (Ctrl+T)`.
fn without_shortcut(tooltip: &str) -> &str {
    let is_shortcut = |tail: &str| !tail.contains(' ') && (tail.starts_with('[') || tail.contains('+'));
    match tooltip.rfind(['[', '(']) {
        Some(at) if at > 0 && tooltip.ends_with([']', ')']) && is_shortcut(&tooltip[at..]) => &tooltip[..at],
        _ => tooltip,
    }
}

/// The nearest text to the left of a control, or else just above it, unless another field lies nearer to that text.
fn caption<'a>(node: &Node, window: &'a Node) -> Option<&'a str> {
    let rect = node.rect.filter(|_| !node.states.multiline)?;
    let gap = |text: Rect, field: Rect| {
        let (left, above) = (field.x - (text.x + text.width), field.y - (text.y + text.height));
        if left >= -2 && (field.y..field.y + field.height).contains(&centre(text).1) {
            Some(left)
        } else {
            ((-2..=16).contains(&above) && (text.x - field.x).abs() <= 16).then_some(10_000 + above)
        }
    };
    let texts = window.walk().filter(|text| text.role == Role::Text && !said(text).is_empty());
    let (distance, text) =
        texts.filter_map(|text| Some((gap(text.rect?, rect)?, text))).min_by_key(|(distance, _)| *distance)?;
    let mut rivals =
        window.walk().filter(|other| is_field(other.role)).filter_map(|other| gap(text.rect?, other.rect?));
    (!rivals.any(|rival| rival < distance)).then(|| said(text))
}

/// A row of settings has the name of its switch. Listing both would offer one thing twice.
pub fn stands_for_its_control(row: &Node, window: &Node) -> bool {
    let is_control = |role| is_field(role) || matches!(role, Role::Checkbox | Role::Switch | Role::Radio);
    let mut controls = row.walk().filter(|node| is_control(node.role) && !node.name.is_empty());
    controls.any(|control| label(control, window) == label(row, window))
}
