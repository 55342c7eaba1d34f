//! The driver's transport over a shared connection.

use std::{
    rc::Rc,
    time::{Duration, Instant},
};

use futures::{FutureExt, future::LocalBoxFuture};
use jev_cu_browser::{Listener, Reply, Transport};
use jev_cu_core::driver::DriverError;
use serde_json::{Value, json};

use super::connection::{Connection, Owner, text};

pub struct TabTransport {
    connection: Rc<Connection>,
    owner: Rc<Owner>,
    session: String,
    opened: Instant,
}

impl TabTransport {
    pub(super) async fn open(
        connection: &Rc<Connection>,
        isolated: bool,
        keep_open: bool,
    ) -> Result<Self, DriverError> {
        let mut context = None;
        if isolated {
            let made = connection.command("", "Target.createBrowserContext", json!({ "disposeOnDetach": !keep_open }));
            context = Some(text(&made.await?["browserContextId"]));
        }
        let (session, target) = connection.new_tab(context.as_deref()).await?;
        let owner = Rc::new(Owner { context, keep_open, ..Owner::default() });
        connection.adopt(&owner, &session, &target);
        Ok(Self { connection: connection.clone(), owner, session, opened: Instant::now() })
    }

    pub(super) fn context(&self) -> Option<&str> {
        self.owner.context.as_deref()
    }

    /// Asks to be told of downloads, and with `ours` has them saved in our folder.
    pub(super) fn save_downloads(&self, ours: bool) {
        let mut params = self.connection.downloads.behavior(ours);
        if let Some(context) = self.context() {
            params["browserContextId"] = context.into();
        }
        drop(self.connection.call("", "Browser.setDownloadBehavior", params));
    }
}

impl Transport for TabTransport {
    fn listen(&self, listener: Listener) -> String {
        self.owner.listener.replace(Some(listener));
        self.session.clone()
    }

    fn call(&self, session: &str, method: &str, params: Value) -> Reply {
        self.connection.call(session, method, params)
    }

    fn close_tab(&self, session: &str) -> Reply {
        let target = self.owner.tabs.borrow().get(session).cloned();
        self.connection.call("", "Target.closeTarget", json!({ "targetId": target }))
    }

    fn closes_tabs(&self) -> bool {
        !self.owner.keep_open
    }

    fn close(&self) -> LocalBoxFuture<'static, ()> {
        self.connection.release(&self.owner).boxed_local()
    }

    fn now(&self) -> f64 {
        self.opened.elapsed().as_secs_f64() * 1000.0
    }

    fn sleep(&self, ms: u32) -> LocalBoxFuture<'static, ()> {
        tokio::time::sleep(Duration::from_millis(ms.into())).boxed_local()
    }
}

impl Drop for TabTransport {
    fn drop(&mut self) {
        drop(self.connection.release(&self.owner));
    }
}
