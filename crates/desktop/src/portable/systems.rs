//! Tests over stand-ins for macOS and Windows, whose elements are filled in as xa11y 0.15.4's providers fill them.

use std::sync::Mutex;

use jev_cu_core::{
    action::{Action, Typed},
    driver::Acted,
    screen::{Ability, Element, Screen},
};
use xa11y_core::{Rect, Result, Role as NativeRole, Subscription};

use super::{
    tests::{Devices, portable},
    toggles::Toggle,
    *,
};
use crate::session::Session;

/// Elements with the handles of their parents. A handle is a place in the list.
#[derive(Default)]
struct StandIn(Mutex<Vec<(Option<u64>, ElementData)>>);

impl StandIn {
    fn add(&self, parent: Option<u64>, role: NativeRole, name: &str, change: impl FnOnce(&mut ElementData)) -> u64 {
        let mut elements = self.0.lock().unwrap();
        let mut data = ElementData::default();
        (data.role, data.name, data.handle, data.pid) = (role, Some(name.into()), elements.len() as u64, Some(7));
        (data.states.visible, data.states.enabled) = (true, true);
        data.bounds = Some(Rect { x: 0, y: 0, width: 20, height: 300 });
        data.raw.insert("uia_name".into(), name.into());
        change(&mut data);
        elements.push((parent, data));
        elements.len() as u64 - 1
    }

    /// An app called "App", and the handle of its window.
    fn with_window() -> (Arc<Self>, Option<u64>) {
        let system = Arc::new(Self::default());
        let app = system.add(None, NativeRole::Application, "App", |_| {});
        let window = system.add(Some(app), NativeRole::Window, "Main", |data| data.states.active = true);
        (system, Some(window))
    }
}

macro_rules! unsupported {
    ($($name:ident($($argument:ty),*))*) => {$(
        fn $name(&self, element: &ElementData, $(_: $argument),*) -> Result<()> {
            Err(Error::ActionNotSupported { action: stringify!($name).into(), role: element.role })
        }
    )*};
}

impl Provider for StandIn {
    fn get_children(&self, element: Option<&ElementData>) -> Result<Vec<ElementData>> {
        let (elements, handle) = (self.0.lock().unwrap(), element.map(|data| data.handle));
        Ok(elements.iter().filter(|(parent, _)| *parent == handle).map(|(_, data)| data.clone()).collect())
    }
    fn get_parent(&self, _: &ElementData) -> Result<Option<ElementData>> {
        Ok(None)
    }
    fn list_apps(&self) -> Result<Vec<ElementData>> {
        self.get_children(None)
    }
    fn focused_app(&self) -> Result<ElementData> {
        Ok(self.list_apps()?.remove(0))
    }
    fn list_shell_surfaces(&self) -> Result<Vec<(ShellSurfaceKind, ElementData)>> {
        Ok(Vec::new())
    }
    fn focus(&self, element: &ElementData) -> Result<()> {
        self.0.lock().unwrap()[element.handle as usize].1.states.focused = true;
        Ok(())
    }
    fn set_value(&self, element: &ElementData, value: &str) -> Result<()> {
        self.0.lock().unwrap()[element.handle as usize].1.value = Some(value.into());
        Ok(())
    }
    fn subscribe(&self, _: &ElementData) -> Result<Subscription> {
        Ok(xa11y_core::mock::disconnected_subscription())
    }
    unsupported! {
        press() blur() toggle() select() expand() collapse() show_menu() increment() decrement() scroll_into_view()
        set_numeric_value(f64) type_text(&str) set_text_selection(u32, u32) perform_action(&str) activate() minimize()
        maximize() enter_fullscreen() restore() close() move_to(i32, i32) resize_to(u32, u32)
    }
}

async fn open(system: &Arc<StandIn>, name: &str) -> (Session<Portable>, Screen, Arc<Devices>) {
    let (portable, devices) = portable(system.clone());
    let mut session = Session::attach(portable, name).await.unwrap();
    let screen = session.observe().await.unwrap();
    (session, screen, devices)
}

fn named<'a>(screen: &'a Screen, label: &str) -> Option<&'a Element> {
    screen.elements.iter().find(|element| element.label == label)
}

#[tokio::test]
async fn scrolling_down_turns_the_wheel_backward() {
    let (system, window) = StandIn::with_window();
    let area = system.add(window, NativeRole::Group, "List", |_| {});
    system.add(Some(area), NativeRole::ScrollBar, "", |data| data.value = Some("0.5".into()));
    let (mut session, _, devices) = open(&system, "App").await;
    for direction in [Direction::Down, Direction::Up] {
        session.act(&Action::Scroll { target: None, direction }).await.unwrap();
    }
    let expected = [-5, 5].map(|notches| format!("wheel {:?}", ScrollDelta::vertical(notches)));
    assert_eq!(*devices.0.lock().unwrap(), expected);
}

#[test]
fn a_positive_sideways_turn_goes_right_on_windows_and_left_on_macos() {
    assert_eq!([false, true].map(|is_macos| wheel_turn(Direction::Right, is_macos).dx), [5, -5]);
    assert_eq!([false, true].map(|is_macos| wheel_turn(Direction::Left, is_macos).dx), [-5, 5]);
}

