//! Keeps track of the fields that a run has changed and not yet saved.

use serde::{Deserialize, Serialize};

use super::{Write, gather::is_toggle};
use crate::{
    decision::{Operation, Past},
    gate::meaning,
    role::Role,
    screen::{Ability, Element, Screen},
};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Unsaved {
    /// The labels of the fields.
    pub fields: Vec<String>,
    /// The label of the button that would save them.
    pub button: String,
    /// Set while it is not yet known whether a press sent them.
    pressed: bool,
}

impl Unsaved {
    /// Takes note of an action that was just carried out on `screen`.
    pub fn after_action(&mut self, past: &Past, screen: &Screen) {
        let Some(target) = past.target.as_ref().and_then(|target| screen.element(target.index)) else { return };
        let edits = match past.kind {
            Operation::TypeText | Operation::Select | Operation::Upload => !meaning::is_search_field(target),
            Operation::Click => is_toggle(target.role),
            _ => false,
        };
        if past.refused.is_some() {
            return;
        }
        if edits && let Some(button) = saving_button(screen, target) {
            self.button.clone_from(&button.label);
            self.fields.retain(|label| *label != target.label);
            self.fields.push(target.label.clone());
        } else if past.presses() && could_send(past, target) {
            self.pressed = true;
        }
    }

    /// Takes note of the look that followed `past`.
    pub fn after_look(&mut self, past: &Past, screen: &Screen) {
        let evidence = &past.evidence;
        let is_stopped = evidence.arrival.is_none()
            && evidence.writes.is_empty()
            && screen.elements.iter().any(|field| field.states.invalid)
            && screen.elements.iter().any(|button| button.label == self.button);
        // A page may save each change by itself.
        if (std::mem::take(&mut self.pressed) && !is_stopped) || evidence.writes.iter().any(Write::is_accepted) {
            self.fields.clear();
        }
    }
}

fn could_send(past: &Past, target: &Element) -> bool {
    let label = &target.label;
    let only_reveals = target.states.popup || target.states.expanded.is_some();
    past.kind == Operation::PressKey
        || meaning::saves(label)
        || meaning::agrees(label)
        || meaning::is_grave(label)
        || (target.states.submits && !meaning::declines(label))
        || (target.role == Role::Button && target.form.is_none() && !only_reveals && !meaning::declines(label))
}

/// The button that stores what `field` holds, if its page has one.
fn saving_button<'a>(screen: &'a Screen, field: &Element) -> Option<&'a Element> {
    let form = screen.form_of(field);
    if form.is_some_and(|form| form.search) {
        return None;
    }
    let is_beside = |button: &&Element| {
        button.role == Role::Button
            && (button.can(Ability::Click) || button.states.disabled)
            && button.form == field.form
            && button.context.dialog == field.context.dialog
    };
    let mut buttons = screen.elements.iter().filter(is_beside);
    let is_posted = form.is_some_and(|form| form.method == "post");
    let submits = |button: &&Element| is_posted && button.states.submits && !meaning::searches(&button.label);
    buttons.clone().find(|button| meaning::saves(&button.label)).or_else(|| buttons.find(submits))
}

/// Whether pressing `button` sends off a form for good, as opposed to a search or the next page of a wizard.
pub(crate) fn is_final_submit(screen: &Screen, button: &Element) -> bool {
    let label = &button.label;
    let is_posted = screen.form_of(button).is_some_and(|form| form.method == "post" && !form.search);
    button.role == Role::Button
        && (meaning::saves(label)
            || (button.states.submits && meaning::is_grave(label))
            || (button.states.submits && is_posted && !meaning::agrees(label) && !meaning::searches(label)))
}
