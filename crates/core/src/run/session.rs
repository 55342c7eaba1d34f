//! The loop of a run: look, check, choose, judge, act.

use std::{
    cell::{Cell, OnceCell},
    convert::Infallible,
    hash::{DefaultHasher, Hash, Hasher},
    rc::Rc,
};

use super::{
    Outcome, Resources, Status, Task, Timing,
    choose::Chosen,
    known,
    plan::Plan,
    progress::{Held, Progress, Saved},
};
use crate::{
    Error,
    ax::Tree,
    candidates::Ranking,
    decision::{Decider, Known, Operation, Turn},
    driver::Place,
    effect::{Effect, Reply},
    gate::{Gate, Judgement, Verdict},
    machine::Link,
    screen::Screen,
    secrets::Secrets,
};

/// How often one step may be begun again, because its target went stale or its approval lapsed.
const RETRIES: u32 = 5;
/// Keys are hidden like secrets. A shorter one is a stand-in, and hiding it would blot out ordinary words.
const SHORTEST_KEY: usize = 16;

/// Every way out of the loop, success too.
pub(super) struct Ending {
    pub status: Status,
    pub message: String,
    pub resumable: bool,
}

impl Ending {
    pub fn new(status: Status, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), resumable: matches!(status, Status::Confirm | Status::MaxSteps) }
    }

    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Status::Error, message)
    }

    pub fn escalate(message: impl Into<String>) -> Self {
        Self::new(Status::Escalate, message)
    }

    pub fn out_of_time() -> Self {
        Self { resumable: true, ..Self::new(Status::Stop, "The time ran out. Resume the run, or allow it more time.") }
    }
}

pub(super) type Step<T = ()> = Result<T, Ending>;

pub(super) struct Session {
    pub link: Link,
    pub task: Task,
    pub embedded: Box<dyn Decider>,
    pub stepwise: Rc<Cell<bool>>,
    pub secrets: Secrets,
    pub gate: Gate,
    /// The goal and the texts as deciders see them, without secrets.
    pub goal: String,
    pub known: Vec<Known>,
    pub progress: Progress,
    pub started: f64,
    pub deadline: Option<f64>,
    pub screen: Screen,
    pub tree: Tree,
    /// Made at most once a look, when first needed.
    pub ranking: OnceCell<Ranking>,
    pub resources: Resources,
    /// The approval that the held action may use, once.
    pub approval: Option<String>,
    /// The text model's last input and its text, for a step that is begun again.
    pub written: Option<(String, String)>,
    /// Set while input may be on its way.
    pub acting: Option<String>,
    pub retries: u32,
    pub looked_again: bool,
    pub timing_recorded: Timing,
    /// Filled in as the run goes.
    pub outcome: Outcome,
}

