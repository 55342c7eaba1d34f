//! The session's checks, against an app that a test can change between a look and an action.

use std::{cell::RefCell, rc::Rc};

use jev_cu_core::{
    action::{Action, Typed},
    driver::Acted,
    role::Role,
    screen::MASK,
};

use super::*;
use crate::{
    platform::{Input, Keys},
    tree::{Node, Target},
};

#[derive(Default)]
struct World {
    windows: Vec<Node>,
    fault: Option<Fault>,
    has_keyboard: bool,
    takes_only_keys: bool,
    /// What the app was sent, and which app was attached.
    log: Vec<String>,
}

#[derive(Clone, Default)]
struct Fake(Rc<RefCell<World>>);

impl Fake {
    fn control(&self, at: usize, change: impl FnOnce(&mut Node)) {
        change(&mut self.0.borrow_mut().windows[0].children[at]);
    }

    fn log(&self) -> Vec<String> {
        self.0.borrow().log.clone()
    }
}

impl Platform for Fake {
    const UNLISTED: &'static str = "";

    async fn connect() -> Result<Self, Fault> {
        Ok(Self::default())
    }

    async fn apps(&mut self, _: Option<&str>) -> Result<Vec<App>, Fault> {
        Ok(["Notes", "Notes Sync", "Bank"].map(|name| App { id: name.into(), name: name.into() }).into())
    }

    async fn attach(&mut self, app: &App) -> Result<(), Fault> {
        self.0.borrow_mut().log.push(format!("attach {}", app.id));
        Ok(())
    }

    async fn read(&mut self) -> Result<Tree, Fault> {
        let world = self.0.borrow();
        world.fault.clone().map_or_else(|| Ok(Tree { windows: world.windows.clone(), ..Tree::default() }), Err)
    }

    async fn send(&mut self, target: Target<'_>, input: Input<'_>) -> Result<(), Fault> {
        match input {
            Input::Press => self.0.borrow_mut().log.push(format!("press {}", target.node.name)),
            Input::SetText(text) if !self.0.borrow().takes_only_keys => self.control(FIELD, |f| f.value = text.into()),
            _ => return Err(Fault::Missing),
        }
        Ok(())
    }

    async fn has_keyboard(&mut self) -> Result<bool, Fault> {
        Ok(self.0.borrow().has_keyboard)
    }

    async fn raise(&mut self, _: &Node) -> Result<(), Fault> {
        Ok(())
    }

    async fn send_keys(&mut self, keys: Keys<'_>) -> Result<(), Fault> {
        match keys {
            Keys::Chord(chord) => self.0.borrow_mut().log.push(format!("key {:?}", chord.key)),
            Keys::Text(text) => self.control(FIELD, |field| field.value += text),
        }
        Ok(())
    }
}

const BUTTON: usize = 0;
const FIELD: usize = 1;
const CLICK: Action = Action::Click { target: 1, button: None };

async fn observed() -> (Session<Fake>, Fake) {
    let field = Node { editable: true, focused: true, ..Node::named(Role::Textbox, "Title") };
    let window = Node::named(Role::Window, "Main").holding([Node::named(Role::Button, "Keep"), field]);
    let world = World { windows: vec![Node { active: true, ..window }], has_keyboard: true, ..World::default() };
    let app = Fake(Rc::new(RefCell::new(world)));
    let mut session = Session::attach(app.clone(), " notes ").await.unwrap();
    session.observe().await.unwrap();
    assert_eq!(std::mem::take(&mut app.0.borrow_mut().log), ["attach Notes"]);
    (session, app)
}

fn typing(value: &str, secret: bool) -> Action {
    Action::TypeText { target: 2, text: Typed { value: value.into(), secret } }
}

#[tokio::test]
async fn part_of_a_name_opens_nothing_and_lists_the_running_apps() {
    for name in ["Note", "Sync", ""] {
        let app = Fake::default();
        let error = Session::attach(app.clone(), name).await.err().unwrap();
        assert!(error.message.contains("Running apps: Bank, Notes, Notes Sync."), "{error}");
        assert!(app.log().is_empty());
    }
}

#[tokio::test]
async fn a_target_that_is_unchanged_is_pressed() {
    let (mut session, app) = observed().await;
    app.control(FIELD, |field| field.value = "something else changed".into());
    assert_eq!(session.act(&CLICK).await, Ok(Acted::Done { reshaped: false }));
    assert_eq!(app.log(), ["press Keep"]);
}

#[tokio::test]
async fn a_target_that_changed_after_the_look_is_not_pressed() {
    let changes: [fn(&Fake); 5] = [
        |app| app.control(BUTTON, |button| button.name = "Erase".into()),
        |app| app.control(BUTTON, |button| button.id = "its twin".into()),
        |app| app.control(BUTTON, |button| button.states.disabled = true),
        |app| app.control(BUTTON, |button| *button = Node::named(Role::Group, "Trash").holding([button.clone()])),
        |app| app.0.borrow_mut().windows.push(Node { modal: true, ..Node::named(Role::Dialog, "Sure?") }),
    ];
    for change in changes {
        let (mut session, app) = observed().await;
        change(&app);
        assert!(matches!(session.act(&CLICK).await, Ok(Acted::Stale { .. })));
        assert!(app.log().is_empty());
    }
}

#[tokio::test]
async fn a_key_needs_the_keyboard_and_the_focus_that_was_judged() {
    let enter = Action::PressKey { key: "Enter".into() };
    let (mut session, app) = observed().await;
    app.0.borrow_mut().has_keyboard = false;
    assert!(matches!(session.act(&enter).await, Ok(Acted::Refused { .. })));
    app.0.borrow_mut().has_keyboard = true;
    app.control(FIELD, |field| field.focused = false);
    app.control(BUTTON, |button| button.focused = true);
    assert!(matches!(session.act(&enter).await, Ok(Acted::Stale { .. })));
    assert!(app.log().is_empty());
    session.observe().await.unwrap();
    session.act(&enter).await.unwrap();
    assert_eq!(app.log(), ["key Enter"]);
}

#[tokio::test]
async fn text_typed_as_keys_never_presses_enter() {
    let (mut session, app) = observed().await;
    app.0.borrow_mut().takes_only_keys = true;
    assert!(matches!(session.act(&typing("one\ntwo", false)).await, Ok(Acted::Refused { .. })));
    assert!(app.log().is_empty());
    assert_eq!(session.act(&typing("a line of some length", false)).await, Ok(Acted::Done { reshaped: false }));
}

#[tokio::test]
async fn a_typed_secret_is_on_no_later_screen() {
    let (mut session, app) = observed().await;
    assert_eq!(session.act(&typing("hunter2", true)).await, Ok(Acted::Done { reshaped: false }));
    app.0.borrow_mut().windows[0].name = "hunter2 - Notes".into();
    let screen = session.observe().await.unwrap();
    assert_eq!(screen.elements[FIELD].value, MASK);
    assert!(!format!("{screen:?}").contains("hunter2"));
}

#[tokio::test]
async fn an_app_that_hangs_or_quits_is_named_in_the_error() {
    for (fault, words) in [(Fault::Hung, "Notes has not answered"), (Fault::Quit, "Notes has quit")] {
        let (mut session, app) = observed().await;
        app.0.borrow_mut().fault = Some(fault);
        assert!(session.observe().await.unwrap_err().message.starts_with(words));
        assert!(session.act(&CLICK).await.unwrap_err().message.starts_with(words));
    }
}
