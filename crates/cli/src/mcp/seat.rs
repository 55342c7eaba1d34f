//! `Seat` wraps the driver so that it outlives each run. It stays on its page, and keeps the last screen that it read.

use jev_cu_core::{
    action::Action,
    driver::{Acted, Driver, DriverError, Look, Order, Place, Scope},
    gate::request::Request,
    screen::Screen,
};
use jev_cu_native::drivers::AnyDriver;

/// A tab as it was when it was last looked at. Its place in `Seat::tabs` gives its number.
struct SeenTab {
    id: String,
    title: String,
    place: String,
}

pub struct Seat {
    driver: AnyDriver,
    /// The place that a call last named. Later calls give it to their runs too, so that the gate takes the allowed site
    /// from there, and not from wherever a page has led since.
    pub start: Option<Place>,
    /// The present call names no place, so `open` goes nowhere.
    pub stays: bool,
    /// Words of the controls that the present call needs. On a huge page, a look leaves out others first.
    pub sought: Vec<String>,
    /// As the driver gave it: secrets are still in it.
    pub last: Option<Screen>,
    /// The last look showed one of the browser's own dialogs.
    has_native_dialog: bool,
    /// An address was opened and has not been looked at yet.
    is_arriving: bool,
    /// Set when a page that warned of unsaved changes was left.
    pub discarded_changes: bool,
    tabs: Vec<SeenTab>,
}

impl Seat {
    pub fn new(driver: AnyDriver) -> Self {
        let (start, stays, sought, last, has_native_dialog, is_arriving, discarded_changes, tabs) = Default::default();
        Self { driver, start, stays, sought, last, has_native_dialog, is_arriving, discarded_changes, tabs }
    }

    /// A line for each open tab, with secrets still in it.
    pub fn tab_lines(&self) -> Vec<String> {
        let open = self.driver.tabs();
        let line = |(tab, number): (&SeenTab, usize)| {
            let current = if open.last() == Some(&tab.id) { " (current)" } else { "" };
            format!("{number}{current} {} · {}", tab.title, tab.place)
        };
        self.tabs.iter().zip(1..).filter(|(tab, _)| open.contains(&tab.id)).map(line).collect()
    }

    /// False if no open tab has that number.
    pub fn switch_tab(&mut self, number: usize) -> bool {
        self.tabs.get(number.wrapping_sub(1)).is_some_and(|tab| self.driver.switch_tab(&tab.id))
    }

    fn note_tabs(&mut self, screen: &Screen) {
        let open = self.driver.tabs();
        for id in &open {
            if !self.tabs.iter().any(|tab| tab.id == *id) {
                self.tabs.push(SeenTab { id: id.clone(), title: "(not read yet)".into(), place: String::new() });
            }
        }
        if let Some(tab) = self.tabs.iter_mut().find(|tab| Some(&tab.id) == open.last()) {
            (tab.title, tab.place) = (screen.title.clone(), screen.place.clone());
        }
    }

    async fn press(&mut self, key: &str) -> Result<Acted, DriverError> {
        self.driver.act(&Action::PressKey { key: key.into() }).await
    }
}

fn native_dialog(screen: &Screen) -> Option<&str> {
    screen.dialog.as_ref()?.native.as_deref()
}

impl Driver for Seat {
    async fn open(&mut self, place: &Place, scope: &Scope) -> Result<(), DriverError> {
        if self.stays {
            return self.driver.open(&Place::Current, scope).await;
        }
        self.start = None;
        // An open dialog would block the way. Escape is its Cancel.
        if std::mem::take(&mut self.has_native_dialog) {
            self.press("Escape").await.ok();
        }
        self.driver.open(place, scope).await?;
        (self.start, self.is_arriving) = (Some(place.clone()), true);
        Ok(())
    }

    async fn observe(&mut self, look: &Look) -> Result<Screen, DriverError> {
        self.last = None;
        let look = &Look { terms: [&self.sought[..], &look.terms[..]].concat(), ..look.clone() };
        let mut screen = self.driver.observe(look).await?;
        // The caller has asked for another address, so "Leave this page?" is answered with yes.
        if std::mem::take(&mut self.is_arriving) && native_dialog(&screen) == Some("beforeunload") {
            self.press("Enter").await?;
            self.discarded_changes = true;
            screen = self.driver.observe(look).await?;
        }
        // A screen with a held request has no content: it only asks the run to rule on that request.
        if screen.held.is_some() {
            return Ok(screen);
        }
        self.has_native_dialog = native_dialog(&screen).is_some();
        self.note_tabs(&screen);
        Ok(self.last.insert(screen).clone())
    }

    async fn act(&mut self, action: &Action) -> Result<Acted, DriverError> {
        self.last = None;
        self.driver.act(action).await
    }

    async fn guard(&mut self, order: &Order) -> Result<Option<Request>, DriverError> {
        self.driver.guard(order).await
    }

    async fn screenshot(&mut self) -> Result<Option<Vec<u8>>, DriverError> {
        self.driver.screenshot().await
    }

    async fn close(&mut self) {
        (self.start, self.last, self.has_native_dialog) = (None, None, false);
        self.tabs.clear();
        self.driver.close().await;
    }
}
