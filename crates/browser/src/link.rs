//! Calls to the browser and to the reader. Each ends with its reply, a timeout, or an event after which no reply can
//! come.

use std::{
    cell::RefCell,
    future::poll_fn,
    rc::Rc,
    task::{Poll, Waker},
};

use futures::FutureExt;
use jev_cu_core::driver::DriverError;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::{
    state::{State, WORLD_NAME, World, is_blank, text},
    transport::{Event, Reply, Transport},
};

const HOOK: &str = include_str!(concat!(env!("OUT_DIR"), "/hook.js"));
const READER: &str = include_str!(concat!(env!("OUT_DIR"), "/reader.js"));

/// For a call that a working page answers at once.
pub const CALL_CAP: f64 = 10_000.0;
/// For a call in which the reader waits, with caps of its own.
pub const WAITING_CAP: f64 = 25_000.0;
const BLANK_TAB_CAP_MS: f64 = 3_000.0;

/// Why a step of the driver did not reach its end.
#[derive(Debug)]
pub enum Halt {
    Lost(DriverError),
    /// A native dialog is open or a request is held, and the page may stand still until that is answered.
    Dialog,
    /// The document, its frame or its tab is gone or going.
    Moved,
    /// No reply came within the cap.
    Silent,
    /// The browser or the reader answered with an error.
    Failed(String),
    Stale(String),
    Refused(String),
}

