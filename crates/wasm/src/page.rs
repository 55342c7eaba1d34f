//! The browser driver over a DevTools connection that JavaScript holds.
//!
//! The driver runs only inside `advance`, never from a promise's callback. So a panic is thrown to a caller who
//! can catch it, and JavaScript never re-enters Rust.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    task::{Context, Poll, Wake, Waker},
};

use futures::{FutureExt, channel::oneshot, future::LocalBoxFuture, lock::Mutex};
use jev_cu_browser::{Browser, Event, Listener, Reply, Transport};
use jev_cu_engine::DriverCall;
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// What JavaScript tells the driver. npm/src/drivers/devtools.ts is the other side.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Input {
    /// Abandons the call before it, if that is still going on.
    Start {
        call: DriverCall,
    },
    Abandon,
    Event {
        event: Event,
    },
    Reply {
        id: u32,
        result: Value,
    },
    Failure {
        id: u32,
        message: String,
    },
}

#[derive(Default)]
struct Mailbox {
    now: Cell<f64>,
    last_id: Cell<u32>,
    outbox: RefCell<Vec<Value>>,
    awaited: RefCell<BTreeMap<u32, oneshot::Sender<Result<Value, String>>>>,
    listener: RefCell<Option<Listener>>,
}

impl Mailbox {
    fn ask(&self, mut request: Value) -> (u32, Reply) {
        let id = self.last_id.get() + 1;
        self.last_id.set(id);
        request["id"] = id.into();
        self.outbox.borrow_mut().push(request);
        let (sender, receiver) = oneshot::channel();
        self.awaited.borrow_mut().insert(id, sender);
        (id, receiver.map(|reply| reply.unwrap_or_else(|_| Err("The connection is closed.".into()))).boxed_local())
    }

    fn answer(&self, id: u32, reply: Result<Value, String>) {
        if let Some(sender) = self.awaited.borrow_mut().remove(&id) {
            // Many commands are sent with no interest in their reply.
            sender.send(reply).ok();
        }
    }
}

/// Clears its timer when the sleep is dropped early.
struct Timer(Rc<Mailbox>, u32);

impl Drop for Timer {
    fn drop(&mut self) {
        if self.0.awaited.borrow_mut().remove(&self.1).is_some() {
            self.0.outbox.borrow_mut().push(json!({ "type": "wake", "id": self.1 }));
        }
    }
}

struct Relay {
    mailbox: Rc<Mailbox>,
    session: String,
}

impl Transport for Relay {
    fn listen(&self, listener: Listener) -> String {
        self.mailbox.listener.replace(Some(listener));
        self.session.clone()
    }

    fn call(&self, session: &str, method: &str, params: Value) -> Reply {
        self.mailbox.ask(json!({ "type": "call", "session": session, "method": method, "params": params })).1
    }

    /// JavaScript closes its connection once the driver's `close` has ended.
    fn close(&self) -> LocalBoxFuture<'static, ()> {
        async {}.boxed_local()
    }

    fn now(&self) -> f64 {
        self.mailbox.now.get()
    }

    fn sleep(&self, ms: u32) -> LocalBoxFuture<'static, ()> {
        let (id, elapsed) = self.mailbox.ask(json!({ "type": "sleep", "ms": ms }));
        let timer = Timer(self.mailbox.clone(), id);
        elapsed.map(move |_| drop(timer)).boxed_local()
    }
}

struct Woken(AtomicBool);

impl Wake for Woken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}

#[wasm_bindgen]
pub struct PageDriver {
    mailbox: Rc<Mailbox>,
    browser: Rc<Mutex<Browser<Relay>>>,
    work: Option<LocalBoxFuture<'static, Value>>,
}

#[wasm_bindgen]
impl PageDriver {
    /// `session` names the tab's DevTools session.
    #[wasm_bindgen(constructor)]
    pub fn new(session: String, now: f64) -> Self {
        let mailbox = Rc::new(Mailbox { now: now.into(), ..Mailbox::default() });
        let browser = Rc::new(Mutex::new(Browser::new(Relay { mailbox: mailbox.clone(), session })));
        Self { mailbox, browser, work: None }
    }

    /// Takes one input, and returns what JavaScript must now do, as a JSON array.
    pub fn advance(&mut self, input: &str, now: f64) -> Result<String, JsError> {
        self.mailbox.now.set(now);
        match serde_json::from_str(input)? {
            Input::Start { call } => self.work = Some(carry_out(self.browser.clone(), call).boxed_local()),
            Input::Abandon => self.work = None,
            Input::Event { event } => self.mailbox.listener.borrow().iter().for_each(|listen| listen(event.clone())),
            Input::Reply { id, result } => self.mailbox.answer(id, Ok(result)),
            Input::Failure { id, message } => self.mailbox.answer(id, Err(message)),
        }
        self.poll();
        Ok(Value::from(self.mailbox.outbox.take()).to_string())
    }

    fn poll(&mut self) {
        let woken = Arc::new(Woken(AtomicBool::new(true)));
        let waker = Waker::from(woken.clone());
        while let Some(work) = self.work.as_mut().filter(|_| woken.0.swap(false, Ordering::Relaxed)) {
            if let Poll::Ready(end) = work.poll_unpin(&mut Context::from_waker(&waker)) {
                self.work = None;
                self.mailbox.outbox.borrow_mut().push(end);
            }
        }
    }
}

async fn carry_out(browser: Rc<Mutex<Browser<Relay>>>, call: DriverCall) -> Value {
    match call.carry_out(&mut *browser.lock().await).await {
        Ok(result) => Value::from_iter([("type", "result".into()), ("result", result)]),
        Err(error) => json!({ "type": "error", "message": error.message }),
    }
}
