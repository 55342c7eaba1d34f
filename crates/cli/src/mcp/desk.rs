//! `Desk` holds what lasts between calls, and carries them out one after another on the page or app that is open.
//! goals.rs has the calls that act, and looks.rs those that only look.

use std::time::{Duration, Instant};

use jev_cu_core::{
    decision::Past,
    driver::{Driver, Place},
    gate::Kind,
    run::{Outcome, Status, Task},
    screen::Screen,
};
use jev_cu_native::{Host, drivers::AnyDriver};
use tokio::sync::{mpsc, watch};

use super::{
    calls::Call,
    goals::Unfinished,
    job::{Caller, Event, Job},
    listing::Listing,
    report::{Answer, Report, refuse},
    rules::{Rules, named_place},
    seat::Seat,
};

/// How many actions of earlier calls the gate is told.
const REMEMBERED: usize = 100;

pub struct Desk {
    pub(super) rules: Rules,
    pub(super) seat: Seat,
    pub(super) listing: Listing,
    /// The run that `continue` goes on with.
    pub(super) unfinished: Option<Unfinished>,
    earlier: Vec<Past>,
    /// How many tabs were open when the last call ended.
    tab_count: usize,
    call_began: Instant,
}

impl Desk {
    pub fn new(rules: Rules, driver: AnyDriver) -> Self {
        let (listing, unfinished, earlier) = Default::default();
        Self { rules, seat: Seat::new(driver), listing, unfinished, earlier, tab_count: 1, call_began: Instant::now() }
    }

    pub async fn work(&mut self, mut queue: mpsc::UnboundedReceiver<Job>, mut ended: watch::Receiver<bool>) {
        while let Some(Job { call, caller }) = tokio::select! {
            biased;
            _ = ended.wait_for(|ended| *ended) => None,
            job = queue.recv() => job,
        } {
            let report = match caller.reason_to_skip() {
                Some(reason) => Report::new(Status::Stop, reason),
                None => {
                    let report = self.answer(call, &caller).await.unwrap_or_else(|report| *report);
                    self.with_news(report)
                }
            };
            caller.tell(Event::Finished(Box::new(report)));
        }
        drop(queue);
        self.seat.close().await;
    }

    async fn answer(&mut self, call: Call, caller: &Caller) -> Answer {
        (self.seat.last, self.seat.sought, self.call_began) = (None, Vec::new(), Instant::now());
        match call {
            Call::Run(run) => self.run(run, caller).await,
            Call::Extract(extract) => self.extract(extract, caller).await,
            Call::Act(act) => self.act(act, caller).await,
            Call::Observe(observe) => unless_cancelled(caller, self.observe(&observe)).await,
            Call::Read(read) => unless_cancelled(caller, self.read(&read)).await,
            Call::Tabs(tabs) => unless_cancelled(caller, self.tabs(&tabs)).await,
            Call::Screenshot => unless_cancelled(caller, self.screenshot()).await,
            Call::Close => {
                self.seat.close().await;
                (self.listing, self.unfinished, self.earlier) = Default::default();
                Ok(Report::new(Status::Done, "Nothing is open now."))
            }
        }
    }

    /// Adds the news that any call may bring, such as a new tab, and takes secrets out of it.
    fn with_news(&mut self, mut report: Report) -> Report {
        if std::mem::take(&mut self.seat.discarded_changes) {
            report.notes.push("The page before had unsaved changes, which were discarded.".into());
        }
        let tabs = self.seat.tab_lines();
        if std::mem::replace(&mut self.tab_count, tabs.len()) != tabs.len() && tabs.len() > 1 {
            report.tabs = tabs;
        }
        let secrets = self.rules.secrets();
        report.tabs.iter_mut().chain([&mut report.message]).for_each(|text| *text = secrets.redact(text));
        report
    }

    /// The task for the place that a call names, or else for the one that is open.
    pub(super) fn task(&mut self, url: Option<&str>, app: Option<&str>) -> Answer<Task> {
        let named = named_place(url, app)?;
        self.seat.stays = named.is_none();
        if named.is_some() {
            (self.listing, self.unfinished) = Default::default();
        }
        let Some(place) = named.or_else(|| self.seat.start.clone()) else {
            return refuse("Nothing is open. Give `url` or `app` to `run` or `observe`.");
        };
        let task = self.rules.task_at(place);
        // Memory files a goal under the place where it starts. A call that names none may start anywhere.
        let memory = task.memory.clone().filter(|_| !self.seat.stays);
        Ok(Task { earlier: self.earlier.clone(), memory, ..task })
    }

    pub(super) fn is_out_of_time(&self) -> bool {
        let budget = self.rules.base.timeout_ms.and_then(|ms| Duration::try_from_secs_f64(ms / 1000.0).ok());
        budget.is_some_and(|budget| self.call_began.elapsed() >= budget)
    }

    /// The screen that was last read, without secrets, unless it lies outside what may be read.
    pub(super) fn readable_screen(&mut self) -> Answer<Screen> {
        let Some((mut screen, start)) = self.seat.last.take().zip(self.seat.start.as_ref()) else {
            return refuse("No screen was read.");
        };
        self.rules.secrets().redact_screen(&mut screen);
        match self.rules.gate(start)?.inspect(&screen).filter(|refusal| refusal.kind == Some(Kind::Scope)) {
            Some(refusal) => Err(Box::new(Report::new(Status::Stop, refusal.reasons.join(" ")))),
            None => Ok(screen),
        }
    }

    pub(super) fn report(&mut self, outcome: &Outcome) -> Report {
        self.earlier.extend_from_slice(&outcome.actions);
        self.earlier.drain(..self.earlier.len().saturating_sub(REMEMBERED));
        let mut report = Report::of(outcome);
        let in_app = matches!(self.seat.start, Some(Place::App(_)));
        if outcome.status == Status::DryRun && (self.rules.base.dry_run || (in_app && !self.rules.acts_in_apps)) {
            report.message += " The server only previews here. The person can start it with --execute.";
        }
        report
    }
}

pub(super) async fn unless_cancelled<T>(caller: &Caller, work: impl Future<Output = Answer<T>>) -> Answer<T> {
    tokio::select! {
        answer = work => answer,
        reason = caller.cancelled() => Err(Box::new(Report::new(Status::Stop, reason))),
    }
}
