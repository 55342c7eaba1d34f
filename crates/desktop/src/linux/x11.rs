//! Keys and clicks through XTEST. They reach whatever is in front, so each is checked against the app's process.

use jev_cu_core::screen::Rect;
use x11rb::{
    CURRENT_TIME, NONE,
    connection::Connection,
    errors::{ConnectionError, ReplyError},
    protocol::{
        xproto::{
            AtomEnum, BUTTON_PRESS_EVENT, BUTTON_RELEASE_EVENT, ClientMessageEvent, ConfigureWindowAux,
            ConnectionExt as _, EventMask, GrabMode, GrabStatus, InputFocus, KEY_PRESS_EVENT, KEY_RELEASE_EVENT,
            MOTION_NOTIFY_EVENT, MapState, StackMode, Window,
        },
        xtest::ConnectionExt as _,
    },
    rust_connection::RustConnection,
    wrapper::ConnectionExt as _,
};

use crate::{
    keys::{Chord, Key},
    platform::{Fault, NO_KEYBOARD},
};

const NOT_X11: &str = "Keys and the pointer need the app to be an X11 window on this display. \
    On Wayland, start it with GDK_BACKEND=x11 or QT_QPA_PLATFORM=xcb.";
/// How far a window's frame may reach beyond what the app counts as the window, in pixels.
const DECORATION: i32 = 80;
const BORDER: i32 = 16;

impl From<ConnectionError> for Fault {
    fn from(error: ConnectionError) -> Self {
        Self::Declined(format!("The X server failed: {error}."))
    }
}

impl From<ReplyError> for Fault {
    fn from(error: ReplyError) -> Self {
        Self::Declined(format!("The X server refused a request: {error}."))
    }
}

/// A window as the app describes it.
pub struct Frame {
    pub title: String,
    pub rect: Rect,
    /// Whether `rect` and points are relative to the screen, and not to the window.
    pub on_screen: bool,
}

/// One of the app's windows as the X server knows it.
struct Own {
    /// The child of the root that holds it: a window manager's frame, or the window itself.
    top: Window,
    window: Window,
    popup: bool,
}

/// Where a window's own coordinates start on the screen, and how many pixels one unit is.
struct Origin {
    x: i32,
    y: i32,
    scale: i32,
}

pub struct Display {
    x: RustConnection,
    root: Window,
    process: u32,
}

impl Display {
    pub fn open(process: u32) -> Result<Self, Fault> {
        let (x, screen) = x11rb::connect(None).map_err(|_| Fault::declined(NOT_X11))?;
        let root = x.setup().roots.get(screen).ok_or_else(|| Fault::declined(NOT_X11))?.root;
        Ok(Self { x, root, process })
    }

    fn atom(&self, name: &str) -> Result<u32, Fault> {
        Ok(self.x.intern_atom(false, name.as_bytes())?.reply()?.atom)
    }

    fn numbers(&self, window: Window, name: &str) -> Result<Vec<u32>, Fault> {
        let reply = self.x.get_property(false, window, self.atom(name)?, AtomEnum::ANY, 0, 4)?.reply()?;
        Ok(reply.value32().into_iter().flatten().collect())
    }

    fn title(&self, window: Window) -> Result<Vec<u8>, Fault> {
        Ok(self.x.get_property(false, window, self.atom("_NET_WM_NAME")?, AtomEnum::ANY, 0, 1024)?.reply()?.value)
    }

    /// The app's window in `window`, looking through the frames that a window manager puts around it.
    fn own_in(&self, window: Window, depth: u8) -> Result<Option<Window>, Fault> {
        if let Some(process) = self.numbers(window, "_NET_WM_PID")?.first() {
            return Ok((*process == self.process).then_some(window));
        }
        let children = if depth > 0 { self.x.query_tree(window)?.reply()?.children } else { Vec::new() };
        Ok(children.into_iter().find_map(|child| self.own_in(child, depth - 1).ok().flatten()))
    }

