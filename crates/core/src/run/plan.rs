//! Turning a decision into the one action that it stands for.

use super::{
    Planned,
    ending::{Ending, Step},
    known,
    session::Session,
};
use crate::{
    action::{Action, Direction, Typed},
    chat::writing,
    decision::{Decision, KnownKind, Operation, Past, TextChoice},
    questions::four::Choice,
    role::Role,
    screen::{Ability, Element, MASK, Surface},
    secrets::Secrets,
};

/// An action that the gate has yet to judge, with how it will be reported.
pub(super) struct Plan {
    pub action: Action,
    pub past: Past,
    pub planned: Planned,
}

impl Session {
    /// Finds the text for a decision that lacks one. `None` when the decision names no usable action.
    pub(super) async fn plan(&mut self, decision: &mut Decision) -> Step<Option<Plan>> {
        self.refresh_resources(Some(decision)).await?;
        let types = matches!(decision.operation, Some(Operation::TypeText | Operation::TypeAtFocus));
        let has_field = decision.operation == Some(Operation::TypeAtFocus)
            || self.subject(decision).is_some_and(|field| field.can(Ability::Type));
        let lacks_text = decision.text.is_none() || self.attempt.resources.text.is_some();
        // A decision that the gate will turn down anyway is not worth a request.
        if types && lacks_text && has_field && self.gate.trusts(decision) {
            decision.text = Some(self.find_text(decision).await?);
        }
        Ok(self.action_for(decision))
    }

    async fn find_text(&mut self, decision: &Decision) -> Step<TextChoice> {
        if let Some(text) = &self.attempt.resources.text {
            let secret = self.setup.task.secrets.iter().find(|(_, value)| *value == text);
            return Ok(
                secret.map_or_else(|| TextChoice::Literal(text.clone()), |(name, _)| TextChoice::Known(name.clone()))
            );
        }
        let field = self.subject(decision).cloned();
        if self.view.screen.surface == Surface::AxText
            && let Some(known) = known::fitting(&self.setup.known, field.as_ref(), &self.progress.history)
        {
            return Ok(TextChoice::Known(known.name.clone()));
        }
        let field = field.unwrap_or_default();
        let lacking = |why: &str| {
            let name = &field.label;
            Ending::escalate(format!(
                "No text for the field \"{name}\": {why}. Quote it in the goal, or give it as a value."
            ))
        };
        if field.hints.input == "password" {
            return Err(lacking("a password is typed only from a named secret"));
        }
        if self.setup.task.text_model.is_none() {
            return Err(lacking("none that was given fits, and no text model is set"));
        }
        let request = writing::text_request(&self.turn(), &field);
        if let Some((_, text)) = self.attempt.written.as_ref().filter(|(input, _)| *input == request.input) {
            return Ok(TextChoice::Literal(text.clone()));
        }
        let began = self.link.now();
        let reply = self.have_written(&request).await?;
        self.outcome.timing.decide_ms += self.link.now() - began;
        let text = writing::text_in(&reply).map_err(|why| lacking(&why))?;
        self.attempt.written = Some((request.input, text.clone()));
        Ok(TextChoice::Literal(text))
    }

    /// The element that an action lands on. Keys go to the focus, whatever the decision names.
    fn subject(&self, decision: &Decision) -> Option<&Element> {
        match decision.operation? {
            Operation::PressKey | Operation::TypeAtFocus => self.view.screen.focused(),
            Operation::Wait | Operation::GoBack => None,
            _ => self.view.screen.element(decision.target?),
        }
    }

