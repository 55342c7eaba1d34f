//! Elements in words: `role name · value or state · context`.

use std::collections::HashMap;

use crate::{
    role::Role,
    screen::{Ability, Element, Screen},
    text::{clip, tidy},
};

const SEPARATOR: &str = " · ";

/// Screen text must not be able to imitate the separators.
pub(super) fn quote(text: &str, max: usize) -> String {
    clip(&tidy(text), max).replace('·', "-").replace('→', "->")
}

pub(super) fn head(element: &Element) -> String {
    let hints = &element.hints;
    let name =
        [&element.label, &hints.title, &hints.placeholder, &hints.code].into_iter().find(|name| !name.is_empty());
    format!("{} {}", element.role.word(), name.map_or("(unnamed)".into(), |name| quote(name, 120)))
}

pub(super) fn state(screen: &Screen, element: &Element) -> String {
    let states = &element.states;
    let either = |state: Option<bool>, yes, no| state.map(|on| if on { yes } else { no });
    let value = match element.value.as_str() {
        "" if element.can(Ability::Type) => Some("empty".to_owned()),
        "" => None,
        value => Some(format!("\"{}\"", quote(value, 80))),
    };
    let words = [
        value.as_deref(),
        either(states.checked, "checked", "unchecked"),
        either(states.expanded, "expanded", "collapsed"),
        states.selected.then_some("selected"),
        states.disabled.then_some("disabled"),
        states.required.then_some("required"),
        states.invalid.then_some("invalid"),
        (screen.focus == Some(element.index)).then_some("focused"),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn context(element: &Element, has_namesake: bool) -> String {
    let context = &element.context;
    let mut parts: Vec<&str> = if has_namesake {
        context.parts().collect()
    } else if element.role == Role::Link {
        vec![&context.row]
    } else {
        vec![&context.row, &context.section]
    };
    parts.retain(|part| !part.is_empty() && *part != element.label);
    parts.dedup();
    parts.iter().map(|part| quote(part, 120)).collect::<Vec<_>>().join(", ")
}

pub(super) fn join(parts: &[&str]) -> String {
    parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(SEPARATOR)
}

/// An element with all of its context, for a table that people or other agents read.
pub fn describe_in_full(screen: &Screen, element: &Element) -> String {
    join(&[&head(element), &state(screen, element), &context(element, true)])
}

/// Where a link leads, if that says what it does: scripted links all lead to `#` or `javascript:`.
pub(super) fn destination<'a>(screen: &Screen, element: &'a Element) -> Option<&'a str> {
    let href = element.hints.href.as_str();
    let real = href.starts_with("http") && !href.ends_with('#') && href != screen.place;
    (element.role == Role::Link && real).then_some(href)
}

/// An element as it is offered.
pub(super) struct Described<'a> {
    pub element: &'a Element,
    pub head: String,
    pub state: String,
    pub context: String,
    pub has_namesake: bool,
}

impl Described<'_> {
    pub fn in_full(&self) -> String {
        join(&[&self.head, &self.state, &self.context])
    }
}

/// Describes elements so that no two read alike. Links with one name and one destination become one, since
/// twins would halve the model's confidence.
pub(super) fn describe_all<'a>(screen: &Screen, elements: &[&'a Element]) -> Vec<Described<'a>> {
    let mut distinct: Vec<(&Element, String)> = Vec::new();
    for &element in elements {
        let (head, leads_to) = (head(element), destination(screen, element));
        let is_twin = |(other, other_head): &(&Element, String)| {
            *other_head == head && destination(screen, other) == leads_to && other.context.row == element.context.row
        };
        if leads_to.is_none() || !distinct.iter().any(is_twin) {
            distinct.push((element, head));
        }
    }
    let heads = tally(distinct.iter().map(|(_, head)| head.clone()));
    let mut described: Vec<Described> = distinct
        .into_iter()
        .map(|(element, head)| {
            let has_namesake = heads[&head] > 1;
            Described {
                element,
                head,
                state: state(screen, element),
                context: context(element, has_namesake),
                has_namesake,
            }
        })
        .collect();
    let alike = tally(described.iter().map(Described::in_full));
    let mut seen: HashMap<String, usize> = HashMap::new();
    for entry in &mut described {
        let text = entry.in_full();
        let count = alike[&text];
        if count > 1 {
            let nth = seen.entry(text).or_default();
            *nth += 1;
            entry.context = join(&[&entry.context, &format!("{nth} of {count}")]);
        }
    }
    described
}

fn tally(texts: impl Iterator<Item = String>) -> HashMap<String, usize> {
    let mut counts = HashMap::new();
    texts.for_each(|text| *counts.entry(text).or_default() += 1);
    counts
}
