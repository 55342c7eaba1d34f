//! macOS and Windows, through xa11y.

mod apps;
mod read;
#[cfg(test)]
mod systems;
#[cfg(test)]
mod tests;
mod toggles;

use std::{collections::HashMap, sync::Arc};

use jev_cu_core::{action::Direction, role::Role};
use xa11y_core::{
    ElementData, Error, InputSim, Key as Native, MouseButton, Point, Provider, ScrollDelta, ShellSurfaceKind,
};

use self::{apps::Running, read::Reader, toggles::ListToggles};
use crate::{
    keys::Key,
    platform::{App, Button, Fault, Input, Keys, NO_KEYBOARD, Platform, optional},
    tree::{Node, Target, Tree, centre, contains},
    worker::Worker,
};

pub struct Portable {
    system: System,
    worker: Worker,
    listed: Vec<Running>,
    /// From the newest read.
    handles: HashMap<String, ElementData>,
    menu_bar: Option<ElementData>,
}

/// What a job on the worker's thread has to hand.
#[derive(Clone)]
struct System {
    provider: Arc<dyn Provider>,
    input: InputSim,
    list_toggles: ListToggles,
    running: Running,
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::PermissionDenied { instructions } | Error::AccessibilityNotEnabled { instructions, .. } => {
                Self::Unavailable(format!("jev-cu may not use accessibility. {instructions}"))
            }
            Error::ActionNotSupported { .. } | Error::TextValueNotSupported | Error::Unsupported { .. } => {
                Self::Missing
            }
            Error::Timeout { .. } => Self::Hung,
            Error::Platform { code, .. } => Self::Declined(format!("The system's accessibility call failed ({code}).")),
            // Other messages may quote the text that was typed.
            _ => Self::declined("The system did not take the request."),
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn open_system() -> Result<(Arc<dyn Provider>, InputSim), Fault> {
    Ok((xa11y::provider()?, xa11y::input_sim()?))
}

#[cfg(target_os = "linux")]
use tests::open_system;

impl System {
    fn is_in_front(&self) -> bool {
        self.running.is_in_front(&*self.provider)
    }

    /// The keys and the pointer, which reach whichever app is in front.
    fn devices(&self) -> Result<&InputSim, Fault> {
        if self.is_in_front() { Ok(&self.input) } else { Err(Fault::declined(NO_KEYBOARD)) }
    }

    fn windows(&self) -> Result<Vec<ElementData>, Fault> {
        let windows = self.running.windows(&*self.provider);
        let is_empty = !windows.as_ref().is_ok_and(|windows| !windows.is_empty());
        if is_empty && !apps::list(&*self.provider)?.iter().any(|listed| listed.app.id == self.running.app.id) {
            return Err(Fault::Quit);
        }
        Ok(windows?)
    }

    /// macOS keeps the menu bar outside the windows, and gives out only that of the app in front.
    fn menu_bar(&self) -> Option<ElementData> {
        let surfaces =
            (cfg!(target_os = "macos") && self.is_in_front()).then(|| self.provider.list_shell_surfaces())?;
        let is_own =
            |(kind, bar): &(_, ElementData)| *kind == ShellSurfaceKind::MenuBar && bar.pid == self.running.process.pid;
        surfaces.ok()?.into_iter().find(is_own).map(|(_, bar)| bar)
    }
}

impl Portable {
    fn new(provider: Arc<dyn Provider>, input: InputSim, worker: Worker) -> Self {
        let system = System { provider, input, list_toggles: toggles::list_toggles, running: Running::default() };
        Self { system, worker, listed: Vec::new(), handles: HashMap::new(), menu_bar: None }
    }

    async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(System) -> Result<T, Fault> + Send + 'static,
    ) -> Result<T, Fault> {
        let system = self.system.clone();
        self.worker.run(move || job(system)).await
    }

    async fn on_node(
        &self,
        node: &Node,
        job: impl FnOnce(&dyn Provider, &ElementData) -> Result<(), Error> + Send + 'static,
    ) -> Result<(), Fault> {
        let data = self.handles.get(&node.id).ok_or(Fault::Missing)?.clone();
        self.run(move |system| Ok(job(&*system.provider, &data)?)).await
    }
}

/// The middle of a target, if its own window shows that point.
fn point_on(target: Target) -> Result<Point, Fault> {
    let middle = centre(target.node.rect.ok_or(Fault::Missing)?);
    let shown =
        target.in_popup || (target.window.active && target.window.rect.is_some_and(|rect| contains(rect, middle)));
    let hidden = || Fault::declined("The control is not in the front window, so the pointer was not used.");
    shown.then(|| Point::new(middle.0, middle.1)).ok_or_else(hidden)
}

/// xa11y hands the numbers to the system as they are. On both a positive `dy` moves the view up, but a positive `dx`
/// moves it right on Windows and left on macOS.
fn wheel_turn(direction: Direction, is_macos: bool) -> ScrollDelta {
    const NOTCHES: i32 = 5;
    let right = if is_macos { -NOTCHES } else { NOTCHES };
    match direction {
        Direction::Up => ScrollDelta::vertical(NOTCHES),
        Direction::Down => ScrollDelta::vertical(-NOTCHES),
        Direction::Left => ScrollDelta::horizontal(-right),
        Direction::Right => ScrollDelta::horizontal(right),
    }
}

