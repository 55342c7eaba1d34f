//! Checks that the app is as the gate saw it, then sends the input.

use jev_cu_core::{
    action::{Action, Direction, Typed},
    driver::{Acted, DriverError},
    role::Role,
    screen::{Ability, Element, Screen},
    text::tidy,
};
use tokio::time::{Instant, sleep};

use super::{PACE, REACTION, SETTLING, Session};
use crate::{
    keys::{Chord, Key},
    platform::{Button, Fault, Input, Keys, NO_KEYBOARD, Platform, optional},
    screen::{front_window, is_field, main_area},
    tree::{MAX_TEXT, Node, Target, Tree},
};

const DONE: Acted = Acted::Done { reshaped: false };

fn stale(reason: &str) -> Acted {
    Acted::Stale { reason: reason.to_owned() }
}

impl<P: Platform> Session<P> {
    pub async fn act(&mut self, action: &Action) -> Result<Acted, DriverError> {
        match self.carry_out(action).await {
            Ok(acted) => Ok(acted),
            Err(Fault::Missing) => Ok(Acted::Refused { reason: "The control does not take that input.".into() }),
            Err(Fault::Declined(reason)) => Ok(Acted::Refused { reason }),
            Err(fault) => Err(self.error(fault)),
        }
    }

    async fn carry_out(&mut self, action: &Action) -> Result<Acted, Fault> {
        let needs = match action {
            Action::Click { .. } => Ability::Click,
            Action::TypeText { .. } => Ability::Type,
            Action::Select { .. } => Ability::Select,
            Action::Scroll { .. } => Ability::Scroll,
            Action::PressKey { key } => return self.press_key(key).await,
            Action::Wait => {
                self.awaited = Some((self.shown.clone(), Instant::now() + SETTLING));
                return Ok(DONE);
            }
            _ => return Err(Fault::declined("In an app, jev-cu can click, type, select, press keys and scroll.")),
        };
        let (tree, screen) = self.look().await?;
        let element = action.target().and_then(|index| screen.element(index));
        let id = match action.target() {
            Some(index) => match self.change(&screen, index, needs) {
                Some(change) => return Ok(stale(change)),
                None => self.numbering.id(index),
            },
            None => Some(main_area(&tree).ok_or_else(|| Fault::declined("Nothing here scrolls."))?.id.as_str()),
        };
        let target = id.and_then(|id| tree.find(id)).ok_or(Fault::Missing)?;
        let offscreen = element.is_some_and(|element| element.states.offscreen);
        match action {
            Action::Click { button, .. } => self.click(target, button.as_deref(), offscreen).await?,
            Action::Select { option, .. } => self.platform.send(target, Input::Choose(*option)).await?,
            Action::Scroll { direction, .. } => self.scroll(target, *direction).await?,
            Action::TypeText { text, .. } => return self.fill(target, text, offscreen, screen).await,
            _ => {}
        }
        self.awaited = Some((screen, Instant::now() + REACTION));
        Ok(DONE)
    }

