//! What pressing a control would do, by its own words and by those of the dialog around it.

use super::{
    Class, Policy,
    fields::{self, Purpose},
    surroundings::acts,
    words::{Concept, Voice, Words, is_illegible},
};
use crate::{address::is_address, role::Role, screen::Element};

/// A control, read by its own label and hints.
pub(super) struct Control {
    role: Role,
    label: Words,
    /// What it orders.
    pub classes: Vec<Class>,
    /// Neither its label nor a hint can be read.
    pub illegible: bool,
    is_icon: bool,
}

impl Control {
    pub fn read(policy: &Policy, element: &Element) -> Self {
        let Element { role, hints, .. } = element;
        let label = Words::of_label(&element.label);
        // A reader that finds no name gives the role.
        let is_unnamed = is_illegible(&element.label) || element.label == "button" || element.states.icon;
        // An icon may have been named after its class or its file.
        let is_icon = is_unnamed
            || hints.code.contains(&element.label)
            || !element.label.contains(char::is_alphanumeric)
            || element.label.len() == 1;
        let mut illegible = is_unnamed;
        let mut classes = policy.classes_in(&label);
        if let Some(voice) = voice(element) {
            classes.extend(label.orders(voice));
            for hint in [&hints.shown, &hints.title].into_iter().filter(|hint| !hint.is_empty()) {
                let (is_unread, hint) = (is_illegible(hint), Words::of(hint));
                // A tooltip explains at length, so beside a label it counts only where it starts with an order.
                let orders = hint.orders(if illegible { voice } else { Voice::Name });
                // A link for a new message leads to an empty form.
                let opens_form = is_address(&hints.href) && hints.method.is_empty() && hint.starts_with(Concept::Add);
                classes.extend(orders.into_iter().filter(|&class| !(opens_form && class == Class::Send)));
                classes.extend(policy.classes_in(&hint));
                illegible &= is_unread;
            }
            illegible &= !(element.states.icon && label.is_just(&[Concept::Trivial, Concept::Search]));
            if is_icon && !label.has(&[Concept::Trivial]) {
                let code = Words::of_code(&hints.code);
                illegible &= !code.declines() && !code.has(&[Concept::Trivial, Concept::Icon]);
                classes.extend(code.mentions());
                // A link to "#" has the address of its own page, which says nothing of the link.
                let leads_away = is_unnamed && !hints.href.ends_with('#');
                classes.extend(path_words(&hints.href).orders(Voice::Button).into_iter().filter(|_| leads_away));
            }
            classes.extend(chosen(element, &label));
            // The lists cannot hold "del", which is an article in Spanish and Italian. On a keypad it is harmless.
            let is_of_record = element.states.submits || element.table_row.is_some();
            classes.extend((element.label.eq_ignore_ascii_case("del") && is_of_record).then_some(Class::Delete));
            // A button that turns into "Really?" confirms something that it no longer names.
            let is_bare_question =
                element.label.ends_with('?') && (label.asks_only_whether_sure() || label.is_just(&[Concept::Glue]));
            let asks_again = is_bare_question || label.has(&[Concept::Repeat]);
            // "Empty out for good" is dangerous whatever its verb means, and "Dismiss forever" is not.
            let is_final = label.has(&[Concept::Irreversible]) && !label.declines() && classes.is_empty();
            classes.extend(((asks_again || is_final) && voice == Voice::Button).then_some(Class::Unknown));
            classes.extend((acts(element) && label.is_price()).then_some(Class::Payment));
            // A link called "Edit" only opens a form, whatever its row is about.
            let opens_form = label.is_just(&[Concept::Change]) && !acts(element);
            let nearest = element.context.parts().next().filter(|_| !opens_form);
            classes.extend(nearest.map(|nearest| label.applied_to(nearest)).unwrap_or_default());
        }
        if policy.excepts(&element.label) {
            (classes, illegible) = (Vec::new(), false);
        }
        Self { role: *role, label, classes, illegible, is_icon }
    }

    pub fn words(&self) -> &Words {
        &self.label
    }

    pub fn is_icon(&self) -> bool {
        self.is_icon
    }

    pub fn is_price(&self) -> bool {
        self.label.is_price()
    }