#[tokio::test]
async fn a_macos_switch_takes_its_state_from_its_value() {
    let (system, window) = StandIn::with_window();
    for (name, value) in [("Wi-Fi", Some("1")), ("Bluetooth", Some("0")), ("AirDrop", None)] {
        system.add(window, NativeRole::Switch, name, |data| data.value = value.map(Into::into));
    }
    let screen = open(&system, "App").await.1;
    let states: Vec<_> = screen.elements.iter().map(|element| (element.role, element.states.checked)).collect();
    assert_eq!(states, [Some(true), Some(false), None].map(|checked| (Role::Switch, checked)));
}

#[tokio::test]
async fn a_windows_toggle_button_takes_its_state_from_ui_automation() {
    let (system, window) = StandIn::with_window();
    for name in ["Bold", "Mute", "Mute", "Pin", "Pin"] {
        system.add(window, NativeRole::Button, name, |data| data.actions = vec!["press".into(), "toggle".into()]);
    }
    system.add(window, NativeRole::Button, "Bold", |data| data.actions = vec!["press".into()]);
    let mut portable = portable(system).0;
    portable.system.list_toggles = |_| {
        let listed = [("Bold", true), ("Mute", false), ("Mute", true), ("Pin", true)];
        Some(listed.map(|(name, is_on)| Toggle { automation_id: String::new(), name: name.into(), is_on }).into())
    };
    let screen = Session::attach(portable, "App").await.unwrap().observe().await.unwrap();
    let states: Vec<_> = screen.elements.iter().map(|element| (element.role, element.states.checked)).collect();
    assert_eq!(states[..3], [true, false, true].map(|is_on| (Role::Switch, Some(is_on))));
    assert_eq!(states[3..], [(Role::Button, None); 3], "one state cannot be shared out between two namesakes");
}

#[tokio::test]
async fn a_windows_document_takes_typing_unless_it_is_a_web_page() {
    let (system, window) = StandIn::with_window();
    let documents = [("Old Notepad", "Edit"), ("Notepad", "RichEditD2DPT"), ("Page", "Chrome_RenderWidgetHostHWND")];
    for (name, class) in documents {
        system.add(window, NativeRole::WebArea, name, |data| {
            data.raw.insert("class_name".into(), class.into());
            (data.value, data.actions) = (Some("old".into()), vec!["set_value".into(), "focus".into()]);
        });
    }
    let (mut session, screen, _) = open(&system, "App").await;
    assert!(named(&screen, "Old Notepad").unwrap().can(Ability::Type) && named(&screen, "Page").is_none());
    let field = named(&screen, "Notepad").unwrap();
    assert!(field.states.multiline && field.value == "old");
    let text = Typed { value: "one\ntwo".into(), secret: false };
    let acted = session.act(&Action::TypeText { target: field.index, text }).await;
    assert!(matches!(acted, Ok(Acted::Done { .. })), "{acted:?}");
    assert!(session.observe().await.unwrap().text.contains("one\ntwo"));
}

/// Settings is in front.
fn store_apps() -> Arc<StandIn> {
    let system = Arc::new(StandIn::default());
    let host = system.add(None, NativeRole::Application, "ApplicationFrameHost", |_| {});
    for (title, button) in [("Settings", "Reset PC"), ("Calculator", "Seven"), ("Calculator - Mail", "Send")] {
        let window = system.add(Some(host), NativeRole::Window, title, |data| {
            (data.stable_id, data.states.active) = (Some(format!("hwnd:{:#x}", data.handle)), title == "Settings");
        });
        system.add(Some(window), NativeRole::Button, button, |_| {});
    }
    system
}

#[tokio::test]
async fn store_apps_go_by_their_own_names_and_show_only_their_own_window() {
    let system = store_apps();
    for (app, button) in [("calculator", "Seven"), ("Mail", "Send")] {
        let labels: Vec<_> = open(&system, app).await.1.elements.into_iter().map(|element| element.label).collect();
        assert_eq!(labels, [button]);
    }
    let refused = Session::attach(portable(system).0, "ApplicationFrameHost").await.err().unwrap();
    assert!(refused.message.contains("Running apps: Calculator, Mail, Settings."), "{}", refused.message);
}

#[tokio::test]
async fn no_key_reaches_another_store_app_of_the_same_process() {
    for (app, is_sent) in [("Calculator", false), ("Settings", true)] {
        let (mut portable, devices) = portable(store_apps());
        let apps = portable.apps(None).await.unwrap();
        portable.attach(apps.iter().find(|one| one.is_called(app)).unwrap()).await.unwrap();
        assert_eq!(portable.send_keys(Keys::Text("7")).await.is_ok(), is_sent);
        assert_eq!(devices.0.lock().unwrap().len(), usize::from(is_sent));
    }
}

#[tokio::test]
async fn a_store_app_whose_window_has_gone_has_quit() {
    let system = store_apps();
    let mut session = open(&system, "Calculator").await.0;
    system.0.lock().unwrap().retain(|(_, data)| data.name.as_deref() != Some("Calculator"));
    assert!(session.observe().await.unwrap_err().message.contains("Calculator has quit"));
}
