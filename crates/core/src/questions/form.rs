//! Reads which other controls of a form can be set in the step that sets one of them.

use super::{
    index_of, key_of,
    read_heads::{Picked, Reader},
};
use crate::{
    decision::{Fill, Operation, Setting, TextChoice},
    role::Role,
    screen::{Ability, Element},
};

/// A control is right to set if the question about it alone is at least this sure.
const SURE: f64 = 0.5;
/// A control that the model did not choose is set along the way only at this confidence.
const SURE_UNASKED: f64 = 0.8;

/// What a control's own question says should be done with it.
enum Wanted<'a> {
    Text(&'a str),
    Option(u32),
    Toggle,
}

impl Wanted<'_> {
    fn operation(&self) -> Operation {
        match self {
            Self::Text(_) => Operation::TypeText,
            Self::Option(_) => Operation::Select,
            Self::Toggle => Operation::Click,
        }
    }
}

/// The steps that are as right as the chosen one, since a form can be filled in any order.
#[derive(Default)]
pub(super) struct EquallyRight {
    pub keys: Vec<String>,
    pub operations: Vec<Operation>,
}

impl<'a> Reader<'a> {
    /// Adds the rest of the form to the decision. `chosen` is the key that won its target question.
    pub(super) fn read_form(&mut self, chosen: &Picked) -> EquallyRight {
        let screen = self.turn.screen;
        let mut right = EquallyRight::default();
        let Some(first) = index_of(chosen.key).and_then(|index| screen.element(index)) else { return right };
        // If the model's own question about the control disagrees, nothing vouches for the choice.
        let is_backed = match (self.wanted(first), self.decision.operation) {
            (_, Some(Operation::TypeText)) => self.decision.text.is_some(),
            (Some((Wanted::Option(option), _)), Some(Operation::Select)) => self.decision.option == Some(option),
            (Some((Wanted::Toggle, _)), Some(Operation::Click)) => true,
            _ => false,
        };
        if !is_backed {
            return right;
        }
        right.keys.push(chosen.key.to_owned());
        right.operations.extend(self.decision.operation);
        let mut typed: Vec<TextChoice> = self.decision.text.iter().cloned().collect();
        let mut radios: Vec<&Element> = vec![first];
        let is_beside = |other: &&Element| other.form == first.form && other.context.dialog == first.context.dialog;
        for control in screen.elements.iter().filter(is_beside).filter(|other| other.index != first.index) {
            let Some((wanted, confidence)) = self.wanted(control) else { continue };
            let is_rival = |other: &&Element| other.role == Role::Radio && other.context == control.context;
            if control.role == Role::Radio && radios.iter().any(is_rival) {
                continue;
            }
            let (target, key) = (control.index, key_of(control.index));
            right.operations.push(wanted.operation());
            right.keys.push(if let Wanted::Option(option) = wanted { format!("{key}o{option}") } else { key });
            match wanted {
                _ if confidence < SURE_UNASKED => {}
                Wanted::Text(name) => {
                    let text = TextChoice::Known(name.to_owned());
                    // Two fields that claim one text may be rivals, such as a site's search box and a form's.
                    if !typed.contains(&text) {
                        typed.push(text.clone());
                        self.decision.also_fill.push(Fill { target, text, confidence });
                    }
                }
                Wanted::Option(option) => {
                    self.decision.also_set.push(Setting { target, option: Some(option), confidence })
                }
                Wanted::Toggle => {
                    radios.push(control);
                    self.decision.also_set.push(Setting { target, option: None, confidence });
                }
            }
        }
        right
    }

    /// `None` if the control was not asked about, is to be left alone, or is already as it should be.
    fn wanted(&self, control: &Element) -> Option<(Wanted<'a>, f64)> {
        let answer = |prefix: &str| self.pick(&format!("{prefix}_{}", key_of(control.index))).ok();
        let (wanted, confidence) = if let Some(picked) = answer("select_for") {
            let option: u32 = picked.key.split_once('o').filter(|_| index_of(picked.key).is_some())?.1.parse().ok()?;
            control.options.get(option as usize).filter(|option| !option.selected)?;
            (Wanted::Option(option), picked.confidence)
        } else if let Some(picked) = answer("checked_for") {
            (matches!(picked.key, "on" | "off").then_some(Wanted::Toggle)?, picked.confidence)
        } else {
            let (known, confidence) = self.text_for("value_for", control.index).ok()??;
            let typed_before = self.turn.history.iter().any(|past| {
                past.known.as_ref() == Some(&known.name)
                    && past.target.as_ref().is_some_and(|it| it.label == control.label)
            });
            let holds_it = !control.value.is_empty() && (control.value == known.text || typed_before);
            (control.can(Ability::Type) && !holds_it).then_some((Wanted::Text(&known.name), confidence))?
        };
        (confidence >= SURE).then_some((wanted, confidence))
    }
}
