//! Tells the fields that search from those that are saved with a record.

use jev_cu_core::role::Role;

use super::scene::{Scene, is_pressable};
use crate::view::{Control, View};

impl Scene<'_> {
    pub fn is_search(&self, field: &Control) -> bool {
        let in_form = |other: &&Control| other.el.form == field.el.form && field.el.form.is_some();
        if filters_a_menu(field) {
            return field.is_field();
        }
        let is_alone = || self.view.controls.iter().filter(in_form).filter(|other| other.is_field()).count() == 1;
        let buttons = || self.pressable().filter(in_form).filter(|button| button.el.states.submits);
        let has_button = || buttons().any(searches);
        // Enter in a form that can only be saved would save it.
        let is_setting = || {
            field.el.role != Role::Searchbox
                && !field.name.words.first().is_some_and(|word| word.means("search"))
                && buttons().any(|button| button.means("save"))
                && !has_button()
        };
        // A record may have a field called "Keywords".
        let is_records = || {
            let stores = |button: &Control| button.means("saves") && !button.name.only_means("narrows");
            field.el.role != Role::Searchbox
                && self.view.is_posted(field)
                && field.name.words.iter().all(|word| word.verb().is_none())
                && buttons().any(stores)
                && !has_button()
        };
        field.is_search() && !is_setting() && !is_records()
            || field.is_field()
                && (self.view.screen.form_of(field.el).is_some_and(|form| form.search) || has_button() && is_alone())
    }
}

impl View<'_> {
    /// Whether it belongs to a posted form that ends in Create.
    pub fn is_for_new_record(&self, control: &Control) -> bool {
        let creates =
            |it: &Control| it.el.states.submits && it.el.form == control.el.form && it.name.only_means("creates");
        let narrows = |it: &Control| it.el.states.submits && it.el.form == control.el.form && it.means("narrows");
        self.is_posted(control) && self.controls.iter().any(creates) && !self.controls.iter().any(narrows)
    }

    /// Whether it belongs to a form that is sent with a Search button, or filters a table's column.
    pub fn is_criterion(&self, control: &Control) -> bool {
        if filters_its_column(control) {
            return true;
        }
        // One form may hold a whole list, with its search box above it and an editor in it.
        let is_next = |it: &&Control| it.el.states.submits && it.el.form == control.el.form;
        let button = || self.controls[control.order..].iter().find(is_next);
        control.el.form.is_some()
            && control.el.table_row.is_none()
            && button()
                .is_some_and(|it| searches(it) || it.name.only_means("narrows") && control.area().only_means("filter"))
    }
}

/// A table may have a row of boxes below its headings, each named after its column.
fn filters_its_column(field: &Control) -> bool {
    let el = field.el;
    let is_coded = || el.hints.code.split(' ').any(|code| code.starts_with("filter") || code.starts_with("search"));
    let is_captioned = || field.row().only_means("filter") || field.row().only_means("search");
    !field.is_toggle()
        && !is_pressable(field)
        && (el.states.heading || !el.context.column.is_empty() && (is_coded() || is_captioned()))
}

/// "Search users" does, and "Save this search" does not.
fn searches(button: &Control) -> bool {
    button.name.words.iter().find(|word| !word.is_mark()).map_or(button.means("search"), |word| word.means("search"))
}

/// A box that only narrows the site's menu finds no record.
pub fn filters_a_menu(field: &Control) -> bool {
    field.name.means("navigation") && field.name.means("filter")
}
