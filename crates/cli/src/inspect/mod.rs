//! `jev-cu inspect`: the UI of npm/inspector, for live runs or a past one.

mod http;
mod live;
mod page;
mod runner;
mod server;

use std::{
    path::{Path, PathBuf},
    rc::Rc,
};

use jev_cu_core::{run::Task, trace::Record};
use jev_cu_native::{drivers::AnyDriver, settings::Settings, store};
use serde_json::json;

use self::{
    live::{Fixed, Live},
    runner::Runner,
    server::Subject,
};
use crate::{
    options::{Allowances, Browser, Budgets, Decider, Inputs},
    output::{self, Exit, Failure},
    replay::read_trace,
    terminal::interrupted,
};

#[derive(clap::Args)]
pub struct Args {
    /// The trace of a past run to open [default: none, so goals are run from the page]
    trace: Option<PathBuf>,
    /// Write the past run as one HTML file, and serve nothing
    #[arg(long, value_name = "FILE", requires = "trace", conflicts_with = "port")]
    export: Option<PathBuf>,
    /// The port on 127.0.0.1 [default: a free one]
    #[arg(long)]
    port: Option<u16>,
    /// Fill in the page to start on
    #[arg(long, conflicts_with_all = ["trace", "app"])]
    url: Option<String>,
    /// Fill in the desktop app to work in
    #[arg(long, value_name = "NAME", conflicts_with = "trace")]
    app: Option<String>,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    allowances: Allowances,
    #[command(flatten)]
    budgets: Budgets,
    #[command(flatten)]
    browser: Browser,
}

pub async fn main(args: Args) -> Exit {
    let Some(trace) = &args.trace else { return run_goals(args).await };
    let records = read_trace(trace)?;
    if records.is_empty() {
        return Err(Failure::error(format!("{} holds no whole record. Give a run's `tracePath`.", trace.display())));
    }
    match &args.export {
        Some(file) => export(&records, trace, file)?,
        None => {
            let stopped = listen_for_interrupt().await;
            server::start(args.port, Subject::Past(records)).await?;
            stopped.await;
        }
    }
    Ok(0)
}

fn export(records: &[Record], trace: &Path, file: &Path) -> Result<(), Failure> {
    if file.canonicalize().is_ok_and(|file| trace.canonicalize().is_ok_and(|trace| trace == file)) {
        return Err(Failure::usage("--export names the trace itself, which would be lost. Name a new file."));
    }
    store::write_private(file, &page::export(records)?).map_err(|error| {
        Failure::error(format!("{} cannot be written: {error}. Name another file with --export.", file.display()))
    })?;
    output::print(file.display());
    Ok(())
}

async fn run_goals(args: Args) -> Exit {
    let settings = Settings::load()?;
    let mut base = Task { dry_run: false, record: true, ..Task::default() };
    Decider::Auto.apply(&mut base, &settings)?;
    args.inputs.apply(&mut base, &settings)?;
    args.allowances.apply(&mut base.policy)?;
    args.budgets.apply(&mut base);
    // The page picks the decider, and with it whether a plan can be written.
    let write_plan = std::mem::take(&mut base.write_plan);
    // Report a fault in the flags now, rather than when the first goal is run.
    Task { goal: "any".into(), ..base.clone() }.check().map_err(Failure::usage)?;

    // Values can be changed in the page. Secrets and files stay in this process.
    let values = std::mem::take(&mut base.values).into_iter();
    let draft = json!({
        "surface": if args.app.is_some() { "app" } else { "page" },
        "address": args.app.or(args.url).unwrap_or_default(),
        "remembers": base.memory.is_some(),
        "writePlan": write_plan,
        "values": values.map(|(name, text)| json!({ "name": name, "text": text, "isSecret": false })).collect::<Vec<_>>(),
    });
    let live =
        Rc::new(Live::new(Fixed { has_key: !base.jev.api_key.is_empty(), is_always_read_only: base.policy.read_only }));
    let (runner, tasks) = Runner::new(base, live.clone()).await?;
    let stopped = listen_for_interrupt().await;
    server::start(args.port, Subject::Live { draft, live: live.clone(), runner: Box::new(runner) }).await?;
    let closing = async {
        stopped.await;
        live.close();
    };
    tokio::join!(closing, runner::carry_out(tasks, AnyDriver::new(args.browser.options(&settings)), &live));
    Ok(0)
}

/// Installs the Ctrl-C handler at once, since a person may press it as soon as the address is printed.
async fn listen_for_interrupt() -> impl Future<Output = ()> {
    let mut stopped = Box::pin(futures::future::maybe_done(interrupted()));
    let _ = futures::poll!(stopped.as_mut());
    stopped
}
