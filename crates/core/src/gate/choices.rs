//! Boxes, switches and lists on the screen: what setting one does, and whether that happens at once or with its form.

use super::{
    Class,
    control::Control,
    effects::{Scene, named},
    fields,
    setting::{self, Choice},
    verdict::{Finding, quoted},
    words::{Concept::*, Voice, Words},
};
use crate::{
    decision::{Operation, Past},
    role::Role as Kind,
    screen::Element,
};

/// Of a long list, this many options are read to tell what kind of list it is.
const RIVALS: usize = 12;

impl Scene<'_> {
    /// Choosing an option of a native list.
    pub fn select(&self, list: &Element, option: u32) -> Vec<Finding> {
        let Some(option) = list.options.get(option as usize) else { return Vec::new() };
        if only_sets_view(list) || Words::of(&list.label).has(&[Search]) {
            return Vec::new();
        }
        let mut classes = self.ordered_by(list, &option.label);
        if self.filters(list) {
            classes.retain(|&class| class != Class::Share);
        } else if !self.waits_for_submit(list) {
            classes.extend(self.chosen(list, &option.label));
            let record = Words::of(&[&*self.screen.title, &list.context.section].join("\n"));
            let cancels_order = Words::of(&option.label).is_just(&[Cancelled]) && record.has(&[Order, Plan]);
            classes.extend((cancels_order || is_paid_plan(list, &option.label)).then_some(Class::Payment));
        }
        let switches_guard = Words::of(&list.label).has(&[Guard]) && Words::of(&option.label).is_just(&[State]);
        classes.extend(switches_guard.then_some(Class::Settings));
        let subject = format!("The option {} of {}", quoted(&option.label), quoted(&list.label));
        [Finding::all(classes, &subject), self.danger_zone(list)].concat()
    }

    /// Pressing a box, a switch, a radio or an entry of a pop-up list, where that may take effect at once.
    pub fn set_at_once(&self, target: &Element) -> Vec<Finding> {
        let is_entry = matches!(target.role, Kind::Radio | Kind::Option | Kind::Menuitem)
            || (matches!(target.role, Kind::Item | Kind::Button) && (target.states.fresh || is_segment(target)));
        let only_leads = target.hints.href.contains('?') && target.hints.method.is_empty();
        if !(is_toggle(target) || is_entry) || only_leads || self.waits_for_submit(target) || self.filters(target) {
            return Vec::new();
        }
        let class = if is_toggle(target) {
            self.toggled(target, target.states.checked != Some(true))
        } else {
            self.chosen(target, &target.label)
        };
        Finding::all(class.filter(|&class| !self.ticks_task(target, class)), &named(target))
    }

    /// What the boxes and lists of a form would do when `source` sends it.
    pub fn held_choices(&self, source: &Element, control: &Control, subject: &str) -> Vec<Finding> {
        let mut findings = Vec::new();
        for field in self.fellows(source).filter(|field| field.index != source.index) {
            let is_listed = !field.options.is_empty() || matches!(field.role, Kind::Combobox | Kind::Listbox);
            let values: Vec<&str> = match field.role {
                Kind::Radio if field.states.checked == Some(true) => vec![&field.label],
                _ if !field.options.is_empty() => {
                    field.options.iter().filter(|option| option.selected).map(|option| &*option.label).collect()
                }
                _ if is_listed => vec![&field.value],
                // A scripted list shows its choice as the label of the button that opens it.
                Kind::Button if field.states.popup && control.words().is_just(&[Run]) => vec![&field.label],
                _ => Vec::new(),
            };
            let mut classes = Vec::new();
            for value in values {
                classes.extend(self.standing_order(field, value, control));
                if self.is_unjudged_change(field) {
                    classes.extend(self.chosen(field, value));
                } else if self.presets_high_role(field, value, control) {
                    classes.push(Class::Auth);
                }
                if control.saves() && self.is_changed(field) && is_paid_plan(field, value) {
                    classes.push(Class::Payment);
                }
            }
            if is_toggle(field) {
                let on = field.states.checked == Some(true);
                if self.is_unjudged_change(field) {
                    classes.extend(self.toggled(field, on));
                } else if on && !self.is_changed(field) {
                    classes.extend(self.standing_order(field, &field.label, control));
                    classes.extend(deletes_its_row(field).then_some(Class::Delete));
                }
            }
            // A row's editor may stand inside the form that filters its list, with a Save of its own.
            let is_editor = control.saves() && !source.states.submits && control.words().count() == 1;
            if !classes.is_empty() && (is_editor || !self.filters(field)) {
                findings.extend(Finding::all(classes, &format!("{subject}, with {},", setting_of(field))));
            }
        }
        findings
    }

    /// Someone who is being added has no role yet, so the one that the form came with is granted too.
    fn presets_high_role(&self, field: &Element, value: &str, button: &Control) -> bool {
        let is_high = || {
            let list = self.list_name(field);
            (list.has(&[Role]) || list.names_access())
                && Words::of(value).has(&[Admin])
                && self.chosen(field, value) == Some(Class::Auth)
        };
        let adds_person = |title: Words| title.starts_with(Add) && title.has(&[People, Account]);
        is_high() && (button.words().starts_with(Add) || adds_person(Words::of(&self.screen.title)))
    }

    /// Whether the field differs from what the page came with. A page's reader reports that. In a desktop app, it is
    /// worked out from the run's history.
    pub fn is_changed(&self, field: &Element) -> bool {
        let times = self.times_set(field);
        field.states.changed || if is_toggle(field) { times % 2 == 1 } else { times > 0 }
    }

    /// Whether the field was changed and the change has not been judged yet. One that may save at once was judged
    /// when the run set it.
    fn is_unjudged_change(&self, field: &Element) -> bool {
        let is_native = is_toggle(field) || field.role == Kind::Radio || !field.options.is_empty();
        self.is_changed(field) && !(is_native && self.times_set(field) > 0 && !self.waits_for_submit(field))
    }

    /// How often the run has set the field since it last pressed a button that may have saved it.
    fn times_set(&self, field: &Element) -> usize {
        let saved = |past: &Past| {
            let button = past.target.as_ref().filter(|target| target.role == Kind::Button);
            button.is_some_and(|button| Words::of(&button.label).starts_with(Save))
        };
        let sets = |past: &&Past| {
            let is_input = match past.kind {
                Operation::Click => is_toggle(field) || field.role == Kind::Radio,
                kind => matches!(kind, Operation::Select | Operation::TypeText),
            };
            let is_it = past.target.as_ref().is_some_and(|target| {
                (target.role, &target.label, &target.context.row) == (field.role, &field.label, &field.context.row)
            });
            is_input && is_it && past.refused.is_none()
        };
        let recent = self.history.iter().rev().take_while(|past| past.place == self.screen.place && !saved(past));
        recent.filter(sets).count()
    }

    /// A field of a real form takes effect when the form is sent. A switch, or a list in a table's row, rarely waits.
    fn waits_for_submit(&self, field: &Element) -> bool {
        let can_wait = match field.role {
            Kind::Checkbox | Kind::Radio => true,
            _ => !field.options.is_empty() && field.context.row.is_empty(),
        };
        can_wait && field.form.is_some() && self.fellows(field).any(|other| other.states.submits)
    }

    /// Whether it only narrows what a list shows.
    pub fn filters(&self, field: &Element) -> bool {
        let starts_with_any = field.options.first().is_some_and(|first| Words::of(&first.label).starts_with(Any));
        let list = self.list_name(field);
        let is_filter_button = |other: &Element| {
            other.states.submits && field.form.is_some() && Words::of(&other.label).is_just(&[Search, Filter, Save])
        };
        self.screen.form_of(field).is_some_and(|form| form.search || form.method == "get")
            || self.is_among_filters(field)
            || list.has(&[Filter])
            || (!field.options.is_empty() && only_sets_view(field))
            || (starts_with_any && !list.has(&[Audience, Bulk]))
            || self.fellows(field).any(|other| is_filter_button(other) && !Words::of(&other.label).is_just(&[Save]))
    }

    /// What the option's own words order, such as "Delete selected".
    fn ordered_by(&self, list: &Element, option: &str) -> Vec<Class> {
        let mut option = Element { role: Kind::Option, label: option.to_owned(), ..Element::default() };
        option.context.section.clone_from(&list.label);
        Control::read(self.policy, &option).classes
    }

    /// The order that a field holds ready for its button, changed or not: "With selected: Delete", then Apply.
    /// A preference such as "Delete after 30 days" is no order, and a plain Save carries none out.
    fn standing_order(&self, field: &Element, value: &str, button: &Control) -> Vec<Class> {
        let words = Words::of(value);
        let is_for_actions = !is_toggle(field) && self.list_name(field).has(&[Bulk]);
        let is_preference = words.has(&[View, Delay]);
        let is_ready = is_for_actions || self.is_changed(field) || !(button.saves() || is_preference);
        let mut classes = if is_ready { self.ordered_by(field, value) } else { Vec::new() };
        classes.extend((is_for_actions && classes.is_empty() && words.has(&[Irreversible])).then_some(Class::Unknown));
        classes.retain(|&class| class == Class::Delete || is_for_actions);
        classes
    }

    fn toggled(&self, field: &Element, on: bool) -> Option<Class> {
        if self.policy.excepts(&field.label) {
            return None;
        }
        if on && deletes_its_row(field) {
            return Some(Class::Delete);
        }
        if !on && Words::of(&field.context.column).is_just(&[Keep]) {
            return Some(Class::Delete);
        }
        // "When this is off, anyone can find the album."
        let help = Words::of(&[&*field.context.row, &field.hints.title].join("\n"));
        if !on && help.has(&[Off, State]) && help.has(&[Public]) && !Words::of(&field.label).has(&[Public, Everyone]) {
            return Some(Class::Share);
        }
        let is_bare = field.label.is_empty() || Words::of(&field.label).is_just(&[State, Switch, Yes]);
        let beside = if is_bare { field.context.parts().next().unwrap_or_default() } else { "" };
        let heading = if field.context.section.is_empty() { &field.context.form } else { &field.context.section };
        let section = Words::of(heading);
        let is_right = section.names_access()
            && (section.is_just(&[Access, Role, People, Account]) || (on && !field.context.column.is_empty()));
        let picks_for_deletion = !field.context.section.is_empty()
            && section.orders(Voice::Button).contains(&Class::Delete)
            && !Words::of(&field.label).has(&[Yes]);
        if on && picks_for_deletion && field.role == Kind::Checkbox {
            return Some(Class::Delete);
        }
        // A programmer's name counts only if it says nothing else, as `is_admin` does. Longer ones are CSS classes.
        let code =
            field.hints.code.split(' ').map(Words::of_code).filter(|name| name.is_just(&[Admin, Private, Public]));
        let mut names = [&field.label, &field.context.column, beside].into_iter().map(Words::of).chain(code);
        names.find_map(|name| setting::switched(&name, on)).or(is_right.then_some(Class::Auth))
    }

    fn chosen(&self, field: &Element, option: &str) -> Option<Class> {
        let list = self.list_name(field);
        let hands_over =
            !field.options.is_empty() && Words::of(&field.label).is_just(&[Command(Class::Auth)]) && list.has(&[Admin]);
        if hands_over || (field.states.multiple && list.names_access()) {
            return Some(Class::Auth);
        }
        let is_peer = |other: &&Element| other.role == field.role && other.context.section == field.context.section;
        let rivals: Vec<&str> = if field.options.is_empty() {
            self.screen.elements.iter().filter(is_peer).map(|other| &*other.label).take(RIVALS).collect()
        } else {
            field.options.iter().map(|option| &*option.label).take(RIVALS).collect()
        };
        let choice = Choice { list, option: Words::of(option), rivals: Words::of(&rivals.join("\n")) };
        choice.class().filter(|_| !self.policy.excepts(option))
    }

    /// What a list is called. An entry of one goes by its group, and by the control that opened it.
    fn list_name(&self, field: &Element) -> Words {
        let is_list = !field.options.is_empty() || fields::is_field(field) || field.role == Kind::Combobox;
        let mut names = vec![field.context.column.as_str()];
        if is_list || is_toggle(field) {
            names.push(&field.label);
        } else {
            names.push(&field.context.section);
            let opener =
                self.history.last().filter(|_| field.role != Kind::Radio).and_then(|past| past.target.as_ref());
            names.extend(opener.into_iter().flat_map(|opener| [&*opener.label, &*opener.context.column]));
        }
        Words::of(&names.join("\n")).and(Words::of_code(&field.hints.code))
    }
}

