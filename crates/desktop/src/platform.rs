//! What each operating system supplies.

use std::time::Duration;

use jev_cu_core::{action::Direction, driver::DriverError};

use crate::{
    keys::Chord,
    tree::{Node, Target, Tree},
};

/// An app that leaves a request unanswered for this long has hung.
pub const PATIENCE: Duration = Duration::from_secs(8);

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fault {
    /// The node has gone, or does not offer what was asked of it.
    Missing,
    /// The input cannot be sent safely. The sentence says why.
    Declined(String),
    Hung,
    Quit,
    /// Accessibility does not work here. The sentences name the fix.
    Unavailable(String),
}

impl Fault {
    pub fn declined(reason: &str) -> Self {
        Self::Declined(reason.to_owned())
    }

    pub fn error(self, app: &str) -> DriverError {
        DriverError::new(match self {
            Self::Hung => format!(
                "{app} has not answered for {} seconds. Wait for it or restart it, then try again.",
                PATIENCE.as_secs()
            ),
            Self::Quit | Self::Missing => format!("{app} has quit. Start it again to go on."),
            Self::Declined(message) | Self::Unavailable(message) => message,
        })
    }
}

/// Turns `Missing` into `None`, for what a node need not offer.
pub fn optional<T>(result: Result<T, Fault>) -> Result<Option<T>, Fault> {
    match result {
        Err(Fault::Missing) => Ok(None),
        other => other.map(Some),
    }
}

#[derive(Debug, Clone, Default)]
pub struct App {
    pub id: String,
    pub name: String,
}

impl App {
    /// Only letter case is forgiven: the gate allowed this name, and no other.
    pub fn is_called(&self, name: &str) -> bool {
        !self.name.trim().is_empty() && self.name.trim().to_lowercase() == name.trim().to_lowercase()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Button {
    Left,
    Middle,
    Right,
}

/// Accessibility actions come first in this list. The pointer and the keys are for what has none.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    Press,
    Focus,
    SetText(&'a str),
    SetNumber(f64),
    Choose(u32),
    Scroll(Direction),
    Click(Button),
    Wheel(Direction),
}

pub enum Keys<'a> {
    Chord(&'a Chord),
    Text(&'a str),
}

pub trait Platform: Sized {
    /// Why a running app might not be listed.
    const UNLISTED: &'static str;

    async fn connect() -> Result<Self, Fault>;

    /// Reads nothing but names. Once `wanted` has answered, it need not wait for apps that have hung.
    async fn apps(&mut self, wanted: Option<&str>) -> Result<Vec<App>, Fault>;

    async fn attach(&mut self, app: &App) -> Result<(), Fault>;

    async fn read(&mut self) -> Result<Tree, Fault>;

    /// The target is from the newest read. `Missing` means that nothing was sent.
    async fn send(&mut self, target: Target<'_>, input: Input<'_>) -> Result<(), Fault>;

    async fn has_keyboard(&mut self) -> Result<bool, Fault>;

    /// Asks for the window to be brought to the front. It may not happen.
    async fn raise(&mut self, window: &Node) -> Result<(), Fault>;

    /// Declines unless the app has the keyboard at that moment.
    async fn send_keys(&mut self, keys: Keys<'_>) -> Result<(), Fault>;
}

pub const NO_KEYBOARD: &str = "The app does not have the keyboard, so no key was sent. Bring it to the front.";
