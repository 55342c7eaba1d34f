//! Calls on the AT-SPI bus. A node's id is its owner's bus name followed by its object path.

use std::{cell::Cell, env};

use serde::{Serialize, de::DeserializeOwned};
use tokio::{sync::Semaphore, time::timeout};
use zbus::{
    Connection,
    connection::Builder,
    zvariant::{DynamicType, OwnedObjectPath, OwnedValue, Type},
};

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

pub type Reference = (String, OwnedObjectPath);

pub fn id_of((owner, path): &Reference) -> String {
    format!("{owner}{}", path.as_str())
}

pub fn owner_of(id: &str) -> &str {
    id.split('/').next().unwrap_or_default()
}

pub struct Bus {
    shared: Connection,
    /// An app's bus name and a line straight to it, which spares the trip through the bus daemon.
    direct: Option<(String, Connection)>,
    slots: Semaphore,
    pub calls: Cell<u32>,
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

    fn over(shared: Connection, direct: Option<(String, Connection)>) -> Self {
        Self { shared, direct, slots: Semaphore::new(CALLS_IN_FLIGHT), calls: Cell::new(0) }
    }

    pub fn shared(&self) -> Self {
        Self::over(self.shared.clone(), None)
    }

    /// The same bus with a new direct line to one app, if that app offers one.
    pub async fn with_line_to(&self, app: &str) -> Result<Self, Fault> {
        let plain = self.shared();
        let address = optional(plain.call(app, APPLICATION, "GetApplicationBusAddress", &()).await)?;
        // The app chooses the address, and other kinds of address reach the network or start a program.
        let Some(address) = address.filter(|address: &String| address.starts_with("unix:") && !address.contains(';'))
        else {
            return Ok(plain);
        };
        let connect = async { Builder::address(address.as_str())?.p2p().build().await };
        // A sandboxed app's socket is out of reach. The shared bus serves then.
        let line = timeout(PATIENCE, connect).await.map_err(|_| Fault::Hung)?.ok();
        Ok(Self::over(plain.shared, line.map(|line| (owner_of(app).to_owned(), line))))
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
        let connection = self.direct.as_ref().filter(|(app, _)| app == owner).map_or(&self.shared, |(_, line)| line);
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

    /// Calls a method that answers whether it did anything.
    pub async fn ask(
        &self,
        id: &str,
        interface: &str,
        method: &str,
        arguments: &(impl Serialize + DynamicType),
    ) -> Result<(), Fault> {
        if self.call(id, interface, method, arguments).await? { Ok(()) } else { Err(Fault::Missing) }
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
