//! Carries a run's effects out in this process. It decides nothing.

use std::{
    collections::HashMap,
    path::Path,
    pin::pin,
    sync::LazyLock,
    time::{Duration, Instant, SystemTime, UNIX_EPOCH},
};

use base64::{Engine, prelude::BASE64_STANDARD};
use futures::{
    StreamExt,
    future::{FutureExt, abortable},
    lock::Mutex,
    stream::FuturesUnordered,
};
use jev_cu_core::{
    Error,
    decision::Decider,
    driver::{Driver, DriverError},
    effect::{Command, Effect, Reply},
    gate::Judgement,
    http::HttpResponse,
    run::{Outcome, Planned, Run, Task},
    trace::Record,
};

use crate::{drivers::AnyDriver, http, memory, model, store};

/// Whoever watches a run. Every method has a default that suits a run with nobody present.
#[expect(async_fn_in_trait, reason = "a run stays on one thread")]
pub trait Host {
    /// Called for each record of the trace. `line` reports it to a person.
    fn record(&self, _record: &Record, _line: Option<&str>) {}

    fn warn(&self, _message: &str) {}

    /// Whether `confirm` reaches a person. If not, a held action ends the run with a `resume` value.
    fn can_confirm(&self) -> bool {
        false
    }

    async fn confirm(&self, _planned: &Planned, _gate: &Judgement) -> bool {
        false
    }

    /// Whether to `pause` before the next action.
    fn is_stepwise(&self) -> bool {
        false
    }

    async fn pause(&self, _planned: &Planned) {}

    /// Awaited before each request to a model, for a rate limit.
    async fn before_request(&self) {}

    fn after_request(&self, _response: &HttpResponse) {}

    /// Ends when the run should stop, with the reason.
    async fn cancelled(&self) -> String {
        std::future::pending().await
    }
}

impl Host for () {}

/// Carries out a task with the embedded decider, and leaves the driver open.
///
/// The trace goes to the task's `trace_path`, or else into the state folder.
pub async fn run(task: Task, driver: &mut impl Driver, host: &impl Host) -> Outcome {
    run_with(task, Box::new(model::local_decider()), driver, host).await
}

/// The same, with another decider in the embedded one's place.
pub async fn run_with(
    mut task: Task,
    embedded: Box<dyn Decider>,
    driver: &mut impl Driver,
    host: &impl Host,
) -> Outcome {
    let started = async {
        task.check()?;
        if task.run_id.is_empty() {
            task.run_id = format!("{}-{:016x}", now() as u64, fastrand::u64(..));
        }
        task.hooks.confirm = host.can_confirm();
        task.stepwise = host.is_stepwise();
        let trace = open_trace(&mut task, host)?;
        task.utc_offset_minutes = chrono::Local::now().offset().local_minus_utc() / 60;
        let warm_up = task.model_address().filter(|_| !task.show_request).map(|url| tokio::spawn(http::warm_up(url)));
        let outcome = pump(Run::new(task, embedded, now())?, driver, host, trace).await;
        warm_up.inspect(tokio::task::JoinHandle::abort);
        Ok(outcome)
    };
    started.await.unwrap_or_else(|error: Error| Outcome::error(error.0))
}

/// One decision on a saved screen, as `Run::decide` makes it. It writes no trace.
pub async fn decide(task: Task, embedded: Box<dyn Decider>, saved: Reply, host: &impl Host) -> Outcome {
    match Run::decide(task, embedded, saved, now()) {
        Ok(run) => pump(run, &mut AnyDriver::default(), host, None).await,
        Err(error) => Outcome::error(error.0),
    }
}

/// A trace that the caller asked for by name must be written. The default one is not worth failing for.
fn open_trace(task: &mut Task, host: &impl Host) -> Result<Option<store::TraceFile>, Error> {
    let named = task.trace_path.take();
    let path = named.clone().unwrap_or_else(|| store::default_trace_path(&task.run_id).display().to_string());
    match store::TraceFile::open(Path::new(&path), task.resume.is_some()) {
        Ok(file) => {
            task.trace_path = Some(path);
            Ok(Some(file))
        }
        Err(error) => {
            let message = format!("The trace cannot be written to {path}: {error}. Name another file with --trace.");
            if named.is_some() {
                return Err(Error(message));
            }
            host.warn(&message);
            Ok(None)
        }
    }
}