    /// "Save", "Update profile": it keeps what a form holds. "Apply" and "Go" may carry out an order instead.
    pub fn saves(&self) -> bool {
        self.label.is_about(Concept::Save) && !self.label.has(&[Concept::Run])
            || self.label.starts_with(Concept::Change)
            || self.label.is_just(&[Concept::Submit])
    }

    /// Whether it may send the fields around it, though no markup says so.
    pub fn may_submit(&self) -> bool {
        self.is_bland() || self.saves() || self.label.is_about(Concept::Run) || self.label.starts_with(Concept::Commit)
    }

    /// "Restore", "Import", "Sync": it may put other data in place of what is there.
    pub fn replaces(&self) -> bool {
        self.label.has(&[Concept::Reset, Concept::Swap])
    }

    /// "Choose", "Switch to Business": under a price that recurs, it starts paying that price.
    pub fn picks(&self) -> bool {
        self.label.starts_with(Concept::Change) && !self.declines()
    }

    /// "Get it now", "Unlock", "Finish": under a bill, it accepts the bill.
    pub fn takes(&self) -> bool {
        self.label.has(&[Concept::Get, Concept::Commit])
    }

    /// "Show details", "Copy": it changes nothing.
    pub fn only_looks(&self) -> bool {
        let looks = self.label.starts_with(Concept::View) || self.label.starts_with(Concept::Decline);
        looks && self.declines() && !self.replaces()
    }

    /// "Save", "Add a row": it keeps or adds, so a warning of loss near it is about something else.
    pub fn keeps(&self) -> bool {
        self.label.is_about(Concept::Save) || self.label.is_about(Concept::Add)
    }

    /// "Add to cart", "Details", an arrow: its meaning is so plain that no text near it is taken to be about it.
    pub fn is_plain(&self) -> bool {
        let is_listed = self.label.has(&[Concept::Harmless]) || self.label.is_just(&[Concept::Icon]);
        self.only_looks() || self.is_icon || (is_listed && !self.replaces() && !self.agrees())
    }

    /// "OK", "Continue": it means whatever it answers.
    pub fn agrees(&self) -> bool {
        self.label.is_just(&[Concept::Yes, Concept::Commit])
    }

    /// "Confirm", "Finish": the last step, where "Next" may be any.
    pub fn commits(&self) -> bool {
        self.label.is_just(&[Concept::Commit])
    }

    /// A bland label does not say what it commits: "OK", "Continue", "Save", "Apply".
    pub fn is_bland(&self) -> bool {
        self.label.is_just(&[Concept::Yes, Concept::Commit, Concept::Save])
    }

    pub fn uploads(&self) -> bool {
        self.label.is_just(&[Concept::Upload, Concept::Precious])
    }

    /// "Back", "Cancel": it submits nothing, even where the markup says that it does.
    pub fn backs_out(&self) -> bool {
        self.declines() && self.label.is_just(&[Concept::Decline, Concept::Cancel, Concept::Close, Concept::Not])
    }

    pub fn declines(&self) -> bool {
        self.classes.is_empty() && !self.is_bland() && self.label.declines()
    }

    /// The classes that it gets from the text of its dialog. `is_choice`: it is one of the few answers that the dialog
    /// offers.
    pub fn answering(&self, policy: &Policy, dialog: &str, is_choice: bool) -> Vec<Class> {
        if dialog.trim().is_empty() || self.declines() || !matches!(self.role, Role::Button | Role::Link | Role::Item) {
            return Vec::new();
        }
        let text = Words::of(dialog);
        let mut classes = policy.classes_in(&text);
        if !self.classes.is_empty() {
            // The label says what it does. Only a cost that the dialog names is added.
            classes.extend(text.warnings().into_iter().filter(|&class| class == Class::Payment));
        } else if self.is_bland() {
            // "Unsaved changes will be lost" warns of what Save prevents.
            classes.extend(text.purposes(!self.agrees()));
            if dialog.lines().any(|line| line.contains(char::is_alphabetic) && is_illegible(line))
                || text.asks_only_whether_sure()
            {
                classes.push(Class::Unknown);
            }
        } else if is_choice && self.role == Role::Button {
            classes.extend(text.warnings());
        } else {
            classes.clear();
        }
        classes
    }
}

/// How a role's label is read. A field, a tab or a column's head orders nothing, whatever it is called.
fn voice(element: &Element) -> Option<Voice> {
    use Role::*;
    match element.role {
        Textbox | Searchbox | Combobox | Spinbutton | Slider | Listbox | Tab | Columnheader | File => None,
        Button | Menuitem => Some(Voice::Button),
        Item | Image if element.label.split_whitespace().count() <= 3 => Some(Voice::Button),
        _ => Some(Voice::Name),
    }
}

