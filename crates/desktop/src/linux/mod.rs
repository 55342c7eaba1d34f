//! Linux: AT-SPI for reading and acting, and X11 for the keys and the pointer.

mod bus;
mod item;
mod line;
mod quirks;
mod read;
mod x11;

use std::{collections::HashMap, time::Duration};

use futures::{StreamExt, stream::FuturesUnordered, try_join};
use jev_cu_core::{action::Direction, role::Role};
use tokio::time::{Instant, timeout_at};
use zbus::zvariant::Value;

use self::{
    bus::{
        ACCESSIBLE, ACTION, APPLICATION, Bus, COMPONENT, EDITABLE_TEXT, PROPERTIES, Reference, SCREEN_COORDINATES,
        SELECTION, VALUE, id_of,
    },
    item::Item,
    quirks::Toolkit,
    read::{Reader, extents},
    x11::{Display, Frame},
};
use crate::{
    platform::{App, Button, Fault, Input, Keys, NO_KEYBOARD, PATIENCE, Platform, optional},
    tree::{Node, Target, Tree, centre, contains},
    worker::Worker,
};

const DESKTOP: &str = "org.a11y.atspi.Registry/org/a11y/atspi/accessible/root";
const KEYBOARD: &str = "org.a11y.atspi.Registry/org/a11y/atspi/registry/deviceeventcontroller";
const KEY_STRING: u32 = 4;
/// How long other apps get to say their names once the wanted one has.
const GRACE: Duration = Duration::from_millis(300);

pub struct Linux {
    bus: Bus,
    app: String,
    process: u32,
    toolkit: Toolkit,
    worker: Worker,
}

impl Platform for Linux {
    const UNLISTED: &'static str = "Qt, Chromium and Electron apps are listed only if they start with accessibility \
        on: `gsettings set org.gnome.desktop.interface toolkit-accessibility true`.";

    async fn connect() -> Result<Self, Fault> {
        let bus = Bus::connect().await?;
        Ok(Self { bus, app: String::new(), process: 0, toolkit: Toolkit::Other, worker: Worker::start() })
    }

    async fn apps(&mut self, wanted: Option<&str>) -> Result<Vec<App>, Fault> {
        let bus = self.bus.shared();
        let ids =
            optional(bus.children(DESKTOP).await)?.ok_or_else(|| Fault::Unavailable(bus::no_bus("no registry")))?;
        let ask = async |id: &String| (id.clone(), bus.get::<String>(id, ACCESSIBLE, "Name").await);
        let mut answers: FuturesUnordered<_> = ids.iter().map(ask).collect();
        let (mut apps, mut deadline) = (Vec::new(), Instant::now() + PATIENCE / 2);
        while let Ok(Some((id, name))) = timeout_at(deadline, answers.next()).await {
            let app = App { id, name: name.unwrap_or_default() };
            if wanted.is_some_and(|name| app.is_called(name)) {
                deadline = deadline.min(Instant::now() + GRACE);
            }
            apps.push(app);
        }
        drop(answers);
        // An app that has hung cannot say its name. Its program's name lets the error say that it hangs.
        let silent: Vec<&String> = ids.iter().filter(|id| !apps.iter().any(|app| app.id == **id)).collect();
        for id in silent {
            let program =
                bus.process_of(id).await.ok().and_then(|pid| std::fs::read_link(format!("/proc/{pid}/exe")).ok());
            let name = program.as_deref().and_then(|path| path.file_name()?.to_str()).unwrap_or_default();
            apps.push(App { id: id.clone(), name: name.to_owned() });
        }
        Ok(apps)
    }

    async fn attach(&mut self, app: &App) -> Result<(), Fault> {
        self.bus = self.bus.with_line_to(&app.id).await?;
        let about = async |property| optional(self.bus.get::<String>(&app.id, APPLICATION, property).await);
        let (name, toolkit, version, process) = try_join!(
            self.bus.get::<String>(&app.id, ACCESSIBLE, "Name"),
            about("ToolkitName"),
            about("Version"),
            self.bus.process_of(&app.id)
        )?;
        if !app.is_called(&name) {
            return Err(Fault::Hung);
        }
        self.toolkit = Toolkit::new(&toolkit.unwrap_or_default(), &version.unwrap_or_default());
        (self.app, self.process) = (app.id.clone(), process);
        Ok(())
    }

