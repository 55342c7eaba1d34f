//! `alert`, `confirm`, `prompt` and `beforeunload`, shown as screens so that they pass the gate like any other.

use jev_cu_core::{
    action::Action,
    role::Role,
    screen::{Ability, Context, Dialog, Element, MASK, Screen},
    text::{clip, tidy},
};
use serde_json::Value;

use crate::{
    Browser,
    link::{CALL_CAP, Halt, after_input},
    state::text,
    transport::Transport,
    view::View,
};

const MAX_MESSAGE: usize = 2_000;

#[derive(Clone)]
pub struct NativeDialog {
    serial: u32,
    session: String,
    kind: String,
    message: String,
    url: String,
    /// What a prompt's field holds.
    answer: String,
    secret: bool,
}

impl NativeDialog {
    pub fn new(serial: u32, session: &str, params: &Value) -> Self {
        let kind = text(&params["type"]);
        let message = match kind.as_str() {
            // Browsers show words of their own here, not the page's.
            "beforeunload" => "Leave this page? Changes that were not saved will be discarded.".into(),
            _ => clip(&text(&params["message"]), MAX_MESSAGE),
        };
        let (url, answer) = (text(&params["url"]), text(&params["defaultPrompt"]));
        Self { serial, session: session.into(), kind, message, url, answer, secret: false }
    }
}

/// The dialog on the last screen, and the indexes of its controls.
#[derive(Clone, Copy)]
pub struct Shown {
    serial: u32,
    field: u32,
    ok: u32,
    cancel: u32,
}

impl<T: Transport> Browser<T> {
    pub(crate) fn show_dialog(&mut self) -> Result<Screen, Halt> {
        let tab = self.link.current_tab()?;
        let state = self.link.state.borrow();
        let dialog = state.tab().and_then(|tab| tab.dialog.as_ref()).ok_or(Halt::Moved)?;
        let numbers = self.numbers.entry(tab.clone()).or_default();
        let [field, ok, cancel] = [0, 1, 2].map(|id| numbers.index(&format!("dialog {}", dialog.serial), id));
        let place = state.main_frame().map_or(&dialog.url, |frame| &frame.url).clone();
        let title = clip(&tidy(&dialog.message), 80);
        let control = |index, role, label: &str, abilities: &[Ability]| Element {
            index,
            role,
            label: label.into(),
            abilities: abilities.to_vec(),
            context: Context { dialog: title.clone(), ..Context::default() },
            frame: Some(dialog.url.clone()).filter(|url| *url != place),
            ..Element::default()
        };
        let mut elements = Vec::new();
        if dialog.kind == "prompt" {
            let value = if dialog.secret { MASK.into() } else { dialog.answer.clone() };
            elements.push(Element { value, ..control(field, Role::Textbox, &title, &[Ability::Type]) });
        }
        elements.push(control(ok, Role::Button, "OK", &[Ability::Click]));
        if dialog.kind != "alert" {
            elements.push(control(cancel, Role::Button, "Cancel", &[Ability::Click]));
        }
        let shown = Shown { serial: dialog.serial, field, ok, cancel };
        let View { title: page_title, edited, actions, .. } = std::mem::take(&mut self.view);
        self.view = View { tab, title: page_title, edited, actions, dialog: Some(shown), ..View::default() };
        let (text, native) = (dialog.message.clone(), Some(dialog.kind.clone()));
        Ok(Screen {
            place,
            title: self.view.title.clone(),
            edited: self.view.edited.clone(),
            text: text.clone(),
            elements,
            // Enter presses OK, so that is what the gate should judge it as.
            focus: Some(ok),
            dialog: Some(Dialog { title, text, modal: true, native }),
            ..Screen::default()
        })
    }

    pub(crate) async fn act_on_dialog(&mut self, shown: Shown, action: &Action) -> Result<(), Halt> {
        let (dialog, accept) = {
            let mut state = self.link.state.borrow_mut();
            let gone = || Halt::Stale("the dialog has closed".into());
            let open = &mut state.tabs.last_mut().ok_or_else(gone)?.dialog;
            let dialog = open.as_mut().filter(|dialog| dialog.serial == shown.serial).ok_or_else(gone)?;
            let accept = match action {
                Action::TypeText { target, text } if *target == shown.field => {
                    (dialog.answer, dialog.secret) = (text.value.clone(), text.secret);
                    return Ok(());
                }
                Action::Click { target, .. } if [shown.ok, shown.cancel].contains(target) => *target == shown.ok,
                Action::PressKey { key } if key == "Enter" || key == "Escape" => key == "Enter",
                _ => return Err(Halt::Refused("the dialog must be answered first".into())),
            };
            (open.take().ok_or_else(gone)?, accept)
        };
        if dialog.kind == "beforeunload" {
            self.link.expect_navigation(accept);
        }
        let reply = self.link.transport.answer_dialog(&dialog.session, accept, &dialog.answer);
        after_input(self.link.reply(reply, CALL_CAP, |state| state.sessions.contains_key(&dialog.session)).await)
            .map(drop)
    }
}
