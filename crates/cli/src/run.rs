//! `jev-cu run`, and what `replay` shares with it.

use clap::ArgGroup;
use jev_cu_core::{
    driver::{Driver, Place},
    run::{DeciderKind, Outcome, Task},
};
use jev_cu_native::{
    drivers::{AnyDriver, resolve_url},
    settings::Settings,
};

use crate::{
    options::{self, Allowances, Browser, Budgets, Decider, Inputs},
    output::{self, Exit, Failure},
    terminal::Terminal,
};

#[derive(clap::Args)]
#[command(group(ArgGroup::new("start").required(true).args(["url", "app", "resume"])))]
pub struct Args {
    /// What to do, in plain words
    #[arg(required_unless_present = "resume")]
    goal: Option<String>,
    /// Who chooses each step [default: auto]
    #[arg(long, value_enum, ignore_case = true)]
    decider: Option<Decider>,
    /// With --dry-run: print the first request to a model, and send nothing
    #[arg(long, requires = "dry_run")]
    show_request: bool,
    /// Continue an earlier run from its outcome's `resume`
    #[arg(long, value_name = "VALUE")]
    resume: Option<String>,
    /// With --resume: approve the held action, by its `gate.id`
    #[arg(long, value_name = "ID", requires = "resume")]
    approve: Option<String>,
    #[command(flatten)]
    shared: Shared,
}

#[derive(clap::Args)]
pub struct Shared {
    /// The page to start on: a URL or a local path
    #[arg(long, conflicts_with = "app")]
    url: Option<String>,
    /// The desktop app to work in
    #[arg(long, value_name = "NAME")]
    app: Option<String>,
    /// Text that the final screen must show
    #[arg(long, value_name = "TEXT")]
    expect: Vec<String>,
    /// Decide one step and stop; the default in an app
    #[arg(long, conflicts_with = "execute")]
    dry_run: bool,
    /// Carry the steps out; the default in a browser
    #[arg(long)]
    execute: bool,
    /// Where to write the trace [default: in the state folder]
    #[arg(long, value_name = "FILE")]
    pub trace: Option<String>,
    /// Keep a screenshot of each step in the trace, for `inspect`
    #[arg(long)]
    record: bool,
    /// Print the outcome as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    allowances: Allowances,
    #[command(flatten)]
    budgets: Budgets,
    #[command(flatten)]
    browser: Browser,
}

pub async fn main(args: Args) -> Exit {
    let settings = Settings::load()?;
    let (mut task, secret_names) =
        args.resume.as_deref().map(Task::resumed).transpose().map_err(Failure::usage)?.unwrap_or_default();
    options::add_secrets(&mut task, &secret_names, &settings)?;
    let earlier = task.decider;
    args.decider.unwrap_or_default().apply(&mut task, &settings)?;
    if args.decider.is_none() && earlier != DeciderKind::Callback {
        task.decider = earlier;
    }
    task.goal = args.goal.unwrap_or(task.goal);
    task.show_request = args.show_request;
    task.approve = args.approve;
    args.shared.carry_out(task, &settings).await
}

impl Shared {
    pub async fn carry_out(self, task: Task, settings: &Settings) -> Exit {
        self.carry_out_and(task, settings, output::report).await
    }

    /// `report` is given the outcome and whether JSON is wanted, and gives the exit code.
    pub async fn carry_out_and(
        self,
        mut task: Task,
        settings: &Settings,
        report: impl FnOnce(&Outcome, bool) -> u8,
    ) -> Exit {
        match (&self.url, self.app) {
            (Some(url), _) => task.place = Place::Url(resolve_url(url)?),
            (_, Some(app)) => task.place = Place::App(app),
            _ => {}
        }
        let previews = if task.resume.is_some() { task.dry_run } else { matches!(task.place, Place::App(_)) };
        // With no goal there is only a list to scroll through.
        task.dry_run = self.dry_run || (previews && !self.execute && !task.goal.is_empty());
        task.expect.extend(self.expect);
        task.trace_path = self.trace.or(task.trace_path);
        task.record |= self.record;
        self.inputs.apply(&mut task, settings)?;
        self.allowances.apply(&mut task.policy)?;
        self.budgets.apply(&mut task);
        task.check_input().map_err(Failure::usage)?;
        if task.show_request && task.chosen_decider() == DeciderKind::Local && task.text_model.is_none() {
            output::progress(
                "Nothing would leave this machine: the embedded decider asks no server. Try --decider jev.",
            );
        }
        let mut driver = AnyDriver::new(self.browser.options(settings));
        let outcome = jev_cu_native::run(task, &mut driver, &Terminal).await;
        let code = report(&outcome, self.json);
        driver.close().await;
        Ok(code)
    }
}
