//! Runs the tasks, several at a time.

use std::{
    cell::{Cell, RefCell},
    fs,
    path::Path,
};

use futures::future::join_all;
use indicatif::ProgressBar;
use jev_cu_core::{
    Error,
    action::Action,
    driver::{Acted, Driver, DriverError, Look, Order, Place, Scope},
    gate::request::Request,
    http::HttpResponse,
    run::{Outcome, Status},
    screen::Screen,
};
use jev_cu_native::{Host, chromium::Tab};
use tokio::sync::SetOnce;

use super::{
    entry::Entry,
    ledger::{Ledger, TaskResult, is_outage},
    pool::{Lease, Pool},
    prepare::Preparer,
    rate::RateLimit,
};
use crate::{output, terminal::interrupted};

/// Why a batch took no more tasks, though some were left.
pub struct Halt {
    pub status: Status,
    pub message: String,
}

pub struct Jobs<'a> {
    pub preparer: &'a Preparer<'a>,
    pub ledger: &'a Ledger,
    pub pool: &'a Pool,
    pub folder: &'a Path,
    pub rate: RateLimit,
    pub bar: ProgressBar,
    /// Whether to print a line for each task.
    pub prints: bool,
    /// How many more tasks may fail before the batch halts.
    pub failures_left: Cell<u32>,
    pub halt: SetOnce<Halt>,
    /// Set when running tasks must end too.
    pub abort: SetOnce<()>,
}

impl Jobs<'_> {
    pub async fn run(self, count: usize, due: impl Iterator<Item = Entry>) -> Option<Halt> {
        let due = RefCell::new(due);
        let job = async |_| {
            while let Some(entry) = self.next(&due) {
                if let Err(Error(message)) = self.carry_out(&entry).await {
                    self.stop(Status::Error, message);
                }
            }
        };
        tokio::select! {
            _ = join_all((0..count).map(job)) => {}
            () = self.pool.keep_alive() => {}
            () = self.heed_interruptions() => {}
        }
        self.bar.finish_and_clear();
        self.halt.into_inner()
    }

    fn next(&self, due: &RefCell<impl Iterator<Item = Entry>>) -> Option<Entry> {
        if self.halt.initialized() { None } else { due.borrow_mut().next() }
    }

    /// The first reason stands.
    fn stop(&self, status: Status, message: String) {
        let _ = self.halt.set(Halt { status, message });
    }

    /// Never ends.
    async fn heed_interruptions(&self) {
        interrupted().await;
        self.stop(Status::Stop, "The batch was interrupted.".into());
        self.warn("The running tasks are being finished. Interrupt again to cut them off.");
        interrupted().await;
        let _ = self.abort.set(());
        std::future::pending().await
    }

    /// An error here is the batch's. A task's own is in its result.
    async fn carry_out(&self, entry: &Entry) -> Result<(), Error> {
        let mut lease = tokio::select! {
            lease = self.pool.lease(|message| self.warn(message)) => lease?,
            _ = self.abort.wait() => return Ok(()),
        };
        let recorded = match self.halt.initialized() {
            true => Ok(()),
            false => self.attempt(entry, &mut lease).await.map_or(Ok(()), |result| self.report(&result)),
        };
        self.pool.give_back(lease).await;
        recorded
    }

    /// `None` for a task that was aborted before it changed anything, and so is still to do.
    async fn attempt(&self, entry: &Entry, lease: &mut Lease<'_>) -> Option<TaskResult> {
        let mut driver = Journaled {
            tab: &mut lease.tab,
            ledger: self.ledger,
            key: &entry.key,
            committed: false,
            is_down: false,
            is_lost: false,
        };
        let outcome = match self.preparer.task(entry) {
            Ok(mut task) => {
                task.trace_path = Some(entry.trace_in(self.folder));
                jev_cu_native::run(task, &mut driver, self).await
            }
            Err(failure) => Outcome::error(failure.message),
        };
        let aborted = outcome.status == Status::Stop && self.abort.initialized();
        let mut result = TaskResult::new(entry, outcome);
        result.committed = driver.committed;
        let is_lost = driver.is_lost || !lease.is_alive();
        let is_in_doubt = !result.succeeded()
            && (has_unanswered_write(&result.outcome) || (is_lost && result.outcome.status == Status::Error));
        result.cut_off = result.committed && (aborted || is_in_doubt);
        if aborted {
            return result.committed.then_some(result);
        }
        if !result.succeeded()
            && let Ok(Some(jpeg)) = lease.tab.screenshot().await
        {
            let path = entry.screenshot_in(self.folder);
            match path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, jpeg)) {
                Ok(()) => result.screenshot_path = Some(path.display().to_string()),
                Err(cause) => self.warn(&format!("The screenshot {} cannot be written: {cause}.", path.display())),
            }
        }
        Some(result)
    }

    fn report(&self, result: &TaskResult) -> Result<(), Error> {
        if self.prints {
            self.bar.suspend(|| output::print(result));
        }
        self.bar.inc(1);
        if !result.succeeded() {
            self.failures_left.update(|left| left.saturating_sub(1));
            if self.failures_left.get() == 0 {
                self.stop(Status::Stop, "The batch stopped at --max-failures.".into());
            }
        }
        self.ledger.record(result)
    }
}

impl Host for Jobs<'_> {
    fn warn(&self, message: &str) {
        self.bar.suspend(|| output::progress(format_args!("warning: {message}")));
    }

    async fn before_request(&self) {
        self.rate.take_turn().await;
    }

    fn after_request(&self, response: &HttpResponse) {
        if matches!(response.status, 429 | 529) {
            self.rate.back_off();
        }
    }

    async fn cancelled(&self) -> String {
        self.abort.wait().await;
        "The batch was interrupted.".into()
    }
}

/// Whether the site may have taken a write without saying so.
fn has_unanswered_write(outcome: &Outcome) -> bool {
    let mut writes = outcome.actions.iter().flat_map(|past| &past.evidence.writes);
    writes.any(|write| !write.reads && matches!(write.status, None | Some(502 | 504)))
}

/// Writes the journal ahead of a task's first action that could commit.
struct Journaled<'a> {
    tab: &'a mut Tab,
    ledger: &'a Ledger,
    key: &'a str,
    committed: bool,
    /// The tab shows the page of an outage, on which nothing can be changed.
    is_down: bool,
    /// The tab has crashed, was closed, or no longer answers.
    is_lost: bool,
}

impl Driver for Journaled<'_> {
    async fn act(&mut self, action: &Action) -> Result<Acted, DriverError> {
        if action.can_commit() && !self.committed && !self.is_down {
            self.ledger.note_commit(self.key).map_err(|Error(message)| DriverError { message })?;
            self.committed = true;
        }
        self.tab.act(action).await.inspect_err(|_| self.is_lost = true)
    }

    async fn open(&mut self, place: &Place, scope: &Scope) -> Result<(), DriverError> {
        self.tab.open(place, scope).await
    }

    async fn observe(&mut self, look: &Look) -> Result<Screen, DriverError> {
        let screen = self.tab.observe(look).await.inspect_err(|_| self.is_lost = true)?;
        self.is_down = screen.report.arrival.as_ref().map_or(self.is_down, is_outage) && screen.forms.is_empty();
        Ok(screen)
    }

    async fn guard(&mut self, order: &Order) -> Result<Option<Request>, DriverError> {
        self.tab.guard(order).await
    }

    async fn screenshot(&mut self) -> Result<Option<Vec<u8>>, DriverError> {
        self.tab.screenshot().await
    }

    async fn close(&mut self) {
        self.tab.close().await;
    }
}
