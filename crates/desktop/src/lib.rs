//! Reads and drives desktop apps through the system's accessibility interface.
//!
//! ```text
//! linux (AT-SPI, X11) or portable (xa11y) ─ Tree → screen → Screen
//!                                         ← Input ─ session ← Action
//! ```

mod keys;
#[cfg(target_os = "linux")]
mod linux;
mod platform;
#[cfg(any(test, not(target_os = "linux")))]
mod portable;
mod screen;
mod session;
mod tree;
mod worker;

use jev_cu_core::{
    action::Action,
    driver::{Acted, Driver, DriverError, Look, Place, Scope},
    screen::Screen,
};
#[cfg(target_os = "linux")]
use linux::Linux as System;
#[cfg(not(target_os = "linux"))]
use portable::Portable as System;

use crate::{platform::Platform, session::Session};

/// The driver for desktop apps. It needs a tokio runtime, and touches nothing until an app is opened.
#[derive(Default)]
pub struct Desktop {
    session: Option<Session<System>>,
}

impl Desktop {
    pub fn new() -> Self {
        Self::default()
    }

    fn session(&mut self) -> Result<&mut Session<System>, DriverError> {
        self.session.as_mut().ok_or_else(|| DriverError::new("No app is open. Name the app to work in."))
    }
}

/// The names of the running apps, or why accessibility is not available and how to fix that.
pub async fn running_apps() -> Result<Vec<String>, DriverError> {
    let apps = async { System::connect().await?.apps(None).await };
    Ok(session::names(&apps.await.map_err(|fault| fault.error("The accessibility service"))?))
}

impl Driver for Desktop {
    async fn open(&mut self, place: &Place, _: &Scope) -> Result<(), DriverError> {
        let name = match place {
            Place::App(name) => name,
            Place::Current => return self.session().map(|_| ()),
            Place::Url(_) => return Err(DriverError::new("The desktop driver opens apps. Use a browser for a URL.")),
        };
        if let Some(session) = &mut self.session
            && session.is_still(name).await
        {
            return Ok(());
        }
        self.session = None;
        let system = System::connect().await.map_err(|fault| fault.error("The accessibility service"))?;
        self.session = Some(Session::attach(system, name).await?);
        Ok(())
    }

    async fn observe(&mut self, _: &Look) -> Result<Screen, DriverError> {
        self.session()?.observe().await
    }

    async fn act(&mut self, action: &Action) -> Result<Acted, DriverError> {
        self.session()?.act(action).await
    }

    async fn screenshot(&mut self) -> Result<Option<Vec<u8>>, DriverError> {
        Ok(None)
    }

    /// The app was running before, and stays running.
    async fn close(&mut self) {
        self.session = None;
    }
}