impl Platform for Portable {
    const UNLISTED: &'static str = "An app is listed once it has a window.";

    async fn connect() -> Result<Self, Fault> {
        let worker = Worker::start();
        let (provider, input) = worker.run(open_system).await?;
        Ok(Self::new(provider, input, worker))
    }

    async fn apps(&mut self, _: Option<&str>) -> Result<Vec<App>, Fault> {
        self.listed = self.run(|system| Ok(apps::list(&*system.provider)?)).await?;
        Ok(self.listed.iter().map(|listed| listed.app.clone()).collect())
    }

    async fn attach(&mut self, app: &App) -> Result<(), Fault> {
        let listed = self.listed.iter().find(|listed| listed.app.id == app.id);
        (self.system.running, self.menu_bar) = (listed.ok_or(Fault::Quit)?.clone(), None);
        Ok(())
    }

    async fn read(&mut self) -> Result<Tree, Fault> {
        let known_bar = self.menu_bar.clone();
        let read = move |system: System| {
            let bar = known_bar.or_else(|| system.menu_bar());
            let (mut tree, handles) = Reader::read(&*system.provider, system.windows()?, bar.clone());
            tree.windows.iter_mut().for_each(|window| toggles::add_states(window, &handles, system.list_toggles));
            Ok(((tree, handles), bar))
        };
        let tree;
        ((tree, self.handles), self.menu_bar) = self.run(read).await?;
        Ok(tree)
    }

    async fn send(&mut self, target: Target<'_>, input: Input<'_>) -> Result<(), Fault> {
        let node = target.node;
        match input {
            Input::Press => {
                let pressed = optional(self.on_node(node, |provider, data| provider.press(data)).await)?;
                match pressed {
                    Some(()) => Ok(()),
                    None if matches!(node.role, Role::Row | Role::Listitem | Role::Treeitem) => {
                        self.on_node(node, |provider, data| provider.select(data)).await
                    }
                    None => Err(Fault::Missing),
                }
            }
            Input::Focus => self.on_node(node, |provider, data| provider.focus(data)).await,
            Input::SetText(text) => {
                let text = text.to_owned();
                self.on_node(node, move |provider, data| provider.set_value(data, &text)).await
            }
            Input::SetNumber(number) => {
                self.on_node(node, move |provider, data| provider.set_numeric_value(data, number)).await
            }
            // A drop-down is opened with a click here, and xa11y has no action that scrolls.
            Input::Choose(_option) => Err(Fault::Missing),
            Input::Scroll(_direction) => Err(Fault::Missing),
            Input::Click(button) => {
                let point = point_on(target)?;
                let button = match button {
                    Button::Left => MouseButton::Left,
                    Button::Middle => MouseButton::Middle,
                    Button::Right => MouseButton::Right,
                };
                self.run(move |system| Ok(system.devices()?.backend().pointer_click(point, button, 1)?)).await
            }
            Input::Wheel(direction) => {
                let point = point_on(target)?;
                let notches = wheel_turn(direction, cfg!(target_os = "macos"));
                self.run(move |system| Ok(system.devices()?.mouse().scroll(point, notches)?)).await
            }
        }
    }

    async fn has_keyboard(&mut self) -> Result<bool, Fault> {
        self.run(|system| Ok(system.is_in_front())).await
    }

    async fn raise(&mut self, window: &Node) -> Result<(), Fault> {
        self.on_node(window, |provider, data| provider.activate(data)).await
    }

    async fn send_keys(&mut self, keys: Keys<'_>) -> Result<(), Fault> {
        match keys {
            Keys::Chord(chord) => {
                let (key, held) = (native(chord.key), chord.held.iter().copied().map(native).collect::<Vec<_>>());
                self.run(move |system| Ok(system.devices()?.keyboard().chord(key, &held)?)).await
            }
            Keys::Text(text) => {
                let text = text.to_owned();
                self.run(move |system| Ok(system.devices()?.keyboard().type_text(&text)?)).await
            }
        }
    }
}

fn native(key: Key) -> Native {
    match key {
        Key::Char(' ') => Native::Space,
        Key::Char(c) => Native::Char(c),
        Key::Function(number) => Native::F(number),
        Key::Shift => Native::Shift,
        Key::Control => Native::Ctrl,
        Key::Alt => Native::Alt,
        Key::Meta => Native::Meta,
        Key::Enter => Native::Enter,
        Key::Escape => Native::Escape,
        Key::Tab => Native::Tab,
        Key::Backspace => Native::Backspace,
        Key::Delete => Native::Delete,
        Key::Up => Native::ArrowUp,
        Key::Down => Native::ArrowDown,
        Key::Left => Native::ArrowLeft,
        Key::Right => Native::ArrowRight,
        Key::Home => Native::Home,
        Key::End => Native::End,
        Key::PageUp => Native::PageUp,
        Key::PageDown => Native::PageDown,
    }
}
