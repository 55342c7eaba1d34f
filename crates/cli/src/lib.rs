//! The `jev-cu` command line. It is a library so that the Node addon can carry it too.

mod batch;
mod decide;
mod doctor;
mod eval;
mod extract;
mod gate;
mod inspect;
mod mcp;
mod memory;
mod model;
mod observe;
mod options;
mod output;
mod replay;
mod run;
mod terminal;

use std::ffi::OsString;

use clap::{Parser, Subcommand};

use output::{Exit, Failure};

/// Carries out a goal in a browser or a desktop app by choosing, not generating.
#[derive(Parser)]
#[command(name = "jev-cu", bin_name = "jev-cu", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Carry out a goal on a page or in an app
    Run(Box<run::Args>),
    /// Read a table or a list as JSON or CSV
    Extract(Box<extract::Args>),
    /// Repeat a recorded run with no model
    Replay(Box<replay::Args>),
    /// Watch and steer runs in a browser, or open a past run
    Inspect(Box<inspect::Args>),
    /// Run many goals or replays from a JSON Lines or CSV file
    Batch(Box<batch::Args>),
    /// Print the numbered elements of a page, an app or saved accessibility text
    Observe(Box<observe::Args>),
    /// Make one decision on saved accessibility text
    Decide(decide::Args),
    /// Score a decider on saved screens
    Eval(eval::Args),
    /// Classify controls: reads lines of {"role", "label", "context"} and prints {"class"} for each
    Gate(gate::Args),
    /// Serve a coding agent over the Model Context Protocol
    Mcp(Box<mcp::Args>),
    /// List or forget the runs that --memory has kept
    Memory(memory::Args),
    /// Get the sentence model, with which the embedded decider understands paraphrases
    #[command(subcommand)]
    Model(model::Command),
    /// Say what is missing, and how to get it
    Doctor(doctor::Args),
}

impl Command {
    async fn carry_out(self) -> Exit {
        match self {
            Self::Run(args) => run::main(*args).await,
            Self::Extract(args) => extract::main(*args).await,
            Self::Replay(args) => replay::main(*args).await,
            Self::Inspect(args) => inspect::main(*args).await,
            Self::Batch(args) => batch::main(*args).await,
            Self::Observe(args) => observe::main(*args).await,
            Self::Decide(args) => decide::main(args).await,
            Self::Eval(args) => eval::main(args).await,
            Self::Gate(args) => gate::main(&args),
            Self::Mcp(args) => mcp::main(*args).await,
            Self::Memory(args) => memory::main(&args),
            Self::Model(command) => model::main(command).await,
            Self::Doctor(args) => doctor::main(&args).await,
        }
    }
}

/// Runs the command that `args` name, the program's own name first, and gives the exit code.
pub fn main(args: Vec<OsString>) -> u8 {
    let json = args.iter().any(|arg| arg == "--json");
    let command = match Cli::try_parse_from(args) {
        Ok(cli) => cli.command,
        Err(error) => return output::report_usage(&error, json),
    };
    let exit = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .map_err(|error| Failure::error(format!("jev-cu cannot start: {error}.")))
        .and_then(|runtime| {
            let exit = tokio::task::LocalSet::new().block_on(&runtime, command.carry_out());
            // A prompt that was never answered still blocks a thread.
            runtime.shutdown_background();
            exit
        });
    exit.unwrap_or_else(|failure| failure.report(json))
}
