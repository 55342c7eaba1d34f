//! What a host supplies to the driver: DevTools sessions, the tabs that they open, and a clock.

use std::rc::Rc;

use futures::future::LocalBoxFuture;
use serde::Deserialize;
use serde_json::{Value, json};

/// The result of a protocol call, or the message of its error.
pub type Reply = LocalBoxFuture<'static, Result<Value, String>>;

/// Takes each event as it arrives. It may make calls, so a transport must hold no borrow or lock while it runs.
pub type Listener = Rc<dyn Fn(Event)>;

/// What a transport tells the driver. From JavaScript: `{type: "protocol", session, method, params}` and so on.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// A DevTools event of one session. Pass them all on, in order, and before any reply that came after them.
    Protocol {
        session: String,
        method: String,
        #[serde(default)]
        params: Value,
    },
    /// A frame in another process now has a session. `parent` is any session of the same tab.
    /// A host that passes on `Target.attachedToTarget` and `Target.detachedFromTarget` need not send this.
    Frame { session: String, parent: String },
    /// One of the driver's tabs opened another, which now has a session. Where the host can, it holds the new tab
    /// until `Runtime.runIfWaitingForDebugger`, so that even its first request is checked.
    Tab { session: String },
    /// The tab or frame of this session is gone.
    Closed { session: String },
    /// A download began or, with `ended`, is over. `path` is where a whole file was saved.
    Download {
        id: String,
        /// The frame that started it, for a host that reports other tabs' downloads too.
        #[serde(default)]
        frame: Option<String>,
        #[serde(default)]
        ended: bool,
        #[serde(default)]
        path: Option<String>,
    },
    /// Nothing more will work. `reason` is a sentence for the user that names the cause and the next step.
    Lost { reason: String },
}

/// A connection to one tab, its frames and the tabs that it opens. Sessions are named by any strings that the
/// host likes. The driver makes no `Browser` call, and no `Target` call outside `attach_frames`.
pub trait Transport: 'static {
    /// Starts to deliver events, also while no method of the driver is running. Returns the first tab's session.
    fn listen(&self, listener: Listener) -> String;

    /// Sends a command **at once**, in the order of the calls, whether or not the reply is ever awaited.
    /// The listener must not be run from inside this method.
    fn call(&self, session: &str, method: &str, params: Value) -> Reply;

    /// Gives a session to each worker under this one, and to each frame that lives in another process, now and later.
    /// A host that cannot address child sessions attaches in its own way and sends `Event::Frame`.
    fn attach_frames(&self, session: &str) -> Reply {
        // Workers wait for the debugger even when a filter leaves them out, and then nothing could start them.
        let params = json!({ "autoAttach": true, "flatten": true, "waitForDebuggerOnStart": true });
        self.call(session, "Target.setAutoAttach", params)
    }

    /// Answers the dialog that `Page.javascriptDialogOpening` announced. Until then the host must leave it open.
    fn answer_dialog(&self, session: &str, accept: bool, text: &str) -> Reply {
        self.call(session, "Page.handleJavaScriptDialog", json!({ "accept": accept, "promptText": text }))
    }

    /// Closes a tab that `Event::Tab` announced.
    fn close_tab(&self, session: &str) -> Reply {
        self.call(session, "Page.close", json!({}))
    }

    /// Whether `close` closes the tabs, and does not just let go of them.
    fn closes_tabs(&self) -> bool {
        false
    }

    /// Closes what the transport itself opened, and detaches from the rest.
    fn close(&self) -> LocalBoxFuture<'static, ()>;

    /// Milliseconds since any fixed moment.
    fn now(&self) -> f64;

    /// Most sleeps are caps and are dropped early, which should cancel the timer.
    fn sleep(&self, ms: u32) -> LocalBoxFuture<'static, ()>;
}