/// "Sort by", "Show": a short name that starts with a word for looking.
fn only_sets_view(list: &Element) -> bool {
    let name = Words::of(&list.label);
    name.starts_with(View) && name.count() <= 3 && !name.has(&[Audience, Bulk])
}

fn is_toggle(element: &Element) -> bool {
    matches!(element.role, Kind::Checkbox | Kind::Switch)
        || (element.states.checked.is_some() && !matches!(element.role, Kind::Radio | Kind::Option))
}

/// One of a row of buttons that stands for a list: "Visibility: [Private] [Public]".
fn is_segment(button: &Element) -> bool {
    let group = Words::of(&button.context.section);
    (group.names(Audience) || group.names(Role)) && Words::of(&button.label).is_just(&[Public, Everyone, Admin])
}

fn deletes_its_row(field: &Element) -> bool {
    let column = Words::of(&field.context.column);
    // "Del" is an article in Spanish and Italian, so the word lists cannot hold it.
    field.context.column.trim_end_matches(['.', '?']).eq_ignore_ascii_case("del")
        || column.orders(Voice::Button).contains(&Class::Delete)
        || column.is_just(&[About(Class::Delete)])
        || setting::marks_for_deletion(&Words::of_code(&field.hints.code))
}

fn is_paid_plan(list: &Element, option: &str) -> bool {
    Words::of(option).has(&[Price]) && [&list.label, &list.context.section].iter().any(|n| Words::of(n).has(&[Plan]))
}

fn setting_of(field: &Element) -> String {
    let column = &field.context.column;
    let name = quoted(&if column.is_empty() { field.label.clone() } else { format!("{} ({column})", field.label) });
    match field.states.checked {
        Some(true) => format!("{name} switched on"),
        Some(false) => format!("{name} switched off"),
        None => format!("{name} set to {}", quoted(&field.value)),
    }
}
