//! Runs the macOS and Windows code against xa11y's own stand-in for a system.

use std::sync::Mutex;

use jev_cu_core::{
    action::{Action, Typed},
    driver::Acted,
    screen::{Ability, Screen},
};
use xa11y_core::{InputProvider, Result, mock};

use super::*;
use crate::session::Session;

#[derive(Default)]
pub struct Devices(pub Mutex<Vec<String>>);

impl Devices {
    fn note(&self, event: String) -> Result<()> {
        self.0.lock().unwrap().push(event);
        Ok(())
    }
}

impl InputProvider for Devices {
    fn pointer_move(&self, to: Point) -> Result<()> {
        self.note(format!("move {to:?}"))
    }
    fn pointer_down(&self, button: MouseButton) -> Result<()> {
        self.note(format!("down {button:?}"))
    }
    fn pointer_up(&self, button: MouseButton) -> Result<()> {
        self.note(format!("up {button:?}"))
    }
    fn pointer_click(&self, _: Point, button: MouseButton, _: u32) -> Result<()> {
        self.note(format!("click {button:?}"))
    }
    fn pointer_scroll(&self, _: Point, delta: ScrollDelta) -> Result<()> {
        self.note(format!("wheel {delta:?}"))
    }
    fn key_down(&self, key: &Native) -> Result<()> {
        self.note(format!("+{key:?}"))
    }
    fn key_up(&self, key: &Native) -> Result<()> {
        self.note(format!("-{key:?}"))
    }
    fn type_text(&self, text: &str) -> Result<()> {
        self.note(format!("text {text}"))
    }
}

#[cfg(target_os = "linux")]
pub fn open_system() -> std::result::Result<(Arc<dyn Provider>, InputSim), Fault> {
    Err(Fault::Unavailable("xa11y is not built for Linux.".into()))
}

pub fn portable(provider: Arc<dyn Provider>) -> (Portable, Arc<Devices>) {
    let devices = Arc::new(Devices::default());
    (Portable::new(provider, InputSim::new(devices.clone()), Worker::start()), devices)
}

fn stand_in() -> (Portable, Arc<mock::MockProvider>, Arc<Devices>) {
    let provider = mock::build_provider();
    let (portable, devices) = portable(provider.clone());
    (portable, provider, devices)
}

fn index(screen: &Screen, label: &str) -> u32 {
    screen.elements.iter().find(|element| element.label == label).unwrap().index
}

#[tokio::test]
async fn an_app_reads_as_a_screen() {
    let mut session = Session::attach(stand_in().0, "testapp").await.unwrap();
    let screen = session.observe().await.unwrap();
    let element = |label| screen.element(index(&screen, label)).unwrap();
    assert_eq!((screen.place.as_str(), screen.title.as_str()), ("TestApp", "Main Window"));
    assert_eq!(element("Back").context.section, "Navigation");
    assert_eq!(element("Forward").abilities, []);
    assert!(element("Search").value == "hello" && element("Search").can(Ability::Type));
    assert_eq!(element("Agree").states.checked, Some(true));
    assert!(!screen.text.contains("Loading"), "hidden text is left out");
    assert_eq!(session.observe().await.unwrap().elements, screen.elements);
}

#[tokio::test]
async fn a_click_is_an_action_and_only_a_right_click_uses_the_pointer() {
    let (portable, provider, devices) = stand_in();
    let mut session = Session::attach(portable, "TestApp").await.unwrap();
    let target = index(&session.observe().await.unwrap(), "Back");
    for button in [None, Some("right".to_owned())] {
        assert_eq!(session.act(&Action::Click { target, button }).await, Ok(Acted::Done { reshaped: false }));
    }
    assert_eq!(provider.actions().iter().filter(|entry| entry.1 == "press").count(), 1);
    assert_eq!(*devices.0.lock().unwrap(), ["click Right"]);
}

#[tokio::test]
async fn a_chord_holds_its_modifiers_around_the_key() {
    let (portable, _, devices) = stand_in();
    let mut session = Session::attach(portable, "TestApp").await.unwrap();
    session.observe().await.unwrap();
    session.act(&Action::PressKey { key: "Shift+Tab".into() }).await.unwrap();
    assert_eq!(*devices.0.lock().unwrap(), ["+Shift", "+Tab", "-Tab", "-Shift"]);
}

#[tokio::test]
async fn no_key_is_sent_while_another_app_is_in_front() {
    let (mut portable, _, devices) = stand_in();
    portable.system.running.process.pid = Some(1);
    assert_eq!(portable.send_keys(Keys::Text("a")).await, Err(Fault::declined(NO_KEYBOARD)));
    assert!(devices.0.lock().unwrap().is_empty());
}

#[tokio::test]
async fn text_that_the_field_does_not_keep_is_refused() {
    let (portable, provider, _) = stand_in();
    let mut session = Session::attach(portable, "TestApp").await.unwrap();
    let target = index(&session.observe().await.unwrap(), "Search");
    let acted = session.act(&Action::TypeText { target, text: Typed { value: "new".into(), secret: false } }).await;
    assert!(matches!(acted, Ok(Acted::Refused { .. })), "{acted:?}");
    assert!(provider.actions().iter().any(|entry| entry.1 == "set_value"));
}
