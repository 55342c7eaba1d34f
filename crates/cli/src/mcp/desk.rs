//! Carries out the calls one after another, on the one page or app that is open.

use jev_cu_core::{
    decision::Past,
    driver::{Driver, Look, Place},
    gate::{Gate, Kind},
    run::{DeciderKind, Outcome, Status, Task},
    screen::Screen,
    secrets::Secrets,
    text::{fold, terms},
};
use jev_cu_native::{
    Host,
    drivers::{AnyDriver, resolve_url},
};
use tokio::sync::{mpsc, watch};

use super::{
    job::{CANCELLED, Caller, Event, Job},
    report::Report,
    seat::Seat,
    single::Single,
    tools::{Act, Call, Observe, Run},
};

/// How many actions of earlier calls the gate is told.
const REMEMBERED: usize = 100;

/// What the server's flags say. No call changes it.
pub struct Rules {
    pub base: Task,
    pub acts_in_apps: bool,
    /// The apps that were named with `--allow-app`.
    pub trusted_apps: Vec<String>,
}

impl Rules {
    pub fn has_private_inputs(&self) -> bool {
        !self.base.secrets.is_empty() || !self.base.files.is_empty() || self.base.http_auth.is_some()
    }

    /// The caller chooses the place, so secrets and files go only to places that the person named.
    fn task_at(&self, place: Place) -> Task {
        let mut task = self.base.clone();
        let (is_named, previews) = match &place {
            Place::App(app) => (self.trusted_apps.iter().any(|named| fold(named) == fold(app)), !self.acts_in_apps),
            Place::Url(url) => (url.starts_with("http") && !task.policy.allowed_sites.is_empty(), false),
            Place::Current => (false, true),
        };
        if !is_named {
            task.earlier_secrets = task.hidden();
            task.http_auth = None;
            task.secrets.clear();
            task.files.clear();
        }
        Task { place, dry_run: task.dry_run || previews, ..task }
    }

    fn secrets(&self) -> Secrets {
        Secrets::new(self.base.hidden())
    }
}

pub struct Desk {
    rules: Rules,
    seat: Seat,
    /// The screen whose numbers the caller holds.
    listed: Option<Screen>,
    earlier: Vec<Past>,
}

/// A call that ends early still answers with a report.
type Answer<T = Report> = Result<T, Box<Report>>;

fn refuse<T>(message: impl ToString) -> Answer<T> {
    Err(Box::new(Report::error(message)))
}

impl Desk {
    pub fn new(rules: Rules, driver: AnyDriver) -> Self {
        Self { rules, seat: Seat::new(driver), listed: None, earlier: Vec::new() }
    }

    pub async fn work(&mut self, mut queue: mpsc::UnboundedReceiver<Job>, mut ended: watch::Receiver<bool>) {
        while let Some(Job { call, caller }) = tokio::select! {
            biased;
            _ = ended.wait_for(|ended| *ended) => None,
            job = queue.recv() => job,
        } {
            if caller.is_waiting() {
                let mut report = self.answer(call, &caller).await.unwrap_or_else(|report| *report);
                report.message = self.rules.secrets().redact(&report.message);
                caller.tell(Event::Finished(Box::new(report)));
            }
        }
        drop(queue);
        self.seat.close().await;
    }

    async fn answer(&mut self, call: Call, caller: &Caller) -> Answer {
        self.seat.last = None;
        match call {
            Call::Run(run) => self.run(run, caller).await,
            Call::Act(act) => self.act(&act, caller).await,
            Call::Observe(observe) => tokio::select! {
                answer = self.observe(&observe) => answer,
                _ = caller.cancelled() => Ok(Report::new(Status::Stop, CANCELLED)),
            },
            Call::Close => {
                self.seat.close().await;
                (self.listed, self.earlier) = (None, Vec::new());
                Ok(Report::new(Status::Done, "Nothing is open now."))
            }
        }
    }

    /// The task for the place that a call names, or else for the one that is open.
    fn task(&mut self, url: Option<&str>, app: Option<&str>) -> Answer<Task> {
        let given = |text: &&str| !text.trim().is_empty();
        let named = match (url.filter(given), app.filter(given)) {
            (Some(_), Some(_)) => return refuse("Give either `url` or `app`, not both."),
            (Some(url), None) => Some(Place::Url(page_address(url)?)),
            (None, app) => app.map(|app| Place::App(app.to_owned())),
        };
        self.seat.stays = named.is_none();
        if named.is_some() {
            self.listed = None;
        }
        let Some(place) = named.or_else(|| self.seat.start.clone()) else {
            return refuse("Nothing is open. Give `url` or `app` to `run` or `observe`.");
        };
        Ok(Task { earlier: self.earlier.clone(), ..self.rules.task_at(place) })
    }