    /// Topmost first. A window that closes meanwhile is passed over.
    fn own_windows(&self) -> Result<Vec<Own>, Fault> {
        let own = |top| {
            let attributes = self.x.get_window_attributes(top).ok()?.reply().ok()?;
            let window = (attributes.map_state == MapState::VIEWABLE).then(|| self.own_in(top, 2).ok())???;
            Some(Own { top, window, popup: attributes.override_redirect })
        };
        Ok(self.x.query_tree(self.root)?.reply()?.children.into_iter().rev().filter_map(own).collect())
    }

    /// `None` unless the window has the size and place that the app describes.
    fn origin(&self, window: Window, frame: &Frame) -> Result<Option<Origin>, Fault> {
        let size = self.x.get_geometry(window)?.reply()?;
        let corner = self.x.translate_coordinates(window, self.root, 0, 0)?.reply()?;
        let (x, y) = (i32::from(corner.dst_x), i32::from(corner.dst_y));
        let (width, height) = (i32::from(size.width), i32::from(size.height));
        let rect = frame.rect;
        if frame.on_screen {
            let fits = |scale: &i32| {
                let pairs = [(x, rect.x), (y, rect.y), (width, rect.width), (height, rect.height)];
                pairs.iter().all(|(real, said)| (real - said * scale).abs() <= DECORATION * scale)
            };
            return Ok((1..=3).find(fits).map(|scale| Origin { x: 0, y: 0, scale }));
        }
        let shadow: Vec<i32> =
            self.numbers(window, "_GTK_FRAME_EXTENTS")?.iter().map(|side| *side as u16 as i32).collect();
        let [left, right, top, bottom] = shadow.try_into().unwrap_or_default();
        Ok((1..=3).find_map(|scale| {
            let spare = (width - left - right - rect.width * scale, height - top - bottom - rect.height * scale);
            let fits = [spare.0, spare.1].iter().all(|spare| (0..=BORDER * scale).contains(spare));
            fits.then_some(Origin { x: x + left + spare.0 / 2, y: y + top + spare.1 / 2, scale })
        }))
    }

    fn locate(&self, frame: &Frame) -> Result<(Own, Origin), Fault> {
        let windows = self.own_windows()?;
        if windows.is_empty() {
            return Err(Fault::declined(NOT_X11));
        }
        let measured = |own: Own| self.origin(own.window, frame).ok().flatten().map(|origin| (own, origin));
        let mut fitting: Vec<_> = windows.into_iter().filter_map(measured).collect();
        if fitting.len() > 1 {
            fitting.retain(|(own, _)| self.title(own.window).is_ok_and(|title| title == frame.title.as_bytes()));
        }
        let only = fitting.pop().filter(|_| fitting.is_empty());
        only.ok_or_else(|| Fault::declined("The window's place on the screen is not certain, so no input was sent."))
    }

    pub fn raise(&self, frame: &Frame) -> Result<(), Fault> {
        let window = self.locate(frame)?.0.window;
        if self.numbers(self.root, "_NET_SUPPORTING_WM_CHECK")?.is_empty() {
            self.x.configure_window(window, &ConfigureWindowAux::new().stack_mode(StackMode::ABOVE))?;
            self.x.set_input_focus(InputFocus::PARENT, window, CURRENT_TIME)?;
        } else {
            // Source 2 is a tool that acts for the user (EWMH, _NET_ACTIVE_WINDOW).
            let request = ClientMessageEvent::new(32, window, self.atom("_NET_ACTIVE_WINDOW")?, [2, 0, 0, 0, 0]);
            let to_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
            self.x.send_event(false, self.root, to_manager, request)?;
        }
        Ok(self.x.sync()?)
    }

    pub fn has_keyboard(&self) -> Result<bool, Fault> {
        let windows = self.own_windows()?;
        let mut window = self.x.get_input_focus()?.reply()?.focus;
        // 0 and 1 are not windows: they mean that nothing, or whatever is under the pointer, has the focus.
        while window > 1 && window != self.root {
            if windows.iter().any(|own| own.window == window) {
                return Ok(windows.iter().any(|own| own.popup) || !self.is_grabbed()?);
            }
            window = self.x.query_tree(window)?.reply()?.parent;
        }
        Ok(false)
    }

