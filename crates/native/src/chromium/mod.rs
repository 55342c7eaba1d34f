//! Finding, launching and attaching to Chrome, Chromium or Edge. It needs a tokio runtime and a `LocalSet`.

mod connection;
mod downloads;
mod endpoint;
mod find;
mod launch;
mod storage;
mod tab;
mod wire;

use std::{cell::RefCell, path::PathBuf, rc::Rc};

pub use find::find;
use jev_cu_browser::Browser;
use jev_cu_core::driver::DriverError;
pub use launch::lacks_sandbox;
use serde_json::json;
pub use tab::TabTransport;

use self::{connection::Connection, downloads::Downloads, launch::Process, storage::Storage};

#[derive(Debug, Clone, Default)]
pub struct Options {
    pub chrome_path: Option<PathBuf>,
    /// An http or ws address to attach to, or `auto` for the user's own browser.
    pub cdp: Option<String>,
    pub headed: bool,
    /// The name of a profile that is kept between runs.
    pub profile: Option<String>,
    /// Cookies and local storage, in Playwright's format.
    pub storage_state: Option<PathBuf>,
    pub viewport: Option<(u32, u32)>,
    /// Leaves the tabs, and a browser that was launched, open at the end.
    pub keep_open: bool,
    /// Where downloads are saved.
    pub downloads: Option<PathBuf>,
}

pub type Tab = Browser<TabTransport>;

/// One connection to a browser, shared by any number of tabs.
pub struct Chromium {
    connection: Rc<Connection>,
    process: RefCell<Option<Process>>,
    storage: Option<Storage>,
    options: Options,
}

impl Chromium {
    pub async fn start(options: &Options) -> Result<Self, DriverError> {
        let storage = options.storage_state.as_deref().map(Storage::read).transpose()?;
        let (wire, mut process) = match &options.cdp {
            Some(address) => (endpoint::connect(address).await?, None),
            None => launch::launch(options).await.map(|(wire, process)| (wire, Some(process)))?,
        };
        let connection = Connection::start(wire, Downloads::new(options.downloads.clone()), options.viewport);
        // Holds each new tab until it is known whether one of ours opened it, so that its first request is checked.
        // A shared worker belongs to no tab, so it too is announced only here.
        let pages = json!([{ "type": "page" }, { "type": "shared_worker" }]);
        let attach = json!({ "autoAttach": true, "flatten": true, "waitForDebuggerOnStart": true, "filter": pages });
        if let Err(error) = connection.command("", "Target.setAutoAttach", attach).await {
            return Err(match &mut process {
                Some(process) => process.explain_failure().await,
                None => error,
            });
        }
        Ok(Self { connection, process: RefCell::new(process), storage, options: options.clone() })
    }

    /// Opens a new tab. An `isolated` one has cookies and storage of its own, which end with it.
    pub async fn tab(&self, isolated: bool) -> Result<Tab, DriverError> {
        let attached = self.options.cdp.is_some();
        // A storage state must not be mixed into somebody's own profile.
        let isolated = isolated || (attached && self.storage.is_some());
        let transport = TabTransport::open(&self.connection, isolated, self.options.keep_open).await?;
        // In the user's own profile, this setting would also move the downloads that they make meanwhile.
        transport.save_downloads(isolated || !attached || self.options.downloads.is_some());
        if let Some(storage) = &self.storage {
            storage.apply(&self.connection, transport.context()).await?;
        }
        Ok(Browser::new(transport))
    }

    pub fn is_alive(&self) -> bool {
        self.connection.is_alive()
    }

    /// Ends a browser that was launched. One that was attached to only loses the tabs that were opened in it.
    pub async fn close(&self) {
        let process = self.process.take();
        match process {
            Some(process) => process.end(&self.connection).await,
            None => self.connection.close_tabs().await,
        }
        self.connection.hang_up();
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // A launched browser ends with its `Process`; the tabs of one that was attached to may still be in use.
        if self.process.get_mut().is_some() {
            self.connection.hang_up();
        }
    }
}