    /// How an element differs from the one that was judged, if it does.
    fn change(&self, now: &Screen, index: u32, needs: Ability) -> Option<&'static str> {
        let Some((before, element)) = self.shown.element(index).zip(now.element(index)) else {
            return Some("The control has gone, or a dialog covers it.");
        };
        let choices = |element: &Element| element.options.iter().map(|option| option.label.clone()).collect::<Vec<_>>();
        if before.identity() != element.identity() || choices(before) != choices(element) {
            Some("The control has another name or place than when it was chosen.")
        } else if before.states.checked != element.states.checked {
            Some("The control was toggled after it was chosen.")
        } else if self.shown.form_of(before) != now.form_of(element) {
            Some("The dialog says something else than when the control was chosen.")
        } else if !element.can(needs) {
            Some("The control does not take that input now.")
        } else {
            None
        }
    }

    async fn click(&mut self, target: Target<'_>, button: Option<&str>, offscreen: bool) -> Result<(), Fault> {
        let button = match button {
            None | Some("left") => Button::Left,
            Some("middle") => Button::Middle,
            Some("right") => Button::Right,
            Some(_) => return Err(Fault::declined("A mouse button is left, middle or right.")),
        };
        // A field's own action is Enter, which is more than a click.
        let is_entry = is_field(target.node.role) && target.node.editable;
        let input = if is_entry { Input::Focus } else { Input::Press };
        if button == Button::Left && optional(self.platform.send(target, input).await)?.is_some() {
            return Ok(());
        }
        if offscreen {
            return Err(Fault::declined("The control needs the pointer and is out of view. Scroll to it first."));
        }
        self.point(target, Input::Click(button)).await
    }

    async fn scroll(&mut self, area: Target<'_>, direction: Direction) -> Result<(), Fault> {
        match self.platform.send(area, Input::Scroll(direction)).await {
            Err(Fault::Missing) => self.point(area, Input::Wheel(direction)).await,
            sent => sent,
        }
    }

    /// Uses the pointer. Raising a window takes time and may move things, so the target is found again.
    async fn point(&mut self, target: Target<'_>, input: Input<'_>) -> Result<(), Fault> {
        if !target.in_popup {
            self.bring_forward(target.window).await?;
        }
        let (tree, screen) = self.look().await?;
        let same = |now: &Target| now.node.name == target.node.name && screen.dialog == self.shown.dialog;
        let moved = || Fault::declined("The control changed as its window came to the front.");
        self.platform.send(tree.find(&target.node.id).filter(same).ok_or_else(moved)?, input).await
    }

    async fn bring_forward(&mut self, window: &Node) -> Result<(), Fault> {
        if window.active && self.platform.has_keyboard().await? {
            return Ok(());
        }
        self.platform.raise(window).await?;
        let is_active = |tree: &Tree| tree.find(&window.id).is_some_and(|found| found.node.active);
        self.until(is_active).await?;
        if self.platform.has_keyboard().await? { Ok(()) } else { Err(Fault::declined(NO_KEYBOARD)) }
    }

    /// Whether the app comes to be as `wanted` within the time that a reaction may take.
    async fn until(&mut self, wanted: impl Fn(&Tree) -> bool) -> Result<bool, Fault> {
        let due = Instant::now() + REACTION;
        loop {
            let late = Instant::now() >= due;
            let reached = wanted(&self.read().await?);
            if reached || late {
                return Ok(reached);
            }
            sleep(PACE).await;
        }
    }

    async fn press_key(&mut self, key: &str) -> Result<Acted, Fault> {
        let unknown = || Fault::Declined(format!("\"{}\" is not a key. Write one like Enter or Control+s.", tidy(key)));
        let chord = Chord::parse(key).ok_or_else(unknown)?;
        let tree = self.read().await?;
        // Raising a window would close the menu that the key is meant for.
        let in_menu = tree.windows.iter().flat_map(Node::walk).any(|node| node.role == Role::Menu);
        if !(in_menu && self.platform.has_keyboard().await?) {
            self.bring_forward(front_window(&tree).ok_or_else(|| Fault::declined(NO_KEYBOARD))?).await?;
        }
        let screen = self.look().await?.1;
        let focus = |screen: &Screen| screen.focused().map(Element::identity);
        if focus(&screen) != focus(&self.shown) || screen.dialog != self.shown.dialog {
            self.awaited = Some((self.shown.clone(), Instant::now()));
            return Ok(stale("The focus is not where it was when the key was chosen."));
        }
        self.platform.send_keys(Keys::Chord(&chord)).await?;
        self.awaited = Some((screen, Instant::now() + REACTION));
        Ok(DONE)
    }

    async fn fill(
        &mut self,
        target: Target<'_>,
        text: &Typed,
        offscreen: bool,
        before: Screen,
    ) -> Result<Acted, Fault> {
        let Typed { value, secret } = text;
        if value.contains('\0') {
            return Err(Fault::declined("A field cannot hold the NUL character."));
        }
        if *secret && !value.is_empty() && !self.secrets.contains(value) {
            self.secrets.push(value.clone());
        }
        let field = target.node;
        let number = value.trim().parse().ok().filter(|number: &f64| number.is_finite());
        let input = match (field.role, number) {
            (Role::Slider | Role::Spinbutton, Some(number)) => Input::SetNumber(number),
            (Role::Slider, None) => return Err(Fault::declined("A slider takes a number.")),
            _ => Input::SetText(value),
        };
        // The focus comes first, as it does for a person, so that a later Enter goes to this field.
        let focused = field.editable && self.focus(target, offscreen).await?;
        let mut sent = optional(self.platform.send(target, input).await)?;
        if sent.is_none() && matches!(input, Input::SetNumber(_)) {
            sent = optional(self.platform.send(target, Input::SetText(value)).await)?;
        }
        if sent.is_none() {
            self.type_keys(value, focused).await?;
        }
        let took = self.until(|tree| tree.find(&field.id).is_some_and(|now| holds(now.node, text))).await?;
        let after = self.look().await?.1;
        let shape = |screen: &Screen| screen.elements.iter().map(Element::identity).collect::<Vec<_>>();
        let reshaped = shape(&before) != shape(&after);
        self.awaited = Some((before, Instant::now()));
        Ok(if took {
            Acted::Done { reshaped }
        } else {
            Acted::Refused { reason: "The field holds something else than what was typed.".into() }
        })
    }

    /// Whether the field has the focus afterwards. Text can be set without it.
    async fn focus(&mut self, target: Target<'_>, offscreen: bool) -> Result<bool, Fault> {
        if target.node.focused {
            return Ok(true);
        }
        match self.click(target, None, offscreen).await {
            Ok(()) => self.until(|tree| tree.find(&target.node.id).is_some_and(|now| now.node.focused)).await,
            Err(Fault::Missing | Fault::Declined(_)) => Ok(false),
            Err(fault) => Err(fault),
        }
    }

    async fn type_keys(&mut self, text: &str, focused: bool) -> Result<(), Fault> {
        if !focused {
            return Err(Fault::declined("The field takes text only from the keyboard, and did not take the focus."));
        }
        // As keys these would be Enter and Tab, which the gate has not judged.
        if text.contains(char::is_control) {
            return Err(Fault::declined("The field takes text only from the keyboard, so only one line can be typed."));
        }
        self.platform.send_keys(Keys::Chord(&Chord::select_all())).await?;
        self.platform.send_keys(Keys::Chord(&Chord { held: Vec::new(), key: Key::Backspace })).await?;
        // Each piece is checked anew, so that little of a text can follow the focus to another app.
        for piece in text.chars().collect::<Vec<_>>().chunks(8) {
            self.platform.send_keys(Keys::Text(&String::from_iter(piece))).await?;
        }
        Ok(())
    }
}

fn holds(field: &Node, typed: &Typed) -> bool {
    if field.password {
        return field.value.is_empty() == typed.value.is_empty();
    }
    let plain = |text: &str| text.chars().take(MAX_TEXT).collect::<String>().replace("\r\n", "\n").replace('\r', "\n");
    let number = |text: &str| text.trim().parse::<f64>().ok();
    let is_numeric = matches!(field.role, Role::Slider | Role::Spinbutton);
    // Windows does not tell a password field from others, and gives no value for one.
    (cfg!(windows) && typed.secret && field.value.is_empty())
        || plain(&field.value).trim_end() == plain(&typed.value).trim_end()
        || (is_numeric && number(&field.value).is_some_and(|held| Some(held) == number(&typed.value)))
}
