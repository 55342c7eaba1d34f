//! Finding a recorded element again, by role, name and context. Where that is in doubt, nothing is found.

use crate::{
    role::Role,
    screen::{Element, Identity, Screen},
    text::{fold, is_cjk, terms},
};

/// Recorded values and the new ones that replace them, wherever they stand as whole words.
#[derive(Debug, Clone, Default)]
pub(super) struct Swaps(Vec<(String, String)>);

impl Swaps {
    pub fn add(&mut self, old: &str, new: &str) {
        if !old.is_empty() && old != new {
            self.0.push((old.to_owned(), new.to_owned()));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn replaces(&self, word: &str) -> bool {
        self.0.iter().any(|(old, _)| terms(&fold(old)).contains(&word))
    }

    pub fn apply(&self, text: &str) -> String {
        let in_word = |c: Option<char>| c.is_some_and(|c| c.is_alphanumeric() && !is_cjk(c));
        let (mut swapped, mut at) = (String::new(), 0);
        while let Some(c) = text[at..].chars().next() {
            let stands_here = |old: &str| {
                text[at..].get(..old.len()).is_some_and(|here| here.to_lowercase() == old.to_lowercase())
                    && !in_word(text[..at].chars().next_back())
                    && !in_word(text[at + old.len()..].chars().next())
            };
            match self.0.iter().find(|(old, _)| stands_here(old)) {
                Some((old, new)) => {
                    swapped += new;
                    at += old.len();
                }
                None => {
                    swapped.push(c);
                    at += c.len_utf8();
                }
            }
        }
        swapped
    }
}

#[derive(Debug, Clone)]
pub(super) struct Sought {
    identity: Identity,
    checked: Option<bool>,
    had_namesakes: bool,
    /// Its place among the elements that nothing told apart, and their number.
    among_twins: (usize, usize),
}

impl Sought {
    pub fn new(identity: &Identity, screen: &Screen) -> Self {
        let namesakes: Vec<&Element> =
            screen.elements.iter().filter(|e| e.role == identity.role && e.label == identity.label).collect();
        let twins: Vec<u32> = namesakes.iter().filter(|e| e.context == identity.context).map(|e| e.index).collect();
        Self {
            identity: identity.clone(),
            checked: screen.element(identity.index).and_then(|element| element.states.checked),
            had_namesakes: namesakes.len() > 1,
            among_twins: (twins.iter().position(|&index| index == identity.index).unwrap_or(0), twins.len()),
        }
    }

    pub fn is_already_toggled(&self, now: Option<&Element>) -> bool {
        self.checked.zip(now.and_then(|element| element.states.checked)).is_some_and(|(then, now)| then != now)
    }

    pub fn find<'a>(&self, screen: &'a Screen, swaps: &Swaps) -> Option<&'a Element> {
        let Identity { role, label, context, .. } = &self.identity;
        let now = |recorded: &str| fold(&swaps.apply(recorded));
        let (label, row, section) = (now(label), now(&context.row), now(&context.section));
        let namesakes: Vec<&Element> = screen
            .elements
            .iter()
            .filter(|e| e.role == *role && !e.states.disabled && fold(&e.label) == label)
            .filter(|e| fold(&e.context.dialog) == now(&context.dialog))
            .collect();
        let narrowed = |from: &[&'a Element], keep: &dyn Fn(&Element) -> bool| -> Vec<&'a Element> {
            from.iter().copied().filter(|element| keep(element)).collect()
        };
        let mut found = narrowed(&namesakes, &|e| fold(&e.context.row) == row);
        if found.is_empty() {
            // A field or a link is known by its name; a button or a box means what its row says.
            let named = !self.had_namesakes
                && !matches!(role, Role::Button | Role::Checkbox | Role::Item)
                && namesakes.len() == 1;
            found = narrowed(&namesakes, &|e| named || is_same_row(&row, &fold(&e.context.row)));
        }
        if found.len() > 1 || (self.had_namesakes && row.is_empty()) {
            found = narrowed(&found, &|e| {
                fold(&e.context.section) == section && fold(&e.context.form) == now(&context.form)
            });
        }
        let (place, twins) = self.among_twins;
        found.get(place).copied().filter(|_| found.len() == twins.max(1))
    }
}

/// A row's first words name it; its prices, times and counts may change.
fn is_same_row(then: &str, now: &str) -> bool {
    let (then, now) = (terms(then), terms(now));
    let shared = then.iter().filter(|term| now.contains(term)).count();
    then.len() > 2 && then.get(..2) == now.get(..2) && shared * 3 >= then.len().max(now.len()) * 2
}