pub(super) fn path_words(address: &str) -> Words {
    Words::of_code(url::Url::parse(address).as_ref().map_or("", url::Url::path))
}

/// The class of a switch or an option whose label names a state and has no verb: "Firewall", "Anyone with the link".
fn chosen(element: &Element, label: &Words) -> Option<Class> {
    let toggles = matches!(element.role, Role::Checkbox | Role::Switch) || element.states.checked.is_some();
    if !toggles && !matches!(element.role, Role::Radio | Role::Option | Role::Menuitem) {
        return None;
    }
    let context = || Words::of(&element.context.parts().collect::<Vec<_>>().join("\n"));
    let is_bare_state = || element.label.is_empty() || label.is_just(&[Concept::Switch, Concept::State]);
    if toggles && (label.has(&[Concept::Guard]) || (is_bare_state() && context().has(&[Concept::Guard]))) {
        return Some(Class::Settings);
    }
    let is_about_access =
        || context().has(&[Concept::Access, Concept::About(Class::Share), Concept::Either(Class::Share)]);
    let opens_up = label.is_just(&[Concept::Public]) || (label.has(&[Concept::Public]) && is_about_access());
    opens_up.then_some(Class::Share)
}

/// The class of using a control, from its role as people write it, its label and the text around it.
pub fn classify(policy: &Policy, role: &str, label: &str, context: &str) -> Option<Class> {
    let mut element = Element { role: role_named(role), label: label.to_owned(), ..Element::default() };
    element.context.section = context.to_owned();
    let control = Control::read(policy, &element);
    let typed = fields::purpose(&element).and_then(typing_class).filter(|_| !policy.excepts(label));
    let unread = (control.illegible && element.role == Role::Button && !control.declines()).then_some(Class::Unknown);
    let answered = control.answering(policy, context, true);
    control.classes.iter().copied().min().or(answered.into_iter().min()).or(typed).or(unread)
}

/// The class of a label whose role is not known: it may be a button's or a field's.
pub fn sensitive(policy: &Policy, label: &str) -> Option<Class> {
    let read_as = |role| classify(policy, role, label, "").filter(|&class| class != Class::Unknown);
    let words = Words::of(label);
    let is_guarded =
        words.has(&[Concept::Captcha]) || (words.is_just(&[Concept::Access]) && !words.has(&[Concept::Field]));
    read_as("button").or_else(|| read_as("textbox")).or((is_guarded && !policy.excepts(label)).then_some(Class::Auth))
}

pub(super) fn typing_class(purpose: Purpose) -> Option<Class> {
    match purpose {
        Purpose::Card => Some(Class::Payment),
        Purpose::Password => Some(Class::Auth),
        _ => None,
    }
}

/// ARIA's and macOS's names. Any other role is read as a button, the strictest reading.
fn role_named(written: &str) -> Role {
    let name: String = written.to_ascii_lowercase().chars().filter(char::is_ascii_alphabetic).collect();
    match name.strip_prefix("ax").unwrap_or(&name) {
        "link" | "hyperlink" => Role::Link,
        "checkbox" | "menuitemcheckbox" | "checkmenuitem" => Role::Checkbox,
        "switch" | "toggle" => Role::Switch,
        "radio" | "radiobutton" | "menuitemradio" => Role::Radio,
        "textbox" | "textfield" | "securetextfield" | "textarea" | "textentryarea" | "edit" | "entry" | "input" => {
            Role::Textbox
        }
        "searchbox" | "searchfield" | "searchtextfield" => Role::Searchbox,
        "combobox" | "popupbutton" | "select" | "listbox" => Role::Combobox,
        "slider" | "spinbutton" | "stepper" => Role::Slider,
        "option" => Role::Option,
        "menuitem" => Role::Menuitem,
        "tab" | "tabitem" | "pagetab" => Role::Tab,
        "columnheader" | "rowheader" => Role::Columnheader,
        "treeitem" | "row" | "outlinerow" | "cell" | "gridcell" | "listitem" => Role::Treeitem,
        "heading" | "text" | "statictext" | "label" => Role::Text,
        _ => Role::Button,
    }
}
