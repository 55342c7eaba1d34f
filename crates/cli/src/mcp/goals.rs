//! The calls that act, each through a run of the core: `run`, `extract` and `act`.

use jev_cu_core::{
    data::{self, Extraction},
    run::{DeciderKind, Outcome, Status, Task},
};
use serde_json::json;

use super::{
    calls::{Act, Extract, PageCount, Run, Show},
    desk::{Desk, unless_cancelled},
    job::Caller,
    report::{Answer, Report, refuse},
    script::{Script, trouble},
    sought::Sought,
};

const RUN_TEXT_CHARS: usize = 1_000;

/// How a goal's result is given.
#[derive(Clone, Copy)]
enum Form {
    /// With this many characters of the final screen's text.
    Text(usize),
    Rows,
    Csv,
}

/// A run whose time ran out. Its `resume` value stays here, because with it a caller could approve a held action.
pub struct Unfinished {
    task: Task,
    form: Form,
    /// How many of its actions the caller has been told.
    reported: usize,
}

impl Desk {
    pub(super) async fn run(&mut self, run: Run, caller: &Caller) -> Answer {
        if run.continues {
            return self.go_on(run, caller).await;
        }
        let mut task = self.task(run.url.as_deref(), run.app.as_deref())?;
        task.values.extend(run.values);
        task.max_steps = run.max_steps.map_or(task.max_steps, |steps| steps.min(task.max_steps));
        task.dry_run |= run.dry_run;
        (task.goal, task.expect) = (run.goal, run.expect);
        Ok(self.pursue(task, Form::Text(run.max_text.unwrap_or(RUN_TEXT_CHARS)), 0, caller).await)
    }

    async fn go_on(&mut self, run: Run, caller: &Caller) -> Answer {
        let Some(Unfinished { task, .. }) = &self.unfinished else {
            return refuse("No run is waiting to be continued. Give a `goal`.");
        };
        // Models often repeat the goal, which does no harm.
        let goal = if run.goal == task.goal { run.goal.clone() } else { String::new() };
        if run != (Run { continues: true, goal, max_text: run.max_text, ..Run::default() }) {
            return refuse("`continue` goes on with the earlier run as it was. Leave out the other arguments.");
        }
        let Some(Unfinished { task, form, reported }) = self.unfinished.take() else { unreachable!() };
        let form = if let (Form::Text(_), Some(most)) = (form, run.max_text) { Form::Text(most) } else { form };
        self.seat.stays = self.seat.start.is_some();
        Ok(self.pursue(task, form, reported, caller).await)
    }

    pub(super) async fn extract(&mut self, wanted: Extract, caller: &Caller) -> Answer {
        let fields = wanted.fields.iter().map(|field| field.parse()).collect::<Result<_, _>>().or_else(refuse)?;
        let pages = match wanted.pages {
            Some(PageCount::Number(count)) => count.to_string(),
            Some(PageCount::Word(word)) => word,
            None => "1".into(),
        };
        let extract = Some(Extraction { fields, pages: pages.parse().or_else(refuse)? });
        let task = Task { goal: wanted.goal, extract, ..self.task(wanted.url.as_deref(), wanted.app.as_deref())? };
        Ok(self.pursue(task, if wanted.csv { Form::Csv } else { Form::Rows }, 0, caller).await)
    }