    pub(super) fn action_for(&self, decision: &Decision) -> Option<Plan> {
        let (operation, resources) = (decision.operation?, &self.attempt.resources);
        let subject = self.subject(decision);
        let target = subject.map(|element| element.index);
        let is_text = self.view.screen.surface == Surface::AxText;
        let mut past = Past {
            step: self.step(),
            kind: operation,
            target: subject.map(Element::identity),
            place: self.view.screen.place.clone(),
            memo: decision.memo.clone(),
            looked_only: decision.looks_only,
            ..Past::default()
        };
        if let Some(TextChoice::Known(name)) = &decision.text {
            past.known = Some(name.clone());
        }
        let button = resources.mouse_button.clone();
        let action = match operation {
            Operation::Click | Operation::ClickAt if is_text && resources.at.is_some() => {
                Action::ClickAt { at: resources.at?, button }
            }
            Operation::Click => Action::Click { target: target?, button },
            Operation::RightClick => Action::Click { target: target?, button: Some("right".into()) },
            Operation::Drag if is_text => Action::DragAt { from: resources.from?, to: resources.to? },
            Operation::Drag => {
                let drop = self.view.screen.element(decision.drop?)?;
                past.drop = Some(drop.identity());
                Action::Drag { target: target?, drop: drop.index }
            }
            Operation::TypeText | Operation::TypeAtFocus => {
                let (text, shown) = self.typed(decision.text.as_ref()?)?;
                let hidden = !text.secret && subject.is_some_and(|field| field.hints.input == "password");
                past.text = Some(if hidden { MASK.into() } else { shown });
                match operation {
                    Operation::TypeText => Action::TypeText { target: target?, text },
                    _ => is_text.then_some(Action::TypeAtFocus { text })?,
                }
            }
            Operation::Select => {
                let option = subject?.options.get(decision.option? as usize).filter(|option| !option.disabled)?;
                past.text = Some(option.label.clone());
                Action::Select { target: target?, option: decision.option? }
            }
            Operation::PressKey => {
                let key = resources
                    .key
                    .clone()
                    .or_else(|| decision.key.clone())
                    .or_else(|| is_text.then(|| "Return".into()))?;
                past.text = Some(key.clone());
                Action::PressKey { key }
            }
            Operation::Upload => {
                let path = self.setup.task.files.get(past.known.as_ref()?)?;
                past.text = Some(known::file_name(path).to_owned());
                Action::Upload { target: target?, path: path.clone() }
            }
            Operation::Hover => Action::Hover { target: target? },
            Operation::ScrollUp => Action::Scroll { target, direction: Direction::Up },
            Operation::ScrollDown => {
                Action::Scroll { target, direction: resources.direction.unwrap_or(Direction::Down) }
            }
            Operation::GoBack => Action::GoBack,
            Operation::Wait => Action::Wait,
            Operation::ClickAt | Operation::Done | Operation::Blocked | Operation::AskUser => return None,
        };
        let choice = Choice::of(decision, &self.view.screen);
        let mut shown = past.clone();
        if let Some((target, row)) = shown.target.as_mut().zip(subject.and_then(|it| self.row_of_opener(it))) {
            target.context.row = row;
        }
        let planned = Planned {
            action: choice.action?,
            target_index: choice.target_index,
            target_label: choice.target_label,
            operation,
            summary: shown.summary(),
            target: shown.target,
            text: shown.text,
            place: shown.place,
            request: None,
        };
        Some(Plan { action, past, planned })
    }

    /// A menu or a dialog that a row opened is about that row, which a person has to know to approve of it.
    fn row_of_opener(&self, target: &Element) -> Option<String> {
        let is_opened = target.states.fresh || !target.context.dialog.is_empty();
        let on_this_page = self.progress.history.iter().rev().take_while(|past| past.place == self.view.screen.place);
        // A row's menu may have an entry that opens the dialog.
        let steps = if target.context.dialog.is_empty() { 1 } else { 2 };
        let openers = on_this_page.filter(|past| past.kind != Operation::Wait).take(steps);
        // A row's text leaves out the item that was right-clicked, which is the record's name.
        let row = |past: &Past| {
            let opener = past.target.as_ref()?;
            let name = if past.kind == Operation::RightClick { opener.label.as_str() } else { "" };
            Some(format!("{name} {}", opener.context.row).trim().to_owned()).filter(|row| !row.is_empty())
        };
        let is_opener = |past: &&Past| {
            matches!(past.kind, Operation::Click | Operation::RightClick | Operation::Hover)
                && past.target.as_ref().is_some_and(|it| it.role != Role::Checkbox)
        };
        openers.take_while(is_opener).find_map(row).filter(|_| is_opened && target.context.row.is_empty())
    }

    /// The text to type, and the form in which it may be shown.
    fn typed(&self, choice: &TextChoice) -> Option<(Typed, String)> {
        let plain = |value: &String| {
            let shown = self.setup.secrets.redact(value);
            (Typed { value: value.clone(), secret: shown != *value }, shown)
        };
        let name = match choice {
            // A mask stands for a text that is not known.
            TextChoice::Literal(text) => return (text != MASK).then(|| plain(text)),
            TextChoice::Known(name) => name,
        };
        let known = self.setup.known.iter().find(|known| known.name == *name)?;
        match known.kind {
            KnownKind::Value => self.setup.task.values.get(name).map(plain),
            KnownKind::Quote => Some(plain(&known.text)),
            KnownKind::Secret => Some((
                Typed { value: self.setup.task.secrets.get(name)?.clone(), secret: true },
                Secrets::placeholder(name),
            )),
            KnownKind::File => None,
        }
    }
}
