//! `jev-cu mcp`: a Model Context Protocol server on standard input and output.
//!
//! ```text
//! client ─ server (the protocol) ─ Job → desk (the driver and the runs) ─ Event → server
//! ```

mod calls;
mod desk;
mod goals;
mod job;
mod listing;
mod looks;
mod numbers;
mod report;
mod rules;
mod script;
mod seat;
mod sections;
mod server;
mod sought;
mod tools;

use jev_cu_core::run::Task;
use jev_cu_native::{drivers::AnyDriver, settings::Settings};
use tokio::{
    io::{self, AsyncWriteExt},
    sync::{mpsc, watch},
};

use self::{desk::Desk, rules::Rules, server::Server};
use crate::{
    options::{Allowances, Browser, Budgets, Decider, Inputs},
    output::{Exit, Failure},
    terminal::interrupted,
};

const INPUT_BUFFER: usize = 64 * 1024;
/// Many clients give up on a call after 60 seconds. This leaves time for an action that is under way.
const CALL_BUDGET_MS: f64 = 45_000.0;

#[derive(clap::Args)]
pub struct Args {
    /// Who chooses each step of a goal
    #[arg(long, value_enum, ignore_case = true, default_value = "auto")]
    decider: Decider,
    /// Only preview actions, on pages too
    #[arg(long, conflicts_with = "execute")]
    dry_run: bool,
    /// Carry actions out in apps too; without it they are previewed
    #[arg(long)]
    execute: bool,
    /// Offer a screenshot tool; a secret cannot be kept out of a picture, so not with --secret
    #[arg(long, conflicts_with_all = ["secrets", "http_auth"])]
    screenshots: bool,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    allowances: Allowances,
    #[command(flatten)]
    budgets: Budgets,
    #[command(flatten)]
    browser: Browser,
}

impl Args {
    fn rules(&self, settings: &Settings) -> Result<Rules, Failure> {
        let mut base = Task { goal: "A goal comes with each call.".into(), dry_run: self.dry_run, ..Task::default() };
        self.decider.apply(&mut base, settings)?;
        self.inputs.apply(&mut base, settings)?;
        self.allowances.apply(&mut base.policy)?;
        base.timeout_ms = Some(CALL_BUDGET_MS);
        self.budgets.apply(&mut base);
        base.check().map_err(Failure::usage)?;
        let rules = Rules {
            base,
            acts_in_apps: self.execute,
            trusted_apps: self.allowances.apps.clone(),
            takes_screenshots: self.screenshots,
        };
        if rules.has_private_inputs() && rules.base.policy.allowed_sites.is_empty() && rules.trusted_apps.is_empty() {
            return Err(Failure::usage(
                "The calling model chooses where to go, so --secret and --file need to know where they may be used. \
                 Add --allow-site HOST or --allow-app NAME.",
            ));
        }
        Ok(rules)
    }
}

pub async fn main(args: Args) -> Exit {
    let settings = Settings::load()?;
    let rules = args.rules(&settings)?;
    let (jobs, queue) = mpsc::unbounded_channel();
    let (end, ended) = watch::channel(false);
    let server = Server::new(&rules, jobs, ended);
    let mut desk = Desk::new(rules, AnyDriver::new(args.browser.options(&settings)));

    // rmcp lets calls run on after the input ends. Nothing may be clicked for a client that has gone, so the input
    // passes through here, where its end is seen at once.
    let (input, mut feed) = io::duplex(INPUT_BUFFER);
    let listen = async {
        let mut stdin = io::stdin();
        tokio::select! {
            _ = io::copy(&mut stdin, &mut feed) => {}
            () = interrupted() => {}
        }
        end.send_replace(true);
        feed.shutdown().await.ok();
        std::future::pending().await
    };
    let serve = async {
        let service = rmcp::serve_server(server, (input, io::stdout())).await.map_err(Box::new)?;
        service.waiting().await.ok();
        Ok::<_, Box<rmcp::service::ServerInitializeError>>(())
    };
    let talk = async {
        let served = tokio::select! {
            served = serve => served,
            never = listen => never,
        };
        let client_left = end.send_replace(true);
        served.or_else(|error| if client_left { Ok(()) } else { Err(error) })
    };
    let (served, ()) = tokio::join!(talk, desk.work(queue, end.subscribe()));
    served.map_err(|error| Failure::error(format!("The client did not start an MCP session: {error}.")))?;
    Ok(0)
}