pub(super) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Session {
    pub fn new(link: Link, task: Task, embedded: Box<dyn Decider>, stepwise: Rc<Cell<bool>>) -> Result<Self, Error> {
        task.check()?;
        let keys = [Some(&task.jev.api_key), task.text_model.as_ref().map(|model| &model.api_key)];
        let keys = keys.into_iter().flatten().filter(|key| key.len() >= SHORTEST_KEY);
        let secrets = Secrets::new(
            task.secrets.clone().into_iter().chain(keys.map(|key| ("API key".into(), key.clone()))).collect(),
        );
        let goal = secrets.redact(&task.goal);
        let started = link.now();
        let progress = match task.resume.as_deref().map(Saved::decode).transpose()? {
            Some(saved) if saved.task.goal != goal => {
                return Err(Error::new(
                    "The resume value belongs to another goal. Give the same goal, or start afresh.",
                ));
            }
            Some(saved) => match saved.secret_names.iter().find(|name| !task.secrets.contains_key(*name)) {
                Some(name) => {
                    return Err(Error(format!("A resume value holds no secret. Give the secret {name} again.")));
                }
                None => saved.progress,
            },
            None => {
                let start = match &task.place {
                    Place::Url(name) | Place::App(name) => secrets.redact(name),
                    Place::Current => String::new(),
                };
                Progress { start, nonce: hash((&task.run_id, started.to_bits())), ..Progress::default() }
            }
        };
        Ok(Self {
            gate: Gate::new(task.policy.clone(), &progress.start, progress.nonce)?,
            known: known::list(&task, &secrets),
            deadline: task.timeout_ms.map(|ms| started + ms),
            resources: task.resources.clone(),
            screen: Screen::default(),
            tree: Tree::default(),
            ranking: OnceCell::new(),
            approval: None,
            written: None,
            acting: None,
            retries: 0,
            looked_again: false,
            timing_recorded: Timing::default(),
            outcome: Outcome::default(),
            link,
            task,
            embedded,
            stepwise,
            secrets,
            goal,
            progress,
            started,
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
        self.finish(ending);
    }

    async fn pursue(&mut self) -> Step<Infallible> {
        self.open().await?;
        self.take_up_approval().await?;
        loop {
            self.look().await?;
            self.end_if_checks_pass().await?;
            if self.progress.steps >= self.task.max_steps {
                let message =
                    format!("The goal was not reached in {} steps. Allow more, or split it.", self.progress.steps);
                return Err(Ending::new(Status::MaxSteps, message));
            }
            if self.retries > RETRIES {
                return Err(Ending::escalate(format!(
                    "Step {} could not be carried out: {}",
                    self.step(),
                    self.outcome.message
                )));
            }
            let chosen = self.choose().await?;
            self.take(chosen).await?;
        }
    }

    /// Puts a decision to the gate, and does what the verdict says.
    async fn take(&mut self, mut chosen: Chosen) -> Step {
        // Someone who has just approved an action need not release it too.
        let pauses = self.stepwise.get() && self.approval.is_none();
        let plan = self.plan(&mut chosen.decision).await?;
        let (judgement, approved) = self.judge(&mut chosen.decision, plan.as_ref()).await?;
        self.record_step(&chosen, plan.as_ref(), &judgement);
        match (judgement.verdict, plan, approved) {
            (Verdict::Done, ..) => self.weigh_done_claim().await,
            (Verdict::Escalate | Verdict::Stop, ..) if chosen.decision.operation == Some(Operation::Done) => {
                self.look_again(format!("The decider says done, but is not sure of it. {}", reasons(&judgement))).await
            }
            (Verdict::Proceed, Some(plan), Some(_)) if self.task.dry_run => {
                Err(Ending::new(Status::DryRun, format!("Would {}.", plan.planned.summary)))
            }
            (Verdict::Proceed, Some(plan), Some(approved)) => self.carry_out(chosen, plan, approved, pauses).await,
            (Verdict::Confirm, Some(plan), _) => self.hold(chosen, plan, judgement).await,
            _ => {
                let mut ending = self.ended_by(judgement);
                if let Some(note) = chosen.decision.note.filter(|note| !ending.message.contains(note.as_str())) {
                    ending.message = format!("{note} {}", ending.message);
                }
                Err(ending)
            }
        }
    }

    /// Asks a person if there is one. An approved action is judged again on a fresh screen before it is carried out.
    async fn hold(&mut self, chosen: Chosen, plan: Plan, judgement: Judgement) -> Step {
        let held = format!("Held for approval: {}. {}", plan.planned.summary, reasons(&judgement));
        let Some(id) = judgement.id.clone() else { return Err(Ending::new(Status::Confirm, held)) };
        let identity = |index: Option<u32>| Some(self.screen.element(index?)?.identity());
        self.progress.held = Some(Held {
            id: id.clone(),
            target: identity(chosen.decision.target),
            drop: identity(chosen.decision.drop),
            decider: chosen.decider,
            decision: chosen.decision,
        });
        if !self.task.hooks.confirm || self.task.dry_run {
            return Err(Ending::new(Status::Confirm, held));
        }
        match self.ask_person(Effect::Confirm { planned: Box::new(plan.planned.clone()), gate: judgement }).await {
            Reply::Flag(true) => {
                self.approval = Some(id);
                self.retry("its approval lapsed each time, because the screen kept changing.".into());
                Ok(())
            }
            Reply::Flag(false) => {
                let message = format!("Not approved, so not done: {}.", plan.planned.summary);
                Err(Ending { resumable: false, ..Ending::new(Status::Confirm, message) })
            }
            other => Err(Ending::error(other.failure())),
        }
    }

    /// A `resume` value can be passed twice, so the host must vouch that its approval is still unused.
    async fn take_up_approval(&mut self) -> Step {
        let held = self.progress.held.as_ref().map(|held| &held.id);
        let Some(id) = self.task.approve.clone().filter(|id| Some(id) == held && !self.task.dry_run) else {
            return Ok(());
        };
        match self.link.ask(Effect::Spend { approval: id.clone() }).await {
            Reply::Flag(true) => self.approval = Some(id),
            Reply::Flag(false) => {
                // The action is held again, under an id that can be approved.
                self.progress.nonce = hash((self.progress.nonce, self.link.now().to_bits()));
                self.rebuild_gate()?;
            }
            other => return Err(Ending::error(other.failure())),
        }
        Ok(())
    }

    pub fn rebuild_gate(&mut self) -> Step {
        let gate = Gate::new(self.task.policy.clone(), &self.progress.start, self.progress.nonce);
        self.gate = gate.map_err(|error| Ending::error(error.0))?;
        Ok(())
    }

    pub fn ended_by(&mut self, judgement: Judgement) -> Ending {
        let ending = Ending::new(Status::of(judgement.verdict), reasons(&judgement));
        self.outcome.gate = Some(judgement);
        ending
    }

    pub fn retry(&mut self, reason: String) {
        self.retries += 1;
        self.outcome.message = reason;
    }

    /// The number of the step under way.
    pub fn step(&self) -> u32 {
        self.progress.steps + 1
    }

    pub fn turn(&self) -> Turn<'_> {
        let goal = self.resources.jev_goal.as_deref().unwrap_or(&self.goal);
        Turn { goal, known: &self.known, screen: &self.screen, history: &self.progress.history }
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

fn reasons(judgement: &Judgement) -> String {
    judgement.reasons.join(" ")
}
