//! Matches replies to calls, and routes each event to the driver of its tab.

use std::{
    cell::{Cell, RefCell},
    collections::{HashMap, HashSet},
    rc::{Rc, Weak},
    time::Duration,
};

use futures::{
    FutureExt, StreamExt,
    channel::{mpsc, oneshot},
    future::join_all,
};
use jev_cu_browser::{Event, Listener, Reply};
use jev_cu_core::driver::DriverError;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::{task::spawn_local, time::timeout};

use super::{downloads::Downloads, wire::Wire};

const LOST: &str = "The browser closed or crashed. Run the goal again; `jev-cu doctor` checks that it can start.";
const COMMAND_CAP: Duration = Duration::from_secs(30);
const CLOSE_CAP: Duration = Duration::from_secs(2);

/// One driver's share of the browser: its first tab, and the tabs and frames that came of it.
#[derive(Default)]
pub struct Owner {
    pub listener: RefCell<Option<Listener>>,
    /// The target of each tab's session.
    pub tabs: RefCell<HashMap<String, String>>,
    /// The origins of the documents that it has loaded.
    pub origins: RefCell<HashSet<String>>,
    /// Its own browser context, if it has one.
    pub context: Option<String>,
    pub keep_open: bool,
}

impl Owner {
    fn tell(&self, event: Event) {
        let listener = self.listener.borrow().clone();
        if let Some(listener) = listener {
            listener(event);
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct Incoming {
    id: Option<u64>,
    session_id: String,
    method: String,
    params: Value,
    result: Value,
    error: Option<Value>,
}

struct Pending {
    session: String,
    reply: oneshot::Sender<Result<Value, String>>,
}

pub struct Connection {
    outgoing: mpsc::UnboundedSender<String>,
    last_id: Cell<u64>,
    pending: RefCell<HashMap<u64, Pending>>,
    /// By session.
    owners: RefCell<HashMap<String, Rc<Owner>>>,
    /// The targets for which a session is being asked.
    attaching: RefCell<HashSet<String>>,
    pub downloads: Downloads,
    viewport: Option<(u32, u32)>,
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

/// A page's strings may hold half a surrogate pair, which is no valid JSON text.
fn parse(message: &[u8]) -> Option<Incoming> {
    serde_json::from_slice(message).ok().or_else(|| {
        let mended = String::from_utf8_lossy(message).replace("\\ud", "\\uf");
        serde_json::from_str(&mended).ok()
    })
}

impl Connection {
    pub fn start(
        Wire { mut incoming, outgoing: sink }: Wire,
        downloads: Downloads,
        viewport: Option<(u32, u32)>,
    ) -> Rc<Self> {
        let (outgoing, queue) = mpsc::unbounded();
        let (last_id, pending, owners, attaching) = Default::default();
        let connection = Rc::new(Self { outgoing, last_id, pending, owners, attaching, downloads, viewport });
        spawn_local(queue.map(Ok).forward(sink));
        let weak: Weak<Self> = Rc::downgrade(&connection);
        spawn_local(async move {
            while let Some(message) = incoming.next().await {
                let Some(connection) = weak.upgrade() else { return };
                if let Some(message) = parse(&message) {
                    connection.receive(message);
                }
            }
            if let Some(connection) = weak.upgrade() {
                connection.hang_up();
            }
        });
        connection
    }

    pub fn is_alive(&self) -> bool {
        !self.outgoing.is_closed()
    }

    /// Ends the connection, and with it every call and driver that still waits.
    pub fn hang_up(&self) {
        self.outgoing.close_channel();
        for owner in self.owners.take().into_values() {
            owner.tell(Event::Lost { reason: LOST.into() });
        }
        self.pending.take();
    }

    /// Sends at once. An empty session is the browser's own.
    pub fn call(&self, session: &str, method: &str, params: Value) -> Reply {
        let id = self.last_id.get() + 1;
        self.last_id.set(id);
        let mut message = json!({ "id": id, "method": method, "params": params });
        if !session.is_empty() {
            message["sessionId"] = session.into();
        }
        let (reply, answer) = oneshot::channel();
        if self.outgoing.unbounded_send(message.to_string()).is_ok() {
            self.pending.borrow_mut().insert(id, Pending { session: session.into(), reply });
        }
        answer.map(|answer| answer.unwrap_or_else(|_| Err("the session has closed".into()))).boxed_local()
    }

    /// A call that a working browser always answers.
    pub async fn command(&self, session: &str, method: &str, params: Value) -> Result<Value, DriverError> {
        match timeout(COMMAND_CAP, self.call(session, method, params)).await {
            Ok(Ok(result)) => Ok(result),
            Ok(Err(_)) if !self.is_alive() => Err(DriverError::new(LOST)),
            Ok(Err(error)) => Err(DriverError::new(format!(
                "The browser refused {method}: {error}. Use a current Chrome, Chromium or Edge, and its browser-wide address."
            ))),
            Err(_) => Err(DriverError::new("The browser did not answer within 30 seconds. Restart it, and try again.")),
        }
    }

    /// Makes a tab's session the owner's.
    pub fn adopt(&self, owner: &Rc<Owner>, session: &str, target: &str) {
        owner.tabs.borrow_mut().insert(session.into(), target.into());
        self.owners.borrow_mut().insert(session.into(), owner.clone());
        if let Some((width, height)) = self.viewport {
            let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": 0, "mobile": false });
            drop(self.call(session, "Emulation.setDeviceMetricsOverride", metrics));
        }
    }

    /// Closes an owner's tabs, or only lets go of them if they are to stay. The commands leave at once.
    pub fn release(&self, owner: &Rc<Owner>) -> impl Future<Output = ()> + use<> {
        let tabs = owner.tabs.take();
        let mut known = false;
        self.owners.borrow_mut().retain(|_, other| {
            known |= Rc::ptr_eq(other, owner);
            !Rc::ptr_eq(other, owner)
        });
        owner.tell(Event::Lost { reason: "The tab has been closed. Open another.".into() });
        let first_time = owner.listener.take().is_some() || known;
        let each = |method, params: fn((String, String)) -> Value| {
            tabs.into_iter().map(|tab| self.call("", method, params(tab))).collect()
        };
        let replies: Vec<Reply> = match &owner.context {
            _ if owner.keep_open => each("Target.detachFromTarget", |(session, _)| json!({ "sessionId": session })),
            Some(context) if first_time => {
                vec![self.call("", "Target.disposeBrowserContext", json!({ "browserContextId": context }))]
            }
            _ => each("Target.closeTarget", |(_, target)| json!({ "targetId": target })),
        };
        async { drop(timeout(CLOSE_CAP, join_all(replies)).await) }
    }

    pub async fn close_tabs(&self) {
        let owners: Vec<Rc<Owner>> = self.owners.borrow().values().cloned().collect();
        join_all(owners.iter().map(|owner| self.release(owner))).await;
    }

    fn owner(&self, session: &str) -> Option<Rc<Owner>> {
        self.owners.borrow().get(session).cloned()
    }

    fn receive(&self, Incoming { id, session_id: session, method, params, result, error }: Incoming) {
        if let Some(id) = id {
            if let Some(pending) = self.pending.borrow_mut().remove(&id) {
                let _ = pending.reply.send(error.map_or(Ok(result), |error| Err(text(&error["message"]))));
            }
            return;
        }
        match method.as_str() {
            "Target.attachedToTarget" if session.is_empty() => self.on_tab(&params),
            "Target.detachedFromTarget" => self.on_detached(text(&params["sessionId"])),
            "Browser.downloadWillBegin" | "Browser.downloadProgress" => self.on_download(&method, &params),
            _ => {
                let Some(owner) = self.owner(&session) else { return };
                if method == "Target.attachedToTarget" {
                    self.owners.borrow_mut().insert(text(&params["sessionId"]), owner.clone());
                }
                if method == "Page.frameNavigated" {
                    owner.origins.borrow_mut().insert(text(&params["frame"]["securityOrigin"]));
                }
                owner.tell(Event::Protocol { session, method, params });
            }
        }
    }

    fn on_tab(&self, params: &Value) {
        let (session, info) = (text(&params["sessionId"]), &params["targetInfo"]);
        let holds = |owner: &&Rc<Owner>, target: &Value| owner.tabs.borrow().values().any(|own| target == own);
        let opener = self.owners.borrow().values().find(|owner| holds(owner, &info["openerId"])).cloned();
        if let Some(owner) = opener {
            self.adopt(&owner, &session, &text(&info["targetId"]));
            return owner.tell(Event::Tab { session });
        }
        if let Some((tab, owner)) = self.user_of_shared_worker(info) {
            self.owners.borrow_mut().insert(session, owner.clone());
            let method = "Target.attachedToTarget".into();
            return owner.tell(Event::Protocol { session: tab, method, params: params.clone() });
        }
        // Somebody else's tab or worker, or the session that `TabTransport::open` asked for.
        let asked_for =
            self.attaching.borrow().contains(&text(&info["targetId"])) && params["waitingForDebugger"] == false;
        if !asked_for {
            drop(self.call(&session, "Runtime.runIfWaitingForDebugger", json!({})));
            drop(self.call("", "Target.detachFromTarget", json!({ "sessionId": session })));
        }
    }

    /// The browser does not say which page started a shared worker, but that page has the worker's origin.
    fn user_of_shared_worker(&self, info: &Value) -> Option<(String, Rc<Owner>)> {
        let url = url::Url::parse(info["url"].as_str()?).ok().filter(|_| info["type"] == "shared_worker")?;
        let origin = url.origin().ascii_serialization();
        let owners = self.owners.borrow();
        let in_context = |owner: &Owner| owner.context.as_ref().is_none_or(|own| info["browserContextId"] == *own);
        let users = owners.iter().filter(|(_, owner)| in_context(owner) && owner.origins.borrow().contains(&origin));
        users.max_by_key(|(_, owner)| owner.context.is_some()).map(|(session, owner)| (session.clone(), owner.clone()))
    }

    /// Opens a blank tab, and gives its session and its target.
    pub async fn new_tab(&self, context: Option<&str>) -> Result<(String, String), DriverError> {
        let mut params = json!({ "url": "about:blank" });
        if let Some(context) = context {
            params["browserContextId"] = context.into();
        }
        let target = text(&self.command("", "Target.createTarget", params).await?["targetId"]);
        self.attaching.borrow_mut().insert(target.clone());
        let attached = self.command("", "Target.attachToTarget", json!({ "targetId": target, "flatten": true })).await;
        self.attaching.borrow_mut().remove(&target);
        Ok((text(&attached?["sessionId"]), target))
    }

    fn on_detached(&self, session: String) {
        let owner = self.owners.borrow_mut().remove(&session);
        if let Some(owner) = owner {
            owner.tabs.borrow_mut().remove(&session);
            owner.tell(Event::Closed { session: session.clone() });
        }
        self.pending.borrow_mut().retain(|_, pending| pending.session != session);
    }

    /// The browser does not say whose a download is. Each driver knows its own frames.
    fn on_download(&self, method: &str, params: &Value) {
        let Some(event) = self.downloads.on_event(method, params) else { return };
        let mut owners: Vec<Rc<Owner>> = self.owners.borrow().values().cloned().collect();
        owners.sort_by_key(Rc::as_ptr);
        owners.dedup_by_key(|owner| Rc::as_ptr(owner));
        owners.iter().for_each(|owner| owner.tell(event.clone()));
    }
}
