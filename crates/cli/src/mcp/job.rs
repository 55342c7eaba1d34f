//! What passes between the protocol's handlers, which may be on any thread, and the desk, which stays on one.

use jev_cu_core::{gate::Judgement, run::Planned, text::tidy, trace::Record};
use jev_cu_native::Host;
use tokio::{
    sync::{mpsc, oneshot, watch},
    time::{Duration, timeout},
};

use super::{calls::Call, report::Report};

/// A question that nobody answers counts as declined after this long.
const PERSON_PATIENCE: Duration = Duration::from_secs(600);

pub const CANCELLED: &str = "The call was cancelled.";
const SUPERSEDED: &str = "A newer call ended this one.";

pub struct Job {
    pub call: Call,
    pub caller: Caller,
}

pub enum Event {
    Progress(String),
    /// A held action, for the person. Dropping `answer` declines it.
    Question {
        message: String,
        answer: oneshot::Sender<bool>,
    },
    Finished(Box<Report>),
}

/// The client, as a run sees it. Dropping the receiver of `events` cancels the run.
pub struct Caller {
    pub events: mpsc::UnboundedSender<Event>,
    pub can_ask: bool,
    pub ended: watch::Receiver<bool>,
    /// Which call this is, and which is the newest.
    pub serial: u64,
    pub newest: watch::Receiver<u64>,
    /// Whether a newer call ends this one.
    pub gives_way: bool,
}

impl Caller {
    /// Why the call should not be started, if there is a reason.
    pub fn reason_to_skip(&self) -> Option<&'static str> {
        if self.events.is_closed() || *self.ended.borrow() {
            return Some(CANCELLED);
        }
        (self.gives_way && *self.newest.borrow() > self.serial).then_some(SUPERSEDED)
    }

    async fn superseded(&self) {
        self.newest.clone().wait_for(|newest| *newest > self.serial).await.ok();
    }

    pub fn tell(&self, event: Event) {
        self.events.send(event).ok();
    }
}

impl Host for Caller {
    fn record(&self, _: &Record, line: Option<&str>) {
        line.inspect(|line| self.tell(Event::Progress((*line).to_owned())));
    }

    fn warn(&self, message: &str) {
        crate::output::progress(format_args!("warning: {message}"));
    }

    fn can_confirm(&self) -> bool {
        self.can_ask
    }

    async fn confirm(&self, planned: &Planned, gate: &Judgement) -> bool {
        let message = format!(
            "jev-cu holds this action for your approval.\nAction: {}\nPlace: {}\nWhy: {}",
            tidy(&planned.summary),
            tidy(&planned.place),
            tidy(&gate.reasons.join(" "))
        );
        let (answer, answered) = oneshot::channel();
        self.tell(Event::Question { message, answer });
        // A client that has moved on may never answer, and its new call must not wait for that.
        tokio::select! {
            biased;
            () = self.superseded() => false,
            approved = timeout(PERSON_PATIENCE, answered) => approved == Ok(Ok(true)),
        }
    }

    async fn cancelled(&self) -> String {
        let mut ended = self.ended.clone();
        tokio::select! {
            () = self.events.closed() => CANCELLED.into(),
            _ = ended.wait_for(|ended| *ended) => CANCELLED.into(),
            () = self.superseded(), if self.gives_way => SUPERSEDED.into(),
        }
    }
}
