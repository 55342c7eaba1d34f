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
mod read;
mod remember;
mod repeat;
mod request;
mod session;
mod setup;
mod task;

use std::{cell::Cell, rc::Rc};

pub use known::quotations;
pub use outcome::{Ground, Outcome, Planned, Status, Timing};
pub(crate) use read::READER;
pub use task::{DEFAULT_MAX_STEPS, DeciderKind, Hooks, HttpAuth, Resources, Task};

use crate::{
    Error,
    decision::Decider,
    effect::{Command, Reply},
    machine::Machine,
};
use session::Session;

/// One run of a goal. It does no I/O and reads no clock: the host does both, in a loop.
///
/// 1. [`poll`](Self::poll) gives the next effect, such as "read the screen" or "send this request".
/// 2. The host carries it out.
/// 3. [`feed`](Self::feed) takes the reply, with the time in milliseconds since 1970.
///
/// The loop ends at [`Effect::Finish`](crate::effect::Effect::Finish). This host has a page with one button:
///
/// ```
/// use jev_cu_core::{
///     decision::{Decider, Decision, Operation, Turn},
///     driver::{Acted, Place},
///     effect::{Command, Effect, Reply},
///     role::Role,
///     run::{Run, Status, Task},
///     screen::{Ability, Element, Screen},
/// };
///
/// /// Clicks the first control, and then says that the goal is reached.
/// struct FirstControl;
///
/// impl Decider for FirstControl {
///     fn name(&self) -> &'static str {
///         "first control"
///     }
///
///     fn decide(&mut self, turn: &Turn) -> Decision {
///         match turn.history {
///             [] => Decision { target: Some(turn.screen.elements[0].index), ..Decision::certain(Operation::Click) },
///             _ => Decision { done: Some(1.0), ..Decision::certain(Operation::Done) },
///         }
///     }
/// }
///
/// let url = "https://shop.example/".to_owned();
/// let next = Element { role: Role::Button, label: "Next".into(), abilities: vec![Ability::Click], ..Element::default() };
/// let mut screen = Screen { place: url.clone(), text: "Page 1".into(), elements: vec![next], ..Screen::default() };
///
/// let task = Task { goal: "Go to the next page".into(), place: Place::Url(url), dry_run: false, ..Task::default() };
/// let mut now = 0.0;
/// let mut run = Run::new(task, Box::new(FirstControl), now)?;
///
/// let outcome = loop {
///     // This host answers each effect at once, so there is always a next one. A real host waits for a reply here.
///     let Command { id, effect } = run.poll().expect("an effect");
///     let reply = match effect {
///         Effect::Open { .. } => Reply::Done,
///         Effect::Observe { .. } => Reply::Screen(Box::new(screen.clone())),
///         // The gate has approved whatever arrives here.
///         Effect::Act { .. } => {
///             screen.text = "Page 2".into();
///             Reply::Acted(Acted::Done { reshaped: false })
///         }
///         Effect::Sleep { ms } => {
///             now += ms;
///             Reply::Done
///         }
///         // A line of the trace takes no reply.
///         Effect::Record { .. } => continue,
///         Effect::Finish { outcome } => break outcome,
///         _ => Reply::Failed("This host cannot do that.".into()),
///     };
///     run.feed(id, reply, now);
/// };
///
/// assert_eq!((outcome.status, outcome.steps), (Status::Done, 1));
/// # Ok::<(), jev_cu_core::Error>(())
/// ```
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
