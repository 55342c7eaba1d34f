//! The DevTools driver. It does no I/O of its own, so it runs natively, in an extension and over a Playwright page.
//!
//! `state` follows the browser's events, `link` makes calls that those events can interrupt, and the rest carries
//! out looks and actions through the reader in page/, a script that runs in each frame. A look is one reading of the
//! page, after it has settled. A cap is the longest that a wait may last.

mod act;
mod checkpoint;
mod dialog;
mod document;
mod guard;
mod keys;
mod link;
mod look;
mod navigate;
mod pointer;
mod pushes;
mod report;
mod requests;
mod screenshot;
mod settle;
mod state;
mod tabs;
mod transport;
mod typing;
mod view;

use std::{
    collections::{BTreeSet, HashMap},
    rc::Rc,
};

use jev_cu_core::{
    action::Action,
    driver::{Acted, Driver, DriverError, Look, Order, Place, Scope},
    gate::request::Request,
    screen::Screen,
};

use crate::{
    link::{Halt, Link},
    state::World,
    view::{Numbering, View},
};
pub use transport::{Event, Listener, Reply, Transport};

/// Drives one tab, and the tabs that it opens.
pub struct Browser<T: Transport> {
    link: Rc<Link<T>>,
    /// What the last look found.
    view: View,
    /// By tab.
    numbers: HashMap<String, Numbering>,
    /// The frame that took the last action.
    acted_in: Option<World>,
    /// Screenshots cover these wherever they show.
    secrets: BTreeSet<String>,
}

impl<T: Transport> Browser<T> {
    /// Takes over the transport's tab, and starts to prepare it.
    pub fn new(transport: T) -> Self {
        Self {
            link: Link::start(transport),
            view: View::default(),
            numbers: HashMap::new(),
            acted_in: None,
            secrets: BTreeSet::new(),
        }
    }
}

impl<T: Transport> Driver for Browser<T> {
    async fn open(&mut self, place: &Place, scope: &Scope) -> Result<(), DriverError> {
        self.link.confine(scope);
        self.secrets.extend(scope.covered.0.iter().cloned());
        match place {
            Place::Url(url) => self.link.open(url).await,
            Place::Current => Ok(self.link.current_tab().map(drop)?),
            Place::App(name) => Err(DriverError::new(format!("A browser cannot open the app {name}. Give it a URL."))),
        }
    }

    async fn observe(&mut self, look: &Look) -> Result<Screen, DriverError> {
        self.look(look).await
    }

    async fn act(&mut self, action: &Action) -> Result<Acted, DriverError> {
        if let Action::TypeText { text, .. } = action
            && text.secret
        {
            self.secrets.insert(text.value.clone());
        }
        match self.carry_out(action).await {
            Ok(reshaped) => Ok(Acted::Done { reshaped }),
            Err(Halt::Stale(reason)) => Ok(Acted::Stale { reason }),
            Err(Halt::Refused(reason)) => Ok(Acted::Refused { reason }),
            // A halt that comes after the input was sent is dealt with by the code that sent it.
            Err(Halt::Dialog) => Ok(Acted::Stale { reason: "a dialog has opened".into() }),
            Err(Halt::Moved) => Ok(Acted::Stale { reason: "the page has moved on".into() }),
            Err(Halt::Silent) => Ok(Acted::Stale { reason: "its frame does not respond".into() }),
            Err(halt) => Err(halt.into()),
        }
    }

    async fn guard(&mut self, order: &Order) -> Result<Option<Request>, DriverError> {
        Ok(self.link.obey(order).await?)
    }

    async fn screenshot(&mut self) -> Result<Option<Vec<u8>>, DriverError> {
        match self.take_screenshot().await {
            Ok(jpeg) => Ok(jpeg),
            Err(Halt::Lost(error)) => Err(error),
            Err(_) => Ok(None),
        }
    }

    async fn close(&mut self) {
        self.link.leave_without_writing().await;
        self.link.transport.close().await;
    }
}
