//! A native driver on a thread of its own, since drivers cannot move between threads and Node's must stay free.

use std::{panic::AssertUnwindSafe, path::PathBuf, pin::pin};

use futures::{
    FutureExt,
    future::{Either, select},
};
use jev_cu_core::driver::Driver;
use jev_cu_engine::{DriverCall, panic_message};
use jev_cu_native::{chromium, drivers::AnyDriver};
use napi::{Env, JsDeferred, Result, bindgen_prelude::Object};
use napi_derive::napi;
use serde::Deserialize;
use tokio::sync::{mpsc, oneshot};

use crate::thrown;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct BrowserOptions {
    #[serde(default)]
    headed: bool,
    profile: Option<String>,
    cdp: Option<String>,
    storage_state: Option<PathBuf>,
    viewport: Option<Viewport>,
    chrome_path: Option<PathBuf>,
    downloads: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Viewport {
    width: u32,
    height: u32,
}

type Promised = JsDeferred<String, Box<dyn FnOnce(Env) -> Result<String> + Send>>;

struct Request {
    call: DriverCall,
    promised: Promised,
    /// Ends when the caller no longer waits.
    abandoned: oneshot::Receiver<()>,
}

#[napi]
pub struct NativeDriver {
    requests: mpsc::UnboundedSender<Request>,
    waiting: Option<oneshot::Sender<()>>,
}

#[napi]
impl NativeDriver {
    /// Nothing starts before the first `open`, whose place tells whether a browser or the desktop is wanted.
    #[napi(constructor, catch_unwind)]
    pub fn new(options: String) -> Result<Self> {
        let BrowserOptions { headed, profile, cdp, storage_state, viewport, chrome_path, downloads } =
            serde_json::from_str(&options)
                .map_err(|error| thrown(format!("The browser's options are not valid: {error}.")))?;
        let viewport = viewport.map(|Viewport { width, height }| (width, height));
        let options = chromium::Options {
            chrome_path,
            cdp,
            headed,
            profile,
            storage_state,
            viewport,
            downloads,
            keep_open: false,
        };
        let (requests, received) = mpsc::unbounded_channel();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(thrown)?;
        let work = move || tokio::task::LocalSet::new().block_on(&runtime, serve(AnyDriver::new(options), received));
        std::thread::Builder::new().name("jev-cu driver".into()).stack_size(8 << 20).spawn(work).map_err(thrown)?;
        Ok(Self { requests, waiting: None })
    }

    /// Takes a `DriverCall` and promises its result, both as JSON. It abandons the call before it.
    #[napi(catch_unwind)]
    pub fn call<'env>(&mut self, env: &'env Env, call: String) -> Result<Object<'env>> {
        let call = serde_json::from_str(&call).map_err(thrown)?;
        let (promised, promise) = env.create_deferred()?;
        let (waiting, abandoned) = oneshot::channel();
        self.waiting = Some(waiting);
        if let Err(unsent) = self.requests.send(Request { call, promised, abandoned }) {
            unsent.0.promised.reject(thrown("The driver is closed."));
        }
        Ok(promise)
    }

    #[napi(catch_unwind)]
    pub fn abandon(&mut self) {
        self.waiting = None;
    }
}

async fn serve(mut driver: AnyDriver, mut requests: mpsc::UnboundedReceiver<Request>) {
    while let Some(Request { call, promised, abandoned }) = requests.recv().await {
        let closes = matches!(call, DriverCall::Close);
        let work = pin!(AssertUnwindSafe(call.carry_out(&mut driver)).catch_unwind());
        // Half a close would leave a browser behind.
        let ended = if closes { Either::Left((work.await, abandoned)) } else { select(work, abandoned).await };
        match ended {
            Either::Left((Ok(Ok(result)), _)) => {
                let json = result.to_string();
                promised.resolve(Box::new(|_| Ok(json)));
            }
            Either::Left((Ok(Err(error)), _)) => promised.reject(thrown(error)),
            Either::Left((Err(_), _)) => promised.reject(thrown(panic_message("Its driver panicked."))),
            Either::Right(_) => promised.reject(thrown("The call was abandoned. Give each run its own driver.")),
        }
        if closes {
            requests.close();
        }
    }
    // JavaScript may have let go of the driver without closing it.
    driver.close().await;
}