    async fn run(&mut self, run: Run, caller: &Caller) -> Answer {
        let mut task = self.task(run.url.as_deref(), run.app.as_deref())?;
        task.values.extend(run.values);
        task.max_steps = run.max_steps.map_or(task.max_steps, |steps| steps.min(task.max_steps));
        task.dry_run |= run.dry_run;
        (task.goal, task.expect) = (run.goal, run.expect);
        let outcome = jev_cu_native::run(task, &mut self.seat, caller).await;
        let mut report = self.report(&outcome);
        report.verified = (outcome.status == Status::Done).then_some(outcome.verified);
        Ok(match self.readable_screen() {
            Ok(screen) => report.with_gist(&screen),
            Err(_) => report,
        })
    }

    async fn act(&mut self, act: &Act, caller: &Caller) -> Answer {
        let task = self.task(None, None)?;
        let Some(listed) = &self.listed else { return refuse("Call `observe` first, for the elements' numbers.") };
        let single = Single::new(act, listed, &task).or_else(refuse)?;
        let goal = "Carry out one action that the caller chose.".into();
        let task = Task { goal, max_steps: 1, decider: DeciderKind::Local, text_model: None, ..task };
        let mut outcome = jev_cu_native::run_with(task, Box::new(single), &mut self.seat, caller).await;
        if outcome.status == Status::MaxSteps {
            (outcome.status, outcome.message) = match outcome.actions.last() {
                Some(Past { refused: Some(reason), .. }) => (Status::Escalate, reason.clone()),
                Some(Past { page_changed: false, .. }) => (Status::Done, "The screen did not change.".into()),
                _ => (Status::Done, String::new()),
            };
        }
        let report = Report { trace_path: None, ..self.report(&outcome) };
        Ok(match self.readable_screen() {
            Ok(screen) => report.with_screen(self.listed.insert(screen), &Observe::default()),
            Err(_) => report,
        })
    }

    async fn observe(&mut self, wanted: &Observe) -> Answer {
        let task = self.task(wanted.url.as_deref(), wanted.app.as_deref())?;
        if let Some(refusal) = Gate::admit(&task.policy, &task.place) {
            return Ok(Report::new(Status::of(refusal.verdict), refusal.reasons.join(" ")));
        }
        // Only the sites that the server's flags name are told the password.
        let scope = task.with_credentials(self.gate(&task.place)?.scope(), "");
        self.seat.open(&task.place, &scope).await.or_else(refuse)?;
        let sought = fold(wanted.find.as_deref().unwrap_or_default());
        let look =
            Look { terms: terms(&sought).into_iter().map(str::to_owned).collect(), full: true, ..Look::default() };
        self.seat.observe(&look).await.or_else(refuse)?;
        let screen = self.readable_screen()?;
        Ok(Report::new(Status::Done, "").with_screen(self.listed.insert(screen), wanted))
    }

    fn gate(&self, start: &Place) -> Answer<Gate> {
        let name = match start {
            Place::Url(name) | Place::App(name) => name,
            Place::Current => "",
        };
        Gate::new(self.rules.base.policy.clone(), name, 0).or_else(refuse)
    }

    /// The screen that this call ended on, without secrets, unless it lies outside what may be read.
    fn readable_screen(&mut self) -> Answer<Screen> {
        let Some((mut screen, start)) = self.seat.last.take().zip(self.seat.start.as_ref()) else {
            return refuse("No screen was read.");
        };
        self.rules.secrets().redact_screen(&mut screen);
        match self.gate(start)?.inspect(&screen).filter(|refusal| refusal.kind == Some(Kind::Scope)) {
            Some(refusal) => Err(Box::new(Report::new(Status::Stop, refusal.reasons.join(" ")))),
            None => Ok(screen),
        }
    }

    fn report(&mut self, outcome: &Outcome) -> Report {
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

/// A browser shows any local file as text, so a caller may open only the local files that are pages.
fn page_address(given: &str) -> Answer<String> {
    let url = resolve_url(given).or_else(refuse)?;
    let path = url.split(['?', '#']).next().unwrap_or_default().to_ascii_lowercase();
    let is_local_page = path.starts_with("file:") && [".html", ".htm", ".xhtml"].iter().any(|end| path.ends_with(end));
    if is_local_page || path.starts_with("http://") || path.starts_with("https://") {
        return Ok(url);
    }
    refuse("`url` must be an http or https address, or a local HTML file.")
}
