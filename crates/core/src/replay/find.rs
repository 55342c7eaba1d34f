//! Finding a recorded element again, by role, name and context. Where that is in doubt, nothing is found.

use serde::{Deserialize, Serialize};

use super::swaps::{Swaps, stands_in};
use crate::{
    role::Role,
    screen::{Ability, Element, Identity, Screen},
    text::fold,
};

const TIME_UNITS: [&str; 7] = ["second", "minute", "hour", "day", "week", "month", "year"];

/// A recorded target. Its *namesakes* are the elements with its role and label, and its *twins* are the namesakes that
/// also have its context.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Sought {
    identity: Identity,
    /// Its states before it was acted on.
    checked: Option<bool>,
    expanded: Option<bool>,
    selected: bool,
    /// The click turned `selected` the other way and left the element there, as in a list that takes several choices.
    /// Otherwise `selected` may only mark a highlighted suggestion, which still has to be clicked.
    click_toggles: bool,
    had_namesakes: bool,
    /// Its position among its twins, and how many they were.
    among_twins: (usize, usize),
    /// How many elements of its role came before it.
    place: usize,
    /// The phrases of its row by which the goal picked that row, such as an order's number.
    row_names: Vec<String>,
    /// For a button outside any row: the names from the goal that the page's title or its section showed. They say
    /// which record's page it was.
    page_names: Vec<String>,
}

impl Sought {
    /// `wanted` is the goal with its values.
    pub fn new(identity: &Identity, screen: &Screen, wanted: &str) -> Self {
        let of_role = || screen.elements.iter().filter(|e| e.role == identity.role);
        let namesakes: Vec<&Element> = of_role().filter(|e| e.label == identity.label).collect();
        let twins: Vec<u32> = namesakes.iter().filter(|e| e.context == identity.context).map(|e| e.index).collect();
        let other_rows = namesakes.iter().map(|e| &e.context.row).filter(|row| **row != identity.context.row);
        let picks_the_row = |name: &String| {
            is_name(name, wanted) || (namesakes.len() > 1 && !other_rows.clone().any(|row| stands_in(&fold(row), name)))
        };
        let around = format!("{} {}", screen.title, identity.context.section);
        let is_pressed = identity.role == Role::Button && identity.context.row.is_empty();
        Self {
            identity: identity.clone(),
            checked: screen.element(identity.index).and_then(|element| element.states.checked),
            expanded: screen.element(identity.index).and_then(|element| element.states.expanded),
            selected: screen.element(identity.index).is_some_and(|element| element.states.selected),
            click_toggles: false,
            had_namesakes: namesakes.len() > 1,
            among_twins: (twins.iter().position(|&index| index == identity.index).unwrap_or(0), twins.len()),
            place: of_role().take_while(|e| e.index != identity.index).count(),
            row_names: shared_runs(&identity.context.row, wanted).into_iter().filter(picks_the_row).collect(),
            page_names: shared_runs(&around, wanted)
                .into_iter()
                .filter(|it| is_pressed && is_name(it, wanted))
                .collect(),
        }
    }

    /// `screen` is the same page after the element was clicked.
    pub fn note_effect(&mut self, screen: &Screen) {
        let after = screen.element(self.identity.index).filter(|element| element.label == self.identity.label);
        self.click_toggles = after.is_some_and(|element| element.states.selected != self.selected);
    }

    /// Whether the element is already as the recorded click left it.
    pub fn is_already_toggled(&self, now: &Element) -> bool {
        self.checked.zip(now.states.checked).is_some_and(|(then, now)| then != now)
            || (self.expanded, now.states.expanded) == (Some(false), Some(true))
            || (self.click_toggles && self.selected != now.states.selected)
    }

    /// Whether a value helped to pick this element.
    pub fn shows(&self, value: &str) -> bool {
        shows(&self.identity, value)
    }

    /// Whether `now` shows the new text of each value that the recorded element showed.
    pub fn has_new_values(&self, now: &Identity, swaps: &Swaps) -> bool {
        swaps.changes().all(|(old, new)| !self.shows(old) || shows(now, new))
    }

    /// Whether an element with another label can be this one: it has the same role and belongs to the same record.
    pub fn could_be(&self, other: &Identity, swaps: &Swaps) -> bool {
        let named = fold(&format!("{} {}", other.label, other.context.row));
        other.role == self.identity.role
            && self.row_names.iter().all(|name| stands_in(&named, &fold(&swaps.apply(name))))
    }

