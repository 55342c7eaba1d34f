//! `jev-cu replay`.

use std::path::{Path, PathBuf};

use jev_cu_core::{
    replay::Replay,
    trace::{self, Record},
};
use jev_cu_native::settings::{Settings, read_text};

use crate::{
    options::{self, Decider},
    output::{Exit, Failure},
    run::Shared,
};

/// A recorded run of 1,000 steps with a frame for each stays below this.
const TRACE_BYTES: usize = 512 * 1024 * 1024;

#[derive(clap::Args)]
#[group(id = "replay")]
pub struct Args {
    /// The trace of an earlier run
    #[arg(value_name = "TRACE")]
    recorded: PathBuf,
    /// Who mends a step where the page has drifted [default: nobody, so the replay stops there]
    #[arg(long, value_enum, ignore_case = true)]
    decider: Option<Decider>,
    #[command(flatten)]
    shared: Shared,
}

pub fn read_trace(path: &Path) -> Result<Vec<Record>, Failure> {
    trace::parse(&read_text(path, TRACE_BYTES)?).map_err(|error| Failure::error(format!("{}: {error}", path.display())))
}

pub async fn main(mut args: Args) -> Exit {
    let settings = Settings::load()?;
    let records = read_trace(&args.recorded)?;
    let target = args.shared.trace.as_ref().and_then(|path| Path::new(path).canonicalize().ok());
    if target.is_some() && target == args.recorded.canonicalize().ok() {
        return Err(Failure::usage(
            "--trace names the trace that is being replayed, which would be lost. Name a new file.",
        ));
    }
    let (mut task, secret_names) = Replay::task(&records, &args.shared.inputs.value_map()?, args.decider.is_some())?;
    args.shared.inputs.values.clear();
    options::add_secrets(&mut task, &secret_names, &settings)?;
    args.decider.unwrap_or(Decider::Local).apply(&mut task, &settings)?;
    args.shared.carry_out(task, &settings).await
}
