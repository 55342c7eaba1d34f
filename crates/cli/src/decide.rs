//! `jev-cu decide`.

use std::path::PathBuf;

use jev_cu_core::{
    effect::Reply,
    limits,
    questions::four::Choice,
    run::{Status, Task},
    systemone::Usage,
};
use jev_cu_native::{
    model::local_decider,
    settings::{Settings, read_text},
};
use serde::Serialize;

use crate::{
    options::Decider,
    output::{self, Exit, Failure},
};

#[derive(clap::Args)]
pub struct Args {
    /// What to do, in plain words
    goal: String,
    /// Saved accessibility text; - is standard input
    #[arg(long, value_name = "FILE")]
    ax: PathBuf,
    /// Who decides
    #[arg(long, value_enum, ignore_case = true, default_value = "auto")]
    decider: Decider,
    /// Print the decision as one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Printed<'a> {
    #[serde(flatten)]
    choice: &'a Choice,
    message: &'a str,
    usage: Usage,
}

pub async fn main(args: Args) -> Exit {
    let mut task = Task { goal: args.goal, ..Task::default() };
    args.decider.apply(&mut task, &Settings::load()?)?;
    task.check_input().map_err(Failure::usage)?;
    let saved = Reply::Text(read_text(&args.ax, limits::AX_BYTES)?);
    let outcome = jev_cu_native::decide(task, Box::new(local_decider()), saved, &()).await;
    if outcome.status == Status::Error {
        return Err(Failure::error(outcome.message));
    }
    let choice = outcome.decision.unwrap_or_default();
    match (args.json, choice.target_index.zip(choice.confidence)) {
        (true, _) => output::print_json(&Printed { choice: &choice, message: &outcome.message, usage: outcome.usage }),
        (false, Some((index, confidence))) => {
            output::print(format_args!("{index}: {} ({confidence:.2})", outcome.message))
        }
        (false, None) => output::print(format_args!("no target: {}", outcome.message)),
    }
    Ok(0)
}