    /// With `by_place`, a link or a row's control must also stand where it stood, as "the first product" must.
    pub fn find<'a>(&self, screen: &'a Screen, swaps: &Swaps, by_place: bool) -> Option<&'a Element> {
        let Identity { role, label, context, .. } = &self.identity;
        let now = |recorded: &str| fold(&swaps.apply(recorded));
        let (label, row, section) = (now(label), now(&context.row), now(&context.section));
        let of_role = || screen.elements.iter().filter(|e| e.role == *role);
        let namesakes: Vec<&Element> = of_role()
            .filter(|e| {
                !e.states.disabled && fold(&e.label) == label && fold(&e.context.dialog) == now(&context.dialog)
            })
            .collect();
        let narrowed = |from: &[&'a Element], keep: &dyn Fn(&Element) -> bool| -> Vec<&'a Element> {
            from.iter().copied().filter(|element| keep(element)).collect()
        };
        let mut found = narrowed(&namesakes, &|e| fold(&e.context.row) == row);
        if found.is_empty() {
            found = narrowed(&namesakes, &|e| self.is_same_record(e, screen, swaps, namesakes.len()));
        }
        if found.len() > 1 || (self.had_namesakes && row.is_empty()) {
            found = narrowed(&found, &|e| {
                fold(&e.context.section) == section && fold(&e.context.form) == now(&context.form)
            });
        }
        let (place, twins) = self.among_twins;
        let element = found.get(place).copied().filter(|_| found.len() == twins.max(1))?;
        let around = fold(&format!("{} {}", screen.title, element.context.section));
        let is_listed = *role == Role::Link || !context.row.is_empty();
        let has_moved = || of_role().take_while(|e| e.index != element.index).count() != self.place;
        let is_on_its_page = self.page_names.iter().all(|name| stands_in(&around, &now(name)));
        (is_on_its_page && !(by_place && is_listed && has_moved())).then_some(element)
    }

    /// Whether an element whose row reads differently still belongs to the recorded record.
    fn is_same_record(&self, element: &Element, screen: &Screen, swaps: &Swaps, namesakes: usize) -> bool {
        let Identity { label, context, .. } = &self.identity;
        let (then, now) = (fold(&context.row), fold(&element.context.row));
        if !self.row_names.is_empty() {
            return self.row_names.iter().all(|name| is_named_alike(name, &then, &now, swaps));
        }
        let is_alone = !self.had_namesakes && namesakes == 1;
        // The label holds a value, so it names the record by itself and the rest of the row may be anything.
        if is_alone && swaps.apply(label) != *label {
            return true;
        }
        let lists = screen.elements.iter().filter(|list| list.can(Ability::Select));
        let chosen: Vec<String> = lists.map(|list| fold(&list.value)).collect();
        let lasting = |row: &str| -> Vec<String> {
            let is_chosen = |word: &&str| chosen.iter().any(|value| stands_in(value, word));
            lasting_words(row).into_iter().filter(|word| !is_chosen(word)).map(str::to_owned).collect()
        };
        // The text beside a lone field is often its own value or its hint.
        let is_field = element.can(Ability::Type) || element.can(Ability::Select) || element.role == Role::Combobox;
        let has_figures = |row: &str| row.contains(|c: char| c.is_ascii_digit());
        lasting(&fold(&swaps.apply(&context.row))) == lasting(&now)
            || (is_alone && is_field && !has_figures(&then) && !has_figures(&now))
    }
}

fn shows(Identity { label, context, .. }: &Identity, value: &str) -> bool {
    [label, &context.row, &context.section].into_iter().any(|text| stands_in(text, value))
}

/// Whether the row `now` has the name as the row `then` had it. The words on both sides must be the same, so that
/// `Ada Brennan Jr` does not pass for `Ada Brennan`. If the name is a new value, the row is another record with other
/// words, and the name only has to start at the same position or after the same word.
fn is_named_alike(name: &str, then: &str, now: &str, swaps: &Swaps) -> bool {
    let new_name = fold(&swaps.apply(name));
    let (then, now) = (lasting_words(then), lasting_words(now));
    let surroundings = |row: &[&str], name: &str| {
        let name = row_words(name);
        let at = row.windows(name.len().max(1)).position(|run| run == name)?;
        let word = |at: Option<usize>| at.and_then(|at| row.get(at)).map(|&word| word.to_owned());
        Some((at, word(at.checked_sub(1)), word(Some(at + name.len()))))
    };
    match (surroundings(&then, name), surroundings(&now, &new_name)) {
        (Some(then), Some(now)) if new_name != name => then.0 == now.0 || then.1 == now.1,
        // A name that ends in a digit is complete, so the word after it may change.
        (Some(then), Some(now)) => then.1 == now.1 && (then.2 == now.2 || name.ends_with(|c: char| c.is_ascii_digit())),
        _ => false,
    }
}

/// Words as a person would count them: `A-1041` and `ada@example.com` are one each.
fn row_words(text: &str) -> Vec<&str> {
    let words =
        text.split_whitespace().map(|word| word.trim_matches([',', ';', '.', ':', '(', ')', '"', '“', '”', '·']));
    words.filter(|word| !word.is_empty()).collect()
}

/// A row without its prices, percentages, times of day and ages, which change while the record stays.
fn lasting_words(row: &str) -> Vec<&str> {
    let words = row_words(row);
    let is_unit = |word: &&str| TIME_UNITS.contains(&word.trim_end_matches('s'));
    let is_age = |at: usize| words.get(at + 2) == Some(&"ago") && words.get(at + 1).is_some_and(is_unit);
    let passes = |at: usize| {
        let is_figure = words[at].contains(|c: char| c.is_ascii_digit());
        (is_figure && words[at].contains(['$', '€', '£', '¥', '%', ':'])) || (at.saturating_sub(2)..=at).any(is_age)
    };
    (0..words.len()).filter(|&at| !passes(at)).map(|at| words[at]).collect()
}

/// The longest runs of words of `text` that `wanted` has too, folded.
fn shared_runs(text: &str, wanted: &str) -> Vec<String> {
    let (text, wanted) = (fold(text), fold(wanted));
    let words = lasting_words(&text);
    let is_shared = |word: &&str| word.contains(char::is_alphanumeric) && stands_in(&wanted, word);
    words.split(|word| !is_shared(word)).filter(|run| !run.is_empty()).map(|run| run.join(" ")).collect()
}

/// Whether a run of words has a figure, or a word that the goal writes with a capital after its first.
fn is_name(run: &str, wanted: &str) -> bool {
    let capitalised =
        wanted.split_whitespace().skip(1).map(|word| word.trim_start_matches(|c: char| !c.is_alphanumeric()));
    let mut capitalised = capitalised.filter(|word| word.starts_with(char::is_uppercase)).map(fold);
    run.contains(|c: char| c.is_ascii_digit())
        || capitalised.any(|word| run.split(' ').any(|own| stands_in(&word, own)))
}
