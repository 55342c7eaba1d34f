//! Adds what a look found to the evidence of the action before it.

use super::{Evidence, Message, MessageKind, Write};
use crate::{
    decision::{Operation, Past},
    gate::meaning,
    role::Role,
    screen::{Ability, Element, Screen},
    text::{clip, fold},
};

const MOST_MESSAGES: usize = 6;
const MOST_WRITES: usize = 20;
const MESSAGE_CHARS: usize = 300;

/// Gives the action that gained evidence, if one did. `before` is the screen of the look before.
pub(crate) fn gather<'a>(history: &'a mut [Past], before: &Screen, after: &Screen) -> Option<&'a Past> {
    let mut new_writes = Vec::new();
    let mut answered = None;
    for write in &after.report.writes {
        // A slow answer belongs to the action that sent the request.
        let awaits = |earlier: &&mut Write| earlier.is_pending() && earlier.url == write.url;
        let mut pasts = history.iter_mut().enumerate();
        match pasts.find_map(|(at, past)| Some((at, past.evidence.writes.iter_mut().find(awaits)?))) {
            Some((at, earlier)) => (*earlier, answered) = (write.clone(), Some(at)),
            None => new_writes.push(write.clone()),
        }
    }
    let last = history.iter().rposition(|past| past.kind != Operation::Wait)?;
    let known = history[last].evidence.clone();
    history[last].gather(before, after, new_writes);
    history.get(if history[last].evidence != known { last } else { answered? })
}

impl Past {
    fn gather(&mut self, before: &Screen, after: &Screen, new_writes: Vec<Write>) {
        let confirm =
            self.target.as_ref().filter(|_| self.presses()).and_then(|pressed| {
                button_that_confirms(&pressed.label, before, after).map(|button| button.label.clone())
            });
        let Evidence { writes, arrival, messages, sign_in, asks_to_confirm } = &mut self.evidence;
        writes.extend(new_writes);
        writes.drain(..writes.len().saturating_sub(MOST_WRITES));
        *arrival = after.report.arrival.clone().or(arrival.take());
        // A form that is refused twice says the same on both of its pages.
        let is_new_page = after.report.writes.iter().any(|write| write.document);
        for message in after.messages.iter().filter(|message| is_new_page || !before.messages.contains(message)) {
            let message = Message { text: clip(&message.text, MESSAGE_CHARS), ..message.clone() };
            if messages.len() < MOST_MESSAGES && !messages.contains(&message) {
                messages.push(message);
            }
        }
        *sign_in |= shows_sign_in(after) && !shows_sign_in(before);
        *asks_to_confirm = confirm.or(asks_to_confirm.take());
    }

    /// Whether it pressed something, as opposed to filling in a form or looking around.
    pub(crate) fn presses(&self) -> bool {
        match self.kind {
            Operation::Click | Operation::ClickAt => !self.target.as_ref().is_some_and(|target| is_toggle(target.role)),
            Operation::PressKey => self.text.as_deref().is_some_and(|key| key.contains("Enter") || key == "Return"),
            _ => false,
        }
    }
}

pub(crate) fn is_toggle(role: Role) -> bool {
    matches!(role, Role::Checkbox | Role::Radio | Role::Switch)
}

/// One password and at most a name beside it. A form that sets a password has more.
pub(super) fn shows_sign_in(screen: &Screen) -> bool {
    let mut passwords = screen.elements.iter().filter(|field| field.hints.input == "password");
    let (Some(password), None) = (passwords.next(), passwords.next()) else { return false };
    let is_beside = |field: &&Element| field.form == password.form && field.can(Ability::Type);
    let others = screen.elements.iter().filter(is_beside).filter(|field| !meaning::is_search_field(field));
    others.filter(|field| !meaning::is_password(field)).count() <= 1
}

/// The button that goes through with what `pressed` began, if pressing it only brought up a question.
fn button_that_confirms<'a>(pressed: &str, before: &Screen, after: &'a Screen) -> Option<&'a Element> {
    let is_new_page = after.report.arrival.is_some() || after.place != before.place;
    let is_new = |element: &&Element| {
        element.can(Ability::Click)
            && (is_new_page || before.element(element.index).is_none_or(|earlier| earlier.label != element.label))
    };
    let fresh: Vec<&Element> = after.elements.iter().filter(is_new).collect();
    // A search box's "Go" is on every page of its site.
    let starts_search = |button: &Element| {
        let takes_input = |it: &Element| it.can(Ability::Type) || it.can(Ability::Select) || is_toggle(it.role);
        let is_its_field = |field: &&Element| field.form.is_some() && field.form == button.form && takes_input(field);
        let fields: Vec<&Element> = after.elements.iter().filter(is_its_field).collect();
        after.form_of(button).is_some_and(|form| form.search)
            || matches!(fields[..], [field] if meaning::is_search_field(field)) && !meaning::is_grave(&button.label)
    };
    let buttons = || fresh.iter().copied().filter(|element| element.role == Role::Button && !starts_search(element));
    let dialog = after.dialog.iter().filter(|&dialog| before.dialog.as_ref() != Some(dialog));
    if dialog.clone().any(|dialog| dialog.native.as_deref() == Some("confirm")) {
        return buttons().find(|button| meaning::agrees(&button.label));
    }
    let said = dialog.flat_map(|dialog| [dialog.title.as_str(), dialog.text.as_str()]);
    let is_asked = said.chain(after.text.lines().filter(|line| !before.text.contains(line))).any(meaning::asks_whether);
    let repeats = |button: &Element| !pressed.is_empty() && fold(&button.label) == fold(pressed);
    let has_way_out = || fresh.iter().any(|element| meaning::declines(&element.label));
    let accepted = || after.report.writes.iter().filter(|write| write.is_accepted());
    if after.messages.iter().any(|message| message.kind == MessageKind::Success && !before.messages.contains(message)) {
        None
    } else if is_asked {
        // The page that follows a save has its usual buttons, and any question on it may be about something else.
        let has_saved = meaning::saves(pressed) || accepted().any(|write| write.redirect.is_some());
        let goes_through = |button: &Element| meaning::is_grave(&button.label) || repeats(button);
        buttons().find(|button| meaning::agrees(&button.label) || (goes_through(button) && !(has_saved && is_new_page)))
    } else if !is_new_page && accepted().next().is_none() {
        let follows = |button: &Element| meaning::is_grave(pressed) && meaning::is_grave(&button.label);
        let goes_on = |button: &&Element| meaning::agrees(&button.label) || repeats(button) || follows(button);
        buttons().find(goes_on).filter(|_| has_way_out())
    } else {
        None
    }
}
