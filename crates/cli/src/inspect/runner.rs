//! Turns the page's requests into tasks, and carries them out one at a time in one browser.

use std::{cell::Cell, collections::BTreeMap, rc::Rc};

use jev_cu_core::{
    Error,
    driver::{Driver, Look, Place},
    pick::Pick,
    run::{DeciderKind, Outcome, Status, Task},
};
use jev_cu_native::{
    drivers::{AnyDriver, resolve_url},
    settings::state_folder,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::{
    http::{HTML, Listener, reply},
    live::Live,
};
use crate::output::progress;

const DEMO_PAGE: &str = include_str!("../../../../fixtures/demo/index.html");

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Start {
    Url(String),
    App(String),
    /// Wherever the last run ended.
    Current,
    Demo,
}

/// The settings of a run that its trace does not record. They are sent back, so that every window shows them.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Choices {
    pub read_only: bool,
    remembers: bool,
    write_plan: bool,
    /// An `Extraction` as the person wrote it. It is parsed apart from the command, so that a fault can be named.
    extract: Value,
}

#[derive(Deserialize)]
pub struct RunRequest {
    goal: String,
    place: Start,
    values: BTreeMap<String, String>,
    secrets: BTreeMap<String, String>,
    expect: Vec<String>,
    decider: DeciderKind,
    stepwise: bool,
    #[serde(default)]
    choices: Choices,
}

/// What a person adds to a run that was handed back.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Help {
    pick: Option<Pick>,
    values: BTreeMap<String, String>,
    secrets: BTreeMap<String, String>,
    read_only: bool,
}

pub struct Runner {
    /// What the flags and the settings say.
    base: Task,
    live: Rc<Live>,
    demo_url: String,
    has_run: Cell<bool>,
    tasks: UnboundedSender<Task>,
}

impl Runner {
    pub async fn new(base: Task, live: Rc<Live>) -> Result<(Self, UnboundedReceiver<Task>), Error> {
        // The demo has an origin of its own, so that no page a run opens shares the inspector's or needs its token.
        let demo = Listener::bind(None).await?;
        let demo_url = format!("http://127.0.0.1:{}/", demo.port);
        demo.serve(async |_| reply(HTML, DEMO_PAGE));
        let (tasks, queue) = unbounded_channel();
        Ok((Self { base, live, demo_url, has_run: Cell::new(false), tasks }, queue))
    }

    pub fn start(&self, request: RunRequest) -> Result<(), Error> {
        let RunRequest { goal, place, values, secrets, expect, decider, stepwise, choices } = request;
        let mut task = Task { goal, values, expect, decider, ..self.base.clone() };
        task.policy.read_only |= choices.read_only;
        task.write_plan = choices.write_plan;
        task.extract = Deserialize::deserialize(&choices.extract).map_err(|error| Error(error.to_string()))?;
        let usual_memory = || state_folder().join("memory").display().to_string();
        task.memory = choices.remembers.then(|| self.base.memory.clone().unwrap_or_else(usual_memory));
        let is_demo = matches!(place, Start::Demo);
        task.place = match place {
            Start::Url(url) => Place::Url(resolve_url(&url)?),
            Start::App(app) => Place::App(app),
            Start::Current if self.has_run.get() => Place::Current,
            Start::Current => return Err(Error::new("Nothing is open yet. Give an address, or try the demo.")),
            Start::Demo => {
                task.policy.allowed_sites = vec![self.demo_url.clone()];
                (task.secrets, task.files) = Default::default();
                Place::Url(self.demo_url.clone())
            }
        };
        task.secrets.extend(secrets);
        task.check()?;
        self.live.begin(stepwise, is_demo, choices)?;
        self.has_run.set(true);
        self.send(task)
    }

    /// Continues the run that was handed back.
    pub fn go_on(&self, Help { pick, values, secrets, read_only }: Help) -> Result<(), Error> {
        let mut task = Task { pick, ..self.live.handed_back()? };
        task.values.extend(values);
        task.secrets.extend(secrets);
        task.policy.read_only |= read_only;
        task.check()?;
        self.live.begin_again(read_only);
        self.send(task)
    }

    fn send(&self, task: Task) -> Result<(), Error> {
        self.tasks.send(task).map_err(|_| Error::new("The inspector is closing. Start it again."))
    }
}

/// The browser stays open between runs, so that a goal can go on from the last, and is closed with the inspector.
pub async fn carry_out(mut tasks: UnboundedReceiver<Task>, mut driver: AnyDriver, live: &Live) {
    let mut secrets = Vec::new();
    while let Some(mut task) = tokio::select! { biased; () = live.closed() => None, task = tasks.recv() => task } {
        // A page may go on showing what an earlier run typed into it.
        task.earlier_secrets = secrets;
        secrets = task.hidden();
        let outcome = jev_cu_native::run(task.clone(), &mut driver, live).await;
        progress(format_args!("{}: {}", outcome.status.word(), outcome.message));
        outcome.trace_path.as_ref().inspect(|path| progress(format_args!("trace: {path}")));
        live.end(outcome.message.clone(), continuation(task, &outcome));
        // If the browser itself failed, close it, so that the next run starts a new one.
        if outcome.status == Status::Error && driver.observe(&Look::default()).await.is_err() {
            driver.close().await;
        }
    }
    driver.close().await;
}

/// The task that goes on where a run was handed back, on the page that is still open and in the same trace.
fn continuation(task: Task, outcome: &Outcome) -> Option<Task> {
    let resume = outcome.resume.clone().filter(|_| outcome.status == Status::Escalate)?;
    let (Task { run_id, trace_path, .. }, _) = Task::resumed(&resume).ok()?;
    let place = if matches!(task.place, Place::Url(_)) { Place::Current } else { task.place.clone() };
    Some(Task { place, run_id, trace_path, resume: Some(resume), ..task })
}