    /// An open menu or a screen lock takes every key, wherever the focus is.
    fn is_grabbed(&self) -> Result<bool, Fault> {
        let grab = self.x.grab_keyboard(true, self.root, CURRENT_TIME, GrabMode::ASYNC, GrabMode::ASYNC)?.reply()?;
        self.x.ungrab_keyboard(CURRENT_TIME)?.check()?;
        Ok(grab.status != GrabStatus::SUCCESS)
    }

    fn fake(&self, event: u8, detail: u8, (x, y): (i16, i16)) -> Result<(), Fault> {
        Ok(self.x.xtest_fake_input(event, detail, CURRENT_TIME, self.root, x, y, 0)?.check()?)
    }

    pub fn press(&self, chord: &Chord) -> Result<(), Fault> {
        let (first, last) = (self.x.setup().min_keycode, self.x.setup().max_keycode);
        let map = self.x.get_keyboard_mapping(first, last - first + 1)?.reply()?;
        let find = |key: Key, level: usize| {
            let mut keys = (first..=last).zip(map.keysyms.chunks(usize::from(map.keysyms_per_keycode).max(1)));
            keys.find(|(_, symbols)| symbols.get(level) == Some(&keysym(key))).map(|(code, _)| code)
        };
        let mut codes: Vec<Option<u8>> = chord.held.iter().map(|key| find(*key, 0)).collect();
        match find(chord.key, 0) {
            None => codes.extend([find(Key::Shift, 0), find(chord.key, 1)]),
            plain => codes.push(plain),
        }
        let codes: Option<Vec<u8>> = codes.into_iter().collect();
        let codes = codes.ok_or_else(|| Fault::declined("The keyboard's layout has no such key."))?;
        if !self.has_keyboard()? {
            return Err(Fault::declined(NO_KEYBOARD));
        }
        codes.iter().try_for_each(|code| self.fake(KEY_PRESS_EVENT, *code, (0, 0)))?;
        codes.iter().rev().try_for_each(|code| self.fake(KEY_RELEASE_EVENT, *code, (0, 0)))
    }

    pub fn click(&self, frame: &Frame, (x, y): (i32, i32), in_popup: bool, button: u8, times: u8) -> Result<(), Fault> {
        let (own, origin) = self.locate(frame)?;
        let covered = || Fault::declined("Another window covers the control, so it was not clicked.");
        let pixel = |start: i32, at: i32| i16::try_from(start + at * origin.scale).map_err(|_| covered());
        let point = (pixel(origin.x, x)?, pixel(origin.y, y)?);
        self.fake(MOTION_NOTIFY_EVENT, 0, point)?;
        let pointer = self.x.query_pointer(self.root)?.reply()?;
        let popups: Vec<Window> = self.own_windows()?.iter().filter(|own| own.popup).map(|own| own.top).collect();
        let is_right = if in_popup { popups.contains(&pointer.child) } else { pointer.child == own.top };
        let arrived = (pointer.root_x, pointer.root_y) == point && pointer.child != NONE;
        if !is_right || !arrived || (popups.is_empty() && self.is_grabbed()?) {
            return Err(covered());
        }
        for _ in 0..times {
            self.fake(BUTTON_PRESS_EVENT, button, point)?;
            self.fake(BUTTON_RELEASE_EVENT, button, point)?;
        }
        Ok(())
    }
}

/// The numbers of keysymdef.h.
fn keysym(key: Key) -> u32 {
    match key {
        Key::Char(c) if u32::from(c) < 0x100 => c.into(),
        Key::Char(c) => 0x0100_0000 + u32::from(c),
        Key::Function(number) => 0xffbd + u32::from(number),
        Key::Shift => 0xffe1,
        Key::Control => 0xffe3,
        Key::Alt => 0xffe9,
        Key::Meta => 0xffeb,
        Key::Enter => 0xff0d,
        Key::Escape => 0xff1b,
        Key::Tab => 0xff09,
        Key::Backspace => 0xff08,
        Key::Delete => 0xffff,
        Key::Home => 0xff50,
        Key::Left => 0xff51,
        Key::Up => 0xff52,
        Key::Right => 0xff53,
        Key::Down => 0xff54,
        Key::PageUp => 0xff55,
        Key::PageDown => 0xff56,
        Key::End => 0xff57,
    }
}