impl From<Halt> for DriverError {
    fn from(halt: Halt) -> Self {
        Self::new(match halt {
            Halt::Lost(error) => return error,
            Halt::Dialog => "A dialog is open in the tab. Answer it, then run the goal again.".into(),
            Halt::Moved => "The page keeps reloading, so it cannot be read. Check it in a browser.".into(),
            Halt::Silent => {
                "The page does not respond: a script of its own may be stuck. Check it in a browser.".into()
            }
            Halt::Failed(why) | Halt::Stale(why) | Halt::Refused(why) => {
                format!("The browser could not work with this page ({why}). Run the goal again, or try another page.")
            }
        })
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Answer<R> {
    Ok(R),
    Stale(String),
    Refused(String),
}

pub struct Link<T> {
    pub transport: T,
    pub state: RefCell<State>,
    wakers: RefCell<Vec<Waker>>,
}

impl<T: Transport> Link<T> {
    pub fn start(transport: T) -> Rc<Self> {
        let link = Rc::new(Self { transport, state: RefCell::default(), wakers: RefCell::default() });
        let weak = Rc::downgrade(&link);
        let session = link.transport.listen(Rc::new(move |event| {
            if let Some(link) = weak.upgrade() {
                link.on_event(event);
                link.wakers.take().into_iter().for_each(Waker::wake);
            }
        }));
        link.state.borrow_mut().add_tab(&session, 0.0);
        link.prepare(&session, true);
        link
    }

    pub fn now(&self) -> f64 {
        self.transport.now()
    }

    /// Sends a command at once. The reply may be dropped.
    pub fn send(&self, session: &str, method: &str, params: Value) -> Reply {
        self.state.borrow_mut().calls += 1;
        self.transport.call(session, method, params)
    }

    /// Sends a command whose reply does not matter.
    pub fn tell(&self, session: &str, method: &str, params: Value) {
        drop(self.send(session, method, params));
    }

    fn prepare(&self, session: &str, is_tab: bool) {
        self.tell(session, "Page.enable", json!({}));
        self.tell(session, "Runtime.enable", json!({}));
        // No body is ever fetched, so none is kept.
        let buffers = json!({ "maxTotalBufferSize": 1024, "maxResourceBufferSize": 1024, "maxPostDataSize": 1024 });
        self.tell(session, "Network.enable", buffers);
        let script = "Page.addScriptToEvaluateOnNewDocument";
        self.tell(session, script, json!({ "source": HOOK, "includeCommandLineAPI": true, "runImmediately": true }));
        self.tell(session, script, json!({ "source": READER, "worldName": WORLD_NAME, "runImmediately": true }));
        self.tell(session, "Page.setInterceptFileChooserDialog", json!({ "enabled": true }));
        if is_tab {
            // A prerendered page would load past the scope's check, and replace the session.
            self.tell(session, "Page.setPrerenderingAllowed", json!({ "isAllowed": false }));
        }
        self.intercept(session);
        drop(self.transport.attach_frames(session));
        self.tell(session, "Runtime.runIfWaitingForDebugger", json!({}));
    }

    /// Keeps a tab in the background rendering, and its focus events firing. Call it only while the tab is not
    /// navigating: the command crashes a renderer that receives it before its first page.
    pub async fn keep_awake(&self, session: &str) -> Result<(), Halt> {
        let awake = {
            let mut state = self.state.borrow_mut();
            let tab = state.tabs.iter_mut().find(|tab| tab.session == session);
            tab.is_none_or(|tab| std::mem::replace(&mut tab.awake, true))
        };
        match awake {
            true => Ok(()),
            false => self
                .call(session, "Emulation.setFocusEmulationEnabled", json!({ "enabled": true }), CALL_CAP)
                .await
                .map(drop),
        }
    }

    fn on_event(&self, event: Event) {
        match event {
            Event::Protocol { session, method, params } => match method.as_str() {
                "Target.attachedToTarget" => self.on_child(&session, &params),
                // A service worker that starts again waits for its debugger again.
                "Inspector.targetReloadedAfterCrash" => {
                    self.tell(&session, "Runtime.runIfWaitingForDebugger", json!({}));
                }
                "Target.detachedFromTarget" => self.state.borrow_mut().remove_session(&text(&params["sessionId"])),
                "Fetch.requestPaused" => self.on_paused(&session, &params),
                "Fetch.authRequired" => self.on_challenge(&session, &params),
                _ => self.state.borrow_mut().on_protocol(&session, &method, &params, self.now()),
            },
            Event::Frame { session, parent } => self.on_frame(session, &parent),
            Event::Tab { session } => self.on_tab(&session),
            Event::Closed { session } => self.state.borrow_mut().remove_session(&session),
            Event::Download { id, frame, ended, path } => self.state.borrow_mut().on_download(id, frame, ended, path),
            Event::Lost { reason } => drop(self.state.borrow_mut().lost.get_or_insert(reason)),
        }
    }

    /// Chromium holds each new frame, worker and worklet until it is told to run.
    fn on_child(&self, parent: &str, params: &Value) {
        let session = text(&params["sessionId"]);
        match params["targetInfo"]["type"].as_str() {
            Some("iframe") => return self.on_frame(session, parent),
            Some("service_worker" | "shared_worker") => self.intercept(&session),
            // A dedicated worker's requests stop at the checkpoint of its page.
            _ => {}
        }
        self.tell(&session, "Runtime.runIfWaitingForDebugger", json!({}));
    }

    fn on_frame(&self, session: String, parent: &str) {
        let Some(tab) = self.state.borrow().sessions.get(parent).cloned() else { return };
        if self.state.borrow_mut().sessions.insert(session.clone(), tab).is_none() {
            self.prepare(&session, false);
        }
    }

    fn on_tab(&self, session: &str) {
        let mut state = self.state.borrow_mut();
        let url = state.opening.take().map(|opening| opening.url);
        let stays_blank = url.is_some_and(|url| is_blank(&url));
        state.add_tab(session, if stays_blank { 0.0 } else { self.now() + BLANK_TAB_CAP_MS });
        state.requests.forget();
        drop(state);
        self.prepare(session, true);
    }

    /// The session of the tab being driven.
    pub fn current_tab(&self) -> Result<String, Halt> {
        let state = self.state.borrow();
        let closed = "The tab was closed before the run ended. Run the goal again, and leave its tab open.";
        match (&state.lost, state.tab()) {
            (None, Some(tab)) => Ok(tab.session.clone()),
            (lost, _) => Err(Halt::Lost(DriverError::new(lost.as_deref().unwrap_or(closed)))),
        }
    }

    /// Polls `step` after every event, until it is ready, something needs an answer, the browser is lost or the cap is
    /// over.
    async fn race<R>(
        &self,
        cap: f64,
        mut step: impl FnMut(&mut std::task::Context) -> Poll<Result<R, Halt>>,
    ) -> Result<R, Halt> {
        let mut timer = None;
        poll_fn(|cx| {
            self.current_tab()?;
            if let Poll::Ready(result) = step(cx) {
                return Poll::Ready(result);
            }
            let state = self.state.borrow();
            if state.tab().is_some_and(|tab| tab.dialog.is_some()) || state.checkpoint.waiting().is_some() {
                return Poll::Ready(Err(Halt::Dialog));
            }
            drop(state);
            let mut wakers = self.wakers.borrow_mut();
            if !wakers.iter().any(|waker| waker.will_wake(cx.waker())) {
                wakers.push(cx.waker().clone());
            }
            drop(wakers);
            let timer = timer.get_or_insert_with(|| self.transport.sleep(cap.ceil() as u32));
            timer.poll_unpin(cx).map(|()| Err(Halt::Silent))
        })
        .await
    }

    /// Waits for the state to pass a test. False at the cap.
    pub async fn until(&self, cap: f64, test: impl Fn(&State) -> bool) -> Result<bool, Halt> {
        match self.race(cap, |_| if test(&self.state.borrow()) { Poll::Ready(Ok(())) } else { Poll::Pending }).await {
            Ok(()) => Ok(true),
            Err(Halt::Silent) => Ok(false),
            Err(halt) => Err(halt),
        }
    }

    /// Awaits a reply for as long as `alive` holds.
    pub async fn reply(&self, mut reply: Reply, cap: f64, alive: impl Fn(&State) -> bool) -> Result<Value, Halt> {
        self.race(cap, |cx| match reply.poll_unpin(cx) {
            Poll::Ready(Ok(value)) => Poll::Ready(Ok(value)),
            _ if !alive(&self.state.borrow()) => Poll::Ready(Err(Halt::Moved)),
            // The event that tells of a page's end may come after the error.
            Poll::Ready(Err(error)) if tells_of_leaving(&error) => Poll::Ready(Err(Halt::Moved)),
            Poll::Ready(Err(error)) => Poll::Ready(Err(Halt::Failed(error))),
            Poll::Pending => Poll::Pending,
        })
        .await
    }

    pub async fn call(&self, session: &str, method: &str, params: Value, cap: f64) -> Result<Value, Halt> {
        self.reply(self.send(session, method, params), cap, |state| state.sessions.contains_key(session)).await
    }

    /// A call that only this document can answer. While a navigation is under way, Chromium holds such calls back.
    pub async fn call_in(&self, world: &World, method: &str, params: Value, cap: f64) -> Result<Value, Halt> {
        let alive = |state: &State| state.is_live(world, self.now());
        if !alive(&self.state.borrow()) {
            return Err(Halt::Moved);
        }
        self.reply(self.send(&world.session, method, params), cap, alive).await
    }

    /// Evaluates in the reader's world, and gives the `RemoteObject`.
    pub async fn evaluate(&self, world: &World, mut params: Value, cap: f64) -> Result<Value, Halt> {
        params["uniqueContextId"] = world.unique.as_str().into();
        params["objectGroup"] = WORLD_NAME.into();
        let mut reply = self.call_in(world, "Runtime.evaluate", params, cap).await?;
        match reply["exceptionDetails"]["exception"]["description"].as_str() {
            Some(error) => Err(Halt::Failed(error.lines().next().unwrap_or_default().to_owned())),
            None => Ok(reply["result"].take()),
        }
    }

    /// Runs one of the commands in page/src/main.ts.
    pub async fn ask<R: DeserializeOwned>(
        &self,
        world: &World,
        command: &str,
        args: Value,
        cap: f64,
    ) -> Result<R, Halt> {
        let params = json!({ "expression": format!("jevCu.run(\"{command}\",{args})"), "awaitPromise": true });
        let result = self.evaluate(world, params, cap).await?;
        match serde_json::from_str(result["value"].as_str().unwrap_or_default()) {
            Ok(Answer::Ok(value)) => Ok(value),
            Ok(Answer::Stale(reason)) => Err(Halt::Stale(reason)),
            Ok(Answer::Refused(reason)) => Err(Halt::Refused(reason)),
            Err(error) => Err(Halt::Failed(format!("its reader's answer to {command} is unusable: {error}"))),
        }
    }

    /// Sends input events to the current tab in one go, and waits until the page has handled the last.
    pub async fn input(&self, method: &str, events: impl IntoIterator<Item = Value>) -> Result<(), Halt> {
        let tab = self.current_tab()?;
        let replies: Vec<Reply> = events.into_iter().map(|event| self.send(&tab, method, event)).collect();
        let Some(last) = replies.into_iter().next_back() else { return Ok(()) };
        self.reply(last, WAITING_CAP, |state| state.tab().is_some_and(|current| current.session == tab)).await.map(drop)
    }
}

fn tells_of_leaving(error: &str) -> bool {
    ["context", "navigated", "closed", "detached", "session", "not attached"]
        .iter()
        .any(|word| error.to_ascii_lowercase().contains(word))
}

/// Wraps a step that follows sent input. If the page moved on or stands still, the action was still carried out.
pub fn after_input<R>(result: Result<R, Halt>) -> Result<Option<R>, Halt> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Halt::Dialog | Halt::Moved | Halt::Silent | Halt::Stale(_)) => Ok(None),
        Err(halt) => Err(halt),
    }
}