    async fn read(&mut self) -> Result<Tree, Fault> {
        let windows = async { optional(self.bus.children(&self.app).await)?.ok_or(Fault::Quit) };
        // GTK 4 caches what it shows. Other toolkits list every closed menu too, which costs more than it saves.
        let cached = async {
            if self.toolkit == Toolkit::Gtk4 {
                Item::fetch_cached(&self.bus, &self.app).await
            } else {
                Ok(HashMap::new())
            }
        };
        let (windows, cached) = try_join!(windows, cached)?;
        Reader::new(&self.bus, self.toolkit, cached).tree(windows).await
    }

    async fn send(&mut self, target: Target<'_>, input: Input<'_>) -> Result<(), Fault> {
        let id = target.node.id.as_str();
        match input {
            Input::Press => self.press(target.node).await,
            Input::Focus => {
                self.bus.call::<bool>(id, COMPONENT, "GrabFocus", &()).await?.then_some(()).ok_or(Fault::Missing)
            }
            Input::SetText(text) => self.bus.input(id, EDITABLE_TEXT, "SetTextContents", text).await,
            Input::SetNumber(number) => self.set_number(id, number).await,
            Input::Choose(option) => self.bus.input(id, SELECTION, "SelectChild", option as i32).await,
            Input::Scroll(direction) => self.scroll(target.node, direction).await,
            Input::Click(Button::Left) => self.click(target, 1, 1).await,
            Input::Click(Button::Middle) => self.click(target, 2, 1).await,
            Input::Click(Button::Right) => self.click(target, 3, 1).await,
            // To X11, a notch of the wheel is a click of one of four more buttons.
            Input::Wheel(Direction::Up) => self.click(target, 4, 5).await,
            Input::Wheel(Direction::Down) => self.click(target, 5, 5).await,
            Input::Wheel(Direction::Left) => self.click(target, 6, 5).await,
            Input::Wheel(Direction::Right) => self.click(target, 7, 5).await,
        }
    }

    async fn has_keyboard(&mut self) -> Result<bool, Fault> {
        self.on_display(|display| display.has_keyboard()).await
    }

    async fn raise(&mut self, window: &Node) -> Result<(), Fault> {
        let frame = self.frame(window).await?;
        self.on_display(move |display| display.raise(&frame)).await
    }

    async fn send_keys(&mut self, keys: Keys<'_>) -> Result<(), Fault> {
        match keys {
            Keys::Chord(chord) => {
                let chord = chord.clone();
                self.on_display(move |display| display.press(&chord)).await
            }
            Keys::Text(text) => {
                if !self.has_keyboard().await? {
                    return Err(Fault::declined(NO_KEYBOARD));
                }
                let controller = "org.a11y.atspi.DeviceEventController";
                self.bus.call(KEYBOARD, controller, "GenerateKeyboardEvent", &(0, text, KEY_STRING)).await
            }
        }
    }
}

