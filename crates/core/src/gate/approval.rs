//! What the gate hands out: a token for an action that may be carried out, and an id for one that is held.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{
    action::Action,
    screen::{Element, Screen},
};

/// An action that the gate let through. Nothing else can make one.
#[derive(Debug)]
pub struct Approved(Action);

impl Approved {
    pub(super) fn new(action: &Action) -> Self {
        Self(action.clone())
    }

    pub fn action(&self) -> &Action {
        &self.0
    }
}

/// Hashes the action with everything that decides what it does. Indices are left out, since a fresh look may renumber.
pub(super) fn id(nonce: u64, step: u32, screen: &Screen, action: &Action) -> String {
    let target = action.target().map_or(screen.focused(), |index| screen.element(index));
    let deed = match action {
        Action::Click { button, .. } => json!(["click", button]),
        // A secret is left out, since its hash could be tested against guesses.
        Action::TypeText { text, .. } | Action::TypeAtFocus { text } => {
            json!(["type", (!text.secret).then_some(&text.value)])
        }
        Action::Select { option, .. } => json!(["select", target.and_then(|t| t.options.get(*option as usize))]),
        Action::Drag { drop, .. } => json!(["drag", screen.element(*drop).map(|drop| meaning(screen, drop))]),
        Action::Upload { path, .. } => json!(["upload", path]),
        other => json!(other),
    };
    let target = target.map(|target| meaning(screen, target));
    let all = json!([nonce.to_string(), step, screen.place, screen.dialog, deed, target]);
    Sha256::digest(all.to_string()).iter().take(12).map(|byte| format!("{byte:02x}")).collect()
}

fn meaning(screen: &Screen, target: &Element) -> Value {
    let is_twin =
        |other: &&Element| (other.role, &other.label, &other.context) == (target.role, &target.label, &target.context);
    let twins = screen.elements.iter().filter(is_twin);
    let among_twins = (twins.clone().position(|twin| twin.index == target.index), twins.count());
    // Outside a form, any field or selection on the screen may be what a button works on.
    let inputs = screen.elements.iter().filter(|other| target.form.is_none() || other.form == target.form);
    let inputs: Vec<Value> = inputs
        .filter(|input| {
            let is_filled = !input.value.is_empty() && !input.abilities.is_empty();
            is_filled || input.states.checked == Some(true) || input.states.selected
        })
        .map(|input| json!([input.label, input.value, input.context.row]))
        .collect();
    let form = screen.form_of(target).map(|form| [&form.name, &form.text, &form.action]);
    json!([target.role, target.label, target.context, target.hints.href, target.frame, among_twins, form, inputs])
}
