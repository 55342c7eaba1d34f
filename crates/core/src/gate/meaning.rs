//! What the gate's word lists can tell the rest of the core about a button, a line of text or a goal.

use super::{
    Class,
    fields::{self, Purpose},
    words::{Concept, Voice, Words},
};
use crate::screen::Element;

/// "Save", "Apply changes". "Add" and "Create" are left out, since they often only open a form.
pub(crate) fn saves(label: &str) -> bool {
    let words = Words::of_label(label);
    words.has(&[Concept::Save]) && !words.has(&[Concept::Add, Concept::Not, Concept::View])
}

/// "OK", "Confirm", "Yes, I am sure".
pub(crate) fn agrees(label: &str) -> bool {
    let words = Words::of_label(label);
    words.starts_with(Concept::Yes) || words.is_just(&[Concept::Yes, Concept::Commit])
}

/// "Cancel", "No, go back".
pub(crate) fn declines(label: &str) -> bool {
    let words = Words::of_label(label);
    !saves(label) && words.orders(Voice::Button).is_empty() && words.declines() && !searches(label)
}

pub(crate) fn searches(text: &str) -> bool {
    Words::of(text).has(&[Concept::Search])
}

/// Whether pressing it would do something that the gate holds, as "Delete" would.
pub(crate) fn is_grave(label: &str) -> bool {
    !Words::of_label(label).orders(Voice::Button).is_empty()
}

/// "Are you sure you want to delete this?" One word, such as the heading "Delete?" of a column, is no question.
pub(crate) fn asks_whether(line: &str) -> bool {
    line.contains(['?', '？']) && !line.contains('\t') && (line.trim().contains(' ') || !line.is_ascii()) && {
        let words = Words::of(line);
        words.has(&[Concept::Will]) || !words.warnings().is_empty()
    }
}

pub(crate) fn is_password(field: &Element) -> bool {
    fields::purpose(field) == Some(Purpose::Password)
}

pub(crate) fn is_search_field(field: &Element) -> bool {
    fields::purpose(field) == Some(Purpose::Search)
}

/// Whether a goal asks for something to be stored: "save", "change", "turn on".
pub(crate) fn asks_for_a_change(goal: &str) -> bool {
    use Concept::{Add, Change, Command, Grant, Move, Off, Remove, Save, Switch, Update};
    Words::of(goal).has(&[Save, Change, Add, Update, Switch, Off, Grant, Move, Remove, Command(Class::Send)])
}

/// The class of the order to pay, delete or send that a goal begins with: "book", "delete", "merge".
pub(crate) fn opening_order(goal: &str) -> Option<Class> {
    let words = Words::of(goal);
    let forms = |class| [Concept::Command(class), Concept::Either(class), Concept::Alone(class)];
    let opens = |class: &Class| forms(*class).into_iter().any(|order| words.starts_with(order));
    let only_looks = words.has(&[Concept::View, Concept::Search]);
    [Class::Payment, Class::Delete, Class::Send].into_iter().find(opens).filter(|_| !only_looks)
}

/// Whether a button with this label does something of that class.
pub(crate) fn orders(label: &str, class: Class) -> bool {
    Words::of_label(label).orders(Voice::Button).contains(&class)
}

pub(crate) fn is_about_signing_in(goal: &str) -> bool {
    use Concept::{Alone, Command, Credential, Either, Password};
    Words::of(goal).has(&[Command(Class::Auth), Either(Class::Auth), Alone(Class::Auth), Password, Credential])
}
