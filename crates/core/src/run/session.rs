//! The loop of a run: look, check, choose, judge, act.

use std::{
    cell::{Cell, OnceCell, RefCell},
    convert::Infallible,
    hash::{DefaultHasher, Hash, Hasher},
    rc::Rc,
};

use super::{
    Outcome, Resources, Status, Task, Timing,
    choose::Chosen,
    ending::{Ending, Step},
    models::Servers,
    progress::Progress,
    read::Reading,
    request::Watched,
    setup::Setup,
};
use crate::{
    Error,
    ax::Tree,
    candidates::Ranking,
    decision::{Decider, Operation, Turn},
    effect::{Effect, Reply},
    gate::{Gate, Judgement, Kind, Verdict},
    machine::HostLink,
    replay::{Recorder, Replay},
    screen::Screen,
};

/// How often one step may be begun again, because its target went stale or its approval lapsed.
const RETRIES: u32 = 5;
const MINUTE_MS: f64 = 60_000.0;
const DAY_MS: f64 = 86_400_000.0;

pub(super) struct Session {
    pub link: HostLink,
    pub setup: Setup,
    pub embedded: RefCell<Box<dyn Decider>>,
    pub gate: Gate,
    pub progress: Progress,
    pub view: View,
    pub attempt: Attempt,
    pub servers: Servers,
    pub watched: Option<Watched>,
    /// The caller's replay, or one that memory gave.
    pub replay: Option<Replay>,
    /// Follows the run, if it is to be remembered.
    pub recorder: RefCell<Recorder>,
    pub reading: Reading,
    pub deadline: Option<f64>,
    /// The timing as of the trace's last step.
    pub timing_recorded: Timing,
    /// Filled in as the run goes.
    pub outcome: Outcome,
}

/// What the last look found.
#[derive(Default)]
pub(super) struct View {
    pub screen: Screen,
    /// What the look before it found.
    pub earlier: Screen,
    pub tree: Tree,
    /// Made at most once a look, when first needed.
    pub ranking: OnceCell<Ranking>,
}

/// The values of the step under way. They last while it is begun again, and go once it is carried out.
#[derive(Default)]
pub(super) struct Attempt {
    pub resources: Resources,
    /// The approval that the held action may use, once.
    pub approval: Option<String>,
    /// The text model's last input and its text.
    pub written: Option<(serde_json::Value, String)>,
    /// Set while input may be on its way.
    pub acting: Option<String>,
    pub retries: u32,
    /// Why the step was last begun again.
    pub retry_reason: String,
    pub looked_again: bool,
    /// Why a claim of done, or a submit, was overruled. The decider is told.
    pub open: Option<String>,
}

