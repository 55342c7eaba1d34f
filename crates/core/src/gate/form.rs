//! What sending a form would do, by its fields and by what it says.

use super::{
    Class,
    control::{Control, path_words},
    effects::Scene,
    fields::{self, Purpose},
    setting,
    surroundings::grave,
    verdict::{Finding, quoted},
    words::{Concept, Voice, Words},
};
use crate::{
    decision::{KnownKind, Operation},
    role::Role,
    screen::{Element, Form},
};

impl Scene<'_> {
    /// What sending off the fields around `source` would do.
    pub fn submission(&self, source: &Element, control: &Control, subject: &str) -> Vec<Finding> {
        let form = self.screen.form_of(source);
        let is_vague = control.classes.is_empty();
        let mut findings = Vec::new();
        // Outside a form or a dialog, only a bland button is taken to submit the loose fields.
        let is_grouped = form.is_some() || !source.context.dialog.is_empty();
        for field in self.fellows(source).filter(|_| is_grouped || is_vague || control.classes == [Class::Send]) {
            let is_filled = !field.value.is_empty();
            let class = match fields::purpose(field) {
                Some(Purpose::Card) if is_grouped || is_filled => Class::Payment,
                // A setting may be about passwords: "Days before a password expires".
                Some(Purpose::Password)
                    if field.hints.input == "text" && is_sentence(field) && !self.is_changed(field) =>
                {
                    continue;
                }
                Some(Purpose::Password) if is_filled && is_vague => Class::Auth,
                Some(Purpose::Message) if is_filled && is_grouped && control.agrees() => Class::Send,
                _ if is_filled && is_vague && asks_to_type_a_name(field) => Class::Unknown,
                _ => continue,
            };
            if findings.iter().all(|finding: &Finding| finding.class != class) {
                findings.extend(Finding::all([class], &format!("{subject}, with the field {},", quoted(&field.label))));
            }
        }
        if let Some(form) = form.filter(|form| !form.search) {
            let mut classes = self.form_classes(form, control.commits(), self.lists_records(source));
            // When the label says what it does, the form's text can only add a cost.
            classes.retain(|&class| control.agrees() || class == Class::Payment);
            // Nothing is paid by saving a price that others will pay, or by "Save address" in a checkout.
            let sets_price =
                |field: &Element| fields::is_field(field) && Words::of(&field.label).has(&[Concept::Tariff]);
            if control.saves() && (control.words().has(&[Concept::Field]) || self.fellows(source).any(sets_price)) {
                classes.retain(|&class| class != Class::Payment);
            }
            findings.extend(Finding::all(classes, &format!("{subject}, by what its form says,")));
        }
        findings
    }

    /// What the form's settings would do: its boxes and lists, rights that were typed, and a new address to sign in with.
    pub fn contents(&self, source: &Element, control: &Control, subject: &str) -> Vec<Finding> {
        let mut findings = self.held_choices(source, control, subject);
        // "Next" after an address is the first step of signing in, and changes nothing.
        let submits_changes = control.words().starts_with(Concept::Submit);
        if control.saves() || control.commits() || control.words().is_just(&[Concept::Save]) || submits_changes {
            let is_new = |field: &&Element| fields::is_field(field) && self.is_changed(field);
            let addresses =
                self.fellows(source).filter(|field| fields::is_field(field) && name_of(field).has(&[Concept::Contact]));
            // With several addresses in it, the form's text may be about any of them.
            let text = self.screen.form_of(source).filter(|_| addresses.count() == 1).map_or("", |form| &form.text);
            let lets_in = |field: &&Element| {
                is_sign_in_address(field, text) || setting::types_high_rights(&field.label, &field.value)
            };
            for field in self.fellows(source).filter(is_new).filter(lets_in) {
                findings
                    .extend(Finding::all([Class::Auth], &format!("{subject}, with a new {},", quoted(&field.label))));
            }
        }
        findings
    }

    /// A list with boxes to tick and an action to choose. Its text is that of its records, and no warning.
    fn lists_records(&self, source: &Element) -> bool {
        let picks_row = |other: &&Element| other.role == Role::Checkbox && !other.context.row.is_empty();
        self.fellows(source).filter(picks_row).count() > 2
            && self.fellows(source).any(|other| !other.options.is_empty())
    }

    fn form_classes(&self, form: &Form, commits: bool, lists_records: bool) -> Vec<Class> {
        let (name, text) = (Words::of(&form.name), Words::of(if lists_records { "" } else { &form.text }));
        let mut classes = grave(if commits { text.purposes(false) } else { text.warnings() });
        classes.extend(name.orders(Voice::Name));
        classes.extend(self.policy.classes_in(&name));
        let posted = path_words(if form.method == "post" { &form.action } else { "" }).orders(Voice::Name);
        classes.extend(posted.into_iter().filter(|&class| class == Class::Delete));
        classes
    }

    /// Naming a secret approves the sign-in that it was typed for, but not setting a new password.
    pub fn continues_named_sign_in(&self, source: &Element) -> bool {
        let is_secret = |name: &String| self.known.iter().any(|k| k.kind == KnownKind::Secret && k.name == *name);
        let typed: Vec<&str> = (self.history.iter())
            .filter(|past| matches!(past.kind, Operation::TypeText | Operation::TypeAtFocus))
            .filter(|past| past.place == self.screen.place && past.known.as_ref().is_some_and(is_secret))
            .filter_map(|past| Some(past.target.as_ref()?.label.as_str()))
            .collect();
        if typed.is_empty() {
            return false;
        }
        let passwords: Vec<&Element> =
            self.fellows(source).filter(|field| fields::purpose(field) == Some(Purpose::Password)).collect();
        matches!(passwords[..], [only] if typed.contains(&only.label.as_str()) && !only.hints.autocomplete.contains("new-password"))
    }
}

fn is_sentence(field: &Element) -> bool {
    field.label.split_whitespace().count() > 4
}

/// "Type the project's name to confirm": pages ask this only before something that cannot be undone.
fn asks_to_type_a_name(field: &Element) -> bool {
    let label = Words::of(&field.label);
    fields::is_field(field) && label.has(&[Concept::Retype]) && !label.has(&[Concept::Contact, Concept::Password])
}

fn name_of(field: &Element) -> Words {
    let kind = match field.hints.input.as_str() {
        "tel" => "phone",
        "email" => "email",
        _ => "",
    };
    Words::of(&field.label).and(Words::of_code(&field.hints.code)).and(Words::of(kind))
}

fn is_sign_in_address(field: &Element, form_text: &str) -> bool {
    let Element { hints, context, .. } = field;
    let name = name_of(field);
    let help = Words::of(&[&*hints.title, &context.row, &context.section, &context.form, form_text].join("\n"));
    let is_marked = hints.autocomplete.split(' ').any(|token| token == "username");
    // The one plain "Email" under "Account settings" is the account's own.
    let is_accounts_own = Words::of(&field.label).is_just(&[Concept::Contact, Concept::Credential])
        && (hints.input == "email" || field.value.contains('@'))
        && [&context.section, &context.form].into_iter().map(|heading| Words::of(heading)).any(|heading| {
            heading.names(Concept::Account) || heading.is_just(&[Concept::Account, Concept::Guard, Concept::Password])
        });
    (is_marked && name.has(&[Concept::Contact])) || is_accounts_own || setting::is_sign_in_address(&name, &help)
}