    async fn pursue(&mut self, task: Task, form: Form, reported: usize, caller: &Caller) -> Report {
        let mut outcome = jev_cu_native::run(task.clone(), &mut self.seat, caller).await;
        let resume = outcome.resume.clone().filter(|_| outcome.status == Status::Stop);
        self.unfinished = resume.map(|resume| Unfinished {
            task: Task { resume: Some(resume), trace_path: outcome.trace_path.clone(), ..task },
            form,
            reported: outcome.actions.len(),
        });
        if self.unfinished.is_some() {
            outcome.message = "This call's time ran out. Call `run` with continue: true to go on.".into();
        }
        outcome.actions.drain(..reported.min(outcome.actions.len()));
        let mut report = self.report(&outcome);
        if outcome.status == Status::Stop && outcome.data.is_some() && self.is_out_of_time() {
            report.notes.push("`extract` with no url and no goal reads on from this page, with its rows again.".into());
        }
        let text_chars = match form {
            Form::Text(most) => {
                report.verified = (outcome.status == Status::Done).then_some(outcome.verified);
                most
            }
            Form::Rows => {
                report.data = outcome.data.as_ref().map(|rows| json!(rows));
                0
            }
            Form::Csv => {
                report.csv = outcome.data.as_ref().map(|rows| data::csv(rows));
                0
            }
        };
        let Ok(screen) = self.readable_screen() else { return report };
        self.listing.follow(&screen);
        report.with_text(&screen, &screen.text, text_chars)
    }

    pub(super) async fn act(&mut self, act: Act, caller: &Caller) -> Answer {
        let (steps, wanted) = act.split().or_else(refuse)?;
        let task = self.task(None, None)?;
        if !self.listing.has_listed() && steps.iter().any(|step| step.index.is_some()) {
            return refuse("Call `observe` first, for the elements' numbers.");
        }
        let Some(max_steps) = u32::try_from(steps.len()).ok().filter(|count| *count <= task.max_steps) else {
            return refuse(format!("One call takes at most {} actions. Split the list.", task.max_steps));
        };
        let script = Script::new(&steps, &self.listing, &task).or_else(refuse)?;
        let stopped = script.stopped.clone();
        let names = script.target_names().chain(wanted.find.as_deref());
        self.seat.sought = names.flat_map(|name| Sought::new(name).terms()).collect();
        let goal = "Carry out the actions that the caller chose.".into();
        let (decider, text_model, memory, write_plan) = (DeciderKind::Local, None, None, false);
        let task = Task { goal, max_steps, decider, text_model, memory, write_plan, ..task };
        self.unfinished = None;
        let mut outcome = jev_cu_native::run_with(task, Box::new(script), &mut self.seat, caller).await;
        conclude(&mut outcome, stopped.take(), steps.len());
        let mut report = Report { trace_path: None, ..self.report(&outcome) };

        if wanted.show != Show::All && outcome.status == Status::Done {
            // The caller knows what it asked for, and `done` says that all of it was carried out.
            report.actions.clear();
        }

        let mut screen = self.readable_screen();
        if outcome.status == Status::Done && wanted.wait_for.is_some() {
            match unless_cancelled(caller, self.look_for(&wanted)).await {
                Ok((later, missing)) => {
                    screen = Ok(later);
                    if let Some(why) = missing {
                        (report.status, report.message) =
                            (Status::Stop.word().into(), format!("Every action was done. {why}"));
                    }
                }
                Err(ended) => return Ok(Report { actions: Report::of(&outcome).actions, ..*ended }),
            }
        }
        Ok(match screen {
            Ok(screen) => self.listing.list(report, &screen, &wanted),
            Err(_) => report,
        })
    }
}

/// Words a run's outcome for `act`. The run is allowed exactly `count` steps, so `max_steps` means that all were taken.
fn conclude(outcome: &mut Outcome, stopped: Option<String>, count: usize) {
    if outcome.status == Status::MaxSteps {
        (outcome.status, outcome.message) = match outcome.actions.last().and_then(trouble) {
            Some(why) => (Status::Escalate, why),
            None if outcome.actions.iter().any(|past| past.page_changed) => (Status::Done, String::new()),
            None => (Status::Done, "The screen did not change.".into()),
        };
        return;
    }
    if let Some(why) = stopped {
        (outcome.status, outcome.message) = (Status::Escalate, why);
    } else if outcome.status == Status::Stop && outcome.resume.is_some() {
        outcome.message = "This call's time ran out.".into();
    }
    if count > 1 && outcome.actions.len() < count {
        outcome.message = format!("Stopped after {} of {count} actions. {}", outcome.actions.len(), outcome.message);
    }
}
