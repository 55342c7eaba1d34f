//! Calls on the AT-SPI bus. A node's id is its owner's bus name followed by its object path.

use std::{
    cell::Cell,
    env,
    path::{Path, PathBuf},
};

use serde::{Serialize, de::DeserializeOwned};
use tokio::{
    sync::Semaphore,
    time::{Duration, sleep, timeout},
};
use zbus::{
    Connection,
    connection::Builder,
    zvariant::{DynamicType, Fd, OwnedObjectPath, OwnedValue, Type},
};

use super::line::{Line, socket_path};
use crate::platform::{Fault, PATIENCE, optional};

pub const ACCESSIBLE: &str = "org.a11y.atspi.Accessible";
pub const ACTION: &str = "org.a11y.atspi.Action";
pub const APPLICATION: &str = "org.a11y.atspi.Application";
pub const COMPONENT: &str = "org.a11y.atspi.Component";
pub const EDITABLE_TEXT: &str = "org.a11y.atspi.EditableText";
pub const SELECTION: &str = "org.a11y.atspi.Selection";
pub const TEXT: &str = "org.a11y.atspi.Text";
pub const VALUE: &str = "org.a11y.atspi.Value";
pub const PROPERTIES: &str = "org.freedesktop.DBus.Properties";

pub const SCREEN_COORDINATES: u32 = 0;
pub const WINDOW_COORDINATES: u32 = 1;

/// Enough to keep an app busy, and few enough that a call's wait is the app's and not the queue's.
const CALLS_IN_FLIGHT: usize = 64;
const LATE_REPLY: Duration = Duration::from_millis(200);

pub type Reference = (String, OwnedObjectPath);

pub fn id_of((owner, path): &Reference) -> String {
    format!("{owner}{}", path.as_str())
}

pub fn owner_of(id: &str) -> &str {
    id.split('/').next().unwrap_or_default()
}

pub struct Bus {
    shared: Connection,
    direct: Option<Direct>,
    slots: Semaphore,
    pub calls: Cell<u32>,
}

/// A line straight to one app, which spares the trip through the bus daemon.
struct Direct {
    owner: String,
    socket: PathBuf,
    line: Line,
}

impl Direct {
    async fn open(owner: &str, socket: &Path) -> Result<Self, Fault> {
        let line = timeout(PATIENCE, Line::open(socket)).await.map_err(|_| Fault::Hung)?.map_err(|_| Fault::Missing)?;
        Ok(Self { owner: owner.to_owned(), socket: socket.to_owned(), line })
    }
}

impl Bus {
    pub async fn connect() -> Result<Self, Fault> {
        let connect = async {
            let address = match env::var("AT_SPI_BUS_ADDRESS").ok().filter(|address| !address.is_empty()) {
                Some(address) => address,
                None => {
                    let session = Connection::session().await.map_err(|error| {
                        format!(
                            "There is no D-Bus session, so desktop apps cannot be reached ({error}). Run jev-cu \
                             inside your desktop session, or on a server under `xvfb-run dbus-run-session`."
                        )
                    })?;
                    let launcher = Some("org.a11y.Bus");
                    let reply = session.call_method(launcher, "/org/a11y/bus", launcher, "GetAddress", &()).await;
                    reply.and_then(|reply| reply.body().deserialize()).map_err(no_bus)?
                }
            };
            Builder::address(address.as_str()).map_err(no_bus)?.build().await.map_err(no_bus)
        };
        let shared = timeout(PATIENCE, connect).await.map_err(|_| Fault::Hung)?.map_err(Fault::Unavailable)?;
        Ok(Self::over(shared, None))
    }

    fn over(shared: Connection, direct: Option<Direct>) -> Self {
        Self { shared, direct, slots: Semaphore::new(CALLS_IN_FLIGHT), calls: Cell::new(0) }
    }

    pub fn shared(&self) -> Self {
        Self::over(self.shared.clone(), None)
    }

