//! One run of a goal, as a state machine without I/O. `session.rs` holds its loop.

mod act;
mod ahead;
mod choose;
mod done;
mod ending;
mod finish;
mod form;
mod hold;
mod known;
mod look;
mod models;
mod outcome;
mod plan;
mod progress;
mod remember;
mod request;
mod session;
mod setup;
mod task;

use std::{cell::Cell, rc::Rc};

pub use known::quotations;
pub use outcome::{Ground, Outcome, Planned, Status, Timing};
pub use task::{DEFAULT_MAX_STEPS, DeciderKind, Hooks, HttpAuth, Resources, Task};

use crate::{
    Error,
    decision::Decider,
    effect::{Command, Reply},
    machine::Machine,
};
use session::Session;

/// Carry out what `poll` gives and `feed` the replies back, until `Effect::Finish`.
/// `now` is always in milliseconds since 1970.
pub struct Run {
    machine: Machine<()>,
    stepwise: Rc<Cell<bool>>,
}

impl Run {
    /// `embedded` is the decider that `DeciderKind::Local` and the cascade use.
    pub fn new(task: Task, embedded: Box<dyn Decider>, now: f64) -> Result<Self, Error> {
        Self::start(task, embedded, None, now)
    }

    /// One decision on a saved screen (`Reply::Screen` or `Reply::Text`), with no driver. It ends in `dry_run` with
    /// the outcome's `decision`, whose target is null if the decider abstains or is too unsure for the gate.
    pub fn decide(task: Task, embedded: Box<dyn Decider>, saved: Reply, now: f64) -> Result<Self, Error> {
        Self::start(task, embedded, Some(saved), now)
    }

    fn start(task: Task, embedded: Box<dyn Decider>, saved: Option<Reply>, now: f64) -> Result<Self, Error> {
        let stepwise = Rc::new(Cell::new(task.stepwise));
        let machine =
            Machine::try_new(now, |link| Ok(Session::new(link, task, embedded, stepwise.clone())?.run(saved)))?;
        Ok(Self { machine, stepwise })
    }

    pub fn poll(&mut self) -> Option<Command> {
        self.machine.poll()
    }

    pub fn feed(&mut self, id: u32, reply: Reply, now: f64) {
        self.machine.feed(id, reply, now);
    }

    /// Ends the run with `stop` and `reason` as its message. Its trace is closed as usual.
    pub fn cancel(&mut self, reason: &str, now: f64) {
        self.machine.cancel(reason, now);
    }

    /// Whether to pause before each action from now on.
    pub fn set_stepwise(&mut self, stepwise: bool) {
        self.stepwise.set(stepwise);
    }
}
