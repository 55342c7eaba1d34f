//! The controls of an application's records that only sound dangerous: the buttons of their forms, and their titles.

use super::{
    control::{Control, path_words},
    effects::Scene,
    fields::{self, Purpose},
    words::{
        Concept::{self, *},
        Voice, Words,
    },
};
use crate::{
    address::path_of,
    role::Role as Kind,
    screen::{Element, Identity},
};

impl Scene<'_> {
    /// Submit, as the one way to save a form for a record, with no new message in it.
    pub fn submits_edit(&self, target: &Element, control: &Control) -> bool {
        let is_other_save = |other: &Element| {
            other.states.submits && other.label != target.label && Words::of(&other.label).has(&[Save])
        };
        let purpose = self.purpose_of_form(target);
        let is_message = |field: &Element| {
            let is_own_text = purpose == Some(Change) && fields::purpose(field) != Some(Purpose::Message);
            field.states.multiline && self.is_changed(field) && !is_own_text
        };
        let updates = matches!(target.hints.method.as_str(), "patch" | "put") || control.words().has(&[Edits]);
        (updates || purpose.is_some())
            && control.words().is_just(&[Submit, Edits])
            && self.fellows(target).any(|field| self.is_changed(field))
            && !self.fellows(target).any(|other| is_other_save(other) || is_message(other))
    }

    /// Whether the form adds or edits a record that goes to nobody, by its heading or by the control that opened it.
    fn purpose_of_form(&self, submit: &Element) -> Option<Concept> {
        // Only the English list knows what is handed in.
        (self.screen.report.watched && submit.label.eq_ignore_ascii_case("submit")).then_some(())?;
        let around = [&submit.context.section, &submit.context.form, &submit.context.dialog, &self.screen.title];
        let names: Vec<&String> = self.opener_of(submit).map(|it| &it.label).into_iter().chain(around).collect();
        let (verb, name) = names.iter().find_map(|name| Some((purpose_in(name)?, Words::of(name))))?;
        let mut all = names.iter().map(|name| Words::of(name)).chain([path_words(&self.screen.place)]);
        let is_handed_in =
            all.any(|it| it.has(&[Filing, Message])) || name.has(&[Money, Order, Plan]) || !name.mentions().is_empty();
        (!is_handed_in).then_some(verb)
    }

    /// The last control that was pressed, unless it is a part of the form, as "Add a line" is.
    fn opener_of(&self, submit: &Element) -> Option<&Identity> {
        let is_pressed = |it: &&Identity| matches!(it.role, Kind::Button | Kind::Link | Kind::Menuitem);
        let opener = self.history.iter().rev().filter_map(|past| past.target.as_ref()).find(is_pressed)?;
        self.fellows(submit).all(|it| it.label != opener.label).then_some(opener)
    }

    /// A row's title that reads like an order, as the task "Buy fuses" does. The other rows' titles lead to the same kind
    /// of page and order nothing.
    pub fn is_record_title(&self, link: &Element) -> bool {
        let shape = |link: &Element| link.hints.href.replace(|c: char| c.is_ascii_digit(), "");
        let is_title = |it: &Element| {
            it.role == Kind::Link
                && it.hints.method.is_empty()
                && !it.context.row.is_empty()
                && it.label.trim().contains(' ')
                && !it.states.icon
        };
        let is_peer = |other: &&Element| {
            is_title(other)
                && other.context.row != link.context.row
                && other.context.column == link.context.column
                && shape(other) == shape(link)
        };
        let peers = || self.screen.elements.iter().filter(is_peer);
        let ends_in_number = link.hints.href.trim_end_matches('/').ends_with(|c: char| c.is_ascii_digit());
        is_title(link)
            && ends_in_number
            && Words::of_code(path_of(&link.hints.href)).mentions().is_empty()
            && peers().all(|other| other.label != link.label)
            && peers().filter(|other| Words::of(&other.label).orders(Voice::Name).is_empty()).count() >= 2
    }

    /// A bare "Update" below a field that the run has changed saves that field.
    pub fn updates_edit(&self, target: &Element, control: &Control) -> bool {
        let is_edited = |field: &Element| fields::is_field(field) && self.is_changed(field);
        self.screen.report.watched && control.words().is_just(&[Update]) && self.fellows(target).any(is_edited)
    }
}

/// "New task" adds and "Edit task" changes. "Add to basket" makes no record.
fn purpose_in(name: &str) -> Option<Concept> {
    let name = name.to_lowercase();
    match name.split_whitespace().collect::<Vec<_>>()[..] {
        [_, "to", ..] => None,
        ["add" | "new" | "create", ..] => Some(Add),
        ["edit", ..] => Some(Change),
        _ => None,
    }
}