pub(super) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Session {
    pub fn new(
        link: HostLink,
        task: Task,
        embedded: Box<dyn Decider>,
        stepwise: Rc<Cell<bool>>,
    ) -> Result<Self, Error> {
        let setup = Setup::new(task, stepwise, link.now())?;
        let progress = setup.first_progress()?;
        Ok(Self {
            gate: Gate::new(setup.task.policy.clone(), &progress.start, progress.nonce)?,
            deadline: setup.task.timeout_ms.map(|ms| setup.started + ms),
            view: View::default(),
            servers: Servers::default(),
            watched: None,
            replay: setup.task.replay.clone(),
            recorder: RefCell::default(),
            reading: Reading::default(),
            attempt: Attempt { resources: setup.task.resources.clone(), ..Attempt::default() },
            timing_recorded: Timing::default(),
            outcome: Outcome::default(),
            link,
            setup,
            embedded: RefCell::new(embedded),
            progress,
        })
    }

    pub async fn run(mut self, saved: Option<Reply>) {
        self.record_start();
        let link = self.link.clone();
        let work = async {
            match saved {
                Some(saved) => self.decide_only(saved).await,
                None => self.pursue().await,
            }
        };
        let ending = match link.unless_cancelled(work).await {
            Ok(Err(ending)) => ending,
            Err(reason) => Ending::new(Status::Stop, reason),
        };
        self.waste_ahead();
        let ending = self.stand_down(ending).await;
        let ending = self.hand_over_reading(ending);
        if ending.status == Status::Done {
            self.remember().await;
        }
        self.finish(ending);
    }

    async fn pursue(&mut self) -> Step<Infallible> {
        self.open().await?;
        self.take_up_approval().await?;
        self.pursue_stages().await
    }

    /// Lets the decider take steps until the goal, or the present stage of it, ends.
    pub async fn take_steps(&mut self) -> Step<Infallible> {
        self.look().await?;
        self.restore_page().await?;
        self.recall().await?;
        loop {
            self.end_if_checks_pass().await?;
            if self.progress.steps >= self.setup.task.max_steps {
                let message =
                    format!("The goal was not reached in {} steps. Allow more, or split it.", self.progress.steps);
                return Err(Ending::new(Status::MaxSteps, message));
            }
            if self.attempt.retries > RETRIES {
                return Err(Ending::escalate(format!(
                    "Step {} could not be carried out: {}. Wait until the screen is still, then resume.",
                    self.step(),
                    self.attempt.retry_reason.trim_end_matches('.')
                )));
            }
            let chosen = self.choose().await?;
            self.take(chosen).await?;
            self.look().await?;
        }
    }

    /// Puts a decision to the gate, and does what the verdict says.
    pub async fn take(&mut self, mut chosen: Chosen) -> Step {
        chosen.decision.looks_only |= self.reading.looks_only;
        // Someone who has just approved an action need not release it too.
        let pauses = self.setup.stepwise.get() && self.attempt.approval.is_none();
        self.overrule_rating(&mut chosen.decision);
        let plan = self.plan(&mut chosen.decision).await?;
        let (judgement, approved) = self.judge(&mut chosen, plan.as_ref()).await?;
        self.record_step(&chosen, plan.as_ref(), &judgement);
        match (judgement.verdict, plan, approved) {
            (Verdict::Done, ..) => self.weigh_done_claim().await,
            (Verdict::Escalate | Verdict::Stop, ..) if chosen.decision.operation == Some(Operation::Done) => {
                self.look_again(format!(
                    "The decider says done, but is not sure of it. {} Check the screen yourself.",
                    reasons(&judgement)
                ))
                .await
            }
            (Verdict::Proceed, Some(plan), Some(_)) if self.setup.task.dry_run => {
                Err(Ending::new(Status::DryRun, format!("Would {}.", plan.planned.summary)))
            }
            (Verdict::Proceed, Some(plan), Some(approved)) => self.carry_out(chosen, plan, approved, pauses).await,
            (Verdict::Confirm, Some(plan), _) => self.hold(chosen, plan, judgement).await,
            _ => {
                let is_unsure = judgement.kind == Some(Kind::LowConfidence);
                let mut ending = self.ended_by(judgement);
                if is_unsure {
                    ending.message += " Name the control in the goal, or take this step by hand.";
                }
                if let Some(note) = chosen.decision.note.filter(|note| !ending.message.contains(note.as_str())) {
                    ending.message = format!("{note} {}", ending.message);
                }
                Err(ending)
            }
        }
    }

    pub fn rebuild_gate(&mut self) -> Step {
        let gate = Gate::new(self.setup.task.policy.clone(), &self.progress.start, self.progress.nonce);
        self.gate = gate.map_err(|error| Ending::error(error.0))?;
        Ok(())
    }

    pub fn ended_by(&mut self, judgement: Judgement) -> Ending {
        let ending = Ending::new(Status::of(judgement.verdict), reasons(&judgement));
        self.outcome.gate = Some(judgement);
        ending
    }

    pub fn retry(&mut self, reason: String) {
        self.attempt.retries += 1;
        self.attempt.retry_reason = reason;
    }

    /// The number of the step under way.
    pub fn step(&self) -> u32 {
        self.progress.steps + 1
    }

    pub fn turn(&self) -> Turn<'_> {
        let goal = self.attempt.resources.jev_goal.as_deref().unwrap_or(&self.setup.goal);
        let local_time = self.link.now() + f64::from(self.setup.task.utc_offset_minutes) * MINUTE_MS;
        Turn {
            goal,
            known: &self.setup.known,
            screen: &self.view.screen,
            history: self.progress.history.get(self.progress.stage_start..).unwrap_or_default(),
            open: self.attempt.open.as_deref(),
            today: (local_time / DAY_MS).floor() as i64,
        }
    }

    pub async fn in_time<T>(&self, work: impl Future<Output = T>) -> Step<T> {
        self.link.until(self.deadline, work).await.ok_or_else(Ending::out_of_time)
    }

    pub async fn ask(&self, effect: Effect) -> Step<Reply> {
        self.in_time(self.link.ask(effect)).await
    }

    /// The time that a person takes is not the run's.
    pub async fn ask_person(&mut self, effect: Effect) -> Reply {
        let asked = self.link.now();
        let reply = self.link.ask(effect).await;
        self.deadline = self.deadline.map(|deadline| deadline + self.link.now() - asked);
        reply
    }
}

pub(super) fn reasons(judgement: &Judgement) -> String {
    judgement.reasons.join(" ")
}
