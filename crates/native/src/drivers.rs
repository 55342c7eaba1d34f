//! The driver that a place calls for. Nothing starts before `open`, so a refused place costs no browser.

use std::path::Path;

use futures::future::LocalBoxFuture;
use jev_cu_core::{
    Error,
    action::Action,
    driver::{Acted, Driver, DriverError, Look, Order, Place, Scope},
    gate::request::Request,
    screen::Screen,
};
use url::Url;

use crate::chromium::{self, Chromium, Tab};

#[derive(Default)]
pub struct AnyDriver {
    options: chromium::Options,
    chromium: Option<Chromium>,
    tab: Option<Tab>,
    #[cfg(feature = "desktop")]
    desktop: Option<jev_cu_desktop::Desktop>,
}

/// Calls a method of whichever driver is open.
macro_rules! with_open {
    ($any:ident, $driver:ident => $call:expr) => {{
        #[cfg(feature = "desktop")]
        if let Some($driver) = &mut $any.desktop {
            return $call;
        }
        match &mut $any.tab {
            Some($driver) => $call,
            None => Err(DriverError::new("Nothing is open. Give a URL or an app's name.")),
        }
    }};
}

impl AnyDriver {
    pub fn new(options: chromium::Options) -> Self {
        Self { options, ..Self::default() }
    }

    /// The ids of the open tabs, with the current one last. There are none while an app is being driven.
    pub fn tabs(&self) -> Vec<String> {
        #[cfg(feature = "desktop")]
        if self.desktop.is_some() {
            return Vec::new();
        }
        self.tab.as_ref().map(Tab::tabs).unwrap_or_default()
    }

    /// False if `tabs` does not list that id.
    pub fn switch_tab(&mut self, id: &str) -> bool {
        self.tabs().iter().any(|open| open == id) && self.tab.as_mut().is_some_and(|tab| tab.switch_tab(id))
    }

    // An `async fn` is compiled in the crate that awaits it. Boxed, these two are compiled here, where code is optimized.
    fn boxed_observe<'a>(&'a mut self, look: &'a Look) -> LocalBoxFuture<'a, Result<Screen, DriverError>> {
        Box::pin(async { with_open!(self, driver => driver.observe(look).await) })
    }

    fn boxed_act<'a>(&'a mut self, action: &'a Action) -> LocalBoxFuture<'a, Result<Acted, DriverError>> {
        Box::pin(async { with_open!(self, driver => driver.act(action).await) })
    }

    #[cfg(feature = "desktop")]
    fn choose_desktop(&mut self, wanted: bool) -> Result<(), DriverError> {
        self.desktop = wanted.then(|| self.desktop.take().unwrap_or_default());
        Ok(())
    }

    #[cfg(not(feature = "desktop"))]
    fn choose_desktop(&mut self, wanted: bool) -> Result<(), DriverError> {
        if wanted { Err(DriverError::new(NO_DESKTOP)) } else { Ok(()) }
    }
}

#[cfg(not(feature = "desktop"))]
const NO_DESKTOP: &str = "This jev-cu was built without its desktop driver. Build it with the `desktop` feature.";

/// The names of the running apps, or why they cannot be read.
pub async fn running_apps() -> Result<Vec<String>, DriverError> {
    #[cfg(feature = "desktop")]
    return jev_cu_desktop::running_apps().await;
    #[cfg(not(feature = "desktop"))]
    Err(DriverError::new(NO_DESKTOP))
}

impl Driver for AnyDriver {
    async fn open(&mut self, place: &Place, scope: &Scope) -> Result<(), DriverError> {
        match place {
            Place::Url(_) => {
                self.choose_desktop(false)?;
                let chromium = match &mut self.chromium {
                    Some(chromium) => chromium,
                    empty => empty.insert(Chromium::start(&self.options).await?),
                };
                if self.tab.is_none() {
                    self.tab = Some(chromium.tab(false).await?);
                }
            }
            Place::App(_) => self.choose_desktop(true)?,
            Place::Current => {}
        }
        with_open!(self, driver => driver.open(place, scope).await)
    }

    async fn observe(&mut self, look: &Look) -> Result<Screen, DriverError> {
        self.boxed_observe(look).await
    }

    async fn act(&mut self, action: &Action) -> Result<Acted, DriverError> {
        self.boxed_act(action).await
    }

    async fn guard(&mut self, order: &Order) -> Result<Option<Request>, DriverError> {
        with_open!(self, driver => driver.guard(order).await)
    }

    async fn screenshot(&mut self) -> Result<Option<Vec<u8>>, DriverError> {
        with_open!(self, driver => driver.screenshot().await)
    }

    async fn close(&mut self) {
        #[cfg(feature = "desktop")]
        if let Some(mut desktop) = self.desktop.take() {
            desktop.close().await;
        }
        if let Some(mut tab) = self.tab.take() {
            tab.close().await;
        }
        if let Some(chromium) = self.chromium.take() {
            chromium.close().await;
        }
    }
}

/// The URL for what a person would type into an address bar: a URL, a bare host, or the path of a local page.
pub fn resolve_url(given: &str) -> Result<String, Error> {
    let given = given.trim();
    let has_scheme =
        |url: &Url| given.contains("://") || matches!(url.scheme(), "about" | "data" | "javascript" | "file");
    if let Some(url) = Url::parse(given).ok().filter(has_scheme) {
        return Ok(url.into());
    }
    let (path, rest) = match given.find(['?', '#']).filter(|_| !Path::new(given).exists()) {
        Some(at) => given.split_at(at),
        None => (given, ""),
    };
    if let Some(url) = Path::new(path).canonicalize().ok().and_then(|path| Url::from_file_path(path).ok()) {
        return Ok(format!("{url}{rest}"));
    }
    let host = path.split('/').next().unwrap_or_default();
    let is_local = host.starts_with("localhost")
        || host.starts_with(|c: char| c.is_ascii_digit() || c == '[') && host.contains(':');
    let is_host =
        is_local || (host.contains('.') && !host.starts_with('.') && !host.contains('\\') && !host.contains(".htm"));
    let url = Url::parse(&format!("{}://{given}", if is_local { "http" } else { "https" })).ok().filter(|_| is_host);
    url.map(Into::into).ok_or_else(|| {
        Error(format!("\"{given}\" is neither a URL nor a file that exists. Check it, or start it with https://."))
    })
}

#[cfg(test)]
mod tests {
    use super::resolve_url;

    #[test]
    fn addresses_are_read_as_an_address_bar_reads_them() {
        assert_eq!(resolve_url("example.org/a?b").unwrap(), "https://example.org/a?b");
        assert_eq!(resolve_url("localhost:3000").unwrap(), "http://localhost:3000/");
        assert_eq!(resolve_url(" HTTP://Example.org ").unwrap(), "http://example.org/");
        let local = resolve_url("Cargo.toml#top").unwrap();
        assert!(local.starts_with("file:///") && local.ends_with("/Cargo.toml#top"), "{local}");
    }

    #[test]
    fn a_missing_file_is_not_taken_for_a_host() {
        for missing in ["page.html", "./pages/a.html", "/no/such", "pages/a.html", ""] {
            assert!(resolve_url(missing).unwrap_err().0.contains("neither a URL nor a file"), "{missing}");
        }
    }
}