    /// The same bus with a new direct line to one app, if that app offers one.
    pub async fn with_line_to(&self, app: &str) -> Result<Self, Fault> {
        let plain = self.shared();
        let address = optional(plain.call(app, APPLICATION, "GetApplicationBusAddress", &()).await)?;
        let Some(socket) = address.and_then(|address: String| socket_path(&address)) else { return Ok(plain) };
        // A sandboxed app's socket is out of reach. The shared bus serves then.
        Ok(Self::over(plain.shared, optional(Direct::open(owner_of(app), &socket).await)?))
    }

    fn direct_to(&self, id: &str) -> Option<&Direct> {
        self.direct.as_ref().filter(|direct| direct.owner == owner_of(id))
    }

    pub fn has_line_to(&self, id: &str) -> bool {
        self.direct_to(id).is_some()
    }

    /// Any error that comes back means that the node has gone or lacks the method.
    pub async fn call<R: DeserializeOwned + Type>(
        &self,
        id: &str,
        interface: &str,
        method: &str,
        arguments: &(impl Serialize + DynamicType),
    ) -> Result<R, Fault> {
        let (owner, path) = id.split_at(owner_of(id).len());
        let connection = self.direct_to(id).map_or(&self.shared, |direct| &direct.line.connection);
        let _slot = self.slots.acquire().await;
        self.calls.set(self.calls.get().wrapping_add(1));
        let reply = timeout(PATIENCE, connection.call_method(Some(owner), path, Some(interface), method, arguments));
        let reply = reply.await.map_err(|_| Fault::Hung)?.map_err(|_| Fault::Missing)?;
        reply.body().deserialize().map_err(|_| Fault::Missing)
    }

    pub async fn get<T: TryFrom<OwnedValue>>(&self, id: &str, interface: &str, property: &str) -> Result<T, Fault> {
        let value: OwnedValue = self.call(id, PROPERTIES, "Get", &(interface, property)).await?;
        value.try_into().map_err(|_| Fault::Missing)
    }

    /// Calls a method that changes the app, and answers whether it did. `line.rs` tells why it gets its own line.
    pub async fn input(
        &self,
        id: &str,
        interface: &str,
        method: &str,
        argument: impl Serialize + Type,
    ) -> Result<(), Fault> {
        let took = match self.direct_to(id) {
            None => {
                // Qt replies only when a dialog that the input opened has closed. An app takes calls in order, so
                // its reply to a later one shows that the input has arrived.
                let arguments = (argument,);
                let later = async {
                    sleep(LATE_REPLY).await;
                    self.call::<u32>(id, ACCESSIBLE, "GetRole", &()).await
                };
                tokio::select! {
                    biased;
                    took = self.call(id, interface, method, &arguments) => took?,
                    answer = later => optional(answer).map(|_| true)?,
                }
            }
            Some(direct) => {
                let own = Direct::open(&direct.owner, &direct.socket).await?;
                let our_end = Fd::from(own.line.our_end.try_clone().map_err(|_| Fault::Missing)?);
                Self::over(self.shared.clone(), Some(own)).call(id, interface, method, &(argument, our_end)).await?
            }
        };
        if took { Ok(()) } else { Err(Fault::Missing) }
    }

    pub async fn children(&self, id: &str) -> Result<Vec<String>, Fault> {
        let children: Vec<Reference> = self.call(id, ACCESSIBLE, "GetChildren", &()).await?;
        Ok(children.iter().map(id_of).collect())
    }

    pub async fn process_of(&self, id: &str) -> Result<u32, Fault> {
        let daemon = "org.freedesktop.DBus";
        self.call(&format!("{daemon}/org/freedesktop/DBus"), daemon, "GetConnectionUnixProcessID", &owner_of(id)).await
    }
}

pub fn no_bus(error: impl std::fmt::Display) -> String {
    format!("The accessibility bus does not answer ({error}). Install at-spi2-core, then log in again.")
}