/// Milliseconds since 1970, on a clock that never jumps.
fn now() -> f64 {
    static ORIGIN: LazyLock<(Duration, Instant)> =
        LazyLock::new(|| (SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default(), Instant::now()));
    (ORIGIN.0 + ORIGIN.1.elapsed()).as_secs_f64() * 1000.0
}

async fn pump(
    mut run: Run,
    driver: &mut impl Driver,
    host: &impl Host,
    mut trace: Option<store::TraceFile>,
) -> Outcome {
    let driver = Mutex::new(driver);
    let mut under_way = FuturesUnordered::new();
    let mut aborts = HashMap::new();
    let mut cancelled = pin!(host.cancelled().fuse());
    loop {
        while let Some(Command { id, effect }) = run.poll() {
            match effect {
                Effect::Finish { outcome } => return *outcome,
                Effect::Cancel { target } => {
                    aborts.remove(&target).iter().for_each(futures::future::AbortHandle::abort)
                }
                Effect::Record { record, line } => {
                    if let Some(Err(error)) = trace.as_mut().map(|file| file.write(&record)) {
                        host.warn(&format!("The trace stops here, because it cannot be written: {error}."));
                        trace = None;
                    }
                    host.record(&record, line.as_deref());
                }
                effect => {
                    let (work, abort) = abortable(answer(effect, &driver, host));
                    aborts.insert(id, abort);
                    under_way.push(work.map(move |reply| (id, reply)));
                }
            }
        }
        futures::select_biased! {
            reason = cancelled => run.cancel(&reason, now()),
            (id, reply) = under_way.select_next_some() => {
                aborts.remove(&id);
                if let Ok(reply) = reply {
                    run.set_stepwise(host.is_stepwise());
                    run.feed(id, reply, now());
                }
            }
        }
    }
}

async fn answer(effect: Effect, driver: &Mutex<&mut impl Driver>, host: &impl Host) -> Reply {
    let from_driver = |result: Result<Reply, DriverError>| result.unwrap_or_else(|error| Reply::Failed(error.message));
    match effect {
        Effect::Open { place, scope, .. } => {
            from_driver(driver.lock().await.open(&place, &scope).await.map(|()| Reply::Done))
        }
        Effect::Observe { look } => {
            from_driver(driver.lock().await.observe(&look).await.map(Box::new).map(Reply::Screen))
        }
        Effect::Act { action } => from_driver(driver.lock().await.act(action.action()).await.map(Reply::Acted)),
        Effect::Guard { order } => {
            let waiting = driver.lock().await.guard(&order).await;
            from_driver(waiting.map(|waiting| waiting.map(Box::new).map_or(Reply::Done, Reply::Held)))
        }
        Effect::Capture => match driver.lock().await.screenshot().await {
            Ok(Some(jpeg)) => Reply::Text(BASE64_STANDARD.encode(jpeg)),
            _ => Reply::Done,
        },
        Effect::Http { request } => {
            host.before_request().await;
            http::post(request)
                .await
                .inspect(|response| host.after_request(response))
                .map_or_else(Reply::Failed, Reply::Http)
        }
        Effect::Confirm { planned, gate } => Reply::Flag(host.confirm(&planned, &gate).await),
        Effect::Spend { approval } => store::spend_approval(&approval).map_or_else(Reply::Failed, Reply::Flag),
        Effect::Recall { folder, key } => memory::read(Path::new(&folder), &key).map_or(Reply::Done, Reply::Text),
        Effect::Remember { folder, key, entry, keep } => match memory::write(Path::new(&folder), &key, &entry, keep) {
            Ok(()) => Reply::Done,
            Err(error) => {
                Reply::Failed(format!("{folder} cannot be written: {error}. Name another folder with --memory."))
            }
        },
        Effect::Pause { planned } => {
            host.pause(&planned).await;
            Reply::Done
        }
        Effect::Sleep { ms } => {
            // A timer rounds up to a whole millisecond.
            if ms > 0.0 {
                tokio::time::sleep(Duration::try_from_secs_f64(ms / 1000.0).unwrap_or(Duration::MAX)).await;
            }
            Reply::Done
        }
        _ => Reply::Failed("This host has no functions of the caller's to call.".into()),
    }
}
