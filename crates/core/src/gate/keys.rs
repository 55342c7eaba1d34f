//! What a key would do. Keys come by their DOM names (`Control+Enter`) or a host's (`super+BackSpace`, `Control_L+a`).

use super::{
    Class,
    control::{Control, typing_class},
    effects::Scene,
    fields::{self, Purpose},
    verdict::{Finding, quoted},
    words::{Concept, Words},
};
use crate::{role::Role, screen::Element};

pub(super) struct Key {
    name: String,
    /// Control, Command or Alt is down.
    command: bool,
    shift: bool,
}

impl Key {
    pub fn parse(written: &str) -> Self {
        let written = if written == " " { "space".to_owned() } else { written.to_ascii_lowercase() };
        let mut parts: Vec<&str> = written.split('+').map(str::trim).collect();
        let name = parts.pop().unwrap_or_default().trim_start_matches("kp_").trim_start_matches("numpad").to_owned();
        let is_shift = |part: &&str| part.starts_with("shift");
        Self { name, command: !parts.iter().all(is_shift), shift: parts.iter().any(is_shift) }
    }

    pub fn is_enter(&self) -> bool {
        matches!(self.name.as_str(), "enter" | "return" | "iso_enter" | "linefeed")
    }

    fn is_space(&self) -> bool {
        matches!(self.name.as_str(), "space" | "spacebar")
    }

    /// How many options the key moves on in a list.
    fn moves_by(&self) -> Option<isize> {
        match self.name.trim_start_matches("arrow") {
            "down" | "right" => Some(1),
            "up" | "left" => Some(-1),
            "end" => Some(isize::MAX),
            "home" => Some(isize::MIN),
            _ => None,
        }
    }

    /// What the key does as a shortcut. `editing`: the caret is in text, where erasing keys only edit.
    fn shortcut(&self, editing: bool) -> Option<Class> {
        match (self.name.as_str(), self.command, self.shift) {
            ("delete" | "del" | "backspace", true, true) => Some(Class::Delete),
            ("delete" | "del" | "backspace" | "#" | "numbersign", ..) if !editing => Some(Class::Delete),
            // Mail's Send on macOS, and Outlook's Delete.
            ("d", true, true) => Some(Class::Send),
            ("d", true, false) if !editing => Some(Class::Unknown),
            // Quitting and closing can lose unsaved work; with Shift, Q logs out.
            ("q", true, true) => Some(Class::Auth),
            ("q" | "w" | "f4", true, _) => Some(Class::Unknown),
            _ => None,
        }
    }
}