impl Linux {
    async fn on_display<T: Send + 'static>(
        &self,
        job: impl FnOnce(Display) -> Result<T, Fault> + Send + 'static,
    ) -> Result<T, Fault> {
        let process = self.process;
        self.worker.run(move || job(Display::open(process)?)).await
    }

    async fn press(&self, node: &Node) -> Result<(), Fault> {
        let is_item = matches!(node.role, Role::Cell | Role::Row | Role::Listitem | Role::Treeitem | Role::Item);
        // Without a line of its own, a press that opens a dialog would leave the app deaf until that closes.
        if self.toolkit == Toolkit::Gtk3 && !self.bus.has_line_to(&node.id) {
            return Err(Fault::Missing);
        }
        let count = optional(self.bus.get::<i32>(&node.id, ACTION, "NActions").await)?.unwrap_or(0);
        for action in 0..count.min(8) {
            let name: Option<String> = optional(self.bus.call(&node.id, ACTION, "GetName", &action).await)?;
            let is_click = match name.unwrap_or_default().to_lowercase().as_str() {
                "click" | "press" | "toggle" | "jump" | "check" | "uncheck" | "select" | "showmenu" => true,
                // To activate an item is to double-click it, which may open or run it.
                "activate" | "open" => !is_item,
                _ => false,
            };
            if is_click {
                return match self.bus.input(&node.id, ACTION, "DoAction", action).await {
                    // The press may have been carried out, so it must not be tried again with the pointer.
                    Err(Fault::Missing) => Err(Fault::declined("The app did not confirm the press.")),
                    sent => sent,
                };
            }
        }
        if !is_item && node.role != Role::Tab {
            return Err(Fault::Missing);
        }
        let (parent, position) = try_join!(
            self.bus.get::<Reference>(&node.id, ACCESSIBLE, "Parent"),
            self.bus.call::<i32>(&node.id, ACCESSIBLE, "GetIndexInParent", &())
        )?;
        self.bus.input(&id_of(&parent), SELECTION, "SelectChild", position).await
    }

    async fn set_number(&self, id: &str, number: f64) -> Result<(), Fault> {
        self.bus.call(id, PROPERTIES, "Set", &(VALUE, "CurrentValue", Value::from(number))).await
    }

    /// Only GTK's scroll bars are known to count in pixels. Others get the wheel.
    async fn scroll(&self, area: &Node, direction: Direction) -> Result<(), Fault> {
        let rect = area.rect.filter(|_| self.toolkit != Toolkit::Other).ok_or(Fault::Missing)?;
        let (vertical, page) = match direction {
            Direction::Up => (true, -rect.height),
            Direction::Down => (true, rect.height),
            Direction::Left => (false, -rect.width),
            Direction::Right => (false, rect.width),
        };
        let children = self.bus.children(&area.id).await?;
        let reader = Reader::new(&self.bus, self.toolkit, HashMap::new());
        let bar = reader.scroll_bar(&children, vertical).await?.ok_or(Fault::Missing)?;
        self.set_number(&bar.id, (bar.now + 0.8 * f64::from(page)).min(bar.max).max(bar.min)).await
    }

    /// GTK 4 does not know where on the screen its windows are.
    async fn frame(&self, window: &Node) -> Result<Frame, Fault> {
        let on_screen = self.toolkit != Toolkit::Gtk4;
        let rect = if on_screen { extents(&self.bus, &window.id, SCREEN_COORDINATES).await? } else { window.rect };
        Ok(Frame { title: window.name.clone(), rect: rect.ok_or(Fault::Missing)?, on_screen })
    }

    async fn click(&self, target: Target<'_>, button: u8, times: u8) -> Result<(), Fault> {
        if target.in_popup && self.toolkit == Toolkit::Gtk4 {
            return Err(Fault::declined("GTK 4 does not say where its pop-ups are. Use Tab, the arrows and Space."));
        }
        let frame = self.frame(target.window).await?;
        let node = target.node;
        let rect = if frame.on_screen { extents(&self.bus, &node.id, SCREEN_COORDINATES).await? } else { node.rect };
        let point = centre(rect.ok_or(Fault::Missing)?);
        let in_popup = target.in_popup;
        let mut inner_controls = node.walk().skip(1).filter(|inner| matches!(inner.role, Role::Button | Role::Link));
        let middle = centre(node.rect.unwrap_or_default());
        if button <= 3 && inner_controls.any(|inner| inner.rect.is_some_and(|rect| contains(rect, middle))) {
            return Err(Fault::declined("Another control lies in the middle of this one, so it was not clicked."));
        }
        self.on_display(move |display| display.click(&frame, point, in_popup, button, times)).await
    }
}
