//! Goes on to a form's next page.

use jev_cu_core::{decision::Operation, role::Role, screen::Ability};

use super::commit::{is_forbidden, send};
use crate::{
    language::Act,
    view::Control,
    work::{Next, Work, sure},
};

pub fn is_onward(control: &Control) -> bool {
    (control.name.only_means("next")
        || control.name.only_means("continue")
        || control.name.words.first().is_some_and(|word| {
            word.means("next") && (control.el.states.submits || control.el.label.contains([':', '：']))
        }))
        && (control.el.role == Role::Button || control.el.form.is_some())
}

pub fn counts_steps(work: &Work) -> bool {
    work.view.read().iter().chain([work.view.frame()]).any(|line| line.means("step"))
}

/// Whether the screen is one page of a form that has several.
pub fn is_wizard(work: &Work) -> bool {
    let has_required_field =
        |button: &Control| work.view.controls.iter().any(|it| it.el.form == button.el.form && it.el.states.required);
    let mut buttons = work.view.able(Ability::Click).filter(|button| button.el.states.submits && is_onward(button));
    buttons.any(|button| counts_steps(work) || button.name.means("next") && has_required_field(button))
}

/// Goes to a wizard's next page, where the rest of the clause's fields may be.
pub fn onward(work: &mut Work) -> Option<Next> {
    let clause = work.clause();
    let has_begun = work.progress.unsent.is_some()
        || work.turn.history.iter().any(|past| matches!(past.kind, Operation::TypeText | Operation::Select));
    let mut buttons = work.view.able(Ability::Click).filter(|control| is_onward(control));
    let button = buttons
        .next()
        .filter(|_| buttons.next().is_none() && has_begun && work.may_look_around() && !is_forbidden(work))?;
    // "Continue" also ends forms, so it is pressed only where the screen counts its steps.
    let counts_steps = counts_steps(work);
    let verb = work.open(&clause.verb);
    if verb.iter().any(|&id| work.word(id).means("continue")) && work.open(&clause.words()).is_empty() {
        work.spend(&verb);
        return Some(send(work, button, sure::CUSTOMARY));
    }
    if !(button.name.means("next") || counts_steps) || matches!(clause.act, Act::Open | Act::Search | Act::Find) {
        return None;
    }
    let confidence = if counts_steps { sure::CUSTOMARY } else { sure::PLAUSIBLE };
    Some(send(work, button, confidence))
}