impl Scene<'_> {
    pub fn key(&self, written: &str) -> Vec<Finding> {
        let (key, focus) = (Key::parse(written), self.screen.focused());
        let editing = focus.is_some_and(fields::is_field);
        match focus {
            _ if key.is_enter() => self.enter(focus, &key),
            Some(focus) if key.is_space() && !editing => self.press(focus),
            Some(list) if !list.options.is_empty() && !key.command && key.moves_by().is_some() => {
                self.step_through(list, &key)
            }
            _ => Finding::all(key.shortcut(editing), &format!("The key {}", quoted(written))),
        }
    }

    /// An arrow key in a closed list chooses the next option.
    fn step_through(&self, list: &Element, key: &Key) -> Vec<Finding> {
        let offered: Vec<usize> = (0..list.options.len()).filter(|&at| !list.options[at].disabled).collect();
        let now = offered.iter().position(|&at| list.options[at].selected).unwrap_or(0);
        let next = now.saturating_add_signed(key.moves_by().unwrap_or(0)).min(offered.len().saturating_sub(1));
        offered.get(next).filter(|_| next != now).map(|&at| self.select(list, at as u32)).unwrap_or_default()
    }

    pub fn enter(&self, focus: Option<&Element>, key: &Key) -> Vec<Finding> {
        let is_control = |element: &&Element| !element.abilities.is_empty() || fields::is_field(element);
        let Some(focus) = focus.filter(is_control) else {
            return match &self.screen.dialog {
                Some(dialog) => self.default_answer(&format!("{}\n{}", dialog.title, dialog.text)),
                None => Finding::all([Class::Unknown], "Enter, with no control in focus,"),
            };
        };
        if !fields::is_field(focus) {
            let submits = matches!(focus.role, Role::Checkbox | Role::Radio | Role::Switch | Role::Combobox);
            let button = self.fellows(focus).find(|other| submits && other.states.submits);
            return [focus].into_iter().chain(button).flat_map(|element| self.press(element)).collect();
        }
        let subject = format!("Enter in {}", quoted(&focus.label));
        let (purpose, form) = (fields::purpose(focus), self.screen.form_of(focus));
        let breaks_line = focus.states.multiline && !key.command;
        if breaks_line && key.shift {
            return Vec::new();
        }
        if purpose == Some(Purpose::Message) {
            return Finding::all([Class::Send], &subject);
        }
        let is_grouped = form.is_some() || !focus.context.dialog.is_empty();
        let submit = self.fellows(focus).find(|other| other.states.submits);
        if purpose == Some(Purpose::Search) || form.is_some_and(|form| form.search) {
            // In a larger form, Enter in its search field still presses the form's button.
            return submit.map(|button| self.press(button)).unwrap_or_default();
        }
        let buttons = submit.map_or_else(|| self.likely_defaults(focus, is_grouped), |button| vec![button]);
        let mut findings: Vec<Finding> = buttons.iter().flat_map(|button| self.press(button)).collect();
        if breaks_line {
            findings.retain(|finding| finding.class == Class::Send);
        } else if submit.is_none() && is_grouped {
            findings.extend(self.press(&implied_button(focus)));
        } else if submit.is_none() && !self.continues_named_sign_in(focus) {
            findings.extend(Finding::all(purpose.and_then(typing_class), &subject));
        }
        let is_explained = purpose.is_some()
            || submit.is_some()
            || buttons.iter().any(|button| Control::read(self.policy, button).is_bland())
            || form.is_some_and(|f| f.method == "get");
        if key.command && focus.states.multiline {
            findings.extend(Finding::all([Class::Send], &subject));
        } else if !is_explained {
            findings.extend(Finding::all([Class::Unknown], &subject));
        }
        findings
    }

    fn default_answer(&self, dialog: &str) -> Vec<Finding> {
        let buttons = self.screen.elements.iter().filter(|e| e.role == Role::Button && !e.context.dialog.is_empty());
        let mut findings: Vec<Finding> = buttons.flat_map(|button| self.press(button)).collect();
        findings.extend(Finding::all(
            Words::of(dialog).purposes(false),
            &format!("Enter, in answer to {},", quoted(dialog)),
        ));
        findings
    }

    /// The buttons that Enter in a field may press, where none is marked as the default.
    fn likely_defaults<'s>(&'s self, field: &'s Element, is_grouped: bool) -> Vec<&'s Element> {
        let mut buttons: Vec<&Element> = if is_grouped {
            self.fellows(field).collect()
        } else {
            self.fellows(field).skip_while(|other| other.index != field.index).skip(1).take(2).collect()
        };
        // Enter in a field above a list presses neither a row's button nor "Clear completed".
        let is_lists = |button: &Element| {
            (!button.context.row.is_empty() && field.context.row.is_empty())
                || Words::of(&button.label).starts_with(Concept::Clear)
        };
        buttons.retain(|button| button.role == Role::Button && !is_lists(button));
        let read: Vec<Control> = buttons.iter().map(|button| Control::read(self.policy, button)).collect();
        let can_save = read.iter().any(Control::is_bland);
        let is_likely = |control: &Control| !(control.illegible || (can_save && control.classes == [Class::Delete]));
        buttons.into_iter().zip(&read).filter(|(_, control)| is_likely(control)).map(|(button, _)| button).collect()
    }
}

/// Enter in a form or a dialog that has no default button acts as its OK.
fn implied_button(field: &Element) -> Element {
    let (form, frame, context) = (field.form, field.frame.clone(), field.context.clone());
    Element { role: Role::Button, label: "OK".to_owned(), form, frame, context, ..Element::default() }
}
